/** The one table reader. Rows that are printed in a text or packed in JSON are read as rows, and never as prose. */
import type { Evidence, Place } from "../contract.js";
import type { Span } from "./block.js";
import type { Found } from "./found.js";
import type { Path } from "./json-tables.js";
import { openText, openValue } from "./open.js";

export { type GridOptions, type GridRow, type GridTable, tablesOfGrid } from "./grid.js";

export interface Part {
  readonly item: Evidence;
  /**
   * Maps a place in the part to the original item. Without it, the place holds as it is. A name that several columns
   * share, such as "", gives the whole row unless the column's index is passed too.
   */
  readonly locate?: (place: Place, columnIndex?: number) => Place;
}

const toPointer = (path: Path): string =>
  path.map((key) => `/${key.replaceAll("~", "~0").replaceAll("/", "~1")}`).join("");
const toPath = (pointer: string): Path =>
  pointer
    .split("/")
    .slice(1)
    .map((key) => key.replaceAll("~1", "/").replaceAll("~0", "~"));

function partOf<Where>(
  original: Evidence,
  found: Found<Where>,
  toPlace: (where: Where) => Omit<Place, "source">,
): Part {
  const { text: _text, value: _value, ...shared } = original as Evidence & { text?: unknown; value?: unknown };
  const title = [...new Set([original.title, ...found.titles])]
    .filter((text) => text && typeof text === "string")
    .join("; ");
  const common = { ...shared, ...(title && { title }) };
  const place = (where: Where): Place => ({ source: original.id, ...toPlace(where) });
  if (found.kind === "text") {
    const item: Evidence = { ...common, kind: "text", text: found.text };
    return original.kind === "text" ? { item } : { item, locate: () => place(found.where()) };
  }
  if (found.kind === "json") {
    return {
      item: { ...common, kind: "json", value: found.value },
      locate: ({ path = "" }) => place(found.where(toPath(path))),
    };
  }
  const { columns, rows, extent } = found;
  const names = columns.map((column) => (typeof column === "string" ? column : column.name));
  const indexOf = (name: string | undefined): number | undefined => {
    const at = name === undefined ? -1 : names.indexOf(name);
    return at >= 0 && at === names.lastIndexOf(name as string) ? at : undefined;
  };
  return {
    item: { ...common, kind: "table", columns, rows, ...extent },
    locate: ({ row, column }, columnIndex = indexOf(column)) => place(found.where(row, columnIndex)),
  };
}

/** The tables, the data and the prose in one item. An item that needs no second reading is its own only part. */
export function partsOf(item: Evidence): Part[] {
  const parts =
    item.kind === "text"
      ? openText(item.text)?.map((found) => partOf(item, found, (span: Span) => span))
      : item.kind === "json"
        ? openValue(item.value)?.map((found) => partOf(item, found, (path: Path) => ({ path: toPointer(path) })))
        : undefined;
  return parts ?? [{ item }];
}
