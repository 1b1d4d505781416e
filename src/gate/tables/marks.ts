/** What programs print in and under a table that is not data. */
import type { Piece, PrintedGrid } from "./block.js";

const RULE = /^[-=+|:~\s\u2500-\u257F]+$/;
const ELLIPSIS = /^(?:\.\.[. ]*|…|⋮|·)$/;
const MISSING = /^(?:NaN|nan|NaT|<NA>|None|NULL|null|\(null\)|\\N|Unnamed: \d+(?:_level_\d+)?)$/;
const COUNT = String.raw`(\d[\d,]{0,14})`;
const ROW_COUNT = new RegExp(
  String.raw`^(?:\(${COUNT} rows?(?: affected)?\)|shape: \(${COUNT}, \d+\)|\[${COUNT} rows x \d+ columns\]|${COUNT} rows? (?:in set|selected|returned|× \d+ columns)\b.{0,40}|.{0,100}Length: ${COUNT}, dtype: \S+)$`,
);
const SHOWN_OF = new RegExp(
  String.raw`\b(?:showing|displaying|first|top|rows|results)\b[^.\n]{0,30}?\d (?:\w+ )?(?:of|out of) ${COUNT}`,
  "i",
);
const CUT =
  /^\W*(?:(?:and )?\d[\d,]* (?:more|additional|other)\b|(?:\w+ ){0,3}(?:truncated|omitted)\b|only showing\b|(?:showing )?(?:only )?(?:the )?first \d+ (?:rows|results|records)|page \d+ of (?!1\b)\d)|^(?:\.{3}|…)$/i;

export const isRule = (text: string): boolean => RULE.test(text) && /[-=\u2500-\u257F]{2}|\|\s?:?-:?\s?\|/.test(text);
export const isEllipsis = (text: string): boolean => ELLIPSIS.test(text);
export const isMissing = (text: string): boolean => MISSING.test(text);

/** A line that only counts the rows, or names a series's type. */
export const isFooter = (text: string): boolean =>
  text.length < 200 && (ROW_COUNT.test(text.trim()) || /^(?:(?:Name|Freq): .+, )?dtype: \S+$/.test(text));

/** What a line beside a table says of the rows that are not in it. */
export function extentIn(line: string): Pick<PrintedGrid, "truncated" | "totalRows"> {
  const text = line.trim().slice(0, 300);
  const total = (ROW_COUNT.exec(text) ?? SHOWN_OF.exec(text))?.slice(1).find(Boolean);
  if (total) return { totalRows: Number(total.replaceAll(",", "")) };
  return CUT.test(text) ? { truncated: true } : {};
}

/** Drops the rows and the columns of dots that stand for those left out. */
export function withoutEllipses(grid: PrintedGrid): PrintedGrid {
  const isDots = (cells: readonly Piece[]): boolean =>
    cells.some(({ text }) => isEllipsis(text)) && cells.every(({ text }) => !text || isEllipsis(text));
  const rows = grid.cells.filter((row) => !isDots(row));
  const kept = (rows[0] ?? []).map(
    ({ text }, at) => !isEllipsis(text) || !isDots(rows.flatMap((row) => row[at] ?? [])),
  );
  const cells = kept.includes(false) ? rows.map((row) => row.filter((_, at) => kept[at])) : rows;
  return { ...grid, cells, ...(rows.length < grid.cells.length && { truncated: true }) };
}

/** A data frame prints its row numbers in a first column with no name. Years and codes there are data. */
export function isRowNumbers(labels: readonly string[]): boolean {
  const isYear = (label: string): boolean => /^(?:19|20)\d\d$/.test(label);
  return labels.length > 0 && labels.every((label) => /^(?:0|[1-9]\d*)$/.test(label)) && !labels.every(isYear);
}

const TYPE_NAME =
  /^(?:-+|str|[iuf](?:8|16|32|64)|bool(?:ean)?|cat|varchar|u?int(?:8|16|32|64|128)|double|float|decimal\W.*|date(?:time\W.*)?|timestamp.*|<\w{3,4}>)$/;

/** DuckDB, Polars and R print each column's type under its name. */
export function withoutTypes(grid: PrintedGrid): PrintedGrid {
  const { cells, headerRows = 0 } = grid;
  const isTypes = (row: readonly Piece[], at: number): boolean =>
    at > 0 && at < 3 && row.every(({ text }) => TYPE_NAME.test(text) || isEllipsis(text));
  const kept = cells.filter((row, at) => !isTypes(row, at));
  return kept.length === cells.length
    ? grid
    : { ...grid, cells: kept, headerRows: Math.max(1, headerRows - (cells.length - kept.length)) };
}

export function withoutIndex(grid: PrintedGrid): PrintedGrid {
  const [corner, ...labels] = grid.cells.map((row) => row[0]?.text ?? "");
  const isIndex = /^(?:|\(index\)|Unnamed: 0)$/.test(corner ?? "-") && isRowNumbers(labels);
  return isIndex ? { ...grid, cells: grid.cells.map((row) => row.slice(1)), headerRows: 1 } : grid;
}
