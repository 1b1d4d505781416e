/** A table as it is printed for people: each figure is named by its row's stubs and its column's headers. */

import type { Field, Relation } from "../evidence/relation.js";
import { textField } from "../evidence/sources.js";
import { GROUP_COLUMNS } from "../tables/groups.js";
import { scan } from "../values/scan.js";
import type { Reader } from "../values/token.js";
import { keywordsOf } from "./keywords.js";

type Keys = ReadonlySet<string>;

export interface RowPath {
  readonly row: number;
  /** Of its own label and of the sections that it stands in. */
  readonly keys: Keys;
  /** Those that its sections lack. */
  readonly ownKeys: Keys;
}

export interface ColumnPath {
  readonly field: Field;
  readonly keys: Keys;
}

export interface Crosstab {
  readonly relation: Relation;
  readonly stubs: readonly Field[];
  readonly rows: readonly RowPath[];
  readonly columns: readonly ColumnPath[];
  /** What is true of every cell: the title, and the headers over the stubs. */
  readonly caption: Keys;
}

/** Nobody prints more, and a result that has more is read only where the draft touches it. */
const MOST = { rows: 200, allRows: 600, columns: 40, characters: 600, memo: 5_000 } as const;
const IS_PRINTED = /^(?:\p{Lu}|\d)[^_]*$| /u;
const FIGURES = /^\W{0,3}\d\P{L}*$|\p{Sc}\d/u;
const memos = new WeakMap<Reader, Map<string, Keys>>();

export function keysIn(label: unknown, reader: Reader): Keys {
  const text = String(label ?? "").slice(0, MOST.characters);
  let memo = memos.get(reader);
  const known = memo?.get(text);
  if (known) return known;
  if (!memo || memo.size >= MOST.memo) memo = new Map();
  const keys = new Set(keywordsOf(scan(text.replaceAll("_", " "), reader)).map(({ key }) => key));
  memos.set(reader, memo.set(text, keys));
  return keys;
}

const keysInAll = (labels: readonly unknown[], reader: Reader): Keys =>
  new Set(labels.flatMap((label) => [...keysIn(label, reader)]));

/** Most of its cells are numbers or ranges. */
function holdsFigures({ kind, index, isCode, relation }: Field): boolean {
  if (kind !== "text") return kind === "empty" || (kind === "number" && !(isCode && index === 0));
  const cells = relation.rows.flatMap((row) => row[index] ?? []).map(String);
  return index > 0 && 2 * cells.filter((cell) => FIGURES.test(cell)).length > cells.length;
}

/** A band such as "60–75%", or a year, names rows that the columns before it do not tell apart. */
function isStub({ kind, isCode, index, relation: { fields, rows } }: Field): boolean {
  if (kind !== "text" && !isCode) return false;
  const isFirst = fields.slice(0, index).every(({ name }) => GROUP_COLUMNS.includes(name));
  return (
    isFirst ||
    new Set(rows.map((row) => JSON.stringify([row.slice(0, index), fields.at(-1)?.name ? "" : row.at(-1)]))).size <
      rows.length
  );
}

function crosstabOf(relation: Relation): Crosstab | undefined {
  const { item, fields, allRows } = relation;
  if (item.kind !== "table" || allRows.length > MOST.rows || fields.length > MOST.columns) return undefined;
  // A database's names are left to the scorer, unless they differ by a period, as `q1_2025` and `q2_2025` do.
  const isPrinted = fields.every(({ name }) => name === "" || IS_PRINTED.test(name));
  const isPivoted = fields.filter(({ name }) => /\d/.test(name)).length > 1;
  if (!(isPrinted || isPivoted) || fields.some(({ echoes }) => echoes)) return undefined;
  const first = fields.findIndex((field) => field.kind !== "empty" && holdsFigures(field) && !isStub(field));
  const own = fields[first - 1];
  if (!own || fields[first]?.name === "") return undefined;
  const { reader } = own;
  // The sections of a printed text are a last column with no name.
  const stubs = fields.filter(({ index, name, kind }) => index < first || (name === "" && kind !== "number"));
  const naming = stubs.filter((stub) => stub === own || (stub.name && !GROUP_COLUMNS.includes(stub.name)));
  const headers = item.columns.map((column) => (typeof column === "string" ? "" : column.description));
  return {
    relation,
    stubs,
    rows: allRows.map((row) => {
      const keysOf = (some: readonly Field[]): Keys =>
        keysInAll(
          some.map((stub) => stub.raw(row)),
          reader,
        );
      const [named, sections] = [keysOf(naming), keysOf(stubs.filter((stub) => !naming.includes(stub)))];
      const ownKeys = [...named].filter((key) => !sections.has(key));
      // "Total revenue", under "Revenue", is the section's own row.
      const isSections = ownKeys.every((key) => reader.lexicon.word(key).classes.has("summing"));
      return { row, keys: keysOf(stubs), ownKeys: isSections ? named : new Set(ownKeys) };
    }),
    columns: fields
      .filter((field) => !stubs.includes(field) && holdsFigures(field))
      .map((field) => ({ field, keys: keysInAll([headers[field.index], field.name], reader) })),
    caption: keysInAll([textField(item, "title"), ...stubs.map(({ name }) => name)], reader),
  };
}

/** The printed tables of one request, and every key of their labels. */
export class Crosstabs {
  readonly tables: Crosstab[] = [];
  readonly keys = new Set<string>();

  constructor(relations: readonly Relation[]) {
    let size = 0;
    for (const relation of relations) {
      const table = size < MOST.allRows ? crosstabOf(relation) : undefined;
      if (!table) continue;
      size += table.rows.length + table.columns.length;
      this.tables.push(table);
      for (const { keys } of [...table.rows, ...table.columns, { keys: table.caption }])
        for (const key of keys) this.keys.add(key);
    }
  }

  columnOf(field: Field): ColumnPath | undefined {
    return this.tables.find(({ relation }) => relation === field.relation)?.columns.find((one) => one.field === field);
  }
}
