import MarkdownIt, { type Token } from "markdown-it";
import type { Extracted, Grid, GridCell, GridRow, Heading } from "./contract.js";
import { readHtml } from "./html.js";

const parser = new MarkdownIt({ html: true });
const TASK = /(?<=^[ \t>]{0,40}(?:[-*+]|\d{1,3}[.)]) )\[([ xX])\](?= )/gm;

/** As it is shown: without emphasis, links or struck-out words. */
function cellOf({ content }: Token): GridCell | null {
  const text = /[<&*_~`[\\]/.test(content) ? readHtml(parser.renderInline(content)).text.replace(/\s+/g, " ") : content;
  return text ? { text, indent: /^(?:&(?:nb|em|en)sp;)*/.exec(content)?.[0].length } : null;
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
  const grids: Grid[] = [];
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
      grids.push({ ...spanOf(map), rows, headerRows: 1 });
    } else if (type === "tr_open") {
      cells = [];
      rows.push({ ...spanOf(map), cells });
    }
  }
  return { text, headings, grids, runs: [] };
}
