/** A number of rows is a place too: the rows that fit, the rows shown, or the rows left out. */

import { isIn } from "../claims/alignment.js";
import { mayCount } from "../claims/figures.js";
import { type Frame, hasRow, type Mention, selectRows } from "../claims/mention.js";
import type { Reading } from "../claims/reading.js";
import { truthOf } from "../claims/states.js";
import type { Field, Relation } from "../evidence/relation.js";
import { flatMap } from "../lists.js";
import { meetsBound } from "../values/bounds.js";
import type { Token } from "../values/token.js";
import { endsInS } from "../values/token-queries.js";
import type { Candidate } from "./scorer.js";

export interface CountCandidate extends Candidate {
  readonly relation: Relation;
  /** How many rows fit, if the result shows that. */
  readonly count: number | undefined;
  /** The words leave every row in, so what is counted may be what the draft goes on to list. */
  readonly isUnfiltered: boolean;
  /** It is the 5 of "showing 5 of 59" where more were fetched, so the draft must name that many. */
  readonly isPage: boolean;
  /** The words that say what is counted. */
  readonly counted: readonly Token[];
}

/** Whether a mention, denied or not, is true of a row. */
function isTrueOf({ kind, denial, options }: Mention, relation: Relation, row: number): boolean {
  const own = options.filter(({ field }) => field.relation === relation);
  const holds = own.some(({ field, rows }) => (kind === "state" ? truthOf(field, row) : hasRow(rows, row)));
  return own.length === 0 || holds === !denial;
}

/** It says that a column has a value. A column of text is mostly just named, unless by a verb: "are flagged". */
export const isSetState = ({ kind, last, options }: Mention): boolean =>
  kind === "state" && (last.word?.form === "past" || options.every(({ field }) => field.kind !== "text"));

/** The rows that fit some mentions, with their denials, and the columns that they say are set. */
export function rowsFitting(relation: Relation, mentions: readonly Mention[], reading: Reading): readonly number[] {
  const saysSet = (one: Mention): boolean =>
    isSetState(one) && !one.binds && one.last.at >= (reading.clauseOf(one.last)?.finite?.at ?? 0);
  const tests = mentions.filter((mention) => mention.denial ?? saysSet(mention));
  const rows = selectRows(relation, mentions, reading.facts.joins);
  return tests.length > 0 ? rows.filter((row) => tests.every((mention) => isTrueOf(mention, relation, row))) : rows;
}

/** What a count's own phrase says of the rows up to any colon, and its clause's predicate if it is the subject. */
function saidOf(count: Mention, reading: Reading): Mention[] {
  const { phrase, at, clause } = count.first;
  const { finite, tokens } = reading.clauseOf(count.first);
  const end = tokens.find((token) => token.key === ":" && token.at > at)?.at ?? reading.tokens.length;
  const [frame] = reading.frames[phrase] ?? [];
  const isSaid = ({ first, frames }: Mention): boolean =>
    first.phrase === phrase
      ? first.at > at || !frame || frames.includes(frame)
      : first.phrase === finite?.phrase && at < finite.at && first.at >= finite.at;
  const own = reading.mentions.filter((mention) => mention !== count && mention.first.at < end && isSaid(mention));
  return [...own, ...reading.filters.filter(({ first }) => first.clause === clause)];
}

/** "17 in total", "a total of 17". */
const isTotal = ({ at, phrase }: Token, tokens: readonly Token[]): boolean =>
  tokens.slice(Math.max(0, at - 2), at + 4).some((token) => token.phrase === phrase && token.is("summing"));

const isRowsName = ({ options }: Mention): boolean => options.every(({ field }) => field.isUnique);

/** The question, if the draft opens with a count and says no more of the rows: "Two." or "There are two patients." */
function questionCounted({ first }: Mention, said: readonly Mention[], reading: Reading): Reading | undefined {
  const { counting, previous } = reading.context;
  const isBare = reading.tokens.every(
    (token) =>
      token === first ||
      token.phrase > first.phrase ||
      !token.isContent ||
      token.is("row") ||
      (token.quantity && opensShare(first, reading.tokens)) ||
      (token.group === first.group && isIn(token, counting?.tokens ?? [])),
  );
  return !previous && isBare && !said.some(({ binds }) => binds) ? counting : undefined;
}

/** Each set of rows that the words could mean, the plainest first. "Of the five" is the whole that is spoken of. */
function rowsMeant(
  { first }: Mention,
  said: readonly Mention[],
  frame: Frame,
  relation: Relation,
  reading: Reading,
): (readonly number[])[] {
  const isWhole =
    first.lead?.key === "of" || ["demonstrative", "article"].includes(reading.tokens[first.at - 1]?.role ?? "");
  const isEarlier = (other: Mention): boolean =>
    reading.mentions.includes(other)
      ? other.first.at < first.at
      : other.options.some(({ field }) => field.relation !== relation || !field.isUnique);
  const carried = frame.mentions.filter((other) => other.isNaming && other.binds && isEarlier(other));
  const kinds = said.filter(
    (other) => other.first.group === first.group && other.options.every(({ field }) => !field.isUnique),
  );
  return [
    isTotal(first, reading.tokens) && carried.some(isRowsName) ? said : [...carried, ...said],
    said,
    ...(isWhole ? [carried, kinds] : []),
  ].map((filter) => rowsFitting(relation, filter, reading));
}

/** The 3 of "3 of the 87". */
const opensShare = ({ at }: Token, tokens: readonly Token[]): boolean =>
  tokens[at + 1]?.key === "of" && tokens.slice(at + 2, at + 4).some(({ quantity }) => quantity);

/** Each number that the words could rightly give of those rows, the plainest first. */
function countsOf(
  word: Token,
  fitting: readonly (readonly number[])[],
  named: readonly Field[],
  relation: Relation,
  { tokens }: Reading,
): number[] {
  const { complete, total, limit } = relation.envelope;
  const [previous, next, shown, stated] = [
    tokens[word.at - 1],
    tokens[word.at + 1],
    relation.rows.length,
    Number(word.key),
  ];
  const around = tokens.filter(({ phrase, at }) => phrase === word.phrase && at < word.at + 4);
  if (limit !== undefined && around.some((token) => token.is("upper-limit"))) return [limit];
  const isPart = opensShare(word, tokens);
  const isWhole = word.lead?.key === "of" && tokens.some(({ quantity, at }) => quantity && at < word.at);
  const isLeftover = previous?.is("leftover") || next?.is("leftover");
  const isShown = !isWhole && (isPart || tokens.some((token) => token.is("shown") && token.clause === word.clause));
  const isUnfiltered = fitting.some((rows) => rows.length === shown);
  const distinct = (rows: readonly number[]): number[] =>
    named.map((field) => new Set(rows.map((row) => field.raw(row))).size);
  const counts = complete || isShown ? flatMap(fitting, (rows) => [rows.length, ...distinct(rows)]) : [];
  if (!complete && isUnfiltered && total !== undefined && !isPart) counts.unshift(isLeftover ? total - shown : total);
  // "The first two" and "the other two" count what the draft lists, which is checked row by row.
  const isPicked =
    previous?.is("shown") || previous?.is("leftover") || next?.role === "highest" || (isLeftover && complete);
  if (isPicked && !isPart && stated < shown && fitting.some(({ length }) => stated <= length)) counts.push(stated);
  return counts;
}

function signalsOf(word: Token, counted: readonly Token[], reading: Reading): string[] {
  const isMeasure = ({ at }: Token): boolean =>
    reading.labels[at]?.some(
      ({ owner: { field, term } }) => field.kind === "number" && !field.isCode && term.part === "name",
    ) === true;
  const signals = ["count", /\d/.test(word.text) ? "count in digits" : "count in words"];
  if (counted.length === 0) signals.push(reading.tokens[word.at + 1]?.key === "of" ? "count of" : "count of nothing");
  else if (endsInS(counted.at(-1))) signals.push("count of a plural");
  if (counted.some((token) => token.is("row"))) signals.push("count of rows");
  if (counted.some(isMeasure)) signals.push("count of a measure");
  if (word.at < (reading.clauseOf(word).finite?.at ?? 1)) signals.push("count as subject");
  if (opensShare(word, reading.tokens)) signals.push("count of a whole");
  if (counted.length === 0 && reading.tokens[word.at - 1]?.role === "article") signals.push("count of them all");
  if (isTotal(word, reading.tokens)) signals.push("count in total");
  if (word.quantity?.unit) signals.push("count with a unit");
  if (reading.statement.leads) signals.push("count that leads");
  return signals;
}

export function countCandidates(mention: Mention, frame: Frame, reading: Reading): CountCandidate[] {
  const { first } = mention;
  const { tokens, facts, labels } = reading;
  if (!mayCount(first, tokens)) return [];
  const counted = tokens.filter(
    ({ at, group, word, isContent }) =>
      at > first.at && group === first.group + Number(opensShare(first, tokens)) && word && isContent,
  );
  const said = saidOf(mention, reading);
  const asked = questionCounted(mention, said, reading);
  const many = asked?.tokens.find(({ key }) => key === "many");
  const labelled = (many && asked?.labels[many.at + 1]) || flatMap(counted, ({ at }) => labels[at] ?? []);
  // It asks about something that the rows do not name, so no count of them is the answer.
  const isUnread = !!asked?.tokens.some(({ isName, isContent, at }) => isName && isContent && !asked.accounted[at]);
  const earlier = frame.mentions.filter(
    (one) => one.isNaming && one.first.at < first.at && reading.mentions.includes(one),
  );
  const lists = facts.relations.filter(({ parent, item, rows }) => parent || item.kind === "table" || rows.length > 1);
  return lists.map((relation) => {
    const signals = signalsOf(first, counted, reading);
    const isName = (field: Field): boolean =>
      field.relation === relation && (field.kind === "text" || field.kind === "date" || field.isCode);
    const named = labelled.map(({ owner }) => owner.field).filter(isName);
    const isTitled = counted.some((token) => facts.scope.find(token).some(({ owner }) => owner.relation === relation));
    const namesRow = said.some(
      ({ binds, options }) => binds && options.some(({ field }) => isName(field) && field.isUnique),
    );
    if (isTitled || named.length > 0) signals.push("count of its rows");
    if (relation.rows.length === 1) signals.push("count of one row");
    else if (namesRow) signals.push("count beside a row's name");
    else if (selectRows(relation, earlier, facts.joins).length === 1) signals.push("count after a row's name");
    if (relation.fields.length === 1 && !isTitled) signals.push("count of an unnamed list");
    if (first.lead && first.lead.key !== "of") signals.push("count after a preposition");
    const meant = asked && (isUnread ? [] : rowsFitting(relation, [...asked.mentions, ...asked.filters], asked));
    const fitting = meant ? [meant, meant] : rowsMeant(mention, said, frame, relation, reading);
    const counts = countsOf(first, fitting, named, relation, reading);
    const orders = counts.map((count) => Math.sign(count - Number(first.key)));
    const isCount = !isUnread && orders.some((order) => (first.bound ? meetsBound(first.bound, order) : order === 0));
    const isUnfiltered = fitting[1]?.length === relation.rows.length;
    const isPage =
      !isCount &&
      isUnfiltered &&
      !relation.envelope.complete &&
      signals.includes("count of a whole") &&
      Number(first.key) < relation.rows.length;
    return { relation, counted, count: counts[0], isUnfiltered, isPage, signals, holds: isCount || isPage };
  });
}
