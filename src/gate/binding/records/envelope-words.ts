import { wordSet } from "../../rulebook/grammar.js";
import type { Parse } from "./mention.js";
import { sortOf } from "./ordering.js";

const CUT_OFF = wordSet("incomplete truncated partial capped");
const ABOUT_RESULT = wordSet("result results list row rows record records table output this data");
const MORE = wordSet("more others");
const ORDERS: ReadonlyMap<string, number> = new Map(Object.entries({ descending: 1, ascending: -1 }));

/** "The list is truncated", "there may be more". */
function saysCutOff(parse: Parse, at: number): boolean {
  const key = parse.key(at);
  if (CUT_OFF.has(key)) return parse.around(at, "clause").some((index) => ABOUT_RESULT.has(parse.key(index)));
  return MORE.has(key) && !parse.isValue(at - 1) && (parse.key(at - 2) === "there" || parse.key(at - 3) === "there");
}

/** "By balance, descending", where the query did sort so. */
function statesSort(parse: Parse, at: number): boolean {
  const direction = ORDERS.get(parse.key(at));
  if (direction === undefined) return false;
  const clause = parse.around(at, "clause");
  return parse.records.relations
    .map(sortOf)
    .some((sort) => sort?.direction === direction && clause.some((index) => parse.pointsTo(index, sort.field)));
}

/** What a draft may say of a result itself: that it is cut off, and how it is sorted. */
export function findEnvelopeWords(parse: Parse): void {
  const isCutOff = parse.records.relations.some(({ envelope }) => !envelope.complete);
  for (let at = 0; at < parse.tokens.length; at++) {
    if (parse.used[at] || !(statesSort(parse, at) || (isCutOff && saysCutOff(parse, at)))) continue;
    parse.used[at] = true;
    parse.absences.push(at);
  }
}
