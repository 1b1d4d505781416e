/** Columns lined up with spaces, as pandas, R, sqlite3 and `column -t` print them. */
import { isSentence, joined, type LineReader, type Piece, type PrintedGrid, reading, slice, split } from "./block.js";
import { isEllipsis, isFooter, isRule } from "./marks.js";
import { isFigure } from "./sheet.js";

/** Typists put two spaces after a sentence. */
const GAP = /(?<=\S)(?: {3,}|(?<![\p{Ll})][.!?;:]) {2})(?=\S)/u;
const GAPS = / {2,}/g;
const LIST_MARK = /^\s*(?:[-*•]|\(?(?:\d{1,3}(?:\.\d+)*|[a-zA-Z]|[ivx]+)[.)]|\d+(?:\.\d+)+|#+) +(?=\p{L})/u;
const LONGEST_LINE = 2000;

const cellsOf = (line: Piece): Piece[] => split(slice(line, 0), GAPS);
const hasGap = (text: string): boolean => text.length < LONGEST_LINE && GAP.test(text.replace(LIST_MARK, ""));
const isAmount = (text: string): boolean => isFigure(text) && !/^(?:19|20)\d\d$/.test(text);
const holdsAmount = (line: Piece | undefined): boolean =>
  !!line &&
  cellsOf(line)
    .slice(1)
    .some(({ text }) => isAmount(text));
const isShort = (text: string): boolean =>
  text !== "" && text.length < LONGEST_LINE && !isSentence(text.trim()) && !isFooter(text);

/** The offsets at which every line can be cut. */
function findCuts(lines: readonly Piece[]): number[] {
  const width = lines.reduce((most, { text }) => Math.max(most, text.length), 0);
  const inked = new Uint8Array(width);
  for (const { text } of lines) for (let at = 0; at < text.length; at++) if (text[at] !== " ") inked[at] = 1;
  const cuts = [0];
  for (let at = inked.indexOf(1) + 1; at < width; at++) {
    if (inked[at] || !inked[at - 1]) continue;
    // One space is also what parts two words, so it needs a flush edge on one side and padding on the other.
    const isEdge = (side: number): boolean =>
      lines.every(
        ({ text }) => (text[at + side] ?? " ") !== " " || text.length <= at || (side < 0 && !text.slice(0, at).trim()),
      ) && lines.some(({ text }) => text[at - side] === " ");
    if (!inked[at + 1] || isEdge(-1) || isEdge(1)) cuts.push(at);
  }
  return cuts;
}

const cutAt = (lines: readonly Piece[], cuts: readonly number[]): Piece[][] =>
  lines.map((line) => cuts.map((at, column) => slice(line, at, cuts[column + 1])));

/** A rule in several strokes shows where each column starts. */
function cutsOfRule(rule: Piece | undefined, lines: readonly Piece[]): number[] | undefined {
  const cuts = [...(rule?.text.matchAll(/(?<=\S +)\S/g) ?? [])].map(({ index }) => index - 1);
  const fits = cuts.length > 0 && lines.every(({ text }) => cuts.every((at) => (text[at] ?? " ") === " "));
  return fits ? [0, ...cuts] : undefined;
}

/** Two cells ran together, or a heading missed its figures and made a column of its own. */
function isMisaligned(rows: readonly Piece[][]): boolean {
  if (rows.some((row) => row.some(({ text }) => GAP.test(text)))) return true;
  const [header = [], ...body] = rows;
  const isUsed = header.map((_, at) => body.some((row) => row[at]?.text));
  const isUnnamed = (at: number): boolean => !!isUsed[at] && !header[at]?.text;
  return isUsed.some((used, at) => !used && (isUnnamed(at + 1) || (at > 1 && isUnnamed(at - 1))));
}

/** A currency sign is often set at the far left of its column. */
function joinSigns(rows: Piece[][]): Piece[][] {
  const signs = (rows[0] ?? []).map(
    (_, at) => rows.some((row) => row[at]?.text) && rows.every((row) => /^\p{Sc}?$/u.test(row[at]?.text ?? "")),
  );
  if (!signs.includes(true)) return rows;
  return rows.map((row) =>
    row.flatMap((cell, at) => (signs[at] ? [] : signs[at - 1] ? joined(row[at - 1] as Piece, cell) : cell)),
  );
}

function cut(lines: readonly Piece[], rule: Piece | undefined): Piece[][] | undefined {
  const printed = lines.filter(({ text }) => text && !isEllipsis(text.trim()));
  const ruled = cutsOfRule(rule, printed);
  const rows = joinSigns(cutAt(lines, ruled ?? findCuts(printed)));
  if (ruled || !isMisaligned(rows)) return rows;
  const loose = lines.map(cellsOf);
  const width = loose.at(-1)?.length;
  return loose.every((row) => row.length === width || !row[0]?.text) ? loose : undefined;
}

/** pandas prints the index's name on a line of its own, and an outer index's label only where it changes. */
function withNamedIndex(rows: Piece[][]): Piece[][] | undefined {
  const [header = [], names = [], ...body] = rows;
  const depth = names.findIndex(({ text }) => !text);
  const isNames = depth > 0 && names.every(({ text }, at) => !!text === at < depth) && !names[0]?.text.endsWith(":");
  const isCorner = header.every(({ text }, at) => (at < depth ? at === depth - 1 || !text : !!text));
  // A heading over the first rows of a statement is printed the same way, but is not a name such as `region`.
  if (!isNames || !isCorner || !body.every((row) => row[depth - 1]?.text && row[depth]?.text)) return undefined;
  if (header[depth - 1]?.text && !/^[a-z_]+$/.test(names[0]?.text ?? "")) return undefined;
  body.forEach((row, at) => {
    for (let level = 0; level < depth - 1 && !row[level]?.text; level++)
      row[level] = body[at - 1]?.[level] ?? (row[level] as Piece);
  });
  return [[...names.slice(0, depth), ...header.slice(depth)], ...body];
}

function gridOf(block: readonly Piece[]): PrintedGrid | undefined {
  const lines = block.filter(({ text }) => !isRule(text));
  const ruleAt = block.findIndex(({ text }, at) => at > 0 && isRule(text));
  const isUnderHeader = ruleAt > 0 && ruleAt <= 3 && ruleAt < block.length - 1 && !holdsAmount(block[ruleAt - 1]);
  const rows = cut(lines, isUnderHeader ? block[ruleAt] : undefined);
  if (!rows) return undefined;
  const indexed = withNamedIndex(rows);
  if (indexed) return { cells: indexed, headerRows: 1 };
  return { cells: rows, headerRows: isUnderHeader ? lines.indexOf(block[ruleAt - 1] as Piece) + 1 : undefined };
}

/** A line with no wide gap can still be a heading among the rows, or a row whose cells fill their columns. */
function endOfRows(lines: readonly Piece[], start: number): number {
  let end = start + 1;
  for (let at = end; at < lines.length && at <= end + 2; at++) {
    const line = lines[at] as Piece;
    const isNext = at === end;
    if (isFooter(line.text)) break;
    if (hasGap(line.text)) {
      // After an empty line, a row with no amount is the next table's header.
      if (!holdsAmount(line) && lines.slice(end, at).some(({ text }) => !text)) break;
      end = at + 1;
    } else if (isNext && (isRule(line.text) || (isShort(line.text) && / [-(]?\p{Sc}?\d[\d.,]*[%)]?$/u.test(line.text))))
      end++;
    else if (line.text && !isShort(line.text)) break;
  }
  return end;
}

/** A header whose names are single words one space apart, or that names only one column. */
function isTightHeader(line: Piece, rows: readonly Piece[]): boolean {
  if (!isShort(line.text) || line.text.endsWith(":") || isRule(line.text)) return false;
  const sample = rows.slice(0, 50).filter(({ text }) => text && !isRule(text));
  const [header = [], ...below] = cutAt([line, ...sample], findCuts([line, ...sample]));
  const width = findCuts(sample).length;
  return (
    header.length >= width &&
    header.slice(1).every(({ text }) => text) &&
    header.length > 1 &&
    !isMisaligned([header, ...below])
  );
}

export const readAligned: LineReader = (lines, start) => {
  const first = lines[start] as Piece;
  const opensWithRule = isRule(first.text);
  const rowsAt = hasGap(first.text) ? start : start + 1;
  if (!first.text || !hasGap(lines[rowsAt]?.text ?? "")) return undefined;
  if (rowsAt > start && !opensWithRule) {
    const sample = lines.slice(rowsAt, endOfRows(lines.slice(rowsAt, rowsAt + 50), 0) + rowsAt);
    if (!isTightHeader(first, sample)) return undefined;
  }
  const end = endOfRows(lines, rowsAt);
  const block = lines.slice(start, end);
  const rows = block.filter(({ text }) => text && !isRule(text));
  if (rows.length < 2) return { end };
  const grid = gridOf(block);
  const figured = rows.filter((row) => cellsOf(row).some(({ text }) => isFigure(text))).length;
  const isLinedUp = !!grid && rows.every((row) => hasGap(row.text) || row === first || isShort(row.text));
  const isTerse = !!grid?.cells.every((row) => row.filter(({ text }) => isSentence(text)).length * 2 < row.length);
  const isTable = grid ? isLinedUp && (isTerse || figured * 2 >= rows.length) : figured > 1;
  return isTable ? reading(lines, start, end, { grid }) : { end };
};
