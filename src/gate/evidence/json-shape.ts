import type { Cell } from "../contract.js";
import { isObject } from "../request.js";
import { isCell } from "./sources.js";

/** Rows are as long as the shape is wide, so objects that share no keys must not widen it without end. */
const WIDEST_ARRAY = 500;
const OPENS_WITH_YEAR = /^(?:19|20)\d\d/;
const NAME_OR_NUMBER = /^\d|^\p{Lu}/u;

const stepTo = (key: string): string =>
  key.includes("~") || key.includes("/") ? `/${key.replaceAll("~", "~0").replaceAll("/", "~1")}` : `/${key}`;

export const pointerTo = (path: readonly string[]): string => path.map(stepTo).join("");

/** One path from a row. Rows of one shape share their paths, so each is spelled out once. */
class Branch {
  /** Its column, once a row has a cell here. */
  index: number | undefined;
  private branches: Map<string, Branch> | undefined;

  constructor(
    readonly path: readonly string[],
    readonly pointer: string,
  ) {}

  to(key: string): Branch {
    this.branches ??= new Map();
    let branch = this.branches.get(key);
    if (!branch) {
      branch = new Branch([...this.path, key], this.pointer + stepTo(key));
      this.branches.set(key, branch);
    }
    return branch;
  }
}

/** An object whose keys are data, such as names or dates, is a list of records and not one record. */
function isKeyedList(value: Record<string, unknown>): boolean {
  const keys = Object.keys(value);
  if (keys.length < 2) return false;
  if (keys.every((key) => OPENS_WITH_YEAR.test(key))) return true;
  return keys.every((key) => NAME_OR_NUMBER.test(key) && isObject(value[key]));
}

/** The objects found at one path of a JSON value, gathered as rows. */
export class Shape {
  /** The path from a row to each column. */
  readonly paths: (readonly string[])[] = [];
  readonly children = new Map<Branch, Shape>();
  readonly rows: (Cell | undefined)[][] = [];
  /** For each row, where it is in the value and which row of the parent holds it. */
  readonly pointers: string[] = [];
  readonly parentRows: number[] = [];
  private readonly root = new Branch([], "");
  private readonly rowName = new Branch([], "");

  constructor(readonly key: string) {}

  /** `name` is the row's key in a keyed list, which becomes its first cell. */
  addRow(value: unknown, pointer: string, parentRow: number, name?: string): void {
    const row = this.rows.push([]) - 1;
    this.pointers.push(pointer);
    this.parentRows.push(parentRow);
    if (name !== undefined) this.setCell(row, this.rowName, name);
    this.visit(value, row, this.root);
  }

  private visit(value: unknown, row: number, branch: Branch): void {
    if (isCell(value)) this.setCell(row, branch, value);
    else if (Array.isArray(value) || (isObject(value) && isKeyedList(value))) {
      // A list is also a yes or a no: there are holds, or there are none.
      if (branch !== this.root) this.setCell(row, branch, Object.keys(value).length > 0);
      this.addList(value, row, branch);
    } else if (isObject(value)) {
      for (const key of Object.keys(value)) this.visit(value[key], row, branch.to(key));
    }
  }

  private addList(list: object, row: number, branch: Branch): void {
    const child = this.children.get(branch) ?? new Shape(branch.path.join(" ") || this.key);
    this.children.set(branch, child);
    const pointer = this.pointers[row] + branch.pointer;
    for (const [key, element] of Object.entries(list))
      child.addRow(element, pointer + stepTo(key), row, Array.isArray(list) ? undefined : key);
  }

  private setCell(row: number, branch: Branch, cell: Cell): void {
    if (row === 0 || this.paths.length < WIDEST_ARRAY) branch.index ??= this.paths.push(branch.path) - 1;
    const cells = this.rows[row];
    if (branch.index !== undefined && cells) cells[branch.index] = cell;
  }
}
