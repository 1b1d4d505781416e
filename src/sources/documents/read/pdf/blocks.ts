/** A document's lines and tables in reading order, with each table whole though it runs over pages. */

import type { GridCell } from "../contract.js";
import { isFigure, isPeriod, isScaleNote } from "../figures.js";
import { withAlignedTables } from "./aligned.js";
import { columnsOf, type Item, isPhrase } from "./columns.js";
import { hasAmount } from "./extent.js";
import {
  around,
  covered,
  type Extent,
  type Layout,
  type Line,
  linesOf,
  overlapOf,
  type Phrase,
  runsOf,
  type Sheet,
} from "./geometry.js";
import { tidied, withoutLooseFigures } from "./lines.js";
import { cellText } from "./rows.js";
import { withRuledTables } from "./ruled.js";
import { isInMargin } from "./running-heads.js";

export interface PrintedLine extends Line {
  readonly sheet: Sheet;
}

export interface PrintedTable {
  readonly rows: (GridCell | null)[][];
  readonly headerRows: number | undefined;
  /** On its latest page. */
  columns: readonly Extent[];
  page: number;
}

export type Block = PrintedLine | PrintedTable;

export const isTable = (block: Block | undefined): block is PrintedTable => !!block && "rows" in block;

const CAPTION_LINES = 6;
const BETWEEN_LINES = 20;
const CONTINUED = /\bcontinued\b|\bcont(?:['’]d|\.)/i;

function tableOf({ rows, columns, headerRows }: Layout, sheet: Sheet): PrintedTable {
  const made = new Map<unknown, GridCell>();
  const cellOf = (phrases: readonly Phrase[]): GridCell | null => {
    const [first] = phrases;
    if (!first) return null;
    const indent = (first.left - (columns[0] as Extent).left) / (first.size * 0.3);
    if (!made.has(first)) made.set(first, { text: cellText(phrases), box: sheet.boxOf(around(phrases)), indent });
    return made.get(first) as GridCell;
  };
  return { rows: rows.map((row) => row.map(cellOf)), headerRows, columns, page: sheet.page };
}

function blocksIn(column: readonly Item[], sheet: Sheet): Block[] {
  const downward = column.toSorted((one, other) => one.top - other.top);
  return runsOf(downward, (item, [first]) => isPhrase(item) && isPhrase(first as Item))
    .flatMap((run) => (run.every(isPhrase) ? withAlignedTables(linesOf(run), sheet.rules) : (run as Layout[])))
    .map((block) => ("rows" in block ? tableOf(block, sheet) : { ...block, sheet }));
}

/** Where the small type at a column's foot starts. */
function footOf(column: readonly Block[]): number {
  const sizes = column.map((block) => (isTable(block) ? Number.NaN : block.size));
  const at = sizes.findLastIndex((size) => !(size < (sizes.at(-1) as number) * 1.15));
  const [text, foot] = [column[at], column[at + 1]];
  return at >= 3 && !isTable(text) && !isTable(foot) && text?.size === sizes[at - 2] ? at + 1 : column.length;
}

/** Footnotes come after all the columns, or they would cut a sentence at the end of each. */
function blocksOn(sheet: Sheet): Block[] {
  const columns = columnsOf(withRuledTables(sheet), sheet.rules).map((items) => blocksIn(items, sheet));
  const feet = columns.map((column) => column.splice(footOf(column)));
  return [...columns, ...feet].flat();
}

const wordsOf = (row: readonly (GridCell | null)[] = []): string => row.map((cell) => cell?.text).join("\n");

/** The rows that `next` adds to `table`, if it is more of it: under the same header, or in the same columns with none. */
function sequelOf(table: PrintedTable, next: PrintedTable): PrintedTable["rows"] | undefined {
  const repeated = next.rows.findIndex((row, at) => wordsOf(row) !== wordsOf(table.rows[at]));
  if (repeated >= (next.headerRows || 1)) return next.rows.slice(repeated);
  const hasAmount = next.rows[0]?.some((cell) => cell && isFigure(cell.text) && !isPeriod(cell.text));
  const isWords = table.rows.at(-1)?.every((cell) => !cell || !isFigure(cell.text));
  if (next.headerRows || !(hasAmount || next.headerRows === 0 || isWords)) return undefined;
  // A column may be empty on this page.
  const places = next.columns.map((column) =>
    table.columns.flatMap((own, at) => (overlapOf(own, column) > 0 ? at : [])),
  );
  if (places.some(({ length }) => length !== 1) || new Set(places.flat()).size < places.length) return undefined;
  if (!hasAmount && places.length < table.columns.length) return undefined;
  return next.rows.map((row) => table.columns.map((_, at) => row[places.flat().indexOf(at)] ?? null));
}

/** Whether only margins and a repeated caption stand between a table and the top of the next page. */
function isPageBreak(between: readonly PrintedLine[], table: PrintedTable, next: PrintedTable): boolean {
  const own = between.filter((line) => !isInMargin(line.sheet, line));
  const isContinued = own.length <= CAPTION_LINES && own.some(({ text }) => CONTINUED.test(text));
  const isTitled = between.some(
    ({ text, sheet }) => (sheet.page === next.page && isScaleNote(text)) || /^table\s/i.test(text),
  );
  // A table may go on in the next column of the same page.
  const isBeside =
    next.page === table.page &&
    overlapOf(covered(next.columns, Infinity)[0] as Extent, covered(table.columns, Infinity)[0] as Extent) < 0;
  return (isBeside || next.page === table.page + 1) && (isContinued || (own.length === 0 && !isTitled));
}

/** A table's last row may be alone on its page. */
function rowOf(line: PrintedLine): PrintedTable | undefined {
  const tidy = tidied(line);
  if (!hasAmount(tidy) || isInMargin(line.sheet, line)) return undefined;
  const { phrases } = tidy;
  return tableOf({ ...line, rows: [phrases.map((phrase) => [phrase])], columns: phrases, headerRows: 0 }, line.sheet);
}

export function blocksOf(sheets: readonly Sheet[]): Block[] {
  const blocks: Block[] = [];
  let latest: PrintedTable | undefined;
  let between: PrintedLine[] = [];
  for (const block of sheets.flatMap(blocksOn)) {
    const next = isTable(block) ? block : between.length <= BETWEEN_LINES ? rowOf(block) : undefined;
    const sequel = latest && next && isPageBreak(between, latest, next) && sequelOf(latest, next);
    if (latest && next && sequel) {
      for (const row of sequel) latest.rows.push(row);
      latest.page = next.page;
      if (next.columns.length === latest.columns.length) latest.columns = next.columns;
      between = [];
    } else if (isTable(block)) {
      [latest, between] = [block, []];
      blocks.push(block);
    } else {
      between.push(block);
      blocks.push({ ...block, ...withoutLooseFigures(block) });
    }
  }
  return blocks;
}
