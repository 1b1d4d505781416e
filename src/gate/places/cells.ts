/** The places in rows that a value could be at, each with its signals. */
import { spelledLike } from "../claims/figures.js";
import { type Frame, fits, intersect, type Mention, selectRows, union } from "../claims/mention.js";
import type { Reading } from "../claims/reading.js";
import type { Field, Relation } from "../evidence/relation.js";
import { meetsHedge } from "../values/bounds.js";
import { compareValues, dateOf } from "../values/compare.js";
import type { Token } from "../values/token.js";
import { isCurrency } from "../values/units.js";
import { formSignals, pairOf, pairSignals, shapeOf } from "./form-signals.js";
import { type Naming, nameSignals, namingsAround } from "./label-signals.js";
import type { Candidate } from "./scorer.js";

export interface CellCandidate extends Candidate {
  readonly field: Field;
  /** The rows that the rest of the frame fits, and those of them that hold the value. */
  readonly rows: readonly number[];
  readonly held: readonly number[];
  /** It holds as a bound on the cell, and not as the cell's value. */
  readonly isBound: boolean;
  /** A word beside the value stands for this column. */
  readonly isLabelled: boolean;
}

/** The cells that a draft's earlier values were bound to. */
export type Used = Map<Field, Set<number>>;

const LARGEST_GROUP = 30;
const DATE_BOUNDS: Readonly<Record<string, (order: number) => boolean>> = {
  before: (order) => order < 0,
  after: (order) => order > 0,
  since: (order) => order >= 0,
};

/** "Over $500", "about 72%" and "before May" are comparisons with a cell. */
export function boundTest(token: Token, field: Field): ((row: number) => boolean) | undefined {
  const { quantity, bound, lead } = token;
  if (quantity && bound && field.kind === "number" && !field.isCode)
    return (row) => {
      const cell = spelledLike(quantity, field, row);
      return cell !== undefined && meetsHedge(token, cell.amount);
    };
  const test =
    field.kind === "date" && dateOf(token) && lead?.role === "sequence" && Object.hasOwn(DATE_BOUNDS, lead.key)
      ? DATE_BOUNDS[lead.key]
      : undefined;
  return test && ((row) => test(compareValues(field.value(row), { date: dateOf(token) }) ?? Number.NaN));
}

/** An id, a status and a currency are each of their own sort, which no other text is taken for. */
const sortOf = ({ heading: { last } }: Field): unknown =>
  (["identifier", "outcome", "unit-name"] as const).find((sort) => last.has(sort));

function couldHold(field: Field, { kind, options: [option] }: Mention, row: number): boolean {
  if (kind === "figure") return field.kind === "number" || field.kind === "empty";
  if (kind === "date")
    return ["date", "time", "empty"].includes(field.kind) || (field.isCode && !!option?.field.isCode);
  if (!option || field.kind !== "text" || field.raw(row) == null) return false;
  const [shape, own] = [shapeOf(field.raw(row)), shapeOf(option.field.raw(option.rows[0] as number))];
  if (shape === "code" || own === "code") return shape === own;
  return sortOf(field) === sortOf(option.field);
}

const sharesWord = (a: Field, b: Field): boolean =>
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

const known = new WeakMap<Mention, Map<Field, Naming>>();

function namingsOf(mention: Mention, reading: Reading): Map<Field, Naming> {
  const namings = known.get(mention) ?? namingsAround(mention.first, mention.last, reading);
  known.set(mention, namings);
  return namings;
}

/** What the statement's other mentions, and the same value of an earlier row, say for a column. */
function neighbourSignals(mention: Mention, frame: Frame, reading: Reading): (field: Field) => string[] {
  const { mentions } = reading;
  const others = mentions.filter(
    (other) => other !== mention && other.kind !== "state" && other.frames.includes(frame),
  );
  const nearby = others.filter(({ first }) => first.phrase === mention.first.phrase);
  const before = others.findLast(({ first }) => first.at < mention.first.at);
  const earlier = before?.options[0]?.field;
  const dated = nearby.filter(
    ({ kind, first }) => kind === "date" && mention.kind === kind && !first.time !== !mention.first.time,
  );
  const twin = twinOf(mention, frame, reading);
  const isTwinLabelled = (field: Field): boolean => known.get(twin as Mention)?.get(field)?.isNear === true;
  const hasOwnLabel = [...namingsOf(mention, reading)].some(
    ([field, { isNear }]) => isNear && couldHold(field, mention, 0),
  );
  return (field) => {
    const signals: string[] = [];
    // A date and its time are said as two values.
    if (mention.kind === "date" && dated.some((other) => other.isIn(field))) signals.push("the rest of the moment");
    else if (earlier?.relation === field.relation && earlier.index + 1 === field.index && dated.length === 0)
      signals.push(before?.kind === mention.kind ? "next column" : "column after another kind");
    if (
      nearby.some(({ options }) => options.some((option) => option.field !== field && sharesWord(option.field, field)))
    )
      signals.push("named like a neighbour");
    if (twin?.isIn(field) && twin.options.every((option) => option.field === field))
      signals.push(
        `as in the last ${mentions.includes(twin) ? "phrase" : "statement"}${hasOwnLabel ? ", labelled" : isTwinLabelled(field) ? ", label left out" : ""}`,
      );
    if (field.kind === "text" && mention.kind !== "name" && nearby.some((other) => other.isIn(field)))
      signals.push("in a text that is said");
    // Two values that have changed places must not excuse each other, so the other must have its label.
    const holders = others.filter(
      (other) => other.kind === mention.kind && !other.first.time === !mention.first.time && other.isIn(field),
    );
    if (holders.some((other) => other.first.at > mention.first.at && namingsOf(other, reading).get(field)?.isNear))
      signals.push("labelled for a later value");
    return signals;
  };
}

function heldRows(
  mention: Mention,
  field: Field,
  rows: readonly number[],
  { tokens }: Reading,
): [held: readonly number[], isBound: boolean] {
  const { bound, at, quantity } = mention.first;
  const own = mention.options.filter((option) => option.field === field);
  const exact = own.length > 0 ? intersect(union(own.map((option) => option.rows)), rows) : [];
  // "Over 36 months" spans them, and a column of thresholds is itself a bound.
  const spans = tokens[at - 1]?.key === "over" && !isCurrency(quantity?.unit) && quantity?.unit !== "%";
  const isThreshold = field.kind === "text" || field.heading.all.has("benchmark") || field.heading.own.has("opening");
  const isOwnBound = isThreshold && (bound === "over") !== field.heading.own.has("upper-limit");
  const isStrict = (bound === "over" || bound === "under") && !spans && !isOwnBound;
  const isInclusive = bound === "atLeast" || bound === "atMost" || bound === "within";
  // Of one row, "up to $500" gives its figure. Of several, it says which are meant.
  const isFilter = rows.length > 1 || !(isInclusive || (spans && quantity?.unit !== undefined));
  const isCompared = exact.length === 0 || isStrict || (isInclusive && !isThreshold);
  const test = isFilter && isCompared ? boundTest(mention.first, field) : undefined;
  return test ? [rows.filter(test), true] : [exact, false];
}

function rowSignals(
  rows: readonly number[],
  relation: Relation,
  others: readonly Mention[],
  { context }: Reading,
): string[] {
  const all = relation.rows.length;
  const fitting = rows.length === 1 ? "one row fits" : rows.length < all ? "several rows fit" : "no row named";
  const signals = [rows.length === 0 ? "no row fits" : all === 1 ? "the only row" : fitting];
  if (context.cited.some(({ item }) => item.id === relation.item.id)) signals.push("cited");
  if (others.some(({ binds, options }) => binds && options.some(({ field }) => field.relation === relation)))
    signals.push("beside a named cell");
  return signals;
}

/** A printed table names a group's own row by fewer cells than the rows under it, and a figure is the group's unless more is said. */
function withoutSubgroups(
  rows: readonly number[],
  { fields }: Relation,
  { kind }: Mention,
  others: readonly Mention[],
): readonly number[] {
  const stub = fields.slice(
    0,
    fields.findIndex((field) => field.kind === "number"),
  );
  if (kind !== "figure" || rows.length < 2 || stub.length < 2 || rows.length > LARGEST_GROUP) return rows;
  const named = (row: number): Field[] => stub.filter((field) => field.raw(row) != null);
  const isSaid = (field: Field, row: number): boolean =>
    others.some(({ options }) => options.some((option) => option.field === field && option.rows.includes(row)));
  const own = rows.filter((row) => named(row).length < stub.length && isSaid(stub.at(-1) as Field, row));
  return own.length === 1 ? own : rows;
}

export function cellCandidates(mention: Mention, frame: Frame, reading: Reading, used: Used): CellCandidate[] {
  const { relations, joins } = reading.facts;
  const namings = namingsOf(mention, reading);
  const pair = pairOf(mention, reading.tokens);
  const fromNeighbours = neighbourSignals(mention, frame, reading);
  // A flag that is false of the row has its own finding.
  const others = frame.mentions.filter(
    (other) => other !== mention && (other.kind !== "state" || !other.binds || fits(other, frame.mentions, joins)),
  );
  return relations.flatMap((relation) => {
    const rows = withoutSubgroups(selectRows(relation, others, joins), relation, mention, others);
    const [row = 0] = rows;
    const fromRows = rowSignals(rows, relation, others, reading);
    const fields = relation.fields.filter(
      (field) =>
        !field.echoes &&
        (!mention.first.isCaptioned || namings.get(field)?.signals.includes("label name")) &&
        (mention.isIn(field) || (rows.length > 0 && couldHold(field, mention, row))),
    );
    return fields.map((field, rank) => {
      const [held, isBound] = heldRows(mention, field, rows, reading);
      const ends = pair ? pairSignals(pair, field, row) : [];
      const signals = [
        ...nameSignals(field, namings.get(field), reading),
        ...fromRows,
        ...fromNeighbours(field),
        ...ends,
      ];
      if (rank === 0) signals.push("first of its kind");
      if (field.isLatest) signals.push("latest period");
      if (rows.length === 1 && !mention.first.time && used.get(field)?.has(row))
        signals.push(field.isCode || field.kind === "text" ? "named again" : "already used");
      signals.push(...(rows.length === 1 && field.raw(row) == null ? ["empty"] : formSignals(mention, field, row)));
      const isLabelled = namings.get(field)?.names(field) === true || ends.length > 0;
      return { field, rows, held, isBound, isLabelled, signals, holds: held.length > 0 };
    });
  });
}
