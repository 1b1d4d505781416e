/** What "the highest" or "more" is a measure of, and which way it points there. */
import type { Field } from "../evidence/relation.js";
import { nameSignals, namingsAround } from "../places/label-signals.js";
import type { Candidate } from "../places/scorer.js";
import { compareValues, type Value } from "../values/compare.js";
import type { Token } from "../values/token.js";
import { sameUnit } from "../values/units.js";
import type { Ledger } from "./ledger.js";

export interface Measure extends Candidate {
  readonly field: Field;
}

export const isMoment = ({ kind, isCode, heading }: Field): boolean =>
  kind === "date" || kind === "time" || (isCode && heading.own.has("year-word"));

export const isOrdered = (field: Field): boolean =>
  !field.echoes &&
  (isMoment(field) || (field.kind === "number" && (!field.isCode || field.heading.own.has("ranking"))));

export const isMark = ({ heading: { own } }: Field): boolean => own.has("benchmark") || own.has("earlier");

export const areAlike = (a: Field, b: Field): boolean =>
  a.kind === b.kind && a.isCode === b.isCode && (a.unit && b.unit ? a.unit === b.unit : a.isFraction === b.isFraction);

const isSpeed = ({ heading: { own, terms } }: Field): boolean =>
  own.has("speed") || own.has("change") || terms.some(({ key }) => key === "per");

/** The oldest has the smallest date, the fastest the highest speed, and the best the fewest errors. */
function isTurned(word: Token, field: Field): boolean {
  const { own } = field.heading;
  if (word.is("judging")) return own.has("burden");
  if (word.is("size-word"))
    return field.kind === "number" && field.relation.rows.every((row) => Number(row[field.index]) < 0);
  if (word.is("pace-word")) return isSpeed(field);
  return word.is(isMoment(field) ? "age-word" : "new-word") || own.has("ranking");
}

/** 1 if the word means a larger value of the column, -1 if a smaller, and 0 if the same. */
export function directionOf(word: Token, field: Field | undefined): number {
  if (word.role === "same") return 0;
  // A date that slips is a later one.
  if (word.is("shifting") && field && isMoment(field)) return 1;
  const isDown = word.role === "lowest" || word.role === "lower" || word.role === "fall" || word.is("downward");
  return isDown === (field !== undefined && isTurned(word, field)) ? 1 : -1;
}

/** Negative, zero or positive; undefined if either is empty or their units differ. */
export function compareAlike(first: Value | undefined, second: Value | undefined): number | undefined {
  const [unit, other] = [first?.quantity?.unit, second?.quantity?.unit];
  return second && (!unit || !other || sameUnit(unit, other)) ? compareValues(first, second) : undefined;
}

export function compareCells(a: Field, aRow: number, b: Field, bRow: number): number | undefined {
  const [left, right] = [a.raw(aRow), b.raw(bRow)];
  const isPlain = a === b && typeof left === "number" && typeof right === "number" && a.hasOneUnit([aRow, bRow]);
  return isPlain ? Math.sign(left - right) : compareAlike(a.value(aRow), b.value(bRow));
}

export function measuresOf(
  word: Token,
  fields: readonly Field[],
  holds: (field: Field) => boolean,
  ledger: Ledger,
): Measure[] {
  const { reading, cells, previous } = ledger;
  const namings = namingsAround(word, word, reading);
  const figures = cells.filter(({ field }) => isOrdered(field));
  const distance = ({ token }: (typeof cells)[number]): number =>
    Math.abs(token.at - word.at) + (token.at < word.at ? 2 : 0) + (token.clause === word.clause ? 0 : 20);
  const [nearest] = [...figures].sort((a, b) => distance(a) - distance(b));
  const isCostly = word.is("cost-word") || reading.tokens[word.at + 1]?.is("cost-word") === true;
  return fields.filter(isOrdered).map((field) => {
    const signals = nameSignals(field, namings.get(field), reading);
    if (nearest?.field === field)
      signals.push(nearest.token.clause === word.clause ? "nearest value" : "nearest value, in another clause");
    else if (figures.some((cell) => cell.field === field)) signals.push("a value of the sentence");
    else if (previous?.cells.some((cell) => cell.field === field)) signals.push("a value of the last sentence");
    if (field.kind !== "number" || field.isCode)
      signals.push(word.is("time-word") || word.quantity ? "a time for a word of time" : "a time");
    if (word.is("pace-word") && (isSpeed(field) || field.heading.all.has("duration")))
      signals.push("a pace for a word of pace");
    if (isCostly && field.heading.all.has("cost")) signals.push("a cost for a word of cost");
    if (isMark(field)) signals.push("a mark to compare with");
    if (field.relation.order?.field === field) signals.push("sorted by it");
    return { field, signals, holds: holds(field) };
  });
}
