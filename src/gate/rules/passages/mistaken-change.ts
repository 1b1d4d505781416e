import type { Pair, Restatement } from "../../binding/passages/restatement.js";
import { wordSet } from "../../rulebook/grammar.js";
import type { Token } from "../../values/token.js";
import { isOneOf, preceding, roleSet } from "../../values/token-queries.js";

const LINKS = wordSet("by to from");
const MOVES = roleSet("rise", "fall");
/** In tokens, from the verb to its figure. */
const REACH = 6;

/** Whether a figure is what something changed by, to or from. "Rose 5%" is "rose by 5%". */
function partInChange(tokens: readonly Token[], at: number): string | undefined {
  const before = tokens[at - 1];
  if (MOVES.has(before?.role)) return "by";
  return isOneOf(before, LINKS) && preceding(tokens, at, REACH).some(({ role }) => MOVES.has(role))
    ? before?.key
    : undefined;
}

/** "Rose to 5%" for "rose by 5%". */
export function checkMistakenChange(restatement: Restatement, pair: Pair): void {
  const own = partInChange(restatement.tokens, pair.stated);
  const theirs = partInChange(restatement.source, pair.source);
  if (own && theirs && own !== theirs)
    restatement.report("misattributed-value", pair.stated, "A change by an amount is not a change to it.");
}
