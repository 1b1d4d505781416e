/** This row has the most, or the least, of something. */

import type { ExtremeClaim } from "../claims/claim.js";
import { type Frame, hasRow, type Mention, selectRows } from "../claims/mention.js";
import type { Reading } from "../claims/reading.js";
import type { HeadingTerm } from "../evidence/heading.js";
import type { Field } from "../evidence/relation.js";
import { itemAt } from "../lists.js";
import { rowsFitting } from "../places/counts.js";
import { choose } from "../places/scorer.js";
import { AFFINITY } from "../rulebook/affinity.js";
import type { Token } from "../values/token.js";
import type { BoundCell, Ledger } from "./ledger.js";
import { areAlike, compareCells, directionOf, isOrdered, measureSignals } from "./measure.js";
import { type Cell, cellsAbout, rowsAbout } from "./status.js";
import { isCutOff, reportCutOff } from "./tally.js";

/** Kept for each list of rows, so that many superlatives do not each read them all. */
const rankings = new WeakMap<readonly number[], Map<string, number[][]>>();

/** How many rows "the three largest" takes in, or which place "the second largest" has. */
function placesMeant(word: Token, tokens: readonly Token[]): { from: number; to: number } {
  const previous = tokens[word.at - (tokens[word.at - 1]?.key === "-" ? 2 : 1)];
  const near = [word, previous, word.key === "top" ? tokens[word.at + 1] : undefined];
  const number = near.find((token) => token?.quantity && !token.quantity.unit);
  const place = number ? Number(number.key) : previous?.key === "next" ? 2 : 1;
  return { from: number?.quantity?.ordinal ? place : 1, to: place };
}

/** The first few places among some rows, each with the rows that tie for it. */
function leadersOf(field: Field, direction: number, rows: readonly number[], places: number): number[][] {
  const key = `${field.index} ${direction} ${places}`;
  const kept = rankings.get(rows) ?? new Map<string, number[][]>();
  const leaders = kept.get(key) ?? [];
  for (const row of !kept.has(key) && field.hasOneUnit(rows) ? rows : []) {
    const orderAt = ([tied = 0]: number[]): number => direction * (compareCells(field, row, field, tied) ?? Number.NaN);
    const at = field.raw(row) == null ? places : leaders.findIndex((tied) => orderAt(tied) >= 0);
    const tied = itemAt(leaders, at);
    const place = at < 0 ? leaders.length : at;
    if (tied && orderAt(tied) === 0) tied.push(row);
    else if (place < places) leaders.splice(place, 0, [row]);
    if (leaders.length > places) leaders.pop();
  }
  rankings.set(rows, kept.set(key, leaders));
  return leaders;
}

/** Where a column numbers the attempts, "the second attempt" is neither a rank nor a place in the result. */
const isNumbered = ({ at, quantity }: Token, { labels }: Reading): boolean =>
  !!quantity &&
  !!labels[at + 1]?.some(
    ({ owner: { field, term }, affinity }) =>
      affinity === AFFINITY.same &&
      field.kind === "number" &&
      term.bits === field.heading.bits &&
      !term.key.endsWith("s"),
  );

/** An ordinal may be the row's place in the result, its day of the month, or a cell: "the third floor". */
function isOwnOrdinal(word: Token, { reading, cells: bound }: Ledger): boolean {
  const cells = cellsAbout(reading.clauseOf(word).finite ?? word, reading);
  const listed = cells.filter(({ field }) => field.relation.rows.length > 1);
  const place = Number(word.key);
  const isNamed = (field: Field): boolean =>
    field.heading.all.has("ranking") ||
    field.heading.own.has("numbered") ||
    reading.labelWords.some(
      ({ at, phrase }) =>
        phrase === word.phrase && at > word.at && reading.labels[at]?.some(({ owner }) => owner.field === field),
    );
  if (bound.some(({ token, field }) => token.phrase === word.phrase && field.heading.own.has("latest"))) return false;
  // The ordinal of `first_test` is a word of that name.
  const isSpelled = ({ key }: HeadingTerm): boolean => key === word.text.toLowerCase();
  const after = reading.tokens.slice(word.at + 1, word.at + 3).flatMap(({ at }) => reading.labels[at] ?? []);
  if (after.some(({ owner }) => owner.field.heading.terms.some(isSpelled))) return true;
  const isOwn = ({ field, row }: Cell): boolean =>
    field.value(row)?.date?.day === place ||
    (Number(field.quantity(row)?.amount) === place && (isNamed(field) || !!field.quantity(row)?.ordinal));
  if ([...cells, ...cellsAbout(word, reading)].some(isOwn)) return true;
  return (
    !isNumbered(word, reading) && (listed.length === 0 ? place === 1 : listed.some(({ row }) => row === place - 1))
  );
}

/** The cell's name says it: "her latest gift" is `last_gift`. */
function isExtremeCell(word: Token, { field }: BoundCell, { reading }: Ledger): boolean {
  const { relation, heading } = field;
  const direction = directionOf(word, word.is("time-word") ? undefined : field);
  const isOwned = reading.tokens[word.at - 1]?.role === "possessive" || word.key === "recent";
  if (word.is("time-word"))
    return direction > 0 && heading.all.has("latest") && (isOwned || relation.rows.length === 1);
  return (
    heading.all.has(direction > 0 ? "utmost" : "range-bottom") && (relation.rows.length === 1 || field.kind === "text")
  );
}

/** The keys of one object may be ranked too: those of one name, or else those under one key. */
function peersOf(field: Field): readonly Field[] {
  const { relation, path } = field;
  const peers = field.hasNamesake
    ? relation.fieldsKeyed(path.at(-1))
    : relation.fields.filter((other) => path.length > 1 && other.path.at(-2) === path.at(-2));
  return peers.filter((other) => other !== field && other.kind === "number" && areAlike(other, field));
}

export function evaluateExtreme({ word }: ExtremeClaim, ledger: Ledger): void {
  const { reading, session } = ledger;
  const { joins, fields } = reading.facts;
  ledger.account([
    word,
    ...reading.tokens.filter(({ at, quantity }) => quantity?.ordinal && at < word.at && at >= word.at - 2),
  ]);
  const ownCells = ledger.cells.filter(({ token }) => token.clause === word.clause);
  if (word.quantity ? isOwnOrdinal(word, ledger) : ownCells.some((cell) => isExtremeCell(word, cell, ledger))) return;
  if (isNumbered(word, reading))
    return ledger.doubt("false-comparison", word, () => `The row has another number than "${word.text}" for this.`);
  const { finite } = reading.clauseOf(word);
  const verb = finite && word.at < finite.at ? finite : undefined;
  // "Most of them (60%)" ranks nothing.
  const isMost = ({ token: { quantity } }: BoundCell): boolean =>
    quantity?.unit === "%" && Number(quantity.amount) > 50;
  if (word.key === "most" && (word.at === 0 || reading.tokens[word.at + 1]?.key === "of") && ownCells.some(isMost))
    return;
  const frames = reading.frames[(verb ?? word).phrase] ?? reading.open;
  const { from, to } = placesMeant(word, reading.tokens);
  // "The largest overdue invoice" is the largest of those that are overdue, and "in Leeds, the largest" of those there.
  const limits = ({ first }: Mention): boolean =>
    first !== reading.tokens[first.at] ||
    (first.at < word.at
      ? first.lead !== undefined || (reading.tokens[word.at - 1]?.role === "possessive" && first.group === word.group)
      : first.phrase === word.phrase && (!verb || first.at < verb.at));
  const isExtreme = (field: Field, { mentions }: Frame): boolean => {
    const direction = word.quantity
      ? field.kind === "number" && !field.heading.own.has("ranking")
        ? 1
        : -1
      : directionOf(word, field);
    if (field.relation.rows.length === 1)
      return peersOf(field).every((other) => compareCells(field, 0, other, 0) !== -direction);
    const kinds = mentions.filter(
      (one) => one.isNaming && limits(one) && rowsFitting(field.relation, [one], reading).length > 1,
    );
    const among = rowsFitting(field.relation, kinds, reading);
    const leaders = among.length > 1 ? leadersOf(field, direction, among, Math.max(to, frames.length)) : [];
    const rows = rowsAbout(field.relation, mentions, verb ?? word, reading);
    return leaders
      .slice(from - 1)
      .some((tied) =>
        rows.length < tied.length ? rows.some((row) => hasRow(tied, row)) : tied.some((row) => hasRow(rows, row)),
      );
  };
  const isSaid = (field: Field): boolean =>
    ownCells.some((cell) => cell.field === field) || reading.mentionsIn(word.clause).some((one) => one.isIn(field));
  const isRanked = (field: Field): boolean =>
    isOrdered(field) &&
    (field.relation.rows.length > 1 || (!word.quantity && isSaid(field) && peersOf(field).length > 0));
  const signalsOf = measureSignals(word, ledger);
  const measures = fields
    .filter(isRanked)
    .map((field) => ({ field, signals: signalsOf(field), holds: frames.every((frame) => isExtreme(field, frame)) }));
  const { holder, rival, standing } = choose("measure", measures, session.observe);
  if (!holder || standing !== "proved")
    return ledger.doubt("false-comparison", word, () =>
      rival
        ? `Ranked by ${rival.field.name}, that row is not "${word.text}".`
        : `No column can be ranked for "${word.text}".`,
    );
  const { field } = holder;
  const { relation } = field;
  const isSorted = relation.order?.field === field && relation.order.direction === directionOf(word, field);
  if (!isSorted && isCutOff(relation, word, reading)) reportCutOff(relation, word, ledger);
  ledger.factual.add(word.clause);
  ledger.trace(word, relation.place(selectRows(relation, frames[0]?.mentions ?? [], joins)[0] ?? 0, field), true);
}
