/** Finds the two things that a comparison sets side by side, for each column that it could be about. */
import { type Mention, selectRows } from "../claims/mention.js";
import { COMPARES, isMove } from "../claims/operators.js";
import type { Reading } from "../claims/reading.js";
import type { Field } from "../evidence/relation.js";
import { best } from "../lists.js";
import { compareValues, type Value } from "../values/compare.js";
import type { Token } from "../values/token.js";
import type { Ledger } from "./ledger.js";
import { compareCells, isMoment, isOrdered } from "./measure.js";

/** A cell, a figure as the draft states it, or both. */
export interface Operand {
  readonly value: Value | undefined;
  readonly field?: Field;
  readonly row?: number;
}

export type Figure = Operand & { readonly token: Token };
export type Pair = readonly [left: Operand, right: Operand];

export const ZERO: Operand = { value: { quantity: { amount: "0" } } };
export const cellAt = (field: Field, row: number): Operand => ({ field, row, value: field.value(row) });

/** The words that say what it is set against: those after "than", the "from" of a rise, or "above" itself. */
export function referenceWords(word: Token, { tokens }: Reading): Token[] {
  const next = tokens.find(({ at, role }) => at > word.at && COMPARES.has(role));
  const rest = tokens.slice(word.at + 1, next?.at).filter(({ clause }) => clause === word.clause);
  const opens = ({ role, key, phrase }: Token): boolean =>
    role === "than" ||
    (isMove(word) && key === "from") ||
    (phrase === word.phrase && (word.role === "same" ? key === "as" : key === "on" && word.is("loose-order")));
  const opener = rest.find(opens) ?? (word.is("relating") ? word : rest.find((token) => token.is("versus")));
  const first = opener && tokens[opener.at + 1];
  if (!first || (opener === word && first.role === "preposition" && first.key !== "of")) return [];
  const words = tokens.slice(first.at).filter(({ phrase }) => phrase === first.phrase);
  const end = words.findIndex((token) => token !== first && (token.is("ending-reference") || token.key === ":"));
  const own = end >= 0 ? words.slice(0, end) : words;
  // Its figure may come later: "than purchased (150)", "than control, 3.4% versus 3.1%".
  const later = tokens.slice((own.at(-1) ?? first).at + 1, next?.at).filter(({ quantity }) => quantity);
  const versus = later.find(({ phrase }) => tokens.some((token) => token.is("versus") && token.phrase === phrase));
  const aside = later.filter(({ phrase, inBrackets }) => inBrackets && phrase === first.phrase + 1 && end < 0);
  return own.some(({ quantity }) => quantity) ? own : [...own, ...(versus ? [versus] : aside.slice(0, 1))];
}

/** The number or date columns that some words name best. */
export function columnsNamed(words: readonly Token[], { labels }: Reading): Field[] {
  const strengths = new Map<Field, number>();
  for (const { owner, affinity } of words.flatMap(({ at }) => labels[at] ?? []))
    if (isOrdered(owner.field) && owner.term.part !== "generic" && affinity > 0)
      strengths.set(owner.field, (strengths.get(owner.field) ?? 0) + affinity);
  return best(strengths.keys(), (field) => strengths.get(field) ?? 0);
}

export const areAlike = (a: Field, b: Field): boolean =>
  a.kind === b.kind &&
  a.isCode === b.isCode &&
  (a.unit === b.unit || (!(a.unit && b.unit) && a.isFraction === b.isFraction));

/** The month or year in a column's name. */
const periodOf = ({ heading }: Field): Value | undefined => {
  const dated = heading.terms.find(({ date, key }) => date ?? /^(?:20\d\d|q\d)$/.test(key));
  return dated && (dated.date ? dated : { quantity: { amount: dated.key.replace("q", "") } });
};

const sharedWords = (a: Field, b: Field): number =>
  a.heading.terms.filter(({ key }) => b.heading.terms.some((term) => term.key === key)).length;

/** The column that holds the same measure for an earlier time, or the mark that it is held to. */
function counterpartsOf(field: Field, kind: "earlier" | "benchmark"): Field[] {
  const period = periodOf(field);
  const isCounterpart = (other: Field): boolean =>
    other.heading.all.has(kind) || (kind === "earlier" && !!period && compareValues(periodOf(other), period) === -1);
  const alike = field.relation.fields.filter(
    (other) => other !== field && areAlike(other, field) && isCounterpart(other),
  );
  const found = field.heading.all.has(kind) ? [] : best(alike, (other) => 1 + sharedWords(field, other));
  return kind === "earlier" ? found.slice(-1) : found;
}

const clockOf = ({ relation }: Field): Field | undefined =>
  relation.fields.find((other) => isMoment(other) || other.heading.last.has("period"));

/** 1 if a column's rows run forward in time, -1 if backward, and 0 if nothing tells the time. */
export function timeStep(field: Field): number {
  const clock = clockOf(field);
  return clock ? -(compareCells(clock, 0, clock, field.relation.rows.length - 1) || -1) : 0;
}

/** What one comparison is about, and what it says that is set against. */
export class Operands {
  /** The mentions of each row that it speaks of, and those that name the row it is set against. */
  private readonly subjects: (readonly Mention[])[];
  private readonly others: Mention[];
  private readonly columns: Field[];

  constructor(
    private readonly word: Token,
    reference: readonly Token[],
    private readonly ledger: Ledger,
  ) {
    const { reading } = ledger;
    const isReference = (mention: Mention): boolean => reference.includes(mention.first);
    const isEach = reading.tokens.some(({ role, phrase }) => role === "universal" && phrase === word.phrase);
    this.others = reading.mentions.filter((one) => isReference(one) && one.binds && one.isNaming);
    // In "…, ahead of Birch" the subject is in the phrase before.
    const isApart =
      reading.frames[word.phrase]?.every(
        ({ mentions }) => mentions.find((one) => one.isNaming && one.binds) === this.others[0],
      ) && this.others.length > 0;
    const frames = [
      ...new Set(reading.frames.slice(isEach ? 0 : Math.max(0, word.phrase - Number(isApart)), word.phrase + 1).flat()),
    ];
    const own = frames.filter(({ mentions }) => !mentions.some(isReference));
    this.subjects = (own.length > 0 ? own : frames).map(({ mentions }) => mentions.filter((one) => !isReference(one)));
    this.columns = columnsNamed(reference, reading);
  }

  /** `stated` has the figures among the reference's words. */
  pairsFor(field: Field, stated: readonly Figure[]): Pair[] {
    const pairs = this.subjects.map((mentions): Pair[] => {
      const rows = this.rowsOf(field, mentions);
      const against = (rights: (row: number) => readonly Operand[]): Pair[] =>
        rows.flatMap((row) => rights(row).map((right): Pair => [cellAt(field, row), right]));
      const isOther = (other: Field | undefined): boolean => other !== field && (!other || areAlike(other, field));
      const across = (columns: readonly Field[]): Pair[] =>
        against((row) => columns.filter(isOther).flatMap((other) => this.beside(other, field, row, mentions)));
      if (stated.length > 0)
        return against((row) => stated.filter((one) => isOther(one.field) || (one.field === field && one.row !== row)));
      if (this.others.length > 0) return this.againstRows(field, mentions);
      if (this.columns.length > 0) return this.columns.includes(field) ? [] : across(this.columns);
      if (isMove(this.word) && field.heading.own.has("change")) return against(() => [ZERO]);
      const implied = across(counterpartsOf(field, this.word.is("relating") ? "benchmark" : "earlier"));
      return implied.length > 0 ? implied : this.againstImplied(field, rows, mentions);
    });
    return pairs.some(({ length }) => length === 0) ? [] : pairs.flat();
  }

  private rowsOf({ relation }: Field, mentions: readonly Mention[]): readonly number[] {
    return selectRows(relation, mentions, this.ledger.reading.facts.joins);
  }

  /** Another column's cell in the same row, or in the row of its own relation that the words fit. */
  private beside(other: Field, field: Field, row: number, mentions: readonly Mention[]): Operand[] {
    const rows = other.relation === field.relation ? [row] : this.rowsOf(other, mentions);
    return rows.length === 1 ? [cellAt(other, rows[0] as number)] : [];
  }

  /** Each side keeps what the other says of further columns: "Avon has more than Bure in Q2". */
  private againstRows(field: Field, mentions: readonly Mention[]): Pair[] {
    const names = mentions.filter((one) => one.isNaming);
    const sideOf = (own: readonly Mention[], other: readonly Mention[]): readonly number[] =>
      this.rowsOf(field, [...own, ...other.filter((one) => !own.some((said) => said.sharesColumnWith(one)))]);
    const [lefts, rights] = [sideOf(names, this.others), sideOf(this.others, names)];
    const isPaired = lefts.length === rights.length && lefts.every((row, at) => row !== rights[at]);
    return isPaired ? lefts.map((row, at) => [cellAt(field, row), cellAt(field, rights[at] as number)]) : [];
  }

  /** With nothing said, a change is from the time before, and "cheaper" is than what the draft last spoke of. */
  private againstImplied(field: Field, rows: readonly number[], mentions: readonly Mention[]): Pair[] {
    const { word, subjects, ledger } = this;
    const { relation } = field;
    const [row = -1, step] = [rows[0], timeStep(field)];
    const pair = (left = -1, right = -1): Pair[] =>
      left !== right && relation.rows[left] && relation.rows[right]
        ? [[cellAt(field, left), cellAt(field, right)]]
        : [];
    if (word.role === "same" && subjects.length > 1)
      return subjects.flatMap((mentions) => pair(row, this.rowsOf(field, mentions)[0]));
    if (rows.length > 1 && word.is("changing")) return rows.flatMap((other) => pair(other, row));
    if (rows.length > 1) return step === 0 ? [] : step > 0 ? pair(rows.at(-1), row) : pair(row, rows.at(-1));
    const clock = clockOf(field);
    const series = this.rowsOf(
      field,
      mentions.filter((one) => one.kind === "name" && !(clock && one.isIn(clock))),
    );
    const before = series[(series === relation.allRows ? row : series.indexOf(row)) - step] ?? -1;
    if (isMove(word)) return pair(row, before);
    if (relation.rows.length === 2) return pair(row, 1 - row);
    const spoken = [...(ledger.previous?.cells ?? []), ...ledger.cells.filter(({ token }) => token.at < word.at)];
    const other = spoken.findLast(
      (cell) => cell.field.relation === relation && cell.rows.length === 1 && cell.rows[0] !== row,
    );
    if (relation.rows.length > 1) return pair(row, other?.rows[0] ?? before);
    const alike = spoken.find((cell) => cell.field !== field && areAlike(cell.field, field));
    return alike && ledger.cells.some((cell) => cell.field === field)
      ? [[cellAt(field, row), cellAt(alike.field, alike.rows[0] as number)]]
      : [];
  }
}
