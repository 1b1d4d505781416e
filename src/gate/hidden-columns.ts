import type { Evidence, TableEvidence } from "./contract.js";
import { flatMap } from "./lists.js";
import { isObject } from "./request.js";

const MASK = "(hidden)";

const isValue = (value: unknown): boolean => typeof value === "string" || typeof value === "number";
const isHidden = (column: unknown): boolean => isObject(column) && Boolean(column.hidden);
const hasHidden = (item: Evidence): item is TableEvidence =>
  item?.kind === "table" && Array.isArray(item.columns) && item.columns.some(isHidden);

function withoutHidden(item: Evidence): Evidence {
  if (!hasHidden(item)) return item;
  const { columns, rows } = item;
  const shown = <T>(cells: readonly T[]): T[] => cells.filter((_, at) => !isHidden(columns[at]));
  // In a row of the wrong length nothing says which cell is the hidden one. It stays malformed, with no cells.
  const shownRow = (row: unknown) => (Array.isArray(row) && row.length === columns.length ? shown(row) : []);
  return { ...item, columns: shown(columns), rows: Array.isArray(rows) ? rows.map(shownRow) : [] };
}

function hiddenCells(item: Evidence): string[] {
  if (!hasHidden(item) || !Array.isArray(item.rows)) return [];
  const cells = flatMap(item.rows, (row) =>
    Array.isArray(row) ? row.filter((_, at) => isHidden(item.columns[at])) : [],
  );
  return cells.filter(isValue).map(String);
}

/** A model may pass a hidden value to its next query. The argument stays, since the result is still filtered by it. */
function withoutEchoes(item: Evidence, hidden: ReadonlySet<string>): Evidence {
  if (!isObject(item) || item.kind === "text" || !isObject(item.args)) return item;
  const masked = Object.entries(item.args).map(([name, value]) => [
    name,
    isValue(value) && hidden.has(String(value)) ? MASK : value,
  ]);
  return { ...item, args: Object.fromEntries(masked) };
}

/** The evidence as it may be judged, shown and recorded. */
export function withoutHiddenColumns(evidence: readonly Evidence[]): Evidence[] {
  const hidden = new Set(flatMap(evidence, hiddenCells));
  return evidence.map(withoutHidden).map((item) => (hidden.size > 0 ? withoutEchoes(item, hidden) : item));
}
