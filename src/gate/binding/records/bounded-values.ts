import type { Field } from "../../evidence/relation.js";
import { best } from "../../lists.js";
import { wordSet } from "../../rulebook/grammar.js";
import { meetsBound } from "../../values/bounds.js";
import { compareValues, yearOf } from "../../values/compare.js";
import { compareDecimals } from "../../values/decimal.js";
import type { Bound, Token } from "../../values/token.js";
import { MATCH } from "./label-index.js";
import { type Mention, optionOn, type Parse } from "./mention.js";
import { isScopeValue } from "./scope-values.js";
import { counterpart, unitFits } from "./value-match.js";
import { addValue, type StatedValue } from "./value-options.js";

const CEILINGS = wordSet(
  "within max maximum limit cap ceiling upto allowance threshold coverage window sla deadline allowed",
);
const FLOORS = wordSet("min minimum floor threshold required notice");
const DURATIONS = wordSet("minute hour day week month year");
const SAMPLE_ROWS = 12;
/** Lets a column that no word points to win when it is the only one that can be compared. */
const COMPARABLE = 0.001;

const isCeiling = (bound: Bound): boolean => bound === "atMost" || bound === "within";

/** Negative when the cell is below the limit; undefined when the two cannot be compared. */
function compareToLimit(parse: Parse, limit: Token, field: Field, row: number): number | undefined {
  const quantity = field.quantity(row);
  if (limit.quantity && quantity)
    return unitFits(limit.quantity, quantity, field, parse) ? compareDecimals(quantity.amount, limit.key) : undefined;
  const cell = counterpart(limit, field, row);
  return cell && compareValues(cell, limit);
}

/** Compares one column with a stated limit. The words must choose the column, since the limit is in no cell. */
function addThreshold({ parse, at, scores }: StatedValue, bound: Bound): Mention | undefined {
  const order = (field: Field, row: number): number | undefined => compareToLimit(parse, parse.token(at), field, row);
  const isComparable = (field: Field): boolean =>
    !field.isCode &&
    !field.echoes &&
    field.relation.allRows.slice(0, SAMPLE_ROWS).some((row) => order(field, row) !== undefined);
  const fields = best(parse.records.fields.filter(isComparable), (field) => COMPARABLE + (scores.get(field) ?? 0));
  const isAmbiguous = new Set(fields.map((field) => field.relation)).size < fields.length;
  if (fields.length === 0 || isAmbiguous) return undefined;
  const options = fields.map((field) => optionOn(field, (row) => meetsBound(bound, order(field, row) ?? Number.NaN)));
  return parse.add("threshold", at, at, options);
}

/** "Up to 40 hours" repeats a cell only if that column is itself a ceiling. */
function statesOwnBound(field: Field, bound: Bound): boolean {
  if (isCeiling(bound)) return field.has(CEILINGS);
  return bound === "about" || (bound === "atLeast" && field.has(FLOORS));
}

/** "Repaid over 60 months" means "in the course of". */
function isOverPeriod(parse: Parse, at: number): boolean {
  if (!DURATIONS.has(parse.token(at).quantity?.unit ?? "") || parse.isContent(at + 1)) return false;
  return parse.role(at - 2) !== "copula" && parse.key(at - 2) !== "for";
}

/** The bound is only apparent: "$900 over 12 visits", "repaid over 60 months", "a maximum of 40". */
function isPlainValue({ parse, at, options }: StatedValue): boolean {
  const isHeld = options.length > 0;
  if (parse.key(at - 1) === "of") return isHeld && !parse.token(at - 1).absorbed;
  if (parse.key(at - 1) !== "over") return false;
  if (isHeld) return parse.isValue(at - 2) || isOverPeriod(parse, at);
  const hasVerb = parse.verbs.has(parse.token(at).clause);
  return isOverPeriod(parse, at) && hasVerb && parse.mentions.some(({ kind }) => kind === "value");
}

/** An estimate is no test of a column, and nor is "up to" put before a cell's own value. */
function isTestable({ parse, at, options }: StatedValue, bound: Bound): boolean {
  if (bound === "about" || bound === "nearly") return false;
  return options.length === 0 || !isCeiling(bound) || parse.key(at - 1) === "most" || isScopeValue(parse, at);
}

/** "Up to 50" would misstate a column of ceilings that says 40, though 40 is under it. */
function restatesCeiling({ options }: Mention, bound: Bound): boolean {
  return bound !== "over" && bound !== "under" && options.some(({ field }) => field?.has(CEILINGS));
}

function addLimit(value: StatedValue, bound: Bound): void {
  const { parse, at } = value;
  const token = parse.token(at);
  const threshold = isTestable(value, bound) ? addThreshold(value, bound) : undefined;
  const isSupported = threshold ? !restatesCeiling(threshold, bound) : isScopeValue(parse, at);
  parse.used[at] = true;
  if (!isSupported)
    parse.report("bound-mismatch", token, () => `The evidence does not give ${token.text} as a limit or an estimate.`);
}

/** "Over 90 days", "at most 5", "about 40". */
export function readBounded(value: StatedValue): boolean {
  const { parse, at, options } = value;
  const { bound } = parse.token(at);
  if (!bound) return false;
  const isColumnName = parse.key(at - 1) === "over" && parse.hasHits(at) && isScopeValue(parse, at);
  if (isColumnName) {
    parse.used[at] = true;
    return true;
  }
  const exact = options.filter(({ field }) => statesOwnBound(field as Field, bound));
  if (isPlainValue(value)) addValue(value, options);
  else if (exact.length > 0) addValue(value, exact);
  else addLimit(value, bound);
  return true;
}

/** "On or before May 3". */
export function readOnOrBeforeOrAfter(value: StatedValue): boolean {
  const { parse, at } = value;
  const side = parse.key(at - 1);
  if (side !== "before" && side !== "after") return false;
  if (!parse.token(at).date || parse.key(at - 3) !== "on" || parse.key(at - 2) !== "or") return false;
  if (addThreshold(value, side === "before" ? "atMost" : "atLeast")) parse.used.fill(true, at - 3, at);
  return true;
}

/** "Before May 3", "after 2024", unless the word is a column's own, as in `best_before`. */
export function readBeforeOrAfter(value: StatedValue): boolean {
  const { parse, at } = value;
  const token = parse.token(at);
  const side = parse.key(at - 1);
  if (side !== "before" && side !== "after") return false;
  if (token.quantity?.unit || !(token.date || yearOf(token))) return false;
  if (parse.hitsAt(at - 1).some(({ match }) => match === MATCH.same)) return false;
  if (addThreshold(value, side === "before" ? "under" : "over") || isScopeValue(parse, at))
    parse.used.fill(true, at - 1, at + 1);
  return true;
}
