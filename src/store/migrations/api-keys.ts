import { sql } from "kysely";
import type { Migration } from "../contract.js";

export const apiKeys: Migration = {
  name: "api-keys",
  async up(db) {
    await sql`create table api_keys (
      id text primary key, hash text not null unique, principal text not null,
      created text not null, expires text, revoked text)`.execute(db);
  },
};
