import { wordSet } from "../rulebook/grammar.js";
import type { Token } from "../values/token.js";
import { isOneOf } from "../values/token-queries.js";
import { isCurrency } from "../values/units.js";

/** After "is", these only say where a fact is written down, or lead up to it. */
const LINKING = wordSet(
  "listed shown recorded based located set marked rated ranked classified categorized noted stated described titled called named " +
    "known valued priced worth followed made given done used associated linked attached tied related reported logged handled " +
    "managed held kept taken put considered treated found split divided broken grouped sorted ordered measured counted " +
    "mentioned specified summarized detailed outlined highlighted discussed presented displayed returned expected offered " +
    "provided included covered applied added left relevant applicable happy glad sorry aware welcome part subject limited scheduled booked registered invested",
);
/** These say that something happened, wherever they stand, unless they only lead up to a figure. */
const EVENTS = wordSet("received issued supplied collected visited needed");
const ADVERBS = wordSet("not also still now currently already all both fully just very quite then yet");
const BEFORE_STATE = wordSet("in under on");
const HERE_OR_THERE = wordSet("here there");
const ADVERB_OR_GERUND = /(?:ly|ing)$/;
const PARTICIPLE = /(?:ed|en|t)$/;

/** The index of the "is" that leads up to a word, past any adverbs. */
function copulaBefore(tokens: readonly Token[], at: number): number | undefined {
  let before = at - 1;
  while (isOneOf(tokens[before], ADVERBS)) before--;
  // "Is in default" says as much as "is delinquent".
  if (isOneOf(tokens[before], BEFORE_STATE) && !tokens[at]?.word?.list) before--;
  return tokens[before]?.role === "copula" ? before : undefined;
}

/** Whether a word is what its clause says of the subject: the "sent" of "has been sent", the "allergic" of "is allergic". */
export function isPredicate(tokens: readonly Token[], at: number): boolean {
  const { key } = tokens[at] as Token;
  const next = tokens[at + 1];
  if (EVENTS.has(key) && (!next?.quantity || isCurrency(next.quantity.unit))) return true;
  if (key === "due" && tokens[at + 2]?.date) return false;
  const copula = copulaBefore(tokens, at);
  if (copula === undefined || isOneOf(tokens[copula - 1], HERE_OR_THERE)) return false;
  if (LINKING.has(key) || ADVERBS.has(key) || ADVERB_OR_GERUND.test(key)) return false;
  return !next?.isContent || (!next.word && PARTICIPLE.test(key));
}
