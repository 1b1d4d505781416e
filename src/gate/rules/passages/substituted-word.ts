import { couldDisplace, type Fit, isEnclosed, isFiller, wordFit } from "../../binding/passages/fit.js";
import { isParty, PARTIES } from "../../binding/passages/parties.js";
import type { Restatement } from "../../binding/passages/restatement.js";
import { VERBAL_ROLES } from "../../rulebook/grammar.js";
import { looksLikeVerb } from "../../values/sentences.js";
import type { Token } from "../../values/token.js";
import { isOneOf } from "../../values/token-queries.js";

/** How well a word's neighbours must fit another word's place. */
const FIT = { enclosed: 1.25, oneSided: 1.65, neutralWord: 1.6 } as const;
const PEOPLE = /(?:er|or|ee|ant|ist|ian)s$/;

const isVerb = (tokens: readonly Token[], at: number): boolean =>
  looksLikeVerb(tokens, at) || VERBAL_ROLES.has(tokens[at - 1]?.role) || tokens[at - 1]?.key === "to";

/** The "annual" of "an annual fee", or the "month" of "per month". */
function isModifier(tokens: readonly Token[], at: number): boolean {
  if (isVerb(tokens, at) || tokens[at]?.key.endsWith("ly")) return false;
  return tokens[at - 1]?.key === "per" || (tokens[at + 1]?.isContent === true && !tokens[at - 1]?.isContent);
}

/** A neutral word may reword anything, except one party as another, or one modifier as another. */
function changesMeaning(restatement: Restatement, at: number, position: number, fit: Fit): boolean {
  const { tokens, source } = restatement;
  const other = source[position] as Token;
  if (isFiller(source, position)) return false;
  if (isOneOf(tokens[at], PARTIES) && (PEOPLE.test(other.key) || isParty(other))) return true;
  if (!isEnclosed(fit) || fit.total < FIT.neutralWord || restatement.repeats(position)) return false;
  return isModifier(tokens, at) && !isVerb(source, position);
}

/** "Alder" may stand for "the supplier", and a word of the title for any common noun. */
function mayStandFor({ sentence: { passage } }: Restatement, token: Token, other: Token): boolean {
  if (other.isName) return false;
  if (token.isName && !token.word?.list && PARTIES.has(other.key)) return true;
  return !passage.question && passage.heading.some(({ term }) => term === token.term);
}

function takesPlace(restatement: Restatement, at: number, position: number): boolean {
  const token = restatement.tokens[at] as Token;
  const other = restatement.source[position] as Token;
  if (!couldDisplace(token, other)) return false;
  const fit = wordFit(restatement, at, position);
  const fits = isEnclosed(fit)
    ? fit.total >= FIT.enclosed
    : fit.total >= FIT.oneSided && !restatement.repeats(position);
  if (!fits || mayStandFor(restatement, token, other)) return false;
  return token.isName || !token.word?.list || changesMeaning(restatement, at, position, fit);
}

/** A word from elsewhere, among the neighbours of one that the sentence has. */
export function checkSubstitutedWord(restatement: Restatement, at: number): void {
  const other = restatement.source.find((_, position) => takesPlace(restatement, at, position));
  if (other) restatement.report("blended-statement", at, `The evidence has "${other.text}" here.`);
}
