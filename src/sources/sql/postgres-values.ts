/** PostgreSQL's text for arrays, JSON, intervals and ranges is its own syntax, in which `{12,345}` is not 12,345. */
import pg from "pg";
import type { Cell } from "../../gate/contract.js";
import { spellDuration } from "../../gate/tables/duration.js";
import { parseJson } from "../files/json.js";
import { floatCell, integerCell } from "./database.js";

const { builtins } = pg.types;
const TEXT_ARRAY = 1009 as Parameters<typeof pg.types.getTypeParser>[0];
const RANGE = /([[(])("(?:[^"]|"")*"|[^,]*),("(?:[^"]|"")*"|[^\])]*)([\])])/g;
const DAY = 86_400_000;

/** What `pg_type` says of a type that holds others. */
export interface Container {
  readonly kind: "array" | "range" | "multirange";
  readonly element: number;
}

function readInterval(text: string): string {
  const count = (unit: string): number => Number(new RegExp(`([-+]?\\d+) ${unit}`).exec(text)?.[1] ?? 0);
  const [, sign, ...clock] = /(-?)(\d+):(\d+):([\d.]+)/.exec(text) ?? [];
  const [hour = 0, minute = 0, second = 0] = clock.map((part) => Number(sign + part));
  return spellDuration({ year: count("year"), month: count("mon"), day: count("day"), hour, minute, second });
}

/** Every other type, numeric and date among them, stays the text that the server sent. */
const PARSERS: Readonly<Record<number, (text: string) => unknown>> = {
  [builtins.BOOL]: (text) => text === "t",
  [builtins.INT2]: integerCell,
  [builtins.INT4]: integerCell,
  [builtins.INT8]: integerCell,
  [builtins.FLOAT4]: (text) => floatCell(Number(text)),
  [builtins.FLOAT8]: (text) => floatCell(Number(text)),
  [builtins.BPCHAR]: (text) => text.trimEnd(),
  [builtins.TIMESTAMPTZ]: (text) => text.replace(/ (.*)\+00$/, "T$1Z"),
  [builtins.INTERVAL]: readInterval,
  [builtins.JSON]: (text) => parseJson(text, "A JSON cell"),
  [builtins.JSONB]: (text) => parseJson(text, "A JSON cell"),
};

/** The value before the open end of a range of days or whole numbers. */
function lastBefore(end: string, element: number): Cell | undefined {
  if (element === builtins.INT4 || element === builtins.INT8) return integerCell(BigInt(end) - 1n);
  const isDay = element === builtins.DATE && /^\d{4}-\d\d-\d\d$/.test(end);
  return isDay ? new Date(Date.parse(end) - DAY).toISOString().slice(0, 10) : undefined;
}

/** An end that is not in the range gets a name that says so. */
function readRanges(text: string, element: number, parse: (text: string) => unknown): Record<string, unknown>[] {
  return Array.from(text.matchAll(RANGE), ([, opening, lower = "", upper = "", closing]) => {
    const [start, end] = [lower, upper].map((bound) => bound.replace(/^"|"$|^-?infinity$/g, ""));
    const last = end && closing === ")" ? lastBefore(end, element) : undefined;
    return {
      [start && opening === "(" ? "starts_after" : "start"]: start ? parse(start) : null,
      [end && closing === ")" && last === undefined ? "ends_before" : "end"]: last ?? (end ? parse(end) : null),
    };
  });
}

/** Gives a cell, or a list or a record of cells. */
export function parserFor(type: number, containers: ReadonlyMap<number, Container>): (text: string) => unknown {
  const container = containers.get(type);
  if (!container) return PARSERS[type] ?? String;
  const { kind, element } = container;
  const parse = parserFor(element, containers);
  if (kind === "multirange") return (text) => readRanges(text, element, parse);
  if (kind === "range") return (text) => readRanges(text, element, parse)[0] ?? null;
  const parseAll = (item: unknown): unknown =>
    Array.isArray(item) ? item.map(parseAll) : item === null ? null : parse(item as string);
  return (text) => parseAll(pg.types.getTypeParser(TEXT_ARRAY)(text));
}

/** Arrays and ranges of an enum or a domain have numbers that differ from one database to the next. */
export async function readContainers(client: pg.PoolClient): Promise<Map<number, Container>> {
  const { rows } = await client.query<Container & { type: number }>(
    `SELECT oid AS type, 'array' AS kind, typelem AS element FROM pg_catalog.pg_type WHERE typinput = 'array_in'::regproc
     UNION ALL SELECT rngtypid, 'range', rngsubtype FROM pg_catalog.pg_range
     UNION ALL SELECT (to_jsonb(r) ->> 'rngmultitypid')::oid, 'multirange', rngsubtype FROM pg_catalog.pg_range r`,
  );
  return new Map(rows.map(({ type, ...container }) => [type, container]));
}
