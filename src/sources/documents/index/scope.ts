import { type RawBuilder, sql } from "kysely";
import { z } from "zod";
import { FactlatchError } from "../../../gate/error.js";
import type { Principal } from "../../principal.js";
import type { Metadata, Scope } from "../contract.js";

export interface Days {
  readonly asOf: string;
  readonly knownAt: string;
}

const day = z.iso.date();

export function daysOf({ asOf = new Date().toISOString().slice(0, 10), knownAt = asOf }: Scope): Days {
  if (day.safeParse(asOf).success && day.safeParse(knownAt).success) return { asOf, knownAt };
  throw new FactlatchError({ code: "INVALID_REQUEST", message: "A date must be a real day, written as YYYY-MM-DD." });
}

/** PostgreSQL refuses a NUL even in a comparison. No stored name has one, so it matches nothing either way. */
export const comparable = (name: string): string => name.replaceAll("\0", "\ufffd");

/** Prefixed, so that a user named "legal" does not have the role "legal". */
export function readersOf({
  roles = [],
  users = [],
}: { readonly [Key in "roles" | "users"]?: Readonly<Metadata[Key]> }): string[] {
  return [...new Set([...roles.map((role) => `role:${role}`), ...users.map((user) => `user:${user}`)])];
}

export function inForce({ asOf, knownAt }: Days): RawBuilder<boolean> {
  return sql`(active = 1 and effective <= ${asOf} and expires >= ${asOf} and known <= ${knownAt})`;
}

export function readableBy(principal: Principal | undefined): RawBuilder<boolean> {
  if (!principal) return sql`(restricted = 0)`;
  const readers = sql.join(readersOf({ roles: principal.roles, users: [principal.id] }).map(comparable));
  return sql`(restricted = 0 or exists (
    select 1 from document_readers where document_readers.document = documents.id and reader in (${readers})))`;
}

export function searchable({ principal, documents }: Scope, days: Days): RawBuilder<boolean> {
  const named = documents ? sql`name in (${sql.join(["", ...documents])})` : sql`true`;
  return sql`${named} and ${inForce(days)} and ${readableBy(principal)}`;
}
