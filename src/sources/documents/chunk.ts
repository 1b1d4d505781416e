import { groupBy } from "../../gate/lists.js";
import { labelOf, type Section } from "./outline.js";
import type { Extracted, Run, Span } from "./read/contract.js";
import { pointAt, sweep } from "./sweep.js";
import type { Table, TablePart } from "./tables/contract.js";
import { tablesOf } from "./tables/tabulate.js";

export const CHUNK_CHARACTERS = 1000;
const TABLE_HEADER_CHARACTERS = 700;
const HEADING_SLACK = 20;

export interface Chunk extends Span {
  readonly text: string;
  /** The sections that it starts in or holds, the outer first. */
  readonly sections: readonly Section[];
  /** The caption and column names of the table that it is part of. */
  readonly tableHeader?: (Span & { readonly text: string }) | undefined;
  /** A chunk is all prose or all one table. */
  readonly table?: TablePart | undefined;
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

function breaksIn(
  text: string,
  tables: readonly Table[],
  outline: readonly Section[],
  range: Span,
): Map<number, number> {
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
  for (const { start, rows, end } of tables) {
    for (const row of rows.slice(1)) offer(row.start, COST.row);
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

/** The cheapest way to cut a range into pieces that fit, and that cross no edge. */
function cut(costs: ReadonlyMap<number, number>, edges: ReadonlySet<number>, range: Span): Span[] {
  const places = [range.start, ...[...costs.keys()].sort((one, other) => one - other), range.end];
  const totals = [0];
  const from = [0];
  for (let at = 1; at < places.length; at++) {
    const end = places[at] as number;
    let best = at - 1;
    for (let first = at - 2; first >= 0 && end - (places[first] as number) <= CHUNK_CHARACTERS; first--) {
      if (edges.has(places[first + 1] as number)) break;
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

/** A table's pieces, each with the rows that it overlaps. */
function withRows(pieces: readonly Chunk[], table: Table): Chunk[] {
  const { start, titles, columns } = table;
  const names = columns.map(({ name }) => name);
  const text = [...titles, names.join(" | ")].join("\n").slice(-TABLE_HEADER_CHARACTERS);
  const counts = Object.fromEntries(
    Array.from(
      groupBy(table.rows, ({ part }) => part),
      ([part, rows]) => [part, rows.length],
    ),
  );
  const rowsIn = sweep(table.rows);
  return pieces.map((piece, chunk) => ({
    ...piece,
    tableHeader: { start, end: start, text },
    table: { ...table, rows: rowsIn(piece), chunk, chunks: pieces.length, counts },
  }));
}

export function chunksOf(extracted: Extracted, outline: readonly Section[], range: Span): Chunk[] {
  const { text, runs } = extracted;
  const tables = tablesOf(extracted);
  const edges = new Set(tables.flatMap(({ start, end }) => [start, end]));
  const [sectionsIn, runsIn, tablesIn] = [sweep(outline), sweep(runs), sweep(tables)];
  const pieces = cut(breaksIn(text, tables, outline, range), edges, range)
    .map(({ start, end }) => trimmed(text.slice(start, end), start))
    .filter((piece) => piece.text !== "")
    .map((piece) => ({ ...piece, sections: sectionsIn(piece), runs: runsIn(piece) }));
  return Array.from(groupBy(pieces, (piece) => tablesIn(pointAt(piece.start))[0] ?? piece)).flatMap(([key, own]) =>
    "rows" in key ? withRows(own, key) : own,
  );
}
