import { backUp, restore as restoreFrom } from "../../../audit/backup.js";
import { sealDocuments } from "../../../sources/documents/index/open.js";
import { loadConfig } from "../../../turn/config/load.js";
import type { SharedOptions } from "../../run.js";
import { print } from "../../terminal.js";
import { withUnexpired } from "./session.js";

export function backup(options: SharedOptions & { readonly withoutKey?: boolean }, folder: string): Promise<void> {
  return withUnexpired(options, async (_audit, store) => {
    await sealDocuments(store);
    const { size } = await backUp(store, folder, !options.withoutKey);
    const warning = options.withoutKey
      ? "It cannot be restored without the master key."
      : "It holds the master key, so guard it as you would the evidence itself.";
    await print(`Backed up ${size} records to ${folder}. ${warning}`);
  });
}

export async function restore(options: SharedOptions, folder: string): Promise<void> {
  const { data, store } = await loadConfig(options);
  await print(`Restored and verified ${await restoreFrom(folder, { dataDir: data, databaseUrl: store })} records.`);
}
