import type { ClassCounts, Counts, Period, Trends } from "../../../audit/index.js";
import { OUTCOMES } from "../../../audit/outcomes.js";
import { columns } from "../../columns.js";
import type { SharedOptions } from "../../run.js";
import { print } from "../../terminal.js";
import { reading } from "./session.js";

const RATES = [...OUTCOMES, "rescued"] as const;
const TOP_CLASSES = 3;

function percent(part: number, whole: number): string {
  return `${((100 * part) / whole).toFixed(1)}%`;
}

function rates(name: string, counts: Counts, whole = counts.answers): string[] {
  return [name, String(counts.answers), ...RATES.map((rate) => percent(counts[rate], whole))];
}

/** A class's rates are shares of all the answers of the row above it. */
function withClasses(name: string, counts: Counts & { readonly classes: ClassCounts }, top = TOP_CLASSES): string[][] {
  const classes = counts.classes.slice(0, top).map((each) => rates(`  ${each.class}`, each, counts.answers));
  return [rates(name, counts), ...classes];
}

function describe({ total, classes, sources, days }: Trends): string {
  if (total.answers === 0) return "No answers were recorded in that period.";
  const section = (title: string, rows: string[][]) => columns([[title, "answers", ...RATES], ...rows], "right");
  return [
    section("class", withClasses("all", { ...total, classes }, classes.length)),
    section(
      "source",
      sources.flatMap((each) => withClasses(each.source, each)),
    ),
    section(
      "day",
      days.flatMap((each) => withClasses(each.day, each)),
    ),
  ].join("\n\n");
}

export function report(options: SharedOptions & Period & { readonly json?: boolean }): Promise<void> {
  return reading(options, async (audit) => {
    const trends = await audit.trends(options);
    await print(options.json ? JSON.stringify(trends) : describe(trends));
  });
}
