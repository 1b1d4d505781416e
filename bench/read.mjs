// node bench/read.mjs [--postgres postgres://superuser@host/postgres]
// A direct read on each kind of database through each interface, and a turn whose model answers at once.
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import Sqlite from "better-sqlite3";
import pg from "pg";
import { open } from "../dist/turn.js";
import { printMachine, printTable } from "./lib/markdown.mjs";
import { percentile, send, serve } from "./lib/service.mjs";
import { scripted } from "./turn/scripted.mjs";

const { values: options } = parseArgs({ options: { postgres: { type: "string" } } });
const BIN = fileURLToPath(new URL("../bin/factlatch.js", import.meta.url));
const SIZES = [100, 200_000];
const QUERIES = {
  lookup: "SELECT name, balance FROM accounts WHERE id = 7",
  largest: "SELECT name, balance FROM accounts ORDER BY balance DESC",
  totals: "SELECT region, count(*) AS accounts, sum(balance) AS total FROM accounts GROUP BY region",
};
const templates = Object.fromEntries(Object.entries(QUERIES).map(([name, sql]) => [name, { description: name, sql }]));

const fill = (size) => `
  CREATE TABLE accounts (id INTEGER PRIMARY KEY, name TEXT, region TEXT, balance NUMERIC(12, 2));
  WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < ${size})
  INSERT INTO accounts SELECT i, 'AC-' || i, 'R' || i % 8, (i * 7919 % 1000003) / 100.0 FROM n`;

async function median(times, work) {
  const taken = [];
  for (let run = 0; run < times; run++) {
    const began = performance.now();
    await work();
    taken.push(performance.now() - began);
  }
  const ms = percentile(taken, 0.5);
  return ms.toFixed(ms < 10 ? 1 : 0);
}

async function measure(database, folder, size) {
  const config = { databases: { main: database }, templates };
  const times = size === SIZES[0] ? 41 : 5;
  const deployment = await open({ folder, ...config });
  const cells = [];
  for (const name of Object.keys(QUERIES)) cells.push(await median(times, () => deployment.read(name)));
  const ask = async () => {
    const model = scripted([["lookup", {}]], ["AC-7 has a balance of 554.33 [1]."]);
    const { outcome } = await deployment.ask("What is the balance of AC-7?", { model });
    if (outcome !== "pass") console.error("The turn was withheld.");
  };
  cells.push(await median(times, ask));
  await deployment.close();

  const server = await serve(config);
  cells.push(await median(times, () => send(`${server.url}/v1/read`, '{"template": "lookup"}')));
  await server.stop();
  writeFileSync(join(folder, "factlatch.yaml"), JSON.stringify(config));
  return [
    ...cells,
    await median(3, () => execFileSync(process.execPath, [BIN, "read", "lookup"], { cwd: folder, stdio: "pipe" })),
  ];
}

async function run(url, sql) {
  const client = new pg.Client(url);
  await client.connect();
  await client.query(sql).finally(() => client.end());
}

const rows = [];
for (const size of SIZES) {
  const folder = mkdtempSync(join(tmpdir(), "factlatch-bench-"));
  const [file, csv] = [join(folder, "a.db"), join(folder, "accounts.csv")];
  const sqlite = new Sqlite(file).exec(fill(size));
  writeFileSync(csv, ["id,name,region,balance", ...sqlite.prepare("SELECT * FROM accounts").raw().all()].join("\n"));
  sqlite.close();
  const add = async (name, database) =>
    rows.push([name, size.toLocaleString("en-US"), ...(await measure(database, folder, size))]);
  await add("SQLite", { sqlite: file });
  await add("CSV", { files: [csv] });
  if (options.postgres) {
    const name = `bench_read_${process.pid}`;
    const url = Object.assign(new URL(options.postgres), { pathname: name }).href;
    await run(options.postgres, `CREATE DATABASE ${name}`);
    await run(url, fill(size));
    await add("PostgreSQL", { postgres: url });
    await run(options.postgres, `DROP DATABASE ${name} WITH (FORCE)`);
  }
  rmSync(folder, { recursive: true });
}
printMachine();
const header = [
  "Database",
  "Rows",
  "One row",
  "Top 50, counted",
  "Totals by group",
  "`ask`, one row",
  "HTTP, one row",
  "Command, one row",
];
printTable("Median ms, with the durable record", header, rows);
