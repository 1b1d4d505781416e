import { Parser } from "htmlparser2";
import type { Extracted, Heading, Table } from "./contract.js";
import { spellCount } from "./counts.js";

const tags = (list: string): Set<string> => new Set(list.split(" "));
// Struck-out text would read as if it still stood.
const UNSEEN = tags("script style title template noscript svg del s strike");
const BLOCKS = tags("p div section article header footer main aside nav blockquote pre ul ol dl table hr figure");
const LINES = tags("br li tr dt dd caption");
const HIDING_STYLE = /display\s*:\s*none|visibility\s*:\s*hidden|line-through/i;
const GAPS = ["", " ", "\n", "\n\n"];

/** By the `type` of an `ol`, as Word names them. */
const LIST_FORMATS: Readonly<Record<string, string>> = {
  a: "lowerLetter",
  A: "upperLetter",
  i: "lowerRoman",
  I: "upperRoman",
};

/** A list with bullets has no format. */
interface OpenList {
  format: string | undefined;
  next: number;
}

interface OpenTable {
  start: number;
  body?: number;
  inBody?: boolean;
  cells: number;
  headerCells: number;
  inHead?: boolean;
  row: number;
  /** Of the row's latest cell. */
  column: number;
  /** For each column, the first row that no earlier cell covers. */
  takenUntil: number[];
}

const NEW_ROW = { cells: 0, headerCells: 0, column: -1 } as const;
const WIDEST_CELL = 100;

/** The text that a browser would show. A table's row is one line, with " | " between its cells. */
export function readHtml(source: string): Extracted {
  const headings: Heading[] = [];
  const tables: Table[] = [];
  const openTables: OpenTable[] = [];
  const openLists: OpenList[] = [];
  const hidden: boolean[] = [];
  const parts: string[] = [];
  let length = 0;
  let pending = "";
  let itemNumber = "";
  let isRaised = false;
  let headingStart = 0;
  let cellDepth = 0;
  let preDepth = 0;

  function separate(gap: " " | "\n" | "\n\n"): void {
    const wanted = cellDepth > 0 ? " " : gap;
    if (length > 0 && GAPS.indexOf(wanted) > GAPS.indexOf(pending)) pending = wanted;
  }

  function write(text: string): void {
    parts.push(pending, itemNumber, text);
    length += pending.length + itemNumber.length + text.length;
    pending = itemNumber = "";
  }

  function separateFor(name: string): void {
    if (BLOCKS.has(name) || /^h[1-6]$/.test(name)) separate("\n\n");
    if (LINES.has(name)) separate("\n");
  }

  function number(name: string, { type = "", start, value, style = "" }: Record<string, string>): void {
    const list = openLists.at(-1);
    if (name === "ol" || name === "ul") {
      const isNumbered = name === "ol" && !/list-style(-type)?\s*:\s*none/i.test(style);
      openLists.push({ format: isNumbered ? (LIST_FORMATS[type] ?? "decimal") : undefined, next: Number(start) || 1 });
    } else if (name === "li" && list?.format) {
      list.next = Number(value) || list.next;
      itemNumber += `${spellCount(list.next++, list.format)}. `;
    }
  }

  /** A bar for each column passed, merged ones too, so that a figure stays under its own header. */
  function startCell(table: OpenTable, { colspan, rowspan }: Record<string, string>): void {
    let column = table.column + 1;
    while ((table.takenUntil[column] ?? 0) > table.row) column++;
    for (let bar = Math.max(0, table.column); bar < column; bar++) {
      pending ||= " ";
      write("|");
      pending = " ";
    }
    const width = Math.min(Number(colspan) || 1, WIDEST_CELL);
    for (let at = column; at < column + width; at++) table.takenUntil[at] = table.row + (Number(rowspan) || 1);
    table.column = column;
    table.cells++;
  }

  function open(name: string, attributes: Record<string, string>): void {
    separateFor(name);
    number(name, attributes);
    const table = openTables.at(-1);
    if (/^h[1-6]$/.test(name)) headingStart = length + pending.length;
    else if (name === "pre") preDepth++;
    else if (name === "sup") isRaised = true;
    else if (name === "table") openTables.push({ ...NEW_ROW, start: length + pending.length, row: 0, takenUntil: [] });
    else if (table && name === "thead") table.inHead = true;
    else if (table && name === "tr") Object.assign(table, NEW_ROW, { row: table.row + 1 });
    else if (table && (name === "td" || name === "th")) {
      startCell(table, attributes);
      if (name === "th" || table.inHead) table.headerCells++;
      cellDepth++;
    }
  }

  function close(name: string): void {
    const table = openTables.at(-1);
    if (/^h[1-6]$/.test(name) && length > headingStart) {
      headings.push({ start: headingStart, end: length, level: Number(name[1]) });
    } else if (name === "pre") preDepth--;
    else if (name === "ol" || name === "ul") openLists.pop();
    else if (name === "li") itemNumber = "";
    else if (name === "sup") isRaised = false;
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
      if (!hidden.at(-1)) open(name, attributes);
    },
    onclosetag(name) {
      if (!hidden.pop()) close(name);
    },
    ontext(text) {
      if (hidden.at(-1)) return;
      if (preDepth > 0) return write(text);
      if (/^\s/.test(text)) separate(" ");
      if (text.trim() === "") return;
      // 10<sup>3</sup> and a note's mark after 10 are not 103, but 10<sup>th</sup> is 10th.
      if (isRaised && !/^(st|nd|rd|th|[®™*])$/i.test(text.trim())) write("^");
      isRaised = false;
      write(text.trim().replace(/\s+/g, " "));
      if (/\s$/.test(text)) separate(" ");
    },
  }).end(source);
  return { text: parts.join(""), headings, tables, runs: [] };
}
