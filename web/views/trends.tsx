import type { Trends as Report } from "../../src/audit/contract.js";
import { api } from "../lib/api.js";
import { downloadCsv } from "../lib/download.js";
import { counted, DAY_MS, percent, whole } from "../lib/format.js";
import { useLoad } from "../lib/hooks.js";
import { goTo, type Route } from "../lib/route.js";
import { Action, Segments } from "../ui/controls.js";
import { Icon } from "../ui/icon.js";
import { Empty, Loaded, PageHead } from "../ui/layout.js";
import { ClassName } from "../ui/outcome.js";
import { Breakdown } from "./breakdown.js";
import { RateChart } from "./rate-chart.js";
import { answersLink, groupsOf, type Measure, measuresOf, topClasses } from "./trend-measures.js";

const PERIODS = [
  ["7", "7 days"],
  ["30", "30 days"],
  ["90", "90 days"],
  ["all", "All time"],
] as const;

const CLASS_HEADINGS: Readonly<Record<string, string>> = {
  pass: "Noted, but allowed",
  vouched: "Untraced",
  observed: "Would have been withheld for",
};

const daysAgo = (days: number): string => new Date(Date.now() - days * DAY_MS).toISOString().slice(0, 10);

function exportReport(report: Report): Promise<void> {
  const counters = ["answers", "pass", "rescued", "partial", "withheld", "abstained", "vouched", "observed"] as const;
  const rows = Object.entries(groupsOf(report)).flatMap(([by, groups]) =>
    groups.flatMap((group) =>
      [{ ...group, class: "" }, ...group.classes].map((counts) => [
        by,
        group.name,
        counts.class,
        ...counters.map((counter) => counts[counter]),
      ]),
    ),
  );
  return downloadCsv("factlatch-trends.csv", [["by", "name", "class", ...counters], ...rows]);
}

function Rate({ measure, report, from }: { measure: Measure; report: Report; from: string | undefined }) {
  const { count, name, about } = measure;
  const { total, days, classes } = report;
  const top = topClasses(classes, (counts) => counts[count]);
  const rates = days.map((counts) => ({ day: counts.day, part: counts[count], total: counts.answers }));
  // The server's clock may be ahead of this one.
  const last = [daysAgo(0), days.at(-1)?.day ?? ""].sort()[1] as string;
  return (
    <section class={`card rate ${count}`}>
      <h2>
        <Icon name={count} /> {name} rate
      </h2>
      <p>
        <strong>{percent(total[count], total.answers)}</strong>
        <a href={answersLink(count, { from })}>
          {whole(total[count])} {about}
        </a>
      </p>
      <RateChart name={name} rates={rates} from={from ?? days[0]?.day ?? last} to={last} />
      <h3>{CLASS_HEADINGS[count] ?? "Top causes"}</h3>
      <ul>
        {top.map((counts) => (
          <li key={counts.class}>
            <a href={answersLink(count, { from, class: counts.class })}>
              <ClassName name={counts.class} />
            </a>
            {whole(counts[count])}
          </li>
        ))}
        {top.length === 0 && <li class="muted">None</li>}
      </ul>
    </section>
  );
}

export function Trends({ route }: { route: Route }) {
  const [period] = PERIODS.find(([days]) => days === route.query.days) ?? PERIODS[1];
  const task = useLoad(
    async (signal) => {
      const from = period === "all" ? undefined : daysAgo(Number(period) - 1);
      return { from, report: await api<Report>("trends", { query: { from }, signal }) };
    },
    [period],
  );
  const loaded = task.value?.report;
  return (
    <>
      <PageHead
        title="Trends"
        about={`What became of ${loaded ? counted(loaded.total.answers, "answer") : "the answers"}.`}
      >
        <Segments
          label="Period"
          value={period}
          options={PERIODS}
          onChange={(days) => goTo("trends", { ...route.query, days })}
        />
        <Action icon="download" onClick={() => loaded && exportReport(loaded)}>
          Export CSV
        </Action>
      </PageHead>
      <Loaded task={task}>
        {({ report, from }) =>
          report.total.answers === 0 ? (
            <div class="card">
              <Empty icon="search" title="No answers in this period">
                Rates appear here once answers have been recorded.
              </Empty>
            </div>
          ) : (
            <>
              <div class="rates">
                {measuresOf(report).map((measure) => (
                  <Rate key={measure.count} measure={measure} report={report} from={from} />
                ))}
              </div>
              <Breakdown report={report} from={from} route={route} />
            </>
          )
        }
      </Loaded>
    </>
  );
}
