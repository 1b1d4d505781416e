import { join } from "node:path";

export const DEFAULT_DATA_DIR = ".factlatch";

export function sqliteFile(dataDir: string): string {
  return join(dataDir, "factlatch.db");
}
