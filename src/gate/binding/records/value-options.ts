import { type Entry, rowsHolding } from "../../evidence/cell-index.js";
import type { Field } from "../../evidence/relation.js";
import { best, groupBy } from "../../lists.js";
import { wordSet } from "../../rulebook/grammar.js";
import { yearOf } from "../../values/compare.js";
import { type Option, optionOn, type Parse, type Scores, scoreOf } from "./mention.js";
import { valueAgrees } from "./value-match.js";

const DOWNWARD = wordSet("lower below under less overdrawn credit short behind lost");
const DOWNWARD_REACH = 5;
/** How far back the "of" of "3 of the open 40" may be. */
const OF_REACH = 4;

/** A value of the draft, with all that is needed to decide how to read it. */
export interface StatedValue {
  readonly parse: Parse;
  readonly at: number;
  /** How well the words around it fit each column. */
  readonly scores: Scores;
  /** Every column that holds it. */
  readonly held: readonly Option[];
  /** Those that it may be read from. */
  readonly options: readonly Option[];
}

/** "Fell 2%" and "$5 overdrawn" may state a negative cell; "fell to 2%" may not. */
function saysDown(parse: Parse, at: number): boolean {
  if (!parse.isNumber(at) || parse.key(at - 1) === "to") return false;
  return parse.around(at, "phrase").some((index) => {
    const { role, key, absorbed } = parse.token(index);
    return (role === "fall" || DOWNWARD.has(key)) && !absorbed && Math.abs(index - at) <= DOWNWARD_REACH;
  });
}

/** The columns that hold the value at `at`. */
export function holdersOf(parse: Parse, at: number): Option[] {
  const token = parse.token(at);
  const { cells } = parse.records;
  const isDown = saysDown(parse, at);
  const agrees = (field: Field, row: number): boolean => valueAgrees(token, field, row, parse, isDown);
  const numbers = token.quantity ? cells.withMagnitude(token) : [];
  // Equal numbers may differ in unit from row to row; equal dates cannot.
  const agreeing: Entry[] =
    token.quantity && !yearOf(token)
      ? numbers.filter(({ field, rows }) => rows.some((row) => agrees(field, row)))
      : [...numbers, ...cells.moments].filter(({ field, rows }) => agrees(field, rows[0] ?? 0));
  return [...groupBy(agreeing, (entry) => entry.field)].map(([field, held]) =>
    optionOn(field, (row) => agrees(field, row), rowsHolding(held)),
  );
}

/** Of the columns that hold a value, those that its words fit best within each relation. */
export function bestFitting(options: readonly Option[], scores: Scores): Option[] {
  return [...groupBy(options, (option) => option.relation).values()]
    .flatMap((rivals) => best(rivals, (option) => 1 + scoreOf(scores, option)))
    .sort((a, b) => scoreOf(scores, b) - scoreOf(scores, a));
}

/** The 40 of "3 of the 40" or "3 out of 40". */
export function isWholeOfPart(parse: Parse, at: number): boolean {
  let of = at - 1;
  while (at - of < OF_REACH && parse.tokens[of]?.word && parse.key(of) !== "of") of--;
  if (parse.key(of) !== "of" || !parse.isNumber(at) || yearOf(parse.token(at))) return false;
  const part = parse.tokens[parse.key(of - 1) === "out" ? of - 2 : of - 1];
  if (!part?.quantity || part.quantity.ordinal || part.quantity.unit === "%") return false;
  return Number(part.key) <= Number(parse.key(at));
}

/** Reads the value as a repeated cell. */
export function addValue({ parse, at, scores }: StatedValue, options: readonly Option[]): void {
  const isWhole = isWholeOfPart(parse, at);
  // The words around a whole are about its part, so the column that they fit least comes first.
  const fitting = isWhole
    ? options.toSorted((a, b) => scoreOf(scores, a) - scoreOf(scores, b))
    : bestFitting(options, scores);
  const names = !parse.isNumber(at) || fitting.some(({ field }) => field?.isCode || field?.kind === "date");
  const mention = parse.add("value", at, at, fitting, names);
  mention.scores = scores;
  mention.holders = options;
  mention.isWhole = isWhole;
}
