import type { Restatement } from "../../binding/passages/restatement.js";
import { wordSet } from "../../rulebook/grammar.js";
import type { Token } from "../../values/token.js";
import { hasWord, isOneOf, wordsLike } from "../../values/token-queries.js";

const MAY_GIVE_CAUSE =
  wordsLike(`because* caus* due result* led lead* so as since after following driven* reason* attribut*
  from by reflect* therefore* if when for`);
const GOES_WITH = wordsLike("associated* linked* correlated* coincid* alongside* while* and");
const CAUSES = wordSet("caused causes");
const LEADS = wordSet("led leads due resulted results result");
const AFTER_LEADS = wordSet("to in of");

/** "Due to rain", but not "led to 40 claims", which only counts. */
function statesCause(tokens: readonly Token[], at: number): boolean {
  const { key, role } = tokens[at] as Token;
  if (role === "cause" || CAUSES.has(key)) return true;
  return LEADS.has(key) && isOneOf(tokens[at + 1], AFTER_LEADS) && !tokens[at + 2]?.isValue;
}

/** Two things that went together did not thereby cause each other. */
export function checkInventedCause(restatement: Restatement): void {
  const { tokens, source, pairs } = restatement;
  const last = pairs.at(-1)?.stated ?? 0;
  for (let at = (pairs[0]?.stated ?? 0) + 1; at < last; at++) {
    if (statesCause(tokens, at) && hasWord(source, GOES_WITH) && !hasWord(source, MAY_GIVE_CAUSE))
      restatement.report("unsupported-claim", at, "The evidence gives no cause.");
  }
}
