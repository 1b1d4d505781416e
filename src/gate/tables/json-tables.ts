/** The tables that JSON holds as row arrays, or as one array for each column. */
import type { Cell } from "../contract.js";
import { enforceLimit, isObject } from "../request.js";
import { isRowNumbers } from "./marks.js";
import { isFigure, isWord } from "./sheet.js";

export type Path = readonly string[];

export interface JsonTable {
  readonly columns: readonly string[];
  /** Undefined if the rows do not fit their columns. */
  readonly rows: readonly (readonly Cell[])[] | undefined;
  /** From the value that holds the table. */
  pathTo(row: number, column: number): Path;
  /** The holder's keys that the table is made of. */
  readonly keys: readonly string[];
}

const NAMES_COLUMNS = /col(?!ou?r)|head|field|keys|^names$|schema|^description$|^meta$|rowtype/i;
const NAME_KEYS = ["name", "column_name", "columnName", "Name", "label", "title", "field", "text", "key", "id", "0"];

const isScalar = (value: unknown): value is Cell => value === null || typeof value !== "object";
const isList = (value: unknown): value is readonly unknown[] => Array.isArray(value);
const isRows = (value: unknown): value is readonly (readonly unknown[])[] => isList(value) && value.every(isList);
const isNumeric = (value: unknown): boolean =>
  typeof value === "number" || (typeof value === "string" && isFigure(value));

/** Some APIs wrap each row and each cell in an object with one key, such as `f` and `v`. */
function unwrapped(value: unknown): unknown {
  const members = isObject(value) ? Object.values(value) : [];
  return members.length === 1 ? members[0] : value;
}

const isWords = (value: unknown): value is readonly string[] =>
  isList(value) && value.every((member) => typeof member === "string");

function toCell(value: unknown): Cell {
  if (isScalar(value)) return value ?? null;
  if (isWords(value)) return value.join("; ");
  const [key = ""] = Object.keys(value as object);
  if (/^(?:isNull|NULL)$/.test(key)) return null;
  return /^v$|[vV]alue$/.test(key) && isScalar(unwrapped(value)) ? toCell(unwrapped(value)) : JSON.stringify(value);
}

function nameOf(column: unknown): string | undefined {
  if (isScalar(column)) return column === null ? "" : String(column);
  const fields = column as Readonly<Record<string, unknown>>;
  return NAME_KEYS.map((key) => fields[key]).find((name) => typeof name === "string");
}

/** The lists of column names beside the rows, or a level or two down, as in `schema.fields`. */
function namesIn(holder: Readonly<Record<string, unknown>>, depth = 0): { key: string; names: string[] }[] {
  return Object.entries(holder).flatMap(([key, value]) => {
    if (isObject(value)) return depth < 2 ? namesIn(value, depth + 1).map(({ names }) => ({ key, names })) : [];
    const names = isList(value) && value.length > 0 && NAMES_COLUMNS.test(key) ? value.map(nameOf) : [undefined];
    return names.includes(undefined) ? [] : [{ key, names: names as string[] }];
  });
}

/** `{ columns, rows }`, under any of the names that drivers and APIs give the two. */
function namedRows(holder: Readonly<Record<string, unknown>>): JsonTable | undefined {
  const lists = Object.keys(holder).filter((key) => {
    const rows = holder[key];
    return isList(rows) && rows.every((row) => isList(unwrapped(row))) && !NAMES_COLUMNS.test(key);
  });
  const rowsKey =
    lists.find((key) => (holder[key] as unknown[]).length > 0) ??
    lists.find((key) => /rows|data|results?|values|records/i.test(key));
  if (rowsKey === undefined) return undefined;
  const saved = holder[rowsKey] as readonly unknown[];
  const rows = saved.map(unwrapped) as readonly (readonly unknown[])[];
  const wrapperOf = (row: number): string[] => (isList(saved[row]) ? [] : Object.keys(saved[row] ?? {}));
  const candidates = namesIn(holder);
  const found = candidates.find(({ names }) => names.length === rows[0]?.length) ?? candidates[0];
  if (!found) return undefined;
  const { index } = holder;
  const hasIndex = isList(index) && index.length === rows.length;
  const labels = hasIndex && !isRowNumbers(index.map(String)) && rows.length > 0 ? index : undefined;
  const fits = rows.every(({ length }) => length === found.names.length);
  return {
    columns: labels ? ["", ...found.names] : found.names,
    rows: fits ? rows.map((row, at) => (labels ? [labels[at], ...row] : row).map(toCell)) : undefined,
    pathTo: (row, column) =>
      labels && column === 0
        ? ["index", `${row}`]
        : [rowsKey, `${row}`, ...wrapperOf(row), `${column - (labels ? 1 : 0)}`],
    keys: [
      rowsKey,
      ...((NAMES_COLUMNS.test(found.key) && found.key !== "meta") || isList(holder[found.key]) ? [found.key] : []),
      ...(hasIndex ? ["index"] : []),
    ],
  };
}

/** One array for each column. Lists such as `allergies` and `medications` that only happen to be as long are not. */
function columnArrays(holder: Readonly<Record<string, unknown>>): JsonTable | undefined {
  const keys = Object.keys(holder).filter((key) => isList(holder[key]));
  const columns = keys.map((key) => holder[key] as readonly unknown[]);
  const [first = []] = columns;
  const isEven = columns.every((column) => column.length === first.length && column.every(isScalar));
  if (keys.length < 2 || first.length === 0 || !isEven) return undefined;
  const isWhole = keys.length === Object.keys(holder).length;
  const hasLabels = columns.some((column) => column.every((cell) => typeof cell === "string"));
  const hasFigures = columns.some((column) => column.some(isNumeric));
  if (
    isWhole ? !hasFigures && keys.every((key) => /[^su]s$/.test(key)) : !hasFigures || !hasLabels || first.length === 1
  )
    return undefined;
  const rows = first.map((_, row) => columns.map((column) => toCell(column[row])));
  return { columns: keys, rows, keys, pathTo: (row, column) => [keys[column] as string, `${row}`] };
}

/** A data frame's `to_dict()`: each column is an object, keyed by row number. */
function columnObjects(holder: Readonly<Record<string, unknown>>): JsonTable | undefined {
  const keys = Object.keys(holder);
  const columns = Object.values(holder);
  if (keys.length < 2 || !columns.every(isObject)) return undefined;
  const index = Object.keys(columns[0] ?? {});
  const fits = (column: Record<string, unknown>): boolean =>
    Object.keys(column).length === index.length && index.every((row) => row in column && isScalar(column[row]));
  if (!isRowNumbers(index) || !columns.every(fits)) return undefined;
  if (index[0] !== "0" && !columns.some((column) => index.every((row) => !isNumeric(column[row])))) return undefined;
  const rows = index.map((row) => columns.map((column) => toCell(column[row])));
  return { columns: keys, rows, keys, pathTo: (row, column) => [keys[column] as string, index[row] as string] };
}

/** A chart's data: the rows' names in one array, and each column an object with its name and its array. */
function namedSeries(holder: Readonly<Record<string, unknown>>): JsonTable | undefined {
  const [labelsKey, seriesKey] = [/^(?:labels|categories)$/, /^(?:datasets|series)$/].map((name) =>
    Object.keys(holder).find((key) => name.test(key) && isList(holder[key])),
  );
  if (!labelsKey || !seriesKey) return undefined;
  const [labels, series] = [holder[labelsKey] as unknown[], holder[seriesKey] as unknown[]];
  const columns = series.map((column) => (isObject(column) && isList(column.data) ? column.data : undefined));
  if (series.length === 0 || columns.includes(undefined)) return undefined;
  const fits = columns.every((column) => column?.length === labels.length);
  return {
    columns: ["", ...series.map((column) => nameOf(column) ?? "")],
    rows: fits ? labels.map((label, row) => [label, ...columns.map((column) => column?.[row])].map(toCell)) : undefined,
    keys: [labelsKey, seriesKey],
    pathTo: (row, column) => (column === 0 ? [labelsKey, `${row}`] : [seriesKey, `${column - 1}`, "data", `${row}`]),
  };
}

export function tableInObject(holder: Readonly<Record<string, unknown>>): JsonTable | undefined {
  return namedRows(holder) ?? namedSeries(holder) ?? columnArrays(holder) ?? columnObjects(holder);
}

/** Rows with no names beside them. The first is a header only if it has a word where the others have figures. */
export function tableInList(list: readonly unknown[]): JsonTable | undefined {
  if (!isList(list[0]) || !isRows(list)) return undefined;
  const [first = [], ...others] = list;
  const isFlat = (cell: unknown): boolean => isScalar(cell) || isWords(cell);
  if (first.length === 0 || !list.every((row) => row.every(isFlat))) return undefined;
  enforceLimit("evidenceValues", first.length * list.length);
  const headsFigures = (name: unknown, at: number): boolean =>
    (isWord(name as string) || /^(?:\D+\d{1,4}|(?:19|20)\d\d)$/.test(name as string)) &&
    others.some((row) => isNumeric(row[at])) &&
    others.every(
      (row) => !row[at] || (isNumeric(row[at]) && (isWord(name as string) || !/^(?:19|20)\d\d$/.test(String(row[at])))),
    );
  const hasHeader = first.every((name) => typeof name === "string") && first.some(headsFigures);
  // A spreadsheet's API leaves off the empty cells at the end of a row.
  const fits = others.every(({ length }) => length === first.length || (hasHeader && length < first.length));
  const rows = (hasHeader ? others : list).map((row) => first.map((_, at) => toCell(row[at])));
  return {
    columns: first.map((name) => (hasHeader ? String(name) : "")),
    rows: fits ? rows : undefined,
    pathTo: (row, column) => [`${row + (hasHeader ? 1 : 0)}`, `${column}`],
    keys: [],
  };
}
