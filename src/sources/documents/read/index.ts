import { isUtf8 } from "node:buffer";
import { extname } from "node:path";
import { getBOMEncoding, TextDecoder } from "@exodus/bytes/encoding-lite.js";
import type { Extracted } from "./contract.js";

type Reader = (bytes: Buffer, encoding: string | undefined) => Promise<Extracted>;

const STAMP_CHARACTERS = 100;
const DECLARED_ENCODING = /<meta\s[^>]*charset\s*=\s*["']?([\w-]+)/i;

/**
 * A file that is UTF-8 is read as that, so that one folder can hold old and new files. Every character keeps its
 * place, so that a hit's offsets count in the file as it is.
 */
function decode(bytes: Buffer, otherwise = "utf-8"): string {
  // UTF-16 with no byte order mark can pass for UTF-8, with a NUL beside each letter.
  const isWide = (text: string): boolean => /(?:[a-z]\0){3}/i.test(text);
  const isPlain = isUtf8(bytes) && !isWide(bytes.toString("latin1", 0, 4096));
  const encoding = getBOMEncoding(bytes) ?? (isPlain ? "utf-8" : otherwise);
  try {
    const text = new TextDecoder(encoding, { fatal: true }).decode(bytes);
    if (!isWide(text)) return text.replace(/\r(?!\n)/g, "\n");
  } catch {}
  throw new Error(`it is not ${encoding} text. Save it as UTF-8, or give --encoding, such as windows-1252`);
}

const html: Reader = async (bytes, encoding) => {
  const declared = DECLARED_ENCODING.exec(bytes.toString("latin1", 0, 4096))?.[1];
  return (await import("./html.js")).readHtml(decode(bytes, encoding ?? declared));
};
const markdown: Reader = async (bytes, encoding) =>
  (await import("./markdown.js")).readMarkdown(decode(bytes, encoding));

const READERS: Readonly<Record<string, Reader>> = {
  ".pdf": async (bytes) => (await import("./pdf/index.js")).readPdf(bytes),
  ".docx": async (bytes) => (await import("./docx.js")).readDocx(bytes),
  ".html": html,
  ".htm": html,
  ".md": markdown,
  ".markdown": markdown,
  ".txt": async (bytes, encoding) => ({ text: decode(bytes, encoding), headings: [], grids: [], runs: [] }),
};

export const ENDINGS = Object.keys(READERS);

/** "Covers: ☒ Fire ☐ Flood" gets a line for each box, so that no box is read with its neighbour's words. */
const withBoxesApart = (text: string): string =>
  text.replace(/^(?:[^\n☐☒☑|]{0,300}[:?] )?[☐☒☑][^\n|]*$/gm, (line) => line.replace(/ (?=[☐☒☑])/g, "\n"));

/** Throws an error whose message says what is wrong with the file. */
export async function extract(path: string, bytes: Buffer, encoding?: string): Promise<Extracted> {
  const read = READERS[extname(path).toLowerCase()];
  if (!read) throw new Error(`only ${ENDINGS.join(", ")} files can be read`);
  const extracted = await read(bytes, encoding);
  const { text, pages = 0, unreadPages = [] } = extracted;
  const hasOnlyStamps = unreadPages.length === pages && text.length < pages * STAMP_CHARACTERS;
  if (hasOnlyStamps || !/[\p{L}\p{N}]/u.test(text)) {
    throw new Error(pages ? "it has only images and no text. Run OCR on it first" : "it has no text");
  }
  // PostgreSQL cannot store a NUL. A space keeps every offset.
  return { ...extracted, text: withBoxesApart(text.replaceAll("\0", " ")) };
}
