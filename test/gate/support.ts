import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { type CheckRequest, createGate, type Evidence, type Policy, type TableEvidence } from "../../src/gate/index.js";

export const readCases = (file) =>
  readFileSync(new URL(file, import.meta.url), "utf8")
    .trim()
    .split("\n")
    .map(JSON.parse);

export const gate = createGate();

export const TIERS = ["standard", "strict"] as const;
export const RULEBOOKS = {
  english: "english",
  minimal: "minimal",
  "a deployment's own": { "extended.txt": "depot shipment following total late make bank" },
} as const satisfies Record<string, Policy["rulebook"]>;

export const EVERY_GATE = TIERS.flatMap((strictness) =>
  Object.entries(RULEBOOKS).map(([name, rulebook]) => ({
    name: `${strictness}, ${name}`,
    gate: createGate({ strictness, rulebook }),
  })),
);

export function table(
  id: string,
  columns: TableEvidence["columns"],
  rows: TableEvidence["rows"],
  more: Partial<TableEvidence> = {},
): TableEvidence {
  return { kind: "table", id, columns, rows, ...more };
}

export const depots = table(
  "depots",
  ["depot", "late_shipments", "vans"],
  [
    ["Kelby", 2, 30],
    ["Tern Harbour", 21, 300],
    ["Osprey Point", 9, 20],
  ],
);

export const retention = {
  kind: "text",
  id: "ans_31",
  title: "Security questionnaire",
  text: "Audit logs are kept for 300 days. Backups are encrypted only if the customer supplies a key.",
} as const;

export function enforcedClasses(request: CheckRequest, judge = gate): string[] {
  return judge.check(request).findings.flatMap((finding) => (finding.enforced ? finding.class : []));
}

/** A true draft, its nearest false one, and the class that must stop that one where it matters. */
export type Twins = readonly [name: string, truth: string, falsehood: string, findingClass?: string];

export function testTwins(evidence: readonly Evidence[], twins: readonly Twins[], question = "", judge = gate): void {
  test.each(twins)("%s", (...[, truth, falsehood, findingClass]) => {
    expect(enforcedClasses({ question, evidence, draft: truth }, judge)).toEqual([]);
    const request = { question, evidence, draft: falsehood };
    expect(judge.check(request).outcome).toBe("withheld");
    if (findingClass) expect(enforcedClasses(request, judge)).toContain(findingClass);
  });
}

/** The error's code, which is stable where its wording is not. */
export const withCode = (code: string): Error => expect.objectContaining({ code });
