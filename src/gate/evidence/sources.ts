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

const isText = (value: unknown): value is string => typeof value === "string";
const isOptionalText = (value: unknown): boolean => value == null || isText(value);
const isOptionalTexts = (value: unknown): boolean => value == null || (Array.isArray(value) && value.every(isText));

function isColumn(value: unknown): value is string | Column {
  if (!isObject(value)) return isText(value);
  const { name, unit, description, synonyms, codes } = value;
  if (codes != null && !(isObject(codes) && Object.values(codes).every((names) => names && isOptionalTexts(names))))
    return false;
  return isText(name) && isOptionalText(unit) && isOptionalText(description) && isOptionalTexts(synonyms);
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
  const fewestPossible = rows.length + (truncated ? 1 : 0);
  const stated = isCount(totalRows) && totalRows >= fewestPossible ? totalRows : undefined;
  const limit = isCount(rowLimit) && rowLimit >= rows.length ? rowLimit : undefined;
  if (stated !== undefined) return { complete: stated === rows.length, total: stated, limit };
  // With no total, a result that fills its limit may have been cut off by it.
  const complete = !truncated && !(isCount(rowLimit) && rows.length >= rowLimit);
  return { complete, total: complete && totalRows == null ? rows.length : undefined, limit };
}

export function summarise(item: Evidence): SourceSummary {
  const [template, version] = [textField(item, "template"), textField(item, "version")];
  const { id, kind } = item;
  const named = { ...(template && { template }), ...(version && { version }) };
  if (item.kind !== "table") return { id, kind, ...named };
  const { complete, total } = envelopeOf(item);
  return {
    id,
    kind,
    ...named,
    returnedRows: item.rows.length,
    ...(total !== undefined && { totalRows: total }),
    truncated: !complete,
  };
}

/** A higher rank controls; at equal rank, the later date does. Without ranks, dates alone settle nothing. */
export function outranks(a: Evidence, b: Evidence): boolean {
  if (typeof a.authorityRank !== "number" || typeof b.authorityRank !== "number") return false;
  if (a.authorityRank !== b.authorityRank) return a.authorityRank > b.authorityRank;
  const [later, earlier] = [textField(a, "effectiveDate"), textField(b, "effectiveDate")];
  return later !== undefined && earlier !== undefined && later > earlier;
}
