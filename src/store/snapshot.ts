/** A consistent copy of the whole database, made by the database's own tools while writers carry on. */

import { execFile } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { FactlatchError } from "../gate/error.js";
import type { Dialect, Store } from "./contract.js";
import { sqliteFile } from "./location.js";

export const EVERY_PAGE = 0x7fffffff;

export function snapshotFile(folder: string, dialect: Dialect): string {
  return dialect === "sqlite" ? sqliteFile(folder) : join(folder, "factlatch.pgdump");
}

async function runPostgresTool(tool: string, databaseUrl: string, args: readonly string[]): Promise<void> {
  // Every user of the machine can read a command line, so the password goes in the environment.
  const url = new URL(databaseUrl);
  const password = url.searchParams.get("password") ?? decodeURIComponent(url.password);
  url.password = "";
  url.search = url.search.replace(/(?<=[?&])password=[^&]*&?/, "");
  const env = { ...process.env, ...(password && { PGPASSWORD: password }) };
  try {
    await promisify(execFile)(tool, ["--no-password", "--no-owner", "--no-acl", `--dbname=${url}`, ...args], { env });
  } catch (error) {
    const { code, stderr } = error as { code?: unknown; stderr?: string };
    throw new FactlatchError({
      code: "BACKUP_FAILED",
      ...(code === "ENOENT"
        ? { message: `${tool} is not on the PATH.`, remedy: "Install PostgreSQL's client, no older than the server." }
        : // Later lines can quote a row.
          { message: `${tool} failed: ${stderr?.split("\n")[0]}` }),
    });
  }
}

export async function writeSnapshot({ sqlite, databaseUrl }: Store, path: string): Promise<void> {
  writeFileSync(path, "", { flag: "wx", mode: 0o600 });
  // In one step: a copy made in several starts again whenever another process writes.
  if (sqlite) await sqlite.backup(path, { progress: () => EVERY_PAGE });
  else await runPostgresTool("pg_dump", databaseUrl as string, ["--format=custom", `--file=${path}`]);
}

export async function hasPostgresSchema(databaseUrl: string): Promise<boolean> {
  const { db, hasTable, close } = (await import("./postgres.js")).connectPostgres(databaseUrl);
  return hasTable(db, "factlatch_migrations").finally(close);
}

export function loadPostgresSnapshot(databaseUrl: string, path: string): Promise<void> {
  return runPostgresTool("pg_restore", databaseUrl, ["--single-transaction", "--no-comments", "--", path]);
}
