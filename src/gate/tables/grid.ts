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

/** A header that spans columns may fill each of them or only the first. A grid that cannot be read gives nothing. */
export function tablesOfGrid(grid: readonly (readonly SavedCell[])[], { headerRows }: GridOptions = {}): GridTable[] {
  enforceLimit("evidenceValues", grid.length * grid.reduce((most, { length }) => Math.max(most, length), 0));
  const rows: Row[] = [];
  grid.forEach((saved, line) => {
    const cells = saved.map((cell) => cell && cleanCell(cell)).map((cell) => cell || null);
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
