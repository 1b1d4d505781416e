import { describe, expect, test } from "vitest";
import { ENGLISH, MINIMAL } from "../../src/gate/embedded.js";
import { type CheckRequest, createGate, LIMITS, type Policy } from "../../src/gate/index.js";
import { depots, enforcedClasses, gate, table, testTwins, withCode } from "./support.js";

describe("settings", () => {
  test("the defaults", () => {
    expect(createGate({ locale: undefined } as unknown as Policy).policy).toEqual({
      strictness: "standard",
      citations: "optional",
      onFailure: "withhold",
      fallback: {},
      rulebook: "english",
      pin: {},
      locale: "en-US",
    });
  });

  test.each([
    [{ strictness: "lenient" }, "standard, strict"],
    [{ citations: true }, "optional, required"],
    [{ onFailure: "pass" }, "withhold, drop"],
    [{ locale: "auto" }, "en-US"],
    [{ rulebook: "toString" }, "english, minimal"],
    [{ pin: { rules: "x" } }, "takes only the ids"],
    [{ fallback: { evidence: true } }, "never, fetched, always"],
    [{ fallback: { notice: "" } }, "one line of text"],
    [{ strict: true }, '"strict" is not a policy setting'],
  ])("%j is refused with the choices", (settings, advice) => {
    expect(() => createGate(settings as unknown as Policy)).toThrow(withCode("INVALID_POLICY"));
    expect(() => createGate(settings as unknown as Policy)).toThrow(advice);
  });

  testTwins(
    [depots],
    [
      ["required citations", "Kelby has 30 vans [1].", "Kelby has 30 vans.", "missing-citation"],
      [
        "in each sentence but framing",
        "Kelby has 30 vans [1]. Thank you.",
        "Kelby has 30 vans [1]. Osprey Point has 20 vans.",
      ],
    ],
    "",
    createGate({ citations: "required" }),
  );
});

describe.each([
  ["en-US", "1,234.56", "03/04/2026", "1.234,56", "04/03/2026"],
  ["en-GB", "1,234.56", "04/03/2026", "1.234,56", "03/04/2026"],
  ["de-DE", "1.234,56", "04.03.2026", "1,234.56", "03.04.2026"],
  ["fr-FR", "1 234,56", "04/03/2026", "1,234.56", "03/04/2026"],
])("locale %s", (locale, amount, date, foreignAmount, foreignDate) => {
  const judge = createGate({ locale });
  testTwins(
    [table("bills", ["name", "fee", "due"], [["Kelby", 1234.56, "2026-03-04"]])],
    [
      ["an amount in a draft", `Kelby has a fee of ${amount}.`, `Kelby has a fee of ${foreignAmount}.`],
      ["a date in a draft", `Kelby is due on ${date}.`, `Kelby is due on ${foreignDate}.`],
    ],
    "",
    judge,
  );
  testTwins(
    [{ kind: "text", id: "bill", text: `The fee is due on ${date}.` }],
    [["a date in evidence", "The fee is due on March 4, 2026.", "The fee is due on April 3, 2026."]],
    "",
    judge,
  );
});

describe("rulebooks", () => {
  const added = (file: string, line: string) => ({ [file]: `${ENGLISH[file]}\n${line}\n` });

  test("the bytes of minimal are frozen", () => {
    expect(createGate({ rulebook: "minimal" }).rulebookId).toBe("minimal-645f6059c6e38e5b824f776aa74227c3");
  });

  test("the built-in rulebooks pass the hygiene checks", () => {
    const blank = Object.fromEntries(Object.keys(ENGLISH).map((file) => [file, ""]));
    expect(() => createGate({ rulebook: ENGLISH })).not.toThrow();
    expect(() => createGate({ rulebook: { ...blank, ...MINIMAL } })).not.toThrow();
  });

  test("a deployment's own word is allowed, and changes the id", () => {
    const own = createGate({ rulebook: added("core.txt", "forsooth") });
    const request = { evidence: [depots], draft: "Kelby forsooth has 30 vans." };
    expect(enforcedClasses(request)).toEqual(["fact-adjacent"]);
    expect(enforcedClasses(request, own)).toEqual([]);
    expect(own.rulebookId).not.toBe(createGate({ rulebook: {} }).rulebookId);
  });

  test("line endings do not change the id", () => {
    const rulebook = { "core.txt": ENGLISH["core.txt"]?.replaceAll("\n", "\r\n") ?? "" };
    expect(createGate({ rulebook }).rulebookId).toBe(createGate({ rulebook: {} }).rulebookId);
  });

  test.each([
    [{ "core.txt": "the" }, "which minimal has"],
    [added("extended.txt", "the"), "in both"],
    [added("extended.txt", "Depot"), "not one lower-case word"],
    [added("extended.txt", "ﬁle"), "not one lower-case word"],
    [added("core.txt", "17"), "not one lower-case word"],
    [added("core.txt", "seven"), "is a numeral"],
    [{ "numbers.txt": "", ...added("core.txt", "seven") }, "is a numeral"],
    [added("extended.txt", "ltd"), "piece of a name"],
    [added("extended.txt", "https"), "IRI scheme"],
    [added("core.txt", "not"), "changes what a sentence means"],
    [added("extended.txt", "highest"), "changes what a sentence means"],
    [added("synonyms.txt", "approve reject"), "opposites"],
    [added("synonyms.txt", "never always"), "opposites"],
    [added("forms.txt", "is: not"), "opposites"],
    [added("abbreviations.txt", "approve: reject"), "opposites"],
    [added("numbers.txt", "8: seven"), "means 7, not 8"],
    [added("units.txt", "mg: mcg"), "means mcg, not mg"],
    [added("units.txt", "furlong"), "has no colon"],
    [{ "extra.txt": "" }, "not a rulebook file"],
  ])("unsafe rulebook %# is refused", (rulebook, reason) => {
    expect(() => createGate({ rulebook })).toThrow(withCode("INVALID_RULEBOOK"));
    expect(() => createGate({ rulebook })).toThrow(reason);
  });

  test("a pin must match", () => {
    const pin = { rulebook: gate.rulebookId, engine: gate.engineId };
    expect(createGate({ pin }).rulebookId).toBe(pin.rulebook);
    expect(() => createGate({ pin, rulebook: "minimal" })).toThrow(withCode("RULEBOOK_MISMATCH"));
    expect(() => createGate({ pin: { engine: "0" } })).toThrow(withCode("ENGINE_MISMATCH"));
  });
});

describe("requests", () => {
  const sound = { evidence: [depots], draft: "Kelby has 30 vans." };
  const json = (value: unknown) => ({ evidence: [{ kind: "json", id: "j", value }] });
  const nested = (depth: number): unknown => JSON.parse("[".repeat(depth) + "]".repeat(depth));
  const assertion = { source: "a", quote: "b", claim: "c" };
  const OVER: Record<keyof typeof LIMITS, (size: number) => object> = {
    draftCharacters: (size) => ({ draft: sound.draft.padEnd(size) }),
    questionCharacters: (size) => ({ question: " ".repeat(size) }),
    assertions: (size) => ({ draft: undefined, assertions: Array(size).fill(assertion) }),
    evidenceItems: (size) => ({ evidence: Array(size).fill(null) }),
    evidenceValues: (size) => json(Array(size)),
    evidenceCharacters: (size) => json(" ".repeat(size)),
    nesting: (size) => json(nested(size)),
  };

  test.each(Object.keys(LIMITS) as (keyof typeof LIMITS)[])("past the limit on %s, the whole is refused", (limit) => {
    expect(() => gate.check({ ...sound, ...OVER[limit](LIMITS[limit] + 1) })).toThrow(withCode("LIMIT_EXCEEDED"));
  });

  test("a draft at the limit is checked to its end", () => {
    const outcome = (ending: string) =>
      gate.check({ ...sound, draft: sound.draft.padEnd(LIMITS.draftCharacters - ending.length) + ending }).outcome;
    expect(outcome("Osprey Point has 20 vans.")).toBe("pass");
    expect(outcome("Osprey Point has 21 vans.")).toBe("withheld");
  });

  test.each([
    ["no draft", { draft: undefined }],
    ["a draft and assertions", { assertions: [] }],
    ["a draft that is no string", { draft: 30 }],
    ["evidence that is no array", { evidence: depots }],
    ["an assertion with no quote", { draft: undefined, assertions: [{ source: "a", claim: "c" }] }],
  ])("%s is invalid", (_name, change) => {
    expect(() => gate.check({ ...sound, ...change } as CheckRequest)).toThrow(withCode("INVALID_REQUEST"));
  });
});
