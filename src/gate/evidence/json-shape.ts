import type { Cell } from "../contract.js";
import { isObject } from "../request.js";
import { isCell } from "./sources.js";

/** Rows are as long as the shape is wide, so objects that share no keys must not widen it without end. */
const WIDEST_ARRAY = 500;
const OPENS_WITH_YEAR = /^(?:19|20)\d\d/;
const NAME_OR_NUMBER = /^\d|^\p{Lu}/u;

export const pointerTo = (path: readonly string[]): string =>
  path.map((key) => `/${key.replaceAll("~", "~0").replaceAll("/", "~1")}`).join("");

/** An object whose keys are data, such as names or dates, is a list of records and not one record. */
function isKeyedList(value: Record<string, unknown>): boolean {
  const keys = Object.keys(value);
  if (keys.length < 2) return false;
  if (keys.every((key) => OPENS_WITH_YEAR.test(key))) return true;
  return keys.every((key) => NAME_OR_NUMBER.test(key) && isObject(value[key]));
}

/** The objects found at one path of a JSON value, gathered as rows. */
export class Shape {
  /** By their pointers from a row. */
  readonly columns = new Map<string, { index: number; path: string[] }>();
  readonly children = new Map<string, Shape>();
  readonly rows: (Cell | undefined)[][] = [];
  /** For each row, where it is in the value and which row of the parent holds it. */
  readonly pointers: string[] = [];
  readonly parentRows: number[] = [];

  constructor(readonly key: string) {}

  /** `name` is the row's key in a keyed list, which becomes its first cell. */
  addRow(value: unknown, pointer: string, parentRow: number, name?: string): void {
    const row = this.rows.push([]) - 1;
    this.pointers.push(pointer);
    this.parentRows.push(parentRow);
    if (name !== undefined) this.setCell(row, [], "key", name);
    this.visit(value, row, [], "");
  }

  private visit(value: unknown, row: number, path: string[], pointer: string): void {
    if (isCell(value)) this.setCell(row, path, pointer, value);
    else if (Array.isArray(value) || (isObject(value) && isKeyedList(value))) {
      // A list is also a yes or a no: there are holds, or there are none.
      if (path.length > 0) this.setCell(row, path, pointer, Object.keys(value).length > 0);
      this.addList(value, row, path, pointer);
    } else if (isObject(value)) {
      for (const key of Object.keys(value)) this.visit(value[key], row, [...path, key], pointer + pointerTo([key]));
    }
  }

  private addList(list: object, row: number, path: readonly string[], pointer: string): void {
    const child = this.children.get(pointer) ?? new Shape(path.join(" ") || this.key);
    this.children.set(pointer, child);
    for (const [key, element] of Object.entries(list))
      child.addRow(
        element,
        this.pointers[row] + pointer + pointerTo([key]),
        row,
        Array.isArray(list) ? undefined : key,
      );
  }

  private setCell(row: number, path: string[], pointer: string, cell: Cell): void {
    const { columns } = this;
    if (!columns.has(pointer) && (row === 0 || columns.size < WIDEST_ARRAY))
      columns.set(pointer, { index: columns.size, path });
    const [column, cells] = [columns.get(pointer), this.rows[row]];
    if (column && cells) cells[column.index] = cell;
  }
}
