import type { Field, Relation } from "../../evidence/relation.js";
import { textField } from "../../evidence/sources.js";
import { best } from "../../lists.js";
import { wordSet } from "../../rulebook/grammar.js";
import { compareValues } from "../../values/compare.js";
import { compareDecimals } from "../../values/decimal.js";
import type { Token } from "../../values/token.js";
import { sameUnit } from "../../values/units.js";
import type { Parse } from "./mention.js";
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

const isYear = (field: Field): boolean => field.isCode && field.ownTerms.some(({ word }) => word.key === "year");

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

/** 1 if the word at `at` points to the larger cell of this column, -1 if to the smaller. */
export function directionOf(parse: Parse, at: number, field: Field): number {
  const { role, key } = parse.tokens[at] as Token;
  const plain = role === "highest" || role === "higher" || key === "last" || key === "after" ? 1 : -1;
  const isAboutTime = ABOUT_TIME.has(key) || ABOUT_TIME.has(parse.key(at + 1)) || key === "1";
  if (field.kind === "date" || field.kind === "time" || isYear(field))
    return isAboutTime || /^f[au]rthest$/.test(key) ? plain : -plain;
  const isReversed =
    field.has(RANKS) ||
    (/^(?:best|better|worst)$/.test(key) && field.has(DEMERITS)) ||
    key.startsWith("new") ||
    (/^(?:fast|slow|quick)/.test(key) && field.ownTerms.some(({ word }) => SPEEDS.has(word.key)));
  return isReversed && key !== "1" ? -plain : plain;
}

/** The column that a superlative or a comparison is about: by its words, else the one whose value is quoted. */
export function measuredColumn(
  parse: Parse,
  at: number,
  scores: ReadonlyMap<Field, number>,
  relations: readonly Relation[],
  quoted: readonly (Field | undefined)[],
): Field | undefined {
  const key = parse.key(at);
  const wantsTime = ABOUT_TIME.has(key) || parse.key(at + 1).startsWith("recent") || key === "1";
  const ordered = relations.flatMap((relation) =>
    relation.fields.filter((field) => isOrdered(field) || ((wantsTime || ABOUT_AGE.has(key)) && isYear(field))),
  );
  const moments = ordered.filter((field) => field.kind !== "number" || isYear(field));
  const isNamedNext = (field: Field): boolean =>
    [at + 1, at + 2].some((index) => parse.hits[index]?.some((hit) => hit.field === field && hit.match >= 0.9));
  const isJudging = key === "best" || key === "better" || key === "worst";
  const numbers = ordered.filter(
    (field) =>
      field.kind === "number" &&
      (!isJudging || field.has(MERITS) || (isNamedNext(field) && !field.has(MONEY)) || field.has(DEMERITS)),
  );
  const isAboutAmount = isJudging || /^(?:expensive|costly|cheap)/.test(parse.key(at + 1));
  const candidates = wantsTime && moments.length > 0 ? moments : isAboutAmount ? numbers : ordered;
  const isLikely = (field: Field): boolean =>
    wantsTime || (ABOUT_AGE.has(key) ? field.kind !== "number" || isYear(field) : field.kind === "number");
  const follows = (field: Field): boolean =>
    [
      ...(PLAIN.has(key) ? [] : [at]),
      at + 1,
      at + 2,
      ...(parse.tokens[at + 1]?.isContent ? [] : [at - 1, at - 2]),
    ].some(
      (index) =>
        parse.tokens[index]?.phrase === parse.tokens[at]?.phrase &&
        parse.hits[index]?.some(
          (hit) =>
            hit.field === field &&
            hit.term.weight > 0.5 &&
            hit.match >= (index <= at || !parse.tokens[index]?.word?.list || parse.key(index) === "money" ? 0 : 0.9),
        ),
    );
  const fitting = best(candidates, (field) => {
    const hints =
      (follows(field) ? 0.9 : 0) +
      (!PLAIN.has(key) && parse.hits[at]?.some((hit) => hit.field === field) ? 0.7 : 0) +
      (quoted.includes(field) ? 0.45 - 0.05 * quoted.indexOf(field) : 0) +
      (isLikely(field) ? 0.02 : 0);
    return (
      0.01 + Math.min(1.2, scores.get(field) ?? 0) * 0.6 + hints + (sortOf(field.relation)?.field === field ? 0.2 : 0)
    );
  });
  return fitting.length === 1 ? fitting[0] : undefined;
}

/** The column that the query sorted by first, with 1 for largest first. */
export function sortOf({ item, fields }: Relation): { field: Field; direction: number } | undefined {
  const given = textField(item, "orderBy") ?? (item.kind === "table" ? item.args?.order_by : undefined);
  const [, minus, name, order] =
    /^\s*(-?)"?([^,"]+?)"?(?:\s+(asc|desc)\w*)?(?:\s+nulls \w+)?\s*(?:,|$)/i.exec(
      typeof given === "string" ? given.slice(0, 400) : "",
    ) ?? [];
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
