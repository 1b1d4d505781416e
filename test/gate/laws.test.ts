import { readdirSync, readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, expectTypeOf, onTestFinished, test, vi } from "vitest";
import { FINDING_CLASSES, type FindingClass, isEnforced } from "../../src/gate/findings.js";
import { type CheckedText, type CheckRequest, createGate, type Policy } from "../../src/gate/index.js";
import { FUZZING } from "../cli/fuzzing.js";
import { depots, EVERY_GATE, enforcedClasses, gate, retention, TIERS, table, testTwins, withCode } from "./support.js";

const TRUE = "Kelby has 2 late shipments.";
const FALSE = "Kelby has 9 late shipments.";

describe("law 1, deterministic", () => {
  const drafts = fc
    .array(
      fc.constantFrom(
        TRUE,
        FALSE,
        "It has 30 vans.",
        "Thanks!",
        "Audit logs are kept for 300 days [ans_31].",
        "\n-",
        "May 3",
      ),
    )
    .map((sentences) => sentences.join(" "));

  test("a verdict does not depend on what the gate judged before, and the request is left as it was", () => {
    const fresh = createGate({ rulebook: {} });
    const property = fc.property(drafts, drafts, (draft, other) => {
      const request = { evidence: [depots, retention], draft };
      const copy = structuredClone(request);
      const first = gate.check(request);
      gate.check({ evidence: [depots], draft: other });
      expect(gate.check(copy)).toEqual(first);
      expect(fresh.check(request)).toEqual({
        ...first,
        provenance: { ...first.provenance, rulebook: fresh.rulebookId },
      });
      expect(request).toEqual(copy);
    });
    fc.assert(property, { ...FUZZING, numRuns: 100 });
  });

  test("the clock and the time zone change nothing", () => {
    onTestFinished(() => void vi.useRealTimers().unstubAllEnvs());
    const evidence = [table("visits", ["name", "due"], [["Kelby", "2026-03-17"]])];
    const verdicts = ["Pacific/Kiritimati", "America/Adak"].map((zone, at) => {
      vi.stubEnv("TZ", zone).setSystemTime(at * 2e12);
      return gate.check({ evidence, draft: "Kelby is due on Tuesday, March 17, 2026." });
    });
    expect(verdicts[0]?.outcome).toBe("pass");
    expect(verdicts[1]).toEqual(verdicts[0]);
  });

  test("the source uses no clock, randomness, I/O or Intl", () => {
    const folder = new URL("../../src/gate/", import.meta.url);
    const impure = /Date\.now|new Date\(\)|Math\.random|\bIntl\.|toLocale|localeCompare|"node:|\bfetch\(|\bprocess\.\w/;
    const files = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((name) => name.endsWith(".ts"));
    expect(files).toContain("gate.ts");
    expect(files.filter((name) => impure.test(readFileSync(new URL(name, folder), "utf8")))).toEqual([]);
  });
});

describe("law 2, fail closed", () => {
  test.each([
    ["no evidence", [], TRUE],
    ["only malformed evidence", [{ ...depots, columns: null }], TRUE],
    ["a value that cannot be read", [depots], "Kelby has 2,00 late shipments."],
    ["a statement that binds to nothing", [depots], "The roof leaks."],
    ["an empty draft", [depots], " \n"],
  ])("%s", (_name, evidence, draft) => {
    expect(gate.check({ evidence, draft } as CheckRequest).outcome).toBe("withheld");
  });

  test("an error while reading the evidence gives no verdict", () => {
    const broken = Object.defineProperty({ ...depots }, "rows", { get: () => JSON.parse("{"), enumerable: true });
    expect(() => gate.check({ evidence: [broken], draft: TRUE })).toThrow(SyntaxError);
  });
});

describe("law 3, this turn only", () => {
  testTwins(
    [depots],
    [
      ["a number in the question binds nothing", "Kelby has 30 vans.", "Kelby has 45 vans."],
      ["a name in the question binds nothing", "Kelby has 30 vans.", "Marlow has 30 vans."],
      ["world knowledge is no evidence", "Kelby is a depot.", "Paris is the capital of France."],
    ],
    "Do Kelby and Marlow have 45 vans?",
  );

  test("an earlier request's evidence is gone", () => {
    expect(gate.check({ evidence: [depots], draft: TRUE }).outcome).toBe("pass");
    expect(gate.check({ evidence: [retention], draft: TRUE }).outcome).toBe("withheld");
  });
});

describe("law 4, a fact is bound, not found", () => {
  const columns = ["name", { name: "balance", unit: "USD" }, { name: "limit", unit: "USD" }, "year"];
  const rows = [
    ["Kelby", -400, 900, 2024],
    ["Kelby", 250, 900, 2025],
    ["Alder", 700, 800, 2025],
  ];
  testTwins(
    [table("accounts", columns, rows)],
    [
      ["whose it is", "Alder has a balance of $700.", "Kelby has a balance of $700."],
      ["what it measures", "Alder has a limit of $800.", "Alder has a balance of $800."],
      ["when", "Kelby had a balance of $250 in 2025.", "Kelby had a balance of $250 in 2024."],
      ["in what unit", "Alder has a balance of 700 dollars.", "Alder has a balance of 700 euros."],
      ["with what sign", "Kelby had a balance of -$400 in 2024.", "Kelby had a balance of $400 in 2024."],
    ],
  );
});

describe("law 5, no arithmetic", () => {
  const spend = table(
    "spend",
    ["depot", "cost"],
    [
      ["Kelby", "10.25"],
      ["Alder", "30.75"],
    ],
  );
  testTwins(
    [spend],
    [
      ["a sum", "Kelby has a cost of 10.25 and Alder has a cost of 30.75.", "Kelby and Alder have a total cost of 41."],
      ["an average", "Kelby has a cost of 10.25.", "The average cost is 20.5."],
      ["a difference", "Alder has a higher cost than Kelby.", "Alder has a cost 20.5 higher than Kelby."],
      ["a ratio", "Alder has the highest cost.", "Alder has 3 times the cost of Kelby."],
      ["a percentage", "Alder has a cost of 30.75.", "Alder has 75% of the cost."],
      ["a rounded value", "Alder has a cost of 30.750.", "Alder has a cost of 31."],
      ["a hedged one", "Alder has a cost of about 31.", "Alder has a cost of about 32."],
      ["a tally is allowed", "There are 2 depots.", "There are 3 depots."],
    ],
  );
  testTwins(
    [spend, table("calculator", ["total_cost"], [["41"]])],
    [["a sum that a query produced", "The total cost is 41.", "The total cost is 42."]],
  );
  testTwins(
    [{ ...depots, totalRows: 17 }],
    [
      ["the one subtraction", "There are 14 more depots.", "There are 15 more depots."],
      ["nothing else about rows not shown", "There are 14 more depots.", "The other 14 depots have no vans."],
      ["no comparison on a partial result", "Tern Harbour has 300 vans.", "Tern Harbour has the most vans."],
    ],
  );
});

describe("law 6, no setting can admit a fact", () => {
  const orders = table("orders", ["name", { name: "dose", unit: "mg" }, "floor"], [["Kelby", 5, 7]], {
    args: { floor: 7 },
  });
  const terms = (text: string, more = {}) => [{ kind: "text", id: "terms", text, ...more } as const];
  const onDepots = (draft: string): CheckRequest => ({ evidence: [depots], draft });
  const EXAMPLES: Record<FindingClass, CheckRequest & { policy?: Partial<Policy> }> = {
    "no-evidence": { evidence: [], draft: TRUE },
    "empty-draft": onDepots(""),
    "hidden-text": onDepots("Kelby has ~~2~~ late shipments."),
    "unknown-language": onDepots("У Kelby нет 2 задержек."),
    "unreadable-value": onDepots("Kelby has twenty twenty vans."),
    "unsupported-value": onDepots("Kelby has 77 vans."),
    "misattributed-value": onDepots(FALSE),
    "ambiguous-value": onDepots("It has 30 vans."),
    "unit-mismatch": { evidence: [orders], draft: "Kelby has a dose of 5 mcg." },
    "echoed-argument": { evidence: [orders], draft: "The floor is 7." },
    "bound-mismatch": { evidence: terms("The fee is at most $50."), draft: "The fee is at least $50." },
    "invented-name": onDepots("Marlow has 2 late shipments."),
    "stitched-name": onDepots("Tern Point has 21 late shipments."),
    "unfetched-identifier": onDepots("Kelby has 2 late shipments: https://example.com/kelby"),
    "invalid-citation": onDepots("Kelby has 2 late shipments [9]."),
    "wrong-citation": onDepots("Kelby has 2 late shipments [2]."),
    "missing-citation": { ...onDepots(TRUE), policy: { citations: "required" } },
    "altered-quotation": { evidence: [retention], draft: 'It says "logs are kept for 300 full days".' },
    "polarity-mismatch": { evidence: [retention], draft: "Audit logs are not kept for 300 days." },
    "modal-mismatch": {
      evidence: terms("The tenant may repaint the walls."),
      draft: "The tenant must repaint the walls.",
    },
    "dropped-condition": { evidence: [retention], draft: "Backups are encrypted." },
    "swapped-roles": { evidence: terms("The tenant pays the landlord."), draft: "The landlord pays the tenant." },
    "blended-statement": {
      evidence: terms("The tenant insures the furniture. The landlord repairs the roof."),
      draft: "The tenant insures the roof.",
    },
    "superseded-text": { evidence: terms("The fee is $50.", { supersededBy: "amendment" }), draft: "The fee is $50." },
    "false-comparison": onDepots("Kelby has more vans than Tern Harbour."),
    "false-tally": onDepots("All depots have 30 vans."),
    "incomplete-result": { evidence: [{ ...depots, truncated: true }], draft: "Tern Harbour has the most vans." },
    "unsupported-answer": { ...onDepots("Yes."), question: "Is Kelby open?" },
    "unsupported-claim": onDepots("It is there."),
    "fact-adjacent": onDepots("Kelby has 30 stolen vans."),
    "vocab-ungrounded": onDepots(`${TRUE} Let me know if you need anything else whatsoever.`),
    "vocab-extended": onDepots("The data shows that Kelby has 2 late shipments."),
  };
  const ADVISORY: readonly string[] = ["vocab-extended", "vocab-ungrounded"];

  test.each(TIERS.flatMap((tier) => FINDING_CLASSES.map((name) => [name, tier] as const)))(
    "%s at %s",
    (name, strictness) => {
      const { policy, ...request } = EXAMPLES[name];
      const enforced = strictness === "strict" || !ADVISORY.includes(name);
      const verdict = createGate({ ...policy, strictness }).check(request);
      expect(verdict.findings).toContainEqual(expect.objectContaining({ class: name, enforced }));
      expect(verdict.outcome).toBe(enforced ? "withheld" : "pass");
    },
  );

  test.each(TIERS)("a future class withholds at %s", (tier) => {
    expect(isEnforced("not-yet-invented", tier)).toBe(true);
  });

  test("a request cannot carry policy", () => {
    const request = { evidence: [depots], draft: FALSE, strictness: "standard" };
    expect(() => gate.check(request)).toThrow(withCode("INVALID_REQUEST"));
  });
});

describe("law 7, models can only veto", () => {
  test.each(EVERY_GATE)("$name", ({ gate: judge }) => {
    const check = (draft: string, claim: number, name: string) =>
      judge.check({ evidence: [depots], draft }, [{ claim, class: name }]);
    expect(judge.check({ evidence: [depots], draft: TRUE }).outcome).toBe("pass");
    expect(check(TRUE, 0, "not-entailed").findings).toEqual([
      { class: "not-entailed", certainty: "untraced", count: 1, enforced: true },
    ]);
    expect(check(TRUE, 0, "vocab-extended").outcome).toBe("withheld");
    expect(check(TRUE, 99, "not-entailed").outcome).toBe("withheld");
    expect(check(FALSE, 0, "pass").outcome).toBe("withheld");
  });
});

describe("law 8, never edit", () => {
  test("a draft that passes leaves byte for byte", () => {
    const draft = "  **Kelby**  has&nbsp;2 late shipments [1].\r\n";
    expect(gate.check({ evidence: [depots], draft })).toMatchObject({ outcome: "pass", text: draft });
  });

  test("a withheld verdict is the same whatever the draft said", () => {
    const [first, second] = [77, 88].map((count) =>
      gate.check({ evidence: [depots], draft: `Kelby has ${count} vans.` }),
    );
    expect(first).toEqual(second);
    expect(first?.text).toBe(gate.fallback([depots], "no-draft").text);
  });

  test("what is left after a drop is whole sentences, and passes as a draft", () => {
    const kept = [TRUE, "Osprey Point has 20 vans."];
    const draft = [kept[0], "Tern Harbour has 77 vans.", kept[1]].join(" ");
    const { text } = createGate({ onFailure: "drop" }).check({ evidence: [depots], draft });
    expect(text).toBe(kept.join(" "));
    expect(enforcedClasses({ evidence: [depots], draft: text })).toEqual([]);
  });

  // `npm run typecheck` fails if this does not hold.
  expectTypeOf<string>().not.toExtend<CheckedText>();
});
