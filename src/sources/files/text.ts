import { getBOMEncoding, TextDecoder } from "@exodus/bytes/encoding-lite.js";
import { badFile, limitMarks } from "./sheet.js";

/** Nothing is guessed: a wrong guess would turn a pound sign or a name into something else without a word. */
function decode(bytes: Uint8Array, name: string, encoding: string): string {
  try {
    return new TextDecoder(getBOMEncoding(bytes) ?? encoding, { fatal: true }).decode(bytes);
  } catch {
    throw badFile(
      name,
      `it cannot be read as text in the encoding ${encoding}.`,
      'Save it as UTF-8 ("CSV UTF-8" in Excel), or name its encoding, such as windows-1252.',
    );
  }
}

/** Every line of the result ends in \n. */
export function decodeText(bytes: Uint8Array, name: string, encoding = "utf-8"): string {
  const text = decode(bytes, name, encoding);
  limitMarks(text, "\r", name, "lines");
  return text.replace(/\r\n?/g, "\n");
}

/** Data copied from a chat keeps its code fence. The fence's line stays, empty, so that line numbers hold. */
export function withoutFence(text: string): string {
  return /^\s*```/.test(text) ? text.replace(/^```\w*[ \t]*$/gm, "") : text;
}
