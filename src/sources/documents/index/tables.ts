import type { Kysely } from "kysely";
import type { Db } from "../../../store/index.js";

/** A chunk's id is its document's id times this, plus its place in the document. So a document is a range of ids. */
export const CHUNK_IDS = 2 ** 20;

export const documentOf = (chunk: number): number => Math.floor(chunk / CHUNK_IDS);

export interface DocumentRow {
  id: number;
  name: string;
  active: number;
  restricted: number;
  effective: string;
  expires: string;
  known: string;
  /** The hash of the model that made its vectors, or "". */
  embedder: string;
  chunks: number;
  pages: number | null;
  sha256: string;
  /** Of all that decides what is indexed. */
  fingerprint: string;
  path: string;
  metadata: string;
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
  document_contents: { document: number; outline: string; pdf: Buffer | null };
  document_links: LinkRow;
  document_chunks: ChunkTerms & { id: number; start: number; stop: number; content: string };
  document_terms: { term: string; chunks: number };
  document_vectors: { id: number };
  document_calibrations: { scorer: string; curve: string };
};

export const tablesOf = (db: Db): Kysely<Tables> => db.withTables<Tables>() as unknown as Kysely<Tables>;
