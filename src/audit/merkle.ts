/**
 * A signature costs more than all the rest of a record, so the answers in one commit share one: it signs the root of
 * a hash tree over their records, and each receipt carries its own path to that root.
 */

import { sha256 } from "./record.js";

/** In sorted order, so a path needs no directions. No record can pass for a pair, as it starts with a brace. */
function parent(a: string, b: string): string {
  return sha256(a < b ? a + b : b + a);
}

export function rootFrom(hash: string, path: readonly string[]): string {
  return path.reduce(parent, hash);
}

/** A path for each of `hashes`, of which there is at least one. */
export function hashTree(hashes: readonly string[]): { readonly root: string; readonly paths: string[][] } {
  if (hashes.length === 1) return { root: hashes[0] as string, paths: [[]] };
  const middle = hashes.length >> 1;
  const [left, right] = [hashTree(hashes.slice(0, middle)), hashTree(hashes.slice(middle))];
  for (const path of left.paths) path.push(right.root);
  for (const path of right.paths) path.push(left.root);
  return { root: parent(left.root, right.root), paths: [...left.paths, ...right.paths] };
}

export function packPath(path: readonly string[]): Buffer {
  return Buffer.from(path.join(""), "hex");
}

export function unpackPath(packed: Buffer): string[] {
  return packed.toString("hex").match(/.{64}/g) ?? [];
}
