/** A grid of strings to tables, for every reader whose format says no more than where the cells are. */
import type { Column } from "../contract.js";
import { FactlatchError } from "../error.js";
import { enforceLimit } from "../request.js";
import { findTables, type Layout } from "./layout.js";
import { cleanCell, type Row, type SavedCell } from "./sheet.js";
import { findTotals } from "./totals.js";

export interface GridRow {
  /** Its index in the grid. */
  readonly line: number;
  readonly cells: readonly SavedCell[];
}

export interface GridTable {
  /** Titles above the header, and footnotes. */
  readonly notes: readonly string[];
  /** A column with no header is named "". */
  readonly columns: readonly Column[];
  /** Where each column is in the grid, since empty ones are dropped. */
  readonly columnIndexes: readonly number[];
  readonly rows: readonly GridRow[];
  /** Kept apart, so that they are never counted or ranked with the rows. */
  readonly totals: readonly GridRow[];
}

export interface GridOptions {
  /** How many of the grid's first rows its format marks as the header. Without it, the header is found. */
  readonly headerRows?: number | undefined;
}

const DECIMAL_COMMA = /\d,(?:\d\d?|\d{4,})(?![\d,])|\d\.\d{3},\d/;

function withTotals(layout: Layout): GridTable {
  const decimalComma = layout.rows.some(({ cells }) => cells.some((cell) => !!cell && DECIMAL_COMMA.test(cell)));
  const grid = layout.rows.map(({ cells }) => cells);
  const totals = findTotals(grid, layout.columns, decimalComma);
  return {
    ...layout,
    rows: layout.rows.filter((_, at) => !totals.has(at)),
    totals: layout.rows.filter((_, at) => totals.has(at)),
  };
}

const isSign = (cell: SavedCell | undefined): boolean => !!cell && cell.length < 4 && /^[A-Z]{0,2}\p{Sc}$/u.test(cell);
const isTail = (cell: SavedCell | undefined): boolean => !!cell && cell.length < 3 && /^[%)]+$/.test(cell);

/** A typeset statement gives `$`, `)` and `%` columns of their own, and the year may stand over any of them. */
function joinSigns(grid: SavedCell[][]): SavedCell[][] {
  const [signs, tails] = [new Set<number>(), new Set<number>()];
  for (const row of grid) {
    row.forEach((cell, at) => {
      if (isSign(cell) && row[at + 1]) signs.add(at);
      else if (isTail(cell) && at > 0) tails.add(at);
    });
  }
  const join = (from: number, to: number, isMark: typeof isSign): void => {
    if (!grid.every((row) => !row[from] || !row[to] || row[from] === row[to] || isMark(row[from]))) return;
    for (const row of grid) {
      if (!row[from]) continue;
      const pieces = new Set([row[Math.min(from, to)], row[Math.max(from, to)]]);
      for (let at = row.length; at < to; at++) row[at] = null;
      [row[to], row[from]] = [[...pieces].join(""), null];
    }
  };
  for (const at of signs) join(at, at + 1, isSign);
  for (const at of tails) join(at, at - 1, isTail);
  return grid;
}

/** A header that spans columns may fill each of them or only the first. A grid that cannot be read gives nothing. */
export function tablesOfGrid(grid: readonly (readonly SavedCell[])[], { headerRows }: GridOptions = {}): GridTable[] {
  enforceLimit("evidenceValues", grid.length * grid.reduce((most, { length }) => Math.max(most, length), 0));
  const rows: Row[] = [];
  joinSigns(grid.map((row) => row.map((cell) => (cell ? cleanCell(cell) : null)))).forEach((cells, line) => {
    if (cells.some(Boolean)) rows.push({ line, afterGap: line > (rows.at(-1)?.line ?? line) + 1, cells });
  });
  const marked = headerRows && rows.filter(({ line }) => line < headerRows).length;
  // A converter that must print a header prints an empty one, above the real one.
  const sheet = { place: "A table", rows, mayLackHeader: true, headerRows: headerRows && !marked ? undefined : marked };
  try {
    return findTables(sheet).map(withTotals);
  } catch (error) {
    if (error instanceof FactlatchError) return [];
    throw error;
  }
}
