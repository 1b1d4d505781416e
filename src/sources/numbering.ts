import type { Evidence, TableEvidence } from "../gate/contract.js";

/** Each item with the citation number of its first row. Every row, passage and JSON value counts one, from 1. */
export function numbered(evidence: readonly Evidence[]): { item: Evidence; first: number }[] {
  let next = 1;
  return evidence.map((item) => {
    const first = next;
    next += item?.kind === "table" ? (item.rows?.length ?? 0) : 1;
    return { item, first };
  });
}

export function isComplete({ rows, truncated, totalRows, rowLimit }: TableEvidence): boolean {
  return !truncated && (totalRows === undefined ? rows.length !== rowLimit : totalRows <= rows.length);
}
