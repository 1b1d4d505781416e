/** The one scale on which doubts are weighed. Its weights are fitted to true drafts and their false twins. */

import { namer } from "../../interned.js";
import { type Observer, weightsIn } from "../../places/scorer.js";
import type { Token } from "../../values/token.js";

const [WEIGHTS = new Map<string, number>()] = weightsIn("doubts.txt", 1);

export type Limit = "word" | "word of a plain statement" | "place" | "place, to refute";

/** Something in a draft that may be a slip. */
export interface Doubt {
  readonly kind: "word" | "departure" | "place";
  readonly token: Token;
  readonly signals: readonly string[];
  /** What is known of it before its signals are weighed. */
  readonly base?: number;
}

/** The name of two signals met together. */
export const paired = namer((first: string, second: string) => `${first}, ${second}`);

export function weigh(doubt: Doubt, observe: Observer | undefined): number {
  observe?.doubt?.(doubt);
  let weight = doubt.base ?? 0;
  for (const signal of doubt.signals) weight += WEIGHTS.get(signal) ?? 0;
  return weight;
}

const LIMITS = new Map([...WEIGHTS].map(([name, most]) => [name.replace("most for a ", ""), most]));

export const exceeds = (weight: number, limit: Limit): boolean => weight > (LIMITS.get(limit) ?? 0);
