import { createHash } from "node:crypto";
import canonicalize from "canonicalize";
import { expect, test, vi } from "vitest";
import { chainAfter } from "../../../src/audit/record.js";
import { createGate } from "../../../src/gate/index.js";
import { connect, deploy, evidence, FALSE_DRAFT, type NewSite, times } from "../site.js";

const sha256 = (text: string) => createHash("sha256").update(text).digest("hex");
const findings = [{ class: "unsupported-value", count: 1, enforced: true }];

export function chain(newSite: NewSite) {
  test("a record says who asked, what judged it and which sources it had", async () => {
    const opened = await deploy(await newSite(), { policy: { strictness: "strict" } });
    const cut = [{ ...evidence[0], totalRows: 40, truncated: true }];
    const receipt = await opened.check({ id: "r1", draft: FALSE_DRAFT, evidence: cut, channel: "proxy" });
    const [key, policy, answer] = await opened.records();
    expect(key).toMatchObject({ kind: "key", seq: 1, prev: "0".repeat(64), publicKey: receipt.publicKey });
    expect(policy).toMatchObject({ kind: "policy", policy: { gate: { strictness: "strict", rulebook: "english" } } });
    expect(answer).toMatchObject({
      kind: "answer",
      seq: 3,
      hash: receipt.hash,
      id: receipt.id,
      requestId: "r1",
      principal: "ann",
      via: "proxy",
      policyId: policy.policyId,
      verdict: {
        outcome: "withheld",
        findings: opened.gate.check({ draft: FALSE_DRAFT, evidence: cut }).findings,
        provenance: {
          rulebook: opened.gate.rulebookId,
          strictness: "strict",
          sources: [{ template: "late_shipments", version: "2", returnedRows: 2, totalRows: 40, truncated: true }],
        },
      },
    });
    expect(Math.abs(Date.parse(answer.time) - Date.now())).toBeLessThan(600_000);
    expect(receipt.id).toMatch(/^[0-9a-f]{8}-[0-9a-f]{4}-7[0-9a-f]{3}-[89ab][0-9a-f]{3}-[0-9a-f]{12}$/);
    expect(await opened.audit.status()).toMatchObject({ size: 3, hash: answer.hash, time: answer.time });
  });

  test("every kind of record is RFC 8785 and checks out with no code of ours", async () => {
    const opened = await deploy(await newSite());
    await opened.check({
      id: 'é😀"\u2028\n',
      channel: "ask",
      rescues: [{ phase: "rewrite", adopted: true, findings }],
    });
    await opened.audit.erase('é😀"\u2028\n', "officer");
    await opened.audit.rotateKeys("officer");
    let previous = "0".repeat(64);
    for (const [at, line] of (await opened.lines()).entries()) {
      const { hash, ...rest } = JSON.parse(line);
      expect(line).toBe(canonicalize({ hash, ...rest }));
      expect(hash).toBe(sha256(canonicalize(rest)));
      expect(rest).toMatchObject({ seq: at + 1, prev: previous, version: 1 });
      previous = hash;
    }
    const kinds = (await opened.records()).map(({ kind }) => kind);
    expect(kinds).toEqual(["key", "policy", "rescue", "answer", "erasure", "key"]);
  });

  test("a rescue is a record of classes alone, whatever else it was handed", async () => {
    const opened = await deploy(await newSite());
    const quoting = [{ ...findings[0], text: FALSE_DRAFT }];
    const rescue = { phase: "rewrite", adopted: false, errorClass: "timeout" };
    const rescues = [{ ...rescue, findings: quoting, draft: FALSE_DRAFT }];
    const { id } = await opened.check({ id: "r1", rescues, verdict: { findings: quoting } });
    expect((await opened.records())[2]).toMatchObject({
      id,
      requestId: "r1",
      principal: "ann",
      rescue: { ...rescue, findings },
    });
    expect((await opened.lines()).join()).not.toContain(FALSE_DRAFT);
  });

  test("only a change of policy is recorded, and each answer names its own", async () => {
    const site = await newSite();
    const standard = await deploy(site);
    await deploy(site);
    const strict = await deploy(site, { policy: { strictness: "strict" } });
    await standard.check();
    await strict.check();
    await deploy(site);
    await deploy(site, { reviewLog: true });
    await standard.audit.recordPolicy(createGate(), { templates: { late_shipments: "3" } });
    const [, first, second, one, two, back, logging, templates, ...rest] = await standard.records();
    expect([one.policyId, two.policyId, back.policyId]).toEqual([first.policyId, second.policyId, first.policyId]);
    expect(first.policyId).not.toBe(second.policyId);
    expect([first.policy.audit, logging.policy.audit]).toEqual([{ reviewLog: false }, { reviewLog: true }]);
    expect(templates.policy.settings).toEqual({ templates: { late_shipments: "3" } });
    expect(rest).toEqual([]);
  });

  test("concurrent callers share commits, and each gets its own receipt", async () => {
    const opened = await deploy(await newSite());
    const commits = vi.spyOn(opened.store, "exclusive");
    const receipts = await times(1100, (at) => opened.check({ id: `r${at}` }));
    expect(commits.mock.calls.length).toBe(5);
    const records = await opened.records();
    for (const [at, { seq, hash, id }] of receipts.entries()) {
      expect(records[seq - 1]).toMatchObject({ hash, id, requestId: `r${at}` });
    }
    expect(await opened.audit.verify()).toEqual({ ok: true, size: 1102, hash: records.at(-1).hash });
  });

  test("an export ends where the chain stood when it began", async () => {
    const { audit, check } = await deploy(await newSite());
    await times(1000, () => check());
    let text = "";
    for await (const piece of audit.export()) {
      text += piece;
      await check();
    }
    expect(text.split("\n").length - 1).toBe(1002);
  });

  test("law 10, no answer without a record: a failed write gives no receipt and leaves no gap", async () => {
    const { audit, check, query } = await deploy(await newSite());
    await query("alter table audit_vault rename to away");
    await expect(check()).rejects.toMatchObject({ code: "AUDIT_WRITE_FAILED" });
    await query("alter table away rename to audit_vault");
    expect(await check()).toMatchObject({ seq: 3 });
    expect((await audit.history()).answers).toHaveLength(1);
    expect((await audit.trends()).total.answers).toBe(1);
  });

  test("a request that cannot be recorded fails alone", async () => {
    const { gate, recorder, check } = await deploy(await newSite());
    const big = { evidence: [{ kind: "json", id: "a", value: 1n }] };
    const results = await Promise.allSettled([
      check({ id: "x".repeat(513) }),
      check({ id: "a\0b" }),
      check({ principal: "half \ud83d" }),
      check({ principal: 7 }),
      recorder.record({ principal: "ann", request: big, verdict: gate.fallback([], "model-error") }),
      check({ id: "€".repeat(512), principal: "€".repeat(512) }),
    ]);
    expect(results.map((result) => result.reason?.code)).toEqual([...Array(5).fill("INVALID_REQUEST"), undefined]);
  });

  test("a source's name is made storable, and cannot carry a page of text into the chain", async () => {
    const { audit, gate, check } = await deploy(await newSite());
    const sources = [{ id: `\0\ud83d${"x".repeat(5000)}`, kind: "table", totalRows: Number.POSITIVE_INFINITY }];
    const { id } = await check({ verdict: { provenance: { ...gate.fallback([], "none").provenance, sources } } });
    expect((await audit.answer(id)).provenance.sources).toEqual([
      { id: `\uFFFD\uFFFD${"x".repeat(198)}`, kind: "table", totalRows: null },
    ]);
  });

  test("closing waits for what is pending and refuses more", async () => {
    const { site, check, close } = await deploy(await newSite());
    const pending = check();
    await close();
    await expect(check()).rejects.toThrow("has been closed");
    expect(await (await connect(site)).audit.status()).toMatchObject({ hash: (await pending).hash });
  });

  test("reading an empty database writes nothing, and it does not verify", async () => {
    const { audit, lines } = await connect(await newSite());
    expect(await audit.status()).toMatchObject({ size: 0, publicKeys: [], reviewLog: false });
    expect(await audit.verify()).toMatchObject({ ok: false, problem: "There are no records." });
    expect(await lines()).toEqual([]);
    expect(await audit.verify({ checkpoint: await audit.checkpoint() })).toMatchObject({ ok: true, size: 1 });
  });

  test("an edited row is named, and nothing is built on it", async () => {
    const { audit, check, query } = await deploy(await newSite());
    await check({ id: "r1" });
    await query("update audit_records set line = replace(line, '\"ann\"', '\"bob\"') where seq = 3");
    expect(await audit.verify()).toMatchObject({ ok: false, seq: 3 });
    for (const use of [() => audit.answer("r1"), () => audit.history(), () => audit.checkpoint(), check]) {
      await expect(use()).rejects.toMatchObject({ code: "AUDIT_ALTERED" });
    }
  });

  test("a last record that was moved to another row is not built on", async () => {
    const { check, query } = await deploy(await newSite());
    await check();
    await query("update audit_records set seq = 9 where seq = 3");
    await expect(check()).rejects.toMatchObject({ code: "AUDIT_ALTERED" });
  });

  /** Each is what someone can do who may write to the database but has no key. */
  const forgeries = {
    "a rewritten last record": ([, , first, { hash, ...second }]) =>
      `update audit_records set line = '${chainAfter(first, second, "2020-01-01T00:00:00.000Z").line}' where seq = 4`,
    "an added record": ([, , { hash, ...first }, second]) =>
      `insert into audit_records values (5, '${chainAfter(second, first, second.time).line}')`,
    "a cut end": () => "delete from audit_records where seq = 4",
    "a missing signature": () => "delete from audit_head",
    "missing keys": () => "delete from audit_keys",
  };
  test.each(Object.keys(forgeries))("%s is caught with no checkpoint, and is never signed over", async (name) => {
    const { site, audit, check, query, records } = await deploy(await newSite());
    await check({ id: "r1" });
    await check();
    await query(forgeries[name](await records()));
    expect(await audit.verify()).toMatchObject({
      ok: false,
      problem: expect.stringContaining("did not end the chain"),
    });
    const writes = [
      check,
      audit.checkpoint,
      () => audit.rotateKeys("x"),
      () => audit.erase("r1", "x"),
      () => deploy(site),
    ];
    for (const write of writes) await expect(write()).rejects.toMatchObject({ code: "AUDIT_ALTERED" });
  });

  test("a rewritten or missing record gives no receipt", async () => {
    const { audit, check, query, records } = await deploy(await newSite());
    await check();
    await check({ id: "r2" });
    for (const name of ["a rewritten last record", "a cut end"]) {
      await query(forgeries[name](await records()));
      await expect(audit.receipt("r2")).rejects.toMatchObject({ code: "AUDIT_ALTERED" });
    }
  });

  test.each([
    ["search", "delete from audit_answers where seq = 3", "has 3 answers, but search has 2"],
    ["the vault", "delete from audit_vault where seq = 3", "has 2 answers that were never erased, but the vault has 1"],
    ["its place in the vault", "update audit_vault set seq = 1 where seq = 3", "the vault has 1"],
  ])("an answer taken out of %s with no record is caught", async (_name, statement, problem) => {
    const { audit, check, query } = await deploy(await newSite());
    const [, { id }] = await times(3, () => check());
    await audit.erase(id, "officer");
    expect(await audit.verify()).toMatchObject({ ok: true });
    await query(statement);
    expect(await audit.verify()).toMatchObject({ ok: false, problem: expect.stringContaining(problem) });
  });

  test("a chain verifies while others write, erase and rotate", async () => {
    const { site, audit, check } = await deploy(await newSite());
    const [{ id }] = await times(1001, () => check());
    const reader = await connect(site);
    const [verified] = await Promise.all([reader.audit.verify(), check(), audit.erase(id, "x"), audit.rotateKeys("x")]);
    expect(verified).toMatchObject({ ok: true });
  });
}
