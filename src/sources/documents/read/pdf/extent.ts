/** Finds where an unruled table starts and ends, and where its header gives way to its rows. */

import { isCaption, isFigure, isFiller, isPeriod, isScaleNote } from "../figures.js";
import { covered, type Extent, type Line, type Phrase, widthOf } from "./geometry.js";
import { columnsUnder, leanOf, nearestColumn, splitByColumn } from "./placing.js";
import { cellText } from "./rows.js";

/** Lines with one phrase, such as a section's name or a wrapped cell, that may stand between two rows. */
export const LONE_LINES = 8;
export const MOST_COLUMNS = 64;

export interface Body {
  readonly end: number;
  readonly columns: readonly Extent[];
  /** Those of the columns that have amounts. */
  readonly figures: ReadonlySet<number>;
}

function isAmount(phrase: Phrase): boolean {
  const text = cellText([phrase]);
  return isFigure(text) && !isPeriod(text);
}

export const isSplit = (line: Line | undefined): boolean => (line?.phrases.length ?? 0) > 1;
export const hasAmount = (line: Line): boolean => line.phrases.slice(1).some(isAmount);
const hasPeriod = (line: Line): boolean => line.phrases.slice(1).some(({ text }) => isPeriod(text));
const dropBetween = (upper: Line, lower: Line): number => (lower.baseline - upper.baseline) / lower.size;
const isNear = (upper: Line, lower: Line): boolean => dropBetween(upper, lower) < 3.6;

/** In how many of the columns of figures a line has words or years, as a header has. */
function headingsIn({ phrases }: Line, { columns, figures }: Body): number {
  const heads = phrases.filter((phrase) => !isAmount(phrase) && !isFiller(phrase.text));
  return heads.filter((one) => one.left > (columns[0] as Extent).right && figures.has(nearestColumn(columns, one)))
    .length;
}

/** A header may have amounts too: among words or, at a table's top, as 1, 2, 3 or beside an empty corner. */
export function isHeader(line: Line, body: Body, isTop: boolean): boolean {
  const [first, ...others] = line.phrases as [Phrase];
  const counts =
    others.length > 2 && others.every(({ text }: Phrase, at) => Number(text) === Number(line.phrases[1]?.text) + at);
  const isCornered = first.left > (body.columns[0] as Extent).right;
  return headingsIn(line, body) * 3 > body.figures.size || (isTop && (counts || isCornered));
}

function grownBy(phrases: readonly Phrase[], end: number, { columns: before, figures }: Omit<Body, "end">): Body {
  const columns = covered([...before, ...phrases]);
  const amounts = [...before.filter((_, at) => figures.has(at)), ...phrases.filter(isAmount)];
  return { end, columns, figures: new Set(amounts.map((one) => nearestColumn(columns, one)).filter((at) => at > 0)) };
}

/** From the row at `seed`, takes the lines below for as long as they keep to the same columns. */
export function bodyFrom(lines: readonly Line[], seed: number): Body {
  const first = lines[seed] as Line;
  let body = grownBy(first.phrases, seed + 1, { columns: [], figures: new Set() });
  for (let at = seed + 1; at < lines.length && at - body.end <= LONE_LINES; at++) {
    const [above, line, { columns, figures }] = [lines[at - 1] as Line, lines[at] as Line, body];
    if (!isNear(above, line) || isCaption(line.text) || columns.length > MOST_COLUMNS) break;
    const bridges = (phrase: Phrase): boolean => columnsUnder(columns, phrase).length > 1;
    if (!isSplit(line)) {
      const isProse = bridges(line) && (widthOf(line) > widthOf(first) * 0.75 || line.text.endsWith("."));
      if (isProse) break;
      continue;
    }
    const phrases = line.phrases.flatMap((one) => (bridges(one) && splitByColumn(one, columns)) || one);
    const isSparse = phrases.length < columns.length;
    const fitting = phrases.filter((phrase) => !bridges(phrase) && !(isSparse && leanOf(phrase, columns)));
    const grown = grownBy(fitting, at + 1, body);
    const places = fitting.filter(isAmount).map((phrase) => nearestColumn(grown.columns, phrase));
    const hasMerged = fitting.length < phrases.length;
    const isAstray = hasMerged
      ? figures.size === 0 || (bridges(phrases[0] as Phrase) && phrases.length < 3)
      : !hasAmount(line) && fitting.slice(1).every((phrase) => columnsUnder(columns, phrase).length === 0);
    const isSetOff = dropBetween(above, line) > 2.2 || hasPeriod(line);
    const isNewHeader = figures.size > 0 && !hasAmount(line) && isSetOff && headingsIn(line, body) >= figures.size;
    if (isAstray || isNewHeader || new Set(places).size < places.length) break;
    body = grown;
  }
  return body;
}

/** The first line of the table whose first row of figures is at `seed`. It is never before `floor`. */
export function startAbove(lines: readonly Line[], floor: number, seed: number, { columns }: Body): number {
  const [stub, second] = columns as [Extent, Extent];
  let start = seed;
  for (let at = seed - 1; at >= floor && start - at <= LONE_LINES; at--) {
    const line = lines[at] as Line;
    const first = line.phrases[0] as Phrase;
    const isLabelled = first.left < stub.right;
    if (!isNear(line, lines[at + 1] as Line) || isCaption(line.text) || (isLabelled && first.right > second.left + 1))
      break;
    // A lone line in the first column is a section's name only if a header is found above it.
    if (isSplit(line)) {
      const isHeaded = start < seed && !lines[start]?.phrases.some(({ left }) => left < stub.right);
      if (start - at > 1 && isHeaded && isLabelled) break;
      start = at;
    } else if (!isLabelled) {
      const isOverFigures = first.left > (stub.right + second.left) / 2 - first.size * 6 || first.right > second.left;
      if (!isOverFigures || isScaleNote(line.text) || (start === seed && columns.length > 2)) {
        if (start < seed) break;
      } else if (start === at + 1 || start === seed) start = at;
    }
  }
  return start;
}

/**
 * Where the header ends. Not all that is above the first figures is header: a section's name is not, nor a row that has
 * words for figures ("Basic, Free").
 */
export function headerEnd(
  lines: readonly Line[],
  start: number,
  seed: number,
  { columns }: Body,
  isUnderRule: (at: number) => boolean,
): number {
  const labelAt = (at: number) => lines[at]?.phrases.find((one) => one.left < (columns[0] as Extent).right);
  const isHeading = (at: number): boolean => isSplit(lines[at]) || !labelAt(at);
  let end = seed;
  while (end > start && !isHeading(end - 1)) end--;
  let isLabelled = false;
  for (let at = start; at < end; at++) {
    const line = lines[at] as Line;
    const startsLabel = /^[\p{Lu}\d]/u.test(labelAt(at)?.text ?? "");
    const isFull = (lines[at - 1] as Line | undefined)?.phrases.length === columns.length - 1 && at > start;
    const isRow = (isLabelled || (isFull && line.phrases.length === columns.length)) && startsLabel && !hasPeriod(line);
    const fontAt = (index: number) => lines[index]?.phrases.at(-1)?.font;
    const isSetAsBody = fontAt(at) === fontAt(seed) && fontAt(at) !== fontAt(at - 1);
    const isUnruled = !isUnderRule(end) && (isLabelled || at < end - 1);
    if (isRow && (isUnderRule(at) || isSetAsBody || isUnruled)) return at;
    isLabelled ||= startsLabel && isSplit(line);
  }
  return end;
}
