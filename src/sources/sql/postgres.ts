import pg from "pg";
import { BINARY_COLUMN, type Database, fillGaps, type Query, type Rows, timedOut } from "./database.js";
import { flatten } from "./flatten.js";
import { parserFor, readContainers } from "./postgres-values.js";

const { builtins } = pg.types;
const QUERY_CANCELED = "57014";
const CASTS = { string: "", integer: "::bigint", decimal: "::numeric", boolean: "::boolean", date: "::date" };

const PLAIN_TYPES: ReadonlySet<number> = new Set(Object.values(builtins));
const types = { getTypeParser: () => String };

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
    `BEGIN READ ONLY; SET LOCAL TimeZone = 'UTC'; SET LOCAL DateStyle = 'ISO'; SET LOCAL IntervalStyle = 'postgres'; SET LOCAL cursor_tuple_fraction = 1; ${timeLeft()}`,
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
  const isPlain = fields.every(({ dataTypeID }) => PLAIN_TYPES.has(dataTypeID));
  const containers = isPlain ? new Map() : await readContainers(client);
  await client.query("ROLLBACK");
  const parsers = fields.map(({ dataTypeID }) => parserFor(dataTypeID, containers));
  const values = rows.map((row) => parsers.map((parse, at) => (row[at] === null ? null : parse(row[at]))));
  return {
    ...flatten(
      fields.map(({ name }) => name),
      values,
    ),
    total,
  };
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
