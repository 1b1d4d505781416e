import { sql } from "kysely";
import type { Migration } from "../contract.js";
import { bytes, wholeNumber } from "./column-types.js";

export const audit: Migration = {
  name: "audit",
  async up(db, dialect) {
    const int = wholeNumber(dialect);
    const blob = bytes(dialect);
    const statements = [
      `create table audit_records (seq ${int} primary key, line text not null)`,
      "create table audit_head (id integer primary key check (id = 1), signature text not null)",
      `create table audit_keys (seq ${int} primary key, public_key text not null, wrapped ${blob} not null)`,
      `create table audit_policies (seq ${int} primary key, id text not null, policy text not null)`,
      `create table audit_answers (
        seq ${int} primary key, id text not null unique, request_id text not null, principal text not null,
        time ${int} not null, outcome text not null, classes text not null, reviewable integer not null,
        key_seq ${int} not null, path ${blob} not null, signature text not null, secret ${blob} not null)`,
      "create index audit_answers_request on audit_answers (request_id, principal, seq)",
      "create index audit_answers_principal on audit_answers (principal, seq)",
      "create index audit_answers_time on audit_answers (time)",
      `create table audit_vault (seq ${int} primary key, written ${int} not null, sealed ${blob} not null)`,
      "create index audit_vault_written on audit_vault (written)",
      `create table audit_tallies (
        day text not null, source text not null, class text not null,
        pass ${int} not null, partial ${int} not null, withheld ${int} not null, abstained ${int} not null,
        rescued ${int} not null, primary key (day, source, class))`,
    ];
    for (const statement of statements) await sql.raw(statement).execute(db);
  },
};
