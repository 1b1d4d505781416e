/** Counts are kept up as answers are written, so a report costs the same however long the chain is. */

import { sql } from "kysely";
import type { Db, Store } from "../store/index.js";
import type { Tail } from "./chain.js";
import type { ClassCounts, Counts, Period, Trends } from "./contract.js";
import { bounds, dayOf } from "./period.js";
import type { AnswerBody } from "./record.js";
import { type Tables, tables } from "./tables.js";

const ALL = "";
const TOP_SOURCES = 100;
const NONE = { pass: 0, partial: 0, withheld: 0, abstained: 0, rescued: 0 };
const COUNTERS = Object.keys(NONE) as (keyof typeof NONE)[];
const ADD_TO_EXISTING = `on conflict (day, source, class) do update set ${COUNTERS.map(
  (name) => `${name} = audit_tallies.${name} + excluded.${name}`,
)}`;

export function addTallies(store: Store, tail: Tail, verdicts: readonly AnswerBody["verdict"][]): Promise<void> {
  const day = dayOf(tail.time);
  const rows = new Map<string, Tables["audit_tallies"]>();
  for (const { outcome, findings, provenance } of verdicts) {
    const classes = new Set([ALL, ...findings.map((finding) => finding.class)]);
    for (const source of new Set([ALL, ...provenance.sources.map(({ template, id }) => String(template || id))])) {
      for (const name of classes) {
        const key = `${name} ${source}`;
        const row = rows.get(key) ?? { day, source, class: name, ...NONE };
        row[outcome] += 1;
        if (provenance.rescued) row.rescued += 1;
        rows.set(key, row);
      }
    }
  }
  return store.insertMany(tail.db, "audit_tallies", [...rows.values()], ADD_TO_EXISTING);
}

// PostgreSQL's sum of whole numbers is a decimal, which its driver would give as a string.
const total = (expression: string) => sql<number>`cast(sum(${sql.raw(expression)}) as bigint)`;
const SUMS = [
  total("pass + partial + withheld + abstained").as("answers"),
  ...COUNTERS.map((name) => total(name).as(name)),
];

type Summed = Counts & { readonly key: string; readonly class: string };

/** Each key's own counts, with those of its classes under it. */
function nest(rows: readonly Summed[]): Map<string, Counts & { classes: ClassCounts }> {
  const ordered = rows.toSorted((a, b) => b.answers - a.answers || (a.key + a.class < b.key + b.class ? -1 : 1));
  const nested = new Map<string, Counts & { classes: ClassCounts[number][] }>();
  for (const { key, class: name, ...counts } of ordered) if (name === ALL) nested.set(key, { ...counts, classes: [] });
  for (const { key, ...counts } of ordered) if (counts.class !== ALL) nested.get(key)?.classes.push(counts);
  return nested;
}

export async function trends(db: Db, period: Period): Promise<Trends> {
  const { from, to } = bounds(period);
  let tallies = tables(db).selectFrom("audit_tallies").select(SUMS);
  if (from !== undefined) tallies = tallies.where("day", ">=", dayOf(from));
  if (to !== undefined) tallies = tallies.where("day", "<=", dayOf(to));
  const sumBy = async (key: "day" | "source", sources: readonly string[]) =>
    nest(
      await tallies
        .select([`${key} as key`, "class"])
        .where("source", "in", sources)
        .groupBy([key, "class"])
        .execute(),
    );

  const top = await tallies
    .select("source")
    .where("class", "=", ALL)
    .where("source", "!=", ALL)
    .groupBy("source")
    .orderBy("answers", "desc")
    .orderBy("source")
    .limit(TOP_SOURCES)
    .execute();
  const days = await sumBy("day", [ALL]);
  const sources = await sumBy("source", [ALL, ...top.map(({ source }) => source)]);
  const { classes, ...overall } = sources.get(ALL) ?? { answers: 0, ...NONE, classes: [] };
  sources.delete(ALL);
  return {
    total: overall,
    classes,
    days: [...days].map(([day, counts]) => ({ day, ...counts })).sort((a, b) => (a.day < b.day ? -1 : 1)),
    sources: [...sources].map(([source, counts]) => ({ source, ...counts })),
  };
}
