import type { Counts, Trends as Report } from "../../src/audit/contract.js";
import { percent, whole } from "../lib/format.js";
import { linkTo, type Query, type Route } from "../lib/route.js";
import { Segments, useFirst } from "../ui/controls.js";
import { Card, Table } from "../ui/layout.js";
import { ClassName } from "../ui/outcome.js";
import { answersLink, type Group, groupsOf, measuresOf, topClasses } from "./trend-measures.js";

const ROWS_AT_FIRST = 31;
const WAYS = [
  ["source", "By source"],
  ["day", "By day"],
] as const;

type Sort = "name" | keyof Counts;
type Share = { readonly count: keyof Counts; readonly name: string };

function Count({ group, count, within }: { group: Group; count: keyof Counts; within: Query }) {
  if (group[count] === 0) return <span class="count muted">0</span>;
  return (
    <a class="count" href={answersLink(count, within)}>
      {whole(group[count])}
    </a>
  );
}

function GroupRow({ group, shares, within }: { group: Group; shares: readonly Share[]; within: Query }) {
  const { name, answers, classes } = group;
  return (
    <tr>
      <th scope="row">
        <a href={answersLink("answers", within)}>{name}</a>
      </th>
      <td class="figure">{whole(answers)}</td>
      {shares.map(({ count }) => (
        <td key={count} class={`share ${count}`}>
          <Count group={group} count={count} within={within} />
          <span class="muted">{percent(group[count], answers)}</span>
        </td>
      ))}
      <td class="classes">
        {topClasses(classes, ({ withheld }) => withheld).map((counts) => (
          <a key={counts.class} href={answersLink("withheld", { ...within, class: counts.class })}>
            <ClassName name={counts.class} />
          </a>
        ))}
      </td>
    </tr>
  );
}

/** Its order is in the address, so it is still there after a look at some answers. */
export function Breakdown({ report, from, route: { query } }: { report: Report; from?: string; route: Route }) {
  const by = query.by === "day" ? "day" : "source";
  const shares: Share[] = [...measuresOf(report), { count: "abstained", name: "Abstain" }];
  const sorts: Sort[] = ["name", "answers", ...shares.map(({ count }) => count)];
  const sort = sorts.find((one) => one === query.sort) ?? (by === "day" ? "name" : "withheld");
  const isAscending = sort === "name" && by === "source";
  const compare = (one: Group, other: Group): number =>
    sort === "name" ? one.name.localeCompare(other.name) : one[sort] - other[sort];
  const sorted = groupsOf(report)[by].toSorted((one, other) => (isAscending ? 1 : -1) * compare(one, other));
  const [groups, more] = useFirst(sorted, ROWS_AT_FIRST);
  const show = (change: Query): void => location.replace(linkTo("trends", { ...query, ...change }));
  const heading = (column: Sort, name: string) => (
    <th
      key={column}
      class={column === "name" ? "" : "figure"}
      aria-sort={column === sort ? (isAscending ? "ascending" : "descending") : undefined}
    >
      <button type="button" class="sort" onClick={() => show({ sort: column })}>
        {name}
      </button>
    </th>
  );
  const ways = (
    <Segments label="Break down" value={by} options={WAYS} onChange={(way) => show({ by: way, sort: "" })} />
  );
  return (
    <Card title="Breakdown" aside={ways}>
      <Table label={`Answers by ${by}`}>
        <thead>
          <tr>
            {heading("name", by === "day" ? "Day (UTC)" : "Source")}
            {heading("answers", "Answers")}
            {shares.map(({ count, name }) => heading(count, name))}
            <th>Why withheld</th>
          </tr>
        </thead>
        <tbody>
          {groups.map((group) => (
            <GroupRow
              key={group.name}
              group={group}
              shares={shares}
              within={by === "day" ? { from: group.name, to: group.name } : { from, source: group.name }}
            />
          ))}
        </tbody>
      </Table>
      {more}
    </Card>
  );
}
