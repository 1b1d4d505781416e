import { successorOf } from "../../binding/passages/authority.js";
import type { Restatement } from "../../binding/passages/restatement.js";
import { speaksOfThePast } from "../../binding/passages/tense.js";
import { wordSet } from "../../rulebook/grammar.js";
import type { Token } from "../../values/token.js";
import { hasWord, isOneOf, preceding, wordsLike } from "../../values/token-queries.js";

const CHANGES = wordsLike(`increas* decreas* rais* reduc* lower* chang* amend* extend* shorten* ris* rose* fell* fall*
  grew* mov* revis* up down cut* drop* resched* postpon*`);
const BEFORE_CURRENT_FIGURE = wordSet("is are now to");
const PRESENT = wordSet("is are now must");
/** In tokens, from the old figure. */
const REACH = { verb: 12, newFigure: 5 } as const;

/** The 5 of "raised from 5 to 7". */
function isOldFigure(source: readonly Token[], position: number): boolean {
  const figure = source[position] as Token;
  if (!figure.isValue || source[position - 1]?.key !== "from") return false;
  const leadsToNew = ({ key }: Token, at: number): boolean =>
    key === "to" && Math.abs(at - position) <= REACH.newFigure && source[at + 1]?.kind === figure.kind;
  return hasWord(preceding(source, position, REACH.verb), CHANGES) && source.some(leadsToNew);
}

function isToldAsCurrent(tokens: readonly Token[], at: number): boolean {
  if (isOneOf(tokens[at - 1], BEFORE_CURRENT_FIGURE)) return true;
  return hasWord(tokens, PRESENT) && !tokens.some((token, other) => other !== at && token.isValue);
}

/** A replaced clause, or the old figure of "raised from 5 to 7", may be told only as what used to hold. */
export function checkSupersededText(restatement: Restatement): void {
  const { tokens, source, pairs, sentence, statement } = restatement;
  const successor = statement.leads ? undefined : successorOf(sentence.passage.item);
  const old = successor
    ? pairs[0]
    : pairs.find((pair) => isOldFigure(source, pair.source) && isToldAsCurrent(tokens, pair.stated));
  if (!old || speaksOfThePast(restatement)) return;
  const why = successor ? `This was replaced by ${successor}.` : `${tokens[old.stated]?.text} is the earlier figure.`;
  restatement.report("superseded-text", old.stated, why);
}
