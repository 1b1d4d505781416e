import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";

export const parseLines = (text) =>
  text
    .split("\n")
    .filter(Boolean)
    .map((line) => JSON.parse(line));

export const readCases = (path) => parseLines(readFileSync(path, "utf8"));

const digest = (value) => createHash("sha256").update(JSON.stringify(value)).digest("hex");

/**
 * Splits a set by source. Cases that share a passage, record or table, directly or through other cases, are one
 * source, and the smallest hash of its evidence picks the half.
 */
export function split(cases) {
  const parents = new Map();
  const rootOf = (hash) => (parents.has(hash) ? rootOf(parents.get(hash)) : hash);
  const hashes = cases.map(({ evidence }) => evidence.map((item) => digest(item.text ?? item.value ?? item.rows)));
  for (const shared of hashes) {
    const [least, ...others] = [...new Set(shared.map(rootOf))].sort();
    for (const other of others) parents.set(other, least);
  }
  const isTune = (at) => Number.parseInt(rootOf(hashes[at][0] ?? "0").at(-1), 16) % 2 === 0;
  return { tune: cases.filter((_, at) => isTune(at)), report: cases.filter((_, at) => !isTune(at)) };
}
