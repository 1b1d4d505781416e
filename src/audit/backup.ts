/** A backup is a folder: the database, the master key, and a checkpoint that is written last and marks it whole. */

import { createHash } from "node:crypto";
import {
  chmodSync,
  copyFileSync,
  createReadStream,
  existsSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { basename, join } from "node:path";
import { pipeline } from "node:stream/promises";
import { sql } from "kysely";
import { FactlatchError } from "../gate/error.js";
import { openStore, type Store, type StoreOptions, storeError } from "../store/index.js";
import { makePrivateFolder, sqliteFile } from "../store/location.js";
import { hasPostgresSchema, loadPostgresSnapshot, snapshotFile, writeSnapshot } from "../store/snapshot.js";
import { Chain } from "./chain.js";
import { signCheckpoint } from "./checkpoint.js";
import type { Checkpoint } from "./contract.js";
import { Keyring } from "./keyring.js";
import {
  flushToDisk,
  MASTER_KEY_VARIABLE,
  masterKeyFile,
  readMasterKeyFile,
  readMasterKeys,
  writeMasterKeys,
} from "./master-key.js";
import { verifyStore } from "./verify-store.js";

const CHECKPOINT_FILE = "checkpoint.json";
const CHECKSUM_FILE = "SHA256SUMS";

function refusal(message: string, remedy: string): FactlatchError {
  return new FactlatchError({ code: "BACKUP_FAILED", message, remedy });
}

/** As `sha256sum` writes it. The chain's hashes do not cover the vault's bytes or other areas' tables. */
async function checksumLine(path: string): Promise<string> {
  const hash = createHash("sha256");
  await pipeline(createReadStream(path), hash);
  return `${hash.digest("hex")}  ${basename(path)}\n`;
}

export const isBackup = (folder: string): boolean =>
  [CHECKSUM_FILE, CHECKPOINT_FILE].every((name) => existsSync(join(folder, name)));

/** A key that is given only in the environment was kept off the disk on purpose. */
function keysOnDisk(dataDir: string): Buffer[] {
  const [inUse, onDisk] = [readMasterKeys(dataDir), readMasterKeyFile(dataDir)];
  return inUse.every((key) => onDisk.some((other) => other.equals(key))) ? inUse : [];
}

export async function backUp(
  store: Store,
  folder: string,
  withKey: boolean,
): Promise<{ size: number; hasKey: boolean }> {
  if (existsSync(folder) && readdirSync(folder).length > 0) {
    throw refusal(`${folder} is not empty.`, "Give each backup a new folder.");
  }
  // Signed first, so the snapshot holds at least this much. Signing also proves that the master key is the right one.
  const checkpoint = await signCheckpoint(new Chain(store, new Keyring(store)));
  const snapshot = snapshotFile(folder, store.dialect);
  try {
    makePrivateFolder(folder);
    await writeSnapshot(store, snapshot);
    flushToDisk(snapshot);
    writeFileSync(join(folder, CHECKSUM_FILE), await checksumLine(snapshot), { flush: true });
    const keys = withKey ? keysOnDisk(store.dataDir) : [];
    if (keys.length > 0) writeMasterKeys(folder, keys);
    writeFileSync(join(folder, CHECKPOINT_FILE), `${JSON.stringify(checkpoint)}\n`, { flush: true });
    flushToDisk(folder);
    return { size: checkpoint.size, hasKey: keys.length > 0 };
  } catch (cause) {
    throw storeError("BACKUP_FAILED", `The backup in ${folder} is incomplete`, cause);
  }
}

function readCheckpoint(folder: string): Checkpoint {
  try {
    return JSON.parse(readFileSync(join(folder, CHECKPOINT_FILE), "utf8")) as Checkpoint;
  } catch {
    throw refusal(`${folder} is not a whole backup: it has no readable ${CHECKPOINT_FILE}.`, "Use another backup.");
  }
}

interface Expected {
  readonly checkpoint: Checkpoint;
  readonly masterKeys: readonly Buffer[];
  readonly dataDir: string;
  readonly keepApiKeys: boolean;
}

export interface Restored {
  /** Of the chain. */
  readonly size: number;
  readonly revokedKeys: number;
}

/** Any of them may have been revoked since, and the backup cannot know. */
async function revokeApiKeys({ db }: Store): Promise<number> {
  const { rows } = await sql`update api_keys set revoked = ${new Date().toISOString()}
    where revoked is null returning id`.execute(db);
  return rows.length;
}

async function checkRestored(options: StoreOptions, expected: Expected): Promise<Restored> {
  const { checkpoint, masterKeys, dataDir, keepApiKeys } = expected;
  const store = await openStore(options);
  try {
    const revokedKeys = keepApiKeys ? 0 : await revokeApiKeys(store);
    const verified = await verifyStore(store.db, new Keyring({ ...store, dataDir }, () => masterKeys), { checkpoint });
    if (!verified.ok) throw refusal(`The backup does not verify. ${verified.problem}`, "Use another backup.");
    return { size: verified.size, revokedKeys };
  } finally {
    await store.close();
  }
}

function occupied(what: string): FactlatchError {
  return refusal(`${what} already holds a deployment, and a restore never overwrites one.`, "Restore into a new one.");
}

/** Checked in a folder of its own and then moved, so that a bad backup leaves nothing behind. */
async function restoreSqlite(snapshot: string, expected: Expected, keepKey: () => void): Promise<Restored> {
  const { dataDir } = expected;
  const target = sqliteFile(dataDir);
  // SQLite would apply a leftover log to the restored file.
  if (existsSync(target) || existsSync(`${target}-wal`)) throw occupied(`The folder ${dataDir}`);
  makePrivateFolder(dataDir);
  const staging = mkdtempSync(join(dataDir, "restoring-"));
  try {
    copyFileSync(snapshot, sqliteFile(staging));
    chmodSync(sqliteFile(staging), 0o600);
    const restored = await checkRestored({ dataDir: staging }, expected);
    flushToDisk(sqliteFile(staging));
    keepKey();
    renameSync(sqliteFile(staging), target);
    flushToDisk(dataDir);
    return restored;
  } finally {
    rmSync(staging, { recursive: true, force: true });
  }
}

export async function restore(
  folder: string,
  { dataDir, databaseUrl }: StoreOptions,
  { keepApiKeys = false } = {},
): Promise<Restored> {
  const checkpoint = readCheckpoint(folder);
  const snapshot = snapshotFile(folder, databaseUrl === undefined ? "sqlite" : "postgres");
  if (!existsSync(snapshot)) {
    throw refusal(`There is no ${snapshot}.`, "A backup restores only to the kind of database that it came from.");
  }
  if (readFileSync(join(folder, CHECKSUM_FILE), "utf8") !== (await checksumLine(snapshot))) {
    throw refusal(`${snapshot} has changed since the backup was made.`, "Use another backup.");
  }
  // A key that the deployment already has is the one it will use, and is never replaced.
  const own = readMasterKeys(dataDir);
  const masterKeys = own.length > 0 ? own : readMasterKeyFile(folder);
  if (masterKeys.length === 0) {
    throw refusal(
      "The backup was made without its master key.",
      `Put that in ${MASTER_KEY_VARIABLE} or ${masterKeyFile(dataDir)} first.`,
    );
  }
  const expected = { checkpoint, masterKeys, dataDir, keepApiKeys };
  const keepKey = () => {
    if (own.length === 0) writeMasterKeys(dataDir, masterKeys);
  };
  if (databaseUrl === undefined) return restoreSqlite(snapshot, expected, keepKey);

  if (await hasPostgresSchema(databaseUrl)) throw occupied("The PostgreSQL database");
  await loadPostgresSnapshot(databaseUrl, snapshot);
  const restored = await checkRestored({ dataDir, databaseUrl }, expected).catch((cause: Error) => {
    throw refusal(cause.message, "The database now holds the unchecked copy: drop it before you try again.");
  });
  keepKey();
  return restored;
}
