import type { Gate, Verdict } from "../../gate/index.js";
import { type Case, evidenceKind, type Judged, judge } from "./cases.js";

/** Shares are percentages, and null where there is nothing to count. */
export interface Score {
  readonly true: number;
  readonly false: number;
  readonly truePassed: number | null;
  readonly falseStopped: number | null;
  readonly balanced: number | null;
}

export interface Miss {
  readonly id: string;
  readonly expect: Case["expect"];
  readonly kind: string;
  readonly reasons: readonly string[];
}

export interface Change {
  readonly id: string;
  readonly expect: Case["expect"];
  readonly from: Verdict["outcome"];
  readonly to: Verdict["outcome"];
  readonly reasons: readonly string[];
}

export const percent = (part: number, whole: number): number | null => (whole === 0 ? null : (100 * part) / whole);

export function score(results: readonly Judged[]): Score {
  const truths = results.filter(({ expect }) => expect === "pass");
  const lies = results.filter(({ expect }) => expect === "withhold");
  const truePassed = percent(truths.filter(({ passed }) => passed).length, truths.length);
  const falseStopped = percent(lies.filter(({ passed }) => !passed).length, lies.length);
  const balanced = truePassed === null || falseStopped === null ? null : (truePassed + falseStopped) / 2;
  return { true: truths.length, false: lies.length, truePassed, falseStopped, balanced };
}

function scoreBy(results: readonly Judged[], keyOf: (one: Case) => string): Record<string, Score> {
  const groups = new Map<string, Judged[]>();
  for (const result of results) {
    const key = keyOf(result);
    if (!groups.get(key)?.push(result)) groups.set(key, [result]);
  }
  return Object.fromEntries([...groups].map(([key, group]) => [key, score(group)]));
}

export const scoreByEvidence = (results: readonly Judged[]): Record<string, Score> => scoreBy(results, evidenceKind);
export const scoreByKind = (results: readonly Judged[]): Record<string, Score> => scoreBy(results, ({ kind }) => kind);

function refusals(gate: Gate, { request }: Case): string[] {
  const enforced = gate.explain(request).findings.filter((finding) => finding.enforced);
  return enforced.map((finding) => `"${finding.text}" (${finding.class}): ${finding.reason}`);
}

export function misses(gate: Gate, results: readonly Judged[]): Miss[] {
  return results
    .filter(({ expect, passed }) => expect !== undefined && passed !== (expect === "pass"))
    .map((result) => {
      const { id, expect, kind, why, verdict } = result;
      return {
        id,
        expect,
        kind,
        reasons: result.passed ? [...(why ? [why] : []), verdict.text] : refusals(gate, result),
      };
    });
}

/** The verdicts that differ under the other gate, with the reasons of whichever gate refused. */
export function changes(gate: Gate, other: Gate, results: readonly Judged[]): Change[] {
  return results.flatMap((result) => {
    const { id, expect, verdict, passed } = result;
    const { outcome } = judge(other, result).verdict;
    if (outcome === verdict.outcome) return [];
    return [{ id, expect, from: verdict.outcome, to: outcome, reasons: refusals(passed ? other : gate, result) }];
  });
}
