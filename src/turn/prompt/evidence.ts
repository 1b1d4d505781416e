import { spokenCode } from "../../gate/evidence/cell-index.js";
import type { Cell, Column, Evidence, Glossary, GlossaryField, TableEvidence, TextEvidence } from "../../gate/index.js";
import { isObject } from "../../gate/request.js";
import { asMoney, currencyOf, isInCents, withoutCents } from "../../sources/money.js";
import { isComplete, numbered } from "../../sources/numbering.js";
import { described, fieldsOf } from "../glossary/terms.js";

type Fields = ReadonlyMap<string, GlossaryField>;

/** JSON quoting keeps a cell's own bars and line breaks from passing for another cell or row. */
function showCell(cell: Cell): string {
  if (cell === null) return "(empty)";
  return typeof cell === "string" && /[|\n\r"]/.test(cell) ? JSON.stringify(cell) : String(cell);
}

const quoted = (words: readonly string[]): string => words.map((word) => JSON.stringify(word)).join(" or ");

function showColumn(column: Column): string {
  const { name, unit, description, synonyms = [], codes = {} } = column;
  const shown = withoutCents(name);
  const notes = [
    isInCents(column) ? currencyOf(column) || "money" : unit,
    description,
    synonyms.length > 0 && `also called ${quoted(synonyms)}`,
    ...Object.entries(codes).map(([code, words]) => {
      const others = words.filter((word) => word !== spokenCode(code));
      return others.length > 0 && `${code} means ${quoted(others)}`;
    }),
  ].filter(Boolean);
  return notes.length > 0 ? `${shown} (${notes.join("; ")})` : shown;
}

/** A list starts a record, so a glossary's names begin again inside one. */
function withMoney(value: unknown, fields: Fields, path = ""): unknown {
  if (Array.isArray(value)) return value.map((element) => withMoney(element, fields));
  if (!isObject(value)) return value;
  const entries = Object.entries(value).map(([key, inner]) => {
    const { unit } = fields.get(path + key) ?? fields.get(key) ?? {};
    const isLeaf = typeof inner !== "object" || inner === null;
    if (!isLeaf || !isInCents({ name: key, unit })) return [key, withMoney(inner, fields, `${path}${key}.`)];
    const plain = withoutCents(key);
    return [plain !== key && Object.hasOwn(value, plain) ? `${plain}_as_money` : plain, asMoney(inner)];
  });
  return Object.fromEntries(entries);
}

function showJson(value: unknown, fields: Fields): string[] {
  const json = JSON.stringify(withMoney(value, fields));
  const isPresent = (name: string): boolean =>
    json.includes(`${JSON.stringify(withoutCents(name).split(".").at(-1))}:`);
  const terms = [...fields.keys()]
    .filter(isPresent)
    .map((name) => showColumn(described(name, fields)))
    .filter((shown) => shown.endsWith(")"));
  return [json, terms.length > 0 ? `Fields: ${terms.join(", ")}` : ""];
}

function showExtent(table: TableEvidence): string {
  const { rows, totalRows = 0 } = table;
  const count = `${rows.length} ${rows.length === 1 ? "row" : "rows"}`;
  if (isComplete(table)) return `Complete: ${count}.`;
  if (totalRows > rows.length) return `Incomplete: ${rows.length} of ${totalRows} rows.`;
  return `Incomplete: ${count}, and there may be more.`;
}

function showTable(table: TableEvidence, first: number, fields: Fields): string[] {
  const { args = {}, orderBy, rows } = table;
  const columns = table.columns.map((column) => described(column, fields));
  const inCents = columns.map(isInCents);
  const showRow = (row: readonly Cell[]) => row.map((cell, at) => showCell(inCents[at] ? asMoney(cell) : cell));
  return [
    Object.keys(args).length > 0 ? `Arguments: ${JSON.stringify(args)}` : "",
    showExtent(table) + (orderBy ? ` Sorted by ${orderBy}.` : ""),
    `row | ${columns.map(showColumn).join(" | ")}`,
    ...rows.map((row, at) => `[${first + at}] | ${showRow(row).join(" | ")}`),
  ];
}

function showText({ text, effectiveDate, supersededBy }: TextEvidence): string[] {
  return [
    effectiveDate ? `Effective ${effectiveDate}.` : "",
    supersededBy ? `Superseded by [${supersededBy}].` : "",
    text,
  ];
}

function showItem(item: Evidence, first: number, fields: Fields): string {
  const heading = `Source [${item.id}]${item.title ? `: ${item.title}` : ""}`;
  const body =
    item.kind === "table"
      ? showTable(item, first, fields)
      : item.kind === "text"
        ? showText(item)
        : showJson(item.value, fields);
  return [heading, ...body].filter(Boolean).join("\n");
}

/** Evidence as a model should see it, with the ids that it may cite. With `only`, the rest are counted but left out. */
export function showEvidence(evidence: readonly Evidence[], only?: readonly Evidence[], glossary?: Glossary): string {
  const shown = numbered(evidence)
    .filter(({ item }) => only?.includes(item) ?? true)
    .flatMap(({ item, first }) => {
      try {
        return [showItem(item, first, fieldsOf(item, glossary))];
      } catch {
        // A caller's malformed item grounds nothing, so a model has no use for it.
        return [];
      }
    });
  return shown.join("\n\n") || "No evidence was fetched.";
}
