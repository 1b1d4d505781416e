/** Evidence as the page draws it. Tables and JSON are both grids, so a place is a cell, a row or a span of text. */

import type { Evidence, JsonEvidence, Place, TableEvidence } from "../../src/gate/contract.js";
import { Citations } from "../../src/gate/evidence/citations.js";
import { textField, wellFormed } from "../../src/gate/evidence/sources.js";
import { best, groupBy } from "../../src/gate/lists.js";
import { partsOf } from "../../src/gate/tables/index.js";
import { isSameValue } from "./figures.js";
import { contextOf } from "./sentences.js";
import type { Span } from "./spans.js";

export interface Grid {
  readonly columns: readonly { readonly name: string; readonly unit?: string | undefined }[];
  readonly rows: readonly (readonly unknown[])[];
}

export interface Source {
  readonly item: Evidence;
  readonly name: string;
  /** A passage has none. */
  readonly grid?: Grid;
  /** A JSON value's rows, by their pointers. */
  readonly rowOfPath?: ReadonlyMap<string, number>;
  /** The item that it is a part of, where the gate reads a text as tables, data and prose. */
  readonly whole?: Evidence;
  /** Where such a table or value, one of its rows or one of its cells stands in that text. */
  spanAt?(row?: number, column?: number): Pick<Place, "from" | "to">;
}

/** With nothing but a source, it is all of that source. */
export interface Spot {
  readonly source: Source;
  readonly row?: number | undefined;
  readonly column?: number | undefined;
  readonly from?: number | undefined;
  readonly to?: number | undefined;
  /** The span that an assertion quoted, and not one that a word was bound to. */
  readonly isQuote?: boolean;
}

/** The bound words, in the text that they stand in. */
type Said = Span & { readonly text: string };

const VALUE_COLUMN = 1;

function tableGrid({ columns, rows }: TableEvidence): Grid {
  return {
    columns: columns.map((column) => (typeof column === "string" ? { name: column } : column)),
    rows: rows.map((row) => (Array.isArray(row) ? row : [row])),
  };
}

function jsonGrid({ value }: JsonEvidence): Pick<Source, "grid" | "rowOfPath"> {
  const rows: unknown[][] = [];
  const rowOfPath = new Map<string, number>();
  const visit = (inner: unknown, pointer: string, label: string): void => {
    const entries = typeof inner === "object" && inner !== null ? Object.entries(inner) : [];
    if (entries.length === 0) rowOfPath.set(pointer, rows.push([label || "value", inner]) - 1);
    for (const [key, child] of entries) {
      const step = Array.isArray(inner) ? `[${key}]` : label ? `.${key}` : key;
      visit(child, `${pointer}/${key.replaceAll("~", "~0").replaceAll("/", "~1")}`, label + step);
    }
  };
  visit(value, "", "");
  return { grid: { columns: [{ name: "Field" }, { name: "Value" }], rows }, rowOfPath };
}

function sourceOf(item: Evidence): Source {
  const source = { item, name: textField(item, "title") ?? item.id };
  if (item.kind === "text") return source;
  return item.kind === "table" ? { ...source, grid: tableGrid(item) } : { ...source, ...jsonGrid(item) };
}

/** A text is drawn as the gate reads it: the tables and data that are printed in it are grids. */
function sourcesOf(whole: Evidence): Source[] {
  const parts = whole.kind === "text" ? partsOf(whole) : [];
  if (parts.length === 0 || parts[0]?.item === whole) return [sourceOf(whole)];
  return parts.map(({ item, locate }) => {
    const source = { ...sourceOf(item), whole };
    const paths = [...(source.rowOfPath?.keys() ?? [])];
    const spanAt = (row?: number, column?: number) =>
      locate?.({ source: item.id, row, path: paths[row ?? -1] }, column) ?? {};
    return source.grid ? { ...source, spanAt } : source;
  });
}

function printedSpot(source: Source, grid: Grid, { from = 0, to }: Place): Spot[] {
  const holds = (row?: number, column?: number): boolean => {
    const span = source.spanAt?.(row, column);
    return (span?.from ?? 0) <= from && from < (span?.to ?? 0);
  };
  if (!holds()) return [];
  const row = grid.rows.findIndex((_, at) => holds(at));
  if (row < 0) return [{ source, from, to }];
  const columns = source.rowOfPath ? [VALUE_COLUMN] : [...grid.columns.keys()].filter((at) => holds(row, at));
  const isRow = columns.length !== 1 || (to ?? 0) > (source.spanAt?.(row, columns[0]).to ?? 0);
  return [{ source, row, column: isRow ? undefined : columns[0], from, to }];
}

/** None if the source has no such place. */
function spotIn(source: Source, place: Place): Spot[] {
  const { grid, rowOfPath, whole } = source;
  const { row, column, path, from, to } = place;
  if (!grid) {
    // What is drawn as a grid has been blanked out of the prose.
    const isThere = whole ? /\S/.test(passageOf(source).slice(from, to)) : (to ?? 0) <= passageOf(source).length;
    return row === undefined && isThere ? [{ source, from, to }] : [];
  }
  if (whole && from !== undefined) return printedSpot(source, grid, place);
  if (rowOfPath) {
    const leaf = rowOfPath.get(path ?? "");
    return [leaf === undefined ? { source } : { source, row: leaf, column: VALUE_COLUMN }];
  }
  const at = grid.columns.findIndex(({ name }) => name === column);
  return (row ?? -1) < grid.rows.length ? [{ source, row, column: at < 0 ? undefined : at }] : [];
}

/** Whether the spot holds the bound words and, to settle a tie, how many of its row's cells their sentence has. */
function likeness({ source, row, column, from, to }: Spot, said: Said): number {
  const cells = source.grid?.rows[row ?? -1]?.map(cellText) ?? [];
  const value = source.grid ? (cells[column ?? -1] ?? "") : passageOf(source).slice(from, to);
  if (!isSameValue(value, said.text.slice(said.start, said.end))) return 0;
  const { start, end } = contextOf(said.text, said);
  const sentence = said.text.slice(start, end);
  return 1 + cells.filter((cell) => cell !== "" && sentence.includes(cell)).length;
}

export class Sources {
  readonly all: readonly Source[];
  readonly count: number;
  /** How many items the gate could not read. They ground nothing. */
  readonly malformed: number;
  private readonly byId: ReadonlyMap<string, readonly Source[]>;
  private readonly citations: Citations;

  constructor(evidence: readonly unknown[]) {
    const items = wellFormed(evidence);
    this.all = items.flatMap(sourcesOf);
    this.count = items.length;
    this.malformed = evidence.length - items.length;
    this.byId = groupBy(this.all, ({ item }) => item.id);
    this.citations = new Citations(evidence, items);
  }

  named(id: string): readonly Source[] {
    return this.byId.get(id) ?? [];
  }

  /** A place names its source by id. Where items share one, the words that were bound tell them apart. */
  spotsAt(place: Place, said?: Said): Spot[] {
    const spots = this.named(place.source).flatMap((source) => spotIn(source, place));
    if (new Set(spots.map(({ source }) => source.whole ?? source)).size < 2) return spots;
    const [likeliest, rival] = best(spots, (spot) => (said ? likeness(spot, said) : 0));
    // To light the wrong cell would vouch for the wrong value, so in doubt each source is lit as a whole.
    return likeliest && !rival ? [likeliest] : spots.map(({ source }) => ({ source }));
  }

  /** What a citation such as `[2]` or `[ans_31]` points to. */
  cited(label: string): Spot[] {
    return this.citations
      .resolve(label)
      .flatMap(({ item, row }) =>
        this.named(item.id).flatMap((source) => ((source.whole ?? source.item) === item ? { source, row } : [])),
      );
  }
}

export function cellText(cell: unknown): string {
  return typeof cell === "object" && cell !== null ? JSON.stringify(cell) : String(cell ?? "");
}

export const passageOf = ({ item }: Source): string => (item.kind === "text" ? item.text : "");

/** In words, for a tooltip and a screen reader. */
export function describeSpot({ source, row, column, from, to }: Spot): string {
  const { name, grid, rowOfPath } = source;
  if (!grid) return from === undefined ? name : `${name}: “${passageOf(source).slice(from, to)}”`;
  const cells = grid.rows[row ?? -1];
  const field = rowOfPath ? cells?.[0] : grid.columns[column ?? -1]?.name;
  const where = [name, !rowOfPath && row !== undefined && `row ${row + 1}`, field].filter(Boolean).join(", ");
  return cells && column !== undefined ? `${where}: ${cellText(cells[column]) || "empty"}` : where;
}
