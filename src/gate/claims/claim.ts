/** All that a statement can claim. The reader produces these, and the evaluator proves or refutes them. */
import type { Sentence } from "../evidence/passages.js";
import type { Affinity } from "../rulebook/affinity.js";
import type { Clause } from "../syntax/clauses.js";
import type { Token } from "../values/token.js";
import type { Frame, Mention } from "./mention.js";

/** A place has this value. With no frame, the place is in a passage. */
export interface ValueClaim {
  readonly kind: "value";
  readonly mention: Mention;
  readonly frame: Frame | undefined;
}

/** A column is set for this row, or a flag holds. If the mention is denied, it is not so. */
export interface StateClaim {
  readonly kind: "state";
  readonly mention: Mention;
  readonly frame: Frame;
}

/** All, none or only these of the rows fit. A counted number of them is a place that a value claim can have. */
export interface TallyClaim {
  readonly kind: "tally";
  readonly word: Token;
  readonly quantity: "all" | "none" | "only" | "most";
}

/** The frame's row has the most or the least of something. */
export interface ExtremeClaim {
  readonly kind: "extreme";
  readonly word: Token;
}

/** Two values compare so, or one has moved so. */
export interface ComparisonClaim {
  readonly kind: "comparison";
  readonly word: Token;
  /** The values are from passages, so they are compared as the draft states them. */
  readonly isOfStated?: boolean;
}

/** A word of the draft, and the word of a passage that it stands for. */
export interface Link {
  readonly said: Token;
  readonly source: Token;
  readonly sentence: Sentence;
  readonly affinity: Affinity;
}

/** This clause restates that sentence. A few of its words may come from others. */
export interface RestatementClaim {
  readonly kind: "restatement";
  readonly clause: Clause;
  readonly sentence: Sentence;
  readonly links: readonly Link[];
}

export type AtomicClaim = ValueClaim | StateClaim | TallyClaim | ExtremeClaim | ComparisonClaim | RestatementClaim;
