import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";

export const DEFAULT_DATA_DIR = ".factlatch";

export function sqliteFile(dataDir: string): string {
  return join(dataDir, "factlatch.db");
}

/** For the master key and the database: closed to other users, and to `git add`. An existing folder is left as it is. */
export function makePrivateFolder(path: string): void {
  if (mkdirSync(path, { recursive: true, mode: 0o700 }))
    writeFileSync(join(path, ".gitignore"), "*\n", { mode: 0o600 });
}
