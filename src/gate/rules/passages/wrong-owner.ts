import { isParty } from "../../binding/passages/parties.js";
import type { Restatement } from "../../binding/passages/restatement.js";
import { wordSet } from "../../rulebook/grammar.js";
import { isOneOf, pastArticle } from "../../values/token-queries.js";

const LEADS_TO_OWNER = wordSet("by of from");

/** "The manager's approval", where the sentence has "approved by the insurer". */
export function checkWrongOwner(restatement: Restatement, at: number): void {
  const { tokens, source } = restatement;
  if (tokens[at]?.word?.list || tokens[at + 1]?.key !== "'s") return;
  const owned = restatement.positionOf(restatement.isMatched(at + 2) ? at + 2 : at + 3);
  if (owned < 0 || !isOneOf(source[owned + 1], LEADS_TO_OWNER)) return;
  const position = pastArticle(source, owned + 2);
  const owner = source[position];
  if (isParty(owner) && !restatement.repeats(position))
    restatement.report("swapped-roles", at, `The evidence has "${owner.text}" here.`);
}
