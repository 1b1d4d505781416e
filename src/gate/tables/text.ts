/** Finds what is not prose in a text. */
import { readAligned } from "./aligned.js";
import { type Block, type LineReader, linesOf, type Piece, type Reading, type Span } from "./block.js";
import { readFields } from "./fields.js";
import { readEmptyFrame, readSeries, readWideFrame } from "./frames.js";
import { findHtmlTables } from "./html.js";
import { extentIn, isFooter } from "./marks.js";
import { findPrintedValues } from "./printed-values.js";
import { readExpanded, readInlineFields } from "./record-lines.js";
import { readOneColumn, readRuled } from "./ruled.js";
import { readCommaSeparated, readSpaced, readTabbed } from "./separated.js";
import { findXmlRecords } from "./xml.js";

/** The first that takes a line has it, so the forms with the surest marks come first. */
const READERS: readonly LineReader[] = [
  readExpanded,
  readEmptyFrame,
  readWideFrame,
  readSeries,
  readInlineFields,
  readRuled,
  readOneColumn,
  readTabbed,
  readFields,
  readCommaSeparated,
  readAligned,
  readSpaced,
];

/** Whether a text could hold anything but prose. Most passages do not, and cost only this. */
export const mayHoldData = (text: string): boolean => /[\n|{[]|<\w|\w\([\w[{'"]|=|^\s*\(|\d {2}/i.test(text);

const isPlainSentence = (line: string): boolean =>
  /[a-z]{4}[.!?]$/.test(line.slice(-5)) && !/[|│:=\t]| {2}|,\S/.test(line);

/** Spaces in place of the spans, so that offsets and lines still hold. */
export function blanked(text: string, spans: readonly Span[]): string {
  let [result, copied] = ["", 0];
  for (const { from, to } of spans) {
    result += text.slice(copied, from) + text.slice(from, to).replace(/[^\n]+/g, ({ length }) => " ".repeat(length));
    copied = to;
  }
  return result + text.slice(copied);
}

/** Takes in the count of rows under a table, and what the lines beside it say of rows left out. */
function withExtent({ block, end }: Required<Reading>, lines: readonly Piece[], start: number): Required<Reading> {
  const [above, below] = [lines[start - 1]?.text ? start - 1 : start - 2, lines[end]?.text ? end : end + 1];
  const [before = "", after = ""] = [lines[above]?.text, lines[below]?.text];
  const grid = block.grid && { ...block.grid, ...(!isFooter(before) && extentIn(before)), ...extentIn(after) };
  if (!isFooter(after)) return { block: { ...block, grid }, end };
  return { block: { ...block, to: (lines[below] as Piece).to, grid }, end: below + 1 };
}

function readLines(text: string): Block[] {
  const lines = linesOf(text);
  const blocks: Block[] = [];
  const resumeAt = READERS.map(() => 0);
  for (let start = 0; start < lines.length; start++) {
    if (!lines[start]?.text || isPlainSentence(lines[start]?.text ?? "")) continue;
    for (const [index, read] of READERS.entries()) {
      const found = start >= (resumeAt[index] as number) ? read(lines, start) : undefined;
      if (found) resumeAt[index] = found.end;
      if (!found?.block) continue;
      const { block, end } = withExtent({ block: found.block, end: found.end }, lines, start);
      blocks.push(block);
      start = end - 1;
      break;
    }
  }
  return blocks;
}

function mayBeInCell(text: string, { from, to }: Span): boolean {
  const before = text.slice(Math.max(0, from - 200), from);
  const line = before.slice(before.lastIndexOf("\n") + 1);
  const isField = /^[\s-]*[a-z_]\w*: $/.test(line) && !text.slice(from, to).includes("\n");
  return isField || /[|│\t]|\S {2}|<t[dh][^<>]*>$/.test(line.trimStart()) || /^ *[|│\t]/.test(text.slice(to, to + 80));
}

const inOrder = (...blocks: Block[][]): Block[] => blocks.flat().sort((a, b) => a.from - b.from);

/** In the order of the text, and never overlapping. */
export function findBlocks(text: string): Block[] {
  const values = findPrintedValues(text);
  // JSON in a cell belongs to its table, and a field's value to its record.
  const inner = new Set(values.filter((value) => mayBeInCell(text, value)));
  const outsideValues = blanked(
    text,
    values.filter((value) => !inner.has(value)),
  );
  const html = findHtmlTables(outsideValues);
  const tables = inOrder(html, findXmlRecords(blanked(outsideValues, html)));
  const blocks: Block[] = [];
  for (const block of inOrder(readLines(blanked(outsideValues, tables)), tables, values)) {
    const last = blocks.at(-1);
    if (!last || block.from >= last.to) blocks.push(block);
    // A table with a hole in it cannot be trusted.
    else if (!inner.has(block)) blocks[blocks.length - 1] = { from: last.from, to: Math.max(last.to, block.to) };
  }
  return blocks;
}
