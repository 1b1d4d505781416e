import { type CheckRequest, decodeRequest, FactlatchError, type Gate, type Verdict } from "../../gate/index.js";
import { isObject } from "../../gate/request.js";
import { badFile } from "../../sources/files/sheet.js";
import { readJsonLines } from "../lines.js";

export interface Case {
  readonly id: string;
  readonly request: CheckRequest;
  /** Absent from unlabelled traffic, which can still be compared between two rulebooks. */
  readonly expect: "pass" | "withhold" | undefined;
  readonly kind: string;
  readonly why: string | undefined;
  /** A wrong figure, date, name or id, where a soft slip is one of wording. */
  readonly hard: boolean;
}

export interface Checked extends Case {
  readonly verdict: Verdict;
  readonly passed: boolean;
}

/** Stops at a bad line. Counting it as a stopped draft would flatter the score. */
export async function readCases(path: string): Promise<Case[]> {
  const cases: Case[] = [];
  for await (const lines of readJsonLines(path)) {
    for (const { place, parse } of lines) {
      const input = parse();
      const label = isObject(input) ? input.label : undefined;
      const { expect, kind, why, hard } = isObject(label) ? label : ({} as Record<string, unknown>);
      if (label != null && expect !== "pass" && expect !== "withhold") {
        throw badFile(place, 'a label needs an "expect" of "pass" or "withhold".');
      }
      try {
        const request = decodeRequest(input);
        cases.push({
          id: request.id ?? place,
          request,
          expect: expect as Case["expect"],
          kind: typeof kind === "string" ? kind : "(no kind)",
          why: typeof why === "string" ? why : undefined,
          hard: hard === true,
        });
      } catch (error) {
        throw error instanceof FactlatchError ? badFile(place, error.message) : error;
      }
    }
  }
  if (cases.length === 0) throw badFile(path, "it holds no cases.");
  return cases;
}

export function checkCase(gate: Gate, one: Case): Checked {
  try {
    const verdict = gate.check(one.request);
    return { ...one, verdict, passed: verdict.outcome === "pass" };
  } catch (error) {
    throw badFile(`Case ${one.id}`, (error as Error).message);
  }
}

export function evidenceKind({ request }: Case): string {
  return [...new Set(request.evidence.map((item) => item?.kind))].sort().join("+") || "(none)";
}
