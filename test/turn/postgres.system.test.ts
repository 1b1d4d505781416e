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
