import { wordSet } from "../rulebook/grammar.js";
import type { Token } from "../values/token.js";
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
const SKIPPED = /^(?:not|also|still|now|currently|already|all|both|fully|just|very|quite|then|yet)$/;

/** Whether a word is what its clause says of the subject: the "sent" of "has been sent", the "allergic" of "is allergic". */
export function isPredicate(tokens: readonly Token[], at: number): boolean {
  const token = tokens[at] as Token;
  if (EVENTS.has(token.key) && (!tokens[at + 1]?.quantity || isCurrency(tokens[at + 1]?.quantity?.unit))) return true;
  if (token.key === "due" && tokens[at + 2]?.date) return false;
  let before = at - 1;
  while (SKIPPED.test(tokens[before]?.key ?? "")) before--;
  // "Is in default" says as much as "is delinquent".
  if (/^(?:in|under|on)$/.test(tokens[before]?.key ?? "") && tokens[before - 1]?.role === "copula" && !token.word?.list)
    before--;
  if (
    tokens[before]?.role !== "copula" ||
    LINKING.has(token.key) ||
    SKIPPED.test(token.key) ||
    /(?:ly|ing)$/.test(token.key)
  )
    return false;
  const next = tokens[at + 1];
  return /^(?:here|there)$/.test(tokens[before - 1]?.key ?? "")
    ? false
    : !next?.isContent || (/(?:ed|en|t)$/.test(token.key) && !next.word);
}
