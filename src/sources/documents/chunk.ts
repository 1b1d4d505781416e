import { labelOf, type Section } from "./outline.js";
import type { Extracted, Run, Span } from "./read/contract.js";
import { pointAt, sweep } from "./sweep.js";

export const CHUNK_CHARACTERS = 1000;
const TABLE_HEADER_CHARACTERS = 700;
const HEADING_SLACK = 20;

export interface Chunk extends Span {
  readonly text: string;
  /** The sections that it starts in or holds, the outer first. */
  readonly sections: readonly Section[];
  /** The caption and column headers of a table whose rows it continues. */
  readonly tableHeader?: (Span & { readonly text: string }) | undefined;
  /** Those of its table's header too. */
  readonly runs: readonly Run[];
}

/** What it costs to end a chunk at each kind of place. Starting one where a main section starts is a gain. */
const COST = {
  chunk: 3,
  section: [-3.5, -2, 0],
  row: 1,
  paragraph: 1.5,
  sentence: 3,
  phrase: 6,
  line: 7,
  word: 12,
  anywhere: 30,
} as const;

function breaksIn({ text, tables }: Extracted, outline: readonly Section[], range: Span): Map<number, number> {
  const costs = new Map<number, number>();
  const offer = (at: number, cost: number): void => {
    if (at > range.start && at < range.end) costs.set(at, Math.min(cost, costs.get(at) ?? cost));
  };
  const offerAll = (pattern: RegExp, cost: number, within: Span = range): void => {
    for (const match of text.slice(within.start, within.end).matchAll(pattern))
      offer(within.start + match.index + match[0].length, cost);
  };
  offerAll(/.{200}/gsu, COST.anywhere);
  offerAll(/\S.{40}\S{0,200}\s+/gs, COST.word);
  offerAll(/\n\s*/g, COST.line);
  offerAll(/[;:]\s+/g, COST.phrase);
  offerAll(
    /(?<!\b(?:\p{Lu}|Inc|No|Co|Corp|Ltd|Mr|Mrs|Ms|Dr|St|\d{1,2}))[.!?]["”’)]*\s+(?=[\p{Lu}\d"“(#*-])/gu,
    COST.sentence,
  );
  offerAll(/(?<=[.!?|]["”’)]*)[ \t\r]*\n\s*(?=\P{Ll})/gu, COST.paragraph);
  for (const { start, body, end } of tables) {
    offerAll(/\n/g, COST.row, { start: body + 1, end });
    offer(start, 0);
    offer(end, 0);
  }
  for (const { start, depth } of outline) offer(start, COST.section[Math.min(depth, 3) - 1] as number);
  // A heading stays with what it heads, and the entries of a table of contents stay together.
  for (const section of outline) {
    const end = section.start + labelOf(section).length + HEADING_SLACK;
    for (let at = section.start + 1; at < end; at++) if (costs.has(at)) costs.set(at, COST.line);
  }
  return costs;
}

/** The cheapest way to cut a range into pieces that fit. */
function cut(costs: ReadonlyMap<number, number>, range: Span): Span[] {
  const places = [range.start, ...[...costs.keys()].sort((one, other) => one - other), range.end];
  const totals = [0];
  const from = [0];
  for (let at = 1; at < places.length; at++) {
    const end = places[at] as number;
    let best = at - 1;
    for (let first = at - 2; first >= 0 && end - (places[first] as number) <= CHUNK_CHARACTERS; first--) {
      if ((totals[first] as number) < (totals[best] as number)) best = first;
    }
    from[at] = best;
    totals[at] = (totals[best] as number) + COST.chunk + (costs.get(end) ?? 0);
  }
  const spans: Span[] = [];
  for (let at = places.length - 1; at > 0; at = from[at] as number) {
    spans.push({ start: places[from[at] as number] as number, end: places[at] as number });
  }
  return spans.reverse();
}

/** The text of a span, without the white space at its ends. */
export function trimmed(text: string, start: number): Span & { readonly text: string } {
  const first = start + text.length - text.trimStart().length;
  return { start: first, end: first + text.trim().length, text: text.trim() };
}

export function chunksOf(extracted: Extracted, outline: readonly Section[], range: Span): Chunk[] {
  const { text, tables, runs } = extracted;
  const slice = ({ start, end }: Span) => trimmed(text.slice(start, end), start);
  const [sectionsIn, runsIn, headerRunsIn, tablesIn] = [sweep(outline), sweep(runs), sweep(runs), sweep(tables)];
  return cut(breaksIn(extracted, outline, range), range)
    .map(slice)
    .filter((piece) => piece.text !== "")
    .map((piece) => {
      const table = tablesIn(pointAt(piece.start)).find(({ body }) => body <= piece.start);
      const fits =
        table &&
        table.body - table.start <= TABLE_HEADER_CHARACTERS &&
        table.start >= range.start &&
        table.start < table.body;
      const tableHeader = fits ? slice({ start: table.start, end: table.body }) : undefined;
      const ownRuns = [...(tableHeader ? headerRunsIn(tableHeader) : []), ...runsIn(piece)];
      return { ...piece, sections: sectionsIn(piece), tableHeader, runs: ownRuns };
    });
}
