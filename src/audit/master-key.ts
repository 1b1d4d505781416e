/** The one secret that is kept outside the database. It wraps every other key. */

import { randomBytes } from "node:crypto";
import { closeSync, existsSync, fsyncSync, openSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { FactlatchError } from "../gate/error.js";
import type { StoreOptions } from "../store/index.js";
import { makePrivateFolder } from "../store/location.js";

export const MASTER_KEY_VARIABLE = "FACTLATCH_MASTER_KEY";

export function masterKeyFile(folder: string): string {
  return join(folder, "master.key");
}

function parseKeys(text: string, origin: string): Buffer[] {
  const keys = text.trim().split(/[\s,]+/);
  if (keys.every((key) => /^[0-9a-f]{64}$/i.test(key))) return keys.map((key) => Buffer.from(key, "hex"));
  throw new FactlatchError({
    code: "MASTER_KEY_INVALID",
    message: `${origin} does not hold a master key.`,
    remedy: "A key is 64 hexadecimal digits, as from `openssl rand -hex 32`.",
  });
}

export function readMasterKeyFile(folder: string): Buffer[] {
  const path = masterKeyFile(folder);
  return existsSync(path) ? parseKeys(readFileSync(path, "utf8"), path) : [];
}

/** The first wraps new keys. Any others are old ones, listed while the master key is being changed. */
export function readMasterKeys(dataDir: string): Buffer[] {
  const given = process.env[MASTER_KEY_VARIABLE];
  return given ? parseKeys(given, MASTER_KEY_VARIABLE) : readMasterKeyFile(dataDir);
}

export function flushToDisk(path: string): void {
  // Windows cannot flush a folder, or a file that is open only for reading.
  if (process.platform === "win32") return;
  const descriptor = openSync(path, "r");
  try {
    fsyncSync(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

/** Whole and on disk before anything is encrypted under it. */
export function writeMasterKeys(folder: string, keys: readonly Buffer[]): void {
  const path = masterKeyFile(folder);
  makePrivateFolder(folder);
  writeFileSync(`${path}.new`, keys.map((key) => `${key.toString("hex")}\n`).join(""), { mode: 0o600, flush: true });
  renameSync(`${path}.new`, path);
  flushToDisk(folder);
}

export function ensureMasterKey({ dataDir, databaseUrl }: StoreOptions): Buffer {
  const [existing] = readMasterKeys(dataDir);
  if (existing) return existing;
  const key = randomBytes(32);
  writeMasterKeys(dataDir, [key]);
  // Beside PostgreSQL, a machine's own disk is often thrown away with its container.
  if (databaseUrl !== undefined) {
    process.emitWarning(
      `A master key was made in ${masterKeyFile(dataDir)}. The database is of no use without it: ` +
        `keep a copy, and give it to every replica in ${MASTER_KEY_VARIABLE}.`,
    );
  }
  return key;
}
