import type { Span } from "../findings.js";
import { isWrapped } from "../values/sentences.js";

/** A run of the draft that Markdown shows as one unit. `start` is past any marker, and `lineStart` before it. */
export interface Block extends Span {
  readonly kind: "heading" | "item" | "line" | "row";
  readonly lineStart: number;
  /** A heading's level, or a list item's indent. */
  readonly depth: number;
  /** Counts blank lines, so that blocks with the same number belong together. */
  readonly paragraph: number;
  readonly isQuoted?: boolean;
  readonly cells?: readonly Span[];
  readonly headers?: readonly Span[];
}

const OPENING = /^([\s>]*)(?:(#{1,6})\s+|(?:[-*+•◦–▪‣]|\(?(\d{1,4})[.)]|\(?[a-h]\))\s+)?/;
const DECORATION = /^\s*(?:[-*_=]\s*){3,}$|^\s*(?:```|~~~)(?:text|markdown|md|json|csv)?\s*$/;
/** A header is read again with each row. Past this it is read once, as a line, and its rows have no columns. */
const LONGEST_HEADER = 1_000;
const TABLE_RULE = /^[\s|:-]+$/;

function cellsOf(line: string, offset: number): Span[] {
  const cells: Span[] = [];
  let start = 0;
  for (const { index } of `${line}|`.matchAll(/(?<!\\)\|/g)) {
    const isEdge = (start === 0 || index === line.length) && line.slice(start, index).trim() === "";
    if (!isEdge) cells.push({ start: offset + start, end: offset + index });
    start = index + 1;
  }
  return cells;
}

const isTableRule = (line: string | undefined): boolean =>
  line !== undefined && TABLE_RULE.test(line) && line.includes("-") && line.includes("|");

/** A block quote is a quotation when something introduces it, and otherwise only a way to set a note apart. */
function isAfterColon(blocks: readonly Block[], draft: string): boolean {
  const previous = blocks.at(-1);
  return (
    previous !== undefined &&
    (previous.isQuoted === true || /:\W*$/.test(draft.slice(Math.max(previous.start, previous.end - 4), previous.end)))
  );
}

export function readBlocks(draft: string): Block[] {
  const blocks: Block[] = [];
  const lines = draft.split("\n");
  const lastNumberAt = new Map<number, number>();
  let headers: Span[] | undefined;
  let [lineStart, paragraph] = [0, 0];
  for (const [at, whole] of lines.entries()) {
    const line = whole.trimEnd();
    const end = lineStart + line.length;
    if (!line.includes("|")) headers = undefined;
    if (line === "" || (DECORATION.test(line) && !headers)) paragraph++;
    else if (headers) {
      if (!isTableRule(line))
        blocks.push({
          kind: "row",
          start: lineStart,
          end,
          lineStart,
          depth: 0,
          paragraph,
          cells: cellsOf(line, lineStart),
          headers,
        });
    } else if (
      line.includes("|") &&
      line.length <= LONGEST_HEADER &&
      isTableRule(lines[at + 1]) &&
      lines[at + 2]?.includes("|") &&
      !isTableRule(lines[at + 2])
    ) {
      headers = cellsOf(line, lineStart);
    } else {
      const [opening = "", indent = "", hashes, number] = OPENING.exec(line) ?? [];
      // A number is a list marker only where it counts the items; "17. Kelby" alone could pass for a fact.
      const counts =
        number === undefined || number === "1" || Number(number) === (lastNumberAt.get(indent.length) ?? 0) + 1;
      if (number && counts) lastNumberAt.set(indent.length, Number(number));
      const marker = counts ? opening : indent;
      const kind = hashes ? "heading" : marker.length > indent.length ? "item" : "line";
      const previous = blocks.at(-1);
      const continues =
        kind === "line" && previous?.paragraph === paragraph && (previous.kind === "line" || previous.kind === "item");
      if (continues && isWrapped((lines[at - 1] ?? "").trim(), line.slice(marker.length)))
        blocks[blocks.length - 1] = { ...previous, end };
      else
        blocks.push({
          kind,
          start: lineStart + marker.length,
          end,
          lineStart,
          depth: hashes?.length ?? indent.length,
          paragraph,
          isQuoted: indent.includes(">") && isAfterColon(blocks, draft),
        });
    }
    lineStart += whole.length + 1;
  }
  return blocks;
}
