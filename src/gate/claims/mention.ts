import type { Entry } from "../evidence/cell-index.js";
import type { Joins } from "../evidence/joins.js";
import type { Field, Relation } from "../evidence/relation.js";
import type { Span } from "../findings.js";
import { flatMap } from "../lists.js";
import type { Token } from "../values/token.js";

/** A column, and its rows of which a mention is true. */
export interface Option {
  readonly field: Field;
  readonly rows: readonly number[];
  readonly entry?: Entry;
  /** Of a text cell's words, those that the draft says. */
  readonly said?: readonly Token[];
}

/** A `state` is a column's name said with no value: "is on hold", "has a late fee". */
export type MentionKind = "name" | "figure" | "date" | "state";

interface Selection {
  readonly relation: Relation;
  readonly rows: readonly number[] | undefined;
}

/** Words of a draft that say something of a row. */
export class Mention implements Span {
  /** It may be an ordinary word, or a count of rows, so it binds no other mention to its rows. */
  isLoose = false;
  /** The word that denies it: a negator, or itself if it is the opposite of the cell's word. */
  denial: Token | undefined = undefined;
  /** The frames in which it is asserted, and not just carried on. */
  readonly frames: Frame[] = [];
  /** Most evidence has one relation, which needs no map. */
  private firstSelection: Selection | undefined;
  private selections: Map<Relation, Selection> | undefined;

  constructor(
    readonly kind: MentionKind,
    readonly tokens: readonly Token[],
    private choices: readonly Option[],
  ) {}

  get options(): readonly Option[] {
    return this.choices;
  }

  get first(): Token {
    return this.tokens[0] as Token;
  }

  get last(): Token {
    return this.tokens[this.tokens.length - 1] as Token;
  }

  get start(): number {
    return this.first.start;
  }

  get end(): number {
    return this.last.end;
  }

  get text(): string {
    return this.tokens.length === 1 ? this.first.text : this.tokens.map(({ text }) => text).join(" ");
  }

  /** It says which row is meant, where a figure only measures one. */
  get isNaming(): boolean {
    return this.kind !== "figure" || (this.choices.length > 0 && this.choices.every(({ field }) => field.isCode));
  }

  get binds(): boolean {
    return !this.isLoose && !this.denial && this.choices.length > 0;
  }

  narrow(options: readonly Option[]): void {
    this.choices = options;
    this.firstSelection = undefined;
    this.selections = undefined;
  }

  isIn(field: Field): boolean {
    return this.choices.some((option) => option.field === field);
  }

  sharesColumnWith(other: Mention): boolean {
    return this.choices.some(({ field }) => other.isIn(field));
  }

  /** The rows of a relation that it allows, or undefined if it says nothing of them. */
  rowsIn(relation: Relation, joins: Joins): readonly number[] | undefined {
    const known = this.firstSelection?.relation === relation ? this.firstSelection : this.selections?.get(relation);
    if (known) return known.rows;
    const selection = { relation, rows: this.select(relation, joins) };
    if (this.firstSelection) this.selections = (this.selections ?? new Map()).set(relation, selection);
    else this.firstSelection = selection;
    return selection.rows;
  }

  private select(relation: Relation, joins: Joins): readonly number[] | undefined {
    const own = this.choices.filter(({ field }) => field.relation === relation);
    // Several values of one list, as in `groups: [201, 202]`, may all be meant.
    if (own.length > 0 && relation.parent && relation.fields.length === 1) return undefined;
    const reached: (readonly number[])[] = own.map(({ rows }) => rows);
    // A name is taken to be this relation's if it can be. A number may be in it only by chance.
    for (const { field, rows } of own.length > 0 && this.isNaming ? [] : this.choices) {
      if (field.relation === relation) continue;
      const joined = joins.between(field.relation, relation)?.(rows);
      if (!joined) return undefined;
      reached.push(joined);
    }
    return reached.length > 0 ? union(reached) : undefined;
  }
}

/** Mentions that must all be true of one row, or of rows that are joined. */
export interface Frame {
  readonly mentions: Mention[];
}

type Mentions = readonly Mention[];

export function union(lists: readonly (readonly number[])[]): readonly number[] {
  return lists.length === 1
    ? (lists[0] as readonly number[])
    : [...new Set(flatMap(lists, (rows) => rows))].sort((a, b) => a - b);
}

export function hasRow(rows: readonly number[], row: number): boolean {
  let [low, high] = [0, rows.length - 1];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((rows[middle] as number) < row) low = middle + 1;
    else high = middle;
  }
  return rows[low] === row;
}

export function intersect(a: readonly number[], b: readonly number[]): readonly number[] {
  return a.length > b.length ? intersect(b, a) : a.filter((row) => hasRow(b, row));
}

/** The rows of a relation that fit all the mentions but one. */
export function selectRows(relation: Relation, mentions: Mentions, joins: Joins, except?: Mention): readonly number[] {
  let selected: readonly number[] | undefined;
  for (const mention of mentions) {
    const rows = mention !== except && mention.binds ? mention.rowsIn(relation, joins) : undefined;
    if (rows) selected = selected ? intersect(selected, rows) : rows;
  }
  return selected ?? relation.allRows;
}

/** Whether a mention is true of some row that the others fit. */
export function fits(mention: Mention, others: readonly Mention[], joins: Joins): boolean {
  return mention.options.some(
    ({ field, rows }) => intersect(rows, selectRows(field.relation, others, joins, mention)).length > 0,
  );
}
