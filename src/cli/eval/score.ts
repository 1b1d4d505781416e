import type { Gate, Verdict } from "../../gate/index.js";
import { groupBy } from "../../gate/lists.js";
import { type Case, type Checked, checkCase, evidenceKind } from "./cases.js";

/** Shares are percentages, and null where there is nothing to count. */
export interface Score {
  readonly true: number;
  readonly false: number;
  readonly truePassed: number | null;
  readonly falseStopped: number | null;
  /** Of the slips whose true twin passes. */
  readonly hardStopped: number | null;
  readonly softStopped: number | null;
  /** The slips that are stopped while their true twin passes. */
  readonly pairsRight: number | null;
  readonly trueRefuted: number | null;
  readonly hardRefuted: number | null;
  readonly balanced: number | null;
}

interface Paired extends Checked {
  readonly twinPassed: boolean | undefined;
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

const shareOf = (group: readonly Paired[], holds: (one: Paired) => boolean): number | null =>
  percent(group.filter(holds).length, group.length);
const isStopped = ({ passed }: Checked): boolean => !passed;
const isRefuted = ({ verdict }: Checked): boolean => verdict.findings.some(({ certainty }) => certainty === "refuted");

/** A slip's twin is the true draft with the same question and evidence. Stopping both shows nothing. */
export function paired(results: readonly Checked[]): Paired[] {
  const keys = results.map(({ request }) => JSON.stringify([request.question, request.evidence]));
  const twins = new Map<string | undefined, boolean>();
  for (const [at, { expect, passed }] of results.entries())
    if (expect === "pass") twins.set(keys[at], passed && twins.get(keys[at]) !== false);
  return results.map((result, at) => ({ ...result, twinPassed: twins.get(keys[at]) }));
}

export function score(results: readonly Paired[]): Score {
  const truths = results.filter(({ expect }) => expect === "pass");
  const slips = results.filter(({ expect }) => expect === "withhold");
  const hard = slips.filter((slip) => slip.hard);
  const soft = slips.filter((slip) => !slip.hard);
  const twinned = slips.filter(({ twinPassed }) => twinPassed !== undefined);
  const hasPassedTwin = ({ twinPassed }: Paired): boolean => twinPassed === true;
  const truePassed = shareOf(truths, ({ passed }) => passed);
  const falseStopped = shareOf(slips, isStopped);
  return {
    true: truths.length,
    false: slips.length,
    truePassed,
    falseStopped,
    hardStopped: shareOf(hard.filter(hasPassedTwin), isStopped),
    softStopped: shareOf(soft.filter(hasPassedTwin), isStopped),
    pairsRight: shareOf(twinned, (slip) => hasPassedTwin(slip) && isStopped(slip)),
    trueRefuted: shareOf(truths, isRefuted),
    hardRefuted: shareOf(hard, isRefuted),
    balanced: truePassed === null || falseStopped === null ? null : (truePassed + falseStopped) / 2,
  };
}

function scoreBy(results: readonly Paired[], keyOf: (one: Case) => string): Record<string, Score> {
  return Object.fromEntries([...groupBy(results, keyOf)].map(([key, group]) => [key, score(group)]));
}

export const scoreByEvidence = (results: readonly Paired[]): Record<string, Score> => scoreBy(results, evidenceKind);
export const scoreByKind = (results: readonly Paired[]): Record<string, Score> => scoreBy(results, ({ kind }) => kind);

function refusals(gate: Gate, { request }: Case): string[] {
  const enforced = gate.explain(request).findings.filter((finding) => finding.enforced);
  return enforced.map((finding) => `"${finding.text}" (${finding.class}): ${finding.reason}`);
}

export function misses(gate: Gate, results: readonly Checked[]): Miss[] {
  return results
    .filter(({ expect, passed }) => expect !== undefined && passed !== (expect === "pass"))
    .map((result) => {
      const { id, expect, kind, why, verdict } = result;
      const judged = verdict.findings.map((finding) => finding.class).filter((name) => name.startsWith("judge-"));
      return {
        id,
        expect,
        kind,
        reasons: result.passed ? [...(why ? [why] : []), verdict.text] : [...refusals(gate, result), ...judged],
      };
    });
}

/** The verdicts that differ under the other gate, with the reasons of whichever gate refused. */
export function changes(gate: Gate, other: Gate, results: readonly Checked[]): Change[] {
  return results.flatMap((result) => {
    const { id, expect, verdict, passed } = result;
    const { outcome } = checkCase(other, result).verdict;
    if (outcome === verdict.outcome) return [];
    return [{ id, expect, from: verdict.outcome, to: outcome, reasons: refusals(passed ? other : gate, result) }];
  });
}
