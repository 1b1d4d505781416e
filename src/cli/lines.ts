import { parseJson } from "../sources/files/json.js";
import { FILE_MEGABYTES, nameOf, readChunks } from "../sources/files/read.js";
import { tooLarge } from "../sources/files/sheet.js";
import { decodeText } from "../sources/files/text.js";

const NEWLINE = 0x0a;
const LINE_BYTES = FILE_MEGABYTES * 2 ** 20;

export interface JsonLine {
  /** The file and line number, for messages. */
  readonly place: string;
  /** Throws if the line is bad, which leaves the other lines readable. */
  parse(): unknown;
}

/** Yields the lines that have arrived so far, skipping blank ones. An overlong line is never held in memory. */
export async function* readJsonLines(path: string): AsyncGenerator<JsonLine[]> {
  let parts: Buffer[] = [];
  let size = 0;
  let number = 0;
  const take = (part: Buffer): void => {
    size += part.length;
    if (size <= LINE_BYTES) parts.push(part);
  };
  const finish = (): JsonLine[] => {
    const place = `${nameOf(path)}, line ${++number}`;
    const bytes = size <= LINE_BYTES ? Buffer.concat(parts) : undefined;
    [parts, size] = [[], 0];
    if (bytes?.every((byte) => byte <= 0x20)) return [];
    const parse = (): unknown => {
      if (!bytes) throw tooLarge(place, `${FILE_MEGABYTES} MB`);
      return parseJson(decodeText(bytes, place), place);
    };
    return [{ place, parse }];
  };
  for await (const chunk of readChunks(path)) {
    const lines: JsonLine[] = [];
    let start = 0;
    for (let end = chunk.indexOf(NEWLINE); end >= 0; start = end + 1, end = chunk.indexOf(NEWLINE, start)) {
      take(chunk.subarray(start, end));
      lines.push(...finish());
    }
    take(chunk.subarray(start));
    yield lines;
  }
  yield finish();
}
