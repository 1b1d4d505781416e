import type { Gate } from "../../gate/index.js";
import { type Judge, review } from "../../judge/index.js";
import { badFile } from "../../sources/files/sheet.js";
import { type Answer, isWhole } from "../../turn/contract.js";
import type { Checked } from "./cases.js";

/** What a judge did and cost, over one file. */
export interface JudgeFigures {
  readonly calls: number;
  readonly trueVouched: number;
  readonly falseVouched: number;
  readonly inputTokens: number;
  readonly outputTokens: number;
  /** Of all the calls, added up. */
  readonly milliseconds: number;
}

/** A vouched draft counts as passed. A judge's failure ends the run: counting it as a stopped draft would flatter the score. */
export async function judgeCases(gate: Gate, judge: Judge, cases: readonly Checked[]): Promise<Checked[]> {
  const ended = new AbortController();
  const judgeCase = async (one: Checked): Promise<Checked> => {
    const { verdict, notes, error } = await review(gate, [judge], one.request, ended.signal);
    if (error) throw badFile(`Case ${one.id}`, error);
    const noted = { ...verdict, provenance: { ...verdict.provenance, ...notes } };
    return { ...one, verdict: noted, passed: isWhole(verdict.outcome) };
  };
  return Promise.all(cases.map(judgeCase)).finally(() => ended.abort());
}

export function judgeFigures(results: readonly Checked[]): JudgeFigures {
  const calls = results.flatMap(({ verdict }) => (verdict as Answer).provenance.judge ?? []);
  const vouched = results.filter(({ verdict }) => verdict.outcome === "vouched");
  const total = (cost: "inputTokens" | "outputTokens" | "milliseconds"): number =>
    calls.reduce((sum, call) => sum + (call[cost] ?? 0), 0);
  return {
    calls: calls.length,
    trueVouched: vouched.filter(({ expect }) => expect === "pass").length,
    falseVouched: vouched.filter(({ expect }) => expect === "withhold").length,
    inputTokens: total("inputTokens"),
    outputTokens: total("outputTokens"),
    milliseconds: total("milliseconds"),
  };
}
