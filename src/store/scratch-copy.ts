import { accessSync, chmodSync, constants, copyFileSync, existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { sqliteFile } from "./location.js";
import { EVERY_PAGE } from "./snapshot.js";

export function isWritable(dataDir: string): boolean {
  try {
    for (const path of [dataDir, sqliteFile(dataDir)]) accessSync(path, constants.W_OK);
    return true;
  } catch {
    return false;
  }
}

async function copyDatabase(from: string, to: string): Promise<void> {
  // Only while a process has it open can SQLite read it in place, and only then might a plain copy be torn.
  if (existsSync(`${from}-shm`)) {
    const database = new (await import("better-sqlite3")).default(from, { readonly: true });
    await database.backup(to, { progress: () => EVERY_PAGE }).finally(() => database.close());
    return;
  }
  for (const ending of ["", "-wal"].filter((each) => existsSync(from + each))) {
    copyFileSync(from + ending, to + ending, constants.COPYFILE_FICLONE);
    chmodSync(to + ending, 0o600);
  }
}

/** SQLite writes beside a database even to read it, so one that must not change is read from a private copy. */
export async function withScratchCopy<T>(dataDir: string, work: (copy: string) => Promise<T>): Promise<T> {
  const copy = mkdtempSync(join(tmpdir(), "factlatch-"));
  try {
    await copyDatabase(sqliteFile(dataDir), sqliteFile(copy));
    return await work(copy);
  } finally {
    rmSync(copy, { recursive: true, force: true });
  }
}
