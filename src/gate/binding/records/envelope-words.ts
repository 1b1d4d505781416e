import type { Parse } from "./mention.js";
import { sortOf } from "./ordering.js";

const CUT_OFF = /^(?:incomplete|truncated|partial|capped)$/;
const ABOUT_RESULT = /^(?:results?|list|rows?|records?|table|output|this|data)$/;
const ORDERS: ReadonlyMap<string, number> = new Map(Object.entries({ descending: 1, ascending: -1 }));

/** What a draft may say of a result itself: that it is cut off, and how it is sorted. */
export function findEnvelopeWords(parse: Parse): void {
  const { relations } = parse.records;
  const isCutOff = relations.some(({ envelope }) => !envelope.complete);
  for (const [at, { key }] of parse.tokens.entries()) {
    if (parse.used[at]) continue;
    const clause = (): number[] => parse.around(at, "clause");
    const saysCutOff = CUT_OFF.test(key) && clause().some((index) => ABOUT_RESULT.test(parse.key(index)));
    const saysMore =
      /^(?:more|others)$/.test(key) &&
      !parse.tokens[at - 1]?.isValue &&
      [2, 3].some((back) => parse.key(at - back) === "there");
    const order = ORDERS.get(key);
    const isSorted =
      order !== undefined &&
      relations
        .map(sortOf)
        .some(
          (sort) =>
            sort?.direction === order &&
            clause().some((index) => parse.hits[index]?.some(({ field }) => field === sort.field)),
        );
    if (!isSorted && !(isCutOff && (saysCutOff || saysMore))) continue;
    parse.used[at] = true;
    parse.absences.push(at);
  }
}
