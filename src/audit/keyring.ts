/** Signing and vault keys live in the database, wrapped by the master key, so replicas all see a rotation at once. */

import { createPrivateKey, generateKeyPairSync, type KeyObject, randomBytes } from "node:crypto";
import { FactlatchError } from "../gate/error.js";
import type { Db, Store } from "../store/index.js";
import { extendChain, type Tail } from "./chain.js";
import { decrypt, encrypt } from "./cipher.js";
import { altered } from "./errors.js";
import { ensureMasterKey, MASTER_KEY_VARIABLE, masterKeyFile, readMasterKeys } from "./master-key.js";
import { exportPublicKey } from "./signature.js";
import { type Tables, tables } from "./tables.js";

type KeyRow = Tables["audit_keys"];

interface Secrets {
  readonly vault: string;
  /** PEM. Dropped when the key is retired. */
  readonly signing?: string;
}

export interface CurrentKeys {
  /** Of the record that announced them. */
  readonly seq: number;
  readonly vaultKey: Buffer;
  readonly publicKey: string;
  readonly privateKey: KeyObject;
}

export function unwrap(row: KeyRow, masterKeys: readonly Buffer[], folder: string): Secrets {
  for (const masterKey of masterKeys) {
    const secrets = decrypt(masterKey, row.public_key, row.wrapped);
    if (secrets) return JSON.parse(secrets) as Secrets;
  }
  throw new FactlatchError({
    code: "MASTER_KEY_MISMATCH",
    message: `This database's keys are locked with a master key, and ${masterKeys.length > 0 ? "the one given is another" : "none was given"}.`,
    remedy: `Put the deployment's own in ${MASTER_KEY_VARIABLE} or, with that unset, in ${masterKeyFile(folder)}.`,
  });
}

/** Oldest first. */
export function keyRows(db: Db): Promise<KeyRow[]> {
  return tables(db).selectFrom("audit_keys").selectAll().orderBy("seq").execute();
}

/** The key that was signing when record `seq` was written. */
export async function publicKeyAt(db: Db, seq: number): Promise<string> {
  const row = (await keyRows(db)).findLast((key) => key.seq < seq);
  if (!row) throw altered("The list of keys");
  return row.public_key;
}

export class Keyring {
  readonly #store: Store;
  #current: CurrentKeys | undefined;

  constructor(store: Store) {
    this.#store = store;
  }

  /** Read under the chain's lock, so that no replica signs with a key that another has retired. */
  async current(tail: Tail): Promise<CurrentKeys> {
    const newest = tables(tail.db).selectFrom("audit_keys").selectAll().orderBy("seq", "desc").limit(1);
    const row = (await newest.executeTakeFirst()) ?? (await this.#add(tail));
    if (row.public_key !== this.#current?.publicKey) {
      const { vault, signing } = this.#unwrap(row);
      if (!signing) throw altered("The list of keys");
      this.#current = {
        seq: row.seq,
        vaultKey: Buffer.from(vault, "hex"),
        publicKey: row.public_key,
        privateKey: createPrivateKey(signing),
      };
    }
    return this.#current;
  }

  async vaultKey(seq: number): Promise<Buffer> {
    if (seq === this.#current?.seq) return this.#current.vaultKey;
    const row = (await keyRows(this.#store.db)).find((key) => key.seq === seq);
    if (!row) throw altered("The list of keys");
    return Buffer.from(this.#unwrap(row).vault, "hex");
  }

  /** Also moves the old vault keys under the first master key, which is how that one is changed. */
  async rotate(by: string): Promise<string> {
    const added = await extendChain(this.#store, async (tail) => {
      for (const row of await keyRows(tail.db)) {
        const wrapped = this.#wrap(row.public_key, { vault: this.#unwrap(row).vault });
        await tables(tail.db).updateTable("audit_keys").set({ wrapped }).where("seq", "=", row.seq).execute();
      }
      return this.#add(tail, by);
    });
    await this.#store.purgeDeleted();
    return added.public_key;
  }

  async #add(tail: Tail, principal?: string): Promise<KeyRow> {
    const pair = generateKeyPairSync("ed25519");
    const publicKey = exportPublicKey(pair.publicKey);
    const row = {
      seq: tail.append({ kind: "key", publicKey, principal }).seq,
      public_key: publicKey,
      wrapped: this.#wrap(publicKey, {
        vault: randomBytes(32).toString("hex"),
        signing: pair.privateKey.export({ format: "pem", type: "pkcs8" }) as string,
      }),
    };
    await tables(tail.db).insertInto("audit_keys").values(row).execute();
    return row;
  }

  #wrap(publicKey: string, secrets: Secrets): Buffer {
    return encrypt(ensureMasterKey(this.#store), publicKey, JSON.stringify(secrets));
  }

  #unwrap(row: KeyRow): Secrets {
    const { dataDir } = this.#store;
    return unwrap(row, readMasterKeys(dataDir), dataDir);
  }
}
