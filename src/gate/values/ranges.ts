import { wordSet } from "../rulebook/grammar.js";
import { dateToken } from "./dates.js";
import { compareDecimals, shift } from "./decimal.js";
import { numberToken, type Token } from "./token.js";
import { sameUnit } from "./units.js";

export const RANGE_LINKS = wordSet("- – to");
const LIST_LINKS = wordSet("and or through ,");
const YEAR = /^(?:19|20)\d\d$/;
const OPENS_WITH_CURRENCY = /^[\p{Sc}A-Z]/u;

/** "March 3 to April 9, 2026". */
function withSharedYear(text: string, first: Token, second: Token): Token {
  const [opening, closing] = [first.date, second.date];
  if (opening?.day === undefined || opening.year !== undefined || closing?.year === undefined) return first;
  const isSameYear = (opening.month ?? 0) <= (closing.month ?? 0);
  return isSameYear ? dateToken(text, first.start, first.end, { ...opening, year: closing.year }) : first;
}

/** "10 to 20 mg" and "$5 to $10 million". Only a range shares its scale. */
function withSharedUnit(text: string, first: Token, second: Token, isRange: boolean): Token {
  const own = first.quantity;
  if (!own || !second.quantity || own.ordinal || YEAR.test(first.text)) return first;
  const { unit, scale = 0, amount } = second.quantity;
  const takesUnit = own.unit === undefined && !OPENS_WITH_CURRENCY.test(second.text);
  const scaled = shift(own.amount, scale);
  const mayTakeScale = isRange && !own.scale && (takesUnit || sameUnit(own.unit, unit));
  if (mayTakeScale && compareDecimals(scaled, amount) < 0) {
    return numberToken(text, first.start, first.end, { amount: scaled, unit: own.unit ?? unit, scale });
  }
  return takesUnit ? numberToken(text, first.start, first.end, { ...own, unit }) : first;
}

/** "Tier 2, 30 days" is no list of durations. */
const namesNumber = (token: Token | undefined): boolean =>
  token?.word !== undefined && token.isContent && !token.key.endsWith("ed");

/** In a range or a list, the unit, scale or year that follows the last value covers the earlier ones too. */
export function shareEndings(text: string, tokens: Token[]): void {
  for (let at = tokens.length - 3; at >= 0; at--) {
    const first = tokens[at] as Token;
    if (!first.quantity && !first.date) continue;
    const link = (tokens[at + 1] as Token).key;
    const second = tokens[link === "," && tokens[at + 2]?.key === "and" ? at + 3 : at + 2];
    if (!second || !(RANGE_LINKS.has(link) || LIST_LINKS.has(link))) continue;
    const before = tokens[at - 1];
    const isRange = RANGE_LINKS.has(link) || before?.key === "between";
    if (first.date && link !== ",") tokens[at] = withSharedYear(text, first, second);
    else if (isRange || !namesNumber(before)) tokens[at] = withSharedUnit(text, first, second, isRange);
    if (isRange) (tokens[at] as Token).laterUnit ??= second.laterUnit;
  }
}
