/** Verification is given its evidence and fetches nothing: no database, no secret, no network. */

import { z } from "zod";
import type { Checkpoint, ReceiptBundle, Trust, Verification } from "./contract.js";
import { invalid } from "./errors.js";
import { type ChainRecord, canonical, GENESIS, type Link, OPENING, readLine, sha256 } from "./record.js";
import { CHECKPOINT_FORMAT, checkpointMessage, isSigned, RECEIPT_FORMAT, receiptMessage } from "./signature.js";
import { SALT_DIGITS, saltedLine } from "./vault.js";

const hash = z.string().regex(/^[0-9a-f]{64}$/);
const signed = { publicKey: z.string(), signature: z.string() };

const checkpointShape: z.ZodType<Checkpoint> = z.strictObject({
  format: z.literal(CHECKPOINT_FORMAT),
  size: z.int().positive(),
  hash,
  time: z.string(),
  ...signed,
});

const bundleShape: z.ZodType<ReceiptBundle> = z.strictObject({
  format: z.literal(RECEIPT_FORMAT),
  record: z.record(z.string(), z.unknown()),
  path: z.array(hash),
  policy: z.record(z.string(), z.unknown()),
  // A salt of any other length could take in or give up the start of its value.
  disclosed: z.record(z.string(), z.strictObject({ salt: z.string().length(SALT_DIGITS), value: z.unknown() })),
  ...signed,
});

export function failed(problem: string, seq?: number): Verification {
  return { ok: false, seq, problem };
}

function trusts({ publicKeys }: Trust, publicKey: string): boolean {
  return publicKeys?.includes(publicKey) ?? true;
}

const ANOTHER_CHAIN =
  "This checkpoint is another chain's: this chain has never had the key that signed it. " +
  "If it did come from this deployment, the chain was replaced, or put back to before that key was made.";

function checkpointProblem(checkpoint: Checkpoint, trust: Trust): string | undefined {
  if (Object(checkpoint).format === RECEIPT_FORMAT) {
    return "That is a receipt, not a checkpoint. Verify a receipt by itself; `factlatch audit checkpoint` prints a checkpoint.";
  }
  if (!checkpointShape.safeParse(checkpoint).success) return "The checkpoint is not one that factlatch wrote.";
  if (!isSigned(checkpointMessage(checkpoint), checkpoint)) return "The checkpoint does not match its signature.";
  if (!trusts(trust, checkpoint.publicKey)) return "The checkpoint was signed by a key other than those given.";
  return undefined;
}

function linkProblem(record: ChainRecord, previous: Link): string | undefined {
  const seq = previous.seq + 1;
  if (record.seq !== seq)
    return `Record ${seq} is missing or out of order: record ${Number(record.seq)} is in its place.`;
  if (record.prev === previous.hash) return undefined;
  return seq === 1
    ? "Record 1 does not start a chain."
    : `Record ${seq} does not follow from record ${previous.seq}: one of the two was replaced.`;
}

function unreadable(line: string, seq: number): string {
  return line.startsWith(OPENING)
    ? `Record ${seq} has been altered: it does not match its hash.`
    : `Where record ${seq} should be, there is a line that is no record. An export must be as \`audit export\` printed it.`;
}

/** Stops at the first bad record. It holds one page of lines at a time. */
export async function verifyChain(
  pages: AsyncIterable<readonly string[]> | Iterable<readonly string[]>,
  trust: Trust = {},
  onRecord?: (record: ChainRecord) => void,
): Promise<Verification> {
  const { checkpoint } = trust;
  if (trust.publicKeys && checkpoint === undefined) {
    throw invalid("A chain is signed through a checkpoint, so a key proves nothing without one.");
  }
  const refused = checkpoint !== undefined && checkpointProblem(checkpoint, trust);
  if (refused) return failed(refused);

  let head: Link = GENESIS;
  const publicKeys: string[] = [];
  for await (const lines of pages) {
    for (const line of lines) {
      const seq = head.seq + 1;
      const record = readLine(line);
      if (!record) return failed(unreadable(line, seq), seq);
      const problem = linkProblem(record, head);
      if (problem) return failed(problem, seq);
      if (record.kind === "key") publicKeys.push(record.publicKey);
      if (seq === checkpoint?.size && (record.hash !== checkpoint.hash || publicKeys.at(-1) !== checkpoint.publicKey)) {
        if (!publicKeys.includes(checkpoint.publicKey)) return failed(ANOTHER_CHAIN);
        return failed(`The chain was rewritten at or before record ${seq}.`);
      }
      onRecord?.(record);
      head = record;
    }
  }
  const next = head.seq + 1;
  if (checkpoint && head.seq < checkpoint.size) {
    if (head.seq > 0 && !publicKeys.includes(checkpoint.publicKey)) return failed(ANOTHER_CHAIN);
    return failed(
      `The chain was cut short: records ${next} to ${checkpoint.size} of the checkpoint are missing.`,
      next,
    );
  }
  return head.seq === 0 ? failed("There are no records.") : { ok: true, size: head.seq, hash: head.hash };
}

export function verifyReceipt(input: unknown, trust: Trust = {}): Verification {
  if (!bundleShape.safeParse(input).success) return failed("The receipt is not one that factlatch wrote.");
  // Not the parsed copy, which need not keep every key or their order.
  const bundle = input as ReceiptBundle;
  const record = readLine(canonical(bundle.record));
  if (record?.kind !== "answer") return failed("The receipt's record has been altered: it does not match its hash.");
  if (!isSigned(receiptMessage(record.hash, bundle.path), bundle))
    return failed("The receipt does not match its signature.");
  if (!trusts(trust, bundle.publicKey)) return failed("The receipt was signed by a key other than those given.");
  if (sha256(canonical(bundle.policy)) !== record.policyId) return failed("The receipt's policy is not its record's.");
  const commitments = new Map(Object.entries(record.sealed));
  for (const [part, disclosed] of Object.entries(bundle.disclosed)) {
    if (!commitments.has(part)) return failed("The receipt discloses something that its record does not commit to.");
    if (sha256(saltedLine(disclosed.salt, disclosed.value)) !== commitments.get(part)) {
      return failed(
        `The receipt's "${part}" is not what was recorded. Even the order of its keys must be as exported.`,
      );
    }
  }
  return { ok: true, size: record.seq, hash: record.hash };
}
