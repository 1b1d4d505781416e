import { statSync } from "node:fs";
import Sqlite from "better-sqlite3";
import Big from "big.js";
import type { Cell } from "../../gate/contract.js";
import { BINARY_COLUMN, fillGaps, floatCell, integerCell, type Query, type Rows } from "./database.js";
import { LongDecimals } from "./long-decimals.js";
import type { Reply, SqliteSource } from "./sqlite.js";

type Value = string | number | bigint | Buffer | null;

const source: SqliteSource = JSON.parse(process.argv[2] ?? "");
let opened: { readonly stamp: string; readonly database: Sqlite.Database } | undefined;
let inFiles = new LongDecimals();
let inSums = new LongDecimals();

const exactly = (value: number): Cell => inSums.restore(value) ?? inFiles.restore(value) ?? floatCell(value);

interface Sum {
  whole: bigint;
  rest: Big | undefined;
  count: number;
}

function addTo(sum: Sum, value: Value, sign: 1 | -1): Sum {
  if (value === null) return sum;
  sum.count += sign;
  if (typeof value === "bigint") sum.whole += sign > 0 ? value : -value;
  else {
    const text = String(typeof value === "number" ? exactly(value) : value).trim();
    // SQLite would read "1,200.50" as 1 and "n/a" as 0, and give a wrong total without a word.
    if (!/^-?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i.test(text))
      throw new Error("sum() or avg() met a value that is not a number");
    sum.rest = new Big(text).times(sign).plus(sum.rest ?? 0);
  }
  return sum;
}

/** SQLite adds in binary, where 0.1 + 0.2 - 0.3 is not 0. These replacements add in decimal. */
function addExactly(database: Sqlite.Database): void {
  const define = (name: string, result: (total: Big, sum: Sum) => Value): unknown =>
    database.aggregate<Sum>(name, {
      safeIntegers: true,
      deterministic: true,
      start: () => ({ whole: 0n, rest: undefined, count: 0 }),
      step: (sum, value) => addTo(sum, value as never, 1),
      inverse: (sum, value) => addTo(sum, value as never, -1),
      result: (sum) => (sum.count === 0 ? null : result(new Big(String(sum.whole)).plus(sum.rest ?? 0), sum)),
    });
  define("sum", (total, { whole, rest }) => {
    if (rest === undefined && BigInt.asIntN(64, whole) === whole) return whole;
    return inSums.store(total);
  });
  define("avg", (total, { count }) => Number(total.div(count)));
}

/** Opens again when a file has been saved or replaced, so that an answer never rests on an old copy. */
async function current(): Promise<Sqlite.Database> {
  const stamp = ("file" in source ? [source.file] : source.files)
    .map((path) => statSync(path))
    .map(({ ino, size, mtimeMs }) => [ino, size, mtimeMs])
    .join();
  if (opened?.stamp === stamp) return opened.database;
  opened?.database.close();
  opened = undefined;
  inFiles = new LongDecimals();
  const database = "file" in source ? new Sqlite(source.file, { readonly: true }) : new Sqlite(":memory:");
  if ("files" in source) await (await import("./load-files.js")).loadFiles(database, source, inFiles);
  database.pragma("query_only = ON");
  addExactly(database);
  opened = { stamp, database };
  return database;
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

function run(database: Sqlite.Database, query: Query): Rows {
  const statement = database.prepare<Value[], Value[]>(fillGaps(query, () => "?"));
  if (!statement.readonly) throw new Error("a template may only read");
  const rows: Cell[][] = [];
  let total = 0;
  inSums = new LongDecimals();
  for (const row of statement
    .raw()
    .safeIntegers()
    .iterate(...query.values.map(toBinding))) {
    if (total++ < query.maxRows) rows.push(row.map(toCell));
  }
  return { columns: statement.columns().map(({ name }) => name), rows, total };
}

const send = (reply: Reply): Promise<unknown> => new Promise((sent) => process.send?.(reply, sent));

process.on("message", async (query: Query) => {
  try {
    const database = await current();
    await send({ started: true });
    await send({ rows: run(database, query) });
  } catch (error) {
    await send({ error: (error as Error).message });
  }
});
