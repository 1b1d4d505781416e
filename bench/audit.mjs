// npm run bench -- audit [--postgres postgres://superuser@host/postgres]
// Needs about 3 GB in the temporary folder, which must be on a real disk for the commits to mean anything.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { open } from "factlatch/deployment";
import pg from "pg";
import { timeCommands, timeMillion } from "./audit/commands.mjs";
import { timeSearches } from "./audit/search.mjs";
import { timeWrites } from "./audit/writes.mjs";
import { printMachine } from "./lib/markdown.mjs";

const { values } = parseArgs({ options: { postgres: { type: "string" } } });
const folder = mkdtempSync(join(tmpdir(), "factlatch-bench-"));

async function onSqlite() {
  const data = join(folder, "data");
  const deployment = await open({ data });
  await timeWrites("SQLite", deployment, folder);
  await timeSearches("SQLite", deployment);
  await deployment.close();
  timeCommands(data, folder);
  timeMillion(folder);
}

async function onPostgres(server) {
  const name = `bench_${process.pid}`;
  const client = new pg.Client(server);
  await client.connect();
  await client.query(`create database ${name}`);
  try {
    process.env.FACTLATCH_MASTER_KEY = "00".repeat(32);
    const deployment = await open({ data: folder, store: Object.assign(new URL(server), { pathname: name }).href });
    await timeWrites("PostgreSQL", deployment, folder);
    await timeSearches("PostgreSQL", deployment);
    await deployment.close();
  } finally {
    await client.query(`drop database ${name} with (force)`);
    await client.end();
  }
}

try {
  await (values.postgres ? onPostgres(values.postgres) : onSqlite());
  printMachine();
} finally {
  rmSync(folder, { recursive: true, force: true });
}
