/** Sets an unruled table's lines in its columns. */

import { type Body, isSplit, LONE_LINES } from "./extent.js";
import { type Extent, isLevel, type Line, overlapOf, type Rectangle, widthOf } from "./geometry.js";
import { cellsOf, columnsUnder } from "./placing.js";
import { leadingOf, type Placed, rowsOf } from "./rows.js";

/** Tells whether a rule runs right across the table just above a line. */
export function ruleFinder(
  lines: readonly Line[],
  { columns }: Body,
  rules: readonly Rectangle[],
): (at: number) => boolean {
  const whole = { left: (columns[0] as Extent).left, right: (columns.at(-1) as Extent).right };
  const across = rules.filter((rule) => isLevel(rule) && overlapOf(rule, whole) > widthOf(whole) * 0.9);
  return (at) => across.some(({ top }) => top > (lines[at - 1]?.baseline ?? top) && top < (lines[at]?.baseline ?? top));
}

/** The lines from `first` in their columns, with any below the body on which its last row's cells wrap. */
export function placedFrom(lines: readonly Line[], first: number, body: Body, rules: readonly Rectangle[]): Placed[] {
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
export function rowStart(
  lines: readonly Line[],
  start: number,
  at: number,
  body: Body,
  rules: readonly Rectangle[],
): number {
  const isUnderRule = ruleFinder(lines, body, rules);
  const placed = placedFrom(lines, at, body, rules);
  const leading = leadingOf(placed) ?? (placed.some((line) => line.isUnderRule) ? (lines[at] as Line).size : 0);
  const dropTo = (line: number): number => (lines[line] as Line).baseline - (lines[line - 1] as Line).baseline;
  let first = at;
  while (first > start && !isUnderRule(first) && dropTo(first) < leading) first--;
  return first > start ? first : at;
}
