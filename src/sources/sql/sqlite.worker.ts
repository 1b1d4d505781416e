import { statSync } from "node:fs";
import Sqlite from "better-sqlite3";
import type { Cell } from "../../gate/contract.js";
import { BINARY_COLUMN, fillGaps, floatCell, integerCell, type Query, type Rows } from "./database.js";
import { addExactly, type Value } from "./exact-sums.js";
import { LongDecimals } from "./long-decimals.js";
import type { Reply, SqliteSource } from "./sqlite.js";

interface Opened {
  readonly stamp: string;
  readonly database: Sqlite.Database;
  /** What the files say of their columns, by `table.column`. */
  readonly units: ReadonlyMap<string, string>;
}

const source: SqliteSource = JSON.parse(process.argv[2] ?? "");
let opened: Opened | undefined;
let inFiles = new LongDecimals();
let inSums = new LongDecimals();

const exactly = (value: number): Cell => inSums.restore(value) ?? inFiles.restore(value) ?? floatCell(value);

function stampOf(path: string): number[] {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats) throw new Error(`there is no file ${path}`);
  return [stats.ino, stats.size, stats.mtimeMs];
}

/** Opens again when a file has been saved or replaced, so that an answer never rests on an old copy. */
async function current(): Promise<Opened> {
  const stamp = ("file" in source ? [source.file] : source.files).map(stampOf).join();
  if (opened?.stamp === stamp) return opened;
  opened?.database.close();
  opened = undefined;
  inFiles = new LongDecimals();
  const database = "file" in source ? new Sqlite(source.file, { readonly: true }) : new Sqlite(":memory:");
  const units =
    "files" in source ? await (await import("./load-files.js")).loadFiles(database, source, inFiles) : new Map();
  database.pragma("query_only = ON");
  addExactly(database, exactly, (total) => inSums.store(total.toFixed()));
  opened = { stamp, database, units };
  return opened;
}

function toCell(value: Value): Cell {
  if (Buffer.isBuffer(value)) throw new Error(BINARY_COLUMN);
  if (typeof value === "bigint") return integerCell(value);
  return typeof value === "number" ? exactly(value) : value;
}

function toBinding({ type, value }: Query["values"][number]): Value {
  if (value === null) return null;
  if (type === "integer" || typeof value === "boolean") return BigInt(value);
  return type === "decimal" ? Number(value) : value;
}

function run({ database, units }: Opened, query: Query): Rows {
  const sql = fillGaps(query, () => "?");
  const values = query.values.map(toBinding);
  const statement = database.prepare(sql);
  if (!statement.readonly) throw new Error("a template may only read");
  const over = <Row>(outer: string) =>
    database
      .prepare<Value[], Row>(outer)
      .safeIntegers()
      .raw()
      .all(...values);
  inSums = new LongDecimals();
  // Under a LIMIT, SQLite keeps the first rows and does not sort the rest. The line break ends a comment.
  const found = over<Value[]>(`SELECT * FROM (${sql}\n) LIMIT ${query.maxRows + 1}`);
  const rows = found.slice(0, query.maxRows).map((row) => row.map(toCell));
  // An outer ORDER BY lets SQLite drop the inner one.
  const total = found.length > rows.length ? over(`SELECT count(*) FROM (${sql}\n) ORDER BY 1`)[0] : rows.length;
  const columns = statement.columns();
  // SQLite names only the first source of a column that a UNION fills from several.
  const isUnion = /\bunion\b/i.test(sql);
  return {
    columns: columns.map(({ name }) => name),
    units: columns.map(({ table, column }) => (isUnion ? undefined : units.get(`${table}.${column}`))),
    rows,
    total: Number(total),
  };
}

const send = (reply: Reply): Promise<unknown> => new Promise((sent) => process.send?.(reply, sent));

process.on("message", async (query: Query) => {
  try {
    const open = await current();
    await send({ started: true });
    // One transaction, so that the rows and their count are of the same moment.
    await send({ rows: open.database.transaction(run)(open, query) });
  } catch (error) {
    await send({ error: (error as Error).message });
  }
});
