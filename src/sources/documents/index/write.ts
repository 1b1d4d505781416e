import type { Db, Row, Store } from "../../../store/index.js";
import type { Chunk } from "../chunk.js";
import type { Metadata } from "../contract.js";
import { authorityOf } from "../manifest.js";
import type { Section } from "../outline.js";
import { chunkTerms } from "../rank/indexed.js";
import { STOP_TERMS } from "../rank/terms.js";
import type { IndexCipher } from "./cipher.js";
import type { Engine, IdRange } from "./engine.js";
import { readersOf } from "./scope.js";
import { CHUNK_IDS, type ChunkTerms, type DocumentRow, type LinkRow, tablesOf } from "./tables.js";

export interface Index {
  readonly store: Store;
  readonly engine: Engine;
  readonly cipher: IndexCipher;
}

/** Sealed as JSON, like a chunk, so a new field needs no migration. Older documents lack it. */
export interface DocumentRecord {
  readonly path: string;
  readonly sha256: string;
  /** Of all that decides what is indexed. */
  readonly fingerprint: string;
  readonly metadata: Metadata;
  readonly pages: number | null;
  readonly unreadPages?: readonly number[] | undefined;
}

/** A document that is ready to be stored. */
export interface Prepared extends DocumentRecord, Pick<DocumentRow, "name" | "embedder"> {
  readonly outline: readonly Section[];
  readonly chunks: readonly Chunk[];
  readonly vectors: readonly Float32Array[];
  readonly links: readonly Omit<LinkRow, "document">[];
  readonly pdf: Buffer | null;
}

export const DOCUMENTS_LOCK = "documents";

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
  const deleteRange = (table: "document_chunks" | "document_wordings" | "document_postings" | "document_vectors") =>
    tables.deleteFrom(table).where("id", ">=", first).where("id", "<=", last);
  for (const table of ["document_chunks", "document_wordings", "document_vectors"] as const) {
    await deleteRange(table).execute();
  }
  const chunks = await deleteRange("document_postings").returning(["terms", "headings", "header"]).execute();
  await countTerms(store, transaction, chunks, -1);
  for (const table of ["document_readers", "document_contents", "document_links"] as const) {
    await tables.deleteFrom(table).where("document", "=", gone.id).execute();
  }
}

function postingsOf(cipher: IndexCipher, { terms, headings, header }: ChunkTerms): ChunkTerms {
  const blinded = (spaced: string): string => {
    const telling = spaced.split(" ").filter((term) => term !== "" && !STOP_TERMS.has(term));
    return ` ${telling
      .map((term) => cipher.blind(term))
      .sort()
      .join(" ")} `;
  };
  return { terms: blinded(terms), headings: blinded(headings), header: blinded(header) };
}

const isRestricted = ({ roles, users }: Metadata): number => Number((roles ?? users) !== undefined);

function addReaders(store: Store, transaction: Db, document: number, metadata: Metadata): Promise<void> {
  const readers = readersOf(metadata).map((reader) => ({ document, reader }));
  return store.insertMany(transaction, "document_readers", readers);
}

/** Replaces any document of that name. The caller holds `DOCUMENTS_LOCK`. */
export async function writeDocument(index: Index, transaction: Db, prepared: Prepared): Promise<void> {
  const { store, engine, cipher } = index;
  const { name, embedder, outline, chunks, vectors, links, pdf, ...record } = prepared;
  const { metadata } = record;
  const { status = "active", effective = "", expires = "9999-12-31", known = "" } = metadata;
  const tables = tablesOf(transaction);
  const newest = await tables.selectFrom("documents").select("id").orderBy("id", "desc").limit(1).executeTakeFirst();
  const document = (newest?.id ?? 0) + 1;
  const ids = idsOf(document);
  const insert = (table: string, rows: readonly Row[]) => store.insertMany(transaction, table, rows);

  await erase(index, transaction, name);
  await insert("documents", [
    {
      id: document,
      name,
      active: Number(status === "active"),
      restricted: isRestricted(metadata),
      effective,
      expires,
      known,
      authority: authorityOf(metadata),
      embedder,
      chunks: chunks.length,
      place: cipher.blind(record.path),
    },
  ]);
  await insert("document_contents", [
    {
      document,
      record: cipher.seal("record", document, record),
      outline: cipher.seal("outline", document, outline),
      pdf: pdf && cipher.sealBytes("pdf", document, pdf),
    },
  ]);
  await addReaders(store, transaction, document, metadata);
  await insert(
    "document_links",
    links.map((link) => ({ ...link, document, section: cipher.seal("link", document, link.section) })),
  );
  const indexed = chunks.map((chunk, at) => ({ id: ids.first + at, chunk, terms: chunkTerms(chunk, name, metadata) }));
  const postings = indexed.map(({ id, terms }) => ({ id, ...postingsOf(cipher, terms) }));
  await insert(
    "document_chunks",
    indexed.map(({ id, chunk }) => ({ id, content: cipher.seal("chunk", id, chunk) })),
  );
  await insert(
    "document_wordings",
    indexed.map(({ id, chunk, terms }) => ({
      id,
      start: chunk.start,
      stop: chunk.end,
      wording: cipher.seal("wording", id, terms),
    })),
  );
  await insert("document_postings", postings);
  await countTerms(store, transaction, postings, 1);
  await engine.add(
    transaction,
    ids,
    vectors.map((vector) => cipher.rotate(vector)),
  );
}

/** In one transaction, so that a search sees the old document or the new. */
export function saveDocument(index: Index, prepared: Prepared): Promise<void> {
  return index.store.exclusive(DOCUMENTS_LOCK, (transaction) => writeDocument(index, transaction, prepared));
}

/** Changes who may read a document, and nothing else. */
export function saveReaders({ store, cipher }: Index, name: string, { roles, users }: Metadata): Promise<void> {
  return store.exclusive(DOCUMENTS_LOCK, async (transaction) => {
    const tables = tablesOf(transaction);
    const row = await tables
      .selectFrom("documents")
      .innerJoin("document_contents", "document", "id")
      .select(["id", "record"])
      .where("name", "=", name)
      .executeTakeFirst();
    if (!row) return;
    const before = cipher.open<DocumentRecord>("record", row.id, row.record);
    const metadata = { ...before.metadata, roles, users };
    // With no fingerprint, the next ingest reads the file again.
    const record = cipher.seal("record", row.id, { ...before, metadata, fingerprint: "" });
    await tables.updateTable("document_contents").set({ record }).where("document", "=", row.id).execute();
    await tables
      .updateTable("documents")
      .set({ restricted: isRestricted(metadata) })
      .where("id", "=", row.id)
      .execute();
    await tables.deleteFrom("document_readers").where("document", "=", row.id).execute();
    await addReaders(store, transaction, row.id, metadata);
  });
}

export async function removeDocuments(index: Index, names: readonly string[]): Promise<void> {
  await index.store.exclusive(DOCUMENTS_LOCK, async (transaction) => {
    for (const name of names) await erase(index, transaction, name);
  });
  await index.store.purgeDeleted();
}
