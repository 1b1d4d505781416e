/** Counts are kept up as answers are written, so a report costs the same however long the chain is. */

import { sql } from "kysely";
import type { Db, Store } from "../store/index.js";
import type { Tail } from "./chain.js";
import type { ClassCounts, Counts, Period, RecordedFinding, Trends } from "./contract.js";
import { OUTCOMES } from "./outcomes.js";
import { bounds, dayOf } from "./period.js";
import type { AnswerBody } from "./record.js";
import { sourceNames } from "./source-names.js";
import { type Tables, tables } from "./tables.js";

const ALL = "";
const TOP_SOURCES = 100;
const NONE = { pass: 0, partial: 0, withheld: 0, abstained: 0, vouched: 0, observed: 0, rescued: 0 };
const COUNTERS = Object.keys(NONE) as (keyof typeof NONE)[];
const ADD_TO_EXISTING = `on conflict (day, source, class) do update set ${COUNTERS.map(
  (name) => `${name} = audit_tallies.${name} + excluded.${name}`,
)}`;

export interface Tallied {
  readonly verdict: AnswerBody["verdict"];
  /** The classes that called for a rescue that was adopted. */
  readonly rescuedFrom: readonly string[];
}

export const stoppingClasses = (findings: readonly RecordedFinding[]): string[] => [
  ...new Set(findings.flatMap((finding) => (finding.enforced ? finding.class : []))),
];

/** An advisory class stops nothing, so it counts only where the answer passed. */
export function classesBehind({ outcome, findings }: AnswerBody["verdict"]): string[] {
  return outcome === "pass" ? findings.map((finding) => finding.class) : stoppingClasses(findings);
}

export function addTallies(store: Store, tail: Tail, answers: readonly Tallied[]): Promise<void> {
  const day = dayOf(tail.time);
  const rows = new Map<string, Tables["audit_tallies"]>();
  const count = (source: string, classes: readonly string[], counter: keyof typeof NONE) => {
    for (const name of new Set([ALL, ...classes])) {
      const key = `${name} ${source}`;
      const row = rows.get(key) ?? { day, source, class: name, ...NONE };
      row[counter] += 1;
      rows.set(key, row);
    }
  };
  for (const { verdict, rescuedFrom } of answers) {
    const { outcome, provenance } = verdict;
    const classes = classesBehind(verdict);
    for (const source of [ALL, ...sourceNames(provenance).filter((name) => name !== ALL)]) {
      count(source, classes, outcome);
      if (provenance.rescued) count(source, rescuedFrom, "rescued");
    }
  }
  return store.insertMany(tail.db, "audit_tallies", [...rows.values()], ADD_TO_EXISTING);
}

// PostgreSQL's sum of whole numbers is a decimal, which its driver would give as a string.
const total = (expression: string) => sql<number>`cast(sum(${sql.raw(expression)}) as bigint)`;
const SUMS = [total(OUTCOMES.join(" + ")).as("answers"), ...COUNTERS.map((name) => total(name).as(name))];

type Summed = Counts & { readonly key: string; readonly class: string };

/** Each key's own counts, with those of its classes under it. */
function nest(rows: readonly Summed[]): Map<string, Counts & { classes: ClassCounts }> {
  const uses = (row: Summed) => row.answers + (row.class === ALL ? 0 : row.rescued);
  const stops = (row: Summed) => (row.class === ALL ? 0 : row.withheld + row.partial + row.observed + row.rescued);
  const ordered = rows.toSorted(
    (a, b) => stops(b) - stops(a) || uses(b) - uses(a) || (a.key + a.class < b.key + b.class ? -1 : 1),
  );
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

  const topBy = (measure: "answers" | "withheld") =>
    tallies
      .select("source")
      .where("class", "=", ALL)
      .where("source", "!=", ALL)
      .groupBy("source")
      .orderBy(measure, "desc")
      .orderBy("answers", "desc")
      .orderBy("source")
      .limit(TOP_SOURCES)
      .execute();
  const top = [...(await topBy("answers")), ...(await topBy("withheld"))];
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
