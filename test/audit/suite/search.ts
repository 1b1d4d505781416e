import { expect, test, vi } from "vitest";
import { causes } from "../../../src/store/migrations/causes.js";
import { connect, deploy, type NewSite, times } from "../site.js";

const ANSWERS = [
  [
    "a",
    "2027-03-01T00:00:00.000Z",
    "ann",
    "pass",
    [],
    [
      { id: "t1", template: "orders" },
      { id: "t2", template: "orders" },
    ],
  ],
  [
    "b",
    "2027-03-01T23:59:59.999Z",
    "bob",
    "withheld",
    ["wrong-value", "vocab"],
    [{ id: "t1", template: "orders" }, { id: "policy" }],
  ],
  ["c", "2027-03-02T00:00:00.000Z", "ann", "partial", ["wrong-value", "wrong-value"], [{ id: "policy" }]],
  ["d", "2027-03-02T09:00:00.000Z", "ann", "abstained", [], []],
  ["e", "2027-03-02T10:00:00.000Z", "bob", "pass", ["vocab-extended"], [{ id: "t1", template: "orders" }], true],
];

const CALLED_FOR_RESCUE = [
  { class: "wrong-date", count: 1, enforced: true },
  { class: "vocab", count: 1, enforced: false },
];

async function filled(newSite: NewSite) {
  vi.useFakeTimers({ toFake: ["Date"] });
  const opened = await deploy(await newSite());
  const { provenance } = opened.gate.fallback([], "none");
  for (const [id, time, principal, outcome, classes, sources, rescued = false] of ANSWERS) {
    vi.setSystemTime(new Date(time));
    const findings = classes.map((name) => ({ class: name, count: 2, enforced: true }));
    await opened.check({
      id,
      principal,
      rescues: [{ phase: "rewrite", adopted: rescued, findings: CALLED_FOR_RESCUE }],
      verdict: { outcome, findings, provenance: { ...provenance, sources, rescued } },
    });
  }
  return opened;
}

export function search(newSite: NewSite) {
  test("history is searched by id, principal, date, outcome and class", async () => {
    const { audit } = await filled(newSite);
    for (const [query, expected] of [
      [{}, "edcba"],
      [{ requestId: "c" }, "c"],
      [{ requestId: (await audit.answer("d")).id }, "d"],
      [{ principal: "bob" }, "eb"],
      [{ outcome: "pass" }, "ea"],
      [{ class: "wrong-value" }, "cb"],
      [{ class: "vocab" }, "b"],
      [{ class: "wrong-date" }, "e"],
      [{ class: "wrong-date", outcome: "pass" }, ""],
      [{ class: "wrong-date", rescued: true }, "e"],
      [{ class: "vocab-extended", rescued: true }, ""],
      [{ rescued: true }, "e"],
      [{ source: "orders" }, "eba"],
      [{ source: "policy", outcome: "withheld" }, "b"],
      [{ source: "t1" }, ""],
      [{ source: "bob" }, ""],
      [{ class: "VOCAB" }, ""],
      [{ class: "%" }, ""],
      [{ from: "2027-03-02" }, "edc"],
      [{ to: "2027-03-01" }, "ba"],
      [{ from: "2027-03-02T10:00:00+01:00", to: "2027-03-02T09:00:00Z" }, "d"],
      [{ principal: "ann", class: "wrong-value", outcome: "partial", from: "2027-03-01" }, "c"],
      [{ requestId: "", class: "", from: "", reviewable: false }, "edcba"],
      [{ requestId: "' or '1'='1" }, ""],
    ]) {
      const { answers } = await audit.history(query);
      expect([query, answers.map(({ requestId }) => requestId).join("")]).toEqual([query, expected]);
    }
    for (const query of [
      { from: "03/01/2027" },
      { to: "2027-02-30" },
      { to: "2027-03-01T10:00:00" },
      { limit: 0 },
      { limit: 1001 },
      { limit: 1.5 },
      { before: Number.NaN },
      { requestId: "\0" },
    ]) {
      await expect(audit.history(query)).rejects.toMatchObject({ code: "INVALID_REQUEST" });
    }
  });

  test("pages neither skip nor repeat while answers arrive", async () => {
    const { audit, check } = await deploy(await newSite());
    const receipts = await times(100, () => check());
    const first = await audit.history();
    await check();
    const second = await audit.history({ before: first.next });
    expect([...first.answers, ...second.answers].map(({ id }) => id)).toEqual(receipts.map(({ id }) => id).reverse());
    expect(second.next).toBeUndefined();
    expect((await audit.history({ limit: 1 })).answers).toHaveLength(1);
    expect((await audit.history({ limit: 1000 })).answers).toHaveLength(101);
  });

  test("trends count answers by day, class and source, erased ones included", async () => {
    const { audit } = await filled(newSite);
    await audit.erase("b", "officer");
    const { total, classes, days, sources } = await audit.trends();
    const none = { pass: 0, partial: 0, withheld: 0, abstained: 0, vouched: 0, observed: 0, rescued: 0 };
    expect(total).toEqual({ ...none, answers: 5, pass: 2, partial: 1, withheld: 1, abstained: 1, rescued: 1 });
    expect(classes).toEqual([
      { ...none, class: "wrong-value", answers: 2, partial: 1, withheld: 1 },
      { ...none, class: "vocab", answers: 1, withheld: 1 },
      { ...none, class: "wrong-date", answers: 0, rescued: 1 },
      { ...none, class: "vocab-extended", answers: 1, pass: 1 },
    ]);
    expect(days).toMatchObject([
      { day: "2027-03-01", answers: 2, pass: 1, withheld: 1, classes: [{ class: "vocab" }, { class: "wrong-value" }] },
      { day: "2027-03-02", answers: 3, rescued: 1 },
    ]);
    expect(sources).toMatchObject([
      { source: "orders", answers: 3, pass: 2, withheld: 1 },
      { source: "policy", answers: 2, classes: [{ class: "wrong-value", answers: 2 }, { class: "vocab" }] },
    ]);
    expect((await audit.trends({ from: "2027-03-02" })).total.answers).toBe(3);
    expect((await audit.trends({ to: "2027-03-01" })).total.answers).toBe(2);
    expect(await audit.trends({ from: "2028-01-01" })).toEqual({
      total: { ...none, answers: 0 },
      classes: [],
      days: [],
      sources: [],
    });
  });

  test("a search that most candidates fail still fills its pages", async () => {
    const { audit, gate, check } = await deploy(await newSite());
    const { provenance } = gate.fallback([], "none");
    const sourcesAt = (at: number) => [at % 10 === 0 ? { id: "t1" } : { id: "t1", template: "orders" }];
    await times(50, (at) => check({ verdict: { provenance: { ...provenance, sources: sourcesAt(at) } } }));
    const first = await audit.history({ source: "t1", limit: 3 });
    const second = await audit.history({ source: "t1", limit: 3, before: first.next });
    expect([first.answers.length, second.answers.length, second.next]).toEqual([3, 2, undefined]);
  });

  test("an advisory class is not a cause, in new tallies or in those of 0.1.0", async () => {
    const site = await newSite();
    const { audit, check } = await deploy(site);
    const findings = [
      { class: "vocab-extended", count: 1, enforced: false },
      { class: "wrong-value", count: 1, enforced: true },
    ];
    await times(2, () => check({ verdict: { outcome: "withheld", findings } }));
    await check({ verdict: { findings: findings.slice(0, 1) } });
    const counted = await audit.trends();
    expect(counted.classes).toMatchObject([
      { class: "wrong-value", withheld: 2 },
      { class: "vocab-extended", withheld: 0, pass: 1 },
    ]);
    expect((await audit.history({ class: "vocab-extended", outcome: "withheld" })).answers).toEqual([]);

    const { store, query } = await connect(site);
    await query("update audit_tallies set withheld = 2 where class = 'vocab-extended'");
    await causes.up(store.db, store.dialect);
    expect(await audit.trends()).toEqual(counted);
  });

  test("trends name a source that withholds, however seldom it is used", async () => {
    const { audit, gate, check } = await deploy(await newSite());
    const { provenance } = gate.fallback([], "none");
    const sources = Array.from({ length: 101 }, (_, at) => ({ id: `s${at}` }));
    await times(2, () => check({ verdict: { provenance: { ...provenance, sources } } }));
    await check({ verdict: { outcome: "withheld", provenance: { ...provenance, sources: [{ id: "rare" }] } } });
    expect((await audit.trends()).sources.at(-1)).toMatchObject({ source: "rare", withheld: 1 });
  });

  test("trends name the hundred most used sources, and count answers that share a commit", async () => {
    const { audit, gate, check } = await deploy(await newSite());
    const { provenance } = gate.fallback([], "none");
    await times(120, (at) =>
      check({ verdict: { provenance: { ...provenance, sources: [{ id: `s${at}` }, { id: "usual" }] } } }),
    );
    const { total, sources } = await audit.trends();
    expect(total.answers).toBe(120);
    expect(sources).toHaveLength(100);
    expect(sources[0]).toMatchObject({ source: "usual", answers: 120 });
  });
}
