import { sql } from "kysely";
import type { Migration } from "../contract.js";

export const profiles: Migration = {
  name: "policies-by-profile",
  async up(db) {
    await sql`alter table audit_policies add column profile text not null default ''`.execute(db);
  },
};
