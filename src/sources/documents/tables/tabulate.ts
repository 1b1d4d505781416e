/** From the grids that a reader found to tables. What is header and what is total is left to the gate's own reader. */

import type { Column } from "../../../gate/contract.js";
import { captionBetween, UNSCALED } from "../../../gate/tables/caption.js";
import { GROUP_COLUMNS, groupsOf } from "../../../gate/tables/groups.js";
import { type GridTable, tablesOfGrid } from "../../../gate/tables/index.js";
import { roundedBox } from "../boxes.js";
import type { Extracted, Grid, GridCell, GridRow } from "../read/contract.js";
import { isCaption, isFigure, isScaleNote, UNREAD } from "../read/figures.js";
import { type Cells, withoutSplitColumns } from "./columns.js";
import type { Table, TableRow } from "./contract.js";
import { isKeyed } from "./keyed.js";
import { plainCell, valuesOf } from "./values.js";

const CAPTION = { characters: 600, lines: 4, heading: 120 } as const;

/** A label that is merged over the next columns is in the first alone. Any other merged cell is in each. */
const textsOf = (cells: Cells): (string | null)[] =>
  cells.map((cell, at) => (cell && (at === 0 || cell !== cells[0]) ? plainCell(cell.text) : null));

/** The innermost section has a column of its own, and any around it share the first. */
function groupCells(groups: readonly GridCell[], width: number): (GridCell | null)[] {
  const [outer, inner] = groups.length > 1 ? [groups.slice(0, -1), groups.at(-1)] : [groups, undefined];
  const named = (some: readonly GridCell[]): GridCell | null =>
    some[0] ? { ...some[0], text: some.map(({ text }) => plainCell(text.replace(/:$/, ""))).join(", ") } : null;
  return [named(outer), named(inner ? [inner] : [])].slice(0, width);
}

/** A column is cited, calculated with and boxed by its name, so the name takes in the headings above it. */
function fullyNamed({ description = "", ...column }: Column): Column {
  return { ...column, name: description.endsWith(column.name) ? description : `${description} ${column.name}`.trim() };
}

function bodyOf(read: GridTable, grid: Grid, cells: readonly Cells[], titles: readonly string[]) {
  const lines = [...read.rows, ...read.totals].sort((one, other) => one.line - other.line);
  const printed = lines.map(({ line }) => read.columnIndexes.map((at) => cells[line]?.[at] ?? null));
  const groups = groupsOf(
    printed.map(([label = null, ...others], at) => ({
      label,
      isLone: !!label && !lines[at]?.cells.slice(1).some(Boolean) && others.every((cell) => !cell || cell === label),
      isBanner: others.length > 0 && others.every((cell) => cell === label),
    })),
  );
  const depth = groups.reduce((most, own = []) => Math.min(Math.max(most, own.length), GROUP_COLUMNS.length), 0);
  const leads = groups.map((own = []) => groupCells(own, depth));
  const labels = printed.map(([label], at) => [...(leads[at] ?? []), label].map((cell) => cell?.text ?? "").join(" "));
  const above = cells.slice(0, lines[0]?.line);
  const hasFigures = (at: number): boolean => lines.some((line) => isFigure(line.cells[at] ?? ""));
  const unnamed = read.columns.flatMap(({ name }, at) => (at > 0 && name === "" && hasFigures(at) ? at : []));
  const values = read.columnIndexes.map((column, at) => {
    const own = lines.map((line) => line.cells[at] ?? null);
    // Nothing tells such columns apart, so each one's figure would pass for the others'.
    if (unnamed.length > 1 && unnamed.includes(at)) return own.map((cell) => (cell && isFigure(cell) ? UNREAD : cell));
    return valuesOf(own, labels, above.findLast((row) => row[column])?.[column]?.text ?? "");
  });
  const totals = new Set(read.totals);
  const hasExceptions = titles.some((title) => isScaleNote(title));
  const rows = lines.flatMap((line, at): TableRow[] => {
    const { start, end } = grid.rows[line.line] as GridRow;
    const lead = leads[at] ?? [];
    const boxes = [...lead, ...(printed[at] ?? [])].map((cell) => (cell?.box ? roundedBox(cell.box) : null));
    const own = [...lead.map((cell) => cell?.text ?? null), ...values.map((column) => column[at] ?? null)];
    const part = hasExceptions && UNSCALED.test(labels[at] ?? "") ? "unscaled" : totals.has(line) ? "totals" : "rows";
    return groups[at] ? [{ start, end, cells: own, part, ...(boxes.some(Boolean) && { boxes }) }] : [];
  });
  return {
    columns: [...GROUP_COLUMNS.slice(0, depth).map((name) => ({ name })), ...read.columns.map(fullyNamed)],
    rows,
  };
}

/** The lines just above a table that only name it, and so are no prose. Returns where they start. */
function captionStart(text: string, floor: number, start: number): number {
  const from = Math.max(floor, start - CAPTION.characters * 2);
  const lines = Array.from(text.slice(from, start).matchAll(/\S.*/g)).slice(from > floor ? 1 : 0);
  let first = start;
  for (const { 0: line, index } of lines.slice(-CAPTION.lines).reverse()) {
    const isNumbered =
      isCaption(line) &&
      line.length <= CAPTION.characters &&
      !/\b(?:shows|lists|gives|is|are|sets)\b/.test(line.slice(0, 30));
    const hasFigure = /\d/.test(line.replace(/\b(?:19|20)\d\d\b|\b[0-3]?\d,|000s?\b/g, ""));
    const isHeading = line.length < CAPTION.heading && !hasFigure && !/[.:;,]\s*$|[☐☒]|^[-*•] /.test(line);
    if (!isNumbered && !isHeading) break;
    first = from + index;
    if (isNumbered) break;
  }
  return first;
}

export function tablesOf({ text, grids }: Extracted): Table[] {
  return grids.flatMap((grid, at) => {
    const floor = grids[at - 1]?.end ?? 0;
    let start = captionStart(text, floor, grid.start);
    const own = text.slice(start, grid.start).trim();
    const around = captionBetween(text.slice(floor, grid.start), text.slice(grid.end, grids[at + 1]?.start));
    const captions = isCaption(own)
      ? [own.replace(/\s+/g, " "), ...around.filter((one) => isScaleNote(one) && !own.includes(one))]
      : around;
    const cells = withoutSplitColumns(grid.rows.map((row) => row.cells));
    const headerRows = (grid.headerRows ?? 1) === 1 && !grid.isMarked && isKeyed(cells) ? 0 : grid.headerRows;
    const found = tablesOfGrid(cells.map(textsOf), { headerRows }).filter(
      ({ rows, totals }) => rows.length + totals.length > 0,
    );
    return found.map((read, index): Table => {
      const titles = [...new Set([...captions, grid.caption ?? "", ...read.notes])].filter(Boolean);
      const body = bodyOf(read, grid, cells, titles);
      const span = { start, end: index === found.length - 1 ? grid.end : (body.rows.at(-1)?.end ?? start) };
      start = span.end;
      return { ...span, titles, ...body };
    });
  });
}
