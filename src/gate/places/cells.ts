/** The places in rows that a value could be at, each with its signals. */

import { spelledLike } from "../claims/figures.js";
import { type Frame, fits, intersect, type Mention, selectRows, union } from "../claims/mention.js";
import type { Reading } from "../claims/reading.js";
import type { HeadingTerm } from "../evidence/heading.js";
import type { Field, Relation } from "../evidence/relation.js";
import { isCued } from "../glossary/cues.js";
import { namer } from "../interned.js";
import { appendAll, flatMap, itemAt } from "../lists.js";
import { AFFINITY } from "../rulebook/affinity.js";
import { meetsBound, meetsHedge } from "../values/bounds.js";
import { compareValues, dateOf } from "../values/compare.js";
import type { Bound, Token } from "../values/token.js";
import { isCurrency } from "../values/units.js";
import { formSignals, type Pair, pairOf, pairSignals, shapeOfOption } from "./form-signals.js";
import { type Naming, nameSignals, namingsAround } from "./label-signals.js";
import { NEARNESS, nearnessTo } from "./nearness.js";
import type { Candidate } from "./scorer.js";

type Rows = readonly number[];

/** What the values of one draft share while they are placed. */
export interface Placings {
  /** The cells that its earlier values were bound to. */
  readonly usedCells: Map<Field, Set<number>>;
  readonly namings: Map<Mention, ReadonlyMap<Field, Naming>>;
  /** The column of the last of them. */
  lastField: Field | undefined;
}

const DATE_BOUNDS: ReadonlyMap<unknown, Bound> = new Map([
  ["before", "under"],
  ["after", "over"],
  ["since", "atLeast"],
]);

/** "Over $500", "about 72%" and "before May" are comparisons with a cell. */
export function boundTest(token: Token, field: Field): ((row: number) => boolean) | undefined {
  const { quantity, bound, lead } = token;
  if (quantity && bound && field.kind === "number" && !field.isCode)
    return (row) => {
      const cell = spelledLike(quantity, field, row);
      return cell !== undefined && meetsHedge(token, cell.amount);
    };
  const [date, limit] = [dateOf(token), DATE_BOUNDS.get(lead?.key)];
  if (field.kind !== "date" || !date || !limit) return undefined;
  return (row) => meetsBound(limit, compareValues(field.value(row), { date }) ?? Number.NaN);
}

/** An id, a status and a currency are each of their own sort, which no other text is taken for. */
const SORTS = ["identifier", "outcome", "unit-name"] as const;
const sortOf = ({ heading: { last } }: Field): number => SORTS.findIndex((sort) => last.has(sort));

/** `debtor.last4` and `creditor.last4`. */
const isNamesake = (a: Field, b: Field): boolean =>
  a.path.length + b.path.length > 2 &&
  a.path.at(-1) === b.path.at(-1) &&
  (a.path.length === b.path.length || (a.heading.bits === b.heading.bits && a.kind !== "text"));

function couldHold(field: Field, { kind, first, options }: Mention, row: number): boolean {
  const option = options[0];
  if (option && isNamesake(field, option.field)) return true;
  if (kind === "figure") return field.kind === "number" || field.kind === "empty";
  if (kind === "date")
    return (
      field.kind === "date" ||
      field.kind === "time" ||
      field.kind === "empty" ||
      (field.isCode && !!option?.field.isCode)
    );
  if (!option || field.kind !== "text" || field.raw(row) == null) return false;
  const [shape, own] = [field.shape(row), shapeOfOption(option)];
  if (shape === "code" || own === "code") return shape === own;
  // An id is not written as a word or a name is.
  if (field.heading.last.has("identifier") && /\d/.test(String(field.raw(row))) !== first.isValue) return false;
  return sortOf(field) === sortOf(option.field);
}

const sharesWord = (a: Field, b: Field): boolean =>
  a !== b &&
  a.heading.terms.some(
    ({ key, isGeneric, part }) => (!isGeneric || part === "path") && b.heading.terms.some((term) => term.key === key),
  );

/** In "Alder has 4 and Birch has 21", and in a list, each row's values come in one order. */
function twinOf(mention: Mention, frame: Frame, { mentions, context }: Reading): Mention | undefined {
  const isLike = ({ kind }: Mention): boolean => kind === mention.kind;
  const likes = (all: readonly Mention[], own: Frame | undefined): Mention[] =>
    all.filter((other) => isLike(other) && own !== undefined && other.frames.includes(own));
  const sibling = mentions.findLast(
    (other) => other.first.at < mention.first.at && isLike(other) && !other.frames.includes(frame),
  );
  const peers = sibling ? mentions : (context.previous?.mentions ?? []);
  const twin = likes(peers, (sibling ?? peers.findLast(isLike))?.frames[0])[likes(mentions, frame).indexOf(mention)];
  return twin && !frame.mentions.includes(twin) ? twin : undefined;
}

/** Beside "the available balance", `balance` is only part of a name that is said whole. */
function isOutnamed(field: Field, namings: ReadonlyMap<Field, Naming>): boolean {
  const wordsSaid = ({ heading }: Field, naming: Naming | undefined): HeadingTerm[] =>
    naming?.clauseBits === heading.bits ? heading.terms.filter(({ bits }) => bits !== 0) : [];
  if (namings.size < 2 || !namings.has(field)) return false;
  const own = wordsSaid(field, namings.get(field));
  if (own.length === 0 || namings.size > MOST_WEIGHED) return false;
  for (const [other, naming] of namings) {
    const theirs = wordsSaid(other, naming);
    const isLonger = theirs.length > own.length && own.every(({ key }) => theirs.some((term) => term.key === key));
    if (isLonger && naming.fit >= (namings.get(field)?.fit ?? 0)) return true;
  }
  return false;
}

const asInTheLast = namer(
  (isInPhrase: boolean, isLabelled: boolean) =>
    `as in the last ${isInPhrase ? "phrase" : "statement"}${isLabelled ? ", labelled" : ""}`,
);

const namesList = namer((nearness: number) => `${NEARNESS[nearness]} list`);

/** A draft tends to stay with one list, and under one key of a record. */
function staySignals(field: Field, last: Field | undefined): string[] {
  if (!last) return [];
  if (last.relation !== field.relation) return ["another list than the last"];
  if (field.path.length < 2 || last.path.length < 2) return [];
  return [
    underKey(field.path.length === last.path.length && field.path.at(-2) === last.path.at(-2), field.hasNamesake),
  ];
}

const underKey = namer(
  (isSame: boolean, hasNamesake: boolean) =>
    `${hasNamesake ? "a namesake " : ""}under ${isSame ? "the last" : "another"} key`,
);

/** A date and its time are said as two values. */
const areHalves = (a: Mention, b: Mention): boolean => a.kind === b.kind && !a.first.time !== !b.first.time;

/** One mention in one frame, and what the statement's other mentions say of each column that it could be in. */
class Search {
  readonly pair: Pair | undefined;
  private readonly others: readonly Mention[];
  private readonly nearby: readonly Mention[];
  /** The same value of an earlier row. */
  private readonly twin: Mention | undefined;
  private lists: Map<Relation, number> | undefined;

  constructor(
    readonly mention: Mention,
    frame: Frame,
    readonly reading: Reading,
    readonly placings: Placings,
  ) {
    const { first } = mention;
    this.pair = pairOf(mention, reading.tokens);
    this.others = reading.mentions.filter(
      (one) => one !== mention && one.kind !== "state" && one.frames.includes(frame),
    );
    const before = this.others.findLast((other) => other.first.at < first.at);
    this.nearby = this.others.filter(
      (other) => other.first.phrase === first.phrase || (first.inBrackets && other === before),
    );
    this.twin = twinOf(mention, frame, reading);
  }

  /** For each list whose own name is said, how near that is to the value. */
  private get listsNamed(): ReadonlyMap<Relation, number> {
    if (this.lists) return this.lists;
    const { tokens, facts } = this.reading;
    this.lists = new Map();
    const nearness = facts.relations.length > 1 ? nearnessTo(this.mention.first, this.mention.last, tokens) : [];
    for (const [at, near] of nearness.entries())
      for (const { owner, affinity } of tokens[at]?.isContent ? facts.scope.find(tokens[at]) : [])
        if (owner.isKey && affinity > AFFINITY.cue && near < (this.lists.get(owner.relation) ?? NEARNESS.length))
          this.lists.set(owner.relation, near);
    return this.lists;
  }

  namingsOf(mention: Mention): ReadonlyMap<Field, Naming> {
    const known = this.placings.namings.get(mention);
    if (known) return known;
    const namings = namingsAround(mention.first, mention.last, this.reading);
    this.placings.namings.set(mention, namings);
    return namings;
  }

  /** Two values that have changed places must not excuse each other, so the other must have the better label. */
  isLabelledForAnother(field: Field): boolean {
    const { mention } = this;
    const fitOf = (one: Mention): number => this.namingsOf(one).get(field)?.fit ?? 0;
    return this.others.some(
      (other) =>
        other.kind === mention.kind &&
        !areHalves(other, mention) &&
        other.isIn(field) &&
        fitOf(other) > (mention.kind === "name" ? fitOf(mention) / 2 : fitOf(mention)),
    );
  }

  addNeighbourSignals(field: Field, signals: string[]): void {
    const { mention, nearby, twin } = this;
    const namings = this.namingsOf(mention);
    if (nearby.some((other) => areHalves(other, mention) && other.isIn(field))) signals.push("the rest of the moment");
    if (nearby.some(({ options }) => options.some((option) => sharesWord(option.field, field))))
      signals.push("named like a neighbour");
    if (twin?.isIn(field) && twin.options.every((option) => option.field === field)) {
      const isLabelled = [...namings].some(([other, { isNear }]) => isNear && couldHold(other, mention, 0));
      signals.push(asInTheLast(this.reading.mentions.includes(twin), isLabelled));
    }
    appendAll(signals, staySignals(field, this.placings.lastField));
    const list = this.listsNamed.get(field.relation);
    if (list !== undefined) signals.push(namesList(list));
    const hasPlainerTwin = field.relation.fields.length <= MOST_WEIGHED && field.hasPlainerTwin;
    if (hasPlainerTwin && namings.get(field)?.clauseBits !== field.heading.bits) signals.push("a plainer name fits");
    if (field.heading.terms.at(-1)?.key === "of") signals.push("the result's own date");
    if (isOutnamed(field, namings)) signals.push("a longer name is said");
    if (field.kind === "text" && mention.kind !== "name" && nearby.some((other) => other.isIn(field)))
      signals.push("in a text that is said");
    if (this.isLabelledForAnother(field)) signals.push("labelled for another value");
  }
}

/** The rows that hold the value, and whether they do so only as a bound. */
function heldRows(mention: Mention, field: Field, rows: Rows, { tokens }: Reading): [held: Rows, isBound: boolean] {
  const { bound, at, quantity, lead } = mention.first;
  const own = mention.options.filter((option) => option.field === field);
  const exact = own.length > 0 ? intersect(union(own.map((option) => option.rows)), rows) : [];
  if (!bound && !DATE_BOUNDS.has(lead?.key)) return [exact, false];
  // "Over 36 months" spans them, and a column of thresholds is itself a bound.
  const before = itemAt(tokens, at - 2);
  const maySpan = quantity?.unit
    ? !isCurrency(quantity.unit) && quantity.unit !== "%"
    : before?.isContent && !before.verb;
  const spans = itemAt(tokens, at - 1)?.key === "over" && !!maySpan;
  const isThreshold = field.kind === "text" || field.heading.all.has("benchmark") || field.heading.own.has("opening");
  const isOwnBound = isThreshold && (bound === "over") !== field.heading.own.has("upper-limit");
  const isStrict = (bound === "over" || bound === "under") && !spans && !isOwnBound;
  const isInclusive = bound === "atLeast" || bound === "atMost" || bound === "within";
  // Of one row, "up to $500" and "since May 19" give its value. Of several, they say which are meant.
  const isFloor = bound === "atLeast" && !isThreshold && !field.heading.own.has("lower-limit");
  const givesValue = isInclusive || lead?.key === "since" || (spans && quantity?.unit !== undefined);
  const isFilter = rows.length > 1 || isFloor || !givesValue;
  const isCompared = exact.length === 0 || isStrict || (isInclusive && !isThreshold);
  const test = isFilter && isCompared ? boundTest(mention.first, field) : undefined;
  return test ? [rows.filter(test), true] : [exact, false];
}

function rowSignals(rows: Rows, relation: Relation, others: readonly Mention[], { context }: Reading): string[] {
  const all = relation.rows.length;
  const fitting = rows.length === 1 ? "one row fits" : rows.length < all ? "several rows fit" : "no row named";
  const signals = [rows.length === 0 ? "no row fits" : all === 1 ? "the only row" : fitting];
  if (context.cited.some(({ item }) => item.id === relation.item.id)) signals.push("cited");
  if (others.some(({ binds, options }) => binds && options.some(({ field }) => field.relation === relation)))
    signals.push("beside a named cell");
  return signals;
}

/** A printed table names a group's own row by fewer cells than the rows under it, which a draft must then name too. */
function withoutSubgroups(rows: Rows, { fields }: Relation, others: readonly Mention[]): Rows {
  if (rows.length < 2) return rows;
  const last = itemAt(fields, fields.findIndex(({ kind }) => kind === "number") - 1);
  const above = last && itemAt(fields, last.index - 1);
  const named = above && others.find((other) => other.isIn(last) && other.isIn(above));
  return named
    ? intersect(rows, union(named.options.filter(({ field }) => field === last).map((option) => option.rows)))
    : rows;
}

/** Past this many results or columns, one is a rival only if the words lead to it. */
const MOST_WEIGHED = 48;

const narrowed = <One>(all: readonly One[], led: () => One[]): readonly One[] =>
  all.length > MOST_WEIGHED ? [...new Set([...led(), ...all.slice(0, MOST_WEIGHED)])] : all;

function pointedTo({ options }: Mention, namings: ReadonlyMap<Field, Naming>, relation: Relation): Field[] {
  const best = [...namings].sort(([, a], [, b]) => b.fit - a.fit).map(([field]) => field);
  const isOwn = (field: Field): boolean => field.relation === relation;
  return [...options.map(({ field }) => field).filter(isOwn), ...best.filter(isOwn).slice(0, MOST_WEIGHED)];
}

/** Most names have no rival, so a place's signals are worked out only if asked for, which is before any is bound. */
export class CellCandidate implements Candidate {
  /** Those of its rows that hold the value. */
  readonly held: Rows;
  readonly holds: boolean;
  /** It holds as a bound on the cell, and not as the cell's value. */
  readonly isBound: boolean;
  private known: string[] | undefined;

  constructor(
    private readonly search: Search,
    readonly field: Field,
    /** The rows that the rest of the frame fits. */
    readonly rows: Rows,
    private readonly fromRows: readonly string[],
  ) {
    [this.held, this.isBound] = heldRows(search.mention, field, rows, search.reading);
    this.holds = this.held.length > 0;
  }

  /** What the words round the value say for this column. */
  get naming(): Naming | undefined {
    return this.search.namingsOf(this.search.mention).get(this.field);
  }

  /** They point to it, and it is no other value's. */
  get isLabelled(): boolean {
    const { search, field, naming } = this;
    const isNamed = naming?.isWhole === true && naming.isBeside;
    return (isNamed || this.ends().length > 0) && !search.isLabelledForAnother(field);
  }

  get signals(): readonly string[] {
    this.known ??= this.allSignals();
    return this.known;
  }

  private ends(): string[] {
    return this.search.pair ? pairSignals(this.search.pair, this.field, this.rows[0] ?? 0) : [];
  }

  private allSignals(): string[] {
    const { search, field, rows } = this;
    const { mention, reading, placings } = search;
    const row = rows[0] ?? 0;
    const signals = nameSignals(field, this.naming, reading);
    appendAll(signals, this.fromRows);
    search.addNeighbourSignals(field, signals);
    if (isCued(mention, field, reading)) signals.push("usual label, by the glossary");
    appendAll(signals, this.ends());
    if (rows.length === 1 && !mention.first.time && placings.usedCells.get(field)?.has(row))
      signals.push(field.isCode || field.kind === "text" ? "named again" : "already used");
    appendAll(signals, rows.length === 1 && field.raw(row) == null ? ["empty"] : formSignals(mention, field, row));
    return signals;
  }
}

/** The one figure or date without which the rest are of one row. The finding is then its alone. */
function oddOneOut({ mentions }: Frame, reading: Reading): Mention | undefined {
  const { joins } = reading.facts;
  const bound = mentions.filter(({ binds }) => binds);
  if (bound.length < 2 || bound.length > MOST_WEIGHED || fits(bound[0] as Mention, bound, joins)) return undefined;
  return bound.findLast((one) => {
    const rest = bound.filter((other) => other !== one);
    // One that an earlier statement gave is not checked again, so it cannot take the blame.
    const isStated =
      reading.mentions.includes(one) &&
      !reading.facts.scope.find(one.first).length &&
      one.kind !== "name" &&
      one.kind !== "state" &&
      !fits(one, bound, joins);
    return isStated && rest.every((other) => fits(other, rest, joins));
  });
}

export function cellCandidates(mention: Mention, frame: Frame, reading: Reading, placings: Placings): CellCandidate[] {
  const { relations, joins } = reading.facts;
  const search = new Search(mention, frame, reading, placings);
  const caption = mention.first.isCaptioned
    ? new Set(reading.labels[mention.first.at]?.map(({ owner }) => owner.field))
    : undefined;
  // A flag that is false of the row has its own finding.
  const odd = oddOneOut(frame, reading);
  const others = frame.mentions.filter(
    (other) =>
      other !== mention &&
      other !== odd &&
      (other.kind !== "state" || !other.binds || fits(other, frame.mentions, joins)),
  );
  const ledTo = (): Relation[] =>
    [mention, ...others]
      .flatMap(({ options }) => options.map(({ field }) => field))
      .concat([...search.namingsOf(mention).keys()].slice(0, MOST_WEIGHED))
      .map(({ relation }) => relation);
  return flatMap(narrowed(relations, ledTo), (relation) => {
    const rows = withoutSubgroups(selectRows(relation, others, joins), relation, others);
    const fromRows = rowSignals(rows, relation, others, reading);
    const mayHold = (field: Field): boolean =>
      mention.isIn(field) || (rows.length > 0 && couldHold(field, mention, rows[0] as number));
    return narrowed(relation.fields, () => pointedTo(mention, search.namingsOf(mention), relation))
      .filter((field) => !field.echoes && mayHold(field) && (caption?.has(field) ?? true))
      .map((field) => new CellCandidate(search, field, rows, fromRows));
  });
}
