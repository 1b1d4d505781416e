/**
 * An answer's content, sealed under a key of its own. The plain text has a line for each part: a random salt, then
 * the part as JSON. The record holds each line's hash, so with the vault gone there is nothing to guess against.
 */

import { createHmac } from "node:crypto";
import type { AssertionSummary, Binding, Evidence } from "../gate/index.js";
import { decrypt, encrypt, random } from "./cipher.js";
import type { Attempt, ReviewEntry } from "./contract.js";
import { altered, invalid } from "./errors.js";
import { type AnswerBody, PARTS, type Part, sha256 } from "./record.js";

export const SECRET_BYTES = 32;
export const SALT_DIGITS = 32;

/** What the gate let through, as it was given to the gate. */
export interface Passed extends Pick<Attempt, "draft" | "assertions" | "pointers"> {
  /** If not, sentences or assertions were dropped, and these are the rest. */
  readonly whole: boolean;
}

/** Never disclosed in a receipt. */
export interface Internal {
  /** The answer's own draft, if it did not pass whole: the last of `review`, or not kept. */
  readonly failed?: "logged" | "unkept" | undefined;
  readonly assertions?: AssertionSummary | undefined;
  readonly review: readonly ReviewEntry[];
}

export interface Contents {
  readonly text: string;
  readonly question: string | null;
  readonly evidence: readonly Evidence[];
  readonly bindings: readonly Binding[];
  readonly passed: Passed | null;
  readonly internal: Internal;
}

export type Opened = { readonly [Name in Part]: { readonly salt: string; readonly value: Contents[Name] } };

/** An answer's own draft as it was judged, if that was kept whole. */
export function ownAttempt({ internal, passed }: Opened): Attempt | undefined {
  if (internal.value.failed === "logged") return internal.value.review.at(-1);
  return passed.value?.whole ? passed.value : undefined;
}

export interface Sealed {
  /** Half of the answer's key. Overwriting it makes any stray copy of `sealed` unreadable. */
  readonly secret: Buffer;
  readonly sealed: Buffer;
}

function answerKey(vaultKey: Buffer, secret: Buffer): Buffer {
  return createHmac("sha256", vaultKey).update(secret).digest();
}

export function saltedLine(salt: string, value: unknown): string {
  try {
    return salt + JSON.stringify(value);
  } catch {
    throw invalid("The request holds a value that JSON cannot, such as a BigInt. Give big numbers as strings.");
  }
}

export function seal(vaultKey: Buffer, id: string, contents: Contents): Sealed & { commitments: AnswerBody["sealed"] } {
  const secret = random(SECRET_BYTES);
  const commitments = {} as Record<Part, string>;
  const lines = PARTS.map((part) => {
    const line = saltedLine(random(SALT_DIGITS / 2).toString("hex"), contents[part]);
    commitments[part] = sha256(line);
    return line;
  });
  return { secret, sealed: encrypt(answerKey(vaultKey, secret), id, lines.join("\n")), commitments };
}

/** Gives only what `record` commits to. */
export function unseal(vaultKey: Buffer, record: AnswerBody, { secret, sealed }: Sealed): Opened {
  const lines = decrypt(answerKey(vaultKey, secret), record.id, sealed)?.split("\n");
  const parts = PARTS.map((part, at) => {
    const line = lines?.[at];
    if (line === undefined || sha256(line) !== record.sealed[part]) throw altered(`The vault's entry for ${record.id}`);
    return [part, { salt: line.slice(0, SALT_DIGITS), value: JSON.parse(line.slice(SALT_DIGITS)) }];
  });
  return Object.fromEntries(parts) as Opened;
}
