/** Release 0.1.0 kept documents in clear. Its tables wait as `unsealed_*` for a process that has the key. */

import { sql } from "kysely";
import type { Db } from "../../../store/index.js";
import type { LinkRow } from "./tables.js";
import { DOCUMENTS_LOCK, type Index, idsOf, type Prepared, writeDocument } from "./write.js";

const TABLES = ["documents", "document_contents", "document_links", "document_chunks", "document_vectors"];

type Row = Pick<Prepared, "name" | "path" | "sha256" | "fingerprint" | "embedder" | "pages" | "pdf"> & {
  id: number;
  metadata: string;
  outline: string;
};

const vectorOf = (stored: Buffer | number[]): Float32Array =>
  Array.isArray(stored) ? Float32Array.from(stored) : new Float32Array(Uint8Array.from(stored).buffer);

async function takeNext(db: Db): Promise<Prepared | undefined> {
  const { rows } = await sql<Row>`select id, name, path, sha256, fingerprint, embedder, pages, metadata, outline, pdf
    from unsealed_documents join unsealed_document_contents on document = id order by id limit 1`.execute(db);
  if (!rows[0]) return undefined;
  const { id, metadata, outline, ...file } = rows[0];
  const { first, last } = idsOf(id);
  const inOrder = sql`where id between ${first} and ${last} order by id`;
  const chunks = await sql<{ content: string }>`select content from unsealed_document_chunks ${inOrder}`.execute(db);
  const vectors = await sql<{ vector: Buffer | number[] }>`
    select vector from unsealed_document_vectors ${inOrder}`.execute(db);
  const links = await sql<Omit<LinkRow, "document">>`
    select target, section, start, stop from unsealed_document_links where document = ${id}`.execute(db);
  await sql`delete from unsealed_documents where id = ${id}`.execute(db);
  return {
    ...file,
    metadata: JSON.parse(metadata),
    outline: JSON.parse(outline),
    chunks: chunks.rows.map(({ content }) => JSON.parse(content)),
    vectors: vectors.rows.map(({ vector }) => vectorOf(vector)),
    links: links.rows,
  };
}

/** One document in each transaction, so that it can be stopped, and shared between replicas that start together. */
export async function sealEarlierIndex(index: Index): Promise<void> {
  const { store } = index;
  const isWaiting = (db: Db): Promise<boolean> => store.hasTable(db, "unsealed_documents");
  if (!(await isWaiting(store.db))) return;
  async function step(transaction: Db): Promise<boolean> {
    if (!(await isWaiting(transaction))) return false;
    const next = await takeNext(transaction);
    if (next) await writeDocument(index, transaction, next);
    else for (const table of TABLES) await sql`drop table ${sql.id(`unsealed_${table}`)}`.execute(transaction);
    return next !== undefined;
  }
  while (await store.exclusive(DOCUMENTS_LOCK, step));
  await store.purgeDeleted();
}
