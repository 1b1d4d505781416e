import type { Column, TableEvidence } from "../../gate/contract.js";
import { findTables, type Layout } from "../../gate/tables/layout.js";
import type { SavedCell, Sheet } from "../../gate/tables/sheet.js";
import { findTotals } from "../../gate/tables/totals.js";
import type { FileOptions } from "./sheet.js";
import { settleDates, settleNumbers, usesDecimalComma } from "./spelling.js";

const DOTTED_DATE = /^\d\d?\.\d\d?\.\d{4}\b/;
const SCALE =
  /\b(?:thousand|million|billion)s?\b|(?<![\d,.])000s?\b|(?:[(_\p{Sc}]|\b(?:USD|EUR|GBP|in)) ?(?:k|mm?|mn|bn?)(?![\p{L}\d])/iu;
const DEFAULT_SHEET_NAME = /^(?:sheet|tabelle|feuil|hoja) ?\d*$/i;

/** A draft cites evidence by its id in square brackets, so an id is one plain word. */
export const toId = (name: string): string => name.replace(/[^\p{L}\p{N}_-]+/gu, "_").replace(/^_+|_+$/g, "") || "file";

const comparable = (name: string): string => name.toLowerCase().replace(/[\s_]+/g, " ");

function describe(column: Column, configured: FileOptions["columns"] = {}): string | Column {
  const details = Object.entries(configured).find(([name]) => comparable(name) === comparable(column.name))?.[1];
  // A unit that the file states beats one that the configuration gives to every column of this name.
  const described = { ...details, ...column };
  return Object.keys(described).length > 1 ? described : column.name;
}

/** Where a label says "in thousands", it speaks of the figure that is shown and not of the one that is stored. */
function cellsOf({ columns, columnIndexes, rows }: Layout, title: readonly string[]): SavedCell[][] {
  const isScaled = columns.map((column) => SCALE.test([...title, ...Object.values(column)].join("; ")));
  return rows.map(({ cells, scaled }) =>
    cells.map((cell, at) => {
      const shown = scaled?.get(columnIndexes[at] as number);
      return shown && (isScaled[at] || SCALE.test(cells[0] ?? "")) ? shown : cell;
    }),
  );
}

export function tablesOf(sheet: Sheet, id: string, options: FileOptions): TableEvidence[] {
  return findTables(sheet).flatMap((layout, at) => {
    const title = [...(sheet.name && !DEFAULT_SHEET_NAME.test(sheet.name) ? [sheet.name] : []), ...layout.notes];
    const saved = cellsOf(layout, title);
    const named = layout.columns.map((column, at) => ({
      ...column,
      name: column.name || `Column ${(layout.columnIndexes[at] ?? at) + 1}`,
    }));
    const columns = named.map(({ name }, column) => ({
      cells: saved.map(({ [column]: cell = null }) => (cell !== null && sheet.settled?.has(cell) ? null : cell)),
      placeOf: (row: number) => `${sheet.place}, line ${layout.rows[row]?.line}, column "${name}"`,
      replace: (row: number, cell: string) => void saved[row]?.splice(column, 1, cell),
    }));
    // Semicolons, and dates with dots, come from places where the comma is taken for decimals.
    const expectCommas = sheet.separator === ";" || !!saved[0]?.some((cell) => DOTTED_DATE.test(cell ?? ""));
    settleDates(columns, options.locale);
    settleNumbers(columns, options.locale, expectCommas);
    const totalsAt = findTotals(saved, named, usesDecimalComma(options.locale));
    const [rows, totals] = [saved.filter((_, row) => !totalsAt.has(row)), saved.filter((_, row) => totalsAt.has(row))];
    const table: TableEvidence = {
      kind: "table",
      id: at === 0 ? id : `${id}_${at + 1}`,
      ...(title.length > 0 && { title: title.join("; ") }),
      columns: named.map((column) => describe(column, options.columns)),
      rows,
      ...(sheet.isFiltered && { truncated: true }),
    };
    return totals.length > 0 ? [table, { ...table, id: `${table.id}_totals`, rows: totals }] : [table];
  });
}
