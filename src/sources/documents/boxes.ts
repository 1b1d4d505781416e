/** Has no imports that run, so a browser can use it. */

import type { Place, TableEvidence, TextEvidence } from "../../gate/contract.js";
import type { Box, PassageLocation, TableLocation, TextBox } from "./contract.js";

const round = (fraction: number): number => Math.round(fraction * 1e4) / 1e4;

export const roundedBox = ({ page, x, y, width, height }: Box): Box => ({
  page,
  x: round(x),
  y: round(y),
  width: round(width),
  height: round(height),
});

/** Letters are taken to be of one width, so in proportional type an edge may be a letter or two out. */
export function partOf(box: TextBox, start: number, end: number): TextBox {
  const [from, to] = [Math.max(start, box.from), Math.min(end, box.to)];
  const share = (characters: number): number => (box.width * characters) / (box.to - box.from);
  // Sideways text is boxed by the whole line.
  const sideways = box.height > box.width && box.to - box.from > 4;
  const [x, width] = sideways ? [box.x, box.width] : [box.x + share(from - box.from), share(to - from)];
  return { from, to, ...roundedBox({ ...box, x, width }) };
}

/** Where a span of a passage, such as a binding's `from` and `to`, is printed: a box for each line. */
export function boxesFor({ location }: Pick<TextEvidence, "location">, from: number, to: number): TextBox[] {
  const { boxes = [] } = (location ?? {}) as Partial<PassageLocation>;
  return boxes.filter((box) => box.from < to && from < box.to).map((box) => partOf(box, from, to));
}

/** Where a table's cell, such as a binding's `row` and `column`, is printed. With no column, the whole row. */
export function cellBoxesFor({ columns, location }: TableEvidence, { row = -1, column }: Omit<Place, "source">): Box[] {
  const names = columns.map((one) => (typeof one === "string" ? one : one.name));
  const { cells = [], operands } = (location ?? {}) as Partial<TableLocation>;
  if (operands) return [...operands];
  return (cells[row] ?? []).flatMap((box, at) => (box && (column === undefined || column === names[at]) ? box : []));
}
