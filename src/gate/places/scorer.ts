/** The one scorer. It ranks the places that a statement could mean, by signals that never look at the value there. */

import { COMMON } from "../embedded.js";
import { interned } from "../interned.js";
import { linesOf } from "../rulebook/rulebook.js";
import type { Token } from "../values/token.js";

/** What is being placed. A `name` is a text cell and a `party` a name in a passage. A `measure` is the column that "the highest" or "more than" speaks of. */
export const SOUGHT = ["figure", "date", "name", "party", "measure"] as const;
export type Sought = (typeof SOUGHT)[number];

export interface Candidate {
  readonly signals: readonly string[];
  /** Whether what was stated is true there. */
  readonly holds: boolean;
}

export interface Choice<Place> {
  /** The best place at which the statement holds, and the best at which it does not. */
  readonly holder: Place | undefined;
  readonly rival: Place | undefined;
  readonly standing: "proved" | "untraced" | "refuted";
  /** Of each candidate, in order. */
  readonly scores: readonly number[];
}

/** For the scripts that fit the weights. */
export interface Observer {
  choice?(sought: Sought, candidates: readonly Candidate[]): void;
  doubt?(doubt: { readonly token: Token; readonly signals: readonly string[] }): void;
}

/** Reads lines of `signal: 3 -1 …`, as one map for each column. */
export function weightsIn(file: string, columns: number): Map<string, number>[] {
  const maps = Array.from({ length: columns }, () => new Map<string, number>());
  for (const line of linesOf(COMMON, file)) {
    const [name = "", weights = ""] = line.split(":");
    const signal = interned(name);
    for (const [column, weight] of weights.trim().split(/\s+/).entries()) maps[column]?.set(signal, Number(weight));
  }
  return maps;
}

const WEIGHTS = weightsIn("weights.txt", SOUGHT.length);

export function choose<Place extends Candidate>(
  sought: Sought,
  candidates: readonly Place[],
  observe?: Observer,
): Choice<Place> {
  observe?.choice?.(sought, candidates);
  const weights = WEIGHTS[SOUGHT.indexOf(sought)] as ReadonlyMap<string, number>;
  let [holder, rival]: (Place | undefined)[] = [];
  let [holderScore, rivalScore] = [Number.NEGATIVE_INFINITY, Number.NEGATIVE_INFINITY];
  const scores: number[] = [];
  for (const candidate of candidates) {
    let score = 0;
    // A lone candidate wins whatever its signals are, and they may not have been worked out yet.
    if (candidates.length > 1) for (const signal of candidate.signals) score += weights.get(signal) ?? 0;
    scores.push(score);
    if (candidate.holds && score > holderScore) [holder, holderScore] = [candidate, score];
    else if (!candidate.holds && score > rivalScore) [rival, rivalScore] = [candidate, score];
  }
  const lead = rivalScore - holderScore;
  const standing =
    !holder || lead > (weights.get("lead that refutes") ?? 0)
      ? "refuted"
      : lead > (weights.get("lead that withholds") ?? 0)
        ? "untraced"
        : "proved";
  return { holder, rival, standing, scores };
}
