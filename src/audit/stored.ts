/** One answer, read back and checked against its signed record before any of it is shown. */

import type { Db } from "../store/index.js";
import type { AnswerSummary, Receipt, ReceiptBundle, Scope, StoredAnswer } from "./contract.js";
import { altered } from "./errors.js";
import { answersNamed, labelLine, recordOf, summarise } from "./history.js";
import type { Keyring } from "./keyring.js";
import { unpackPath } from "./merkle.js";
import type { RecordedPolicy } from "./policy.js";
import { type AnswerBody, type ChainRecord, DISCLOSED_PARTS } from "./record.js";
import { isSigned, RECEIPT_FORMAT, receiptMessage } from "./signature.js";
import { type Opened, unseal } from "./vault.js";

export interface Stored {
  readonly record: ChainRecord<AnswerBody>;
  readonly summary: AnswerSummary;
  readonly receipt: Receipt;
  /** Absent once erased. */
  readonly opened: Opened | undefined;
  readonly bytes: number;
}

export async function loadAnswer(db: Db, keyring: Keyring, id: string, scope: Scope): Promise<Stored> {
  const row = await (await answersNamed(db, id, scope))
    .leftJoin("audit_records", "audit_records.seq", "audit_answers.seq")
    .leftJoin("audit_vault", "audit_vault.seq", "audit_answers.seq")
    .selectAll("audit_answers")
    .select(["line", "sealed", labelLine])
    .orderBy("audit_answers.seq", "desc")
    .limit(1)
    .executeTakeFirstOrThrow();
  const record = recordOf(row);
  const { seq, signature, secret, sealed } = row;
  const publicKey = (await keyring.publicKeys()).findLast((key) => key.seq < seq)?.publicKey ?? "";
  const path = unpackPath(row.path);
  const receipt = { id: record.id, requestId: record.requestId, seq, hash: record.hash, path, publicKey, signature };
  if (!isSigned(receiptMessage(record.hash, path), receipt)) throw altered(`Record ${seq}`);
  const opened = sealed ? unseal(await keyring.vaultKey(row.key_seq), record, { secret, sealed }) : undefined;
  return { record, receipt, opened, bytes: sealed?.length ?? 0, summary: summarise(record, !opened, row) };
}

export async function storedBytes(db: Db, id: string, scope: Scope): Promise<number> {
  const { bytes } = await (await answersNamed(db, id, scope))
    .leftJoin("audit_vault", "audit_vault.seq", "audit_answers.seq")
    .select(({ fn }) => fn<number | null>("length", ["sealed"]).as("bytes"))
    .orderBy("audit_answers.seq", "desc")
    .limit(1)
    .executeTakeFirstOrThrow();
  return bytes ?? 0;
}

export function asAnswer({ summary, receipt, opened }: Stored): StoredAnswer {
  const content = opened && {
    question: opened.question.value ?? undefined,
    evidence: opened.evidence.value,
    text: opened.text.value,
    bindings: opened.bindings.value,
    assertions: opened.internal.value.assertions,
  };
  return { ...summary, receipt, content };
}

export function asBundle({ record, receipt, opened }: Stored, policy: RecordedPolicy): ReceiptBundle {
  const { path, publicKey, signature } = receipt;
  const disclosed: ReceiptBundle["disclosed"] = opened
    ? Object.fromEntries(DISCLOSED_PARTS.map((part) => [part, opened[part]]))
    : {};
  return {
    format: RECEIPT_FORMAT,
    record: { ...record },
    path,
    publicKey,
    signature,
    disclosed,
    policy: { ...policy },
  };
}
