import { type BoundClaim, rowsOf } from "../../binding/records/claim.js";
import { scoresAround } from "../../binding/records/flag-mentions.js";
import type { Parse } from "../../binding/records/mention.js";
import { compareCells, measuredColumn } from "../../binding/records/ordering.js";
import type { Field } from "../../evidence/relation.js";
import { best } from "../../lists.js";
import { wordSet } from "../../rulebook/grammar.js";
import { compareDecimals } from "../../values/decimal.js";
import type { Token } from "../../values/token.js";
import {
  areComparable,
  type Cell,
  describePair,
  nearestFirst,
  orderOf,
  type Pair,
  type Quoted,
  quotedCells,
} from "./pair.js";
import { claimAt, describeCell } from "./placed.js";
import { hitsAt, roleAt } from "./wording.js";

export const CHANGES = wordSet(
  "change growth variance var delta difference diff return gain increase yoy mom qoq escalation trend pnl profit movement",
);
const YEARS = wordSet("year");
const EARLIER = wordSet("previous prior prev last old before opening baseline");
const CURRENT_STEMS = /^(?:actual|cur|value|latest|new)/;
/** After these a figure is a level, and not the size of a change. */
const BEFORE_LEVEL = wordSet("to from at");
const AMOUNT_REACH = { before: 2, after: 4 } as const;
/** Of two figures as near to the word, the one after it is meant. */
const FORWARD_BIAS = 0.5;
/** Keeps a column in the running when no word points to it. */
const BASE_SCORE = 0.01;
/** How many of a table's first columns may say whose series it is, and when. */
const KEY_COLUMNS = { name: 2, moment: 3 } as const;

const isNumber = ({ field }: Cell): boolean => field.kind === "number";
const directionOf = ({ role }: Token): number => (role === "rise" ? 1 : -1);
const signOf = (field: Field, row: number): number => compareDecimals(field.quantity(row)?.amount ?? "0", "0");

/** The preposition that leads to a figure, with no other figure between them. */
function prepositionOf(parse: Parse, { at }: Quoted, quoted: readonly Quoted[]): string | undefined {
  const preposition = parse
    .around(at, "phrase")
    .findLast((index) => index < at && roleAt(parse, index) === "preposition" && parse.key(index) !== "of");
  if (preposition === undefined || quoted.some((other) => other.at > preposition && other.at < at)) return undefined;
  return parse.key(preposition);
}

/** The `current_rate` beside a `previous_rate`. */
function currentOf({ field, row }: Cell): Cell | undefined {
  if (!field.has(EARLIER)) return undefined;
  const current = field.relation.fields.find((other) => areComparable(other, field) && CURRENT_STEMS.test(other.name));
  return current && { field: current, row };
}

/** "Rose from 5 to 7", "7, up from 5": the later cell and the earlier. */
function fromAndTo(parse: Parse, quoted: readonly Quoted[], at: number): Pair | undefined {
  const follows = (cell: Quoted, word: string): boolean => cell.at > at && prepositionOf(parse, cell, quoted) === word;
  const from = quoted.find((cell) => isNumber(cell) && follows(cell, "from"));
  if (!from) return undefined;
  const levels = quoted.filter(
    (cell) => cell !== from && areComparable(cell.field, from.field) && !cell.field.has(CHANGES),
  );
  const clause = parse.tokens[at]?.clause;
  const to =
    levels.find((cell) => parse.tokens[cell.at]?.clause === clause && follows(cell, "to")) ??
    levels.findLast((cell) => cell.at < at);
  const later = to?.row === from.row ? to : (currentOf(from) ?? to);
  return later && [later, from];
}

/** Whether two rows are steps of one series: the table has a date or a code, and they agree on whose they are. */
function areOneSeries({ field: { relation }, row }: Cell, other: number): boolean {
  const isStep = (field: Field): boolean =>
    field.kind === "date" || field.isCode || field.read(row).tokens[0]?.kind === "id";
  const namesSeries = (field: Field): boolean =>
    field.index < KEY_COLUMNS.name && field.kind === "text" && !field.isUnique && !!field.read(row).tokens[0]?.word;
  return (
    relation.fields.some(isStep) &&
    relation.fields.filter(namesSeries).every((name) => name.raw(other) === name.raw(row))
  );
}

/** The same measure at an earlier time: a "previous" column, or the row before in the series. */
function earlierOf({ discourse }: BoundClaim, now: Cell): Cell | undefined {
  const { field, row } = now;
  const { relation } = field;
  const previous = relation.fields.find(
    (other) => other !== field && other.kind === "number" && other.unit === field.unit && other.has(EARLIER),
  );
  if (previous) return { field: previous, row };
  const before = discourse.spoken.findLast((entry) => entry.relation === relation && entry.row < row)?.row ?? row - 1;
  return before >= 0 && areOneSeries(now, before) ? { field, row: before } : undefined;
}

/** The latest cell of the measure that the words name, for a change that quotes no figure. */
function latestCell(claim: BoundClaim, at: number, quoted: readonly Quoted[]): Cell | undefined {
  const { parse, selection } = claim;
  const columns = quoted.map(({ field }) => field);
  const field = measuredColumn(parse, at, scoresAround(parse, at), [...selection.rows.keys()], columns);
  const row = field && rowsOf(claim, field.relation).at(-1);
  return field && row !== undefined ? { field, row } : undefined;
}

function isMoment(field: Field): boolean {
  return field.kind === "date" || field.kind === "time" || (field.isCode && field.has(YEARS));
}

/** What is given as the earlier figure is from the later row. */
function runsBackwards([later, earlier]: Pair): boolean {
  if (later.field !== earlier.field) return false;
  const moment = later.field.relation.fields.slice(0, KEY_COLUMNS.moment).find(isMoment);
  return moment !== undefined && compareCells(moment, earlier.row, moment, later.row) === 1;
}

function changeCell(claim: BoundClaim, at: number): Cell | undefined {
  const scores = scoresAround(claim.parse, at);
  const changes = [...claim.selection.rows.keys()].flatMap(({ fields }) =>
    fields.filter((field) => field.kind === "number" && field.has(CHANGES)),
  );
  const [field] = best(changes, (one) => BASE_SCORE + (scores.get(one) ?? 0));
  const rows = field && rowsOf(claim, field.relation);
  return field && rows?.length === 1 ? { field, row: rows[0] as number } : undefined;
}

/** "Rose 4%", "a 4% rise". */
function isAmountOf(parse: Parse, at: number, cell: Quoted): boolean {
  const isNear = cell.at >= at - AMOUNT_REACH.before && cell.at <= at + AMOUNT_REACH.after;
  return isNear && !BEFORE_LEVEL.has(parse.key(cell.at - 1));
}

function signAgrees(parse: Parse, at: number, token: Token, { field, row }: Cell): boolean {
  const sign = signOf(field, row);
  // A column called `loss` holds a loss as a positive number.
  const isOwnName = hitsAt(parse, at).some((hit) => hit.field === field && hit.term.word.role === token.role);
  if (isOwnName) return sign === 1;
  if (sign !== directionOf(token)) return false;
  // A positive number is a rise only in a column that could have held a fall.
  return sign < 0 || field.has(CHANGES) || field.relation.allRows.some((other) => signOf(field, other) < 0);
}

function reportPair(parse: Parse, token: Token, pair: Pair): void {
  parse.report("polarity-mismatch", token, () => describePair(pair));
}

/** "Rose", "fell" and "a loss of" must agree with a sign, or with two cells. False if nothing shows a direction. */
export function checkDirection(claims: readonly BoundClaim[], parse: Parse, at: number): boolean {
  const token = parse.tokens[at] as Token;
  const claim = claimAt(claims, at);
  if (!claim) return false;
  const quoted = quotedCells(claims);
  const inPhrase = quoted.filter((cell) => isNumber(cell) && parse.tokens[cell.at]?.phrase === token.phrase);
  const near = nearestFirst(inPhrase, at + FORWARD_BIAS);
  const amount = near.find((cell) => isAmountOf(parse, at, cell));
  const ends = amount ? undefined : fromAndTo(parse, quoted, at);
  if (ends) {
    if (orderOf(ends) !== directionOf(token) || runsBackwards(ends)) reportPair(parse, token, ends);
    return true;
  }
  const signed = amount ?? changeCell(claim, at);
  if (signed) {
    if (!signAgrees(parse, at, token, signed))
      parse.report("polarity-mismatch", token, () => `${describeCell(signed.field, signed.row)}.`);
    return true;
  }
  const now = near[0] ?? latestCell(claim, at, quoted);
  const before = now && earlierOf(claim, now);
  if (!now || !before) return false;
  if (orderOf([now, before]) !== directionOf(token)) reportPair(parse, token, [now, before]);
  return true;
}
