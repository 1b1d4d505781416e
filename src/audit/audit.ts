import { FactlatchError } from "../gate/error.js";
import { type Store, storeError } from "../store/index.js";
import { Chain, exportChain } from "./chain.js";
import { signCheckpoint } from "./checkpoint.js";
import type { Audit, Receipt, Scope } from "./contract.js";
import { erase, expire } from "./erasure.js";
import { GroupCommit } from "./group-commit.js";
import { history } from "./history.js";
import { type CurrentKeys, Keyring } from "./keyring.js";
import { checkedName } from "./labels.js";
import { loadPolicy, notePolicy } from "./policy.js";
import { GENESIS } from "./record.js";
import { replayStored } from "./replay.js";
import { drafted, recordLabel } from "./review/drafted.js";
import type { AuditSettings } from "./settings.js";
import { asAnswer, asBundle, loadAnswer, storedBytes } from "./stored.js";
import { trends } from "./trends.js";
import { verifyStore } from "./verify-store.js";
import { type Entry, prepareEntry, writeEntries } from "./writer.js";

const EXPIRY_INTERVAL_MS = 600_000;

/** Writes nothing until a policy is recorded, and needs no key to export, verify or search. */
export function openAudit(store: Store, settings: AuditSettings = {}): Audit {
  const { db } = store;
  const { reviewLog = false, retentionDays } = settings;
  const keyring = new Keyring(store);
  const chain = new Chain(store, keyring);
  let keys: CurrentKeys;
  let closed = false;
  let expiryTimer: NodeJS.Timeout | undefined;
  let expiring: Promise<unknown> = Promise.resolve();

  const commits = new GroupCommit<Entry, Receipt>(async (entries) => {
    const written = await writeEntries(chain, entries);
    keys = written.keys;
    return written.receipts;
  });
  const load = (id: string, scope: Scope = {}) => loadAnswer(db, keyring, id, scope);
  const expireNow = async () => (retentionDays === undefined ? 0 : expire(chain, retentionDays));
  // A failed sweep is tried again at the next, and is no reason to stop answering.
  const sweep = () => {
    expiring = expiring
      .then(expireNow)
      .catch((cause) => process.emitWarning(storeError("EXPIRY_FAILED", "Old answers were not erased", cause)));
    return expiring;
  };

  return {
    async recordPolicy(gate, governing = {}, profile = undefined) {
      const policyId = await chain
        .extend(async (tail) => {
          keys = tail.keys();
          return notePolicy(tail, gate, settings, governing, profile);
        })
        .catch((cause) => {
          throw storeError("AUDIT_WRITE_FAILED", "The policy could not be recorded", cause);
        });
      await sweep();
      expiryTimer ??= setInterval(sweep, EXPIRY_INTERVAL_MS).unref();
      return {
        async record(answer) {
          if (closed) throw new FactlatchError({ code: "AUDIT_WRITE_FAILED", message: "The audit has been closed." });
          // Shadow mode exists to be reviewed, and its drafts have reached their readers already.
          const isLogged = reviewLog || answer.verdict.outcome === "observed";
          const entry = prepareEntry(answer, policyId, keys, isLogged ? gate : undefined);
          return commits.add(entry, entry.sealed.length);
        },
      };
    },
    answer: async (id, scope) => asAnswer(await load(id, scope)),
    storedBytes: (id, scope = {}) => storedBytes(db, id, scope),
    review: async (id, scope) => (await load(id, scope)).opened?.internal.value.review ?? [],
    label: async (id, label, by, scope) => recordLabel(chain, await load(id, scope), label, by),
    drafted: (query = {}) => drafted(db, load, query),
    async receipt(id, scope) {
      const stored = await load(id, scope);
      return asBundle(stored, await loadPolicy(db, stored.record.policyId));
    },
    async replay(id, scope) {
      const { record, opened } = await load(id, scope);
      return replayStored(record, opened, await loadPolicy(db, record.policyId));
    },
    erase: (id, by, scope = {}) => erase(chain, id, by, scope),
    expire: expireNow,
    history: (query = {}) => history(db, query),
    trends: (period = {}) => trends(db, period),
    async status() {
      const last = await chain.last();
      const { seq: size, hash } = last ?? GENESIS;
      const publicKeys = (await keyring.publicKeys()).map(({ publicKey }) => publicKey);
      return { size, hash, time: last?.time, publicKeys, reviewLog, retentionDays };
    },
    export: () => exportChain(db),
    checkpoint: () => signCheckpoint(chain),
    verify: (trust) => verifyStore(db, keyring, trust),
    async rotateKeys(by) {
      const { publicKey } = await chain.extend((tail) => tail.rotate(checkedName("A principal", by)));
      await store.purgeDeleted();
      return publicKey;
    },
    async close() {
      closed = true;
      clearInterval(expiryTimer);
      await Promise.all([commits.idle(), expiring]);
    },
  };
}
