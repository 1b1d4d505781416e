import { CompiledQuery, Kysely, PostgresDialect, sql } from "kysely";
import pg from "pg";
import type { Db, Driver } from "./contract.js";

const MAX_PARAMETERS = 30_000;

export function connectPostgres(connectionString: string): Driver {
  const types = new pg.TypeOverrides();
  // Sequence numbers and counts, which SQLite also returns as numbers.
  types.setTypeParser(pg.types.builtins.INT8, Number);
  const pool = new pg.Pool({
    connectionString,
    types,
    connectionTimeoutMillis: 10_000,
    keepAlive: true,
    keepAliveInitialDelayMillis: 10_000,
  });
  // A lost connection fails the query that uses it. With no listener it would also end the process.
  pool.on("error", () => {});
  pool.on("connect", (client) => client.on("error", () => {}));
  const db: Db = new Kysely({ dialect: new PostgresDialect({ pool }) });

  return {
    dialect: "postgres",
    db,
    sqlite: undefined,
    exclusive: (lock, work) =>
      db
        .transaction()
        // At a stricter level, the work would read from a snapshot taken before the lock was won.
        .setIsolationLevel("read committed")
        .execute(async (transaction) => {
          // The timeout frees the lock of a replica that froze or lost its network while holding it.
          await sql`select
            set_config('idle_in_transaction_session_timeout', '30s', true),
            case current_setting('synchronous_commit') when 'off' then set_config('synchronous_commit', 'on', true) end,
            pg_advisory_xact_lock(hashtext(${`factlatch ${lock}`}))`.execute(transaction);
          return work(transaction);
        }),
    async insertMany(transaction, table, rows, suffix = "") {
      if (!rows[0]) return;
      const columns = Object.keys(rows[0]);
      const step = Math.floor(MAX_PARAMETERS / columns.length);
      for (let from = 0; from < rows.length; from += step) {
        const values: unknown[] = [];
        const tuples = rows
          .slice(from, from + step)
          .map((row) => `(${columns.map((column) => `$${values.push(row[column])}`)})`);
        await transaction.executeQuery(
          CompiledQuery.raw(`insert into ${table} (${columns}) values ${tuples} ${suffix}`, values),
        );
      }
    },
    async hasTable(on, name) {
      const { rows } = await sql`select 1 from pg_class where relname = ${name} and pg_table_is_visible(oid)`.execute(
        on,
      );
      return rows.length > 0;
    },
    // The server's files are its administrator's: old row versions go at the next vacuum.
    async purgeDeleted() {},
    close: () => db.destroy(),
  };
}
