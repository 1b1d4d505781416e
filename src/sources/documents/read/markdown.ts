import MarkdownIt, { type Token } from "markdown-it";
import { spacesIn } from "../../../gate/tables/block.js";
import type { Extracted, Grid, GridCell, GridRow, Heading } from "./contract.js";
import { readHtml } from "./html.js";

const parser = new MarkdownIt();
const cellParser = new MarkdownIt({ html: true });
const TASK = /(?<=^[ \t>]{0,40}(?:[-*+]|\d{1,3}[.)]) )\[([ xX])\](?= )/gm;

/** As it is shown: without emphasis, links or struck-out words. */
function cellOf({ content }: Token): GridCell | null {
  const text = /[<&*_~`[\\]/.test(content)
    ? readHtml(cellParser.renderInline(content)).text.replace(/\s+/g, " ")
    : content;
  return text ? { text, indent: spacesIn(content) } : null;
}

/** Markdown has no merged cells, so such tables are written in HTML. */
function htmlGridsIn(text: string): Grid[] {
  const tags = Array.from(text.matchAll(/^ {0,3}<table\b|<\/table>/gim));
  return tags.flatMap(({ 0: tag, index: start }, at) => {
    const closing = tags[at + 1];
    if (tag.includes("/") || !closing?.[0].includes("/")) return [];
    const end = closing.index + closing[0].length;
    const html = text.slice(start, end);
    const [grid] = readHtml(html).grids;
    const starts = Array.from(html.matchAll(/<tr\b/gi), ({ index }) => start + index);
    if (grid?.rows.length !== starts.length) return [];
    const rows = grid.rows.map(({ cells }, row) => ({
      cells,
      start: starts[row] as number,
      end: starts[row + 1] ?? end,
    }));
    return { ...grid, start, end, rows };
  });
}

/** The text is the source itself, so that offsets and quotes match the file. Only a task's "[ ]" becomes a box. */
export function readMarkdown(source: string): Extracted {
  const text = source.replace(TASK, (_, mark) => (mark === " " ? "  ☐" : "  ☒"));
  const lineStarts = [0, ...Array.from(text.matchAll(/\r\n?|\n/g), (match) => match.index + match[0].length)];
  const spanOf = ([first, last]: readonly [number, number]) => ({
    start: lineStarts[first] ?? text.length,
    end: lineStarts[last] ?? text.length,
  });
  const headings: Heading[] = [];
  const grids = htmlGridsIn(text);
  let rows: GridRow[] = [];
  let cells: (GridCell | null)[] | undefined;
  // Text pasted from a web page may have a no-break space after "#".
  for (const token of parser.parse(text.replaceAll("\u00a0", " "), {})) {
    const { type, tag, map } = token;
    if (type === "inline") cells?.push(cellOf(token));
    else if (type === "tr_close") cells = undefined;
    else if (!map) continue;
    else if (type === "heading_open") headings.push({ ...spanOf([map[0], map[0] + 1]), level: Number(tag[1]) });
    else if (type === "table_open") {
      rows = [];
      grids.push({ ...spanOf(map), rows, headerRows: 1, isMarked: true });
    } else if (type === "tr_open") {
      cells = [];
      rows.push({ ...spanOf(map), cells });
    }
  }
  return { text, headings, grids: grids.sort((one, other) => one.start - other.start), runs: [] };
}
