import type { Db, Store } from "../store/index.js";
import { extendChain, readChain } from "./chain.js";
import type { Checkpoint, Trust, Verification } from "./contract.js";
import { type Keyring, keyRows } from "./keyring.js";
import { unpackPath } from "./merkle.js";
import { readLine } from "./record.js";
import { CHECKPOINT_FORMAT, checkpointMessage, isSigned, receiptMessage, signMessage } from "./signature.js";
import { tables } from "./tables.js";
import { verifyChain } from "./verify.js";

export function signCheckpoint(store: Store, keyring: Keyring): Promise<Checkpoint> {
  return extendChain(store, async (tail) => {
    const { publicKey, privateKey } = await keyring.current(tail);
    const state = { size: tail.head().seq, hash: tail.head().hash, time: tail.time.toISOString() };
    const signature = signMessage(privateKey, checkpointMessage(state));
    return { format: CHECKPOINT_FORMAT, ...state, publicKey, signature };
  });
}

/** The newest receipt signs a hash of all that came before it, which shows up a rewrite made without the keys. */
async function newestReceiptProblem(db: Db): Promise<Verification | undefined> {
  const newest = await tables(db)
    .selectFrom("audit_answers")
    .leftJoin("audit_records", "audit_records.seq", "audit_answers.seq")
    .select(["audit_answers.seq", "path", "signature", "line"])
    .orderBy("audit_answers.seq", "desc")
    .limit(1)
    .executeTakeFirst();
  if (!newest) return undefined;
  const { seq, path, signature, line } = newest;
  if (line === null) return { ok: false, problem: `The chain was cut short: record ${seq} has a receipt but is gone.` };
  const message = receiptMessage(readLine(line)?.hash ?? "", unpackPath(path));
  if ((await keyRows(db)).some((key) => isSigned(message, { publicKey: key.public_key, signature }))) return undefined;
  return { ok: false, problem: `The chain was rewritten at or before record ${seq}, whose receipt no longer fits it.` };
}

export async function verifyStore(db: Db, trust?: Trust): Promise<Verification> {
  const chain = await verifyChain(readChain(db), trust);
  return (chain.ok && (await newestReceiptProblem(db))) || chain;
}
