import { sql } from "kysely";
import type { Migration } from "../contract.js";
import { wholeNumber } from "./column-types.js";

export const labels: Migration = {
  name: "answer-labels",
  async up(db, dialect) {
    await sql.raw(`alter table audit_answers add column label_seq ${wholeNumber(dialect)}`).execute(db);
  },
};
