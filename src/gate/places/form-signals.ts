/** How the way that a value is written, and paired with another, suits a column. */
import { spelledLike } from "../claims/figures.js";
import type { Mention } from "../claims/mention.js";
import type { Field } from "../evidence/relation.js";
import { compareValues, yearOf } from "../values/compare.js";
import type { Token } from "../values/token.js";
import { isCurrency, sameUnit } from "../values/units.js";

const PAIR_REACH = 5;
const PAIR_ENDS = ["opening", "closing", "whole", "benchmark", "earlier", "range-bottom", "range-top"] as const;

/** One of two values that the draft sets side by side. */
export interface Pair {
  readonly role: string;
  readonly partner?: Token;
}

function unitSignal({ quantity, laterUnit }: Token, field: Field, row: number): string {
  const isText = field.kind === "text";
  const cell = isText
    ? field.read(row).tokens.find((token) => token.quantity)?.quantity
    : quantity && spelledLike(quantity, field, row);
  const unit = cell ? cell.unit : field.unit;
  const stated = quantity?.unit ?? (laterUnit === unit ? unit : undefined);
  const { own, all } = field.heading;
  if (stated && unit)
    return sameUnit(stated, unit) || sameUnit(stated, unit.split("/")[0]) ? "same unit" : "other unit";
  if (unit) return isCurrency(unit) || unit === "%" ? "sign unsaid" : "unit unsaid";
  const sort =
    all.has("rate") || field.isFraction ? "rate" : own.has("not-money") ? "count" : own.has("money") ? "sum" : "number";
  return `${stated === "%" ? "percent" : isCurrency(stated) ? "money" : stated ? "unit" : "no unit"} of a bare ${sort}`;
}

/** "Ending in 4821" and "in 2026" are written as no measure is. */
function digitsSignal(token: Token, field: Field): string {
  const sort = field.isCode ? "code" : "measure";
  if (token.quantity?.ordinal) return `ordinal of a ${sort}`;
  if (token.quantity?.unit || /[,.]/.test(token.text)) return `amount of a ${sort}`;
  const isYear = field.isCode && field.read(0).tokens.some(yearOf);
  if (isYear) return yearOf(token) ? "year of years" : "number of years";
  return `${/^\d{4}/.test(token.text) ? "long digits" : "digits"} of a ${sort}`;
}

/** "Ann Lee", "Under review", "pending" and "B12" are each written in their own way. */
export function shapeOf(cell: unknown): "title" | "sentence" | "word" | "code" {
  const text = String(cell);
  if (/^\p{Lu}\S* \p{Lu}\p{Ll}/u.test(text)) return "title";
  if (/^\p{Lu}\p{Ll}/u.test(text)) return "sentence";
  return /^[\p{Lu}\W]*\d/u.test(text) ? "code" : "word";
}

export function formSignals({ kind, first, options: [option] }: Mention, field: Field, row: number): string[] {
  if (kind === "figure") return [digitsSignal(first, field), unitSignal(first, field, row)];
  if (kind === "name")
    return shapeOf(field.raw(row)) === shapeOf(option?.field.raw(option.rows[0] as number))
      ? []
      : ["written otherwise"];
  return field.read(row).tokens.some((token) => (first.time ? token.time : token.date)) ? [] : ["lacks that part"];
}

function linkOf({ key }: Token): string | undefined {
  if (key === "to" || key === "through" || key === "-" || key === "–") return "range";
  if (key === "of" || key === "/") return "share";
  return key === "against" || key === "versus" || key === "vs" || key === "from" ? "contrast" : undefined;
}

/** "From 3 to 6", "3 of 6" and "3 against 6" each say which end of a pair a value is. */
export function pairOf({ first, kind }: Mention, tokens: readonly Token[]): Pair | undefined {
  const lead = first.lead?.key;
  // In "A is 20% of B", the share leads to B as a change would.
  if (kind === "name" && lead === "of" && tokens[first.at - 2]?.quantity?.unit === "%") return { role: "to" };
  if (kind === "name") return first.lead?.is("direction") ? { role: `${lead}` } : undefined;
  const isPartner = (token: Token): boolean => token.kind === first.kind && token.clause === first.clause;
  const linkBetween = (from: Token, to: Token): string | undefined =>
    tokens
      .slice(from.at + 1, to.at)
      .filter((token, at, all) => token.key !== "of" || !all[at - 1]?.isContent)
      .map(linkOf)
      .find(Boolean);
  const before = tokens.slice(Math.max(0, first.at - PAIR_REACH), first.at).findLast(isPartner);
  const back = before && linkBetween(before, first);
  if (back) return { role: `second of a ${back}`, partner: before };
  const after = tokens.slice(first.at + 1, first.at + 1 + PAIR_REACH).find(isPartner);
  const forward = after && linkBetween(first, after);
  if (forward) return { role: `first of a ${forward}`, partner: after };
  if (lead === "from" || lead === "since") return { role: "first of a range" };
  return lead === "until" || lead === "through" || lead === "by" ? { role: "second of a range" } : undefined;
}

export function pairSignals({ role, partner }: Pair, field: Field, row: number): string[] {
  const signals = PAIR_ENDS.filter((end) => field.heading.all.has(end)).map((end) => `${role}, ${end}`);
  const order = partner && compareValues(field.value(row), partner);
  if (order !== undefined) signals.push(`${role}, ${order < 0 ? "smaller" : order > 0 ? "larger" : "equal"}`);
  return signals;
}
