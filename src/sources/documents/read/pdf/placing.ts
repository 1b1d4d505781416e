/** Puts phrases into the columns of an unruled table. */

import { isFigure } from "../figures.js";
import { areAligned, covered, type Extent, joined, type Line, overlapOf, type Phrase, runsOf } from "./geometry.js";
import { wordsOf } from "./phrases.js";

/** The column that an extent overlaps most, or else is nearest to. */
export function nearestColumn(columns: readonly Extent[], extent: Extent): number {
  const overlaps = columns.map((column) => overlapOf(column, extent));
  return overlaps.indexOf(Math.max(...overlaps));
}

export const columnsUnder = (columns: readonly Extent[], extent: Extent): number[] =>
  columns.flatMap((column, at) => (overlapOf(column, extent) > 1 ? at : []));

/** A figure that is centred over two columns juts out of one. Returns 1 if to the right, -1 if to the left, or 0. */
export function leanOf(phrase: Phrase, columns: readonly Extent[]): number {
  const at = nearestColumn(columns, phrase);
  const column = columns[at] as Extent;
  if (!isFigure(phrase.text) || overlapOf(column, phrase) <= 0 || areAligned(phrase, column, phrase.size * 0.7))
    return 0;
  const lean = phrase.right > column.right ? 1 : phrase.left < column.left ? -1 : 0;
  return Math.min(at, at + lean) > 0 && columns[at + lean] ? lean : 0;
}

/** Cells that are set so close that they came as one phrase: each part lines up with a column of its own. */
export function splitByColumn(phrase: Phrase, columns: readonly Extent[]): Phrase[] | undefined {
  const columnOf = (part: Extent): number => nearestColumn(columns, part);
  const parts = runsOf(wordsOf(phrase), (word, [first]) => columnOf(word) === columnOf(first as Phrase)).map((run) =>
    joined(run),
  );
  const fits = (part: Phrase, at: number): boolean =>
    areAligned(part, columns[columnOf(part)] as Extent, part.size * 0.55) && (at === 0 || !/^\p{Ll}/u.test(part.text));
  return parts.length > 1 && parts.every(fits) ? parts : undefined;
}

/**
 * The body's columns, set right by the header's lowest line. It adds a column whose cells are all empty, and takes out
 * one that is only a figure centred between two others.
 */
export function headedColumns(body: readonly Extent[], lowest: Line | undefined, rows: readonly Line[]): Extent[] {
  const headings = lowest?.phrases ?? [];
  const isOverNothing = (phrase: Phrase): boolean => {
    const nearest = body[nearestColumn(body, phrase)] as Extent;
    const own = overlapOf(phrase, nearest);
    return own <= 0 && headings.some((other) => overlapOf(other, nearest) > own);
  };
  const columns = covered([...body, ...headings.filter(isOverNothing)]);
  const headed = new Set(headings.map((one) => nearestColumn(columns, one)));
  const has = (line: Line, at: number): boolean =>
    line.phrases.some((one) => overlapOf(one, columns[at] as Extent) > 0);
  const isStray = (at: number): boolean =>
    at > 1 &&
    !headed.has(at) &&
    [at - 1, at + 1].every((side) => headed.has(side) && rows.every((row) => !(has(row, at) && has(row, side))));
  return columns.filter((_, at) => !isStray(at));
}

/** A phrase that spans columns, or lies between two, is in each. A label only runs on into the next. */
export function cellsOf(line: Line, columns: readonly Extent[]): Phrase[][] {
  const cells = columns.map((): Phrase[] => []);
  for (const phrase of line.phrases) {
    const under = columnsUnder(columns, phrase);
    const parts = under.length > 1 && line.phrases.length + (under[0] as number) > 1 && splitByColumn(phrase, columns);
    const next = columns.findIndex(({ left }) => left > phrase.left);
    const isBetween = under.length === 0 && next > 1;
    const beside = (under[0] as number) + (under.length === 1 ? leanOf(phrase, columns) : 0);
    const isLeaning = beside !== under[0] && !line.phrases.some((other) => nearestColumn(columns, other) === beside);
    const spanned = isBetween
      ? [next - 1, next]
      : under[0] === 0
        ? [0]
        : isLeaning && under.length === 1
          ? [...under, beside]
          : under;
    if (parts) for (const part of parts) cells[nearestColumn(columns, part)]?.push(part);
    else for (const at of spanned.length > 0 ? spanned : [nearestColumn(columns, phrase)]) cells[at]?.push(phrase);
  }
  return cells;
}
