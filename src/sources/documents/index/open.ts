import { Keyring } from "../../../audit/keyring.js";
import type { Store } from "../../../store/index.js";
import { IndexCipher } from "./cipher.js";
import { engineOf } from "./engine.js";
import { sealEarlierIndex } from "./unsealed.js";
import type { Index } from "./write.js";

export async function openIndex(store: Store): Promise<Index> {
  const cipher = new IndexCipher(await new Keyring(store).lastingKey("documents"));
  const index = { store, cipher, engine: await engineOf(store) };
  await sealEarlierIndex(index);
  return index;
}

/** So that no text stays in clear merely because nobody has searched since the upgrade. */
export async function sealDocuments(store: Store): Promise<void> {
  if (await store.hasTable(store.db, "unsealed_documents")) await openIndex(store);
}
