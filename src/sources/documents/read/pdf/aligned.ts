/** Finds the tables in a column of lines by how their phrases line up. */

import { placedFrom, rowStart, ruleFinder } from "./body.js";
import { bodyFrom, hasAmount, headerEnd, isHeader, isSplit, MOST_COLUMNS, startAbove } from "./extent.js";
import { areAligned, around, type Extent, type Layout, type Line, type Rectangle } from "./geometry.js";
import { headerOf } from "./header.js";
import { tidied, withoutLooseFigures } from "./lines.js";
import { headedColumns, nearestColumn } from "./placing.js";
import { rowsOf } from "./rows.js";

const HEADER_LINES = 10;

/** A table's lines are from `start` and before `end`. */
interface Found {
  readonly start: number;
  readonly end: number;
  /** Absent for rows that cannot be read with certainty. */
  readonly layout?: Layout | undefined;
}

type Finder = (lines: readonly Line[], floor: number, seed: number, rules: readonly Rectangle[]) => Found | undefined;

const figuresAt: Finder = (lines, floor, seed, rules) => {
  if (!hasAmount(lines[seed] as Line)) return undefined;
  const body = bodyFrom(lines, seed);
  if (body.columns.length < 2 || body.columns.length > MOST_COLUMNS) return undefined;
  const start = startAbove(lines, floor, seed, body);
  if (isHeader(lines[seed] as Line, body, start === seed)) return undefined;
  const headed = headerEnd(lines, start, seed, body, ruleFinder(lines, body, rules));
  const first = rowStart(lines, start, headed, body, rules);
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

function blocksOf(
  printed: readonly Line[],
  rules: readonly Rectangle[],
  [find, ...others]: readonly Finder[],
): (Line | Layout)[] {
  if (!find) return [...printed];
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
