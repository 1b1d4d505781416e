/** HTML tables, with their captions, spans and hidden parts. */
import { decodeHTML } from "entities/decode";
import { enforceLimit } from "../request.js";
import { type Block, indentIn, type Piece, type Span, spacesIn } from "./block.js";
import { isFigure } from "./sheet.js";

const OPENING = /<(?:table|tr)[\s>]/gi;
const TAG = /<!--[\s\S]*?(?:-->|$)|<(\/?)([a-z][a-z\d:-]*)(?![a-z\d:-])([^<>]*)>/gi;
const HIDDEN = /\shidden(?=[\s=/]|$)|display:\s*none|visibility:\s*hidden|line-through/i;
/** A superscript is a footnote's mark, and would join the figure before it. */
const NOT_SHOWN = /^(?:s|del|strike|sup|script|style|template)$/;
const INLINE = /^(?:a|b|i|u|em|strong|span|font|code|small|sub|abbr|mark|ins|ix:\w+)$/;
const VOID = /^(?:br|hr|img|input|col|wbr)$/;
const WIDEST_SPAN = 1000;

interface HtmlCell {
  text: string;
  from: number;
  to: number;
  readonly isHeading: boolean;
  readonly indent: number;
  readonly across: number;
  readonly down: number;
}

interface HtmlRow {
  readonly cells: HtmlCell[];
  readonly inHead: boolean;
}

function spanOf(attributes: string, pattern: RegExp): number {
  return Math.min(Number(pattern.exec(attributes)?.[1]) || 1, WIDEST_SPAN);
}

const shown = (html: string): string =>
  decodeHTML(html)
    .replace(/[ \t\r\n]+/g, " ")
    .trim();

/** A merged label belongs to each row and column that it covers. A merged figure would be counted again. */
function spread(rows: readonly HtmlRow[], headerRows: number): Piece[][] {
  const grid: Piece[][] = rows.map(() => []);
  let size = 0;
  rows.forEach(({ cells }, line) => {
    let column = 0;
    for (const { text: html, from, to, indent, across, down } of cells) {
      const text = shown(html);
      const [cell, empty] = [
        { text, from, to, indent: indent + spacesIn(html) },
        { text: "", from, to },
      ];
      while (grid[line]?.[column]) column++;
      size += across * down;
      enforceLimit("evidenceValues", size);
      const isLabel = line < headerRows || !isFigure(text) || column === 0;
      for (const [below, row] of grid.slice(line, line + down).entries()) {
        for (let right = 0; right < across; right++) {
          const repeats = right === 0 ? below === 0 || isLabel : line < headerRows || (column > 0 && isLabel);
          row[column + right] = repeats ? cell : empty;
        }
      }
    }
  });
  return grid.map((row, line) => Array.from(row, (cell) => cell ?? { ...(rows[line]?.cells[0] as Span), text: "" }));
}

/** Rows in `thead`, or else the first rows if they hold only headings and an empty corner. */
function countHeaderRows(rows: readonly HtmlRow[]): number {
  const isHeader = ({ cells, inHead }: HtmlRow): boolean =>
    inHead ||
    (cells.some(({ isHeading }) => isHeading) && cells.every(({ isHeading, text }) => isHeading || !text.trim()));
  const body = rows.findIndex((row) => !isHeader(row));
  return body < 0 ? rows.length : body;
}

/** Reads from a table's first tag to its last. One that holds another table is only its frame. */
function readTable(text: string, from: number): Block | { readonly resumeAt: number } {
  const rows: HtmlRow[] = [];
  const caption = { text: "", from, to: from };
  let cell: typeof caption | undefined;
  let hidden: { name: string; depth: number } | undefined;
  let [inHead, isClosed, copied, to] = [false, false, from, from];
  TAG.lastIndex = from;
  for (let tag = TAG.exec(text); tag && !isClosed; tag = TAG.exec(text)) {
    const [, slash, written = "", attributes = ""] = tag;
    const name = written.toLowerCase();
    if (cell && !hidden) [cell.text, cell.to] = [cell.text + text.slice(copied, tag.index), tag.index];
    copied = TAG.lastIndex;
    if (hidden) {
      if (name === hidden.name) hidden.depth += slash ? -1 : 1;
      if (hidden.depth === 0) hidden = undefined;
    } else if (name === "table" && !slash && tag.index > from) return { resumeAt: tag.index };
    else if (!slash && !VOID.test(name) && (NOT_SHOWN.test(name) || HIDDEN.test(attributes)))
      hidden = { name, depth: 1 };
    else if (/^(?:t(?:able|head|body|foot|[rdh])|caption)$/.test(name)) {
      [cell, to] = [undefined, copied];
      if (/^t(?:head|body|foot)$/.test(name)) inHead = name === "thead" && !slash;
      if (slash) isClosed = name === "table";
      else if (name === "caption") cell = caption;
      else if (name === "tr") rows.push({ cells: [], inHead });
      else if (name === "td" || name === "th") {
        const [across, down] = [spanOf(attributes, /colspan=["']?(\d+)/i), spanOf(attributes, /rowspan=["']?(\d+)/i)];
        const [isHeading, indent] = [name === "th", indentIn(attributes)];
        const opened = { text: "", from: copied, to: copied, isHeading, indent, across, down };
        if (rows.length === 0) rows.push({ cells: [], inHead });
        rows.at(-1)?.cells.push(opened);
        cell = opened;
      }
    } else if (cell && name && !INLINE.test(name)) cell.text += " ";
    if (name === "table" && !hidden && tag.index > from) [isClosed, to] = [true, copied];
  }
  const truncated = !isClosed && (cell !== undefined || /^<table/i.test(text.slice(from, from + 6)));
  // A result that was cut off ends inside a row, and perhaps inside a figure.
  if (truncated && !/<\/tr>$/i.test(text.slice(to - 5, to))) rows.pop();
  const filled = rows.filter(({ cells }) => cells.length > 0);
  if (rows.length === 0 && !isClosed) return { resumeAt: Math.max(copied, from + 1) };
  const headerRows = countHeaderRows(filled);
  const isKeyed = filled.every(({ cells }) => cells.length === 2 && cells[0]?.isHeading && !cells[1]?.isHeading);
  const cells = spread(filled, headerRows);
  const grid = { cells, headerRows: headerRows || (isKeyed ? 0 : undefined), caption: shown(caption.text), truncated };
  return { from, to: truncated && cell ? text.length : to, grid };
}

export function findHtmlTables(text: string): Block[] {
  const blocks: Block[] = [];
  OPENING.lastIndex = 0;
  for (let found = OPENING.exec(text); found; found = OPENING.exec(text)) {
    const table = readTable(text, found.index);
    if ("from" in table) blocks.push(table);
    // The rows of a frame may be data too, and their tags would no longer part them.
    else if (/<\/td>\s*<td/i.test(text.slice(found.index, table.resumeAt)))
      blocks.push({ from: found.index, to: table.resumeAt });
    OPENING.lastIndex = Math.max("from" in table ? table.to : table.resumeAt, OPENING.lastIndex);
  }
  return blocks;
}
