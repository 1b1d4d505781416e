import { existsSync } from "node:fs";
import { userInfo } from "node:os";
import { type Audit, openAudit } from "../../../audit/index.js";
import { FactlatchError } from "../../../gate/error.js";
import { openStore, type Store } from "../../../store/index.js";
import { sqliteFile } from "../../../store/location.js";
import { loadConfig } from "../../../turn/config/load.js";
import type { SharedOptions } from "../../run.js";

/** Opens the records alone: no source, no model, and no policy to record. */
export async function withAudit<T>(
  options: SharedOptions,
  work: (audit: Audit, store: Store) => Promise<T>,
): Promise<T> {
  const config = await loadConfig(options);
  // A mistyped folder must not become a new, empty deployment that has nothing wrong with it.
  if (config.store === undefined && !existsSync(sqliteFile(config.data))) {
    throw new FactlatchError({
      code: "NOT_FOUND",
      message: `There are no records in ${config.data}.`,
      remedy: "Name the data folder with --data, or the deployment with --config.",
    });
  }
  const store = await openStore({ dataDir: config.data, databaseUrl: config.store });
  try {
    return await work(openAudit(store, config.audit), store);
  } finally {
    await store.close();
  }
}

/** For commands that give out content. With no service running, nothing else would apply the retention period. */
export function withUnexpired<T>(options: SharedOptions, work: (audit: Audit, store: Store) => Promise<T>): Promise<T> {
  return withAudit(options, async (audit, store) => {
    await audit.expire();
    return work(audit, store);
  });
}

/** Who ran the command, for the record. */
export function operator(): string {
  try {
    return `os:${userInfo().username}`;
  } catch {
    // Containers often run under an id that has no name.
    return `os:${process.getuid?.()}`;
  }
}
