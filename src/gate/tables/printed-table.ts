/** A printed grid to its tables. */
import type { PrintedGrid, Span } from "./block.js";
import type { Found } from "./found.js";
import { type GridRow, type GridTable, tablesOfGrid } from "./grid.js";
import { groupsOf } from "./groups.js";
import { isMissing, withoutEllipses, withoutIndex, withoutTypes } from "./marks.js";
import { type Extent, envelopeFor } from "./page.js";

const isLone = ({ cells }: GridRow): boolean => cells.every((cell, at) => (cell !== null) === (at === 0));

/**
 * A heading among the rows is no row. It becomes a last column of the rows under it, up to their total, so that
 * "Basic" under "Earnings per share" is not "Basic" under "Shares".
 */
function withSections(table: GridTable, { cells: printed }: PrintedGrid): GridTable {
  const all = [...table.rows, ...table.totals].sort((a, b) => a.line - b.line);
  const repeats = new Set(table.rows.map(({ cells }) => cells[0])).size < table.rows.length;
  const groups = groupsOf(
    all.map((row, at) => ({
      label: row.cells[0] ? { text: row.cells[0], indent: printed[row.line]?.[0]?.indent } : null,
      isLone: isLone(row),
      isBanner: repeats,
      followsGap: row.line > (all[at - 1]?.line ?? row.line) + 1,
    })),
  );
  if (table.columns.length < 2 || groups.every((own) => own?.length === 0)) return table;
  const sections = new Map(all.map((row, at) => [row, groups[at]?.map(({ text }) => text.replace(/:$/, ""))]));
  const placed = (rows: readonly GridRow[]): GridRow[] =>
    rows.flatMap((row) => {
      const section = sections.get(row);
      return section ? { line: row.line, cells: [...row.cells, section.join(", ") || null] } : [];
    });
  return {
    ...table,
    columns: [...table.columns, { name: "" }],
    rows: placed(table.rows),
    totals: placed(table.totals),
  };
}

export function tablesIn(printed: PrintedGrid, block: Span): Found<Span>[] {
  const grid = withoutIndex(withoutTypes(withoutEllipses(printed)));
  const texts = grid.cells.map((row) => row.map(({ text }) => (isMissing(text) ? null : text)));
  // A spreadsheet that went through a data frame has its title for a header, and the real one among the rows.
  const isMislaid = grid.cells[0]?.slice(1).some(({ text }) => /^Unnamed: \d+$/.test(text));
  const tables = tablesOfGrid(texts, { headerRows: isMislaid ? undefined : grid.headerRows });
  return tables
    .map((table) => withSections(table, grid))
    .flatMap(({ notes, columns, columnIndexes, rows, totals }) => {
      const table = (body: readonly GridRow[], extent: Extent): Found<Span> => ({
        kind: "table",
        titles: [...(grid.caption ? [grid.caption] : []), ...notes],
        columns: columns.map((column) => (Object.keys(column).length > 1 ? column : column.name)),
        rows: body.map(({ cells }) => cells),
        extent,
        where(row = -1, column = -1) {
          const cells = grid.cells[body[row]?.line ?? -1];
          const cell = cells?.[columnIndexes[column] ?? -1];
          return { from: (cell ?? cells?.[0] ?? block).from, to: (cell ?? cells?.at(-1) ?? block).to };
        },
      });
      const printedRows = grid.cells.length - (grid.headerRows ?? rows[0]?.line ?? 1);
      return [table(rows, envelopeFor(grid, printedRows)), ...(totals.length > 0 ? [table(totals, {})] : [])];
    });
}
