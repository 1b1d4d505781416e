/** Finds the cells that hold each number, date and time of a statement. */
import type { Entry } from "../evidence/cell-index.js";
import type { Facts } from "../evidence/facts.js";
import type { Field } from "../evidence/relation.js";
import { termAffinity } from "../evidence/word-index.js";
import { dateAgrees, dateOf, timeAgrees } from "../values/compare.js";
import { type Decimal, isNegative, negate, shift } from "../values/decimal.js";
import type { Quantity, Token } from "../values/token.js";
import { endsInS } from "../values/token-queries.js";
import { Mention, type Option } from "./mention.js";
import type { Reading } from "./reading.js";

export const sizeOf = (amount: Decimal): Decimal => (isNegative(amount) ? negate(amount) : amount);

/** A cell's number as the draft would spell it: a fraction as a percentage, or cents as they are stored. */
export function spelledLike(stated: Quantity, field: Field, row: number): Quantity | undefined {
  const cell = field.quantity(row);
  if (!cell) return undefined;
  const isStoredSpelling =
    field.isMinorUnits &&
    (stated.unit === "cent" || stated.unit === "penny" || (!stated.unit && stated.amount === cell.written));
  if (isStoredSpelling && cell.written) return { amount: cell.written, unit: stated.unit };
  return stated.unit === "%" && !cell.unit && field.isFraction ? { amount: shift(cell.amount, 2), unit: "%" } : cell;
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
  const amounts = quantity.unit === "%" ? [quantity.amount, shift(quantity.amount, -2)] : [quantity.amount];
  return entries.concat(
    amounts.flatMap((amount) => cells.withMagnitude(amount)).filter((entry) => holdsNumber(quantity, entry)),
  );
}

/** "Three accounts" or "two of them" may count rows, whatever cell happens to hold the number. */
export function mayCount(token: Token, tokens: readonly Token[]): boolean {
  const { quantity } = token;
  if (!quantity || quantity.ordinal || !/^\d+$/.test(quantity.amount)) return false;
  const isSpelled = !/\d/.test(token.text);
  if (quantity.unit) return isSpelled && !token.bound && quantity.unit !== "times";
  const counted = tokens.slice(token.at + 1).filter(({ group }) => group === token.group);
  return (
    isSpelled ||
    counted.length === 0 ||
    counted.some(endsInS) ||
    quantity.amount === "1" ||
    counted.some((word) => word.is("leftover"))
  );
}

export const isPronoun = ({ text, at }: Token, tokens: readonly Token[]): boolean =>
  text === "one" && tokens[at - 1]?.isContent === true && !tokens[at - 1]?.verb && !tokens[at + 1]?.isContent;

export function findFigures(reading: Reading, isFree: (token: Token) => boolean): Mention[] {
  const { tokens, facts, labels } = reading;
  return tokens.flatMap((token) => {
    if (!token.isValue || token.kind === "unreadable" || !isFree(token)) return [];
    const options: Option[] = entriesHolding(token, facts).map((entry) => ({
      field: entry.field,
      rows: entry.rows,
      entry,
    }));
    for (const { owner } of facts.cells.words.find(token)) {
      const { entry, token: source } = owner;
      if (termAffinity(token, source) > 0)
        options.push({ field: entry.field, rows: entry.rows, entry, said: [source] });
    }
    // The 2024 of "sales in 2024" names a column.
    const isLabel = labels[token.at]?.some(({ owner }) => owner.term.part !== "gloss");
    if (
      isLabel &&
      (options.length === 0 ||
        tokens.some(
          (other) =>
            other !== token &&
            other.word &&
            other.group === token.group &&
            labels[other.at]?.some((hit) => labels[token.at]?.some(({ owner }) => owner.field === hit.owner.field)),
        ))
    )
      return [];
    // "Came second" is a rank, and "the next one" a pronoun, unless a cell has the number.
    if (
      (token.quantity?.ordinal && !options.some(({ field, said }) => field.isCode || said)) ||
      isPronoun(token, tokens)
    )
      return [];
    const kind =
      token.quantity && !(dateOf(token) && options.some(({ field }) => field.kind === "date"))
        ? "figure"
        : token.kind === "id" || token.kind === "link"
          ? "name"
          : "date";
    const mention = new Mention(kind, [token], options);
    const mostRows = Math.max(0, ...facts.relations.map(({ rows }) => rows.length));
    mention.isLoose =
      token.bound !== undefined ||
      isLabel === true ||
      (mayCount(token, tokens) &&
        Number(token.key) <= mostRows &&
        !options.some(({ field }) => field.isCode && labels[token.at - 1]?.some(({ owner }) => owner.field === field)));
    return mention;
  });
}
