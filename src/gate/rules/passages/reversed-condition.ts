import { endOfCondition } from "../../binding/passages/conditions.js";
import { isDenied, isStrong, negationsOf } from "../../binding/passages/negation.js";
import type { Pair, Restatement } from "../../binding/passages/restatement.js";
import { VERBAL_ROLES, wordSet } from "../../rulebook/grammar.js";
import { looksLikeVerb } from "../../values/sentences.js";
import type { Token } from "../../values/token.js";
import { hasKey } from "../../values/token-queries.js";

const IF_OR_UNLESS = wordSet("if unless");

/** The "if" or "unless" that a token is under. */
function conditionOver(tokens: readonly Token[], at: number): string | undefined {
  const { clause } = tokens[at] as Token;
  const isOver = (token: Token, index: number): boolean =>
    token.clause === clause && IF_OR_UNLESS.has(token.key) && endOfCondition(tokens, index) > at;
  return tokens.slice(0, at).findLast(isOver)?.key;
}

const countDenials = (tokens: readonly Token[]): number =>
  negationsOf(tokens).filter(isStrong).length + tokens.filter(({ word }) => word?.negates).length;

const isVerb = (tokens: readonly Token[], at: number): boolean =>
  looksLikeVerb(tokens, at) || VERBAL_ROLES.has(tokens[at - 1]?.role) || tokens[at - 1]?.key === ",";

/** The two sentences share the verb of the rule itself. */
function isSameRule({ tokens, source, pairs }: Restatement): boolean {
  return pairs.some(
    (pair) => !conditionOver(tokens, pair.stated) && !conditionOver(source, pair.source) && isVerb(source, pair.source),
  );
}

function isTurned({ tokens, source }: Restatement, pair: Pair): boolean {
  const own = conditionOver(tokens, pair.stated);
  const theirs = conditionOver(source, pair.source);
  if (!own || !theirs || own === theirs) return false;
  return isDenied(tokens, pair.stated) === isDenied(source, pair.source);
}

/** "If" for "unless" turns a rule round, unless a negation or an "only" turns it back. */
export function checkReversedCondition(restatement: Restatement): void {
  const { tokens, source, pairs } = restatement;
  if (!hasKey(tokens, "unless") && !hasKey(source, "unless")) return;
  if (hasKey(tokens, "only") || hasKey(source, "only") || countDenials(tokens) !== countDenials(source)) return;
  const turned = pairs.find((pair) => isTurned(restatement, pair));
  if (turned && isSameRule(restatement))
    restatement.report("polarity-mismatch", turned.stated, "The condition works the other way.");
}
