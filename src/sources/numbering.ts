import type { Evidence, TableEvidence } from "../gate/contract.js";
import { envelopeOf } from "../gate/evidence/sources.js";

/** Each item with the citation number of its first row. Every row, passage and JSON value counts one, from 1. */
export function numbered(evidence: readonly Evidence[]): { item: Evidence; first: number }[] {
  let next = 1;
  return evidence.map((item) => {
    const first = next;
    next += item?.kind === "table" ? (item.rows?.length ?? 0) : 1;
    return { item, first };
  });
}

export const isComplete = (table: TableEvidence): boolean => envelopeOf(table).complete;
