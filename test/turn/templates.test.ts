import { writeFileSync } from "node:fs";
import { join } from "node:path";
import Sqlite from "better-sqlite3";
import { describe, expect, test } from "vitest";
import { readStatement } from "../../src/sources/sql/statement.js";
import { folder } from "../cli/run.js";
import { workbook } from "../files/workbook.js";
import { runner, SCHEMA, templateSuite } from "./templates.suite.js";

describe("SQLite", () => {
  templateSuite(() => {
    const path = folder();
    new Sqlite(join(path, "a.db")).exec(SCHEMA).close();
    return runner({ sqlite: "a.db" }, path);
  });
});

describe("files", () => {
  const sql =
    "SELECT code, amount, due_date FROM open_items WHERE amount > 9 AND due_date > '2026-03-01' ORDER BY amount";
  const onFile = (text, path = folder({ "Open Items.csv": text })) => runner({ files: ["Open Items.csv"] }, path);

  test.each([
    ["clean", "code,amount,due_date\n007,1200.5,2026-03-31\n008,10,2026-04-02\n009,-50,2026-04-02\n"],
    [
      "German",
      "Offene Posten\n\nCode;Amount;Due Date\n007;1.200,50 €;31.03.2026\n\n008;10,00 €;02.04.2026\n009;-50,00 €;02.04.2026\n",
    ],
    [
      "accounting",
      'CODE,AMOUNT,DUE DATE\r\n007,"$1,200.50",31-Mar-2026\r\n008,$10.00,"April 2, 2026"\r\n009,($50.00),2 Apr 2026\r\nTotal,"$1,160.50",\r\n',
    ],
  ])("a %s file gives the same rows", async (_name, text) => {
    expect((await onFile(text)({ sql })).rows).toEqual([
      ["008", 10, "2026-04-02"],
      ["007", 1200.5, "2026-03-31"],
    ]);
  });

  test.each([
    ["code,amount,due_date\na,1,03/04/2026\n", "day or the month first"],
    ["code,amount,due_date\na,$1,\nb,€2,\n", "mixes currencies"],
    ["code,amount,due_date\na,1,\nb,2,\nc,3,\nd,about 4,\n", "its row 4 does not"],
  ])("a file with no one reading says why", async (text, message) => {
    await expect(onFile(text)({ sql })).rejects.toThrow(message);
  });

  test("a column keeps the unit that its file gave it, unless the template or a UNION says otherwise", async () => {
    const run = onFile("code,amount,rate\na,$5.00,12.5%\n");
    const columnsOf = async (sql, columns = {}) => (await run({ sql, columns })).columns;
    expect(await columnsOf("SELECT amount AS owed, rate, rate * 2 AS twice FROM open_items")).toEqual([
      { name: "owed", unit: "$" },
      { name: "rate", unit: "%" },
      "twice",
    ]);
    const inCad = await columnsOf("SELECT amount FROM open_items", { amount: { unit: "CAD" } });
    expect(inCad).toEqual([{ name: "amount", unit: "CAD" }]);
    expect(await columnsOf("SELECT amount FROM open_items UNION SELECT rate FROM open_items")).toEqual(["amount"]);
  });

  test.each([
    [["CHF 100", "CHF 9"], [9, 100], "CHF"],
    [["100 USD", "9 USD"], [9, 100], "USD"],
    [["US$100", "US$9"], [9, 100], "US$"],
    [["10 days", "9 days", "1 day"], [1, 9, 10], "days"],
    [
      ["4 West", "10 West"],
      ["10 West", "4 West"],
    ],
    [
      ["INV 9", "INV 10"],
      ["INV 10", "INV 9"],
    ],
    [
      ["5 mg", "10 ml"],
      ["10 ml", "5 mg"],
    ],
  ])("a column of %j sorts as %j", async (cells, sorted, unit = undefined) => {
    const run = onFile(`code,amount\n${cells.map((cell, at) => `c${at},${cell}\n`).join("")}`);
    const { rows, columns } = await run({ sql: "SELECT amount FROM open_items ORDER BY amount" });
    expect([rows.flat(), columns[0].unit]).toEqual([sorted, unit]);
  });

  test("a workbook's sheets are tables, with their dates and formats", async () => {
    const book = workbook({
      Accounts: [
        ["Id", "Name"],
        [1, "Kelby"],
        [2, "Tern"],
      ],
      Invoices: [
        ["Id", "Due", "Late"],
        [1, [46095, 14], [100, '0 "days"']],
        [2, [46096, 14], [9, '0 "days"']],
      ],
    });
    const run = runner({ files: ["book.xlsx"] }, folder({ "book.xlsx": book }));
    const sql = "SELECT name, due, late FROM book_accounts JOIN book_invoices USING (id) WHERE late > 60";
    expect(await run({ sql })).toMatchObject({
      columns: ["name", "due", { name: "late", unit: "days" }],
      rows: [["Kelby", "2026-03-14", 100]],
    });
  });

  test("a customer whose name begins like a total is added up, and a total at the top is not", async () => {
    const run = onFile("name,amount\nTotal,6000\nAcme,1000\nBolt,500\nAll Saints School,1500\nTotal Wine,3000\n");
    expect((await run({ sql: "SELECT sum(amount) AS owed FROM open_items" })).rows).toEqual([[6000]]);
  });

  test("a file is read in the encoding that its source names", async () => {
    const path = folder({ "items.csv": Buffer.from("name,amount\nZo\xEB,\x8012\n", "latin1") });
    const run = runner({ files: ["items.csv"], encoding: "windows-1252" }, path);
    expect(await run({ sql: "SELECT name, amount FROM items" })).toMatchObject({
      columns: ["name", { name: "amount", unit: "€" }],
      rows: [["Zoë", 12]],
    });
  });

  test("a workbook that was saved with a filter on is refused", async () => {
    const rows = [
      ["Name", "Amount"],
      ["Acme", 5],
      ["Bolt", 6],
    ];
    const book = workbook({ Sheet1: rows }, { hiddenRows: [2], after: '<autoFilter ref="A1:B3"/>' });
    const run = runner({ files: ["book.xlsx"] }, folder({ "book.xlsx": book }));
    await expect(run({ sql: "SELECT sum(amount) AS owed FROM book" })).rejects.toThrow("a filter hides rows");
  });

  test("running totals and averages are exact at any scale", async () => {
    const run = onFile("code,amount\na,0.1\nb,0.2\nc,0.00007\nd,-0.3\n");
    const sql = "SELECT sum(amount) OVER (ORDER BY code ROWS 1 PRECEDING) AS s FROM open_items ORDER BY code -- pairs";
    expect((await run({ sql })).rows.flat()).toEqual([0.1, 0.3, 0.20007, -0.29993]);
    expect((await run({ sql: "SELECT avg(amount) AS a FROM open_items" })).rows).toEqual([[0.0000175]]);
  });

  test("long decimals compare as numbers and keep their digits", async () => {
    const run = onFile("code,amount\na,12345678901234567.89\nb,9.123456789012345678\nc,10\nd,1234.5599999999999\n");
    const { rows } = await run({ sql: "SELECT amount FROM open_items WHERE amount > 9 ORDER BY amount" });
    expect(rows.flat()).toEqual(["9.123456789012345678", 10, 1234.56, "12345678901234567.89"]);
  });

  test("long decimals add exactly, and a saved file is read again", async () => {
    const path = folder({ "Open Items.csv": "code,amount\na,12345678901234567.89\nb,0.02\n" });
    const query = onFile("", path)({ sql: "SELECT sum(amount) AS total FROM open_items" });
    expect((await query).rows).toEqual([["12345678901234567.91"]]);
    writeFileSync(join(path, "Open Items.csv"), "code,amount\na,5\n");
    expect((await query.again()).rows).toEqual([[5]]);
  });
});

test.each([
  ["SELECT a FROM t ORDER BY t.a DESC NULLS LAST", { order: { column: "a", descending: true }, cutsRows: false }],
  ["SELECT a FROM t ORDER BY a * -1", { order: undefined }],
  ["SELECT u.b AS a FROM t, u ORDER BY t.a", { order: undefined }],
  [
    "SELECT a::text, $$:x limit 1$$ FROM t FETCH FIRST :n ROWS ONLY",
    { parameters: ["n"], limit: ":n", cutsRows: false },
  ],
  ["SELECT * FROM (SELECT a FROM t LIMIT 1)", { cutsRows: true }],
  ["WITH top AS (SELECT a FROM t LIMIT 5) SELECT * FROM top", { cutsRows: true }],
  ["SELECT a, (SELECT b FROM u LIMIT 1) FROM t", { cutsRows: false }],
  ["SELECT a FROM t LIMIT 2, 5", { cutsRows: true }],
])("reads %s", (sql, expected) => {
  expect(readStatement(sql)).toMatchObject(expected);
});

test.each([
  [{ sql: "DELETE FROM t" }, "one SELECT"],
  [{ sql: "SELECT 1; SELECT 2" }, "one SELECT"],
  [{ sql: "SELECT :a" }, ":a, which is not under parameters"],
  [{ sql: "SELECT 1", parameters: { me: { from: "principal" } } }, "does not use :me"],
  [{ sql: "SELECT :a", parameters: { a: { type: "date", default: "soon" } } }, "the default of a"],
  [{ sql: "SELECT 1", database: "other" }, "(main)"],
])("refuses to start with %j", (template, message) => {
  expect(() => runner({ sqlite: "a.db" })(template)).toThrow(message);
});
