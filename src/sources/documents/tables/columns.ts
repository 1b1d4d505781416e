/** Undoes the ways in which a typesetter spreads one column over several. */

import type { GridCell } from "../read/contract.js";
import { isFigure } from "../read/figures.js";

export type Cells = readonly (GridCell | null)[];

const OPENS = /^(?:[A-Z]{0,2}\p{Sc}\(?|\()$/u;
const CLOSES = /^(?:\)%?|%\)?)$/;

/** "$", "(35" and ")" in cells of their own become one figure, which covers all three. */
function withSignsJoined(cells: Cells, hasHeading: readonly boolean[]): Cells {
  const joined = [...cells];
  for (let at = 0; at < joined.length; at++) {
    const [sign, figure] = [joined[at - 1], joined[at]];
    if (!figure || !(isFigure(figure.text) || /^[—–-]$/.test(figure.text))) continue;
    let end = at + 1;
    while (joined[end] === figure) end++;
    const [before, after] = [
      OPENS.test(sign?.text ?? "") && !hasHeading[at - 1] ? sign : null,
      CLOSES.test(joined[end]?.text ?? "") && !hasHeading[end] ? joined[end] : null,
    ];
    if (before || after) {
      const text = (before?.text ?? "") + figure.text + (after?.text ?? "");
      joined.fill({ ...figure, text }, before ? at - 1 : at, after ? end + 1 : end);
    }
    at = after ? end : end - 1;
  }
  return joined;
}

/** Neighbouring columns are one if some cell covers both, and no row has a different cell in each. */
export function withoutSplitColumns(grid: readonly Cells[]): Cells[] {
  const width = grid.reduce((most, { length }) => Math.max(most, length), 0);
  // A "%" under "Unit" is a cell of its own.
  const hasHeading = Array.from({ length: width }, (_, at) =>
    grid.some((row) => /\p{L}{2}/u.test(row[at]?.text ?? "") && row[at] !== row[at - 1] && row[at] !== row[at + 1]),
  );
  const rows = grid.map((cells) => withSignsJoined(cells, hasHeading));
  const columns: (GridCell | null)[][] = [];
  for (let at = 0; at < width; at++) {
    const [kept, column] = [columns.at(-1), rows.map((row) => row[at] ?? null)];
    const isJoined = (cell: GridCell | null, row: number): boolean => !!cell && cell === kept?.[row];
    const isSame =
      kept && column.some(isJoined) && column.every((cell, row) => !cell || !kept[row] || isJoined(cell, row));
    if (isSame) columns[columns.length - 1] = column.map((cell, row) => cell ?? kept[row] ?? null);
    else columns.push(column);
  }
  return rows.map((_, row) => columns.map((column) => column[row] ?? null));
}
