import { type Mention, type Option, optionIn } from "./mention.js";

/** It says something of a record, where a tally, a superlative or a quantifier speaks of a set. */
export const isConstraint = ({ kind }: Mention): boolean =>
  kind !== "tally" && kind !== "extreme" && kind !== "quantifier";

/** A figure said twice is two facts, so one cell cannot bear out both. */
function needOneCell(a: Mention, b: Mention): boolean {
  if (a === b || a.kind !== "value" || b.kind !== "value" || a.names || a.sentence !== b.sentence) return false;
  return a.holders?.length === 1 && a.holders[0]?.field === b.options[0]?.field;
}

/** "Closed" and "over 90" only describe a value that is also quoted, and do not start another record. */
function oneDescribesOther(a: Mention, b: Mention): boolean {
  if (a.kind === "presence" || b.kind === "presence") return !a.negated && !b.negated;
  return (a.kind === "threshold") !== (b.kind === "threshold");
}

function columnsAreWithin({ options }: Mention, other: Mention): boolean {
  return options.length > 0 && options.every(({ field }) => field && optionIn(other, field));
}

function shareARow(a: Option, b: Option | undefined): boolean {
  if (!b) return false;
  const fewer = a.rows && a.rows.length <= (b.rows?.length ?? Number.POSITIVE_INFINITY) ? a : b;
  return (fewer.rows ?? fewer.relation.allRows).some((row) => a.test(row) && b.test(row));
}

/** Two different values of one column cannot be about one record. */
export function conflict(a: Mention, b: Mention): boolean {
  if (!isConstraint(a)) return a.kind === b.kind && a.token.phrase !== b.token.phrase;
  if ((a.kind === "given" && b.kind === "given") || needOneCell(a, b)) return true;
  if (oneDescribesOther(a, b) || !(columnsAreWithin(a, b) || columnsAreWithin(b, a))) return false;
  return !a.options.some((option) => shareARow(option, optionIn(b, option.field)));
}

export function conflictsWithAny(mention: Mention, others: readonly Mention[]): boolean {
  for (const other of others) if (conflict(mention, other)) return true;
  return false;
}
