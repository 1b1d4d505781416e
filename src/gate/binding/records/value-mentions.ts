import type { Field, Relation } from "../../evidence/relation.js";
import { groupBy } from "../../lists.js";
import { wordSet } from "../../rulebook/grammar.js";
import { yearOf } from "../../values/compare.js";
import { readBeforeOrAfter, readBounded, readOnOrBeforeOrAfter } from "./bounded-values.js";
import { namesMeasure } from "./label-index.js";
import { scoreLabels } from "./label-scores.js";
import { isUniqueName, type Option, type Parse, type Scores, scoreOf } from "./mention.js";
import { sortOf } from "./ordering.js";
import { isScopeValue } from "./scope-values.js";
import { isPlainInteger, isSpelledOut, looksLikeTally, THESE } from "./tally-mentions.js";
import { addValue, holdersOf, isWholeOfPart, type StatedValue } from "./value-options.js";

const BEFORE_PRONOUN_ONE = wordSet("only last first next same other latest");
const RANKING = /^(?:rank|plac|finish|position)/;

/** How well a column's words must fit a number for it to be that column's cell. */
const FIT = { ordinal: 0.5, usual: 0.55, besideName: 0.8, beforeRowNoun: 1.15 } as const;

/** The words around the value name a column that holds it. */
function isLabelled({ parse, at, options, scores }: StatedValue): boolean {
  const countsRows =
    parse.hitsAt(at + 1).some(({ field }) => !field || (field.index === 0 && field.kind === "text")) ||
    (at === 0 && isSpelledOut(parse.token(at)));
  return options.some((option) => {
    const needed = countsRows && option.relation.rows.length !== 1 ? FIT.beforeRowNoun : FIT.usual;
    return scoreOf(scores, option) >= needed && !(option.field?.isCode && looksLikeTally(parse, at));
  });
}

/** "The only one". */
function isPronounOne(parse: Parse, at: number): boolean {
  return parse.token(at).text === "one" && BEFORE_PRONOUN_ONE.has(parse.key(at - 1)) && !parse.isContent(at + 1);
}

/** An ordinal that picks no row: "First, …", "the first 3", "second-highest", or the "first" of `first_seen`. */
function isIdleOrdinal({ parse, at, options }: StatedValue): boolean {
  const { quantity, text } = parse.token(at);
  if (!quantity?.ordinal) return false;
  const { labels, reader } = parse.records;
  const following = parse.role(parse.key(at + 1) === "-" ? at + 2 : at + 1);
  if (following === "highest" || following === "lowest" || parse.isNumber(at + 1)) return true;
  if (at === 0 && parse.key(1) === ",") return true;
  return options.length === 0 && labels.hits(reader.lexicon.word(text.toLowerCase())).length > 0;
}

function readIdleNumber(value: StatedValue): boolean {
  if (!isPronounOne(value.parse, value.at) && !isIdleOrdinal(value)) return false;
  value.parse.used[value.at] = true;
  return true;
}

/** "The first to expire", "expires first". */
function readFirst({ parse, at, options }: StatedValue): boolean {
  const { quantity, key } = parse.token(at);
  if (!quantity?.ordinal || key !== "1" || at === 0 || options.length > 0) return false;
  const next = parse.key(at + 1);
  const isSuperlative = next === "to" || next === "," || next === "" || parse.key(at - 1).endsWith("s");
  if (isSuperlative) parse.add("extreme", at, at, []);
  return isSuperlative;
}

/** Beside one row's name, a number with a column's words around it is that row's cell. */
function isMeasureOfNamedRow({ parse, at, scores }: StatedValue): boolean {
  if (parse.key(at - 1) === "the" || THESE.has(parse.key(at - 1))) return false;
  const named = parse.mentions.filter((mention) => mention.first < at && isUniqueName(mention));
  const isNamed = (field: Field): boolean =>
    named.some(({ options }) => options.some(({ relation }) => relation === field.relation));
  for (const [field, score] of scores) if (score >= FIT.besideName && field.isBareNumber && isNamed(field)) return true;
  return false;
}

/** In "4 Widgets", where Widget names one row, the 4 is that row's cell. */
function precedesRowName({ parse, at, options }: StatedValue): boolean {
  const isRowName = ({ field, relation }: Option): boolean =>
    field?.isUnique === true && options.some((option) => option.relation === relation);
  return parse.mentions.some((next) => next.kind === "text" && next.first === at + 1 && next.options.some(isRowName));
}

/** In "500 of the units" the 500 is a cell when no result has that many rows. */
function exceedsAllRows({ parse, at, options }: StatedValue): boolean {
  if (options.length === 0 || parse.key(at + 1) !== "of" || THESE.has(parse.key(at - 1))) return false;
  const count = Number(parse.key(at));
  return parse.records.relations.every(
    ({ rows, envelope }) => count > Math.max(rows.length, envelope.total ?? 0, envelope.limit ?? 0),
  );
}

function mayCountRows(value: StatedValue): boolean {
  const { parse, at } = value;
  if (!isPlainInteger(parse.token(at)) || (parse.key(at) === "0" && !parse.isContent(at + 1))) return false;
  return !isMeasureOfNamedRow(value) && !precedesRowName(value) && !exceedsAllRows(value);
}

function seemsToCountRows(value: StatedValue): boolean {
  const { parse, at, held } = value;
  const token = parse.token(at);
  const isUnheldWord = held.length === 0 && isSpelledOut(token) && !token.bound && !isScopeValue(parse, at);
  return isUnheldWord || (!isLabelled(value) && looksLikeTally(parse, at));
}

function readTally(value: StatedValue): boolean {
  const { parse, at, scores } = value;
  const isTally = mayCountRows(value) && seemsToCountRows(value) !== parse.reread.has(at);
  if (isTally) parse.add("tally", at, at, []).scores = scores;
  return isTally;
}

function readScope(value: StatedValue): boolean {
  const { parse, at, options } = value;
  const { quantity, date } = parse.token(at);
  const isHeldDay = options.length > 0 && !quantity && date?.day !== undefined;
  if (isHeldDay || (!parse.hasHits(at) && isLabelled(value)) || !isScopeValue(parse, at)) return false;
  parse.used[at] = true;
  return true;
}

function readCell(value: StatedValue): boolean {
  if (value.options.length === 0) return false;
  addValue(value, value.options);
  return true;
}

/** "Is second", "ranks second", "second in sales". */
function statesRank(parse: Parse, at: number): boolean {
  if (parse.role(at - 1) === "copula" || parse.hitsAt(at + 1).some(namesMeasure)) return true;
  return parse.around(at, "phrase").some((index) => RANKING.test(parse.key(index)));
}

/** "The second" with no rank or sequence column to say otherwise is the second row. */
function readPosition({ parse, at }: StatedValue): boolean {
  if (!parse.token(at).quantity?.ordinal) return false;
  const row = Number(parse.key(at)) - 1;
  const hasRow = ({ rows, fields }: Relation): boolean => rows.length > Math.max(1, row) && fields.length > 1;
  const relations = parse.records.relations.filter(hasRow);
  if (relations.length === 0 || (statesRank(parse, at) && !relations.every(sortOf))) return false;
  const test = (other: number): boolean => other === row;
  const options = relations.map((relation) => ({ relation, field: undefined, rows: [row], test }));
  parse.add("given", at, at, options, true);
  return true;
}

/** Tried in order. Each returns whether it has settled the value. */
const READERS: readonly ((value: StatedValue) => boolean)[] = [
  readIdleNumber,
  readFirst,
  readTally,
  readOnOrBeforeOrAfter,
  readBounded,
  readBeforeOrAfter,
  readScope,
  readCell,
  readPosition,
];

function reportUnbound({ parse, at, held, scores }: StatedValue): void {
  const token = parse.token(at);
  const { cells, arguments: given } = parse.records;
  parse.used[at] = true;
  if (held.some(({ field }) => field?.echoes) || given.some(({ tokens }) => tokens[0]?.key === token.key)) {
    parse.report("echoed-argument", token, () => `${token.text} only repeats an argument of the query.`);
    return;
  }
  const [other] = token.quantity ? cells.withMagnitude(token) : [];
  const quantity = other?.field.quantity(other.rows[0] ?? 0);
  if (other && quantity?.amount === token.key) {
    const unit = quantity.unit ? `in ${quantity.unit}` : "with no unit";
    parse.report("unit-mismatch", token, () => `The evidence has ${token.key} under ${other.field.name}, ${unit}.`);
  } else parse.add("value", at, at, []).scores = scores;
}

/** An echoed figure is no evidence, and an ordinal needs a column of ranks or one that the words name. */
function mayBeReadFrom(field: Field, isOrdinal: boolean, scores: Scores): boolean {
  if (field.isCode) return true;
  if (field.echoes && field.kind !== "date") return false;
  return !isOrdinal || (scores.get(field) ?? 0) > FIT.ordinal || field.read(0).tokens[0]?.quantity?.ordinal === true;
}

function readValue(parse: Parse, at: number, scores: Scores): void {
  const held = holdersOf(parse, at);
  const isOrdinal = parse.token(at).quantity?.ordinal === true;
  const options = held.filter(({ field }) => mayBeReadFrom(field as Field, isOrdinal, scores));
  const value = { parse, at, scores, held, options };
  if (!READERS.some((read) => read(value))) reportUnbound(value);
}

/** Only values of one kind compete for the words between them. */
function kindOf(parse: Parse, at: number): string {
  if (parse.hasHits(at) && isScopeValue(parse, at) && holdersOf(parse, at).length === 0) return "label";
  if (yearOf(parse.token(at))) return "year";
  return isWholeOfPart(parse, at) ? "whole" : parse.token(at).kind;
}

/** Numbers, dates and times that no text cell has taken. */
export function findValues(parse: Parse): void {
  const free: number[] = [];
  for (let at = 0; at < parse.tokens.length; at++) {
    const { quantity, date, time } = parse.token(at);
    if (!parse.used[at] && (quantity || date || time)) free.push(at);
  }
  const scores = new Map<number, Scores>();
  for (const indexes of groupBy(free, (at) => kindOf(parse, at)).values()) {
    const extents = indexes.map((at) => ({ first: at, last: at }));
    const found = scoreLabels(parse, extents);
    for (const [value, at] of indexes.entries()) scores.set(at, found[value] as Scores);
  }
  for (const at of free) readValue(parse, at, scores.get(at) as Scores);
}
