import { backUp, restore as restoreFrom } from "../../../audit/backup.js";
import { MASTER_KEY_VARIABLE } from "../../../audit/master-key.js";
import { sealDocuments } from "../../../sources/documents/index/open.js";
import { loadConfig } from "../../../turn/config/load.js";
import type { SharedOptions } from "../../run.js";
import { print } from "../../terminal.js";
import { counted } from "../documents/describe.js";
import { withAudit, withUnexpired } from "./session.js";

export function backup(options: SharedOptions & { readonly withoutKey?: boolean }, folder: string): Promise<void> {
  return withUnexpired(options, async (_audit, store) => {
    await sealDocuments(store);
    const { size, hasKey } = await backUp(store, folder, !options.withoutKey);
    const missing = options.withoutKey ? "the master key" : `the master key, which stays in ${MASTER_KEY_VARIABLE}`;
    const warning = hasKey
      ? "It holds the master key, so guard it as you would the evidence itself."
      : `It cannot be restored without ${missing}.`;
    await print(`Backed up ${size} records to ${folder}. ${warning}`);
  });
}

export async function restore(
  options: SharedOptions & { readonly keepApiKeys?: boolean },
  folder: string,
): Promise<void> {
  const { data, store } = await loadConfig(options);
  const { size, revokedKeys } = await restoreFrom(folder, { dataDir: data, databaseUrl: store }, options);
  await withAudit(options, (_audit, restored) => sealDocuments(restored));
  await print(`Restored and verified ${size} records.`);
  if (revokedKeys > 0) {
    await print(
      `Revoked ${counted(revokedKeys, "API key")}, as a backup cannot know which were revoked after it. ` +
        "Make new ones with `factlatch keys create`, or restore with --keep-api-keys.",
    );
  }
  await print("Repeat any erasure, and any removal or restriction of a document, made since the backup.");
}
