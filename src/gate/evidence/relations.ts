import type { Cell, Evidence, JsonEvidence, TableEvidence } from "../contract.js";
import { isObject } from "../request.js";
import type { Reader } from "../values/token.js";
import { type Label, readLabel } from "./label.js";
import { Field, Relation } from "./relation.js";
import { envelopeOf, isCell, isSoundRow, textField } from "./sources.js";

const squeeze = (name: string): string => name.toLowerCase().replace(/[^\p{L}\d]/gu, "");

export function argumentsOf(item: Evidence): [name: string, value: unknown][] {
  return item.kind !== "text" && isObject(item.args) ? Object.entries(item.args) : [];
}

function namesOf(item: Evidence, reader: Reader): Label[] {
  return [textField(item, "title"), item.id, textField(item, "template")].flatMap((name) =>
    name ? [readLabel(name, reader)] : [],
  );
}

/** Fewer words than this may be a name that a real cell repeats. */
const SHORTEST_ECHOED_TEXT = 4;

/** A column echoes the caller if it is named like an argument, or hands back a sentence that was sent. */
function echoTest(item: Evidence): (name: string, sample: unknown) => boolean {
  const given = argumentsOf(item);
  const names = new Set(given.map(([name]) => squeeze(name)));
  const sentences = given.flatMap(([, value]) =>
    typeof value === "string" &&
    value.split(" ", SHORTEST_ECHOED_TEXT).length === SHORTEST_ECHOED_TEXT &&
    /\p{Ll} \p{Ll}/u.test(value)
      ? value
      : [],
  );
  return (name, sample) =>
    given.length > 0 &&
    (names.has(squeeze(name)) ||
      (typeof sample === "string" && sentences.some((sentence) => sample.includes(sentence))));
}

function fromTable(table: TableEvidence, reader: Reader): Relation {
  const allSound = table.rows.every((row) => isSoundRow(row, table));
  const numbers = allSound ? undefined : table.rows.flatMap((row, at) => (isSoundRow(row, table) ? [at] : []));
  const rows = numbers?.map((at) => table.rows[at] as Cell[]) ?? table.rows;
  // With a row that could not be read, nothing can be said about all of them.
  const envelope = allSound ? envelopeOf(table) : { ...envelopeOf(table), complete: false };
  const relation = new Relation(table, rows, envelope, namesOf(table, reader), (row, field) => ({
    source: table.id,
    row: numbers?.[row] ?? row,
    ...(field && { column: field.name }),
  }));
  const echoes = echoTest(table);
  relation.fields = table.columns.map((given, index) => {
    const column = typeof given === "string" ? { name: given } : given;
    return new Field(relation, index, column, [column.name], echoes(column.name, rows[0]?.[index]), reader);
  });
  return relation;
}

/** The objects found at one path of a JSON value, gathered as rows. */
interface Shape {
  readonly key: string;
  readonly columns: Map<string, { index: number; path: string[] }>;
  readonly rows: (Cell | undefined)[][];
  readonly pointers: string[];
  readonly parentRows: number[];
  readonly children: Map<string, Shape>;
}

const newShape = (key: string): Shape => ({
  key,
  columns: new Map(),
  rows: [],
  pointers: [],
  parentRows: [],
  children: new Map(),
});
const pointerTo = (path: readonly string[]): string =>
  path.map((key) => `/${key.replaceAll("~", "~0").replaceAll("/", "~1")}`).join("");
/** Rows are as long as the shape is wide, so objects that share no keys must not widen it without end. */
const WIDEST_ARRAY = 500;

/** An object whose keys are data, such as names or dates, is a list of records and not one record. */
function isKeyedList(value: Record<string, unknown>): boolean {
  const keys = Object.keys(value);
  if (keys.length < 2) return false;
  if (keys.every((key) => /^(?:19|20)\d\d/.test(key))) return true;
  const [first] = Object.values(value);
  const shape = isObject(first) ? Object.keys(first).join() : undefined;
  if (!keys.every((key) => isObject(value[key]))) return false;
  const areAlike = Object.values(value).every((inner) => Object.keys(inner as object).join() === shape);
  // A switch such as `enabled` is read through its parent's name, so that parent stays a column.
  return (
    keys.every((key) => /^\d|^\p{Lu}/u.test(key)) ||
    (areAlike && !/\b(?:included|enabled|active|covered)\b/.test(shape ?? ""))
  );
}

function addRow(shape: Shape, value: unknown, pointer: string, parentRow: number, name?: string): void {
  const cells: (Cell | undefined)[] = [];
  const row = shape.rows.push(cells) - 1;
  shape.pointers.push(pointer);
  shape.parentRows.push(parentRow);
  const set = (path: string[], id: string, cell: Cell): void => {
    if (!shape.columns.has(id) && (row === 0 || shape.columns.size < WIDEST_ARRAY))
      shape.columns.set(id, { index: shape.columns.size, path });
    const column = shape.columns.get(id);
    if (column) cells[column.index] = cell;
  };
  const visit = (inner: unknown, path: string[], id: string): void => {
    if (isCell(inner)) set(path, id, inner);
    else if (Array.isArray(inner) && inner.length === 0) set(path, id, false);
    else if (Array.isArray(inner) || (isObject(inner) && isKeyedList(inner))) {
      const child = shape.children.get(id) ?? newShape(path.join(" ") || shape.key);
      shape.children.set(id, child);
      for (const [key, element] of Object.entries(inner))
        addRow(child, element, pointer + id + pointerTo([key]), row, Array.isArray(inner) ? undefined : key);
    } else if (isObject(inner)) {
      for (const key of Object.keys(inner)) visit(inner[key], [...path, key], id + pointerTo([key]));
    }
  };
  if (name !== undefined) set([], "key", name);
  visit(value, [], "");
}

function fromJson(item: JsonEvidence, reader: Reader): Relation[] {
  const top = newShape("");
  addRow(top, item.value, "", 0);
  const echoes = echoTest(item);
  const relations: Relation[] = [];
  const build = (shape: Shape, parent: Relation | undefined): void => {
    const names = [...(shape.key ? [readLabel(shape.key, reader)] : []), ...namesOf(item, reader)];
    const columns = [...shape.columns.values()];
    const envelope = { complete: true, total: shape.rows.length, limit: undefined };
    const relation = new Relation(item, shape.rows, envelope, names, (row, field) => ({
      source: item.id,
      path: shape.pointers[row] + pointerTo(field ? (columns[field.index]?.path ?? []) : []),
    }));
    relation.parent = parent && { relation: parent, rows: shape.parentRows };
    relation.fields = columns.map(({ index, path }) => {
      const named = path.length > 0 ? path : [shape.key || item.id];
      return new Field(
        relation,
        index,
        { name: named.join(".") },
        named,
        echoes(parent ? "" : (named.at(-1) ?? ""), shape.rows[0]?.[index]),
        reader,
      );
    });
    relations.push(relation);
    for (const child of shape.children.values()) build(child, relation);
  };
  build(top, undefined);
  return relations;
}

/** Tables and JSON in one shape, so that one binder serves both. */
export function relationsOf(items: readonly Evidence[], reader: Reader): Relation[] {
  return items.flatMap((item) =>
    item.kind === "table" ? [fromTable(item, reader)] : item.kind === "json" ? fromJson(item, reader) : [],
  );
}
