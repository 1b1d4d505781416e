import type { Cell, Evidence, JsonEvidence, Place, TableEvidence } from "../contract.js";
import { flatMap } from "../lists.js";
import type { Part } from "../tables/index.js";
import type { Reader } from "../values/token.js";
import { echoTest, squeeze } from "./arguments.js";
import { pointerTo, Shape } from "./json-shape.js";
import { type Label, readLabel } from "./label.js";
import { pageEnvelope } from "./paging.js";
import { Field, Relation } from "./relation.js";
import { envelopeOf, isSoundRow, textField } from "./sources.js";

type Locate = NonNullable<Part["locate"]>;

const SORTS = /^(?:order_?by|sort(?:_?by)?)$/i;

function namesOf(item: Evidence, reader: Reader, key?: string): Label[] {
  const names = [key, textField(item, "title"), item.id, textField(item, "template")];
  return flatMap(names, (name) => (name ? readLabel(name, reader) : []));
}

/** A write's result says how it went, and so confirms the arguments that it repeats. */
function reportsOutcome(names: readonly string[], reader: Reader): boolean {
  return names.some((name) => readLabel(name, reader).terms.some(({ word }) => word?.classes.has("outcome")));
}

/** Where the rows that can be read are, unless all of them can. */
function soundPlaces(table: TableEvidence): number[] | undefined {
  if (table.rows.every((row) => isSoundRow(row, table))) return undefined;
  return flatMap(table.rows, (row, at) => (isSoundRow(row, table) ? [at] : []));
}

function orderOf({ item, fields, envelope }: Relation): Relation["order"] {
  if (envelope.complete) return undefined;
  const sent = item.kind === "text" ? undefined : Object.entries(item.args ?? {}).find(([key]) => SORTS.test(key))?.[1];
  const given = textField(item, "orderBy") ?? sent;
  if (given === undefined) return undefined;
  const [, minus, name = "", direction = ""] =
    /^\s*(-?)"?(.*?)"?(?:[\s:]+(asc|desc))?\s*(?:,.*)?$/i.exec(String(given)) ?? [];
  const field = fields.find((one) => squeeze(one.name) === squeeze(name));
  return field && { field, direction: minus || direction.toLowerCase() === "desc" ? 1 : -1 };
}

function fromTable(table: TableEvidence, locate: Locate, reader: Reader): Relation {
  const places = soundPlaces(table);
  const rows = places?.map((at) => table.rows[at] as Cell[]) ?? table.rows;
  // With a row that could not be read, nothing can be said about all of them.
  const envelope = places ? { ...envelopeOf(table), complete: false } : envelopeOf(table);
  const place = (row: number, field?: Field): Place =>
    locate({ source: table.id, row: places?.[row] ?? row, ...(field && { column: field.name }) }, field?.index);
  const relation = new Relation(table, rows, envelope, namesOf(table, reader), place);
  relation.isPrinted = rows.length > 0 && place(0).from !== undefined;
  const columns = table.columns.map((given) => (typeof given === "string" ? { name: given } : given));
  const echoes = echoTest(
    table,
    rows.length === 1 &&
      reportsOutcome(
        columns.map(({ name }) => name),
        reader,
      ),
  );
  relation.fields = columns.map((column, index) => {
    const isEcho = echoes(column.name, rows[0]?.[index]) && rows.every((row) => row[index] === rows[0]?.[index]);
    return new Field(relation, index, column, [column.name], isEcho, reader);
  });
  relation.order = orderOf(relation);
  return relation;
}

function fromJson(item: JsonEvidence, locate: Locate, reader: Reader): Relation[] {
  const top = new Shape("");
  top.addRow(item.value, "", 0);
  const topNames = top.paths.map((path) => path.at(-1) ?? "");
  const echoes = echoTest(item, item.args !== undefined && reportsOutcome(topNames, reader));
  const fromShape = ({ key, rows, paths, pointers, parentRows, children }: Shape, parent?: Relation): Relation[] => {
    const names = namesOf(item, reader, key);
    const isPageable = parent?.rows.length === 1 && paths.some((path) => path.length > 0);
    const envelope = pageEnvelope(rows.length, isPageable ? parent.fields : [], names);
    const place = (row: number, field?: Field): Place =>
      locate({ source: item.id, path: pointers[row] + pointerTo((field && paths[field.index]) ?? []) });
    const relation = new Relation(item, rows, envelope, names, place);
    relation.parent = parent && { relation: parent, key, rows: parentRows };
    relation.fields = paths.map((path, index) => {
      const named = path.length > 0 ? path : [key || item.id];
      // In a list, a key named like an argument holds what was found.
      const isEcho = echoes(parent ? "" : (named.at(-1) ?? ""), rows[0]?.[index]);
      return new Field(relation, index, { name: named.join(".") }, named, isEcho, reader);
    });
    relation.order = orderOf(relation);
    return [relation, ...flatMap([...children.values()], (child) => fromShape(child, relation))];
  };
  return fromShape(top);
}

/** Tables and JSON in one shape. */
export function relationsOf({ item, locate = (place) => place }: Part, reader: Reader): Relation[] {
  if (item.kind === "table") return [fromTable(item, locate, reader)];
  return item.kind === "json" ? fromJson(item, locate, reader) : [];
}
