/** Markdown as lines of visible text that remember where each character came from, so that bindings can be drawn. */

import MarkdownIt, { type Token } from "markdown-it";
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

// HTML, links and images stay as they were typed: a reviewer sees every target, and nothing is fetched or followed.
const parser = new MarkdownIt().disable([
  "link",
  "image",
  "autolink",
  "reference",
  "code",
  "strikethrough",
  "text_join",
]);

/** The parser gives no offsets inside a line. Its text comes in the source's order, so a cursor can follow along. */
class Cursor {
  at = 0;

  constructor(private readonly source: string) {}

  take(character: string): number {
    // Line breaks and indents are respelled, so there may be no such space to find.
    const found = character <= " " ? -1 : this.source.indexOf(character, this.at);
    if (found < 0) return this.at;
    this.at = found + 1;
    return found;
  }

  skip(markup: string): void {
    for (const character of markup) this.take(character);
  }
}

function lineOf(tokens: readonly Token[], cursor: Cursor): Line {
  let text = "";
  const offsets: number[] = [];
  const styles: Style[] = [];
  const opened: number[] = [];
  for (const { type, tag, nesting, markup, content } of tokens) {
    const start = text.length;
    if (type === "text_special") {
      cursor.skip(markup);
      for (let at = 0; at < content.length; at++) offsets.push(cursor.at - 1);
      text += content;
      continue;
    }
    const shown = type.endsWith("break") ? "\n" : content;
    cursor.skip(markup);
    for (let at = 0; at < shown.length; at++) offsets.push(cursor.take(shown[at] as string));
    text += shown;
    if (tag === "code") styles.push({ start, end: text.length, style: "code" });
    else if (nesting === 1) opened.push(start);
    else if (nesting === -1) styles.push({ start: opened.pop() ?? 0, end: start, style: tag as Style["style"] });
  }
  return { text, offsets, styles };
}

export function readMarkdown(source: string): Block[] {
  const lineStarts = [0, ...Array.from(source.matchAll(/\r\n?|\n/g), ({ index, 0: ending }) => index + ending.length)];
  const cursor = new Cursor(source);
  const blocks: Block[] = [];
  const inside: string[] = [];
  let marker: string | undefined;
  let table: TableBlock | undefined;

  function add(line: Line): void {
    const kind = inside.includes("heading") ? "heading" : inside.includes("blockquote") ? "quote" : "paragraph";
    blocks.push({ kind, line, marker, depth: inside.filter((name) => name === "list_item").length });
    marker = undefined;
  }

  for (const token of parser.parse(source, {})) {
    const { type, map, info, markup, nesting } = token;
    if (map) cursor.at = Math.max(cursor.at, lineStarts[map[0]] ?? 0);
    if (nesting === 1) inside.push(type.slice(0, -"_open".length));
    if (nesting === -1) inside.pop();

    if (type === "list_item_open") {
      cursor.skip(info + markup);
      marker = info ? info + markup : "•";
    } else if (type === "heading_open" && markup.startsWith("#")) cursor.skip(markup);
    else if (type === "table_open") {
      table = { kind: "table", rows: [] };
      blocks.push(table);
    } else if (type === "table_close") table = undefined;
    else if (type === "tr_open") table?.rows.push([]);
    else if (type === "fence") add(lineOf([token], cursor));
    else if (type === "inline") {
      const line = lineOf(token.children ?? [], cursor);
      if (table) table.rows.at(-1)?.push(line);
      else add(line);
    }
  }
  return blocks;
}

/** The part of a line that a span of the Markdown became. It is empty if the span lies elsewhere or is all markup. */
export function visibleSpan({ offsets }: Line, { start, end }: Span): Span {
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
