/** What "the highest" or "more" is a measure of, and which way it points there. */
import type { Field } from "../evidence/relation.js";
import { nameSignals, namingsAround } from "../places/label-signals.js";
import type { Candidate } from "../places/scorer.js";
import { compareValues } from "../values/compare.js";
import type { Token } from "../values/token.js";
import { sameUnit } from "../values/units.js";
import type { Ledger } from "./ledger.js";

export interface Measure extends Candidate {
  readonly field: Field;
}

export const isOrdered = ({ kind, isCode, echoes, heading }: Field): boolean =>
  !echoes &&
  (kind === "date" ||
    kind === "time" ||
    (kind === "number" && (!isCode || heading.own.has("year-word") || heading.own.has("ranking"))));

/** 1 if the word means a larger value of the column, -1 if a smaller, and 0 if the same. */
export function directionOf(word: Token, field: Field | undefined): number {
  const { role, key, bound } = word;
  if (role === "same") return 0;
  const isDown =
    role === "lowest" ||
    role === "lower" ||
    role === "fall" ||
    bound === "under" ||
    key === "under" ||
    key === "within" ||
    key === "short";
  const isMoment =
    field?.kind === "date" || field?.kind === "time" || (field?.isCode === true && field.heading.own.has("year-word"));
  const isTurned =
    (word.is("age-word") && isMoment) ||
    (word.is("new-word") && !isMoment) ||
    (word.is("pace-word") && field?.heading.all.has("speed")) ||
    (word.is("judging") && field?.heading.own.has("burden")) ||
    (field?.heading.own.has("ranking") && !word.is("judging"));
  return isDown === Boolean(isTurned) ? 1 : -1;
}

/** Negative, zero or positive; undefined if either is empty or their units differ. */
export function compareCells(a: Field, aRow: number, b: Field, bRow: number): number | undefined {
  const [left, right] = [a.raw(aRow), b.raw(bRow)];
  if (a === b && typeof left === "number" && typeof right === "number" && a.hasOneUnit([aRow, bRow]))
    return Math.sign(left - right);
  const [first, second] = [a.value(aRow), b.value(bRow)];
  const [unit, other] = [first?.quantity?.unit, second?.quantity?.unit];
  return first && second && (!unit || !other || sameUnit(unit, other)) ? compareValues(first, second) : undefined;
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
  return fields.filter(isOrdered).map((field) => {
    const signals = nameSignals(field, namings.get(field), reading);
    if (nearest?.field === field)
      signals.push(nearest.token.clause === word.clause ? "nearest value" : "nearest value, in another clause");
    else if (figures.some((cell) => cell.field === field)) signals.push("a value of the sentence");
    else if (previous?.cells.some((cell) => cell.field === field)) signals.push("a value of the last sentence");
    if (field.kind !== "number" || field.isCode)
      signals.push(word.is("time-word") || word.quantity ? "a time for a word of time" : "a time");
    if (field.relation.order?.field === field) signals.push("sorted by it");
    return { field, signals, holds: holds(field) };
  });
}
