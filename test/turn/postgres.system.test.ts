import { expect, test } from "vitest";
import { onServer, postgresSite } from "../audit/site.js";
import { call, deploy, scripted, TRUE_DRAFT } from "./support.js";
import { runner, SCHEMA, templateSuite } from "./templates.suite.js";

async function database() {
  const { databaseUrl } = await postgresSite();
  const name = new URL(databaseUrl).pathname.slice(1);
  const oddDefaults = `ALTER DATABASE ${name} SET TimeZone = 'Pacific/Auckland'; ALTER DATABASE ${name} SET DateStyle = 'SQL, DMY';`;
  await onServer(databaseUrl, SCHEMA + oddDefaults);
  return databaseUrl;
}

templateSuite(async () => runner({ postgres: await database() }));

test("times and long decimals do not depend on the server's settings", async () => {
  const run = runner({ postgres: await database() });
  const sql = `SELECT timestamptz '2026-03-01 23:30+02' AS at, timestamp '2026-03-01 23:30' AS local,
    12345678901234567890.123 AS exact, 0.1::float8 + 0.2::float8 AS inexact, true AS flag`;
  expect((await run({ sql })).rows).toEqual([
    ["2026-03-01T21:30:00Z", "2026-03-01 23:30:00", "12345678901234567890.123", 0.3, true],
  ]);
});

test.each([
  ["array[12, 345]", { v: "12; 345" }],
  ["array['a,b', NULL, 'c']", { v: "a,b; c" }],
  ["array[12]", { v: 12 }],
  ["'{}'::int[]", { v: null }],
  ["array[interval '1 day', interval '2 hours']", { v: "1 day; 2 hours" }],
  ["interval '1 year 2 months 3 days 04:05:06.5'", { v: "1 year 2 months 3 days 4 hours 5 minutes 6.5 seconds" }],
  ["interval '-90 minutes'", { v: "-1 hour -30 minutes" }],
  ["daterange('2026-01-01', '2026-03-01')", { v_start: "2026-01-01", v_end: "2026-02-28" }],
  ["daterange('2026-01-01', NULL)", { v_start: "2026-01-01", v_end: null }],
  ["int4range(1, 10)", { v_start: 1, v_end: 9 }],
  ["numrange(1.5, 2.5, '()')", { v_starts_after: "1.5", v_ends_before: "2.5" }],
  [
    "tstzrange('2026-01-01 09:00Z', '2026-01-01 10:00Z')",
    { v_start: "2026-01-01T09:00:00Z", v_ends_before: "2026-01-01T10:00:00Z" },
  ],
  ["'empty'::int4range", { v: null }],
  ["'{[1,3),[7,9)}'::int4multirange", { v_1_start: 1, v_1_end: 2, v_2_start: 7, v_2_end: 8 }],
  [
    `'{"cap": {"usd": 9007199254740993}, "tags": [1, 234]}'::jsonb`,
    { v_cap_usd: "9007199254740993", v_tags: "1; 234" },
  ],
  [`'"open"'::json`, { v: "open" }],
])("%s becomes values", async (expression, expected) => {
  const { columns, rows } = await runner({ postgres: await database() })({ sql: `SELECT ${expression} AS v` });
  expect({ columns, rows }).toEqual({ columns: Object.keys(expected), rows: [Object.values(expected)] });
});

test("a column's settings hold for each of its fields", async () => {
  const sql = `SELECT * FROM (VALUES ('{"cap": 5}'::jsonb), (NULL), ('{"used": 2}')) AS t (plan)`;
  expect(await runner({ postgres: await database() })({ sql, columns: { plan: { unit: "USD" } } })).toMatchObject({
    columns: [
      { name: "plan_cap", unit: "USD" },
      { name: "plan_used", unit: "USD" },
    ],
    rows: [
      [5, null],
      [null, null],
      [null, 2],
    ],
  });
});

test("an error names its code and quotes no cell", async () => {
  const run = runner({ postgres: await database() });
  await expect(run({ sql: "SELECT name::int FROM accounts" })).rejects.toThrow(
    /^The template t failed: PostgreSQL gave error 22P02.$/,
  );
});

test("a turn reads from PostgreSQL and records in it", async () => {
  const postgres = await database();
  const sql = "SELECT name, 2 AS late_shipments FROM accounts WHERE name = 'Kelby'";
  const deployment = await deploy({
    store: postgres,
    databases: { main: { postgres } },
    templates: { late: { description: "", sql } },
  });
  const answer = await deployment.ask("Who is late?", { model: scripted(call("late"), TRUE_DRAFT) });
  expect((await deployment.audit.answer(answer.receipt.id)).content.text).toBe(TRUE_DRAFT);
});
