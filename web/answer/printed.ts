/** Where a source's spots are printed, if it came from a PDF. */

import { boxesFor, cellBoxesFor } from "../../src/sources/documents/boxes.js";
import type { Box, PassageLocation, TableLocation } from "../../src/sources/documents/contract.js";
import { boundSpans, quotedSpans } from "./passage.js";
import type { Source, Spot } from "./sources.js";
import { merged } from "./spans.js";

export interface Printed {
  readonly document: string;
  readonly sha256: string;
  /** The one to open first. */
  readonly page: number;
  readonly boxes: readonly Box[];
}

const areBoxes = (boxes: unknown): boolean => Array.isArray(boxes) && boxes.every((box) => Number.isInteger(box?.page));
const areCells = (cells: unknown): boolean =>
  Array.isArray(cells) && cells.every((row) => Array.isArray(row) && areBoxes(row.filter(Boolean)));

/** In a passage, the quote or, failing that, the bound words or all of it. In a table, the bound cells. */
function boxesOf({ item: part, whole: item = part, grid }: Source, spots: readonly Spot[]): Box[] {
  if (item.kind === "table") {
    const boxes = spots.flatMap(({ row, column }) =>
      cellBoxesFor(item, { row, column: grid?.columns[column ?? -1]?.name }),
    );
    return [...new Set(boxes)];
  }
  // Never widened to sentences: a PDF's text has page numbers and table rows in the middle of them.
  const choices = [quotedSpans(spots), merged(boundSpans(spots), 1), [{ start: 0, end: Number.POSITIVE_INFINITY }]];
  return (choices.find(({ length }) => length > 0) ?? []).flatMap(({ start, end }) => boxesFor(item, start, end));
}

/** A caller may send any `location`, so its shape is checked before it goes into a request. */
export function printedAt(source: Source, spots: readonly Spot[]): Printed | undefined {
  const { kind, location } = source.whole ?? source.item;
  const {
    document,
    sha256 = "",
    page,
    boxes,
    cells,
    operands,
  } = (location ?? {}) as Partial<PassageLocation & TableLocation>;
  const isNamed = typeof document === "string" && /[^.]/.test(document) && /^[0-9a-f]{64}$/.test(sha256);
  const hasBoxes = kind !== "table" ? areBoxes(boxes) : operands ? areBoxes(operands) : areCells(cells);
  if (!isNamed || !hasBoxes || !Number.isInteger(page)) return undefined;
  const found = boxesOf(source, spots);
  return { document, sha256, page: found[0]?.page ?? (page as number), boxes: found };
}
