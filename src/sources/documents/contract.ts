import type { ModelIdentity } from "../../models/index.js";
import type { Principal } from "../principal.js";
import type { Metadata, Readers } from "./manifest.js";
import type { Box, Span } from "./read/contract.js";

export type { Box, Metadata, Readers };

/** Which documents count. Dates are YYYY-MM-DD. */
export interface Scope {
  readonly principal?: Principal | undefined;
  /** Only the documents with these names. Their amendments still apply. */
  readonly documents?: readonly string[] | undefined;
  /** Only what was in force on this day. Today (UTC) by default. */
  readonly asOf?: string | undefined;
  /** Only what was known by this day. `asOf` by default. */
  readonly knownAt?: string | undefined;
}

export interface SearchOptions extends Scope {
  /** How many passages to find. The amendments that replace them come on top. */
  readonly limit?: number | undefined;
}

/** Where part of a passage is printed. `from` and `to` count in the evidence's `text`. */
export interface TextBox extends Box {
  readonly from: number;
  readonly to: number;
}

/** A passage's `location` as evidence. `start` and `end` count in the document's text. */
export type PassageLocation = {
  readonly document: string;
  /** Of the file. */
  readonly sha256: string;
  readonly start: number;
  readonly end: number;
  readonly type?: string;
  /** Such as "4 Prices > 4(b) Changes". */
  readonly section?: string;
  /** The first, in a PDF. */
  readonly page?: number;
  readonly boxes?: readonly TextBox[];
};

/** A table's `location` as evidence. */
export type TableLocation = Omit<PassageLocation, "boxes"> & {
  /** In a PDF, a box for each cell of each row. An empty cell has none. */
  readonly cells?: readonly (readonly (Box | null)[])[];
  /** In a calculator's result, the boxes of the cells that went into it. */
  readonly operands?: readonly Box[];
};

export interface Hit extends Span {
  readonly doc: string;
  readonly text: string;
  /** From 0 to 1. It orders the hits of one search and is no probability. */
  readonly score: number;
  /** Its id as evidence, which the hits in one table share. */
  readonly id: string;
  readonly section?: string;
  readonly page?: number;
  /** The id of the hit that replaces it, or "restricted" if the principal may not read that. */
  readonly supersededBy?: string;
}

/** How a search was made. It joins an answer's provenance. */
export interface Retrieval {
  readonly method: "bm25" | "bm25+vectors" | "bm25+reranker" | "bm25+vectors+reranker";
  readonly embedder?: ModelIdentity;
  readonly reranker?: ModelIdentity;
  /** How many documents in scope have no vectors from this embedder, and so were searched by BM25 alone. */
  readonly withoutVectors?: number;
  /** "lexical-rule", "shipped", or the hash of the deployment's own. */
  readonly calibration: string;
  /** What the calibration turned into `relevance`. */
  readonly score: number;
  readonly relevance: number;
  readonly threshold: number;
  readonly asOf: string;
  readonly knownAt: string;
}

export interface DocumentSummary extends Metadata {
  readonly name: string;
  readonly path: string;
  readonly sha256: string;
  readonly chunks: number;
  readonly pages?: number;
  readonly unreadPages?: readonly number[];
  readonly embedded: boolean;
}

export interface IngestOptions {
  /** Applies on top of each factlatch.manifest.yaml at or above a file. */
  readonly manifest?: string | undefined;
  /** Of text, Markdown and HTML files that are not UTF-8 and have no byte order mark. */
  readonly encoding?: string | undefined;
  readonly onFile?: (result: IngestResult, done: number, total: number) => unknown;
}

/** A link that a document's wording suggests. It does nothing until the manifest has it. */
export interface Proposal {
  readonly section: string;
  /** The amendment's own section that says so. */
  readonly by?: string;
  readonly wording: string;
}

export interface IngestResult {
  readonly path: string;
  readonly name: string;
  readonly status: "added" | "updated" | "unchanged" | "failed";
  readonly chunks?: number;
  readonly pages?: number;
  readonly error?: string;
  /** Who may now read what is indexed under this name. With neither roles nor users, everyone may. */
  readonly readers?: Readers;
  readonly warnings: readonly string[];
  readonly proposals: readonly Proposal[];
}

export interface IngestReport {
  readonly files: readonly IngestResult[];
  /** Those to or from these files. */
  readonly links: readonly LinkReport[];
  /** Documents that are still indexed, though their files have left the folders given. */
  readonly gone: readonly string[];
}

export interface LinkReport {
  readonly amendment: string;
  readonly document: string;
  readonly section?: string;
  /** How the superseded text starts and ends. */
  readonly excerpts?: readonly string[];
  readonly problem?: string;
}
