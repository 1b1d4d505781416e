import type { Pair, Restatement } from "../../binding/passages/restatement.js";
import { VERBAL_ROLES } from "../../rulebook/grammar.js";
import type { Token } from "../../values/token.js";
import { hasKey } from "../../values/token-queries.js";

/** "Owners with an income below £36,000 may apply" is not about all owners. */
export function checkDroppedThreshold(restatement: Restatement): void {
  const { source, pairs, tokens, neighbours, topic, question } = restatement;
  const verb = source.findIndex(({ role }, position) => position > 1 && VERBAL_ROLES.has(role));
  const limit = source.findIndex(({ bound }, position) => position < verb && bound !== undefined);
  if (limit < 0) return;
  const isRestated = pairs.some((pair) => pair.source < limit) && pairs.filter((pair) => pair.source > verb).length > 1;
  const isKept =
    hasKey(tokens.concat(neighbours, topic), (source[limit] as Token).key) || question.some(({ quantity }) => quantity);
  if (isRestated && !isKept)
    restatement.report("dropped-condition", (pairs[0] as Pair).stated, "The evidence sets a limit on this.");
}
