import type { Field, Relation } from "../../evidence/relation.js";
import { textField } from "../../evidence/sources.js";
import { best } from "../../lists.js";
import { wordSet } from "../../rulebook/grammar.js";
import { compareValues } from "../../values/compare.js";
import { compareDecimals } from "../../values/decimal.js";
import type { Token } from "../../values/token.js";
import { sameUnit } from "../../values/units.js";
import { isTelling, MATCH } from "./label-index.js";
import type { Parse, Scores } from "./mention.js";
import { MONEY } from "./value-match.js";

const ABOUT_TIME = wordSet(
  "latest newest earliest soonest later newer earlier sooner recent recently first last before after",
);
const ABOUT_AGE = wordSet("oldest older youngest younger");
const RANKS = wordSet("rank ranking position place priority");
const MERITS = wordSet(
  "score rating revenue sales margin growth return satisfaction csat nps conversion points wins accuracy conv uptime yield profit",
);
const DEMERITS = wordSet(
  "drop error errors failure failures defect defects delay late complaints risk churn latency downtime",
);
/** These say nothing of what is measured, as "cheapest" does. */
const PLAIN = wordSet("highest lowest most least top higher lower more less");
const SPEEDS = wordSet("speed throughput velocity rate");
const JUDGING = wordSet("best better worst");
const FURTHEST = wordSet("furthest farthest");
const ABOUT_SPEED = /^(?:fast|slow|quick)/;
const ABOUT_PRICE = /^(?:expensive|costly|cheap)/;
const YEAR = wordSet("year");
/** The key of the ordinal "first". */
const FIRST = "1";
/** The first term of `balance desc nulls last, name` or `-balance`. */
const FIRST_SORT_TERM = /^\s*(-?)"?([^,"]+?)"?(?:\s+(asc|desc)\w*)?(?:\s+nulls \w+)?\s*(?:,|$)/i;
const LONGEST_SORT = 400;

/** What each sign adds to the case that a column is the one measured. */
const SIGN = {
  namedBeside: 0.9,
  namedByWord: 0.7,
  perLabelScore: 0.6,
  quotedFirst: 0.45,
  perLaterQuote: -0.05,
  sorted: 0.2,
  likelyKind: 0.02,
  candidate: 0.01,
} as const;
const HIGHEST_LABEL_SCORE = 1.2;

const isYear = (field: Field): boolean => field.isCode && field.isCalled(YEAR);
const isMoment = (field: Field): boolean => field.kind === "date" || field.kind === "time" || isYear(field);

export const isOrdered = (field: Field): boolean =>
  field.kind === "date" || field.kind === "time" || (field.kind === "number" && (!field.isCode || field.has(RANKS)));

/** Negative when the first cell is smaller or earlier; undefined when one is empty or their units differ. */
export function compareCells(field: Field, row: number, other: Field, otherRow: number): number | undefined {
  const raw = field.raw(row);
  const otherRaw = other.raw(otherRow);
  if (field === other && field.hasOneUnit && typeof raw === "number" && typeof otherRaw === "number")
    return Math.sign(raw - otherRaw);
  const a = field.quantity(row);
  const b = other.quantity(otherRow);
  if (a && b) return !a.unit || !b.unit || sameUnit(a.unit, b.unit) ? compareDecimals(a.amount, b.amount) : undefined;
  const [left, right] = [field.read(row), other.read(otherRow)];
  if (left.kind !== "value" || right.kind !== "value") return undefined;
  const order = compareValues(left.tokens[0] as Token, right.tokens[0] as Token);
  return order === 0 && left.tokens[1] && right.tokens[1] ? compareValues(left.tokens[1], right.tokens[1]) : order;
}

/** The word's usual sense is turned round: the highest rank is 1, the best churn is low, the fastest speed is high. */
function isReversed(key: string, field: Field): boolean {
  if (key === FIRST) return false;
  if (JUDGING.has(key) && field.has(DEMERITS)) return true;
  return field.has(RANKS) || key.startsWith("new") || (ABOUT_SPEED.test(key) && field.isCalled(SPEEDS));
}

/** 1 if the word at `at` points to the larger cell of this column, -1 if to the smaller. */
export function directionOf(parse: Parse, at: number, field: Field): number {
  const { role, key } = parse.token(at);
  const plain = role === "highest" || role === "higher" || key === "last" || key === "after" ? 1 : -1;
  if (!isMoment(field)) return isReversed(key, field) ? -plain : plain;
  // The oldest and the longest-standing have the smallest dates.
  const isAboutTime = ABOUT_TIME.has(key) || ABOUT_TIME.has(parse.key(at + 1)) || key === FIRST || FURTHEST.has(key);
  return isAboutTime ? plain : -plain;
}

function wantsTime(parse: Parse, at: number): boolean {
  return ABOUT_TIME.has(parse.key(at)) || parse.key(at) === FIRST || parse.key(at + 1).startsWith("recent");
}

/** "Best" needs a column in which more or less is plainly better, or one named next that is not a sum of money. */
function canBeJudged(parse: Parse, at: number, field: Field): boolean {
  if (field.has(MERITS) || field.has(DEMERITS)) return true;
  const isNamedNext = parse.pointsTo(at + 1, field, MATCH.related) || parse.pointsTo(at + 2, field, MATCH.related);
  return isNamedNext && !field.has(MONEY);
}

function measurableColumns(parse: Parse, at: number, relations: readonly Relation[]): Field[] {
  const key = parse.key(at);
  const isAboutTime = wantsTime(parse, at);
  const takesYears = isAboutTime || ABOUT_AGE.has(key);
  const ordered = relations
    .flatMap(({ fields }) => fields)
    .filter((one) => isOrdered(one) || (takesYears && isYear(one)));
  if (isAboutTime && ordered.some(isMoment)) return ordered.filter(isMoment);
  const numbers = ordered.filter(({ kind }) => kind === "number");
  if (JUDGING.has(key)) return numbers.filter((field) => canBeJudged(parse, at, field));
  return ABOUT_PRICE.test(parse.key(at + 1)) ? numbers : ordered;
}

/** "Cheapest", "highest balance", or "the balance is highest". */
function isNamedBeside(parse: Parse, at: number, field: Field): boolean {
  const names = (index: number): boolean => {
    if (parse.tokens[index]?.phrase !== parse.token(at).phrase) return false;
    const needsCloseMatch = index > at && parse.isCommonWord(index) && parse.key(index) !== "money";
    const needed = needsCloseMatch ? MATCH.related : 0;
    return parse.hitsAt(index).some((hit) => hit.field === field && isTelling(hit) && hit.match >= needed);
  };
  if ((!PLAIN.has(parse.key(at)) && names(at)) || names(at + 1) || names(at + 2)) return true;
  return !parse.isContent(at + 1) && (names(at - 1) || names(at - 2));
}

function isLikelyKind(parse: Parse, at: number, field: Field): boolean {
  if (wantsTime(parse, at)) return true;
  return ABOUT_AGE.has(parse.key(at)) ? isMoment(field) : field.kind === "number";
}

/** The column that a superlative or a comparison is about: by its words, else the one whose value is quoted. */
export function measuredColumn(
  parse: Parse,
  at: number,
  scores: Scores,
  relations: readonly Relation[],
  quoted: readonly (Field | undefined)[],
): Field | undefined {
  const fitting = best(measurableColumns(parse, at, relations), (field) => {
    let score = SIGN.candidate + SIGN.perLabelScore * Math.min(HIGHEST_LABEL_SCORE, scores.get(field) ?? 0);
    if (isNamedBeside(parse, at, field)) score += SIGN.namedBeside;
    if (!PLAIN.has(parse.key(at)) && parse.pointsTo(at, field)) score += SIGN.namedByWord;
    if (quoted.includes(field)) score += SIGN.quotedFirst + SIGN.perLaterQuote * quoted.indexOf(field);
    if (sortOf(field.relation)?.field === field) score += SIGN.sorted;
    if (isLikelyKind(parse, at, field)) score += SIGN.likelyKind;
    return score;
  });
  return fitting.length === 1 ? fitting[0] : undefined;
}

/** The column that the query sorted by first, with 1 for largest first. */
export function sortOf({ item, fields }: Relation): { field: Field; direction: number } | undefined {
  const given = textField(item, "orderBy") ?? (item.kind === "table" ? item.args?.order_by : undefined);
  if (typeof given !== "string") return undefined;
  const [, minus, name, order] = FIRST_SORT_TERM.exec(given.slice(0, LONGEST_SORT)) ?? [];
  const field = fields.find((one) => one.name.toLowerCase() === name?.toLowerCase());
  return field && { field, direction: minus || order?.toLowerCase() === "desc" ? 1 : -1 };
}

/** For each row, how many of the rows beat it. Empty if two of them cannot be compared. */
export function ranksOf(field: Field, rows: readonly number[], direction: number): Map<number, number> {
  let isComparable = true;
  const order = (a: number, b: number): number => {
    const result = compareCells(field, a, field, b);
    isComparable &&= result !== undefined;
    return -direction * (result ?? 0);
  };
  const sorted = rows
    .filter((row) => typeof field.raw(row) === "number" || field.read(row).kind !== "null")
    .sort(order);
  const ranks = new Map<number, number>();
  for (const [at, row] of sorted.entries()) {
    const previous = sorted[at - 1];
    ranks.set(row, previous !== undefined && order(previous, row) === 0 ? (ranks.get(previous) as number) : at);
  }
  return isComparable ? ranks : new Map();
}

/** An order that the draft has begun, which "followed by" and "next" continue. */
export interface Ranking {
  readonly field: Field;
  readonly direction: number;
  readonly rows: readonly number[];
  readonly ranks: ReadonlyMap<number, number>;
  place: number;
}
