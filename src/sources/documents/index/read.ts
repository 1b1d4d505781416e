import type { RawBuilder } from "kysely";
import type { Db } from "../../../store/index.js";
import type { Chunk } from "../chunk.js";
import type { DocumentSummary, Metadata } from "../contract.js";
import type { Span } from "../read/contract.js";
import { CHUNK_IDS, type ChunkTerms, type DocumentRow, documentOf, tablesOf } from "./tables.js";

export interface StoredDocument extends Pick<DocumentRow, "id" | "name" | "sha256"> {
  readonly metadata: Metadata;
}

export interface StoredChunk extends Chunk {
  readonly id: number;
  readonly document: StoredDocument;
}

/** In the order asked for, without any that the condition on their documents rules out. */
export async function chunksById(db: Db, ids: readonly number[], allowed: RawBuilder<boolean>): Promise<StoredChunk[]> {
  if (ids.length === 0) return [];
  const rows = await tablesOf(db)
    .selectFrom("document_chunks as chunk")
    .innerJoin("documents", (join) => join.on((eb) => eb("documents.id", "=", eb("chunk.id", "/", eb.lit(CHUNK_IDS)))))
    .select(["chunk.id", "content", "name", "sha256", "metadata"])
    .where("chunk.id", "in", ids)
    .where(allowed)
    .execute();
  return rows
    .sort((one, other) => ids.indexOf(one.id) - ids.indexOf(other.id))
    .map(({ id, content, name, sha256, metadata }) => ({
      ...(JSON.parse(content) as Chunk),
      id,
      document: { id: documentOf(id), name, sha256, metadata: JSON.parse(metadata) },
    }));
}

export function termsWithin(db: Db, document: number, { start, end }: Span): Promise<(ChunkTerms & { id: number })[]> {
  return tablesOf(db)
    .selectFrom("document_chunks")
    .select(["id", "terms", "headings", "header"])
    .where("id", ">=", document * CHUNK_IDS)
    .where("id", "<", (document + 1) * CHUNK_IDS)
    .where("start", "<", end)
    .where("stop", ">", start)
    .orderBy("id")
    .execute();
}

export async function listDocuments(db: Db, allowed: RawBuilder<boolean>): Promise<DocumentSummary[]> {
  const rows = await tablesOf(db).selectFrom("documents").selectAll().where(allowed).orderBy("name").execute();
  return rows.map(({ name, path, sha256, chunks, pages, embedder, metadata }) => ({
    name,
    ...(JSON.parse(metadata) as Metadata),
    path,
    sha256,
    chunks,
    ...(pages !== null && { pages }),
    embedded: embedder !== "",
  }));
}

export async function pdfOf(
  db: Db,
  name: string,
  sha256: string,
  allowed: RawBuilder<boolean>,
): Promise<Buffer | undefined> {
  const row = await tablesOf(db)
    .selectFrom("documents")
    .innerJoin("document_contents", "document", "id")
    .select("pdf")
    .where("name", "=", name)
    .where("sha256", "=", sha256)
    .where(allowed)
    .executeTakeFirst();
  return row?.pdf ?? undefined;
}
