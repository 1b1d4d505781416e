import { closeSync, openSync, readSync } from "node:fs";
import type { Evidence } from "../../gate/contract.js";
import { evidenceFromBytes } from "./index.js";
import { badFile, type FileOptions, tooLarge } from "./sheet.js";
import { decodeText } from "./text.js";

export const FILE_MEGABYTES = 64;

const CAUSES: Readonly<Record<string, string>> = {
  ENOENT: "there is no such file.",
  EISDIR: "it is a folder, not a file.",
  EACCES: "you have no permission to read it.",
};

export const nameOf = (path: string): string => (path === "-" ? "standard input" : path);

// Not a stream, because loading Node's streams is a tenth of a check's run time.
function* fileChunks(path: string): Generator<Buffer> {
  const file = openSync(path, "r");
  const buffer = Buffer.allocUnsafe(2 ** 20);
  try {
    for (let size = readSync(file, buffer); size > 0; size = readSync(file, buffer)) {
      yield Buffer.from(buffer.subarray(0, size));
    }
  } finally {
    closeSync(file);
  }
}

/** A file's bytes as they arrive. The path `-` is standard input. */
export async function* readChunks(path: string): AsyncGenerator<Buffer> {
  try {
    yield* path === "-" ? process.stdin : fileChunks(path);
  } catch (error) {
    const { code = "error" } = error as NodeJS.ErrnoException;
    throw badFile(nameOf(path), CAUSES[code] ?? `it cannot be read (${code}).`);
  }
}

export async function readBytes(path: string): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of readChunks(path)) {
    size += chunk.length;
    if (size > FILE_MEGABYTES * 2 ** 20) throw tooLarge(nameOf(path), `${FILE_MEGABYTES} MB`);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

export async function readTextFile(path: string, encoding?: string): Promise<string> {
  return decodeText(await readBytes(path), nameOf(path), encoding);
}

export async function readEvidenceFile(path: string, options: FileOptions = {}): Promise<Evidence[]> {
  return evidenceFromBytes(nameOf(path), await readBytes(path), options);
}
