import type { Field } from "../../evidence/relation.js";
import { best } from "../../lists.js";
import { wordSet } from "../../rulebook/grammar.js";
import { meetsBound } from "../../values/bounds.js";
import type { Bound } from "../../values/token.js";
import { MATCH } from "./label-index.js";
import { LabelScores } from "./label-scores.js";
import { optionOn, type Parse } from "./mention.js";
import { compareCells } from "./ordering.js";

const RELATING: ReadonlyMap<string, Bound> = new Map(
  Object.entries({
    over: "over above past beyond exceed exceeds exceeded exceeding beat beats ahead",
    under: "under below missed misses miss short behind",
    atLeast: "met meets meet reached hit",
    atMost: "within inside",
  }).flatMap(([bound, words]) => words.split(" ").map((word) => [word, bound as Bound] as const)),
);
const YARDSTICKS = wordSet(
  "target budget goal quota plan limit threshold reorder minimum maximum min max cap capacity required level next par sla allowance benchmark",
);
const NAMES_A_DIFFERENCE = /var|diff|delta/i;
const YARDSTICK_REACH = 5;

/** The column that the words at these places fit best, if one does. */
export function namedColumn(parse: Parse, indexes: readonly number[], fields: readonly Field[]): Field | undefined {
  const scores = new LabelScores();
  for (const at of indexes) if (parse.isContent(at)) scores.add(parse.hitsAt(at), 1);
  const totals = scores.totals();
  const fitting = best(fields, (field) => totals.get(field) ?? 0);
  return fitting.length === 1 ? fitting[0] : undefined;
}

const isYardstick = (field: Field): boolean => field.kind === "number" && field.has(YARDSTICKS);

function isMeasurableBy(field: Field, yardstick: Field): boolean {
  if (field.kind !== "number" || field.isCode || field.unit !== yardstick.unit) return false;
  return !isYardstick(field) && !NAMES_A_DIFFERENCE.test(field.name);
}

/** The column set against the yardstick: the one named, else the one last quoted, else the nearest before it. */
function columnAgainst(parse: Parse, at: number, yardstick: Field): Field | undefined {
  const alike = yardstick.relation.fields.filter((field) => isMeasurableBy(field, yardstick));
  const quoted = parse.mentions
    .filter(({ kind, first }) => kind === "value" && first < at)
    .map(({ options }) => options[0]?.field);
  return (
    namedColumn(parse, parse.before(at, "clause"), alike) ??
    quoted.findLast((field) => field && alike.includes(field)) ??
    alike.findLast((field) => field.index < yardstick.index) ??
    alike[0]
  );
}

function readLimit(parse: Parse, at: number, bound: Bound): void {
  if (parse.hitsAt(at).some((hit) => hit.field && hit.match === MATCH.same)) return;
  const following = parse.after(at, "phrase").slice(0, YARDSTICK_REACH);
  const yardstick = namedColumn(parse, following, parse.records.fields.filter(isYardstick));
  const measured = yardstick && columnAgainst(parse, at, yardstick);
  if (!yardstick || !measured) return;
  const test = (row: number): boolean => meetsBound(bound, compareCells(measured, row, yardstick, row) ?? Number.NaN);
  parse.add("threshold", at, at, [optionOn(measured, test)]);
  for (const index of following) parse.used[index] ||= parse.pointsTo(index, yardstick);
}

/** "Is over budget", "missed its target": one column of a row set against another that is its yardstick. */
export function findLimits(parse: Parse): void {
  for (let at = 0; at < parse.tokens.length; at++) {
    const bound = RELATING.get(parse.key(at));
    if (bound && !parse.used[at]) readLimit(parse, at, bound);
  }
}
