import type { ClassCounts, Counts, Trends as Report } from "../../src/audit/contract.js";
import { linkTo, type Query } from "../lib/route.js";

const TOP_CLASSES = 3;

const MEASURES = [
  { count: "pass", name: "Pass", about: "shown whole" },
  { count: "rescued", name: "Rescue", about: "shown after a second draft" },
  { count: "partial", name: "Drop", about: "shown with sentences dropped" },
  { count: "withheld", name: "Withhold", about: "replaced by the fallback" },
  { count: "vouched", name: "Vouch", about: "shown on a judge's word", isRare: true },
  { count: "observed", name: "Shadow", about: "shown unchecked", isRare: true },
] as const;

export type Measure = (typeof MEASURES)[number];

/** Those of a judge and of shadow mode appear only where there are any. */
export const measuresOf = ({ total }: Report): Measure[] =>
  MEASURES.filter((measure) => !("isRare" in measure) || total[measure.count] > 0);

export type Group = Counts & { readonly name: string; readonly classes: ClassCounts };

export function topClasses(classes: ClassCounts, countOf: (counts: Counts) => number): ClassCounts {
  return classes
    .filter((one) => countOf(one) > 0)
    .toSorted((one, other) => countOf(other) - countOf(one))
    .slice(0, TOP_CLASSES);
}

export const groupsOf = ({ days, sources }: Report): Record<"source" | "day", Group[]> => ({
  source: sources.map((counts) => ({ ...counts, name: counts.source })),
  day: days.map((counts) => ({ ...counts, name: counts.day })).reverse(),
});

/** The search that lists exactly the answers behind one count. */
export function answersLink(count: keyof Counts, within: Query): string {
  const outcome = count !== "answers" && count !== "rescued" && count;
  return linkTo("history", { ...within, outcome, rescued: count === "rescued" });
}
