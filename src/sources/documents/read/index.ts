import { extname } from "node:path";
import { getBOMEncoding, TextDecoder } from "@exodus/bytes/encoding-lite.js";
import type { Extracted } from "./contract.js";

type Reader = (bytes: Buffer, encoding: string) => Promise<Extracted>;

/** Line endings are kept, so that a hit's offsets count in the file as it is. */
function decode(bytes: Buffer, encoding: string): string {
  try {
    return new TextDecoder(getBOMEncoding(bytes) ?? encoding, { fatal: true }).decode(bytes);
  } catch {
    throw new Error(`it is not ${encoding} text. Save it as UTF-8, or give --encoding, such as windows-1252`);
  }
}

const html: Reader = async (bytes, encoding) => (await import("./html.js")).readHtml(decode(bytes, encoding));
const markdown: Reader = async (bytes, encoding) =>
  (await import("./markdown.js")).readMarkdown(decode(bytes, encoding));

const READERS: Readonly<Record<string, Reader>> = {
  ".pdf": async (bytes) => (await import("./pdf.js")).readPdf(bytes),
  async ".docx"(buffer) {
    const [{ default: mammoth }, { readHtml }] = await Promise.all([import("mammoth"), import("./html.js")]);
    const convertImage = mammoth.images.imgElement(async () => ({ src: "" }));
    const { value } = await mammoth
      .convertToHtml({ buffer }, { convertImage, styleMap: ["p[style-name='Title'] => h1"] })
      .catch(() => {
        throw new Error("it is not a DOCX file, or it is damaged or locked by a password");
      });
    return readHtml(value);
  },
  ".html": html,
  ".htm": html,
  ".md": markdown,
  ".markdown": markdown,
  ".txt": async (bytes, encoding) => ({ text: decode(bytes, encoding), headings: [], tables: [], runs: [] }),
};

export const ENDINGS = Object.keys(READERS);

/** Throws an error whose message says what is wrong with the file. */
export async function extract(path: string, bytes: Buffer, encoding = "utf-8"): Promise<Extracted> {
  const read = READERS[extname(path).toLowerCase()];
  if (!read) throw new Error(`only ${ENDINGS.join(", ")} files can be read`);
  const extracted = await read(bytes, encoding);
  if (!/[\p{L}\p{N}]/u.test(extracted.text)) {
    throw new Error(extracted.pages ? "it has only images and no text. Run OCR on it first" : "it has no text");
  }
  // PostgreSQL cannot store a NUL. A space keeps every offset.
  return { ...extracted, text: extracted.text.replaceAll("\0", " ") };
}
