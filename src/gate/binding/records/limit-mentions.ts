import type { Field } from "../../evidence/relation.js";
import { best } from "../../lists.js";
import { wordSet } from "../../rulebook/grammar.js";
import { meetsBound } from "../../values/bounds.js";
import type { Bound } from "../../values/token.js";
import { Tally } from "./label-scores.js";
import type { Parse } from "./mention.js";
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

/** The column that the words at these places fit best, if one does. */
export function namedColumn(parse: Parse, indexes: readonly number[], fields: readonly Field[]): Field | undefined {
  const tally = new Tally();
  for (const at of indexes) if (parse.tokens[at]?.isContent) tally.add(parse.hits[at] ?? [], 1);
  const scores = tally.scores();
  const fitting = best(fields, (field) => scores.get(field) ?? 0);
  return fitting.length === 1 ? fitting[0] : undefined;
}

/** "Is over budget", "missed its target": one column of a row set against another that is its yardstick. */
export function findLimits(parse: Parse): void {
  for (const [at, token] of parse.tokens.entries()) {
    const bound = parse.used[at] ? undefined : RELATING.get(token.key);
    if (!bound || parse.hits[at]?.some((hit) => hit.match === 1 && hit.field)) continue;
    const following = parse.around(at, "phrase").filter((index) => index > at && index <= at + 5);
    const yardstick = namedColumn(
      parse,
      following,
      parse.records.fields.filter((field) => field.kind === "number" && field.has(YARDSTICKS)),
    );
    if (!yardstick) continue;
    const alike = yardstick.relation.fields.filter(
      (field) =>
        field.kind === "number" &&
        !field.isCode &&
        field.unit === yardstick.unit &&
        !field.has(YARDSTICKS) &&
        !/var|diff|delta/i.test(field.name),
    );
    const quoted = parse.mentions
      .filter(
        ({ kind, first, options }) => kind === "value" && first < at && alike.includes(options[0]?.field as Field),
      )
      .at(-1);
    const named = namedColumn(
      parse,
      parse.around(at, "clause").filter((index) => index < at),
      alike,
    );
    const measured =
      named ?? quoted?.options[0]?.field ?? alike.findLast((field) => field.index < yardstick.index) ?? alike[0];
    if (!measured) continue;
    const test = (row: number): boolean => meetsBound(bound, compareCells(measured, row, yardstick, row) ?? Number.NaN);
    parse.add("threshold", at, at, [{ relation: measured.relation, field: measured, rows: undefined, test }]);
    for (const index of following)
      if (parse.hits[index]?.some((hit) => hit.field === yardstick)) parse.used[index] = true;
  }
}
