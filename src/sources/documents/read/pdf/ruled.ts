/** Finds the tables whose columns are divided by drawn rules. A missing rule is a merged cell. */

import { isFigure } from "../figures.js";
import {
  around,
  covered,
  isLevel,
  type Layout,
  linesOf,
  middleOf,
  type Phrase,
  type Rectangle,
  runsOf,
  type Sheet,
} from "./geometry.js";
import { wordsOf } from "./phrases.js";
import { cellText, type Placed, rowsOf } from "./rows.js";

/** In points. Rules this near touch, or are a double rule. */
const SLACK = 3;
/** A page with more rules than this is a drawing. */
const MOST_RULES = 2000;

const touches = (one: Rectangle, other: Rectangle): boolean =>
  one.left - SLACK <= other.right &&
  other.left - SLACK <= one.right &&
  one.top - SLACK <= other.bottom &&
  other.top - SLACK <= one.bottom;

function latticesOf(rules: readonly Rectangle[]): Rectangle[][] {
  const [level, upright] = [new Set(rules.filter(isLevel)), new Set(rules.filter((rule) => !isLevel(rule)))];
  return Array.from(upright).flatMap((first) => {
    if (!upright.delete(first)) return [];
    const lattice = [first];
    for (const rule of lattice) {
      const across = isLevel(rule) ? upright : level;
      for (const other of across) if (touches(rule, other) && across.delete(other)) lattice.push(other);
    }
    return [lattice];
  });
}

const placesOf = (values: readonly number[]): number[] =>
  covered(
    values.map((value) => ({ left: value, right: value })),
    SLACK,
  ).map(middleOf);

/** The index of the last place that is not beyond a value. */
function indexIn(places: readonly number[], value: number): number {
  let [low, high] = [0, places.length - 1];
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    if ((places[middle] as number) <= value) low = middle;
    else high = middle;
  }
  return low;
}

const heightOf = ({ baseline, size }: Phrase): number => baseline - size * 0.3;

/** Between two level rules there may be one row of wrapped cells, or many rows. */
function rowsIn(band: readonly (readonly Phrase[])[]): readonly (readonly (readonly Phrase[])[])[] {
  const columnOf = new Map(band.flatMap((cell, column) => cell.map((phrase) => [phrase, column] as const)));
  const lines = linesOf([...columnOf.keys()]).map(
    (line): Placed => ({
      ...line,
      cells: band.map((_, column) => line.phrases.filter((phrase) => columnOf.get(phrase) === column)),
    }),
  );
  const rows = rowsOf(lines);
  const hasFigure = (column: number) => (row: readonly Phrase[][]) =>
    row[0]?.length && isFigure(cellText(row[column] ?? []));
  return band.some((_, column) => column > 0 && rows.filter(hasFigure(column)).length > 1) ? rows : [band];
}

/** The bars of a chart leave spaces that are no rectangles. */
function hasBentCell(band: readonly unknown[], at: number, bands: readonly (readonly unknown[])[]): boolean {
  const above = bands[at - 1] ?? [];
  const changesWidth = (column: number, side: number): boolean =>
    (band[side] === band[column]) !== (above[side] === above[column]);
  return band.some(
    (cell, column) => cell === above[column] && [column - 1, column + 1].some((side) => changesWidth(column, side)),
  );
}

function layoutOf(lattice: readonly Rectangle[], phrases: readonly Phrase[]): Layout | undefined {
  const whole = around(lattice);
  const [level, upright] = [lattice.filter(isLevel), lattice.filter((rule) => !isLevel(rule))];
  const xs = placesOf([whole.left, whole.right, ...upright.map(({ left }) => left)]);
  const ys = placesOf([whole.top, whole.bottom, ...level.map(({ top }) => top)]);
  if (xs.length < 3 || ys.length < 2) return undefined;
  const columns = xs.slice(1).map((right, at) => ({ left: xs[at] as number, right }));
  const bands: Phrase[][][] = [];
  for (const [band, y] of ys.slice(0, -1).entries()) {
    const middle = (y + (ys[band + 1] as number)) / 2;
    const walls = upright.filter(({ top, bottom }) => top < middle && middle < bottom);
    const roofs = level.filter(({ top }) => Math.abs(top - y) <= SLACK);
    const cells: Phrase[][] = [];
    for (const [at, column] of columns.entries()) {
      const isWalled = walls.some(({ left }) => Math.abs(left - column.left) <= SLACK);
      const isRoofed = roofs.some(({ left, right }) => left < middleOf(column) && middleOf(column) < right);
      cells.push((isWalled ? undefined : cells[at - 1]) ?? (isRoofed ? undefined : bands[band - 1]?.[at]) ?? []);
    }
    bands.push(cells);
  }
  if (bands.some(hasBentCell)) return undefined;
  for (const phrase of linesOf(phrases).flatMap((line) => line.phrases)) {
    const cells = bands[indexIn(ys, heightOf(phrase))] as Phrase[][];
    const cellAt = (x: number) => cells[indexIn(xs, x)] as Phrase[];
    const parts = cellAt(phrase.left + 1) === cellAt(phrase.right - 1) ? [phrase] : wordsOf(phrase);
    for (const part of parts) cellAt(middleOf(part)).push(part);
  }
  // Where only the header has upright rules, or a frame surrounds a chart, the rules do not show the cells.
  const isCrowded = (cell: readonly Phrase[]): boolean =>
    runsOf(cell, (phrase, run) => phrase.left - (run.at(-1) as Phrase).right > phrase.size).some(
      (run) => run.filter(({ text }) => isFigure(text)).length > 1,
    );
  const rows = bands
    .flatMap((band, at) => {
      const isShared = band.some(
        (cell, column) => bands[at - 1]?.[column] === cell || bands[at + 1]?.[column] === cell,
      );
      return isShared ? [band] : rowsIn(band);
    })
    .filter((row) => row.some((cell) => cell.length > 0));
  const wide = rows.filter((row) => new Set(row.filter((cell) => cell.length > 0)).size > 1);
  return wide.length > 0 && !bands.flat().some(isCrowded) ? { ...whole, rows, columns } : undefined;
}

/** The ruled tables, and the phrases that are in none. */
export function withRuledTables({ phrases, rules }: Sheet): (Phrase | Layout)[] {
  const tables: Layout[] = [];
  let rest = phrases;
  for (const lattice of rules.length > MOST_RULES ? [] : latticesOf(rules)) {
    if (lattice.filter(isLevel).length < 2) continue;
    const { left, right, top, bottom } = around(lattice);
    const isInside = (one: Phrase): boolean =>
      left < middleOf(one) && middleOf(one) < right && top < heightOf(one) && heightOf(one) < bottom;
    const table = layoutOf(lattice, rest.filter(isInside));
    if (!table) continue;
    tables.push(table);
    rest = rest.filter((phrase) => !isInside(phrase));
  }
  return [...rest, ...tables];
}
