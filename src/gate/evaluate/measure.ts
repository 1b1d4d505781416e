/** What "the highest" or "more" is a measure of, and which way it points there. */
import type { Field } from "../evidence/relation.js";
import { nameSignals, namingsAround } from "../places/label-signals.js";
import { compareValues, type Value } from "../values/compare.js";
import type { Token } from "../values/token.js";
import { sameUnit } from "../values/units.js";
import type { Ledger } from "./ledger.js";

export const isMoment = ({ kind, isCode, heading }: Field): boolean =>
  kind === "date" || kind === "time" || (isCode && heading.own.has("year-word"));

export const isOrdered = (field: Field): boolean =>
  !field.echoes &&
  (isMoment(field) ||
    (field.kind === "number" &&
      (!field.isCode || field.heading.own.has("ranking") || field.heading.last.has("graded"))));

export const isMark = ({ heading: { own } }: Field): boolean => own.has("benchmark") || own.has("earlier");

/** A bare 0.06 is not to be set against a percentage, of which it may be the fraction. */
export const areAlike = (a: Field, b: Field): boolean =>
  a.kind === b.kind &&
  (a.isCode === b.isCode || isMark(a) || isMark(b)) &&
  (a.unit && b.unit ? a.unit === b.unit : (a.unit ?? b.unit) !== "%" || a.isFraction === b.isFraction);

/** How many words two columns' names and paths share. */
export const kinship = (a: Field, b: Field): number =>
  a.heading.terms.filter(({ key }) => b.heading.terms.some((term) => term.key === key)).length;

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
  if (word.is("forward") && field && isMoment(field)) return -1;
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

/** How far a figure is from the word that ranks or compares it. One that follows is the likelier. */
export const distanceFrom = (word: Token, { at, clause }: Token): number =>
  Math.abs(at - word.at) + (at < word.at ? 2 : 0) + (clause === word.clause ? 0 : 20);

/** The kinds of word that measure one kind of column. */
const GAUGES = [
  ["cost-word", "cost"],
  ["pace-word", "duration"],
  ["pace-word", "speed"],
  ["age-word", "age"],
  ["length-word", "duration"],
  ["size-word", "size"],
] as const;

/** What speaks for each column as the one that a word measures. `reference` says what it is measured against. */
export function measureSignals(
  word: Token,
  ledger: Ledger,
  reference: readonly Token[] = [],
): (field: Field) => string[] {
  const { reading, cells, previous } = ledger;
  const namings = namingsAround(word, word, reading);
  const others = reading.claims.flatMap((claim) => ("word" in claim && claim.kind !== "tally" ? claim.word : []));
  const isOwn = (token: Token): boolean =>
    !reference.includes(token) &&
    others.every((other) => other.phrase === word.phrase || distanceFrom(other, token) >= distanceFrom(word, token));
  const figures = cells.filter(({ field, token }) => isOrdered(field) && isOwn(token));
  const [nearest] = [...figures].sort((a, b) => distanceFrom(word, a.token) - distanceFrom(word, b.token));
  const words = reading.tokens.slice(word.at, word.at + 2);
  const names = ({ at }: Token, field: Field): boolean =>
    !!reading.labels[at]?.some(({ owner, affinity }) => owner.field === field && affinity > 0);
  return (field) => {
    const signals = nameSignals(field, namings.get(field), reading);
    if (nearest?.field === field) {
      const { phrase, clause } = nearest.token;
      signals.push(clause === word.clause ? "nearest value" : "nearest value, in another clause");
      if (phrase === word.phrase) signals.push("nearest value, in its phrase");
    } else if (figures.some((cell) => cell.field === field)) signals.push("a value of the sentence");
    else if (previous?.cells.some((cell) => cell.field === field)) signals.push("a value of the last sentence");
    if (field.kind !== "number" || field.isCode)
      signals.push(word.is("time-word") || word.quantity ? "a time for a word of time" : "a time");
    if (GAUGES.some(([said, kind]) => field.heading.all.has(kind) && words.some((one) => one.is(said))))
      signals.push("the word's kind of measure");
    if (names(word, field)) signals.push("the word points to it");
    if (reference.some((token) => names(token, field))) signals.push("named as the other side");
    if (isMark(field)) signals.push("a mark to compare with");
    if (field.heading.own.has("ranking")) signals.push(word.quantity || word.verb ? "a rank for a rank" : "a rank");
    if (field.relation.order?.field === field) signals.push("sorted by it");
    return signals;
  };
}
