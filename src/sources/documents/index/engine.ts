import type { RawBuilder } from "kysely";
import type { Db, Store } from "../../../store/index.js";

/** A condition on `documents`. With none, every document counts. */
export type Filter = RawBuilder<boolean> | undefined;

export interface IdRange {
  readonly first: number;
  readonly last: number;
}

/** The part of searching that differs between the two databases. It finds candidates by blinded terms and rotated vectors. */
export interface Engine {
  /** After the chunks are in `document_postings`. */
  add(transaction: Db, ids: IdRange, vectors: readonly Float32Array[]): Promise<void>;
  /** Before they leave it. */
  remove(transaction: Db, ids: IdRange): Promise<void>;
  /** Chunks with any of the terms, the likelier first. */
  matching(weights: ReadonlyMap<string, number>, filter: Filter, limit: number): Promise<number[]>;
  /** `among` is about how many chunks the filter leaves. */
  nearest(vector: Float32Array, filter: Filter, limit: number, among: number): Promise<number[]>;
  /** Cosines by chunk id. */
  similarities(vector: Float32Array, ids: readonly number[]): Promise<Map<number, number>>;
}

export async function engineOf(store: Store): Promise<Engine> {
  if (store.sqlite) return (await import("./sqlite.js")).sqliteEngine(store, store.sqlite);
  return (await import("./postgres.js")).postgresEngine(store);
}
