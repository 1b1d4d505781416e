/** What is particular to the way that pandas prints. */
import { endOfRun, type LineReader, type Piece, type PrintedGrid, reading, slice, split } from "./block.js";
import { cellsOf, cutLines, GAP } from "./gutters.js";
import { isEllipsis, isRowNumbers } from "./marks.js";
import { isFigure } from "./sheet.js";

const SERIES_FOOTER = /^(?:Freq: \S+, )?(?:Name: (.{1,80}?), )?(?:Length: \d+, )?dtype: \S+$/;
const COLUMN_LEVELS = 3;

/** The label of an outer index is printed only where it changes. */
function fillIndex(rows: Piece[][], depth: number): void {
  rows.forEach((row, at) => {
    for (let level = 0; level < depth - 1 && !row[level]?.text; level++) {
      row[level] = rows[at - 1]?.[level] ?? (row[level] as Piece);
    }
  });
}

/** The index's names have a line of their own, under the columns' names. */
export function withNamedIndex(rows: Piece[][]): PrintedGrid | undefined {
  const namesAt = rows.slice(0, COLUMN_LEVELS + 1).findIndex((row, at) => at > 0 && row[0]?.text && !row.at(-1)?.text);
  const [names = [], header = [], body] = [rows[namesAt], rows[namesAt - 1], rows.slice(namesAt + 1)];
  const depth = names.findIndex(({ text }) => !text);
  if (depth < 1 || names.slice(depth).some(({ text }) => text) || names[0]?.text.endsWith(":")) return undefined;
  const isCorner = header.every(({ text }, at) => (at < depth ? at === depth - 1 || !text : !!text));
  if (!isCorner || !body.every((row) => row[depth - 1]?.text && row[depth]?.text)) return undefined;
  // A heading over the first rows of a statement is printed the same way, but under a header with a capital.
  if (!/^\p{Ll}|^$/u.test(header[depth - 1]?.text ?? "") || (namesAt > 1 && rows[0]?.[0]?.text)) return undefined;
  fillIndex(body, depth);
  const cells = [...rows.slice(0, namesAt - 1), [...names.slice(0, depth), ...header.slice(depth)], ...body];
  return { cells, headerRows: namesAt };
}

/** A frame too wide for its console is printed in slices, each with the whole index. */
function joinSlices(slices: readonly (readonly Piece[])[]): PrintedGrid | undefined {
  const grids = slices.map((lines) => {
    const rows = cutLines(lines.map((line) => ({ ...line, text: line.text.replace(/\\$/, "").trimEnd() })));
    return (rows && withNamedIndex(rows)?.cells) ?? rows ?? [];
  });
  const [first = []] = grids;
  const isAlike = (grid: typeof first): boolean =>
    grid.length === first.length && grid.every((row, at) => row[0]?.text === first[at]?.[0]?.text);
  if (first.length === 0 || !grids.every(isAlike)) return undefined;
  const cells = first.map((_, row) => grids.flatMap((grid, at) => grid[row]?.slice(at === 0 ? 0 : 1) ?? []));
  return { cells, headerRows: 1 };
}

export const readWideFrame: LineReader = (lines, start) => {
  const goesOn = (at: number): boolean => /^ .* {2}\\$/.test(lines[at]?.text ?? "");
  if (!goesOn(start)) return undefined;
  const slices: Piece[][] = [];
  let end = start - 1;
  for (let more = true; more && end + 1 < lines.length; ) {
    const from = end + 1;
    end = endOfRun(lines, from, (text) => text !== "");
    slices.push(lines.slice(from, end));
    more = goesOn(from);
  }
  return (slices[0]?.length ?? 0) > 1 && slices.length > 1
    ? reading(lines, start, end, { grid: joinSlices(slices) })
    : { end };
};

export const readEmptyFrame: LineReader = (lines, start) => {
  const [first, names, index] = [lines[start], lines[start + 1], lines[start + 2]];
  if (first?.text !== "Empty DataFrame" || !names?.text.startsWith("Columns: [") || index?.text !== "Index: []") return;
  const header = split(slice(names, "Columns: [".length, -1), /, /g);
  return reading(lines, start, start + 3, { grid: { cells: [header], headerRows: 1 } });
};

/** A series has its index's names above it, if any, and its own name below. */
export const readSeries: LineReader = (lines, start) => {
  const isRow = (text: string): boolean => GAP.test(text) || isEllipsis(text.trim());
  if (!isRow(lines[start + 1]?.text ?? "") && !SERIES_FOOTER.test(lines[start + 1]?.text ?? "")) return undefined;
  const end = endOfRun(lines, start + 1, isRow);
  const [first, footer] = [lines[start] as Piece, lines[end]];
  const named = footer && SERIES_FOOTER.exec(footer.text);
  if (!named) return { end };
  if (/[:.]$/.test(first.text) || (!isRow(first.text) && end === start + 1)) return undefined;
  const hasNames =
    cellsOf(first).length < cellsOf(lines[start + 1] as Piece).length &&
    !isFigure(cellsOf(first).at(-1)?.text) &&
    end > start + 1;
  const rows = cutLines(lines.slice(start + (hasNames ? 1 : 0), end));
  const depth = (rows?.[0]?.length ?? 0) - 1;
  if (!rows || depth < 1) return reading(lines, start, end, {});
  fillIndex(rows, depth);
  const none = slice(footer, 0, 0);
  const names =
    hasNames && cellsOf(first).length === depth ? cellsOf(first) : Array.from({ length: depth }, () => none);
  const cells = [[...names, { ...none, text: named[1] ?? "" }], ...rows];
  const isNumbered = !hasNames && depth === 1 && isRowNumbers(rows.map(([label]) => label?.text ?? "").filter(Boolean));
  const kept = isNumbered ? cells.map((row) => row.slice(1)) : cells;
  const grid = kept[0]?.some(({ text }) => text)
    ? { cells: kept, headerRows: 1 }
    : { cells: kept.slice(1), headerRows: 0 };
  return reading(lines, start, end, { grid });
};
