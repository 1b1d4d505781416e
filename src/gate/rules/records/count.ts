import type { RowSet } from "../../binding/records/discourse.js";
import type { Mention, Parse } from "../../binding/records/mention.js";
import { countedWords } from "../../binding/records/tally-mentions.js";
import { wordSet } from "../../rulebook/grammar.js";
import { meetsBound } from "../../values/bounds.js";
import { hitsAt, isExact, isFair, isOfRows, isTelling } from "./wording.js";

export const THE_REST = wordSet("more other others remaining additional further another rest omitted hidden");
const SHOWN = wordSet("shown listed displayed returned included");
/** `order_status` is about orders, but its different values are not different orders. */
const ATTRIBUTES = wordSet("type status date kind class category description desc");

/** "No" and "none" state 0. */
export const statedCount = ({ token }: Mention): number => (token.quantity ? Number(token.key) : 0);

export function agrees(tally: Mention, count: number | undefined): boolean {
  if (count === undefined) return false;
  const { bound } = tally.token;
  return bound ? meetsBound(bound, Math.sign(count - statedCount(tally))) : count === statedCount(tally);
}

/** "Three customers" over a table of invoices counts different customers, not rows. */
export function countOf(parse: Parse, tally: Mention, { relation, rows }: RowSet): number {
  const noun = countedWords(parse, tally.first).at(-1) ?? -1;
  const hits = hitsAt(parse, noun).filter((hit) => hit.relation === relation && isFair(hit));
  const column = hits.find(({ field }) => field?.kind === "text" || field?.isCode)?.field;
  if (!column) return rows.length;
  const namesRowsBetter = hits.some(isOfRows) && column.ownTerms.filter(isTelling).length > 1;
  const isAttribute = column.ownTerms.some(
    ({ word }) => ATTRIBUTES.has(word.key) && word.stem !== parse.tokens[noun]?.term,
  );
  if (namesRowsBetter || isAttribute) return rows.length;
  return new Set(rows.map((row) => column.raw(row)).filter((raw) => raw != null)).size;
}

function isRestWord(parse: Parse, at: number): boolean {
  return THE_REST.has(parse.key(at)) && !parse.tokens[at]?.absorbed && !hitsAt(parse, at).some(isExact);
}

/** "The other 3", "3 more", "3 are not shown". */
export function meansTheRest(parse: Parse, { first }: Mention): boolean {
  if (isRestWord(parse, first - 1) || isRestWord(parse, first + 1) || isRestWord(parse, first + 2)) return true;
  return parse
    .around(first, "phrase")
    .some((at) => at > first && parse.key(at) === "not" && SHOWN.has(parse.key(at + 1)));
}
