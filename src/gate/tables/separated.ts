/** Rows whose cells are parted by tabs, commas, semicolons or single spaces. */
import { enforceLimit } from "../request.js";
import { endOfRun, isSentence, type LineReader, type Piece, reading, slice, split } from "./block.js";
import { isEllipsis } from "./marks.js";
import { isFigure } from "./sheet.js";

const CLAUSE = /^\s*(?:[-*•·o]|\(?(?:\d{1,3}(?:\.\d+)*|[a-zA-Z]|[ivx]+)[.)]|\d+(?:\.\d+)+)\t+[^\t]*$/;
const hasTab = (text: string): boolean => /\S *\t|\t.*\t/.test(text.trimEnd().slice(0, 2000)) && !CLAUSE.test(text);

/** A line's empty last cells went with its trailing white space. */
function padded(row: readonly Piece[], width: number): Piece[] {
  const end = row.at(-1)?.to ?? 0;
  return Array.from({ length: width }, (_, at) => row[at] ?? { text: "", from: end, to: end });
}

export const readTabbed: LineReader = (lines, start) => {
  const opens = (at: number): boolean => hasTab(lines[at]?.text ?? "");
  if (!opens(start) && !(/^\t\S+$/.test(lines[start]?.text ?? "") && opens(start + 1))) return undefined;
  const isRow = (text: string, at: number): boolean =>
    hasTab(text) || (text !== "" && !isSentence(text) && opens(at + 1));
  const end = endOfRun(lines, start + 1, isRow);
  const block = lines.slice(start, end);
  const exact = block.map((line) => split(line, /\t/g));
  const terse = exact.filter(
    (row) => row.some(({ text }) => isFigure(text)) || !row.some(({ text }) => isSentence(text)),
  );
  if (block.length < 2 || terse.length * 2 < block.length) return { end };
  const widths = block.map(({ text, trailingTabs }, at) =>
    text.includes("\t") ? (exact[at]?.length ?? 0) + trailingTabs : 0,
  );
  const width = widths.reduce((most, own) => Math.max(most, own));
  // Several tabs in a row line cells up by eye, and then say nothing of which cells are empty.
  const loose = block.map((line) => split(slice(line, 0), /\t+/g));
  enforceLimit("evidenceValues", width * block.length);
  const isExact = widths.every(
    (own, at) => own === width || own === 0 || (at === widths.length - 1 && !block[at]?.text.includes("\t\t")),
  );
  const cells = isExact
    ? exact.map((row) => padded(row, width))
    : loose.every(({ length }) => length === loose[0]?.length)
      ? loose
      : undefined;
  return reading(lines, start, end, { grid: cells && { cells } });
};

const HEADING = /^(?:[\p{L}_#%$][^\s!?:]*(?: [^\s!?:]+){0,4}(?<!\p{Ll}{4}\.)|(?:19|20)\d\d(?:-\d\d){0,2})$/u;
const CELLS = { ",": / *"((?:[^"]|"")*)" *(?=,|$)|[^,]*/y, ";": / *"((?:[^"]|"")*)" *(?=;|$)|[^;]*/y };

function splitQuoted(line: Piece, cell: RegExp): Piece[] {
  const cells: Piece[] = [];
  for (let at = 0; at <= line.text.length; at = cell.lastIndex + 1) {
    cell.lastIndex = at;
    const quoted = cell.exec(line.text)?.[1];
    const piece = slice(line, at, cell.lastIndex);
    cells.push(quoted === undefined ? piece : { ...slice(piece, 1, -1), text: quoted.replaceAll('""', '"') });
  }
  return cells;
}

/** Prose has commas too, so the first line must read as names, or every line as a record with a figure in it. */
export const readCommaSeparated: LineReader = (lines, start) => {
  const [first, second] = [lines[start] as Piece, lines[start + 1]];
  const separator = first.text.includes(";") ? ";" : ",";
  if (!first.text.includes(separator) || !second?.text.includes(separator)) return undefined;
  const header = splitQuoted(first, CELLS[separator]);
  const isSpaced = first.text.includes(`${separator} `);
  const isNames = header.every(({ text }, at) => HEADING.test(text) || (at === 0 && !text));
  // In "Rent 1,200" the comma is inside a figure.
  const isRecord =
    !isSpaced &&
    /\D[,;]|[,;]\D/.test(first.text) &&
    header.some(({ text }) => isFigure(text)) &&
    !header.some(({ text }) => isSentence(text));
  if (header.length < 2 || (!isNames && !isRecord)) return undefined;
  const end = endOfRun(
    lines,
    start,
    (text, at) => text.includes(separator) || (isEllipsis(text) && !!lines[at + 1]?.text.includes(separator)),
  );
  const rows = lines.slice(start, end).map((line) => splitQuoted(line, CELLS[separator]));
  const fits = rows.every((row) => row.length === header.length || isEllipsis(row[0]?.text ?? ""));
  const hasFigures = header.some((_, at) => rows.slice(1).every((row) => isFigure(row[at]?.text) || !row[at]?.text));
  if (isSpaced && !(fits && hasFigures && !lines.slice(start, end).some(({ text }) => /[.,;]$/.test(text))))
    return { end };
  return reading(lines, start, end, { grid: fits ? { cells: rows, headerRows: isNames ? 1 : 0 } : undefined });
};

const LONGEST_ROW = 300;
const LONGEST_LABEL = 6;

/** A label and then figures, as a table comes out of a PDF with its layout lost. */
function labelAndFigures(line: Piece | undefined): Piece[] | undefined {
  if (!line || line.text.length > LONGEST_ROW || !/[\d%)—–-]$/.test(line.text)) return undefined;
  const words = split(slice(line, 0), /(?<!\p{Sc}) +/gu);
  const label =
    words.findLastIndex(({ text }) => !(isFigure(text) && /[\d%)]$/.test(text)) && !/^[—–-]$/.test(text)) + 1;
  if (label === 0 || label > LONGEST_LABEL || label === words.length || !/^\p{Lu}/u.test(words[0]?.text ?? ""))
    return undefined;
  const name = slice(line, 0, (words[label - 1] as Piece).to - line.from);
  return /[:,]$/.test(name.text) ? undefined : [name, ...words.slice(label)];
}

export const readSpaced: LineReader = (lines, start) => {
  const rowsAt = labelAndFigures(lines[start]) ? start : start + 1;
  if (!labelAndFigures(lines[rowsAt])) return undefined;
  const end = endOfRun(lines, rowsAt, (_, at) => !!labelAndFigures(lines[at]));
  const rows = lines.slice(rowsAt, end).map((line) => labelAndFigures(line) as Piece[]);
  const width = rows.at(-1)?.length ?? 0;
  const names = split(slice(lines[start] as Piece, 0), / +/g);
  const isYears = names.every(({ text }) => /^(?:FY)?(?:19|20)\d\d$/.test(text));
  const header = isYears ? [slice(names[0] as Piece, 0, 0), ...names] : names;
  const hasHeader =
    rowsAt > start &&
    header.length === width &&
    !/[:.]$/.test(lines[start]?.text ?? "") &&
    (width > 2 || rows.length > 2);
  if (rowsAt > start && !hasHeader) return undefined;
  // Two lines of an address or of wrapped prose can each end in a number.
  if (rows.length < (rows.every(({ length }) => length > 2) ? 2 : 3)) return { end };
  const cells = hasHeader ? [header, ...rows] : rows;
  const fits = rows.every(({ length }) => length === width);
  return reading(lines, start, end, { grid: fits ? { cells, headerRows: hasHeader ? 1 : undefined } : undefined });
};
