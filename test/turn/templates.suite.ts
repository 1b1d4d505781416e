import { expect, onTestFinished, test } from "vitest";
import { Templates } from "../../src/sources/sql/templates.js";
import { parseConfig } from "../../src/turn/config/load.js";

export const SCHEMA = `
CREATE TABLE accounts (id BIGINT, name TEXT, owner TEXT, balance NUMERIC(12, 2), due DATE);
INSERT INTO accounts VALUES
  (9007199254740993, 'Kelby', 'ana', 0.10, '2026-01-01'), (2, 'O''Neil', 'ana', 0.20, '2026-03-29'),
  (3, 'Osprey', 'raj', -0.30, NULL), (4, 'Tern', 'raj', 1250.50, '2026-12-31');`;

export function runner(database, folder = ".", locale = undefined) {
  return (template, args = {}, principal = undefined) => {
    const config = parseConfig({
      folder,
      databases: { main: database },
      templates: { t: { description: "", ...template } },
    });
    const templates = new Templates(config, locale);
    onTestFinished(() => templates.close());
    const again = (other = args) => templates.run("t", other, principal);
    return Object.assign(again(), { again });
  };
}

/** What every kind of database must do. `connect` gives a `runner` on a database that holds SCHEMA. */
export function templateSuite(connect) {
  test("values are exact, and dates are as stored", async () => {
    const run = await connect();
    const table = await run(
      {
        version: 3,
        sql: "SELECT id, name, balance, due FROM accounts WHERE id = :id; -- by :key",
        parameters: { id: { type: "integer" } },
        columns: { balance: { unit: "USD", decimals: 2 } },
        citation: "crm/{id}",
      },
      { id: "9007199254740993" },
    );
    expect(table).toMatchObject({
      version: "3",
      columns: ["id", "name", { name: "balance", unit: "USD" }, "due"],
      rows: [["9007199254740993", "Kelby", "0.10", "2026-01-01"]],
      citations: ["crm/9007199254740993"],
    });
    const { rows } = await run({ sql: "SELECT sum(balance) AS total, count(*) AS n FROM accounts WHERE balance < 1" });
    expect(rows.flat().map(Number)).toEqual([0, 3]);
  });

  test("arguments are bound, typed and optional", async () => {
    const run = await connect();
    const query = run({
      sql: "SELECT name, ':name' AS mark FROM accounts WHERE (name = :name OR CAST(:name AS TEXT) IS NULL) AND due >= :since AND balance < :under ORDER BY name",
      parameters: {
        name: { default: null },
        since: { type: "date", default: "2026-01-02" },
        under: { type: "decimal", default: 99999, minimum: 0 },
      },
    });
    expect(await query).toMatchObject({
      rows: [
        ["O'Neil", ":name"],
        ["Tern", ":name"],
      ],
      args: { since: "2026-01-02" },
    });
    expect((await query.again({ name: "O'Neil" })).rows).toHaveLength(1);
    expect((await query.again({ under: "0.21" })).rows).toHaveLength(1);
    expect((await query.again({ name: "' OR 1=1 --" })).rows).toEqual([]);
    for (const wrong of [{ since: "2026-02-30" }, { under: "1e3" }, { under: -1 }, { name: {} }, { other: 1 }]) {
      await expect(query.again(wrong)).rejects.toMatchObject({ code: "INVALID_ARGUMENTS" });
    }
  });

  test.each([
    ["all rows", {}, "", { returnedRows: 4, totalRows: 4, truncated: false }],
    ["a cap that is just met", { maxRows: 4 }, "", { returnedRows: 4, totalRows: 4, truncated: false }],
    ["a row cap", { maxRows: 2 }, "", { returnedRows: 2, totalRows: 4, truncated: true }],
    ["a token budget", { maxTokens: 6 }, "", { returnedRows: 1, totalRows: 4, truncated: true }],
    ["a LIMIT that is reached", {}, "LIMIT 2", { returnedRows: 2, totalRows: undefined, truncated: true }],
    ["a LIMIT that is not", {}, "LIMIT 9", { returnedRows: 4, totalRows: 4, truncated: false }],
    ["an OFFSET", {}, "LIMIT 9 OFFSET 1", { returnedRows: 3, totalRows: undefined, truncated: true }],
  ])("the envelope is true with %s", async (_name, limits, tail, envelope) => {
    const run = await connect();
    const table = await run({ sql: `SELECT name, balance FROM accounts ORDER BY balance DESC ${tail}`, ...limits });
    expect({ totalRows: undefined, ...table }).toMatchObject({ ...envelope, orderBy: "balance desc" });
    expect(table.rows[0][0]).toBe(tail.includes("OFFSET") ? "O'Neil" : "Tern");
  });

  test("a parameter bound to the caller is out of reach, and never empty", async () => {
    const run = await connect();
    const template = {
      sql: "SELECT name FROM accounts WHERE owner = :me",
      parameters: { me: { from: "principal.desk" } },
    };
    const query = run(template, {}, { id: "x", attributes: { desk: "raj" } });
    expect(await query).toMatchObject({ rows: [["Osprey"], ["Tern"]], args: {} });
    await expect(query.again({ me: "ana" })).rejects.toMatchObject({ code: "INVALID_ARGUMENTS" });
    await expect(run(template, {}, { id: "x" })).rejects.toMatchObject({ code: "FORBIDDEN" });
    await expect(run({ ...template, roles: ["a"] }, {}, { id: "x", roles: ["b"] })).rejects.toThrow("roles: a");
  });

  test("a template cannot write", async () => {
    const run = await connect();
    await expect(run({ sql: "WITH x AS (SELECT 1) DELETE FROM accounts RETURNING name" })).rejects.toMatchObject({
      code: "QUERY_FAILED",
    });
    expect((await run({ sql: "SELECT name FROM accounts" })).rows).toHaveLength(4);
  });

  test("a query that runs too long is stopped, and the next one works", async () => {
    const run = await connect();
    const query = run(
      {
        sql: "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < :last) SELECT count(*) AS c FROM n",
        parameters: { last: { type: "integer" } },
        timeoutSeconds: 1,
      },
      { last: 2e9 },
    );
    await expect(query).rejects.toThrow("ran for over 1 seconds");
    const results = await Promise.all([1, 2, 3, 4, 5, 6].map((last) => query.again({ last })));
    expect(results.map(({ rows }) => rows[0][0])).toEqual([1, 2, 3, 4, 5, 6]);
  });
}
