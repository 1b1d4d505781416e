import type { Role, WordClass } from "../embedded.js";
import { FewNames, interned } from "../interned.js";

export type { Role, WordClass };

/** Roles whose words state something by themselves, and so need evidence like any noun or verb. */
export const MEANINGFUL_ROLES = new FewNames<Role>([
  "highest",
  "lowest",
  "higher",
  "lower",
  "same",
  "rise",
  "fall",
  "vague",
  "sequence",
]);

export const VERBAL_ROLES = new FewNames<Role>(["copula", "auxiliary", "must", "should", "may", "will"]);

export const CONTRACTIONS: Readonly<Record<string, string>> = {
  re: "are",
  ve: "have",
  ll: "will",
  d: "would",
  m: "am",
};
export const NEGATED_STEMS: Readonly<Record<string, string>> = { ca: "can", wo: "will", sha: "shall" };

/** A full stop after one of these does not end a sentence. */
export const SHORT_FORMS: ReadonlySet<string> = new Set(
  "mr mrs ms mx dr prof st no nos vs ext approx sec art fig dept est ref rev mt ft hon gen lt sgt capt para pp vol e.g i.e u.s u.k".split(
    " ",
  ),
);

export const wordSet = (words: string): ReadonlySet<string> => new Set(words.split(" ").map(interned));
