import type { Kysely } from "kysely";
import type { Outcome } from "../gate/index.js";
import type { Db } from "../store/index.js";

/** Only `audit_records` is the chain. The others index it or hold what it must not. */
export type Tables = {
  audit_records: { seq: number; line: string };
  /** One row: the signature on the last record. */
  audit_head: { id: 1; signature: string };
  audit_keys: { seq: number; public_key: string; wrapped: Buffer };
  /** The default profile's name is empty. */
  audit_policies: { seq: number; id: string; profile: string; policy: string };
  audit_answers: {
    seq: number;
    id: string;
    request_id: string;
    principal: string;
    time: number;
    outcome: Outcome;
    /** As ",one,two,". */
    classes: string;
    reviewable: number;
    key_seq: number;
    path: Buffer;
    signature: string;
    secret: Buffer;
    /** The record of its latest label. */
    label_seq?: number | null;
  };
  audit_vault: { seq: number; written: number; sealed: Buffer };
  /** An empty `source` or `class` means all of them. */
  audit_tallies: { day: string; source: string; class: string } & Record<Outcome | "rescued", number>;
};

export function tables(db: Db): Kysely<Tables> {
  return db.withTables<Tables>();
}
