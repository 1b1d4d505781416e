import { Parser } from "htmlparser2";
import type { Extracted, Heading, Table } from "./contract.js";

const tags = (list: string): Set<string> => new Set(list.split(" "));
// Struck-out text would read as if it still stood.
const UNSEEN = tags("script style title template noscript svg del s strike");
const BLOCKS = tags("p div section article header footer main aside nav blockquote pre ul ol dl table hr figure");
const LINES = tags("br li tr dt dd caption");
const HIDING_STYLE = /display\s*:\s*none|visibility\s*:\s*hidden|line-through/i;
const GAPS = ["", " ", "\n", "\n\n"];

interface OpenTable {
  start: number;
  body?: number;
  inBody?: boolean;
  cells: number;
  headerCells: number;
  inHead?: boolean;
}

/** The text that a browser would show. A table's row is one line, with " | " between its cells. */
export function readHtml(source: string): Extracted {
  const headings: Heading[] = [];
  const tables: Table[] = [];
  const openTables: OpenTable[] = [];
  const hidden: boolean[] = [];
  const parts: string[] = [];
  let length = 0;
  let pending = "";
  let headingStart = 0;
  let cellDepth = 0;
  let preDepth = 0;

  function separate(gap: " " | "\n" | "\n\n"): void {
    const wanted = cellDepth > 0 ? " " : gap;
    if (length > 0 && GAPS.indexOf(wanted) > GAPS.indexOf(pending)) pending = wanted;
  }

  function write(text: string): void {
    parts.push(pending, text);
    length += pending.length + text.length;
    pending = "";
  }

  function separateFor(name: string): void {
    if (BLOCKS.has(name) || /^h[1-6]$/.test(name)) separate("\n\n");
    if (LINES.has(name)) separate("\n");
  }

  function open(name: string): void {
    separateFor(name);
    const table = openTables.at(-1);
    if (/^h[1-6]$/.test(name)) headingStart = length + pending.length;
    else if (name === "pre") preDepth++;
    // 10<sup>3</sup> and a note's mark after 10 are not 103.
    else if (name === "sup") write("^");
    else if (name === "table") openTables.push({ start: length + pending.length, cells: 0, headerCells: 0 });
    else if (table && name === "thead") table.inHead = true;
    else if (table && name === "tr") Object.assign(table, { cells: 0, headerCells: 0 });
    else if (table && (name === "td" || name === "th")) {
      if (table.cells++ > 0) {
        pending = " ";
        write("|");
        pending = " ";
      }
      if (name === "th" || table.inHead) table.headerCells++;
      cellDepth++;
    }
  }

  function close(name: string): void {
    const table = openTables.at(-1);
    if (/^h[1-6]$/.test(name) && length > headingStart) {
      headings.push({ start: headingStart, end: length, level: Number(name[1]) });
    } else if (name === "pre") preDepth--;
    else if (table && (name === "td" || name === "th")) cellDepth--;
    else if (table && name === "thead") table.inHead = false;
    else if (table && name === "tr") {
      // The first row is the header even if it is not marked as one, as in most Word tables.
      table.inBody ||= table.body !== undefined && table.headerCells < table.cells;
      if (!table.inBody) table.body = length;
    } else if (table && name === "table") {
      openTables.pop();
      if (table.body !== undefined && openTables.length === 0)
        tables.push({ start: table.start, body: table.body, end: length });
    }
    separateFor(name);
  }

  new Parser({
    onopentag(name, attributes) {
      const hides = UNSEEN.has(name) || "hidden" in attributes || HIDING_STYLE.test(attributes.style ?? "");
      hidden.push(hides || (hidden.at(-1) ?? false));
      if (!hidden.at(-1)) open(name);
    },
    onclosetag(name) {
      if (!hidden.pop()) close(name);
    },
    ontext(text) {
      if (hidden.at(-1)) return;
      if (preDepth > 0) return write(text);
      if (/^\s/.test(text)) separate(" ");
      if (text.trim() === "") return;
      write(text.trim().replace(/\s+/g, " "));
      if (/\s$/.test(text)) separate(" ");
    },
  }).end(source);
  return { text: parts.join(""), headings, tables, runs: [] };
}
