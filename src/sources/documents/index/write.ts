import type { Db, Store } from "../../../store/index.js";
import type { Chunk } from "../chunk.js";
import type { Metadata } from "../contract.js";
import type { Section } from "../outline.js";
import { chunkTerms } from "../rank/indexed.js";
import type { Engine, IdRange } from "./engine.js";
import { readersOf } from "./scope.js";
import { CHUNK_IDS, type ChunkTerms, type DocumentRow, type LinkRow, tablesOf } from "./tables.js";

export interface Index {
  readonly store: Store;
  readonly engine: Engine;
}

/** A document that is ready to be stored. */
export interface Prepared extends Pick<DocumentRow, "name" | "path" | "sha256" | "fingerprint" | "embedder" | "pages"> {
  readonly metadata: Metadata;
  readonly outline: readonly Section[];
  readonly chunks: readonly Chunk[];
  readonly vectors: readonly Float32Array[];
  readonly links: readonly Omit<LinkRow, "document">[];
  readonly pdf: Buffer | null;
}

const LOCK = "documents";

export const idsOf = (document: number): IdRange => ({
  first: document * CHUNK_IDS,
  last: (document + 1) * CHUNK_IDS - 1,
});

/** Keeps, for each term, the number of chunks that have it. */
async function countTerms(store: Store, transaction: Db, chunks: readonly ChunkTerms[], step: 1 | -1): Promise<void> {
  const counts = new Map<string, number>();
  for (const { terms, headings, header } of chunks) {
    for (const term of new Set(`${terms}${headings}${header}`.split(" ")))
      counts.set(term, (counts.get(term) ?? 0) + step);
  }
  const rows = Array.from(counts, ([term, count]) => ({ term, chunks: count }));
  const add = "on conflict (term) do update set chunks = document_terms.chunks + excluded.chunks";
  await store.insertMany(transaction, "document_terms", rows, add);
  if (step < 0) await tablesOf(transaction).deleteFrom("document_terms").where("chunks", "=", 0).execute();
}

async function erase({ store, engine }: Index, transaction: Db, name: string): Promise<void> {
  const tables = tablesOf(transaction);
  const gone = await tables.deleteFrom("documents").where("name", "=", name).returning("id").executeTakeFirst();
  if (!gone) return;
  const { first, last } = idsOf(gone.id);
  await engine.remove(transaction, { first, last });
  const deleteRange = (table: "document_chunks" | "document_vectors") =>
    tables.deleteFrom(table).where("id", ">=", first).where("id", "<=", last);
  await deleteRange("document_vectors").execute();
  const chunks = await deleteRange("document_chunks").returning(["terms", "headings", "header"]).execute();
  await countTerms(store, transaction, chunks, -1);
  for (const table of ["document_readers", "document_contents", "document_links"] as const) {
    await tables.deleteFrom(table).where("document", "=", gone.id).execute();
  }
}

/** Replaces any document of that name in one transaction, so that a search sees the old or the new. */
export async function saveDocument(index: Index, prepared: Prepared): Promise<void> {
  const { store, engine } = index;
  const { metadata, outline, chunks, vectors, links, pdf, ...file } = prepared;
  const { status = "active", effective = "", expires = "9999-12-31", known = "", roles, users } = metadata;
  const indexed = chunks.map((chunk) => ({
    start: chunk.start,
    stop: chunk.end,
    ...chunkTerms(chunk, file.name, metadata),
    content: JSON.stringify(chunk),
  }));
  await store.exclusive(LOCK, async (transaction) => {
    const tables = tablesOf(transaction);
    const newest = await tables.selectFrom("documents").select("id").orderBy("id", "desc").limit(1).executeTakeFirst();
    const document = (newest?.id ?? 0) + 1;
    const ids = idsOf(document);
    await erase(index, transaction, file.name);
    await tables
      .insertInto("documents")
      .values({
        ...file,
        id: document,
        active: Number(status === "active"),
        restricted: Number((roles ?? users) !== undefined),
        effective,
        expires,
        known,
        chunks: chunks.length,
        metadata: JSON.stringify(metadata),
      })
      .execute();
    await tables
      .insertInto("document_contents")
      .values({ document, outline: JSON.stringify(outline), pdf })
      .execute();
    await store.insertMany(
      transaction,
      "document_readers",
      readersOf(metadata).map((reader) => ({ document, reader })),
    );
    await store.insertMany(
      transaction,
      "document_links",
      links.map((link) => ({ document, ...link })),
    );
    await store.insertMany(
      transaction,
      "document_chunks",
      indexed.map((row, at) => ({ id: ids.first + at, ...row })),
    );
    await countTerms(store, transaction, indexed, 1);
    await engine.add(transaction, ids, vectors);
  });
}

export async function removeDocuments(index: Index, names: readonly string[]): Promise<void> {
  await index.store.exclusive(LOCK, async (transaction) => {
    for (const name of names) await erase(index, transaction, name);
  });
  await index.store.purgeDeleted();
}
