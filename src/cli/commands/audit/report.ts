import type { ClassCounts, Counts, Period, Trends } from "../../../audit/index.js";
import { columns } from "../../columns.js";
import type { SharedOptions } from "../../run.js";
import { print } from "../../terminal.js";
import { withAudit } from "./session.js";

const RATES = ["pass", "partial", "withheld", "abstained", "rescued"] as const;
const TOP_CLASSES = 3;

function percent(part: number, whole: number): string {
  return `${((100 * part) / whole).toFixed(1)}%`;
}

function rates(name: string, counts: Counts): string[] {
  return [name, String(counts.answers), ...RATES.map((rate) => percent(counts[rate], counts.answers))];
}

function withClasses(name: string, counts: Counts & { readonly classes: ClassCounts }): string[][] {
  const top = counts.classes.slice(0, TOP_CLASSES);
  return [rates(name, counts), ...top.map((each) => rates(`  ${each.class}`, each))];
}

function describe({ total, classes, sources, days }: Trends): string {
  if (total.answers === 0) return "No answers were recorded in that period.";
  const section = (title: string, rows: string[][]) => columns([[title, "answers", ...RATES], ...rows], "right");
  const byClass = classes.map((each) => [
    each.class,
    String(each.answers),
    percent(each.answers, total.answers),
    String(each.withheld),
  ]);
  return [
    section("", [rates("all", total)]),
    columns([["class", "answers", "of all", "withheld"], ...byClass], "right"),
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
  return withAudit(options, async (audit) => {
    const trends = await audit.trends(options);
    await print(options.json ? JSON.stringify(trends) : describe(trends));
  });
}
