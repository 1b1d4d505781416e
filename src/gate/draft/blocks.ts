import type { Span } from "../findings.js";
import { itemAt } from "../lists.js";
import { isWrapped } from "../values/sentences.js";

/** A run of the draft that Markdown shows as one unit. `start` is past any marker, and `lineStart` before it. */
export interface Block extends Span {
  readonly kind: "heading" | "item" | "line" | "row";
  readonly lineStart: number;
  /** A heading's level, or a list item's indent. */
  readonly depth: number;
  /** Counts blank lines, so that blocks with the same number belong together. */
  readonly paragraph: number;
  readonly isQuoted?: boolean;
  readonly cells?: readonly Span[];
  readonly headers?: readonly Span[];
}

/** What opens a line: how long it is, and what it makes of the line. */
interface Marker extends Pick<Block, "kind" | "depth"> {
  readonly length: number;
  readonly isInQuote: boolean;
}

const OPENING = /^([\s>]*)(?:(#{1,6})\s+|(?:[-*+•◦–▪‣]|\(?(\d{1,4})[.)]|\(?[a-h]\))\s+)?/;
const DECORATION = /^\s*(?:[-*_=]\s*){3,}$|^\s*(?:```|~~~)(?:text|markdown|md|json|csv)?\s*$/;
/** A header is read again with each row. Past this it is read once, as a line, and its rows have no columns. */
const LONGEST_HEADER = 1_000;
const TABLE_RULE = /^[\s|:-]+$/;
/** In characters, since ":**" and the like end a lead-in too. */
const COLON_REACH = 4;

function cellsOf(line: string, offset: number): Span[] {
  const cells: Span[] = [];
  let start = 0;
  for (const { index } of `${line}|`.matchAll(/(?<!\\)\|/g)) {
    const isEdge = (start === 0 || index === line.length) && line.slice(start, index).trim() === "";
    if (!isEdge) cells.push({ start: offset + start, end: offset + index });
    start = index + 1;
  }
  return cells;
}

const isTableRule = (line: string | undefined): boolean =>
  line !== undefined && TABLE_RULE.test(line) && line.includes("-") && line.includes("|");

function isTableHeader(line: string, rule: string | undefined, row: string | undefined): boolean {
  if (!line.includes("|") || line.length > LONGEST_HEADER) return false;
  return isTableRule(rule) && row?.includes("|") === true && !isTableRule(row);
}

/** A block quote is a quotation when something introduces it, and otherwise only a way to set a note apart. */
function introducesQuote(block: Block | undefined, draft: string): boolean {
  if (!block) return false;
  return (
    block.isQuoted === true || /:\W*$/.test(draft.slice(Math.max(block.start, block.end - COLON_REACH), block.end))
  );
}

/** `counts` has the last item's number at each indent, and is kept up to date. */
function readMarker(line: string, counts: Map<number, number>): Marker {
  const [opening = "", indent = "", hashes, number] = OPENING.exec(line) ?? [];
  const isInQuote = indent.includes(">");
  const depth = indent.length;
  if (hashes) return { kind: "heading", depth: hashes.length, length: opening.length, isInQuote };
  // A number is a list marker only where it counts the items; "17. Kelby" alone could pass for a fact.
  const isInTurn = number === undefined || number === "1" || Number(number) === (counts.get(depth) ?? 0) + 1;
  if (opening === indent || !isInTurn) return { kind: "line", depth, length: depth, isInQuote };
  if (number) counts.set(depth, Number(number));
  return { kind: "item", depth, length: opening.length, isInQuote };
}

const mayWrap = (block: Block | undefined, paragraph: number): block is Block =>
  block?.paragraph === paragraph && (block.kind === "line" || block.kind === "item");

export function readBlocks(draft: string): Block[] {
  const blocks: Block[] = [];
  const lines = draft.includes("\n") ? draft.split("\n") : [draft];
  const counts = new Map<number, number>();
  let headers: Span[] | undefined;
  let lineStart = 0;
  let paragraph = 0;

  function addRow(line: string, columns: readonly Span[]): void {
    if (isTableRule(line)) return;
    const [end, cells] = [lineStart + line.length, cellsOf(line, lineStart)];
    blocks.push({ kind: "row", start: lineStart, end, lineStart, depth: 0, paragraph, cells, headers: columns });
  }

  function addProse(line: string, lineBefore: string): void {
    const { kind, depth, length, isInQuote } = readMarker(line, counts);
    const previous = blocks.at(-1);
    const end = lineStart + line.length;
    if (kind === "line" && mayWrap(previous, paragraph) && isWrapped(lineBefore.trim(), line.slice(length))) {
      blocks[blocks.length - 1] = { ...previous, end };
      return;
    }
    const isQuoted = isInQuote && introducesQuote(previous, draft);
    blocks.push({ kind, start: lineStart + length, end, lineStart, depth, paragraph, isQuoted });
  }

  for (const [at, whole] of lines.entries()) {
    const line = whole.trimEnd();
    if (!line.includes("|")) headers = undefined;
    if (headers) addRow(line, headers);
    else if (line === "" || DECORATION.test(line)) paragraph++;
    else if (isTableHeader(line, lines[at + 1], lines[at + 2])) headers = cellsOf(line, lineStart);
    else addProse(line, itemAt(lines, at - 1) ?? "");
    lineStart += whole.length + 1;
  }
  return blocks;
}
