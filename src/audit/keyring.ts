/** Signing and vault keys live in the database, wrapped by the master key, so replicas all see a rotation at once. */

import { createPrivateKey, generateKeyPairSync, hkdfSync, type KeyObject, randomBytes } from "node:crypto";
import { FactlatchError } from "../gate/error.js";
import type { Db, Store } from "../store/index.js";
import { decrypt, encrypt } from "./cipher.js";
import { altered } from "./errors.js";
import { ensureMasterKey, MASTER_KEY_VARIABLE, masterKeyFile, readMasterKeys } from "./master-key.js";
import type { Body, Link } from "./record.js";
import { exportPublicKey } from "./signature.js";
import { type Tables, tables } from "./tables.js";

/** Every chain starts with a key. */
const FIRST_KEY = 1;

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
function keyRows(db: Db): Promise<KeyRow[]> {
  return tables(db).selectFrom("audit_keys").selectAll().orderBy("seq").execute();
}

export class Keyring {
  readonly #store: Store;
  readonly #masterKeys: () => readonly Buffer[];
  #current: CurrentKeys | undefined;

  constructor(store: Store, masterKeys = (): readonly Buffer[] => readMasterKeys(store.dataDir)) {
    this.#store = store;
    this.#masterKeys = masterKeys;
  }

  /** Oldest first. Given the master key, a key that someone else put in the table is refused. */
  async publicKeys(): Promise<{ readonly seq: number; readonly publicKey: string }[]> {
    const rows = await keyRows(this.#store.db);
    if (this.#current || this.#masterKeys().length > 0) for (const row of rows) this.#unwrap(row);
    return rows.map(({ seq, public_key }) => ({ seq, publicKey: public_key }));
  }

  /** Read under the chain's lock, so that no replica signs with a key that another has retired. */
  async current(transaction: Db): Promise<CurrentKeys> {
    const newest = tables(transaction).selectFrom("audit_keys").selectAll().orderBy("seq", "desc").limit(1);
    const row = await newest.executeTakeFirst();
    if (!row) throw altered("The list of keys");
    // Every time: were the master key gone, what is written now could never be read.
    const { vault, signing } = this.#unwrap(row);
    if (row.public_key !== this.#current?.publicKey) {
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
    const row = (await keyRows(this.#store.db)).find((key) => key.seq === seq);
    if (!row) throw altered("The list of keys");
    return Buffer.from(this.#unwrap(row).vault, "hex");
  }

  /** A key for one use outside the vault. It comes from the first vault key, which every rotation keeps. */
  async lastingKey(use: string): Promise<Buffer> {
    return Buffer.from(hkdfSync("sha256", await this.vaultKey(FIRST_KEY), "", `factlatch ${use}`, 32));
  }

  /** Drops the signing key. It also moves the vault keys under the first master key, which is how that is changed. */
  async retire(transaction: Db): Promise<void> {
    for (const row of await keyRows(transaction)) {
      const wrapped = this.#wrap(row.public_key, { vault: this.#unwrap(row).vault });
      await tables(transaction).updateTable("audit_keys").set({ wrapped }).where("seq", "=", row.seq).execute();
    }
  }

  async add(transaction: Db, append: (body: Body) => Link, principal?: string): Promise<CurrentKeys> {
    const pair = generateKeyPairSync("ed25519");
    const publicKey = exportPublicKey(pair.publicKey);
    const row = {
      seq: append({ kind: "key", publicKey, principal }).seq,
      public_key: publicKey,
      wrapped: this.#wrap(publicKey, {
        vault: randomBytes(32).toString("hex"),
        signing: pair.privateKey.export({ format: "pem", type: "pkcs8" }) as string,
      }),
    };
    await tables(transaction).insertInto("audit_keys").values(row).execute();
    return this.current(transaction);
  }

  #wrap(publicKey: string, secrets: Secrets): Buffer {
    return encrypt(ensureMasterKey(this.#store), publicKey, JSON.stringify(secrets));
  }

  #unwrap(row: KeyRow): Secrets {
    return unwrap(row, this.#masterKeys(), this.#store.dataDir);
  }
}
