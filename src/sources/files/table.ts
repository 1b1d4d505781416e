import type { Column, TableEvidence } from "../../gate/contract.js";
import { findTables } from "./layout.js";
import type { FileOptions, Sheet } from "./sheet.js";
import { settleSpelling } from "./spelling.js";

const DEFAULT_SHEET_NAME = /^(?:sheet|tabelle|feuil|hoja) ?\d*$/i;

/** A draft cites evidence by its id in square brackets, so an id is one plain word. */
export const toId = (name: string): string => name.replace(/[^\p{L}\p{N}_-]+/gu, "_").replace(/^_+|_+$/g, "") || "file";

const comparable = (name: string): string => name.toLowerCase().replace(/[\s_]+/g, " ");

function withUnit(column: Column, units: FileOptions["units"]): string | Column {
  const unit = Object.entries(units ?? {}).find(([name]) => comparable(name) === comparable(column.name))?.[1];
  if (unit !== undefined) return { ...column, unit };
  return column.unit || column.description ? column : column.name;
}

export function tablesOf(sheet: Sheet, id: string, options: FileOptions): TableEvidence[] {
  return findTables(sheet).flatMap((layout, at) => {
    const names = layout.columns.map(({ name }) => name);
    const rows = settleSpelling(sheet, { names, rows: [...layout.rows, ...layout.totals] }, options.locale);
    const totals = rows.splice(layout.rows.length);
    const title = [...(sheet.name && !DEFAULT_SHEET_NAME.test(sheet.name) ? [sheet.name] : []), ...layout.notes];
    const table: TableEvidence = {
      kind: "table",
      id: at === 0 ? id : `${id}_${at + 1}`,
      ...(title.length > 0 && { title: title.join("; ") }),
      columns: layout.columns.map((column) => withUnit(column, options.units)),
      rows,
    };
    return totals.length > 0 ? [table, { ...table, id: `${table.id}_totals`, rows: totals }] : [table];
  });
}
