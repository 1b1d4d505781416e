import type { Field, Relation } from "../../evidence/relation.js";
import { wordSet } from "../../rulebook/grammar.js";
import { dateAgrees, dateOf } from "../../values/compare.js";
import type { Token } from "../../values/token.js";
import { MATCH } from "./label-index.js";
import type { Parse } from "./mention.js";
import type { Argument } from "./records.js";

const NAMES_A_LIMIT = /min|max|threshold|limit|above|below|over|under|days|since|within|least|most|amount|amt/i;
const NAMES_A_FLOOR = /min|above|over|least/i;
const NAMES_A_CEILING = /max|below|under|most/i;
const NAMES_A_RANGE_END = /after|before|since|from|to$|until|start|end|min|max/i;
const BEFORE_RANGE_END = wordSet("after before since from to until through between and by - – ending starting");
const BEFORE_PERIOD = wordSet("next last past previous coming");
/** Where a word that goes with a number may stand, counted from the number. */
const BEFORE = [-1, -2];
const BESIDE = [-1, -2, 1];
const SAMPLE_ROWS = 50;
const SHORTEST_NAME = 4;

function repeats(stated: Token, given: Token): boolean {
  const statedDate = dateOf(stated);
  const givenDate = statedDate && dateOf(given);
  if (statedDate && givenDate) return dateAgrees(statedDate, givenDate);
  if (stated.term !== given.term) return false;
  return !stated.quantity?.unit || !given.quantity?.unit || stated.quantity.unit === given.quantity.unit;
}

function repeatsAny(stated: Token, given: readonly Token[]): boolean {
  for (const token of given) if (repeats(stated, token)) return true;
  return false;
}

/** A number that is no year means nothing without the words around it. */
const isBareNumber = (token: Token): boolean => token.quantity !== undefined && !dateOf(token);

/** Reads the first text cells that the query found, leaving out those that it only hands back. */
function sampleFetched<Value>(relation: Relation, read: (field: Field, row: number) => Value): Value[] {
  return relation.fields
    .filter((field) => field.kind === "text" && !field.echoes)
    .flatMap((field) => relation.allRows.slice(0, SAMPLE_ROWS).map((row) => read(field, row)));
}

const formOf = (id: string): string => id.replace(/\d/g, "0");

/** The rows have ids of this very form, and none of them is this one. */
function isAnotherId({ key }: Token, relation: Relation): boolean {
  const ids = sampleFetched(relation, (field, row) => String(field.raw(row)).toLowerCase());
  return ids.map(formOf).includes(formOf(key)) && !ids.includes(key);
}

/** A number inside a longer argument is a part of that name, so it needs its neighbour. */
function keepsNeighbour(parse: Parse, at: number, given: readonly Token[]): boolean {
  const isKept = (index: number, step: number): boolean =>
    given[index + step]?.word !== undefined && given[index + step]?.term === parse.tokens[at + step]?.term;
  return given.some((token, index) => repeats(parse.token(at), token) && (isKept(index, -1) || isKept(index, 1)));
}

/** "The next 30 days", or "at least 500" for `min_balance`. */
function restatesLimit(parse: Parse, at: number, name: string): boolean {
  const { bound } = parse.token(at);
  if (bound === "within" || BEFORE_PERIOD.has(parse.key(at - 1))) return true;
  return NAMES_A_FLOOR.test(name) ? bound === "atLeast" : NAMES_A_CEILING.test(name) && bound === "atMost";
}

/** "Site 204". */
function followsItsName(parse: Parse, at: number, relation: Relation): boolean {
  if (parse.token(at).quantity?.unit || !parse.isContent(at - 1)) return false;
  return parse.hitsAt(at - 1).some((hit) => hit.relation === relation);
}

function isArgumentValue(parse: Parse, at: number, { name, tokens, relation, isSearch }: Argument): boolean {
  const token = parse.token(at);
  if (isSearch || !repeatsAny(token, tokens)) return false;
  // One end of a range of dates must be said as one, and not as the day that something happened.
  if (token.date?.day !== undefined && NAMES_A_RANGE_END.test(name))
    return BEFORE_RANGE_END.has(parse.key(at - 1)) || parse.tokens[at + 2]?.date !== undefined;
  if (token.kind === "id") return !isAnotherId(token, relation);
  if (!isBareNumber(token)) return true;
  if (tokens.length > 1) return keepsNeighbour(parse, at, tokens);
  return NAMES_A_LIMIT.test(name) ? restatesLimit(parse, at, name) : followsItsName(parse, at, relation);
}

/** A bare number needs the unit that the name gives it, or a word of the name beside it. */
function isInColumnName(parse: Parse, at: number, field: Field): boolean {
  const token = parse.token(at);
  if (!repeatsAny(token, field.values)) return false;
  if (!isBareNumber(token)) return true;
  const unit = token.quantity?.unit;
  if (unit && field.values.some(({ key, quantity }) => key === token.key && quantity?.unit === unit)) return true;
  const steps = unit || field.values.length > 1 ? BESIDE : BEFORE;
  return steps.some((step) => parse.isContent(at + step) && parse.pointsTo(at + step, field, MATCH.related));
}

function isInTitle(parse: Parse, at: number, { names }: Relation): boolean {
  const token = parse.token(at);
  if (!names.some(({ values }) => repeatsAny(token, values))) return false;
  if (!isBareNumber(token) || token.bound) return true;
  return BEFORE.some((step) => parse.isContent(at + step) && parse.pointsToRows(at + step));
}

/** A value that is part of a column's name, a title or a query's scope: the 9001 of "ISO 9001", or "site 204". */
export function isScopeValue(parse: Parse, at: number): boolean {
  const { records } = parse;
  return (
    records.fields.some((field) => isInColumnName(parse, at, field)) ||
    records.relations.some((relation) => isInTitle(parse, at, relation)) ||
    records.arguments.some((argument) => isArgumentValue(parse, at, argument))
  );
}

const spellingOf = (tokens: readonly Token[]): string => tokens.map(({ key }) => key).join(" ");

/** A fetched cell that starts like the argument but differs from it says that the query found something else. */
function isContradicted({ tokens, relation }: Argument): boolean {
  const [first] = tokens;
  if (!first?.capital || first.key.length < SHORTEST_NAME) return false;
  const cells = sampleFetched(relation, (field, row) => field.read(row).tokens);
  const alike = cells.filter(([word]) => word?.key.startsWith(first.key));
  const whole = spellingOf(tokens);
  return alike.length > 0 && !alike.some((cell) => spellingOf(cell).includes(whole));
}

function isArgumentWord(token: Token, argument: Argument): boolean {
  const isGiven = argument.tokens.some(({ term }) => term === token.term || token.word?.synonyms.includes(term));
  if (!isGiven || (argument.isSearch && token.capital)) return false;
  if (token.kind === "id") return !isAnotherId(token, argument.relation);
  return !token.capital || !isContradicted(argument);
}

/** Whether a word or id names what the query asked for, and so what its rows are about. */
export function isScopeWord(parse: Parse, at: number): boolean {
  const token = parse.tokens[at];
  return token !== undefined && parse.records.arguments.some((argument) => isArgumentWord(token, argument));
}

/** Whether a mention only repeats a title or an argument, and so is true of the rows that were not returned too. */
export function restatesScope(parse: Parse, at: number): boolean {
  return isScopeWord(parse, at) || (parse.isValue(at) ? isScopeValue(parse, at) : parse.pointsToRows(at));
}

/** Whether the word repeats an argument that the rows need not be about. */
export function isUnsafeEcho(parse: Parse, at: number): boolean {
  const { term } = parse.token(at);
  return parse.records.arguments
    .filter(({ tokens }) => tokens.some((given) => given.term === term))
    .some((argument) => argument.isSearch || isContradicted(argument));
}
