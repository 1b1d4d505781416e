import { closeSync, openSync, statSync } from "node:fs";
import { resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import Sqlite, { type Database, type Statement } from "better-sqlite3";
import { type DatabaseConnection, Kysely, SqliteDialect, SqliteDriver, sql } from "kysely";
import { FactlatchError } from "../gate/error.js";
import type { Db, Driver } from "./contract.js";
import { sqliteFile } from "./location.js";

const LOCK_WAIT_MS = 30_000;
const CACHED_STATEMENTS = 200;

/** Preparing a small statement costs more than running it. */
function cachePrepared(database: Database): (sql: string) => Statement {
  const statements = new Map<string, Statement>();
  return (sql) => {
    let statement = statements.get(sql);
    if (!statement) {
      if (statements.size >= CACHED_STATEMENTS) statements.clear();
      statement = database.prepare(sql);
      statements.set(sql, statement);
    }
    return statement;
  };
}

/** Whether `attempt` got its lock. SQLite's own wait would block the event loop, and so any holder in this process. */
function tryOnce(database: Database, attempt: () => boolean): boolean {
  database.exec("pragma busy_timeout = 0");
  try {
    return attempt();
  } catch (error) {
    if (error instanceof Sqlite.SqliteError && error.code.startsWith("SQLITE_BUSY")) return false;
    throw error;
  } finally {
    database.exec(`pragma busy_timeout = ${LOCK_WAIT_MS}`);
  }
}

async function keepTrying(attempt: () => boolean | Promise<boolean>, failure: string): Promise<void> {
  for (const deadline = performance.now() + LOCK_WAIT_MS; performance.now() < deadline; await sleep(1)) {
    if (await attempt()) return;
  }
  throw new FactlatchError({
    code: "STORE_UNAVAILABLE",
    message: `Another process has held the database for ${LOCK_WAIT_MS / 1000} seconds, so ${failure}.`,
    remedy: "Try again when it has finished.",
  });
}

/**
 * An open file outlives its name, so after the folder is moved, deleted or replaced, commits would still succeed, into
 * files that nobody will open again. This gives a check that the names still lead to the files that are open.
 */
function watchFiles(path: string): () => void {
  const look = () => [path, `${path}-wal`].map((file) => statSync(file, { bigint: true, throwIfNoEntry: false }));
  const opened = look();
  let largest = 0n;
  return () => {
    const now = look();
    const isSame = now.every((stats, at) => stats?.dev === opened[at]?.dev && stats?.ino === opened[at]?.ino);
    // The file only grows, unless an earlier copy is written over it.
    const size = now[0]?.size ?? 0n;
    if (isSame && size >= largest) {
      largest = size;
      return;
    }
    throw new FactlatchError({
      code: "STORE_UNAVAILABLE",
      message: "The data folder's database was moved, deleted or replaced while it was open.",
      remedy: "Put it back, or restart to use what is there now.",
    });
  };
}

export async function connectSqlite(dataDir: string): Promise<Driver> {
  const path = resolve(sqliteFile(dataDir));
  // SQLite gives its side files the mode of this one. Closing an existing file would drop this process's locks on it.
  if (!statSync(path, { throwIfNoEntry: false })) closeSync(openSync(path, "a", 0o600));
  const database = new Sqlite(path, { timeout: LOCK_WAIT_MS });
  try {
    await keepTrying(
      () => tryOnce(database, () => Boolean(database.pragma("journal_mode = WAL"))),
      "it cannot be opened",
    );
    database.exec("pragma synchronous = FULL; pragma fullfsync = ON; pragma secure_delete = ON");
    // The first read opens the log.
    database.pragma("schema_version");
  } catch (error) {
    database.close();
    throw error;
  }
  const checkInPlace = watchFiles(path);
  const prepare = cachePrepared(database);
  const config = { database: { prepare, close: () => database.close() } };

  class ImmediateDriver extends SqliteDriver {
    override async acquireConnection(): Promise<DatabaseConnection> {
      checkInPlace();
      return super.acquireConnection();
    }
    override async commitTransaction(connection: DatabaseConnection): Promise<void> {
      await super.commitTransaction(connection);
      checkInPlace();
    }
    // A plain BEGIN that reads and then writes fails, without waiting, if another process wrote in between.
    override async beginTransaction(): Promise<void> {
      await keepTrying(
        () => tryOnce(database, () => Boolean(database.exec("begin immediate"))),
        "nothing can be written",
      );
    }
    // On a full disk SQLite has rolled back already, and a second rollback would hide that error.
    override async rollbackTransaction(connection: DatabaseConnection): Promise<void> {
      if (database.inTransaction) await super.rollbackTransaction(connection);
    }
  }
  const dialect = new SqliteDialect(config);
  dialect.createDriver = () => new ImmediateDriver(config);
  const db: Db = new Kysely({ dialect });

  return {
    dialect: "sqlite",
    db,
    sqlite: database,
    exclusive: (_lock, work) => db.transaction().execute(work),
    async insertMany(_transaction, table, rows, suffix = "") {
      if (!rows[0]) return;
      const columns = Object.keys(rows[0]);
      const insert = prepare(`insert into ${table} (${columns}) values (${columns.map(() => "?")}) ${suffix}`);
      for (const row of rows) insert.run(columns.map((column) => row[column]));
    },
    hasTable: async (on, name) =>
      (await sql`select 1 from sqlite_schema where name = ${name}`.execute(on)).rows.length > 0,
    purgeDeleted() {
      const emptyLog = () => database.pragma("wal_checkpoint(TRUNCATE)", { simple: true }) === 0;
      // Each try takes the connection, to stay out of our transactions, and gives it back, so that they go on.
      const attempt = () => db.connection().execute(async () => tryOnce(database, emptyLog));
      return keepTrying(attempt, "a copy of what was deleted is still in the write-ahead log");
    },
    async close() {
      await db.destroy();
      database.close();
    },
  };
}
