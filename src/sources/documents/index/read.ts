import { type RawBuilder, sql } from "kysely";
import type { Chunk } from "../chunk.js";
import type { DocumentSummary } from "../contract.js";
import type { Span } from "../read/contract.js";
import { CHUNK_IDS, type ChunkTerms, type DocumentRow, documentOf, tablesOf } from "./tables.js";
import type { DocumentRecord, Index } from "./write.js";

export type StoredDocument = DocumentRecord & Pick<DocumentRow, "id" | "name" | "embedder" | "chunks">;

export interface StoredChunk extends Chunk {
  readonly id: number;
  readonly document: StoredDocument;
}

const DOCUMENT = ["documents.id as owner", "name", "embedder", "chunks", "record"] as const;
type Selected = Pick<DocumentRow, "name" | "embedder" | "chunks"> & { owner: number; record: Buffer };

const documentsIn = ({ store }: Index) =>
  tablesOf(store.db)
    .selectFrom("documents")
    .innerJoin("document_contents", "document", "documents.id")
    .select(DOCUMENT);

function opened({ cipher }: Index, { owner: id, name, embedder, chunks, record }: Selected): StoredDocument {
  return { ...cipher.open<DocumentRecord>("record", id, record), id, name, embedder, chunks };
}

/** By name. */
export async function documentsWhere(index: Index, condition: RawBuilder<boolean>): Promise<StoredDocument[]> {
  return (await documentsIn(index).where(condition).orderBy("name").execute()).map((row) => opened(index, row));
}

/** In the order asked for, without any that the condition on their documents rules out. */
export async function chunksById(
  index: Index,
  ids: readonly number[],
  allowed: RawBuilder<boolean>,
): Promise<StoredChunk[]> {
  if (ids.length === 0) return [];
  const rows = await documentsIn(index)
    .innerJoin("document_chunks as chunk", (join) =>
      join.on((eb) => eb("documents.id", "=", eb("chunk.id", "/", eb.lit(CHUNK_IDS)))),
    )
    .select(["chunk.id", "content"])
    .where("chunk.id", "in", ids)
    .where(allowed)
    .execute();
  const owners = new Map(rows.map((row) => [row.owner, row]));
  const documents = new Map(Array.from(owners, ([id, row]) => [id, opened(index, row)]));
  const places = new Map(ids.map((id, at) => [id, at]));
  return rows
    .sort((one, other) => (places.get(one.id) as number) - (places.get(other.id) as number))
    .map(({ id, content }) => ({
      ...index.cipher.open<Chunk>("chunk", id, content),
      id,
      document: documents.get(documentOf(id)) as StoredDocument,
    }));
}

export async function termsWithin(
  { store, cipher }: Index,
  document: number,
  { start, end }: Span,
): Promise<(ChunkTerms & { id: number })[]> {
  const rows = await tablesOf(store.db)
    .selectFrom("document_wordings")
    .select(["id", "wording"])
    .where("id", ">=", document * CHUNK_IDS)
    .where("id", "<", (document + 1) * CHUNK_IDS)
    .where("start", "<", end)
    .where("stop", ">", start)
    .orderBy("id")
    .execute();
  return rows.map(({ id, wording }) => ({ ...cipher.open<ChunkTerms>("wording", id, wording), id }));
}

export async function listDocuments(index: Index, allowed: RawBuilder<boolean>): Promise<DocumentSummary[]> {
  const documents = await documentsWhere(index, allowed);
  return documents.map(({ name, path, sha256, chunks, pages, unreadPages, embedder, metadata }) => ({
    name,
    ...metadata,
    path,
    sha256,
    chunks,
    ...(pages !== null && { pages }),
    ...(unreadPages?.length && { unreadPages }),
    embedded: embedder !== "",
  }));
}

export async function pdfOf(
  index: Index,
  name: string,
  sha256: string,
  allowed: RawBuilder<boolean>,
): Promise<Buffer | undefined> {
  const row = await documentsIn(index)
    .select("pdf")
    .where(sql<boolean>`name = ${name} and ${allowed}`)
    .executeTakeFirst();
  if (!row?.pdf || opened(index, row).sha256 !== sha256) return undefined;
  return index.cipher.openBytes("pdf", row.owner, row.pdf);
}
