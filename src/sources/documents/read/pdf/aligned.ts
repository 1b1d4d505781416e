/** Finds the tables in a column of lines by how their phrases line up. */

import { isFigure, isMarker, UNREAD } from "../figures.js";
import {
  type Body,
  bodyFrom,
  hasAmount,
  headerEnd,
  isHeader,
  isSplit,
  LONE_LINES,
  MOST_COLUMNS,
  startAbove,
} from "./extent.js";
import {
  areAligned,
  around,
  type Extent,
  isLevel,
  joined,
  type Layout,
  type Line,
  lineOf,
  overlapOf,
  type Phrase,
  type Rectangle,
  runsOf,
  widthOf,
} from "./geometry.js";
import { headerOf } from "./header.js";
import { cellsOf, columnsUnder, headedColumns, nearestColumn } from "./placing.js";
import { leadingOf, type Placed, rowsOf } from "./rows.js";

const HEADER_LINES = 10;

/** A table's lines are from `start` and before `end`. */
interface Found {
  readonly start: number;
  readonly end: number;
  /** Absent for rows that cannot be read with certainty. */
  readonly layout?: Layout | undefined;
}

type Finder = (lines: readonly Line[], floor: number, seed: number, rules: readonly Rectangle[]) => Found | undefined;

/** A currency sign goes with the figure that follows it, a clause's number with its words, and a field's name with its value. */
function tidied(line: Line): Line {
  const [first, second, third] = line.phrases;
  if (first && second && !third && isMarker(first.text) && !isFigure(second.text))
    return lineOf([joined(line.phrases)]);
  const isSign = ({ text }: Phrase): boolean => /^[A-Z]{0,2}\p{Sc}$/u.test(text);
  const runs = runsOf(
    line.phrases.filter(({ text }) => !/^(?:\. ?){2,}$/.test(text)),
    ({ text, left, size }, run) => {
      const before = run.at(-1) as Phrase;
      return isSign(before)
        ? /^[\d(−–—-]/.test(text)
        : !!third && before.text.endsWith(":") && left - before.right < size * 1.5;
    },
  );
  const phrases = runs.map((run) =>
    joined(
      run,
      run
        .map((one) => (isSign(one) ? one.text : `${one.text} `))
        .join("")
        .trim(),
    ),
  );
  return phrases.length > 0 ? lineOf(phrases) : line;
}

/** Tells whether a rule runs right across the table just above a line. */
function ruleFinder(lines: readonly Line[], { columns }: Body, rules: readonly Rectangle[]): (at: number) => boolean {
  const whole = { left: (columns[0] as Extent).left, right: (columns.at(-1) as Extent).right };
  const across = rules.filter((rule) => isLevel(rule) && overlapOf(rule, whole) > widthOf(whole) * 0.9);
  return (at) => across.some(({ top }) => top > (lines[at - 1]?.baseline ?? top) && top < (lines[at]?.baseline ?? top));
}

/** The lines from `first` in their columns, with any below the body on which its last row's cells wrap. */
function placedFrom(lines: readonly Line[], first: number, body: Body, rules: readonly Rectangle[]): Placed[] {
  const isUnderRule = ruleFinder(lines, body, rules);
  const place = (line: Line, at: number): Placed => ({
    ...line,
    cells: cellsOf(line, body.columns),
    isUnderRule: isUnderRule(first + at),
  });
  const placed = lines.slice(first, body.end).map(place);
  for (const next of lines.slice(body.end, body.end + LONE_LINES)) {
    const [recent, line] = [placed.slice(-LONE_LINES), place(next, placed.length)];
    const isLone = !isSplit(next) && columnsUnder(body.columns, next).length < 2;
    if (!isLone || rowsOf([...recent, line]).length > rowsOf(recent).length) break;
    placed.push(line);
  }
  return placed;
}

/** A row's figures may be on its last line. If rows are set apart, it starts after the gap or the rule. */
function rowStart(lines: readonly Line[], start: number, at: number, body: Body, rules: readonly Rectangle[]): number {
  const isUnderRule = ruleFinder(lines, body, rules);
  const placed = placedFrom(lines, at, body, rules);
  const leading = leadingOf(placed) ?? (placed.some((line) => line.isUnderRule) ? (lines[at] as Line).size : 0);
  let first = at;
  while (
    first > start &&
    !isUnderRule(first) &&
    (lines[first] as Line).baseline - (lines[first - 1] as Line).baseline < leading
  )
    first--;
  return first > start ? first : at;
}

const figuresAt: Finder = (lines, floor, seed, rules) => {
  if (!hasAmount(lines[seed] as Line)) return undefined;
  const body = bodyFrom(lines, seed);
  if (body.columns.length < 2 || body.columns.length > MOST_COLUMNS) return undefined;
  const start = startAbove(lines, floor, seed, body);
  if (isHeader(lines[seed] as Line, body, start === seed)) return undefined;
  const first = rowStart(
    lines,
    start,
    headerEnd(lines, start, seed, body, ruleFinder(lines, body, rules)),
    body,
    rules,
  );
  const heads = lines.slice(start, first);
  const split = lines.slice(first, body.end).filter(isSplit);
  const isHeaded = heads.some(({ phrases }) => phrases.length >= Math.max(2, body.columns.length - 1));
  if (split.filter(hasAmount).length < 2 && !isHeaded) return undefined;
  const columns = headedColumns(body.columns, heads.at(-1), split);
  const placed = placedFrom(lines, first, { ...body, columns }, rules);
  const end = first + placed.length;
  // The numbers of a chart line up too, but they are scattered and have no labels.
  const filled = split.reduce((sum, { phrases }) => sum + phrases.length, 0) / split.length / columns.length;
  const labelled = split.filter(({ phrases }) => /\p{L}/u.test(phrases[0]?.text ?? ""));
  const isChart = filled < 0.7 && labelled.length * 2 < split.length;
  const header = isChart || heads.length > HEADER_LINES ? undefined : headerOf(heads, columns, rules);
  const rows = header && [...header, ...rowsOf(placed)];
  return {
    start,
    end,
    layout: rows && { ...around(lines.slice(start, end)), rows, columns, headerRows: header.length },
  };
};

/** With no figures, only firm edges and wide gaps tell a table from loosely set prose. */
const wordsAt: Finder = (lines, _floor, start, rules) => {
  const body = bodyFrom(lines, start);
  const { columns } = body;
  const isFirm = ({ phrases }: Line): boolean =>
    phrases.every(
      (one, at) =>
        areAligned(one, columns[nearestColumn(columns, one)] as Extent, 1.5) &&
        one.left - (phrases[at - 1]?.right ?? -Infinity) > one.size,
    );
  const split = lines.slice(start, body.end).filter(isSplit);
  if (columns.length < 2 || split.length < 3 || split.filter(isFirm).length < split.length * 0.8) return undefined;
  const placed = placedFrom(lines, start, body, rules);
  return { start, end: start + placed.length, layout: { ...around(placed), rows: rowsOf(placed), columns } };
};

/** Figures side by side that are in no table, as in a chart, would read as if they belonged to any word near them. */
function withoutLooseFigures(line: Line, isRow = false): Line {
  const figures = line.phrases.filter(({ text }) => isFigure(text));
  const loose = figures.filter((one) => one !== line.phrases[0] || !isMarker(one.text));
  if (!isRow && (loose.length < 2 || loose.length * 2 < line.phrases.length)) return line;
  return lineOf(line.phrases.map((one) => (loose.includes(one) ? { ...one, text: UNREAD } : one)));
}

function blocksOf(
  printed: readonly Line[],
  rules: readonly Rectangle[],
  [find, ...others]: readonly Finder[],
): (Line | Layout)[] {
  if (!find) return printed.map((line) => withoutLooseFigures(line));
  const lines = printed.map(tidied);
  const parts: (Line | Layout)[][] = [];
  let floor = 0;
  for (let seed = 0; seed < lines.length; seed++) {
    const found = seed >= floor && isSplit(lines[seed]) && find(lines, floor, seed, rules);
    if (!found) continue;
    const { start, end, layout } = found;
    parts.push(blocksOf(printed.slice(floor, start), rules, others));
    parts.push(layout ? [layout] : printed.slice(start, end).map((line) => withoutLooseFigures(line, true)));
    floor = end;
  }
  return [...parts.flat(), ...blocksOf(printed.slice(floor), rules, others)];
}

export function withAlignedTables(lines: readonly Line[], drawn: readonly Rectangle[]): (Line | Layout)[] {
  // A typewritten table is ruled with dashes.
  const isRule = ({ text }: Line): boolean => /^[-=_ ]{4,}$/.test(text);
  const typed = lines.filter(isRule).flatMap(({ phrases }) => phrases);
  const rules = [
    ...drawn,
    ...typed.map(({ left, right, baseline }) => ({ left, right, top: baseline, bottom: baseline })),
  ];
  return blocksOf(
    lines.filter((line) => !isRule(line)),
    rules,
    [figuresAt, wordsAt],
  );
}
