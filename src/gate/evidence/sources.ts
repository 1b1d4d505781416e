import type { Cell, Column, Evidence, SourceSummary, TableEvidence } from "../contract.js";
import { isObject } from "../request.js";

/** What a table's own counts say, keeping only those that agree with its rows. */
export interface Envelope {
  readonly complete: boolean;
  /** Unknown for a cut-off result that gives no total. */
  readonly total: number | undefined;
  readonly limit: number | undefined;
}

const isCount = (value: unknown): value is number => Number.isSafeInteger(value) && (value as number) >= 0;

function isColumn(value: unknown): value is string | Column {
  if (!isObject(value)) return typeof value === "string";
  const { name, unit, description, synonyms } = value;
  const isText = (text: unknown): boolean => text == null || typeof text === "string";
  return (
    typeof name === "string" &&
    isText(unit) &&
    isText(description) &&
    (synonyms == null || (Array.isArray(synonyms) && synonyms.every((word) => typeof word === "string")))
  );
}

function isWellFormed(item: unknown): item is Evidence {
  if (!isObject(item) || typeof item.id !== "string") return false;
  if (item.kind === "text") return typeof item.text === "string";
  if (item.kind === "json") return item.value !== undefined;
  return (
    item.kind === "table" && Array.isArray(item.columns) && item.columns.every(isColumn) && Array.isArray(item.rows)
  );
}

export function isCell(value: unknown): value is Cell {
  return value === null || typeof value === "string" || typeof value === "boolean" || Number.isFinite(value);
}

export function isSoundRow(row: unknown, table: TableEvidence): row is Cell[] {
  return Array.isArray(row) && row.length === table.columns.length && row.every(isCell);
}

export function wellFormed(evidence: readonly unknown[]): Evidence[] {
  return evidence.filter(isWellFormed);
}

export function textField(
  item: Evidence,
  name: "title" | "template" | "version" | "effectiveDate" | "supersededBy" | "orderBy",
): string | undefined {
  const value = (item as unknown as Record<string, unknown>)[name];
  return typeof value === "string" && value !== "" ? value : undefined;
}

export function envelopeOf({ rows, totalRows, rowLimit, truncated }: TableEvidence): Envelope {
  const given = isCount(totalRows) && totalRows >= rows.length + (truncated ? 1 : 0) ? totalRows : undefined;
  const limit = isCount(rowLimit) && rowLimit >= rows.length ? rowLimit : undefined;
  const fillsLimit = isCount(rowLimit) && rows.length >= rowLimit;
  const complete = !truncated && (given === undefined ? !fillsLimit : given === rows.length);
  return { complete, total: given ?? (complete && totalRows == null ? rows.length : undefined), limit };
}

export function summarise(item: Evidence): SourceSummary {
  const [template, version] = [textField(item, "template"), textField(item, "version")];
  const named = { id: item.id, kind: item.kind, ...(template && { template }), ...(version && { version }) };
  if (item.kind !== "table") return named;
  const { complete, total } = envelopeOf(item);
  return {
    ...named,
    returnedRows: item.rows.length,
    ...(total !== undefined && { totalRows: total }),
    truncated: !complete,
  };
}
