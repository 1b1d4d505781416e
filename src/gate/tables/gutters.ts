/** Cuts lines into cells where white space runs down through all of them. */
import { enforceLimit } from "../request.js";
import { type Piece, slice, split } from "./block.js";
import { isEllipsis } from "./marks.js";

/** Typists put two spaces after a sentence. */
export const GAP = /\S(?: {3,}|(?<![\p{Ll})][.!?;:]) {2})\S/u;

export const cellsOf = (line: Piece): Piece[] => split(slice(line, 0), / {2,}/g);

const hasInk = (text: string, from: number, to = from + 1): boolean => text.slice(from, to).trim() !== "";

/** The offsets at which every line can be cut. */
export function findCuts(lines: readonly Piece[]): number[] {
  const inked = new Uint8Array(lines.reduce((most, { text }) => Math.max(most, text.length), 0));
  for (const { text } of lines) for (let at = 0; at < text.length; at++) if (text[at] !== " ") inked[at] = 1;
  const gutters = [...inked.keys()].filter((at) => !inked[at] && inked[at - 1]);
  enforceLimit("evidenceValues", lines.length * gutters.length);
  const isCut = (at: number, index: number): boolean => {
    const inLeft = ({ text }: Piece): boolean => hasInk(text, gutters[index - 1] ?? 0, at);
    const inRight = ({ text }: Piece): boolean => hasInk(text, at, gutters[index + 1] ?? text.length);
    // One space also parts two words, so it needs a flush edge on one side and a padded cell on the other.
    const isFlushLeft = lines.every((line) => hasInk(line.text, at - 1) || !inLeft(line));
    const isFlushRight = lines.every((line) => hasInk(line.text, at + 1) || !inRight(line));
    const isPadded = (side: number): boolean =>
      lines.some((line) => !hasInk(line.text, at + side) && inLeft(line) && inRight(line));
    const isIndex =
      index === 0 &&
      lines.length > 1 &&
      lines.every((line, row) => row > 0 === /^ *\d+ *$/.test(line.text.slice(0, at)));
    return (
      (isFlushLeft && isPadded(1)) ||
      (isFlushRight && isPadded(-1)) ||
      (isIndex && !inLeft(lines[0] as Piece) && /^0 /.test(lines[1]?.text ?? ""))
    );
  };
  return [0, ...gutters.filter((at, index) => !inked[at + 1] || isCut(at, index))];
}

export const cutAt = (lines: readonly Piece[], cuts: readonly number[]): Piece[][] =>
  lines.map((line) => {
    const dots = isEllipsis(line.text.trim()) ? slice(line, 0) : undefined;
    return cuts.map((at, column) => dots ?? slice(line, at, cuts[column + 1]));
  });

/** A rule in several strokes shows where each column starts. */
function cutsOfRule(rule: Piece | undefined, lines: readonly Piece[]): number[] | undefined {
  const cuts = [...(rule?.text.matchAll(/\S +(?=\S)/g) ?? [])].map(({ index, 0: { length } }) => index + length - 1);
  enforceLimit("evidenceValues", lines.length * cuts.length);
  const fits = cuts.length > 0 && lines.every(({ text }) => cuts.every((at) => !hasInk(text, at)));
  return fits ? [0, ...cuts] : undefined;
}

/** Two cells ran together, or a heading missed its figures and made a column of its own. */
export function isMisaligned(rows: readonly Piece[][]): boolean {
  if (rows.some((row) => row.some(({ text }) => GAP.test(text) && !isEllipsis(text)))) return true;
  const [header = [], ...body] = rows;
  const isUsed = header.map((_, at) => body.some((row) => row[at]?.text));
  const isUnnamed = (at: number): boolean => !!isUsed[at] && !header[at]?.text;
  return isUsed.some((used, at) => !used && (isUnnamed(at + 1) || (at > 1 && isUnnamed(at - 1))));
}

/** Lines that are not lined up can still be read if they all have as many cells. */
export function cutLines(lines: readonly Piece[], rule?: Piece): Piece[][] | undefined {
  const printed = lines.filter(({ text }) => text && !isEllipsis(text.trim()));
  const ruled = cutsOfRule(rule, printed);
  const rows = cutAt(lines, ruled ?? findCuts(printed));
  if (ruled || !isMisaligned(rows)) return rows;
  const loose = lines.map(cellsOf);
  const width = loose.at(-1)?.length;
  return loose.every((row) => row.length === width || !row[0]?.text) ? loose : undefined;
}
