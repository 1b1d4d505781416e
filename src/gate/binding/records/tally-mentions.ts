import { VERBAL_ROLES, wordSet } from "../../rulebook/grammar.js";
import { yearOf } from "../../values/compare.js";
import { GAP, looksLikeVerb } from "../../values/sentences.js";
import type { Token } from "../../values/token.js";
import { isPlural } from "../../values/token-queries.js";
import { type Hit, isTelling, MATCH } from "./label-index.js";
import type { Parse } from "./mention.js";

export const THESE = wordSet("these those");
const BEFORE_TALLY = wordSet("other top first last all these those remaining showing only");
const ROW_LIMITS = wordSet("limit limited capped");
const IN_TOTAL = /total|overall/;
/** How far the 40 of "3 of 40" may be from its 3. */
const PART_REACH = 4;

export const isSpelledOut = ({ text }: Token): boolean => /^\p{L}/u.test(text);

/** A whole number that is no measure, ordinal or year. */
export function isPlainInteger(token: Token): boolean {
  return /^\d+$/.test(token.key) && !token.quantity?.unit && !token.quantity?.ordinal && !yearOf(token);
}

/** Where the noun phrase starts, past the "of the 40" of "3 of the 40 accounts". */
function nounStart(parse: Parse, at: number): number {
  if (parse.key(at + 1) !== "of") return at + 1;
  let next = at + 2;
  while (parse.tokens[next]?.gap === GAP.none && !looksLikeVerb(parse.tokens, next)) {
    if (parse.isContent(next) && !parse.isNumber(next)) break;
    next++;
  }
  return next;
}

/** The words that say what a tally counts: "open work orders" in "240 open work orders are late". */
export function countedWords(parse: Parse, at: number): number[] {
  const indexes: number[] = [];
  for (let next = nounStart(parse, at); next < parse.tokens.length; next++) {
    const token = parse.token(next);
    if (token.gap !== GAP.none || VERBAL_ROLES.has(token.role)) break;
    if (token.isContent) indexes.push(next);
    if (token.quantity || (isPlural(token.key) && !token.capital)) break;
  }
  return indexes;
}

/** "These 3", "of the 40,", or the 40 of a tally's "3 of 40". */
function isPopulation(parse: Parse, at: number): boolean {
  const before = parse.key(at - 1);
  if (before === "of") return parse.mentions.some(({ kind, first }) => kind === "tally" && at - first <= PART_REACH);
  if (before === "the") return parse.key(at - 2) === "of" && !parse.isContent(at + 1) && !parse.isNumber(at - 3);
  return THESE.has(before);
}

/** The clause has already named one row that has such a measure: "Birch has 4 invoices". */
function followsOwner(parse: Parse, at: number, measures: readonly Hit[]): boolean {
  const { clause } = parse.token(at);
  return parse.mentions
    .filter(({ kind, token, first }) => kind === "text" && token.clause === clause && first < at)
    .flatMap(({ options }) => options)
    .some(({ field, relation }) => field?.isUnique && measures.some((hit) => hit.relation === relation));
}

/** "Line 3", "tier 2". */
function followsCodeName(parse: Parse, at: number): boolean {
  return parse.isContent(at - 1) && parse.hitsAt(at - 1).some((hit) => hit.field?.isCode && hit.match >= MATCH.related);
}

/** "12 in total", "limited to 50". */
function statesSize(parse: Parse, at: number): boolean {
  const next = parse.key(at + 1);
  const isTotal = next === "total" || (next === "in" && IN_TOTAL.test(parse.key(at + 2)));
  return isTotal || ROW_LIMITS.has(parse.key(at - 2));
}

/** Goes by the sentence's form, once no column has claimed the number. */
function isWordedAsTally(parse: Parse, at: number, counted: readonly number[], namesRows: boolean): boolean {
  const token = parse.token(at);
  if (isSpelledOut(token) || parse.key(at - 2) === "there" || parse.key(at + 1) === "more") return true;
  const before = parse.tokens[at - 1];
  const opensClause = !before || before.gap >= GAP.comma || BEFORE_TALLY.has(before.key);
  const isPartitive = parse.key(at + 1) === "of";
  const countsThings =
    counted.some((index) => parse.token(index).text.endsWith("s")) || (token.key === "1" && counted.length > 0);
  if (opensClause && (isPartitive || countsThings || VERBAL_ROLES.has(parse.role(at + 1)))) return true;
  const isInNoCell = parse.records.cells.withMagnitude(token).length === 0;
  if (countsThings || (isPartitive && parse.isNumber(at + 2))) return namesRows || isInNoCell;
  return isInNoCell && statesSize(parse, at);
}

/** Whether a whole number counts rows, as in "three accounts" or "there are two", and is not a cell's value. */
export function looksLikeTally(parse: Parse, at: number): boolean {
  if (!parse.isNumber(at) || !isPlainInteger(parse.token(at))) return false;
  if (isPopulation(parse, at)) return true;
  const counted = countedWords(parse, at);
  const hits = counted
    .flatMap((index) => parse.hitsAt(index))
    .filter((hit) => hit.match >= MATCH.synonym && isTelling(hit));
  const measures = hits.filter(({ field }) => field?.isBareNumber && !field.echoes);
  const namesRows = hits.some(({ field }) => !field || field.kind === "text" || field.isCode);
  const before = parse.key(at - 1);
  if (measures.length === 0 && BEFORE_TALLY.has(before) && before !== "only") return true;
  if (measures.length > 0 && (!namesRows || followsOwner(parse, at, measures))) return false;
  return !followsCodeName(parse, at) && isWordedAsTally(parse, at, counted, namesRows);
}
