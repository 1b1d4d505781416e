/** The places in rows that a value could be at, each with its signals. */
import { spelledLike } from "../claims/figures.js";
import { type Frame, intersect, type Mention, type Option, selectRows, union } from "../claims/mention.js";
import type { Reading } from "../claims/reading.js";
import type { Field, Relation } from "../evidence/relation.js";
import { meetsHedge } from "../values/bounds.js";
import { compareValues, dateOf } from "../values/compare.js";
import type { Token } from "../values/token.js";
import { isCurrency, sameUnit } from "../values/units.js";
import { nameSignals, namingsAround } from "./label-signals.js";
import type { Candidate } from "./scorer.js";

export interface CellCandidate extends Candidate {
  readonly field: Field;
  /** The rows that the rest of the frame fits, and those of them that hold the value. */
  readonly rows: readonly number[];
  readonly held: readonly number[];
  /** It holds as a bound on the cell, and not as the cell's value. */
  readonly isBound: boolean;
}

/** The cells that a draft's earlier values were bound to. */
export type Used = Map<Field, Set<number>>;

const LONGEST_SHAPE = 40;
const PAIR_REACH = 5;
const PAIR_LINKS: ReadonlyMap<string, string> = new Map(
  Object.entries({ range: "to through - –", share: "of /", contrast: "against versus vs" }).flatMap(([link, words]) =>
    words.split(" ").map((word) => [word, link] as const),
  ),
);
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

const shapeOf = (text: unknown): string =>
  String(text)
    .slice(0, LONGEST_SHAPE)
    .replace(/\p{Lu}\p{Ll}[\p{L} .,&'-]*/gu, "n")
    .replace(/[\p{Ll}_ ]+/gu, "w")
    .replace(/[\p{Lu}w]{2,}/gu, "W")
    .replace(/\d+/g, "9");

/** Another column is a rival for a name only if the draft names it, and its cell is written in the same way. */
function couldHoldName(field: Field, { options: [option] }: Mention, row: number, isPointedTo: boolean): boolean {
  const cell = field.raw(row);
  if (!option || cell == null || field.kind !== "text") return false;
  return (
    (isPointedTo ||
      (field.path.length + option.field.path.length > 2 && field.path.at(-1) === option.field.path.at(-1))) &&
    shapeOf(cell) === shapeOf(option.field.raw(option.rows[0] as number))
  );
}

function couldHold(field: Field, { kind, options }: Mention): boolean {
  if (kind === "figure") return field.kind === "number" || field.kind === "empty";
  return (
    field.kind === "date" ||
    field.kind === "time" ||
    field.kind === "empty" ||
    (field.isCode && options.some((option) => option.field.isCode))
  );
}

function figureSignals({ quantity, text }: Token, field: Field, row: number): string[] {
  if (!quantity) return [];
  const cell =
    field.kind === "text"
      ? field.read(row).tokens.find((token) => token.quantity)?.quantity
      : spelledLike(quantity, field, row);
  const [stated, unit] = [quantity.unit, cell?.unit ?? field.unit];
  const signals = [
    quantity.ordinal
      ? field.isCode
        ? "ordinal of a code"
        : "ordinal of a measure"
      : field.isCode
        ? stated || /[,.]/.test(text)
          ? "code as a measure"
          : "code"
        : "measure",
  ];
  if (stated && unit)
    signals.push(sameUnit(stated, unit) || sameUnit(stated, unit.split("/")[0]) ? "same unit" : "other unit");
  else if (unit) signals.push(isCurrency(unit) || unit === "%" ? "sign unsaid" : "unit unsaid");
  else if (stated)
    signals.push(
      stated === "%"
        ? field.heading.all.has("rate")
          ? "percent of a rate"
          : "percent of no rate"
        : isCurrency(stated)
          ? field.heading.own.has("not-money")
            ? "money of a count"
            : "money of a bare number"
          : "unit of a bare number",
    );
  if (cell && /\.\d*[1-9]/.test(text) && !quantity.scale && !cell.amount.includes(".") && !isCurrency(unit))
    signals.push("places of a whole number");
  return signals;
}

function dateSignals({ time }: Token, field: Field, row: number): string[] {
  const { tokens } = field.read(row);
  return tokens.some((token) => (time ? token.time : token.date)) ? [] : ["lacks that part"];
}

const sharesWord = (a: Field, b: Field): boolean =>
  a.heading.terms.some(
    ({ key, isGeneric, part }) => (!isGeneric || part === "path") && b.heading.terms.some((term) => term.key === key),
  );

/** What the frame's other mentions, and the same value of an earlier row, say for a column. */
function neighbourSignals(mention: Mention, frame: Frame, field: Field, { mentions, context }: Reading): string[] {
  const signals: string[] = [];
  const isOnly = (other: Mention): boolean =>
    other !== mention && other.options.length > 0 && other.options.every((option) => option.field === field);
  const before = mentions[mentions.indexOf(mention) - 1];
  const earlier = before?.options[0]?.field;
  if (earlier?.relation === field.relation && earlier.index + 1 === field.index) signals.push("next column");
  const nearby = frame.mentions.filter(
    (other) => other !== mention && other.first.phrase === mention.first.phrase && mentions.includes(other),
  );
  if (nearby.some((other) => other.options.some((option) => option.field !== field && sharesWord(option.field, field))))
    signals.push("named like a neighbour");
  // In "Alder has 4 and Birch has 21", and in a list, each row's values come in one order.
  const likes = (all: readonly Mention[], own: Frame | undefined): Mention[] =>
    all.filter((other) => other.kind === mention.kind && own !== undefined && other.frames.includes(own));
  const rank = likes(mentions, frame).indexOf(mention);
  const sibling = mentions.findLast(
    (other) => other.first.at < mention.first.at && other.kind === mention.kind && !other.frames.includes(frame),
  );
  const peers = sibling ? mentions : (context.previous?.mentions ?? []);
  const twin = likes(peers, (sibling ?? peers.findLast(({ kind }) => kind === mention.kind))?.frames[0])[rank];
  if (twin && isOnly(twin) && !frame.mentions.includes(twin))
    signals.push(sibling ? "as in the last phrase" : "as in the last statement");
  return signals;
}

/** "From 3 to 6", "3 of 6" and "3 against 6" each say which end of a pair a value is. */
function pairSignals({ first, kind }: Mention, field: Field, row: number, { tokens }: Reading): string[] {
  const isPartner = (token: Token | undefined): token is Token =>
    token?.kind === first.kind && token.clause === first.clause;
  const before = tokens.slice(Math.max(0, first.at - PAIR_REACH), first.at).findLast(isPartner);
  const after = tokens.slice(first.at + 1, first.at + 1 + PAIR_REACH).find(isPartner);
  const linkOf = (second: Token, from: Token): string | undefined =>
    tokens
      .slice(from.at + 1, second.at)
      .map(({ key }) => PAIR_LINKS.get(key))
      .find(Boolean);
  const [end, link, partner] =
    before && linkOf(first, before)
      ? ["second", linkOf(first, before), before]
      : ["first", after && linkOf(after, first), after];
  const role = link
    ? `${end} of a ${link}`
    : first.lead?.key === "from" || first.lead?.key === "since"
      ? "first of a range"
      : first.lead?.key === "until" || first.lead?.key === "through"
        ? "second of a range"
        : undefined;
  if (kind === "name")
    return first.lead?.is("direction") && (field.heading.all.has("opening") || field.heading.all.has("closing"))
      ? [`${first.lead.key}, ${field.heading.all.has("opening") ? "opening" : "closing"}`]
      : [];
  if (!role) return [];
  const signals = (["opening", "closing", "whole", "benchmark"] as const)
    .filter((name) => field.heading.own.has(name))
    .map((name) => `${role}, ${name}`);
  const order = link && partner && compareValues(field.value(row), partner);
  return typeof order === "number"
    ? [...signals, `${role}, ${order < 0 ? "smaller" : order > 0 ? "larger" : "equal"}`]
    : signals;
}

function heldRows(
  mention: Mention,
  field: Field,
  rows: readonly number[],
  { tokens }: Reading,
): [held: readonly number[], isBound: boolean] {
  const { bound, at, quantity } = mention.first;
  const own = mention.options.filter((option: Option) => option.field === field);
  const exact = own.length > 0 ? intersect(union(own.map((option) => option.rows)), rows) : [];
  // "Over 36 months" spans them, and a column of thresholds is itself a bound.
  const spans = tokens[at - 1]?.key === "over" && !isCurrency(quantity?.unit) && quantity?.unit !== "%";
  const isThreshold = field.kind === "text" || field.heading.all.has("benchmark") || field.heading.own.has("opening");
  const isStrict =
    (bound === "over" || bound === "under") &&
    !spans &&
    !(isThreshold && (bound === "over") !== field.heading.own.has("upper-limit"));
  const isInclusive = bound === "atLeast" || bound === "atMost" || bound === "within";
  // Of one row, "up to $500" gives its figure. Of several, it says which are meant.
  const isFilter = rows.length > 1 || !(isInclusive || (spans && quantity?.unit !== undefined));
  const test =
    isFilter && (exact.length === 0 || isStrict || isInclusive) ? boundTest(mention.first, field) : undefined;
  return test && !(isThreshold && isInclusive && exact.length > 0) ? [rows.filter(test), true] : [exact, false];
}

function rowSignal(rows: readonly number[], { rows: all }: Relation): string {
  if (rows.length === 0) return "no row fits";
  if (all.length === 1) return "the only row";
  return rows.length === 1 ? "one row fits" : rows.length < all.length ? "several rows fit" : "no row named";
}

export function cellCandidates(mention: Mention, frame: Frame, reading: Reading, used: Used): CellCandidate[] {
  const { facts } = reading;
  const namings = namingsAround(mention.first, mention.last, reading);
  const isSaid = (field: Field): boolean =>
    frame.mentions.some(
      (other) => other !== mention && other.kind === "name" && other.options.some((option) => option.field === field),
    );
  const candidates: CellCandidate[] = [];
  for (const relation of facts.relations) {
    const rows = selectRows(relation, frame.mentions, facts.joins, mention);
    const [row = 0] = rows;
    const isCited = reading.context.cited.some(({ item }) => item.id === relation.item.id);
    const isNamed = frame.mentions.some(
      (other) => other !== mention && other.binds && other.options.some(({ field }) => field.relation === relation),
    );
    for (const field of relation.rows.length > 0 ? relation.fields : []) {
      const isOption = mention.options.some((option) => option.field === field);
      const pair = pairSignals(mention, field, row, reading);
      const isRival = () =>
        rows.length > 0 &&
        (mention.kind === "name"
          ? couldHoldName(
              field,
              mention,
              row,
              namings.get(field)?.isNear === true ||
                pair.length > 0 ||
                (isNamed &&
                  rows.length === 1 &&
                  !isSaid(field) &&
                  field.isUnique &&
                  mention.first.capital === /^\p{Lu}/u.test(String(field.raw(row))) &&
                  mention.options.every((option) => option.field.relation !== relation)),
            )
          : couldHold(field, mention));
      if (field.echoes || !(isOption || isRival())) continue;
      const [held, isBound] = heldRows(mention, field, rows, reading);
      const signals = nameSignals(field, namings.get(field), reading);
      signals.push(rowSignal(rows, relation), ...neighbourSignals(mention, frame, field, reading));
      signals.push(...pair);
      if (mention.kind === "name" && isSaid(field)) signals.push("said by another name");
      if (isCited) signals.push("cited");
      if (isNamed) signals.push("beside a named cell");
      if (rows.length === 1 && used.get(field)?.has(row)) signals.push("already used");
      if (rows.length === 1 && field.raw(row) == null) signals.push("empty");
      else if (mention.kind === "figure") signals.push(...figureSignals(mention.first, field, row));
      else if (mention.kind === "date") signals.push(...dateSignals(mention.first, field, row));
      if (
        field.kind === "text" &&
        mention.kind !== "name" &&
        frame.mentions.some(
          (other) =>
            other !== mention &&
            other.first.phrase === mention.first.phrase &&
            other.options.some((option) => option.field === field),
        )
      )
        signals.push("in a text that is said");
      candidates.push({ field, rows, held, isBound, signals, holds: held.length > 0 });
    }
  }
  return candidates;
}
