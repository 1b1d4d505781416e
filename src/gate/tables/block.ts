/** What the readers of printed data share. */

/** UTF-16 offsets in the text being read. */
export interface Span {
  readonly from: number;
  readonly to: number;
}

/** A line, or a cell. */
export interface Piece extends Span {
  readonly text: string;
  /** How far a row's label is set in. */
  readonly indent?: number;
}

const INDENT = /(?:padding-left|margin-left|text-indent)\s*:\s*(-?[\d.]+)(r?em)?/gi;

/** In spaces, as a style gives it. */
export const indentIn = (style: string): number =>
  [...style.matchAll(INDENT)].reduce((sum, [, length, em]) => sum + (Number(length) * (em ? 4 : 1 / 3) || 0), 0);

/** The spaces that a cell opens with, of the kinds that markup keeps. */
export const spacesIn = (markup: string): number =>
  /^\s*((?:&(?:nb|em|en)sp;|&#160;)*)/.exec(markup)?.[1]?.split(";").slice(1).length ?? 0;

/** Without the white space at its end. */
export interface Line extends Piece {
  readonly trailingTabs: number;
}

/** A JSON value, with where it and each of its members was printed. */
export interface Printed extends Span {
  readonly value: unknown;
  readonly members?: ReadonlyMap<string, Printed>;
}

export interface PrintedGrid {
  readonly cells: readonly (readonly Piece[])[];
  /** Undefined where the format does not mark its header. */
  readonly headerRows?: number | undefined;
  readonly caption?: string | undefined;
  readonly truncated?: boolean;
  readonly totalRows?: number | undefined;
}

/** A stretch that is not prose. With neither a grid nor data, it looks like rows and cannot be read as rows. */
export interface Block extends Span {
  readonly grid?: PrintedGrid | undefined;
  readonly data?: Printed | undefined;
}

/** What a reader made of the lines up to `end`. With no block they are not in its form, and it need not look again. */
export interface Reading {
  readonly end: number;
  readonly block?: Block;
}

export type LineReader = (lines: readonly Line[], start: number) => Reading | undefined;

export function linesOf(text: string): Line[] {
  let from = 0;
  return text.split("\n").map((whole) => {
    // The marks of a quotation in Markdown are only an indent.
    const line = (whole[0] === ">" ? whole.replace(/^[> ]+/, ({ length }) => " ".repeat(length)) : whole).trimEnd();
    const trailingTabs = whole === line ? 0 : whole.slice(line.length).split("\t").length - 1;
    const piece = { text: line, from, to: from + line.length, trailingTabs };
    from += whole.length + 1;
    return piece;
  });
}

/** Part of a line, without the spaces around it. */
export function slice(line: Piece, start: number, end?: number): Piece {
  const padded = line.text.slice(start, end).trimEnd();
  const text = padded.trimStart();
  const to = Math.min(line.from + start + padded.length, line.to);
  return { text, from: to - text.length, to };
}

/** The pieces between the matches of a global pattern. */
export function split(line: Piece, separator: RegExp): Piece[] {
  const pieces: Piece[] = [];
  let start = 0;
  for (const { index, 0: mark } of line.text.matchAll(separator)) {
    pieces.push(slice(line, start, index));
    start = index + mark.length;
  }
  pieces.push(slice(line, start));
  return pieces;
}

/** A cell that was printed over several lines. */
export function joined(upper: Piece, lower: Piece | undefined): Piece {
  if (!lower?.text) return upper;
  return upper.text ? { text: `${upper.text} ${lower.text}`, from: upper.from, to: lower.to } : lower;
}

/** The first line from `start` that does not belong. */
export function endOfRun(
  lines: readonly Piece[],
  start: number,
  belongs: (text: string, at: number) => boolean,
): number {
  let end = start;
  while (end < lines.length && belongs((lines[end] as Piece).text, end)) end++;
  return end;
}

export function reading(
  lines: readonly Piece[],
  start: number,
  end: number,
  content: Omit<Block, keyof Span>,
): Reading {
  return { end, block: { from: (lines[start] as Piece).from, to: (lines[end - 1] as Piece).to, ...content } };
}

export function printedList(members: readonly Printed[], from: number, to: number): Printed {
  const value = members.map((member) => member.value);
  return { value, from, to, members: new Map(members.map((member, at) => [String(at), member])) };
}

export function printedRecord(members: ReadonlyMap<string, Printed>, from: number, to: number): Printed {
  return { value: Object.fromEntries(Array.from(members, ([key, { value }]) => [key, value])), from, to, members };
}

/** Four words with a full stop, or a dozen without. */
export const isSentence = (text: string): boolean =>
  text.split(/\s+/, 12).length >= (/(?<!\.)[.!?]["')]?$/.test(text) ? 4 : 12);
