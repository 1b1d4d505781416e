import pg from "pg";
import type { Cell } from "../../gate/contract.js";
import {
  BINARY_COLUMN,
  type Database,
  fillGaps,
  floatCell,
  integerCell,
  type Query,
  type Rows,
  timedOut,
} from "./database.js";

const { builtins } = pg.types;
const QUERY_CANCELED = "57014";
const CASTS = { string: "", integer: "::bigint", decimal: "::numeric", boolean: "::boolean", date: "::date" };

/** Every other type, numeric and date among them, stays the text that the server sent. */
const PARSERS: Record<number, (text: string) => Cell> = {
  [builtins.BOOL]: (text) => text === "t",
  [builtins.INT2]: integerCell,
  [builtins.INT4]: integerCell,
  [builtins.INT8]: integerCell,
  [builtins.FLOAT4]: (text) => floatCell(Number(text)),
  [builtins.FLOAT8]: (text) => floatCell(Number(text)),
  [builtins.BPCHAR]: (text) => text.trimEnd(),
  [builtins.TIMESTAMPTZ]: (text) => text.replace(/ (.*)\+00$/, "T$1Z"),
};
const types = { getTypeParser: (oid: number) => PARSERS[oid] ?? String };

/** Classes 08, 28, 3D, 42 and 25 speak of the connection and the SQL. Others may quote a row or an argument. */
function describe(error: Error & { code?: string }, query: Query): Error {
  if (error.code === QUERY_CANCELED) return timedOut(query);
  const mayQuote = error instanceof pg.DatabaseError && !/^(08|0A|25|28|3D|42|53|57)/.test(error.code ?? "");
  return new Error(mayQuote ? `PostgreSQL gave error ${error.code}` : error.message || error.code);
}

async function fetchRows(client: pg.PoolClient, query: Query): Promise<Rows> {
  const deadline = Date.now() + query.timeoutSeconds * 1000;
  const timeLeft = (): string => `SET LOCAL statement_timeout = ${Math.max(1, Math.ceil(deadline - Date.now()))}`;
  await client.query(
    `BEGIN READ ONLY; SET LOCAL TimeZone = 'UTC'; SET LOCAL DateStyle = 'ISO'; SET LOCAL cursor_tuple_fraction = 1; ${timeLeft()}`,
  );
  const sql = fillGaps(query, (type, at) => `$${at + 1}${CASTS[type]}`);
  // A cursor lets the server count the rows past the cap without sending them.
  await client.query(
    `DECLARE result NO SCROLL CURSOR FOR ${sql}`,
    query.values.map(({ value }) => value),
  );
  const { fields, rows } = await client.query({ text: `FETCH ${query.maxRows} FROM result`, rowMode: "array", types });
  if (fields.some(({ dataTypeID }) => dataTypeID === builtins.BYTEA)) throw new Error(BINARY_COLUMN);
  let total = rows.length;
  if (total === query.maxRows) {
    await client.query(timeLeft());
    total += (await client.query("MOVE FORWARD ALL IN result")).rowCount ?? 0;
  }
  await client.query("ROLLBACK");
  return { columns: fields.map(({ name }) => name), rows, total };
}

export function connectPostgres(connectionString: string): Database {
  const pool = new pg.Pool({ connectionString, connectionTimeoutMillis: 10_000, allowExitOnIdle: true });
  // A lost connection fails the query that is using it. Unheard, the event would end the process too.
  pool.on("error", () => {}).on("connect", (client) => client.on("error", () => {}));
  return {
    async query(query) {
      let client: pg.PoolClient | undefined;
      let timer: NodeJS.Timeout | undefined;
      // The server enforces the timeout. This is for a server that has gone silent.
      const silence = new Promise<never>((_resolve, reject) => {
        timer = setTimeout(() => reject(timedOut(query)), query.timeoutSeconds * 1000 + 11_000);
      });
      try {
        client = await pool.connect();
        const rows = await Promise.race([fetchRows(client, query), silence]);
        client.release();
        return rows;
      } catch (error) {
        client?.release(true);
        throw describe(error as Error, query);
      } finally {
        clearTimeout(timer);
      }
    },
    close: () => pool.end(),
  };
}
