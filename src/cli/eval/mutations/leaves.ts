import type { Binding, Cell, Evidence, Place } from "../../../gate/index.js";

/** A cell, a JSON scalar or a whole passage. */
export interface Leaf {
  readonly place: Place;
  readonly value: Cell;
  /** The same for the cells of one row or object. */
  readonly record: string;
  /** The same for the cells of one column, or of one key across an array's elements. */
  readonly field: string;
  readonly isPassage?: true;
}

/** One sentence of a draft. The bindings are the whole draft's. */
export interface Written {
  readonly text: string;
  readonly start: number;
  readonly end: number;
  readonly bindings: readonly Binding[];
}

function jsonLeaves(source: string, value: unknown, path: string): Leaf[] {
  if (typeof value === "object" && value !== null) {
    return Object.entries(value).flatMap(([key, child]) =>
      jsonLeaves(source, child, `${path}/${key.replaceAll("~", "~0").replaceAll("/", "~1")}`),
    );
  }
  const record = source + path.replace(/\/[^/]*?(?:\/\d+)*$/, "");
  return [
    { place: { source, path }, value: value as Cell, record, field: source + path.replace(/\/\d+(?=\/|$)/g, "") },
  ];
}

export function leavesOf(evidence: readonly Evidence[]): Leaf[] {
  return evidence.flatMap((item): Leaf[] => {
    const source = item?.id;
    if (item?.kind === "json") return jsonLeaves(source, item.value, "");
    if (item?.kind === "text") {
      return [{ place: { source }, value: item.text, record: source, field: source, isPassage: true }];
    }
    if (item?.kind !== "table" || !Array.isArray(item.columns) || !Array.isArray(item.rows)) return [];
    const names = item.columns.map((column) => (typeof column === "string" ? column : column?.name));
    return item.rows.flatMap((cells, row) =>
      names.map((column, at) => ({
        place: { source, row, column },
        value: cells?.[at] ?? null,
        record: `${source}/${row}`,
        field: `${source}/${column}`,
      })),
    );
  });
}

export function leafAt(leaves: readonly Leaf[], { source, row, column, path }: Place): Leaf | undefined {
  return leaves.find(
    ({ place }) => place.source === source && place.row === row && place.column === column && place.path === path,
  );
}
