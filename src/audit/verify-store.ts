/** A database can show more than its export: that its end is signed, and that no answer went missing unrecorded. */

import { sql } from "kysely";
import type { Db } from "../store/index.js";
import { lastRowQuery, readChain } from "./chain.js";
import type { Trust, Verification } from "./contract.js";
import type { Keyring } from "./keyring.js";
import { headMessage, isSigned } from "./signature.js";
import { failed, verifyChain } from "./verify.js";

export async function verifyStore(db: Db, keyring: Keyring, trust?: Trust): Promise<Verification> {
  // One statement, so that all of it is from one moment however many are writing.
  const end = await lastRowQuery(db)
    .select([
      sql<number>`(select count(*) from audit_answers)`.as("indexed"),
      sql<number>`(select count(*) from audit_vault where seq in (select seq from audit_answers))`.as("held"),
    ])
    .executeTakeFirst();
  if (!end) return verifyChain([], trust);

  let answers = 0;
  let erased = 0;
  const chain = await verifyChain(readChain(db, end.seq), trust, (record) => {
    if (record.kind === "answer") answers += 1;
    if (record.kind === "erasure") erased += record.ids.length;
  });
  if (!chain.ok) return chain;

  const signer = (await keyring.publicKeys()).findLast(({ seq }) => seq <= end.seq);
  if (!isSigned(headMessage(chain.hash), { publicKey: signer?.publicKey ?? "", signature: end.signature ?? "" })) {
    return failed(
      `The deployment did not end the chain at record ${end.seq}: it was cut short, added to or rewritten.`,
    );
  }
  if (end.indexed !== answers) return failed(`The chain has ${answers} answers, but search has ${end.indexed}.`);
  if (end.held !== answers - erased) {
    return failed(`The chain has ${answers - erased} answers that were never erased, but the vault has ${end.held}.`);
  }
  return chain;
}
