import fc from "fast-check";
import { expect, test } from "vitest";
import { createGate, FactlatchError } from "../../src/gate/index.js";
import { FUZZING } from "./fuzzing.js";
import { factlatch, folder } from "./run.js";

const gate = createGate();
const EVIDENCE = [
  {
    kind: "table",
    id: "depots",
    title: "Depots",
    columns: ["depot", { name: "vans", unit: "vans", description: "Vans", synonyms: ["trucks"] }],
    rows: [["Kelby", 2]],
    citations: ["crm/1"],
    args: { region: "North" },
    orderBy: "vans desc",
    returnedRows: 1,
    totalRows: 17,
    rowLimit: 1,
    truncated: true,
  },
  {
    kind: "text",
    id: "terms",
    text: "Kelby has 2 vans.",
    effectiveDate: "2026-01-01",
    authorityRank: 1,
    supersededBy: "x",
  },
  { kind: "json", id: "fleet", value: { depot: "Kelby", vans: [2] }, args: {}, template: "fleet", version: "1" },
];
const FALSE = "Kelby has 987,654 vans.";
const REQUESTS = [
  { id: "a", question: "How many?", evidence: EVIDENCE, draft: FALSE },
  { evidence: EVIDENCE, assertions: [{ source: "terms", quote: "Kelby has 2 vans.", claim: FALSE }] },
];

const pathsIn = (value, path = []) =>
  Object(value) === value
    ? Object.entries(value).flatMap(([key, child]) => [[...path, key], ...pathsIn(child, [...path, key])])
    : [];

/** A false request with a few of its parts, but never the false sentence, replaced by any JSON or left out. */
const damaged = fc.constantFrom(...REQUESTS).chain((request) => {
  const paths = pathsIn(request).filter((path) => !/^(?:draft|assertions|claim)$/.test(path.at(-1)));
  const odd = fc.constantFrom(undefined, null, "", "__proto__", "constructor", -1, 1e308, 0.5, [], {}, [null], {
    toString: 1,
  });
  const edit = fc.tuple(fc.constantFrom(...paths), fc.oneof(odd, fc.jsonValue({ maxDepth: 2 })));
  return fc.array(edit, { minLength: 1, maxLength: 4 }).map((edits) => {
    const copy = structuredClone(request);
    for (const [path, value] of edits) {
      const holder = path.slice(0, -1).reduce((at, key) => at?.[key], copy);
      if (Object(holder) === holder) holder[path.at(-1)] = structuredClone(value);
    }
    return JSON.stringify(copy);
  });
});

test("a damaged request is refused as invalid or withheld, never passed and never a crash", () => {
  const property = (line) => {
    const request = JSON.parse(line);
    try {
      const verdict = gate.check(request);
      expect(verdict.outcome).not.toBe("pass");
      expect(verdict.findings.map((finding) => finding.class)).not.toContain("internal-error");
      expect(gate.explain(request).outcome).toBe(verdict.outcome);
    } catch (error) {
      if (!(error instanceof FactlatchError && error.code === "INVALID_REQUEST")) throw error;
    }
  };
  fc.assert(fc.property(damaged, property), FUZZING);
});

test("check --batch answers every line of damaged and cut requests", () => {
  const cut = fc.tuple(damaged, fc.nat(600)).map(([line, at]) => line.slice(0, at + 1));
  const lines = fc.sample(fc.oneof(damaged, cut, fc.json()), FUZZING);
  const { status, stdout } = factlatch(["check", "--batch", "-"], { cwd: folder(), input: lines.join("\n") });
  const outcomes = stdout
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line).outcome);
  expect([status, outcomes.length, outcomes.includes("pass")]).toEqual([0, lines.length, false]);
});
