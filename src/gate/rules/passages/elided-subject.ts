import type { Restatement } from "../../binding/passages/restatement.js";
import { looksLikeVerb } from "../../values/sentences.js";

/** "41 clicked and 6 paid" does not say that 41 clicked and paid. */
export function checkElidedSubject(restatement: Restatement): void {
  const { tokens, source, pairs } = restatement;
  for (const { stated, source: position } of pairs) {
    if (tokens[stated - 1]?.key !== "and" || !looksLikeVerb(tokens, stated)) continue;
    const hasOwnSubject = source[position - 2]?.key === "and" && source[position - 1]?.isValue;
    if (hasOwnSubject && !restatement.repeats(position - 1))
      restatement.report("blended-statement", stated, "This has another subject.");
  }
}
