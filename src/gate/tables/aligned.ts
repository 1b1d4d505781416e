/** Columns lined up with spaces, as pandas, R, sqlite3 and `column -t` print them. */
import { isSentence, type LineReader, type Piece, type PrintedGrid, reading } from "./block.js";
import { withNamedIndex } from "./frames.js";
import { cellsOf, cutAt, cutLines, findCuts, GAP, isMisaligned } from "./gutters.js";
import { isEllipsis, isFooter, isRule } from "./marks.js";
import { isAmount, isFigure } from "./sheet.js";

const LIST_MARK = /^\s*(?:[-*•]|\(?(?:\d{1,3}(?:\.\d+)*|[a-zA-Z]|[ivx]+)[.)]|\d+(?:\.\d+)+|#+) +(?=[\p{L}"“(])/u;
const SMALL_WORD = "(?:the|of|and|or|to|in|by|for|with|shall|be|is|that|any|such|which|this|an?|as|on)";
const SMALL_WORDS = new RegExp(String.raw`\b${SMALL_WORD}\b`, "g");
const GAP_IN_PHRASE = new RegExp(String.raw`(?:\b${SMALL_WORD}|,) {2,3}\S|\S {2,3}${SMALL_WORD} `);
const LONGEST_LINE = 2000;

const amountsIn = (line: Piece): number => cellsOf(line).filter(({ text }, at) => at > 0 && isAmount(text)).length;
const holdsAmount = (line: Piece | undefined): boolean => !!line && amountsIn(line) > 0;

const isWordy = (line: Piece): boolean => (line.text.match(SMALL_WORDS)?.length ?? 0) > 2 && !holdsAmount(line);
/** Justified text has wide gaps too, but beside words that neither end a cell nor begin one. */
const isRunningText = (line: Piece): boolean => GAP_IN_PHRASE.test(line.text) && isWordy(line);

const hasGap = (line: Piece | undefined): boolean =>
  !!line && line.text.length < LONGEST_LINE && GAP.test(line.text.replace(LIST_MARK, "")) && !isRunningText(line);
const isShort = (text: string): boolean =>
  text !== "" && text.length < LONGEST_LINE && !isSentence(text.trim()) && !isFooter(text);

function gridOf(block: readonly Piece[]): PrintedGrid | undefined {
  const lines = block.filter(({ text }) => !isRule(text));
  const ruleAt = block.findIndex(({ text }, at) => at > 0 && isRule(text));
  const isUnderHeader = ruleAt > 0 && ruleAt <= 3 && ruleAt < block.length - 1 && !holdsAmount(block[ruleAt - 1]);
  const rows = cutLines(lines, isUnderHeader ? block[ruleAt] : undefined);
  if (!rows) return undefined;
  const indexed = withNamedIndex(rows);
  if (indexed) return indexed;
  return { cells: rows, headerRows: isUnderHeader ? lines.indexOf(block[ruleAt - 1] as Piece) + 1 : undefined };
}

/** A line with no wide gap can still be a heading among the rows, or a row whose cells fill their columns. */
function endOfRows(lines: readonly Piece[], start: number): number {
  let end = start + 1;
  for (let at = end; at < lines.length && at <= end + 2; at++) {
    const line = lines[at] as Piece;
    const isNext = at === end;
    if (isFooter(line.text)) break;
    if (hasGap(line) || (isNext && isEllipsis(line.text.trim()))) {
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
  const sample = rows.slice(0, 50).filter(({ text }) => text && !isRule(text) && !isEllipsis(text.trim()));
  const [header = [], ...below] = cutAt([line, ...sample], findCuts([line, ...sample]));
  const width = findCuts(sample).length;
  return (
    header.length >= width &&
    header
      .slice(
        Math.max(
          1,
          header.findIndex(({ text }) => text),
        ),
      )
      .every(({ text }) => text) &&
    header.length > 1 &&
    !isMisaligned([header, ...below])
  );
}

export const readAligned: LineReader = (lines, start) => {
  const first = lines[start] as Piece;
  const opensWithRule = isRule(first.text);
  const rowsAt = hasGap(first) ? start : start + 1;
  if (!first.text || !hasGap(lines[rowsAt])) return undefined;
  if (rowsAt > start && !opensWithRule) {
    const sample = lines.slice(rowsAt, endOfRows(lines.slice(rowsAt, rowsAt + 50), 0) + rowsAt);
    if (!isTightHeader(first, sample)) return undefined;
  }
  const end = endOfRows(lines, rowsAt);
  const block = lines.slice(start, end);
  const rows = block.filter(({ text }) => text && !isRule(text));
  // A table that lost its line breaks is one line with many figures.
  const [top = first] = rows;
  if (rows.length < 2)
    return amountsIn(top) > Math.max(2, cellsOf(top).length / 4) ? reading(lines, start, end, {}) : { end };
  const grid = gridOf(block);
  const hasHeadings = !!grid && cellsOf(top).length > 2 && !cellsOf(top).some(({ text }) => isSentence(text));
  if (rows.filter(isWordy).length * 3 > rows.length && !hasHeadings) return { end };
  const figured = rows.filter((row) => cellsOf(row).some(({ text }, at) => at > 0 && isFigure(text))).length;
  const isLinedUp = !!grid && rows.every((row) => hasGap(row) || row === first || isShort(row.text));
  const isTerse = !!grid?.cells.every((row) => row.filter(({ text }) => isSentence(text)).length * 2 < row.length);
  const isTable = grid
    ? isLinedUp && (isTerse || figured * 2 >= rows.length)
    : figured > 1 && figured * 4 >= rows.length;
  return isTable ? reading(lines, start, end, { grid }) : { end };
};
