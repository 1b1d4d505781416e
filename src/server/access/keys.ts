import { hash, randomBytes } from "node:crypto";
import { FactlatchError } from "../../gate/error.js";
import type { Principal } from "../../sources/principal.js";
import type { Store } from "../../store/index.js";

interface KeyRow {
  id: string;
  hash: string;
  /** JSON. */
  principal: string;
  created: string;
  expires: string | null;
  revoked: string | null;
}

export interface KeySummary {
  readonly id: string;
  readonly principal: Principal;
  readonly state: "active" | "expired" | "revoked";
  readonly created: string;
  readonly expires: string | null;
}

export const STORED_KEY = /^fl_[0-9a-f]{12}_[\w-]{43}$/;

/** A key is 256 random bits, so a fast hash is enough: there is nothing to guess. */
export const hashKey = (key: string): string => hash("sha256", key);

export const newSecret = (): string => randomBytes(32).toString("base64url");

const tables = (store: Store) => store.db.withTables<{ api_keys: KeyRow }>();

function summarise({ id, principal, created, expires, revoked }: KeyRow): KeySummary {
  const expired = expires !== null && Date.parse(expires) <= Date.now();
  const state = revoked ? "revoked" : expired ? "expired" : "active";
  return { id, principal: JSON.parse(principal), state, created, expires };
}

/** The key itself is given once and never stored. */
export async function createKey(
  store: Store,
  principal: Principal,
  expires?: Date,
): Promise<{ id: string; key: string }> {
  const id = randomBytes(6).toString("hex");
  const key = `fl_${id}_${newSecret()}`;
  await tables(store)
    .insertInto("api_keys")
    .values({
      id,
      hash: hashKey(key),
      principal: JSON.stringify(principal),
      created: new Date().toISOString(),
      expires: expires?.toISOString() ?? null,
      revoked: null,
    })
    .execute();
  return { id, key };
}

export async function listKeys(store: Store): Promise<KeySummary[]> {
  return (await tables(store).selectFrom("api_keys").selectAll().orderBy("created").execute()).map(summarise);
}

export async function revokeKey(store: Store, id: string): Promise<void> {
  const { numUpdatedRows } = await tables(store)
    .updateTable("api_keys")
    .set({ revoked: new Date().toISOString() })
    .where("id", "=", id)
    .executeTakeFirst();
  if (numUpdatedRows > 0n) return;
  // Someone may have pasted the key itself, so the id is not quoted.
  throw new FactlatchError({ code: "NOT_FOUND", message: "No key has that id.", remedy: "See `factlatch keys list`." });
}

export async function principalOfKey(store: Store, keyHash: string): Promise<Principal | undefined> {
  const row = await tables(store).selectFrom("api_keys").selectAll().where("hash", "=", keyHash).executeTakeFirst();
  const key = row && summarise(row);
  return key?.state === "active" ? key.principal : undefined;
}
