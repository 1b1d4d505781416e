/** The files that an examiner is handed: an export, a receipt or its report, a checkpoint, and public keys. */

import { createPublicKey } from "node:crypto";
import { createReadStream, statSync } from "node:fs";
import { text as joined } from "node:stream/consumers";
import { getBOMEncoding, TextDecoder } from "@exodus/bytes/encoding-lite.js";
import { invalid } from "./errors.js";
import { OPENING } from "./record.js";
import { type Enclosed, enclosedJson, tidyLines } from "./report/enclosed.js";
import { exportPublicKey, importPublicKey, RECEIPT_FORMAT } from "./signature.js";

const PEM = /-----BEGIN PUBLIC KEY-----[^-]+-----END PUBLIC KEY-----/g;
const STRING_OR_SPACE = /"[^"\\]*(?:\\.[^"\\]*)*"|\s+/g;

export function asPem(publicKey: string): string {
  return (importPublicKey(publicKey).export({ format: "pem", type: "spki" }) as string).trim();
}

export function parsePublicKeys(text: string, name: string): string[] {
  try {
    const keys = (text.match(PEM) ?? []).map((pem) => createPublicKey(pem));
    if (keys.length > 0 && keys.every((key) => key.asymmetricKeyType === "ed25519")) return keys.map(exportPublicKey);
  } catch {
    // Reported below, in words that say what is wanted.
  }
  throw invalid(`${name} must hold Ed25519 public keys in PEM, as \`factlatch audit key\` prints them.`);
}

/**
 * Unreadable JSON is left for the verifier to refuse, since it is a failed check and not a bad command. So is JSON
 * that shows a person more than it gives the verifier: a repeated key, or digits that a number cannot hold.
 */
export function parseOrNull(text: string): unknown {
  try {
    const value: unknown = JSON.parse(text);
    const compact = text.replace(STRING_OR_SPACE, (token) => token.trim() && JSON.stringify(JSON.parse(token)));
    return compact === JSON.stringify(value) ? value : null;
  } catch {
    return null;
  }
}

/** Windows PowerShell saves a command's output as UTF-16, with a byte order mark. */
async function* readPieces(path: string): AsyncGenerator<string> {
  if (statSync(path).isDirectory()) throw invalid(`${path} is a folder. Name a file, or a data folder with --data.`);
  let decoder: InstanceType<typeof TextDecoder> | undefined;
  for await (const bytes of createReadStream(path)) {
    decoder ??= new TextDecoder(getBOMEncoding(bytes) ?? "utf-8");
    yield decoder.decode(bytes, { stream: true });
  }
}

export function readText(path: string): Promise<string> {
  return joined(readPieces(path));
}

/** Not `readline`, which in newer releases of Node also breaks at U+2028, a character that JSON leaves unescaped. */
async function* readPages(path: string): AsyncGenerator<string[]> {
  let unfinished = "";
  for await (const piece of readPieces(path)) {
    const lines = piece.split("\n");
    lines[0] = unfinished + lines[0];
    unfinished = lines.pop() as string;
    const page = tidyLines(lines);
    if (page.length > 0) yield page;
  }
  yield tidyLines([unfinished]);
}

export interface Report extends Omit<Enclosed, "receipt"> {
  readonly page: string;
}

/** Reads the file once, so that it may be a pipe, and an export only as it is verified. */
export async function readExportOrReceipt(
  path: string,
): Promise<{ readonly receipt: unknown; readonly report?: Report } | { readonly pages: AsyncIterable<string[]> }> {
  const rest = readPages(path);
  const first: string[] = (await rest.next()).value;
  async function* pages(): AsyncGenerator<string[]> {
    yield first;
    yield* rest;
  }
  const opening = first[0] ?? "";
  const isReceipt = opening === "{" || (!opening.startsWith(OPENING) && opening.includes(RECEIPT_FORMAT));
  const isReport = /^<!doctype html/i.test(opening);
  if (!isReceipt && !isReport) return { pages: pages() };
  let text = "";
  for await (const lines of pages()) text += `${lines.join("\n")}\n`;
  if (isReceipt) return { receipt: parseOrNull(text) };
  const { receipt, release, sql } = Object(parseOrNull(enclosedJson(text)));
  const texts = Array.isArray(sql) ? sql.filter((each) => typeof each === "string") : [];
  return { receipt, report: { page: text.trimEnd(), release, sql: texts } };
}
