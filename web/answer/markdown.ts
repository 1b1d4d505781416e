/** A draft as the gate reads it, with the gate's own reader, so that what is shown is what was checked. */

import { type Block as ReadBlock, readBlocks } from "../../src/gate/draft/blocks.js";
import { readVisible, sourceOffset } from "../../src/gate/draft/visible.js";
import { matchEnd } from "../../src/gate/values/characters.js";
import type { Span } from "./spans.js";

export interface Style extends Span {
  readonly style: "strong" | "em" | "code";
}

export interface Line {
  readonly text: string;
  /** Each character's offset in the Markdown. */
  readonly offsets: readonly number[];
  readonly styles: readonly Style[];
}

export interface TextBlock {
  readonly kind: "paragraph" | "heading" | "quote";
  readonly line: Line;
  /** How many lists it is inside, and its bullet or number. */
  readonly depth: number;
  readonly marker: string | undefined;
}

/** The first row is the header. */
export interface TableBlock {
  readonly kind: "table";
  readonly rows: Line[][];
}

export type Block = TextBlock | TableBlock;

const EMPHASIS = /`+|\*{1,2}|_{1,2}/g;
const SPELLING = /\\[!-/:-@[-`{-~]|&#?\w+;/y;
const WRAP = /\r?\n[ \t>]*/y;
const DEEPEST_LIST = 6;

/** Pairs the emphasis marks that the gate passed over. One with no partner is an ordinary character. */
function emphasisIn(source: string, { start, end }: Span, isMarkup: (at: number) => boolean): [Span, Span][] {
  const pairs: [Span, Span][] = [];
  const opened = new Map<string, Span>();
  for (const { index, 0: written } of source.slice(start, end).matchAll(EMPHASIS)) {
    const mark = { start: start + index, end: start + index + written.length };
    if (!isMarkup(mark.start)) continue;
    const touches = (at: number): boolean => written[0] === "`" || /\S/.test(source.charAt(at));
    const opening = opened.get(written);
    if (opening && touches(mark.start - 1)) {
      pairs.push([opening, mark]);
      opened.delete(written);
    } else if (touches(mark.end)) opened.set(written, mark);
  }
  return pairs;
}

const styleOf = (mark: string): Style["style"] => (mark[0] === "`" ? "code" : mark.length > 1 ? "strong" : "em");

/** Links and HTML stay as they were typed: a reviewer sees every target, and nothing is fetched or followed. */
function lineOf(source: string, span: Span): Line {
  const typed = source.slice(span.start, span.end);
  const start = span.end - typed.trimStart().length;
  const end = start + typed.trim().length;
  const visible = readVisible(source.slice(start, end), start, undefined);
  const read = new Map(visible.text.split("").map((character, at) => [sourceOffset(visible, at), character]));
  const pairs = emphasisIn(source, { start, end }, (at) => !read.has(at));
  const marks = new Map(pairs.flat().map((mark) => [mark.start, mark.end]));

  let text = "";
  const offsets: number[] = [];
  for (let at = start; at < end; ) {
    // An escape or a character reference is one character, read where it starts.
    const spelled = read.has(at) && !read.has(at + 1) ? matchEnd(SPELLING, source, at) : undefined;
    if (!marks.has(at)) {
      text += spelled ? read.get(at) : source[at]?.replace("\r", "\n");
      offsets.push(at);
    }
    at = marks.get(at) ?? spelled ?? matchEnd(WRAP, source, at) ?? at + 1;
  }
  const styles = pairs.map(([opening, closing]) => ({
    ...visibleSpan({ offsets }, { start: opening.end, end: closing.start }),
    style: styleOf(source.slice(opening.start, opening.end)),
  }));
  return { text, offsets, styles };
}

function textBlock(source: string, block: ReadBlock): TextBlock {
  const opening = source.slice(block.lineStart, block.start);
  const marker = block.kind === "item" ? opening.replace(/[\s>]/g, "").replace(/^[-*+]$/, "•") : undefined;
  return {
    kind: block.kind === "heading" ? "heading" : opening.includes(">") ? "quote" : "paragraph",
    line: lineOf(source, block),
    depth: marker ? Math.min(DEEPEST_LIST, 1 + (block.depth >> 1)) : 0,
    marker,
  };
}

export function readMarkdown(source: string): Block[] {
  const tables = new Map<readonly Span[], TableBlock>();
  const linesOf = (cells: readonly Span[]): Line[] => cells.map((cell) => lineOf(source, cell));
  return readBlocks(source).flatMap((block): Block | [] => {
    const { headers, cells = [] } = block;
    if (!headers) return textBlock(source, block);
    if (tables.get(headers)?.rows.push(linesOf(cells))) return [];
    const table: TableBlock = { kind: "table", rows: [linesOf(headers), linesOf(cells)] };
    tables.set(headers, table);
    return table;
  });
}

/** The part of a line that a span of the Markdown became. It is empty if the span lies elsewhere or is all markup. */
export function visibleSpan({ offsets }: Pick<Line, "offsets">, { start, end }: Span): Span {
  const firstFrom = (offset: number): number => {
    let [low, high] = [0, offsets.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((offsets[middle] as number) < offset) low = middle + 1;
      else high = middle;
    }
    return low;
  };
  return { start: firstFrom(start), end: firstFrom(end) };
}

export function isVisible(blocks: readonly Block[], span: Span): boolean {
  const shows = (line: Line): boolean => {
    const { start, end } = visibleSpan(line, span);
    return start < end;
  };
  return blocks.some((block) =>
    block.kind === "table" ? block.rows.some((row) => row.some(shows)) : shows(block.line),
  );
}
