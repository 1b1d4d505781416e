import { setImmediate as yieldToOthers } from "node:timers/promises";
import type { Db, Store } from "../store/index.js";
import { altered } from "./errors.js";
import { type Body, type ChainRecord, chainAfter, GENESIS, type Link, readLine } from "./record.js";
import { tables } from "./tables.js";

const PAGE = 1000;

/** The chain's end, held against every other writer until the transaction commits. */
export interface Tail {
  readonly db: Db;
  readonly time: Date;
  head(): Link;
  append(body: Body): Link;
}

export function lastRow(db: Db): Promise<{ seq: number; line: string } | undefined> {
  return tables(db).selectFrom("audit_records").selectAll().orderBy("seq", "desc").limit(1).executeTakeFirst();
}

export async function lastRecord(db: Db): Promise<ChainRecord | undefined> {
  const row = await lastRow(db);
  if (!row) return undefined;
  const record = readLine(row.line);
  if (record?.seq !== row.seq) throw altered(`Record ${row.seq}`);
  return record;
}

/** The only way to write: `work`'s records and its other rows are durable together, or not at all. */
export function extendChain<T>(store: Store, work: (tail: Tail) => Promise<T>): Promise<T> {
  return store.exclusive("chain", async (db) => {
    const start: Link = (await lastRecord(db)) ?? GENESIS;
    const time = new Date();
    const stamp = time.toISOString();
    const added: (Link & { line: string })[] = [];
    const head = (): Link => added.at(-1) ?? start;
    const append = (body: Body): Link => {
      const link = chainAfter(head(), body, stamp);
      added.push(link);
      return link;
    };
    const result = await work({ db, time, head, append });
    await store.insertMany(
      db,
      "audit_records",
      added.map(({ seq, line }) => ({ seq, line })),
    );
    return result;
  });
}

/** The chain as it stood at the start, a page at a time, so that no long transaction holds up writers. */
export async function* readChain(db: Db): AsyncGenerator<string[]> {
  const size = (await lastRow(db))?.seq;
  if (size === undefined) return;
  for (let after = Number.MIN_SAFE_INTEGER; after < size; await yieldToOthers()) {
    const rows = await tables(db)
      .selectFrom("audit_records")
      .selectAll()
      .where("seq", ">", after)
      .where("seq", "<=", size)
      .orderBy("seq")
      .limit(PAGE)
      .execute();
    after = rows.at(-1)?.seq ?? size;
    yield rows.map(({ line }) => line);
  }
}
