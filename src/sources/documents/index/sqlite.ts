import type { Database } from "better-sqlite3";
import { sql } from "kysely";
import type { Store } from "../../../store/index.js";
import type { Engine } from "./engine.js";
import { CHUNK_IDS } from "./tables.js";

const IDS = sql.lit(CHUNK_IDS);

const bytesOf = (vector: Float32Array): Buffer => Buffer.from(vector.buffer, vector.byteOffset, vector.byteLength);

/** One bit for each dimension. Scanning these is many times faster, and the true cosine then orders what they find. */
function signsOf(vector: Float32Array): Buffer {
  const signs = Buffer.alloc(Math.ceil(vector.length / 64) * 8);
  for (const [at, value] of vector.entries()) if (value > 0) (signs[at >> 3] as number) |= 1 << (at & 7);
  return signs;
}

export function sqliteEngine({ db, insertMany }: Store, database: Database): Engine {
  let extension: Promise<void> | undefined;
  // Only when there are vectors, so that BM25 works on a platform that sqlite-vec has no build for.
  const loadExtension = (): Promise<void> => (extension ??= import("sqlite-vec").then(({ load }) => load(database)));

  return {
    async add(transaction, { first, last }, vectors) {
      await sql`insert into document_search (rowid, terms, headings, header)
        select id, terms, headings, header from document_postings where id between ${first} and ${last}`.execute(
        transaction,
      );
      const rows = vectors.map((vector, at) => ({ id: first + at, vector: bytesOf(vector) }));
      await insertMany(transaction, "document_vectors", rows);
      const signs = vectors.map((vector, at) => ({ id: first + at, signs: signsOf(vector) }));
      await insertMany(transaction, "document_signs", signs);
    },
    async remove(transaction, { first, last }) {
      await sql`insert into document_search (document_search, rowid, terms, headings, header)
        select 'delete', id, terms, headings, header from document_postings
        where id between ${first} and ${last}`.execute(transaction);
      await sql`delete from document_signs where id between ${first} and ${last}`.execute(transaction);
    },
    async matching(weights, filter, limit) {
      const match = Array.from(weights.keys(), (term) => `"${term}"`).join(" OR ");
      const within = filter ? sql`and rowid / ${IDS} in (select id from documents where ${filter})` : sql``;
      const { rows } = await sql<{ id: number }>`select rowid as id from document_search
        where document_search match ${match} ${within}
        order by bm25(document_search, 1, 2, 1) limit ${limit}`.execute(db);
      return rows.map(({ id }) => id);
    },
    async nearest(vector, filter, limit) {
      await loadExtension();
      const from = filter
        ? sql`documents cross join document_signs as chunk
            on chunk.id between documents.id * ${IDS} and documents.id * ${IDS} + chunks where ${filter}`
        : sql`document_signs as chunk`;
      const { rows } = await sql<{ id: number }>`select chunk.id from ${from}
        order by vec_distance_hamming(vec_bit(signs), vec_bit(${signsOf(vector)})) limit ${limit}`.execute(db);
      return rows.map(({ id }) => id);
    },
    async similarities(vector, ids) {
      await loadExtension();
      const { rows } = await sql<{ id: number; cosine: number | null }>`
        select id, 1 - vec_distance_cosine(vector, ${bytesOf(vector)}) as cosine from document_vectors
        where id in (select value from json_each(${JSON.stringify(ids)}))`.execute(db);
      return new Map(rows.map(({ id, cosine }) => [id, cosine ?? 0]));
    },
  };
}
