import { sql } from "kysely";
import type { Migration } from "../contract.js";
import { bytes, wholeNumber } from "./column-types.js";

const SEARCH = {
  sqlite: [
    `create virtual table document_search using fts5 (
      terms, headings, header, content = document_chunks, content_rowid = id)`,
    "insert into document_search (document_search, rank) values ('secure-delete', 1)",
    "create table document_vectors (id integer primary key, vector blob not null)",
    "create table document_signs (id integer primary key, signs blob not null)",
  ],
  postgres: [
    `create index document_search on document_chunks
      using gin (string_to_array(terms || headings || header, ' '))`,
    // A plain array, so that a deployment with no embedder needs no pgvector.
    "create table document_vectors (id bigint primary key, vector real[] not null)",
  ],
};

export const documents: Migration = {
  name: "documents",
  async up(db, dialect) {
    const int = wholeNumber(dialect);
    const statements = [
      `create table documents (
        id ${int} primary key, name text not null unique, active integer not null, restricted integer not null,
        effective text not null, expires text not null, known text not null, embedder text not null,
        chunks integer not null, pages integer, sha256 text not null, fingerprint text not null,
        path text not null, metadata text not null)`,
      `create table document_readers (document ${int} not null, reader text not null, primary key (document, reader))`,
      `create table document_contents (document ${int} primary key, outline text not null, pdf ${bytes(dialect)})`,
      `create table document_links (
        document ${int} not null, target text not null, section text, start integer not null, stop integer not null)`,
      "create index document_links_document on document_links (document)",
      "create index document_links_target on document_links (target)",
      `create table document_chunks (
        id ${int} primary key, start integer not null, stop integer not null,
        terms text not null, headings text not null, header text not null, content text not null)`,
      "create table document_terms (term text primary key, chunks integer not null)",
      "create table document_calibrations (scorer text primary key, curve text not null)",
      ...SEARCH[dialect],
    ];
    for (const statement of statements) await sql.raw(statement).execute(db);
  },
};
