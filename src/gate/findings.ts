import type { Certainty, FindingCount, Place, Policy } from "./contract.js";

/** Every class that the gate can raise. docs/rules.md has a section for each. */
export const FINDING_CLASSES = [
  "no-evidence",
  "empty-draft",
  "hidden-text",
  "unknown-language",
  "unreadable-value",
  "unsupported-value",
  "misattributed-value",
  "ambiguous-value",
  "unit-mismatch",
  "echoed-argument",
  "bound-mismatch",
  "invented-name",
  "stitched-name",
  "unfetched-identifier",
  "invalid-citation",
  "wrong-citation",
  "missing-citation",
  "altered-quotation",
  "polarity-mismatch",
  "modal-mismatch",
  "dropped-condition",
  "swapped-roles",
  "blended-statement",
  "superseded-text",
  "false-comparison",
  "false-tally",
  "incomplete-result",
  "unsupported-answer",
  "unsupported-claim",
  "fact-adjacent",
  "vocab-ungrounded",
  "vocab-extended",
] as const;
export type FindingClass = (typeof FINDING_CLASSES)[number];

/** Strictness moves these two and nothing else: any other class, known or not, withholds at every tier. */
export function isEnforced(findingClass: string, strictness: Policy["strictness"]): boolean {
  return strictness !== "standard" || (findingClass !== "vocab-extended" && findingClass !== "vocab-ungrounded");
}

export interface Span {
  readonly start: number;
  readonly end: number;
}

export interface Finding extends Span {
  readonly class: FindingClass;
  readonly certainty: Certainty;
  /** Worded only for `explain`: it quotes the draft, and most callers never ask. */
  readonly reason: () => string;
  /** The class that a model's veto is reported under. It withholds whatever it is called. */
  readonly veto?: string;
  /** A judge vouched for it, and the gate verified every place that the judge gave. */
  readonly isVouched?: boolean;
}

/** Only for what is surely wrong: no glossary or judge can clear it. */
export function refuted(findingClass: FindingClass, { start, end }: Span, reason: () => string): Finding {
  return { class: findingClass, certainty: "refuted", start, end, reason };
}

export function untraced(findingClass: FindingClass, { start, end }: Span, reason: () => string): Finding {
  return { class: findingClass, certainty: "untraced", start, end, reason };
}

export const withholds = ({ class: findingClass }: Finding): boolean => isEnforced(findingClass, "standard");

/** A span of the draft and the place in the evidence that states it. */
export interface Trace extends Span {
  readonly place: Place;
}

export const enforcedClasses = (findings: readonly Pick<FindingCount, "class" | "enforced">[]): string[] => [
  ...new Set(findings.filter(({ enforced }) => enforced).map((one) => one.class)),
];
