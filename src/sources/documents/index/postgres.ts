import { type RawBuilder, sql } from "kysely";
import { type Store, storeError } from "../../../store/index.js";
import type { Engine, Filter } from "./engine.js";
import { CHUNK_IDS } from "./tables.js";

/** The index is approximate, and can lose a passage among many near-copies. Up to this many, all are compared. */
const EXACT_SEARCH = 5000;

const within = (filter: Filter) =>
  filter ? sql`and chunk.id / ${sql.lit(CHUNK_IDS)} in (select id from documents where ${filter})` : sql``;

/** Spelt as the index is, so that the planner uses it. Half precision lets pgvector index 4,000 dimensions. */
const indexed = (size: number) => sql.raw(`(vector::halfvec(${size}))`);
const ofSize = (size: number) => sql.raw(`cardinality(vector) = ${size}`);
const distanceTo = (vector: Float32Array) => sql`${indexed(vector.length)} <=> ${`[${vector}]`}::halfvec`;

export function postgresEngine({ db, insertMany }: Store): Engine {
  /** Runs a query under these planner settings. They inflate its estimated cost, which must not start the JIT. */
  const idsFrom = (settings: readonly string[], query: RawBuilder<{ id: number }>): Promise<number[]> =>
    db.transaction().execute(async (transaction) => {
      await sql.raw(["jit = off", ...settings].map((setting) => `set local ${setting}`).join(";")).execute(transaction);
      return (await query.execute(transaction)).rows.map(({ id }) => id);
    });

  return {
    async add(transaction, { first }, vectors) {
      const size = vectors[0]?.length;
      if (size === undefined) return;
      await sql`create extension if not exists vector;
        create index if not exists ${sql.id(`document_nearest_${size}`)} on document_vectors
        using hnsw (${indexed(size)} halfvec_cosine_ops) where ${ofSize(size)}`
        .execute(transaction)
        .catch((cause) => {
          throw storeError("STORE_UNAVAILABLE", "An embedder needs pgvector 0.8 or later in PostgreSQL", cause);
        });
      const rows = vectors.map((vector, at) => ({ id: first + at, vector: `{${vector}}` }));
      await insertMany(transaction, "document_vectors", rows);
    },
    async remove() {},
    matching: (weights, filter, limit) =>
      idsFrom(
        // Until the vacuum that follows an ingest, the planner would read every chunk once for each term.
        ["enable_seqscan = off"],
        sql`select chunk.id
          from unnest(${[...weights.keys()]}::text[], ${[...weights.values()]}::real[]) as sought (term, weight)
          cross join lateral (
            select id from document_postings where string_to_array(terms || headings || header, ' ') @> array[term] offset 0
          ) as chunk
          where true ${within(filter)} group by chunk.id order by sum(weight) desc, chunk.id limit ${limit}`,
      ),
    nearest(vector, filter, limit, among) {
      const isExact = among <= EXACT_SEARCH;
      // Adding zero keeps the planner off the index.
      const distance = isExact ? sql`(${distanceTo(vector)}) + 0` : distanceTo(vector);
      return idsFrom(
        // Otherwise the index stops at 40 neighbours, which a filter may remove, or the planner sorts every vector.
        isExact ? [] : ["hnsw.iterative_scan = relaxed_order", "enable_sort = off"],
        sql`select id from document_vectors as chunk
          where ${ofSize(vector.length)} ${within(filter)} order by ${distance} limit ${limit}`,
      );
    },
    async similarities(vector, ids) {
      const { rows } = await sql<{ id: number; cosine: number }>`select id, 1 - (${distanceTo(vector)}) as cosine
        from document_vectors where id = any(${ids}::bigint[])`.execute(db);
      return new Map(rows.map(({ id, cosine }) => [id, cosine || 0]));
    },
  };
}
