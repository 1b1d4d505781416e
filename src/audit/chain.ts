import { setImmediate as yieldToOthers } from "node:timers/promises";
import { FactlatchError } from "../gate/error.js";
import type { Db, Store } from "../store/index.js";
import { altered } from "./errors.js";
import type { CurrentKeys, Keyring } from "./keyring.js";
import { type Body, type ChainRecord, chainAfter, GENESIS, type Link, OPENING, readLine } from "./record.js";
import { headMessage, signMessage } from "./signature.js";
import { type Tables, tables } from "./tables.js";

const PAGE = 1000;
const REPLACE_HEAD = "on conflict (id) do update set signature = excluded.signature";

/** The chain's end, held against every other writer until the transaction commits. */
export interface Tail {
  readonly db: Db;
  readonly time: Date;
  keys(): CurrentKeys;
  head(): Link;
  append(body: Body): Link;
  /** Starts new keys, and records that. */
  rotate(by: string): Promise<CurrentKeys>;
}

/** The last row, with the signature that says the chain ends there. */
export function lastRowQuery(db: Db) {
  return tables(db)
    .selectFrom("audit_records")
    .select((query) => ["seq", "line", query.selectFrom("audit_head").select("signature").as("signature")])
    .orderBy("seq", "desc")
    .limit(1);
}

async function lastRecord(db: Db): Promise<(ChainRecord & { readonly signature: string | null }) | undefined> {
  const row = await lastRowQuery(db).executeTakeFirst();
  if (!row) return undefined;
  const record = readLine(row.line);
  if (record?.seq !== row.seq) throw altered(`Record ${row.seq}`);
  return { ...record, signature: row.signature };
}

async function holds(db: Db, { seq, hash }: Link): Promise<boolean> {
  if (seq === GENESIS.seq) return true;
  const row = await tables(db).selectFrom("audit_records").select("line").where("seq", "=", seq).executeTakeFirst();
  return row?.line.startsWith(OPENING + hash) ?? false;
}

/**
 * Anyone who can write to the database can work out hashes. So each commit signs the chain's end, and nothing is built
 * on an end that is not signed: otherwise the next receipt or checkpoint would vouch for a forged record.
 */
export class Chain {
  #lastSigned = { message: "", signature: "" };
  /** The end as of this process's last commit. */
  #reached: Link = GENESIS;

  constructor(
    readonly store: Store,
    readonly keyring: Keyring,
  ) {}

  /** A database that is put back to an earlier copy is sound in itself. Only a process that saw more can tell. */
  async last(db: Db = this.store.db): ReturnType<typeof lastRecord> {
    const reached = this.#reached;
    const last = await lastRecord(db);
    const { seq, hash } = last ?? GENESIS;
    if (seq === reached.seq ? hash === reached.hash : seq > reached.seq && (await holds(db, reached))) return last;
    throw new FactlatchError({
      code: "AUDIT_ALTERED",
      message: `The database no longer has record ${reached.seq}, which it had committed: it was replaced or rolled back.`,
      remedy: "Put it back or, to accept the loss, run `factlatch audit verify` and restart.",
    });
  }

  /** The only way to write: `work`'s records and its other rows are durable together, or not at all. */
  async extend<T>(work: (tail: Tail) => Promise<T>): Promise<T> {
    const { store, keyring } = this;
    const { result, head } = await store.exclusive("chain", async (db) => {
      const last = await this.last(db);
      const time = new Date();
      const stamp = time.toISOString();
      const added: Tables["audit_records"][] = [];
      let head: Link = last ?? GENESIS;
      const append = (body: Body): Link => {
        const link = chainAfter(head, body, stamp);
        added.push({ seq: link.seq, line: link.line });
        head = link;
        return link;
      };
      let keys = last ? await keyring.current(db) : await keyring.add(db, append);
      if (last && last.signature !== this.#sign(keys, last)) throw altered("The end of the chain");
      const rotate = async (by: string) => {
        await keyring.retire(db);
        keys = await keyring.add(db, append, by);
        return keys;
      };

      const result = await work({ db, time, keys: () => keys, head: () => head, append, rotate });
      if (added.length > 0) {
        await store.insertMany(db, "audit_records", added);
        await store.insertMany(db, "audit_head", [{ id: 1, signature: this.#sign(keys, head) }], REPLACE_HEAD);
      }
      return { result, head };
    });
    if (head.seq > this.#reached.seq) this.#reached = head;
    return result;
  }

  /** Ed25519 is deterministic, so signing again is also the quickest way to check a signature of our own. */
  #sign({ privateKey }: CurrentKeys, head: Link): string {
    const message = headMessage(head.hash);
    if (message !== this.#lastSigned.message)
      this.#lastSigned = { message, signature: signMessage(privateKey, message) };
    return this.#lastSigned.signature;
  }
}

/** Records up to `size`, a page at a time, so that no long transaction holds up writers. */
export async function* readChain(db: Db, size: number): AsyncGenerator<string[]> {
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

/** The chain as it stood at the start, in JSON Lines. */
export async function* exportChain(db: Db): AsyncGenerator<string> {
  const last = await lastRowQuery(db).executeTakeFirst();
  for await (const lines of readChain(db, last?.seq ?? 0)) yield lines.map((line) => `${line}\n`).join("");
}
