/** This row has the most, or the least, of something. */

import type { ExtremeClaim } from "../claims/claim.js";
import { type Frame, hasRow, type Mention, selectRows } from "../claims/mention.js";
import type { Field } from "../evidence/relation.js";
import { itemAt } from "../lists.js";
import { choose } from "../places/scorer.js";
import type { Token } from "../values/token.js";
import type { BoundCell, Ledger } from "./ledger.js";
import { compareCells, directionOf, measuresOf } from "./measure.js";
import { cellsAbout } from "./status.js";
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

/** An ordinal may be the row's place in the result, its day of the month, or a cell: "the third floor". */
function isOwnOrdinal(word: Token, { reading }: Ledger): boolean {
  const cells = cellsAbout(reading.clauseOf(word).finite ?? word, reading);
  const listed = cells.filter(({ field }) => field.relation.rows.length > 1);
  const isNamed = (field: Field): boolean =>
    field.heading.all.has("ranking") ||
    reading.labels[word.at + 1]?.some(({ owner }) => owner.field === field) === true;
  const place = Number(word.key);
  return (
    cells.some(({ field, row }) => (isNamed(field) ? Number(field.raw(row)) : field.value(row)?.date?.day) === place) ||
    (listed.length === 0 ? place === 1 : listed.some(({ row }) => row === place - 1))
  );
}

/** The cell's name says it ("her latest gift" is `last_gift`), or it is the largest of one object's keys. */
function isExtremeCell(word: Token, { field, rows: [row = 0] }: BoundCell, { reading }: Ledger): boolean {
  const { relation, heading, path } = field;
  const direction = directionOf(word, field);
  const isOwned = reading.tokens[word.at - 1]?.role === "possessive" || word.key === "recent";
  if (word.is("time-word"))
    return direction > 0 && heading.all.has("latest") && (isOwned || relation.rows.length === 1);
  if (heading.all.has(direction > 0 ? "utmost" : "range-bottom"))
    return relation.rows.length === 1 || field.kind === "text";
  const siblings = relation.fields.filter(
    (other) => other !== field && other.kind === "number" && other.path.at(-2) === path.at(-2),
  );
  const isOneObject = relation.rows.length === 1 && field.kind === "number" && path.length > 1 && siblings.length > 0;
  return isOneObject && siblings.every((other) => compareCells(field, row, other, row) !== -direction);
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
  const { finite } = reading.clauseOf(word);
  const verb = finite && word.at < finite.at ? finite : undefined;
  const frames = reading.frames[(verb ?? word).phrase] ?? reading.open;
  const { from, to } = placesMeant(word, reading.tokens);
  // "The largest overdue invoice" is the largest of those that are overdue, and "in Leeds, the largest" of those there.
  const limits = ({ first }: Mention): boolean =>
    first !== reading.tokens[first.at] ||
    (first.at < word.at ? first.lead !== undefined : first.phrase === word.phrase && (!verb || first.at < verb.at));
  const isExtreme = (field: Field, { mentions }: Frame): boolean => {
    const rowsOf = (some: readonly Mention[]): readonly number[] => selectRows(field.relation, some, joins);
    const among = rowsOf(mentions.filter((one) => one.isNaming && limits(one) && rowsOf([one]).length > 1));
    const direction = word.quantity ? (field.kind === "number" ? 1 : -1) : directionOf(word, field);
    const leaders = among.length > 1 ? leadersOf(field, direction, among, Math.max(to, frames.length)) : [];
    const rows = rowsOf(mentions);
    return leaders
      .slice(from - 1)
      .some((tied) =>
        rows.length < tied.length ? rows.some((row) => hasRow(tied, row)) : tied.some((row) => hasRow(rows, row)),
      );
  };
  const ranked = fields.filter(({ relation }) => relation.rows.length > 1);
  const measures = measuresOf(word, ranked, (field) => frames.every((frame) => isExtreme(field, frame)), ledger);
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
