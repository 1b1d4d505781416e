import { useState } from "preact/hooks";
import type { ClassCounts, Counts, Trends as Report } from "../../src/audit/contract.js";
import { api } from "../lib/api.js";
import { downloadCsv } from "../lib/download.js";
import { counted, DAY_MS, percent, whole } from "../lib/format.js";
import { useLoad } from "../lib/hooks.js";
import { goTo, linkTo, type Route } from "../lib/route.js";
import { Action, Segments, useFirst } from "../ui/controls.js";
import { Icon } from "../ui/icon.js";
import { Card, Empty, Loaded, PageHead, Table } from "../ui/layout.js";
import { ClassName } from "../ui/outcome.js";
import { RateChart } from "./rate-chart.js";

const TOP_CLASSES = 3;
const ROWS_AT_FIRST = 31;
const PERIODS = [
  ["7", "7 days"],
  ["30", "30 days"],
  ["90", "90 days"],
  ["all", "All time"],
] as const;

const MEASURES = [
  { count: "pass", name: "Pass", about: "shown whole" },
  { count: "rescued", name: "Rescue", about: "shown after a second draft" },
  { count: "partial", name: "Drop", about: "shown with sentences dropped" },
  { count: "withheld", name: "Withhold", about: "replaced by the fallback" },
] as const;

type Measure = (typeof MEASURES)[number];
type Group = Counts & { readonly name: string; readonly classes: ClassCounts };

const daysAgo = (days: number): string => new Date(Date.now() - days * DAY_MS).toISOString().slice(0, 10);

function topClasses(classes: ClassCounts, countOf: (counts: Counts) => number): ClassCounts {
  return classes
    .filter((one) => countOf(one) > 0)
    .toSorted((one, other) => countOf(other) - countOf(one))
    .slice(0, TOP_CLASSES);
}

const groupsOf = ({ days, sources }: Report): Record<"source" | "day", Group[]> => ({
  source: sources.map((counts) => ({ ...counts, name: counts.source })),
  day: days.map((counts) => ({ ...counts, name: counts.day })).reverse(),
});

function exportReport(report: Report): Promise<void> {
  const counters = ["answers", "pass", "rescued", "partial", "withheld", "abstained"] as const;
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
        {whole(total[count])} {about}
      </p>
      <RateChart name={name} rates={rates} from={from ?? days[0]?.day ?? last} to={last} />
      <h3>{count === "pass" ? "Top classes (advisory)" : "Top classes"}</h3>
      <ul>
        {top.map((counts) => (
          <li key={counts.class}>
            <a href={linkTo("history", { from, outcome: count !== "rescued" && count, class: counts.class })}>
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

function GroupRow({ group, isDay }: { group: Group; isDay: boolean }) {
  const { name, answers, classes } = group;
  return (
    <tr>
      <th scope="row">{isDay ? <a href={linkTo("history", { from: name, to: name })}>{name}</a> : name}</th>
      <td class="figure">{whole(answers)}</td>
      {MEASURES.map(({ count }) => (
        <td key={count} class={`share ${count}`}>
          <span>{percent(group[count], answers)}</span>
          <span class="meter" style={{ "--share": group[count] / answers }} />
        </td>
      ))}
      <td class="figure">{percent(group.abstained, answers)}</td>
      <td class="classes">
        {topClasses(classes, ({ withheld, partial, rescued }) => withheld + partial + rescued).map((counts) => (
          <ClassName key={counts.class} name={counts.class} />
        ))}
      </td>
    </tr>
  );
}

function Breakdown({ report }: { report: Report }) {
  const [by, setBy] = useState<"source" | "day">("source");
  const [groups, more] = useFirst(groupsOf(report)[by], ROWS_AT_FIRST);
  const options = [
    ["source", "By source"],
    ["day", "By day"],
  ] as const;
  return (
    <Card title="Breakdown" aside={<Segments label="Break down" value={by} options={options} onChange={setBy} />}>
      <Table label={`Rates by ${by}`}>
        <thead>
          <tr>
            <th>{by === "day" ? "Day (UTC)" : "Source"}</th>
            <th class="figure">Answers</th>
            {MEASURES.map(({ name }) => (
              <th key={name}>{name}</th>
            ))}
            <th class="figure">Abstain</th>
            <th>Top classes</th>
          </tr>
        </thead>
        <tbody>
          {groups.map((group) => (
            <GroupRow key={group.name} group={group} isDay={by === "day"} />
          ))}
        </tbody>
      </Table>
      {more}
    </Card>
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
        <Segments label="Period" value={period} options={PERIODS} onChange={(days) => goTo("trends", { days })} />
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
                {MEASURES.map((measure) => (
                  <Rate key={measure.count} measure={measure} report={report} from={from} />
                ))}
              </div>
              <Breakdown report={report} />
            </>
          )
        }
      </Loaded>
    </>
  );
}
