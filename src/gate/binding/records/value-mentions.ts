import type { Entry } from "../../evidence/cell-index.js";
import type { Field } from "../../evidence/relation.js";
import { best, groupBy } from "../../lists.js";
import { wordSet } from "../../rulebook/grammar.js";
import { meetsBound } from "../../values/bounds.js";
import { compareValues, yearOf } from "../../values/compare.js";
import { compareDecimals } from "../../values/decimal.js";
import type { Bound, Token } from "../../values/token.js";
import { scoreLabels } from "./label-scores.js";
import type { Mention, Option, Parse } from "./mention.js";
import { sortOf } from "./ordering.js";
import { isScopeValue } from "./scope-values.js";
import { looksLikeTally } from "./tally-mentions.js";
import { counterpart, unitFits, valueAgrees } from "./value-match.js";

const CEILINGS = wordSet(
  "within max maximum limit cap ceiling upto allowance threshold coverage window sla deadline allowed",
);
const FLOORS = wordSet("min minimum floor threshold required notice");

type Scores = ReadonlyMap<Field, number>;

export function saysDown(parse: Parse, at: number): boolean {
  return parse
    .around(at, "phrase")
    .some(
      (index) =>
        (parse.tokens[index]?.role === "fall" ||
          /^(?:lower|below|under|less|overdrawn|credit|short|behind|lost)$/.test(parse.key(index))) &&
        !parse.tokens[index]?.absorbed &&
        Math.abs(index - at) <= 5 &&
        parse.key(at - 1) !== "to",
    );
}

/** Of the columns that hold a value, those that its words fit best within each relation. */
export function bestFitting(options: readonly Option[], scores: Scores): Option[] {
  const fitting = [...groupBy(options, (option) => option.relation).values()].flatMap((rivals) =>
    best(rivals, (option) => 1 + (scores.get(option.field as Field) ?? 0)),
  );
  return fitting.sort((a, b) => (scores.get(b.field as Field) ?? 0) - (scores.get(a.field as Field) ?? 0));
}

function holders(parse: Parse, at: number): Option[] {
  const token = parse.tokens[at] as Token;
  const { cells } = parse.records;
  const down = token.quantity !== undefined && saysDown(parse, at);
  const entries: readonly Entry[] = token.quantity
    ? yearOf(token)
      ? [...cells.withMagnitude(token), ...cells.moments]
      : cells.withMagnitude(token)
    : cells.moments;
  const test =
    (field: Field) =>
    (row: number): boolean =>
      valueAgrees(token, field, row, parse, down);
  const agreeing = entries.filter((entry) =>
    token.quantity && !yearOf(token) ? entry.rows.some(test(entry.field)) : test(entry.field)(entry.rows[0] ?? 0),
  );
  return [...groupBy(agreeing, (entry) => entry.field)].map(([field, held]) => ({
    relation: field.relation,
    field,
    rows: held.length === 1 ? held[0]?.rows : held.flatMap((entry) => entry.rows).sort((a, b) => a - b),
    test: test(field),
  }));
}

/** Compares one column with a stated limit. The words must choose the column, since the limit is in no cell. */
function addThreshold(parse: Parse, at: number, bound: Bound, scores: Scores): Mention | undefined {
  const token = parse.tokens[at] as Token;
  const orderIn = (field: Field, row: number): number | undefined => {
    const [cell, quantity] = [counterpart(token, field, row), field.quantity(row)];
    if (!token.quantity || !quantity) return cell && compareValues(cell, token);
    return unitFits(token.quantity, quantity, field, parse) ? compareDecimals(quantity.amount, token.key) : undefined;
  };
  const comparable = parse.records.fields.filter(
    (field) =>
      !field.isCode &&
      !field.echoes &&
      field.relation.allRows.slice(0, 12).some((row) => orderIn(field, row) !== undefined),
  );
  const fields = best(comparable, (field) => 0.001 + (scores.get(field) ?? 0));
  if (new Set(fields.map((field) => field.relation)).size !== fields.length || fields.length === 0) return undefined;
  const test =
    (field: Field) =>
    (row: number): boolean =>
      meetsBound(bound, orderIn(field, row) ?? Number.NaN);
  return parse.add(
    "threshold",
    at,
    at,
    fields.map((field) => ({ relation: field.relation, field, rows: undefined, test: test(field) })),
  );
}

/** "Up to 40 hours" repeats a cell only if that column is itself a ceiling. */
function statesOwnBound(field: Field, bound: Bound): boolean {
  if (bound === "about") return true;
  return bound === "atMost" || bound === "within" ? field.has(CEILINGS) : bound === "atLeast" && field.has(FLOORS);
}

function readBounded(parse: Parse, at: number, bound: Bound, options: readonly Option[], scores: Scores): void {
  const token = parse.tokens[at] as Token;
  if (parse.key(at - 1) === "over" && parse.hits[at]?.length && isScopeValue(parse, at)) {
    parse.used[at] = true;
    return;
  }
  const exact = options.filter((option) => statesOwnBound(option.field as Field, bound));
  // "Over 60 months" may mean "in the course of".
  const isDuring =
    parse.key(at - 1) === "over" &&
    /^(?:minute|hour|day|week|month|year)$/.test(token.quantity?.unit ?? "") &&
    !parse.tokens[at + 1]?.isContent &&
    parse.tokens[at - 2]?.role !== "copula" &&
    parse.key(at - 2) !== "for";
  const isAcross = parse.key(at - 1) === "over" && parse.tokens[at - 2]?.isValue === true && options.length > 0;
  if (
    isAcross ||
    (isDuring && parse.verbs.has(token.clause) && parse.mentions.some(({ kind }) => kind === "value")) ||
    (options.length > 0 && (isDuring || (parse.key(at - 1) === "of" && !parse.tokens[at - 1]?.absorbed)))
  )
    return addValue(parse, at, options, scores);
  if (exact.length > 0) return addValue(parse, at, exact, scores);
  const isLimit =
    bound !== "about" &&
    bound !== "nearly" &&
    !(
      options.length > 0 &&
      (bound === "atMost" || bound === "within") &&
      parse.key(at - 1) !== "most" &&
      !isScopeValue(parse, at)
    );
  const threshold = isLimit ? addThreshold(parse, at, bound, scores) : undefined;
  if (threshold?.options.every((option) => !option.field?.has(CEILINGS) || /^(?:over|under)$/.test(bound))) return;
  if (!threshold && isScopeValue(parse, at)) parse.used[at] = true;
  else {
    parse.used[at] = true;
    parse.report("bound-mismatch", token, () => `The evidence does not give ${token.text} as a limit or an estimate.`);
  }
}

function addValue(parse: Parse, at: number, options: readonly Option[], scores: Scores): void {
  const fitting =
    partOf(parse, at) === undefined
      ? bestFitting(options, scores)
      : options.toSorted((a, b) => (scores.get(a.field as Field) ?? 0) - (scores.get(b.field as Field) ?? 0));
  const token = parse.tokens[at] as Token;
  const names = !token.quantity || fitting.some(({ field }) => field?.isCode || field?.kind === "date");
  Object.assign(parse.add("value", at, at, fitting, names), {
    scores,
    holders: options,
    isWhole: partOf(parse, at) !== undefined,
  });
}

/** "The second" with no rank or sequence column to say otherwise is the second row. */
function addPosition(parse: Parse, at: number): boolean {
  const row = Number(parse.key(at)) - 1;
  const isRanking =
    (parse.hits[at + 1] ?? []).some(({ field }) => field?.kind === "number") ||
    parse.around(at, "phrase").some((index) => /^(?:rank|plac|finish|position)/.test(parse.key(index)));
  const relations = parse.records.relations.filter(
    (relation) => relation.rows.length > Math.max(1, row) && relation.fields.length > 1,
  );
  if (((isRanking || parse.tokens[at - 1]?.role === "copula") && !relations.every(sortOf)) || relations.length === 0)
    return false;
  parse.add(
    "given",
    at,
    at,
    relations.map((relation) => ({ relation, field: undefined, rows: [row], test: (other) => other === row })),
    true,
  );
  return true;
}

/** Beside one row's name, a number with a column's words around it is that row's cell. */
function isMeasureOfNamedRow(parse: Parse, at: number, scores: Scores): boolean {
  const named = parse.mentions.filter(
    (mention) => mention.kind === "text" && mention.first < at && mention.options.some(({ field }) => field?.isUnique),
  );
  return [...scores].some(
    ([field, score]) =>
      score >= 0.8 &&
      field.kind === "number" &&
      !field.isCode &&
      !field.unit &&
      named.some(({ options }) => options.some(({ relation }) => relation === field.relation)),
  );
}

function readValue(parse: Parse, at: number, scores: Scores): void {
  const token = parse.tokens[at] as Token;
  const held = holders(parse, at);
  const isSpeakable = ({ field }: Option): boolean => !field?.echoes || field.isCode || field.kind === "date";
  const options = held
    .filter(isSpeakable)
    .filter(
      ({ field }) =>
        !token.quantity?.ordinal ||
        field?.isCode ||
        (scores.get(field as Field) ?? 0) > 0.5 ||
        field?.read(0).tokens[0]?.quantity?.ordinal,
    );
  const previous = parse.tokens[at - 1];
  const countsRows =
    parse.hits[at + 1]?.some(({ field }) => !field || (field.index === 0 && field.kind === "text")) ||
    (at === 0 && /^\p{L}/u.test(token.text));
  const isLabelled = options.some(
    ({ field }) =>
      (scores.get(field as Field) ?? 0) >= (countsRows && field?.relation.rows.length !== 1 ? 1.15 : 0.55) &&
      (!field?.isCode || !looksLikeTally(parse, at)),
  );
  const isCount =
    /^\d+$/.test(token.key) &&
    (token.key !== "0" || parse.tokens[at + 1]?.isContent === true) &&
    (/^(?:the|these|those)$/.test(parse.key(at - 1)) || !isMeasureOfNamedRow(parse, at, scores)) &&
    !token.quantity?.unit &&
    !token.quantity?.ordinal &&
    !yearOf(token);
  const isUnheldWord = held.length === 0 && /^\p{L}/u.test(token.text) && !token.bound && !isScopeValue(parse, at);
  const countsNamedRow = parse.mentions.some(
    ({ kind, first, options: named }) =>
      kind === "text" &&
      first === at + 1 &&
      named.some(({ field }) => field?.isUnique && options.some((option) => option.relation === field.relation)),
  );
  const isTooMany =
    options.length > 0 &&
    parse.records.relations.every(
      ({ rows, envelope }) => Number(token.key) > Math.max(rows.length, envelope.total ?? 0, envelope.limit ?? 0),
    ) &&
    !/^(?:these|those)$/.test(parse.key(at - 1)) &&
    parse.key(at + 1) === "of";
  const isTally =
    isCount &&
    !countsNamedRow &&
    !isTooMany &&
    (isUnheldWord || (!isLabelled && looksLikeTally(parse, at))) !== parse.reread.has(at);
  const isInLabel =
    token.quantity?.ordinal &&
    parse.records.labels.hits(parse.records.reader.lexicon.word(token.text.toLowerCase())).length > 0 &&
    options.length === 0;
  const isPronoun =
    token.text === "one" &&
    /^(?:only|last|first|next|same|other|latest)$/.test(parse.key(at - 1)) &&
    !parse.tokens[at + 1]?.isContent;
  if (isInLabel || isPronoun) parse.used[at] = true;
  else if (
    token.quantity?.ordinal &&
    (parse.tokens[at + 1]?.quantity ||
      /^(?:highest|lowest)$/.test(parse.tokens[parse.key(at + 1) === "-" ? at + 2 : at + 1]?.role ?? ""))
  )
    parse.used[at] = true;
  else if (
    token.quantity?.ordinal &&
    !isLabelled &&
    token.key === "1" &&
    (parse.key(at + 1) === "to" || /^(?:,|)$/.test(parse.key(at + 1)) || previous?.key.endsWith("s")) &&
    at > 0 &&
    options.length === 0
  )
    parse.add("extreme", at, at, []);
  else if (token.quantity?.ordinal && at === 0 && parse.key(1) === ",") parse.used[at] = true;
  else if (isTally) parse.add("tally", at, at, []).scores = scores;
  else if (
    token.date &&
    parse.key(at - 3) === "on" &&
    parse.key(at - 2) === "or" &&
    /^(?:before|after)$/.test(previous?.key ?? "")
  ) {
    if (addThreshold(parse, at, previous?.key === "before" ? "atMost" : "atLeast", scores))
      parse.used.fill(true, at - 3, at);
  } else if (token.bound) readBounded(parse, at, token.bound, options, scores);
  else if (
    !token.quantity?.unit &&
    (token.date || yearOf(token)) &&
    /^(?:before|after)$/.test(previous?.key ?? "") &&
    !parse.hits[at - 1]?.some((hit) => hit.match === 1)
  ) {
    if (addThreshold(parse, at, previous?.key === "before" ? "under" : "over", scores) || isScopeValue(parse, at))
      parse.used.fill(true, at - 1, at + 1);
  } else if (
    (!isLabelled || parse.hits[at]?.length) &&
    isScopeValue(parse, at) &&
    (options.length === 0 || token.quantity || token.date?.day === undefined)
  )
    parse.used[at] = true;
  else if (options.length > 0) addValue(parse, at, options, scores);
  else if (!(token.quantity?.ordinal && addPosition(parse, at)))
    reportUnbound(
      parse,
      at,
      held.some(({ field }) => field?.echoes),
      scores,
    );
}

function reportUnbound(parse: Parse, at: number, isEcho: boolean, scores: Scores): void {
  const token = parse.tokens[at] as Token;
  const [other] = token.quantity ? parse.records.cells.withMagnitude(token) : [];
  const quantity = other?.field.quantity(other.rows[0] ?? 0);
  parse.used[at] = true;
  if (isEcho || parse.records.arguments.some(({ tokens }) => tokens[0]?.key === token.key)) {
    parse.report("echoed-argument", token, () => `${token.text} only repeats an argument of the query.`);
  } else if (quantity?.amount === token.key) {
    parse.report(
      "unit-mismatch",
      token,
      () =>
        `The evidence has ${quantity.amount} under ${other?.field.name}, ${quantity.unit ? `in ${quantity.unit}` : "with no unit"}.`,
    );
  } else parse.add("value", at, at, []).scores = scores;
}

/** For the 40 of "3 of the 40", where the 3 is. */
function partOf(parse: Parse, at: number): number | undefined {
  let of = at - 1;
  while (at - of < 4 && parse.tokens[of]?.word && parse.key(of) !== "of") of--;
  const part = parse.key(of - 1) === "out" ? of - 2 : of - 1;
  const isPair =
    parse.key(of) === "of" &&
    parse.tokens[part]?.quantity &&
    parse.tokens[at]?.quantity &&
    !yearOf(parse.tokens[at] as Token);
  return isPair &&
    !parse.tokens[part]?.quantity?.ordinal &&
    parse.tokens[part]?.quantity?.unit !== "%" &&
    Number(parse.key(part)) <= Number(parse.key(at))
    ? part
    : undefined;
}

/** Numbers, dates and times that no text cell has taken. */
export function findValues(parse: Parse): void {
  const isNamed = [...parse.used];
  const kindOf = (at: number): string => {
    const token = parse.tokens[at] as Token;
    if (parse.hits[at]?.length && isScopeValue(parse, at) && holders(parse, at).length === 0) return "label";
    return yearOf(token) ? "year" : partOf(parse, at) === undefined ? token.kind : "whole";
  };
  const free = parse.tokens.flatMap((token, at) =>
    !parse.used[at] && (token.quantity || token.date || token.time) ? [at] : [],
  );
  const scores = new Map<number, Scores>();
  for (const indexes of groupBy(free, kindOf).values()) {
    const found = scoreLabels(
      parse,
      indexes.map((at) => ({ first: at, last: at })),
      isNamed,
    );
    for (const [value, at] of indexes.entries()) scores.set(at, found[value] as Scores);
  }
  for (const at of free) readValue(parse, at, scores.get(at) as Scores);
}
