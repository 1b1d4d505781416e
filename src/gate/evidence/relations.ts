import type { Cell, Evidence, JsonEvidence, Place, TableEvidence } from "../contract.js";
import { isObject } from "../request.js";
import type { Reader } from "../values/token.js";
import { pointerTo, Shape } from "./json-shape.js";
import { type Label, readLabel } from "./label.js";
import { Field, Relation } from "./relation.js";
import { envelopeOf, isSoundRow, textField } from "./sources.js";

/** Fewer words than this may be a name that a real cell repeats. */
const SHORTEST_SENTENCE = 4;
const RUNNING_TEXT = /\p{Ll} \p{Ll}/u;

const squeeze = (name: string): string => name.toLowerCase().replace(/[^\p{L}\d]/gu, "");

export function argumentsOf(item: Evidence): [name: string, value: unknown][] {
  return item.kind !== "text" && isObject(item.args) ? Object.entries(item.args) : [];
}

function namesOf(item: Evidence, reader: Reader, key?: string): Label[] {
  const names = [key, textField(item, "title"), item.id, textField(item, "template")];
  return names.flatMap((name) => (name ? readLabel(name, reader) : []));
}

function isSentence(value: unknown): value is string {
  if (typeof value !== "string") return false;
  return value.split(" ", SHORTEST_SENTENCE).length === SHORTEST_SENTENCE && RUNNING_TEXT.test(value);
}

function sentencesIn(value: unknown): string[] {
  if (typeof value !== "object" || value === null) return isSentence(value) ? [value] : [];
  return Object.values(value).flatMap(sentencesIn);
}

/** A column echoes the caller if it is named like an argument, or hands back a sentence that was sent. */
function echoTest(item: Evidence): (name: string, sample: unknown) => boolean {
  const given = argumentsOf(item);
  if (given.length === 0) return () => false;
  const names = new Set(given.map(([name]) => squeeze(name)));
  const sentences = given.flatMap(([, value]) => sentencesIn(value));
  return (name, sample) =>
    names.has(squeeze(name)) || (typeof sample === "string" && sentences.some((sentence) => sample.includes(sentence)));
}

/** Where the rows that can be read are, unless all of them can. */
function soundPlaces(table: TableEvidence): number[] | undefined {
  if (table.rows.every((row) => isSoundRow(row, table))) return undefined;
  return table.rows.flatMap((row, at) => (isSoundRow(row, table) ? [at] : []));
}

function fromTable(table: TableEvidence, reader: Reader): Relation {
  const places = soundPlaces(table);
  const rows = places?.map((at) => table.rows[at] as Cell[]) ?? table.rows;
  // With a row that could not be read, nothing can be said about all of them.
  const envelope = places ? { ...envelopeOf(table), complete: false } : envelopeOf(table);
  const place = (row: number, field?: Field): Place => ({
    source: table.id,
    row: places?.[row] ?? row,
    ...(field && { column: field.name }),
  });
  const relation = new Relation(table, rows, envelope, namesOf(table, reader), place);
  const echoes = echoTest(table);
  relation.fields = table.columns.map((given, index) => {
    const column = typeof given === "string" ? { name: given } : given;
    return new Field(relation, index, column, [column.name], echoes(column.name, rows[0]?.[index]), reader);
  });
  return relation;
}

function fromJson(item: JsonEvidence, reader: Reader): Relation[] {
  const echoes = echoTest(item);
  const fromShape = ({ key, rows, columns, pointers, parentRows, children }: Shape, parent?: Relation): Relation[] => {
    const paths = [...columns.values()].map(({ path }) => path);
    const envelope = { complete: true, total: rows.length, limit: undefined };
    const place = (row: number, field?: Field): Place => ({
      source: item.id,
      path: pointers[row] + pointerTo((field && paths[field.index]) ?? []),
    });
    const relation = new Relation(item, rows, envelope, namesOf(item, reader, key), place);
    relation.parent = parent && { relation: parent, rows: parentRows };
    relation.fields = paths.map((path, index) => {
      const named = path.length > 0 ? path : [key || item.id];
      // In a list, a key named like an argument holds what was found.
      const isEcho = echoes(parent ? "" : (named.at(-1) ?? ""), rows[0]?.[index]);
      return new Field(relation, index, { name: named.join(".") }, named, isEcho, reader);
    });
    return [relation, ...[...children.values()].flatMap((child) => fromShape(child, relation))];
  };
  const top = new Shape("");
  top.addRow(item.value, "", 0);
  return fromShape(top);
}

/** Tables and JSON in one shape, so that one binder serves both. */
export function relationsOf(items: readonly Evidence[], reader: Reader): Relation[] {
  return items.flatMap((item) => {
    if (item.kind === "table") return fromTable(item, reader);
    return item.kind === "json" ? fromJson(item, reader) : [];
  });
}
