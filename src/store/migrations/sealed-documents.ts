import { sql } from "kysely";
import type { Migration } from "../contract.js";
import { bytes, wholeNumber } from "./column-types.js";

const HOLDING_TEXT = ["documents", "document_contents", "document_links", "document_chunks", "document_vectors"];

const OLD_SEARCH = {
  sqlite: ["drop table document_search", "delete from document_signs"],
  postgres: ["drop index document_search"],
};

const SEARCH = {
  sqlite: [
    `create virtual table document_search using fts5 (
      terms, headings, header, content = document_postings, content_rowid = id)`,
    "insert into document_search (document_search, rank) values ('secure-delete', 1)",
    "create table document_vectors (id integer primary key, vector blob not null)",
  ],
  postgres: [
    `create index document_search on document_postings
      using gin (string_to_array(terms || headings || header, ' '))`,
    "create table document_vectors (id bigint primary key, vector real[] not null)",
  ],
};

/**
 * A migration has no key, because the chain must stay open to an examiner who has none. So it sets what is indexed
 * aside as `unsealed_*`, and the documents index encrypts that and drops it when a deployment next opens.
 */
export const sealedDocuments: Migration = {
  name: "sealed-documents",
  async up(db, dialect) {
    const int = wholeNumber(dialect);
    const blob = bytes(dialect);
    const isEmpty = (await sql`select 1 from documents limit 1`.execute(db)).rows.length === 0;
    const statements = [
      ...OLD_SEARCH[dialect],
      "drop index document_links_document",
      "drop index document_links_target",
      ...HOLDING_TEXT.map((table) =>
        isEmpty ? `drop table ${table}` : `alter table ${table} rename to unsealed_${table}`,
      ),
      "delete from document_readers",
      // Dropped and not emptied, or PostgreSQL would keep the old rows, and samples of them in its statistics.
      "drop table document_terms",
      "create table document_terms (term text primary key, chunks integer not null)",
      `create table documents (
        id ${int} primary key, name text not null unique, active integer not null, restricted integer not null,
        effective text not null, expires text not null, known text not null, authority integer not null,
        embedder text not null, chunks integer not null, place text not null)`,
      "create index documents_place on documents (place)",
      `create table document_contents (
        document ${int} primary key, record ${blob} not null, outline ${blob} not null, pdf ${blob})`,
      `create table document_links (
        document ${int} not null, target text not null, section ${blob} not null,
        start integer not null, stop integer not null)`,
      "create index document_links_document on document_links (document)",
      "create index document_links_target on document_links (target)",
      `create table document_chunks (id ${int} primary key, content ${blob} not null)`,
      `create table document_wordings (
        id ${int} primary key, start integer not null, stop integer not null, wording ${blob} not null)`,
      `create table document_postings (
        id ${int} primary key, terms text not null, headings text not null, header text not null)`,
      ...SEARCH[dialect],
    ];
    for (const statement of statements) await sql.raw(statement).execute(db);
  },
};
