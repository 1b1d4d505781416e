/** Finds the cells that hold each number, date and time of a statement. */

import type { Entry } from "../evidence/cell-index.js";
import type { Facts } from "../evidence/facts.js";
import { readLabel } from "../evidence/label.js";
import type { Field } from "../evidence/relation.js";
import { distinct, flatMap } from "../lists.js";
import { dateAgrees, dateOf, timeAgrees, yearOf } from "../values/compare.js";
import { amountsLike, inUnitOf } from "../values/conversions.js";
import { type Decimal, isNegative, negate, shift } from "../values/decimal.js";
import { exponentOf } from "../values/numerals.js";
import type { Quantity, Token } from "../values/token.js";
import { endsInS } from "../values/token-queries.js";
import { sameUnit } from "../values/units.js";
import { Mention, type Option } from "./mention.js";
import type { Reading } from "./reading.js";

const SCALE_ENDING = /_(k|m|mn|bn)$/;

export const sizeOf = (amount: Decimal): Decimal => (isNegative(amount) ? negate(amount) : amount);

/** A cell's number as the draft would spell it: a fraction as a percentage, or cents as they are stored. */
export function spelledLike(stated: Quantity, field: Field, row: number): Quantity | undefined {
  const cell = field.quantity(row);
  if (!cell) return undefined;
  const isStoredSpelling =
    field.isMinorUnits &&
    (stated.unit === "cent" || stated.unit === "penny" || (!stated.unit && stated.amount === cell.written));
  if (isStoredSpelling && cell.written) return { amount: cell.written, unit: stated.unit };
  // The `m` of `viewers_m` is metres, unless the draft says millions.
  if (
    stated.scale &&
    !field.scale &&
    !cell.scale &&
    stated.scale === exponentOf(SCALE_ENDING.exec(field.name)?.[1] ?? "")
  )
    return { amount: shift(cell.amount, stated.scale) };
  return stated.unit === "%" && !cell.unit && field.isFraction
    ? { amount: shift(cell.amount, 2), unit: "%" }
    : inUnitOf(stated, cell);
}

function holdsNumber(stated: Quantity, { field, rows }: Entry): boolean {
  const cell = spelledLike(stated, field, rows[0] as number);
  return cell !== undefined && sizeOf(cell.amount) === sizeOf(stated.amount);
}

function holdsMoment(token: Token, { cell }: Entry, isKnownZone: (zone: string) => boolean): boolean {
  const date = dateOf(token);
  return cell.tokens.some((source) => {
    if (source.time) return token.time !== undefined && timeAgrees(token.time, source.time, isKnownZone);
    return date && source.date ? dateAgrees(date, source.date) : source.key === token.key;
  });
}

export function entriesHolding(token: Token, facts: Facts): Entry[] {
  const { cells } = facts;
  const { quantity } = token;
  const isKnownZone = (zone: string): boolean => facts.hasText(zone);
  const entries =
    quantity && !dateOf(token) ? [] : cells.moments.filter((entry) => holdsMoment(token, entry, isKnownZone));
  if (!quantity) return entries;
  const amounts =
    quantity.unit === "%" ? [quantity.amount, shift(quantity.amount, -2)] : [quantity.amount, ...amountsLike(quantity)];
  return entries.concat(
    distinct(flatMap(amounts, (amount) => cells.withMagnitude(amount))).filter((entry) => holdsNumber(quantity, entry)),
  );
}

/** "Three accounts" or "two of them" may count rows, whatever cell happens to hold the number. */
export function mayCount(token: Token, tokens: readonly Token[]): boolean {
  const { quantity } = token;
  if (!quantity || quantity.ordinal || token.isCaptioned || yearOf(token) || !/^\d+$/.test(quantity.amount))
    return false;
  const isSpelled = !/\d/.test(token.text);
  if (quantity.unit) return isSpelled && !token.bound && quantity.unit !== "times";
  const counted = tokens.slice(token.at + 1).filter(({ group }) => group === token.group);
  if (isSpelled || quantity.amount === "1" || counted.length === 0) return true;
  const isAlone = tokens.every((other) => other === token || other.kind === "mark");
  return isAlone || counted.some((word) => endsInS(word) || word.is("many") || word.is("leftover"));
}

/** "The only one" and "set one up" count nothing. "Once", "one-time" and "one more" are left to other words. */
export function isPronoun({ text, at }: Token, tokens: readonly Token[]): boolean {
  if (text !== "one") return false;
  const [before, next] = [tokens[at - 1], tokens[at + 1]];
  if (next?.key === "-")
    return tokens[at + 2]?.key === "time" || tokens[at + 2]?.key === "off" || tokens[at + 2]?.key === "way";
  if (before?.role === "only") return tokens[at - 2]?.role === "article";
  if (next?.absorbed) return true;
  return (
    before?.isContent === true &&
    !before.verb &&
    (!next?.isContent || next.role !== undefined || next.verb !== undefined)
  );
}

function optionsOf(token: Token, { facts, mentions }: Reading): Option[] {
  const entries = entriesHolding(token, facts);
  // The 1 of "level 1" is not the one that "rule 1-3s" has said already.
  const isSaid = (word: Token): boolean =>
    entries.length > 0 && mentions.some(({ options }) => options.some(({ said }) => said?.includes(word)));
  const inTexts = facts.cells.words.find(token).filter(({ owner, affinity }) => affinity > 0 && !isSaid(owner.token));
  return [
    ...entries.map((entry) => ({ field: entry.field, rows: entry.rows, entry })),
    ...inTexts.map(({ owner: { entry, token: word } }) => ({
      field: entry.field,
      rows: entry.rows,
      entry,
      said: [word],
    })),
  ];
}

/** The 14 of `vans_14d` is not 14 weeks, nor the 2 of `co2` 2%. */
function isInUnitOfName({ quantity }: Token, { name, isCode, reader }: Field): boolean {
  if (!quantity?.unit) return true;
  const units = flatMap(
    readLabel(name, reader).measures,
    ({ amount, unit }) => (amount === quantity.amount && unit) || [],
  );
  return (
    !isCode && ((units.length === 0 && quantity.unit !== "%") || units.some((unit) => sameUnit(unit, quantity.unit)))
  );
}

/** The 2024 of "sales in 2024" names a column, if no cell has it or a word beside it names the same one. */
function namesColumn(token: Token, options: readonly Option[], { tokens, labels }: Reading): boolean {
  const named = token.isCaptioned
    ? []
    : (labels[token.at] ?? []).filter(({ owner }) => owner.term.part !== "gloss" && isInUnitOfName(token, owner.field));
  const namesSame = ({ at, word, group }: Token): boolean =>
    word !== undefined &&
    group === token.group &&
    named.some(({ owner }) => labels[at]?.some((hit) => hit.owner.field === owner.field));
  return named.length > 0 && (options.length === 0 || tokens.some(namesSame));
}

/** A number may count rows, bound a cell or name a column, unless it follows its code's label, as in "level 2". */
function isLoose(token: Token, options: readonly Option[], { tokens, labels, facts }: Reading): boolean {
  if (token.isCaptioned) return token.bound !== undefined;
  if (token.bound || labels[token.at]?.some(({ owner }) => owner.term.part !== "gloss")) return true;
  const isCode = options.some(
    ({ field }) => field.isCode && labels[token.at - 1]?.some(({ owner }) => owner.field === field),
  );
  return !isCode && mayCount(token, tokens) && facts.relations.some(({ rows }) => Number(token.key) <= rows.length);
}

export function findFigures(reading: Reading, isFree: (token: Token) => boolean): Mention[] {
  const { tokens } = reading;
  return flatMap(tokens, (token) => {
    if (!token.isValue || token.absorbed || !isFree(token) || isPronoun(token, tokens)) return [];
    const options = optionsOf(token, reading);
    // "Came second" is a rank, unless a cell has the number.
    const isRank = token.quantity?.ordinal && !options.some(({ field, said }) => field.isCode || said);
    if (isRank || token.kind === "unreadable" || namesColumn(token, options, reading)) return [];
    const isYear = dateOf(token) && options.some(({ field }) => field.kind === "date");
    const kind = token.quantity && !isYear ? "figure" : token.kind === "id" || token.kind === "link" ? "name" : "date";
    const mention = new Mention(kind, [token], options);
    mention.isLoose = isLoose(token, options, reading);
    return mention;
  });
}
