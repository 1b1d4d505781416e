import { sql } from "kysely";
import type { Migration } from "../contract.js";
import { wholeNumber } from "./column-types.js";

export const outcomes: Migration = {
  name: "tallies-vouched-observed",
  async up(db, dialect) {
    for (const outcome of ["vouched", "observed"]) {
      await sql
        .raw(`alter table audit_tallies add column ${outcome} ${wholeNumber(dialect)} not null default 0`)
        .execute(db);
    }
  },
};
