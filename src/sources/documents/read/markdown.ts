import MarkdownIt from "markdown-it";
import type { Extracted, Heading, Table } from "./contract.js";

const parser = new MarkdownIt();

/** The text is the source itself, so that offsets and quotes match the file. */
export function readMarkdown(text: string): Extracted {
  const lineStarts = [0, ...Array.from(text.matchAll(/\r\n?|\n/g), (match) => match.index + match[0].length)];
  const offsetOf = (line: number): number => lineStarts[line] ?? text.length;
  const headings: Heading[] = [];
  const tables: Table[] = [];
  // Text pasted from a web page may have a no-break space after "#".
  for (const { type, tag, map } of parser.parse(text.replaceAll("\u00a0", " "), {})) {
    if (!map) continue;
    const [first, last] = map;
    const start = offsetOf(first);
    if (type === "heading_open") headings.push({ start, end: offsetOf(first + 1), level: Number(tag[1]) });
    if (type === "table_open") tables.push({ start, body: offsetOf(first + 2), end: offsetOf(last) });
  }
  return { text, headings, tables, runs: [] };
}
