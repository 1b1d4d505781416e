import { areTogether, couldDisplace, isEnclosed, isFiller, wordFit } from "../../binding/passages/fit.js";
import { isParty } from "../../binding/passages/parties.js";
import type { Restatement } from "../../binding/passages/restatement.js";
import type { Token } from "../../values/token.js";

/** By about one word. */
const CLEARLY_BETTER = 1;

/** The party whose place this one took has in turn taken one of this one's. */
function isSwap(restatement: Restatement, own: readonly number[], position: number): boolean {
  const fitsBetter = (other: number, place: number): boolean =>
    wordFit(restatement, other, place).total > wordFit(restatement, other, position).total;
  return restatement.home.positions.some(
    (places, other) => places?.includes(position) && own.some((place) => fitsBetter(other, place)),
  );
}

function takesPlace(restatement: Restatement, at: number, own: readonly number[], position: number): boolean {
  const { tokens, source } = restatement;
  const token = tokens[at] as Token;
  const other = source[position] as Token;
  if (!isParty(other) || own.includes(position) || !couldDisplace(token, other) || isFiller(source, position))
    return false;
  const fit = wordFit(restatement, at, position);
  const isNoWorse = (place: number): boolean => fit.total < wordFit(restatement, at, place).total + CLEARLY_BETTER;
  if (own.some((place) => isNoWorse(place) || areTogether(source, place, position))) return false;
  if (restatement.repeats(position)) return isSwap(restatement, own, position);
  return token.isName || (!token.word?.list && isEnclosed(fit));
}

/** A party that is in the sentence, but stands among the words of another: "the landlord pays the tenant". */
export function checkMisplacedParty(restatement: Restatement, at: number): void {
  const { tokens, source, home } = restatement;
  const own = home.positions[at];
  if (!own || !isParty(tokens[at])) return;
  const other = source.find((_, position) => takesPlace(restatement, at, own, position));
  if (other) restatement.report("swapped-roles", at, `The evidence has "${other.text}" here.`);
}
