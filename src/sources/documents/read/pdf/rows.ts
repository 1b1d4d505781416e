/** Tells which of a table's printed lines make one row, where no rules say so. */

import { isFigure, isFiller } from "../figures.js";
import { type Line, type Phrase, runsOf, textOf } from "./geometry.js";

/** A line with its phrases sorted into the table's columns. */
export interface Placed extends Line {
  readonly cells: readonly (readonly Phrase[])[];
  readonly isUnderRule?: boolean;
}

const LEADER = /\s*(?:\. ?){3,}$|\s+\.\.$/;
const isValue = (cell: readonly Phrase[]): boolean => isFigure(textOf(cell).replace(LEADER, ""));
const stubOf = ({ cells }: Placed): Phrase | undefined => cells[0]?.[0];
const isStubOnly = ({ cells }: Placed): boolean => cells.slice(1).every((cell) => cell.length === 0);
const readsOn = (phrase: Phrase | undefined): boolean => /^[\p{Ll}&]|^\(\p{Ll}{2}/u.test(phrase?.text ?? "");
const isUnfinished = (cell: readonly Phrase[] = []): boolean =>
  /(?:[,/=&-]| (?:and|or|of|to|for|in|on|by|from|the|with|before|after))$/.test(textOf(cell));

/** A cell's lines as one text, without the dots that lead the eye to the next cell. */
export function cellText(cell: readonly Phrase[]): string {
  const text = cell.reduce((sum, { text }, at) => {
    const isBroken = at > 0 && (cell[at - 1] as Phrase).baseline < (cell[at] as Phrase).top && /\S[-–/]$/.test(sum);
    return at === 0 || isBroken ? sum + text : `${sum} ${text}`;
  }, "");
  return text.length > 200 ? text : text.replace(LEADER, "");
}

function usualPitch(lines: readonly Placed[]): number {
  const pitches = lines
    .flatMap((line, at) =>
      at > 0 && stubOf(line) && !isStubOnly(line) ? line.baseline - (lines[at - 1]?.baseline ?? 0) : [],
    )
    .sort((one, other) => one - other);
  return pitches[pitches.length >> 1] ?? 0;
}

/** The greatest drop between two lines of one row, if rows are set further apart than the lines within them. */
export function leadingOf(lines: readonly Placed[]): number | undefined {
  const drops = lines.slice(1).map((line, at) => ({ line, drop: line.baseline - (lines[at] as Placed).baseline }));
  const least = drops.reduce(
    (sofar, { line, drop }) => (drop > line.size * 0.9 ? Math.min(sofar, drop) : sofar),
    Infinity,
  );
  const leading = Math.min(least * 1.2, (lines[0]?.size ?? 0) * 1.65);
  const isOneRow = (run: readonly Placed[]): boolean =>
    run.filter((line) => stubOf(line) && !readsOn(stubOf(line)) && !isStubOnly(line)).length < 2 &&
    (run[0] as Placed).cells.every(
      (_, at) => at === 0 || run.filter(({ cells }) => isValue(cells[at] ?? [])).length < 2,
    );
  const runs = runsOf(lines, (line, run) => line.baseline - (run.at(-1) as Placed).baseline < leading);
  return runs.length > 1 && runs.length < lines.length && runs.every(isOneRow) ? leading : undefined;
}

export function rowsOf(lines: readonly Placed[], leading = leadingOf(lines)): Phrase[][][] {
  const pitch = usualPitch(lines);
  // Where every row starts in lower case, that shows nothing.
  const labels = lines.flatMap((line) => (!isStubOnly(line) && stubOf(line)) || []);
  const hasCapitals = labels.filter((label) => /^[\p{Lu}\d]/u.test(label.text)).length * 3 >= labels.length;
  const following = new Map(lines.map((line, at) => [line, lines[at + 1]]));

  function joins(line: Placed, row: readonly Placed[]): boolean {
    const last = row.at(-1) as Placed;
    const drop = line.baseline - last.baseline;
    const above = (column: number) => row.findLast(({ cells }) => cells[column]?.length)?.cells[column] ?? [];
    const isSecondValue = (cell: readonly Phrase[], column: number): boolean =>
      column > 0 && isValue(cell) && (isValue(above(column)) || isFiller(textOf(above(column))));
    if (line.isUnderRule || drop > line.size * 1.7 || line.cells.some(isSecondValue)) return false;
    const [stub, [head]] = [stubOf(line), above(0)];
    // A cell that is centred between two lines of its neighbour.
    if (drop < line.size * 0.8) return true;
    if (leading) {
      const isSection = stub && head && isStubOnly(line) && (stub.left < head.left - 1 || stub.font !== head.font);
      return drop < leading && (!isSection || readsOn(stub));
    }
    if (!stub)
      return line.cells.every((cell, column) => !isValue(cell) || isUnfinished(above(column)) || isStubOnly(last));
    if (!head) return false;
    const isTight = drop < pitch * 0.88 && stub.left > head.left - 1 && stub.font === head.font;
    const carriesOn = (hasCapitals && readsOn(stub)) || isUnfinished(above(0));
    if (line.cells.slice(1).some(isValue))
      return isStubOnly(last) && !head.text.endsWith(":") && (carriesOn || isTight);
    if (!isStubOnly(line)) return carriesOn || isTight;
    const next = following.get(line);
    const hangs = !isStubOnly(last) && stub.left > head.left + 1 && ((next && stubOf(next))?.left ?? 0) < stub.left - 1;
    return carriesOn || hangs || (isTight && !isStubOnly(last));
  }

  return runsOf(lines, joins).map((row) =>
    (row[0] as Placed).cells.map((_, column) => row.flatMap(({ cells }) => cells[column] ?? [])),
  );
}
