/** Ed25519. Each message starts with its format's name, so one kind of signature cannot stand for another. */

import { createPublicKey, type KeyObject, sign, verify } from "node:crypto";
import type { Checkpoint } from "./contract.js";
import { rootFrom } from "./merkle.js";

export const RECEIPT_FORMAT = "factlatch-receipt/1";
export const CHECKPOINT_FORMAT = "factlatch-checkpoint/1";

export function receiptMessage(hash: string, path: readonly string[]): string {
  return `${RECEIPT_FORMAT} ${rootFrom(hash, path)}`;
}

export function checkpointMessage({ size, hash, time }: Pick<Checkpoint, "size" | "hash" | "time">): string {
  return `${CHECKPOINT_FORMAT} ${size} ${hash} ${time}`;
}

/** Kept in the database alone. No checkpoint or receipt can stand for it, or the chain could be cut back to one. */
export function headMessage(hash: string): string {
  return `factlatch-head/1 ${hash}`;
}

export function signMessage(privateKey: KeyObject, message: string): string {
  return sign(null, Buffer.from(message), privateKey).toString("base64url");
}

/** Node's decoder skips what it cannot read, which would let an edited value stand for the real one. */
function isBase64url(text: string, bytes: number): boolean {
  const decoded = Buffer.from(text, "base64url");
  return decoded.length === bytes && decoded.toString("base64url") === text;
}

export function importPublicKey(publicKey: string): KeyObject {
  return createPublicKey({ format: "jwk", key: { kty: "OKP", crv: "Ed25519", x: publicKey } });
}

export function exportPublicKey(key: KeyObject): string {
  return key.export({ format: "jwk" }).x as string;
}

export function isSigned(message: string, { publicKey, signature }: { publicKey: string; signature: string }): boolean {
  return (
    isBase64url(publicKey, 32) &&
    isBase64url(signature, 64) &&
    verify(null, Buffer.from(message), importPublicKey(publicKey), Buffer.from(signature, "base64url"))
  );
}
