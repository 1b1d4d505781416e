/** Evidence as the page draws it. Tables and JSON are both grids, so a place is a cell, a row or a span of text. */

import type { Evidence, JsonEvidence, Place, TableEvidence } from "../../src/gate/contract.js";
import { Citations } from "../../src/gate/evidence/citations.js";
import { textField, wellFormed } from "../../src/gate/evidence/sources.js";
import { groupBy } from "../../src/gate/lists.js";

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
}

/** With nothing but a source, it is all of that source. */
export interface Spot {
  readonly source: Source;
  readonly row?: number | undefined;
  readonly column?: number | undefined;
  readonly from?: number | undefined;
  readonly to?: number | undefined;
}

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

export class Sources {
  readonly all: readonly Source[];
  /** How many items the gate could not read. They ground nothing. */
  readonly malformed: number;
  private readonly byId: ReadonlyMap<string, readonly Source[]>;
  private readonly citations: Citations;

  constructor(evidence: readonly unknown[]) {
    const items = wellFormed(evidence);
    this.all = items.map(sourceOf);
    this.malformed = evidence.length - items.length;
    this.byId = groupBy(this.all, ({ item }) => item.id);
    this.citations = new Citations(evidence, items);
  }

  named(id: string): readonly Source[] {
    return this.byId.get(id) ?? [];
  }

  /** None if several items share the id: to light the wrong one would vouch for the wrong value. */
  spotsAt({ source: id, row, column, path, from, to }: Place): Spot[] {
    const [source, twin] = this.named(id);
    if (!source || twin) return [];
    if (!source.grid) return [{ source, from, to }];
    if (!source.rowOfPath) {
      const at = source.grid.columns.findIndex(({ name }) => name === column);
      return [{ source, row, column: at < 0 ? undefined : at }];
    }
    const leaf = source.rowOfPath.get(path ?? "");
    return [leaf === undefined ? { source } : { source, row: leaf, column: VALUE_COLUMN }];
  }

  /** What a citation such as `[2]` or `[ans_31]` points to. */
  cited(label: string): Spot[] {
    return this.citations.resolve(label).flatMap(({ item, row }) => {
      const source = this.named(item.id).find((one) => one.item === item);
      return source ? [{ source, row }] : [];
    });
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
