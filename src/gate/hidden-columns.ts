import type { Evidence } from "./contract.js";
import { isObject } from "./request.js";

const isHidden = (column: unknown): boolean => isObject(column) && Boolean(column.hidden);

function withoutHidden(item: Evidence): Evidence {
  if (item?.kind !== "table" || !Array.isArray(item.columns) || !item.columns.some(isHidden)) return item;
  const { columns, rows } = item;
  const shown = <T>(cells: readonly T[]): T[] => cells.filter((_, at) => !isHidden(columns[at]));
  // In a row of the wrong length nothing says which cell is the hidden one. It stays malformed, with no cells.
  const shownRow = (row: unknown) => (Array.isArray(row) && row.length === columns.length ? shown(row) : []);
  return { ...item, columns: shown(columns), rows: Array.isArray(rows) ? rows.map(shownRow) : [] };
}

/** The evidence as it may be judged, shown and recorded. */
export const withoutHiddenColumns = (evidence: readonly Evidence[]): Evidence[] => evidence.map(withoutHidden);
