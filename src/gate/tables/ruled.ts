/** Tables drawn with bars: Markdown, psql, mysql and box drawing. */
import { decodeHTML } from "entities/decode";
import {
  endOfRun,
  joined,
  type LineReader,
  type Piece,
  type PrintedGrid,
  reading,
  slice,
  spacesIn,
  split,
} from "./block.js";
import { isEllipsis, isFooter, isRule } from "./marks.js";
import { isAmount, isFigure } from "./sheet.js";

const BARS = /(?<!\\)[|│┃║┆]/g;
const HAS_BAR = /[|│┃║]/;
const JOINTS = /[+┼┬╪╋]/g;
const MARKUP = /[*_`<[\\~&]/;
const LONGEST_MARKED = 2000;

const isFramed = (text: string): boolean => HAS_BAR.test(text.trimStart()[0] ?? "");

/** A Markdown cell as its reader sees it. Struck text has been withdrawn. */
function shown(cell: Piece): Piece {
  if (!MARKUP.test(cell.text) || cell.text.length > LONGEST_MARKED) return cell;
  const text = cell.text
    .replace(/~~[^~]+~~|<(s|del|sup)>[^<]*<\/\1>|\[\^\w+\]/g, "")
    .replace(/<br ?\/?>/gi, " ")
    .replace(/<\/?(?:b|i|em|strong|code|span|u)>/g, "")
    .replace(/\[([^[\]]*)\]\([^()\s]*\)/g, "$1")
    .replace(/(?<![\w\\*])(\*{1,3}|_{1,2}|`)(?=[^\s*_])([^*`]*?[^\s\\*])\1(?![\w*])/g, "$2")
    .replace(/\\([|*_`$#<>[\]\\])/g, "$1");
  return { ...cell, text: decodeHTML(text).trim(), indent: spacesIn(text) };
}

/** A database client escapes nothing, so its cells are cut where the rule has its joints. */
function cutAtJoints(rows: readonly Piece[], rule: Piece | undefined): Piece[][] | undefined {
  const joints = [...(rule?.text.matchAll(JOINTS) ?? [])].map(({ index }) => index);
  if (joints.length === 0 || !rows.every(({ text }) => joints.every((at) => HAS_BAR.test(text[at] ?? "")))) return;
  return rows.map((row) => [-1, ...joints].map((at, column) => slice(row, at + 1, joints[column])));
}

/** Removes what lies outside the frame. psql has none, and its first and last cells may be empty. */
function unframed(rows: Piece[][], lines: readonly Piece[]): Piece[][] {
  if (!lines.every(({ text }) => isFramed(text) || isEllipsis(text.trim()))) return rows;
  return rows.map((row) => {
    const inner = row.slice(row[0]?.text ? 0 : 1, row.at(-1)?.text ? undefined : -1);
    // With joints at the crossings only, the frame is still on the outer cells.
    return inner.map((cell) => {
      const start = HAS_BAR.test(cell.text[0] ?? "") ? 1 : 0;
      return slice(cell, start, /[^\\][|│┃║]$/.test(cell.text) ? -1 : undefined);
    });
  });
}

/** psql ends a cell with + where it goes on below. A grid draws a rule after each whole row. */
function joinWrapped(rows: readonly Piece[][], lines: readonly Piece[], startsRow: (at: number) => boolean): Piece[][] {
  const whole: Piece[][] = [];
  let goesOn = false;
  rows.forEach((printed, at) => {
    const { text, from, to } = lines[at] as Piece;
    const isMarked = (cell: Piece): boolean =>
      cell.text.endsWith("+") && (cell.to === to || text[cell.to - from] === "|") && text[0] === " ";
    const row = printed.map((cell) => (isMarked(cell) ? slice(cell, 0, -1) : cell));
    const above = goesOn || !startsRow(at) ? whole.pop() : undefined;
    whole.push(above ? above.map((cell, column) => joined(cell, row[column])) : row);
    goesOn = printed.some(isMarked);
  });
  return whole;
}

/** A result that was cut off ends inside a row, and perhaps inside a figure. */
function endsInsideRow(lines: readonly Piece[]): boolean {
  const isClosed = ({ text }: Piece): boolean => HAS_BAR.test(text.at(-1) ?? "");
  const last = lines.at(-1) as Piece;
  return lines.length > 2 && isFramed(last.text) && !isClosed(last) && lines.slice(0, -1).every(isClosed);
}

function gridOf(block: readonly Piece[]): PrintedGrid | undefined {
  const isDrawn = block.map(({ text }) => isRule(text));
  const lines = block.filter((_, at) => !isDrawn[at]);
  const firstRow = isDrawn.indexOf(false);
  const ruleAt = isDrawn.indexOf(true, firstRow);
  const rule = block[ruleAt];
  const cut = cutAtJoints(lines, rule) ?? lines.map((line) => split(line, BARS));
  const truncated = endsInsideRow(lines);
  const rows = (rule && /^-+\+/.test(rule.text) ? cut : unframed(cut, lines)).slice(0, truncated ? -1 : undefined);
  const width = rows.reduce((most, { length }) => Math.max(most, length), 0);
  const isHeading = (row: readonly Piece[]): boolean => row.length === 1 && !isFigure(row[0]?.text);
  if (!rows.every((row) => row.length === width || isHeading(row))) return undefined;

  const isOnlyBorder = firstRow > 0 && ruleAt === block.length - 1;
  const headerRows = rule && !isOnlyBorder ? ruleAt - firstRow : undefined;
  if (!rule || /^[-|:\s]+$/.test(rule.text)) return { cells: rows.map((row) => row.map(shown)), headerRows, truncated };

  const top = headerRows ?? 0;
  const afterRule = block.flatMap((_, at) => (isDrawn[at] ? [] : [!!isDrawn[at - 1]])).slice(top);
  // One more rule may only set off a total. With more, each band is one row.
  const isGrid = afterRule.filter(Boolean).length > (/[=═]/.test(rule.text) ? 1 : 2);
  const body = rows.slice(top);
  const startsRow = (at: number): boolean => !isGrid || !!afterRule[at] || !!body[at]?.every(({ text }) => text);
  return { cells: [...rows.slice(0, top), ...joinWrapped(body, lines.slice(top), startsRow)], headerRows, truncated };
}

/** One line alone is a row if it is framed, and a flattened table if it has several figures. */
function readLine(lines: readonly Piece[], start: number): ReturnType<LineReader> {
  const cells = split(lines[start] as Piece, BARS);
  const figures = cells.filter(({ text }) => isFigure(text)).length;
  const inner = cells.slice(1, -1);
  const isRow = !cells[0]?.text && !cells.at(-1)?.text && inner.length > 1 && inner.every(({ text }) => text);
  if (isRow && figures > 0)
    return reading(lines, start, start + 1, { grid: { cells: [inner.map(shown)], headerRows: 0 } });
  return figures > 1 || cells.some(({ text }) => isRule(text)) ? reading(lines, start, start + 1, {}) : undefined;
}

/** psql draws no bar for a single column. */
export const readOneColumn: LineReader = (lines, start) => {
  if (lines[start]?.text[0] !== " " || !/^-+$/.test(lines[start + 1]?.text ?? "")) return undefined;
  const end = endOfRun(lines, start + 2, (text) => text[0] === " " || text === "");
  if (!isFooter(lines[end]?.text ?? "")) return { end };
  const cells = [lines[start] as Piece, ...lines.slice(start + 2, end)].map((line) => [slice(line, 0)]);
  return reading(lines, start, end, { grid: { cells, headerRows: 1 } });
};

const isMarkdownRule = (text = ""): boolean => /^[-|:\s]+$/.test(text) && text.includes("---") && text.includes("|");

function endOfTable(lines: readonly Piece[], start: number): number {
  const textAt = (at: number): string => lines[at]?.text ?? "";
  const [first, barsIn] = [textAt(start), (text: string): number => text.split(BARS).length];
  const width = barsIn(first);
  // A page break, or double spacing, puts an empty line between the rows of one table.
  const goesOnAfter = (gap: number): boolean => {
    const next = lines[gap + 1];
    if (!next || !isFramed(first) || barsIn(next.text) !== width) return false;
    if (isMarkdownRule(next.text)) return gap === start + 1;
    return !isMarkdownRule(textAt(gap + 2) || textAt(gap + 3)) && split(next, BARS).some(({ text }) => isAmount(text));
  };
  return endOfRun(lines, start + 1, (text, at) => {
    if (text === "") return goesOnAfter(at);
    if (at > start + 1 && isMarkdownRule(textAt(at + 1)) && isMarkdownRule(textAt(start + 1))) return false;
    if (isRule(text) || (isEllipsis(text.trim()) && HAS_BAR.test(textAt(at + 1)))) return true;
    // A line beside a framed table may have a bar in it, as a title or a note.
    return HAS_BAR.test(text) && (isRule(first) || isFramed(text) === isFramed(first) || barsIn(text) === width);
  });
}

export const readRuled: LineReader = (lines, start) => {
  const first = (lines[start] as Piece).text;
  if (!HAS_BAR.test(first) && !(/^\s*[+┌┏╔╒╭]/.test(first) && isRule(first))) return undefined;
  const end = endOfTable(lines, start);
  const block = lines.slice(start, end).filter(({ text }) => text);
  if (block.every(({ text }) => isRule(text))) return { end };
  if (block.length === 1) return readLine(lines, start);
  return reading(lines, start, end, { grid: gridOf(block) });
};
