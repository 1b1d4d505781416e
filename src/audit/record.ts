/** The chain's format. Every later release must verify what this one writes. */

import { hash as digest } from "node:crypto";
import { stringify } from "safe-stable-stringify";
import type { Label, RecordedVerdict, Rescue } from "./contract.js";

/** What a receipt shows of an answer. */
export const DISCLOSED_PARTS = ["text", "question", "evidence", "bindings", "passed"] as const;
/** What the vault holds for an answer, in order. The record commits to each part alone. */
export const PARTS = [...DISCLOSED_PARTS, "internal"] as const;
export type Part = (typeof PARTS)[number];

interface AboutAnswer {
  readonly id: string;
  readonly requestId: string;
  readonly principal: string;
}

export interface AnswerBody extends AboutAnswer {
  readonly kind: "answer";
  readonly via?: string | undefined;
  readonly policyId: string;
  readonly verdict: RecordedVerdict;
  readonly sealed: Readonly<Record<Part, string>>;
}

/** Every field's name sorts after "hash", so a canonical line is the hash followed by the very bytes hashed. */
export type Body =
  | AnswerBody
  | (AboutAnswer & { readonly kind: "rescue"; readonly rescue: Rescue })
  /** Its principal is the reviewer. */
  | (AboutAnswer & { readonly kind: "label"; readonly label: Label })
  | { readonly kind: "policy"; readonly policyId: string; readonly policy: Readonly<Record<string, unknown>> }
  | { readonly kind: "key"; readonly publicKey: string; readonly principal?: string | undefined }
  | {
      readonly kind: "erasure";
      readonly reason: "request" | "retention";
      readonly ids: readonly string[];
      readonly principal?: string | undefined;
    };

export interface Link {
  readonly seq: number;
  readonly hash: string;
}

export type ChainRecord<Of extends Body = Body> = Of &
  Link & { readonly prev: string; readonly time: string; readonly version: 1 };

export const GENESIS: Link = { seq: 0, hash: "0".repeat(64) };

export const OPENING = '{"hash":"';
const BODY_START = `${OPENING}${GENESIS.hash}",`.length;

export function sha256(text: string): string {
  return digest("sha256", text);
}

/** RFC 8785, which is `JSON.stringify` with the keys sorted. */
export function canonical(value: object): string {
  return stringify(value) as string;
}

export function chainAfter(previous: Link, body: Body, time: string): Link & { readonly line: string } {
  const seq = previous.seq + 1;
  const hashed = canonical({ ...body, prev: previous.hash, seq, time, version: 1 });
  const hash = sha256(hashed);
  return { seq, hash, line: `${OPENING}${hash}",${hashed.slice(1)}` };
}

/** The record, unless the line is not one or does not match its own hash. */
export function readLine(line: string): ChainRecord | undefined {
  const hash = sha256(`{${line.slice(BODY_START)}`);
  if (!line.startsWith(`${OPENING}${hash}",`)) return undefined;
  try {
    const record = JSON.parse(line) as ChainRecord;
    // A second "hash" field would win over the one just checked.
    return record.hash === hash ? record : undefined;
  } catch {
    return undefined;
  }
}
