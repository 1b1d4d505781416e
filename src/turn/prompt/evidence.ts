import type { Cell, Column, Evidence, TableEvidence, TextEvidence } from "../../gate/index.js";
import { isComplete, numbered } from "../../sources/numbering.js";

/** JSON quoting keeps a cell's own bars and line breaks from passing for another cell or row. */
function showCell(cell: Cell): string {
  if (cell === null) return "(empty)";
  return typeof cell === "string" && /[|\n\r"]/.test(cell) ? JSON.stringify(cell) : String(cell);
}

function showColumn(column: string | Column): string {
  if (typeof column === "string") return column;
  const notes = [column.unit, column.description].filter(Boolean).join("; ");
  return notes ? `${column.name} (${notes})` : column.name;
}

function showExtent(table: TableEvidence): string {
  const { rows, totalRows = 0 } = table;
  const count = `${rows.length} ${rows.length === 1 ? "row" : "rows"}`;
  if (isComplete(table)) return `Complete: ${count}.`;
  if (totalRows > rows.length) return `Incomplete: ${rows.length} of ${totalRows} rows.`;
  return `Incomplete: ${count}, and there may be more.`;
}

function showTable(table: TableEvidence, first: number): string[] {
  const { args = {}, orderBy, columns, rows } = table;
  return [
    Object.keys(args).length > 0 ? `Arguments: ${JSON.stringify(args)}` : "",
    showExtent(table) + (orderBy ? ` Sorted by ${orderBy}.` : ""),
    `row | ${columns.map(showColumn).join(" | ")}`,
    ...rows.map((row, at) => `[${first + at}] | ${row.map(showCell).join(" | ")}`),
  ];
}

function showText({ text, effectiveDate, supersededBy }: TextEvidence): string[] {
  return [
    effectiveDate ? `Effective ${effectiveDate}.` : "",
    supersededBy ? `Superseded by [${supersededBy}].` : "",
    text,
  ];
}

function showItem(item: Evidence, first: number): string {
  const heading = `Source [${item.id}]${item.title ? `: ${item.title}` : ""}`;
  const body =
    item.kind === "table"
      ? showTable(item, first)
      : item.kind === "text"
        ? showText(item)
        : [JSON.stringify(item.value)];
  return [heading, ...body].filter(Boolean).join("\n");
}

/** Evidence as a model should see it, with the ids that it may cite. With `only`, the rest are counted but left out. */
export function showEvidence(evidence: readonly Evidence[], only?: readonly Evidence[]): string {
  const shown = numbered(evidence)
    .filter(({ item }) => only?.includes(item) ?? true)
    .flatMap(({ item, first }) => {
      try {
        return [showItem(item, first)];
      } catch {
        // A caller's malformed item grounds nothing, so a model has no use for it.
        return [];
      }
    });
  return shown.join("\n\n") || "No evidence was fetched.";
}
