/** How the way that a value is written, and paired with another, suits a column. */

import { spelledLike } from "../claims/figures.js";
import type { Mention, Option } from "../claims/mention.js";
import type { CellShape } from "../evidence/cell.js";
import type { Field } from "../evidence/relation.js";
import { namer } from "../interned.js";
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

const ofA = namer((written: string, sort: string) => `${written} of a ${sort}`);
const ofABare = namer((written: string, sort: string) => `${written} of a bare ${sort}`);
const inRole = namer((role: string, signal: string) => `${role}, ${signal}`);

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
  return ofABare(stated === "%" ? "percent" : isCurrency(stated) ? "money" : stated ? "unit" : "no unit", sort);
}

/** "Ending in 4821" and "in 2026" are written as no measure is. */
function digitsSignal(token: Token, field: Field): string {
  const sort = field.isCode ? "code" : "measure";
  if (token.quantity?.ordinal) return ofA("ordinal", sort);
  if (token.quantity?.unit || /[,.]/.test(token.text)) return ofA("amount", sort);
  const isYear = field.isCode && field.read(0).tokens.some(yearOf);
  if (isYear) return yearOf(token) ? "year of years" : "number of years";
  return ofA(/^\d{4}/.test(token.text) ? "long digits" : "digits", sort);
}

export const shapeOfOption = (option: Option | undefined): CellShape =>
  option?.field.shape(option.rows[0] as number) ?? "word";

export function formSignals({ kind, first, options }: Mention, field: Field, row: number): string[] {
  if (kind === "figure") return [digitsSignal(first, field), unitSignal(first, field, row)];
  if (kind === "name") return field.shape(row) === shapeOfOption(options[0]) ? [] : ["written otherwise"];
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
  if (back) return { role: ofA("second", back), partner: before };
  const after = tokens.slice(first.at + 1, first.at + 1 + PAIR_REACH).find(isPartner);
  const forward = after && linkBetween(first, after);
  if (forward) return { role: ofA("first", forward), partner: after };
  if (lead === "from" || lead === "since") return { role: "first of a range" };
  return lead === "until" || lead === "through" || lead === "by" ? { role: "second of a range" } : undefined;
}

export function pairSignals({ role, partner }: Pair, field: Field, row: number): string[] {
  const signals = PAIR_ENDS.filter((end) => field.heading.all.has(end)).map((end) => inRole(role, end));
  const order = partner && compareValues(field.value(row), partner);
  if (order !== undefined) signals.push(inRole(role, order < 0 ? "smaller" : order > 0 ? "larger" : "equal"));
  return signals;
}
