/** The model says only whether a sentence is right. Its places are the best by the gate's reading, which then verifies them. */
import type { Statement } from "../../gate/draft/statements.js";
import type { Docket, Point } from "../../gate/index.js";
import { groupBy } from "../../gate/lists.js";
import type { Token } from "../../gate/values/token.js";
import { overlaps } from "../../gate/vouch/points.js";
import type { Entry } from "./parts.js";
import type { Reading } from "./reading.js";

const MOST_PLACES = 12;

const addressesOf = (entries: readonly Entry[]): string[] => [
  ...new Set(entries.flatMap(({ address }) => address ?? [])),
];

/** So many rows, if just that many share a cell that the sentence mentions, or are named in the draft. */
function counted({ key }: Token, statement: Statement, { bearing, draft, parts }: Reading): Entry[] | undefined {
  const { matcher } = bearing;
  const touched = (tokens: readonly Token[]) => tokens.map((token) => matcher.of(token).map(({ part }) => part));
  const mentioned = new Set(touched(statement.tokens).flat());
  const cells = parts.filter(({ entry }) => entry.row);
  const alike = [...groupBy(cells, ({ field }) => field).values()].flatMap((column) => [
    ...groupBy(column, ({ field, entry }) => field?.raw(entry.row?.index ?? 0)).values(),
  ]);
  const named = touched(draft.statements.flatMap(({ tokens }) => tokens)).filter((own) => own.length === 1);
  const candidates = [
    ...alike.filter((group) => group.some((part) => mentioned.has(part))),
    ...groupBy(named.flat(), ({ entry }) => entry.row?.relation).values(),
  ];
  return candidates
    .map((group) => [...new Set(group.map(({ entry }) => entry))])
    .find((rows) => rows.length === Number(key) && rows[0]?.row);
}

export function placesFor(point: Point, cited: readonly string[], reading: Reading, { sources }: Docket): string[] {
  const { draft, bearing, parts } = reading;
  const statement = draft.statements.find((one) => one.end > point.start);
  if (!statement) return [];
  const isOpen = (source: unknown): boolean => cited.length === 0 || cited.includes(source as string);
  const tables = sources.flatMap(({ about, tables }) => (isOpen(about.id) ? tables : []));
  const stated = [...statement.tokens, ...statement.aside].filter((token) => overlaps(token, point));
  const scores = bearing.scores(statement, point.kind === "wording" ? undefined : stated[0]);
  const best = (entries: readonly Entry[]): string[] =>
    addressesOf(
      entries.filter(({ source }) => isOpen(source)).sort((a, b) => (scores.get(b) ?? 0) - (scores.get(a) ?? 0)),
    );
  if (point.kind === "wording")
    return [...best(parts.map(({ entry }) => entry)), ...tables.map(({ address }) => address)].slice(0, 1);

  const found = stated.flatMap((token) => bearing.matcher.of(token)).map(({ part }) => part);
  const [first] = stated;
  if (first?.quantity && !first.quantity.unit) {
    const rows = counted(first, statement, reading);
    const whole = tables.find((table) => table.rows.length === Number(first.key));
    if (rows ?? whole) return rows ? addressesOf(rows) : [whole?.address ?? ""];
  }
  // A title has no address, but stands over each of its source's sentences and tables.
  const titled = new Set(found.flatMap(({ kind, entry }) => (kind === "title" ? entry.source : [])));
  const under = parts.filter(({ entry }) => titled.has(entry.source));
  return [
    ...best(found.map(({ entry }) => entry)),
    ...best(under.map(({ entry }) => entry)).slice(0, 1),
    ...tables.map(({ address }) => address),
  ].slice(0, MOST_PLACES);
}
