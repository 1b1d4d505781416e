import type { Kysely } from "kysely";
import type { Db } from "../../../store/index.js";

/** A chunk's id is its document's id times this, plus its place in the document. So a document is a range of ids. */
export const CHUNK_IDS = 2 ** 20;

export const documentOf = (chunk: number): number => Math.floor(chunk / CHUNK_IDS);

/** What the database filters on, and so has in clear. All else about a document is in its sealed record. */
export interface DocumentRow {
  id: number;
  name: string;
  active: number;
  restricted: number;
  effective: string;
  expires: string;
  known: string;
  authority: number;
  /** The hash of the model that made its vectors, or "". */
  embedder: string;
  chunks: number;
  /** Its path, blinded. */
  place: string;
}

/** Each is terms with a space before and after every one, so that a phrase is a substring. */
export interface ChunkTerms {
  terms: string;
  headings: string;
  header: string;
}

export interface LinkRow {
  document: number;
  target: string;
  section: string | null;
  /** The replacing text, in `document`. */
  start: number;
  stop: number;
}

type Tables = {
  documents: DocumentRow;
  document_readers: { document: number; reader: string };
  document_contents: { document: number; record: Buffer; outline: Buffer; pdf: Buffer | null };
  document_links: Omit<LinkRow, "section"> & { section: Buffer };
  document_chunks: { id: number; content: Buffer };
  document_wordings: { id: number; start: number; stop: number; wording: Buffer };
  /** Blinded terms, sorted. In their own order they would be a cipher that word counts can break. */
  document_postings: ChunkTerms & { id: number };
  document_terms: { term: string; chunks: number };
  document_vectors: { id: number };
  document_calibrations: { scorer: string; curve: string };
};

export const tablesOf = (db: Db): Kysely<Tables> => db.withTables<Tables>() as unknown as Kysely<Tables>;
