import { existsSync } from "node:fs";
import { userInfo } from "node:os";
import { isBackup } from "../../../audit/backup.js";
import { type Audit, openAudit } from "../../../audit/index.js";
import { FactlatchError } from "../../../gate/error.js";
import { type OpenOptions, openStore, type Store } from "../../../store/index.js";
import { sqliteFile } from "../../../store/location.js";
import { isWritable, withScratchCopy } from "../../../store/scratch-copy.js";
import { loadConfig } from "../../../turn/config/load.js";
import type { Config } from "../../../turn/config/schema.js";
import type { SharedOptions } from "../../run.js";

type Work<T> = (audit: Audit, store: Store, config: Config) => Promise<T>;

async function locate(options: SharedOptions): Promise<Config> {
  const config = await loadConfig(options);
  // A mistyped folder must not become a new, empty deployment that has nothing wrong with it.
  if (config.store !== undefined || existsSync(sqliteFile(config.data))) return config;
  throw new FactlatchError({
    code: "NOT_FOUND",
    message: `There are no records in ${config.data}.`,
    remedy: "Name the data folder with --data, or the deployment with --config.",
  });
}

/** Opens the records alone: no source, no model, and no policy to record. */
async function opened<T>(
  config: Config,
  work: Work<T>,
  { copy, ...how }: OpenOptions & { copy?: string } = {},
): Promise<T> {
  const store = await openStore({ dataDir: copy ?? config.data, databaseUrl: config.store }, how);
  // The master key stays where it is.
  const located = { ...store, dataDir: config.data };
  try {
    return await work(openAudit(located, config.audit), located, config);
  } finally {
    await store.close();
  }
}

/** For commands that change the records. */
export async function withAudit<T>(options: SharedOptions, work: Work<T>): Promise<T> {
  const config = await locate(options);
  if (config.store !== undefined || !isBackup(config.data)) return opened(config, work);
  throw new FactlatchError({
    code: "INVALID_REQUEST",
    message: `${config.data} is a backup, and would not restore if it were changed.`,
    remedy: "Restore it to a data folder, and run the command there.",
  });
}

/** For commands that only read. They work on a backup or a read-only folder, and leave every byte of it as it was. */
export async function reading<T>(options: SharedOptions, work: Work<T>, how?: OpenOptions): Promise<T> {
  const config = await locate(options);
  if (config.store !== undefined || (isWritable(config.data) && !isBackup(config.data)))
    return opened(config, work, how);
  return withScratchCopy(config.data, (copy) => opened(config, work, { ...how, copy }));
}

/** Every release keeps the chain in the same tables, so checking it upgrades nothing and needs no right to write. */
export function readingChain<T>(options: SharedOptions, work: Work<T>): Promise<T> {
  return reading(options, work, { upgrade: false });
}

/** For commands that give out content. With no service running, nothing else would apply the retention period. */
export function withUnexpired<T>(options: SharedOptions, work: Work<T>): Promise<T> {
  return reading(options, async (audit, store, config) => {
    await audit.expire();
    return work(audit, store, config);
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
