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
import { FactlatchError } from "../gate/error.js";
import { openStore, type Store, type StoreOptions, storeError } from "../store/index.js";
import { makePrivateFolder, sqliteFile } from "../store/location.js";
import { hasPostgresSchema, loadPostgresSnapshot, snapshotFile, writeSnapshot } from "../store/snapshot.js";
import { Chain } from "./chain.js";
import { signCheckpoint } from "./checkpoint.js";
import type { Checkpoint } from "./contract.js";
import { Keyring } from "./keyring.js";
import { flushToDisk, masterKeyFile, readMasterKeyFile, readMasterKeys, writeMasterKeys } from "./master-key.js";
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

export async function backUp(store: Store, folder: string, withKey: boolean): Promise<Checkpoint> {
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
    if (withKey) writeMasterKeys(folder, readMasterKeys(store.dataDir));
    writeFileSync(join(folder, CHECKPOINT_FILE), `${JSON.stringify(checkpoint)}\n`, { flush: true });
    flushToDisk(folder);
    return checkpoint;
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
}

/** Gives the chain's size. */
async function checkRestored(options: StoreOptions, { checkpoint, masterKeys, dataDir }: Expected): Promise<number> {
  const store = await openStore(options);
  try {
    const verified = await verifyStore(store.db, new Keyring({ ...store, dataDir }, () => masterKeys), { checkpoint });
    if (!verified.ok) throw refusal(`The backup does not verify. ${verified.problem}`, "Use another backup.");
    return verified.size;
  } finally {
    await store.close();
  }
}

function occupied(what: string): FactlatchError {
  return refusal(`${what} already holds a deployment, and a restore never overwrites one.`, "Restore into a new one.");
}

/** Checked in a folder of its own and then moved, so that a bad backup leaves nothing behind. */
async function restoreSqlite(snapshot: string, expected: Expected, keepKey: () => void): Promise<number> {
  const { dataDir } = expected;
  const target = sqliteFile(dataDir);
  // SQLite would apply a leftover log to the restored file.
  if (existsSync(target) || existsSync(`${target}-wal`)) throw occupied(`The folder ${dataDir}`);
  makePrivateFolder(dataDir);
  const staging = mkdtempSync(join(dataDir, "restoring-"));
  try {
    copyFileSync(snapshot, sqliteFile(staging));
    chmodSync(sqliteFile(staging), 0o600);
    const size = await checkRestored({ dataDir: staging }, expected);
    flushToDisk(sqliteFile(staging));
    keepKey();
    renameSync(sqliteFile(staging), target);
    flushToDisk(dataDir);
    return size;
  } finally {
    rmSync(staging, { recursive: true, force: true });
  }
}

/** Gives the number of records restored. */
export async function restore(folder: string, { dataDir, databaseUrl }: StoreOptions): Promise<number> {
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
    throw refusal("The backup was made without its master key.", `Put that in ${masterKeyFile(dataDir)} first.`);
  }
  const expected = { checkpoint, masterKeys, dataDir };
  const keepKey = () => {
    if (own.length === 0) writeMasterKeys(dataDir, masterKeys);
  };
  if (databaseUrl === undefined) return restoreSqlite(snapshot, expected, keepKey);

  if (await hasPostgresSchema(databaseUrl)) throw occupied("The PostgreSQL database");
  await loadPostgresSnapshot(databaseUrl, snapshot);
  const size = await checkRestored({ dataDir, databaseUrl }, expected).catch((cause: Error) => {
    throw refusal(cause.message, "The database now holds the unchecked copy: drop it before you try again.");
  });
  keepKey();
  return size;
}
