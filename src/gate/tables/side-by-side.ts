/** Parts tables that stand side by side, whose rows have nothing to do with each other. */
import { isFigure, isWord, type Row, type Sheet } from "./sheet.js";

const SAMPLE_ROWS = 30;

/** Some of a sheet's columns, with `offset` the first of them. */
export interface Pane {
  readonly offset: number;
  readonly sheet: Sheet;
}

function rowsBetween(rows: readonly Row[], from: number, to: number | undefined): Row[] {
  let afterGap = false;
  return rows.flatMap((row) => {
    const cells = row.cells.slice(from, to);
    const own = cells.some(Boolean) ? [{ ...row, cells, afterGap: afterGap || row.afterGap }] : [];
    afterGap = own.length === 0;
    return own;
  });
}

/** An empty column also spaces out one table, and then what follows it has no names of its own for its rows. */
function standsAlone(rows: readonly Row[], from: number, to: number): boolean {
  const [, ...body] = rowsBetween(rows, from, to).filter(({ cells }) => cells.filter(Boolean).length > 1);
  const isMostly = (test: (row: Row) => boolean): boolean => body.filter(test).length * 2 > body.length;
  const isLabel = (cell: string | null | undefined): boolean =>
    !!cell && (isWord(cell) || /\p{L}.*\d|^\d{4}-\d\d/u.test(cell));
  return isMostly(({ cells }) => isLabel(cells[0])) && isMostly(({ cells }) => cells.slice(1).some(isFigure));
}

export function panesOf(sheet: Sheet): Pane[] {
  const isUsed: boolean[] = [];
  for (const { cells } of sheet.rows) for (let at = 0; at < cells.length; at++) isUsed[at] ||= cells[at] !== null;
  const starts = [...isUsed.keys()].filter((at) => isUsed[at] && !isUsed[at - 1]);
  const sample = sheet.rows.slice(0, SAMPLE_ROWS);
  const offsets = [0];
  starts.forEach((start, at) => {
    if (at === 0) return;
    const end = starts[at + 1] ?? isUsed.length;
    const header = sample.find(({ cells }) => cells[start] && cells[start + 1])?.cells ?? [];
    const isRepeat = !!header[start] && header[start] === header[starts[0] as number];
    const hasFigures = sample.some(({ cells }) => cells.slice(starts[at - 1], start).some(isFigure));
    if (isRepeat || (hasFigures && standsAlone(sample, start, end))) offsets.push(start);
  });
  if (offsets.length === 1) return [{ offset: 0, sheet }];
  return offsets.map((offset, at) => ({
    offset,
    sheet: { ...sheet, rows: rowsBetween(sheet.rows, offset, offsets[at + 1]) },
  }));
}
