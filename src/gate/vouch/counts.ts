/** Whether the places that a judge gave are as many as a number that is in no cell. */
import type { Field, Relation } from "../evidence/relation.js";
import type { Token } from "../values/token.js";
import { placeOf, type Site } from "./addresses.js";
import { namesUnit } from "./cell-numbers.js";
import type { OpenPoint } from "./points.js";

/** Past this, a number in words is likelier a figure than a count of what a passage lists. */
const MOST_COUNTED_PLACES = 5;

export const isSpelled = ({ text }: Token): boolean => !/\d/.test(text);

/** Rows of one complete result, or, for a number in words, any different places. */
export function isCounted(stated: Token, sites: readonly Site[]): boolean {
  const { quantity, bound } = stated;
  const unit = quantity?.unit === "times" ? undefined : quantity?.unit;
  if (!quantity || quantity.scale || bound || (unit && !isSpelled(stated))) return false;
  const [count, [first]] = [Number(quantity.amount), sites];
  if (!first) return false;
  if (quantity.ordinal) return first.kind === "row" && count <= first.relation.rows.length;
  if (sites.length === 1 && first.kind === "table") return !unit && first.relation.envelope.total === count;
  const isOfRows = sites.every(
    (site) => site.kind === "row" && first.kind === "row" && site.relation === first.relation,
  );
  // "Two days" counts rows only where each row is a day.
  const key = isOfRows && first.kind === "row" ? first.relation.fields[0] : undefined;
  if (unit && !(key && (key.kind === "date" || namesUnit(key.heading.terms, unit, key.reader)))) return false;
  const places = new Set(sites.map((site) => JSON.stringify(placeOf(site))));
  const rows = new Set(sites.map((site) => site.kind === "row" && site.row));
  return (
    (isOfRows && rows.size === count) ||
    (isSpelled(stated) && !unit && places.size === count && count <= MOST_COUNTED_PLACES)
  );
}

/** Digits count something only before a word, and then only rows that the sentence names, if it names any. */
export function mayCountRows(
  { tokens, context }: OpenPoint,
  sites: readonly Site[],
  rowsFor: (field: Field) => ReadonlySet<number>,
): boolean {
  const areNamed = ({ fields }: Relation, rows: readonly number[]): boolean =>
    fields.every((field) => rows.every((row) => rowsFor(field).has(row)));
  const isNamed = (site: Site): boolean =>
    site.kind !== "quote" && areNamed(site.relation, site.kind === "row" ? [site.row] : site.relation.allRows);
  const at = context.indexOf(tokens[0] as Token);
  const [before, next] = [context[at - 1], context[at + 1]];
  // "Unit 3 has" and "at 3 in the van" count nothing.
  const isLabelled =
    next?.word && !next.isContent && next.key !== "of" && (before?.capital || tokens[0]?.lead === before);
  return next?.word !== undefined && !isLabelled && sites.every(isNamed);
}
