import { Parser } from "htmlparser2";
import type { Extracted, Heading } from "./contract.js";
import { spellCount } from "./counts.js";
import { HtmlTable } from "./html-table.js";
import { raised } from "./raised.js";

const tags = (list: string): Set<string> => new Set(list.split(" "));
// Struck-out text would read as if it still stood.
const UNSEEN = tags("script style title template noscript svg del s strike");
const BLOCKS = tags("p div section article header footer main aside nav blockquote pre ul ol dl table hr figure");
const LINES = tags("br li tr dt dd caption");
const HIDING_STYLE = /display\s*:\s*none|visibility\s*:\s*hidden|line-through/i;
const RAISING_STYLE = /vertical-align\s*:\s*super/i;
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

/** The boxes of Word's symbol fonts. */
const EMPTY_BOX = /[□◻❏❐❑❒⬜🞎🞏]/gu;
const TICKED_BOX = /[☑⊠⮽🗷🗹]/gu;

/** The text that a browser would show. A table's row is one line, with " | " between its cells. */
export function readHtml(source: string): Extracted {
  const headings: Heading[] = [];
  const tables: { table: HtmlTable; end: number }[] = [];
  const openTables: HtmlTable[] = [];
  const openLists: OpenList[] = [];
  const styles: { isHidden: boolean; isRaised: boolean }[] = [];
  const parts: string[] = [];
  let length = 0;
  let pending = "";
  let itemNumber = "";
  let headingStart = 0;
  let preDepth = 0;

  function separate(gap: " " | "\n" | "\n\n"): void {
    const wanted = gap !== " " && openTables.at(-1)?.cell ? "\n" : gap;
    if (length > 0 && GAPS.indexOf(wanted) > GAPS.indexOf(pending)) pending = wanted;
  }

  function write(text: string): void {
    const table = openTables.at(-1);
    // A cell's first paragraph stays on its row's line.
    if (table?.cell && parts.at(-1) === "|") pending = " ";
    parts.push(pending, itemNumber, text);
    length += pending.length + itemNumber.length + text.length;
    pending = itemNumber = "";
    table?.wrote(length);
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

  function openCell(table: HtmlTable, name: string, attributes: Record<string, string>): void {
    for (let bars = table.openCell(length, name === "th", attributes); bars > 0; bars--) {
      if (!pending || length > table.rowStart) pending = " ";
      table.bars.push(length + pending.length);
      parts.push(pending, "|");
      length += pending.length + 1;
      pending = " ";
    }
  }

  function open(name: string, attributes: Record<string, string>): void {
    separateFor(name);
    number(name, attributes);
    const table = openTables.at(-1);
    if (/^h[1-6]$/.test(name)) headingStart = length + pending.length;
    else if (name === "pre") preDepth++;
    else if (name === "input" && /^(checkbox|radio)$/i.test(attributes.type ?? "")) {
      write("checked" in attributes ? "☒" : "☐");
      separate(" ");
    } else if (name === "table") {
      if (table) table.isFrame = true;
      const opened = new HtmlTable(length + pending.length);
      opened.isFrame = attributes.role === "presentation";
      openTables.push(opened);
    } else if (table && name === "thead") table.inHead = true;
    else if (table && name === "tr") table.openRow(length + pending.length);
    else if (table && (name === "td" || name === "th")) openCell(table, name, attributes);
    table?.indentBy(attributes.style);
  }

  function close(name: string): void {
    const table = openTables.at(-1);
    if (/^h[1-6]$/.test(name) && length > headingStart) {
      headings.push({ start: headingStart, end: length, level: Number(name[1]) });
    } else if (name === "pre") preDepth--;
    else if (name === "ol" || name === "ul") openLists.pop();
    else if (name === "li") itemNumber = "";
    else if (table && (name === "td" || name === "th")) table.cell = undefined;
    else if (table && name === "thead") table.inHead = false;
    else if (table && name === "caption") table.caption = { start: table.start, end: length };
    else if (table && name === "table") tables.push({ table: openTables.pop() as HtmlTable, end: length });
    separateFor(name);
  }

  new Parser({
    onopentag(name, attributes) {
      const { style = "" } = attributes;
      const { isHidden = false, isRaised = false } = styles.at(-1) ?? {};
      styles.push({
        isHidden: isHidden || UNSEEN.has(name) || "hidden" in attributes || HIDING_STYLE.test(style),
        isRaised: isRaised || name === "sup" || RAISING_STYLE.test(style),
      });
      if (!styles.at(-1)?.isHidden) open(name, attributes);
      // A cell that is struck out still has its column.
      else if (!isHidden && /^t[dh]$/.test(name) && !("hidden" in attributes) && !/none/i.test(style)) {
        open(name, attributes);
        close(name);
      }
    },
    onclosetag(name) {
      if (!styles.pop()?.isHidden) close(name);
    },
    ontext(text) {
      const { isHidden, isRaised } = styles.at(-1) ?? {};
      if (isHidden) return;
      if (preDepth > 0) return write(text);
      openTables.at(-1)?.indentBy("", /^\s*/.exec(text)?.[0].replace(/[ \t\r\n]/g, "").length);
      if (/^\s/.test(text)) separate(" ");
      const words = text.trim().replace(/\s+/g, " ").replace(EMPTY_BOX, "☐").replace(TICKED_BOX, "☒");
      if (words === "") return;
      write(isRaised ? raised(words) : words);
      if (/\s$/.test(text)) separate(" ");
    },
  }).end(source);

  const text = parts.join("");
  const read = tables.map(({ table, end }) => ({ bars: table.bars, grid: table.grid(text, end) }));
  // What only arranges prose must not look like rows.
  const unwanted = new Set(read.flatMap(({ bars, grid }) => (grid ? [] : bars)));
  const shown = text.replace(/\|/g, (bar, at) => (unwanted.has(at) ? " " : bar));
  return { text: shown, headings, grids: read.flatMap(({ grid }) => grid ?? []), runs: [] };
}
