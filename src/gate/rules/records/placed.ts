import { type BoundClaim, cellText, fieldOf, rowsOf } from "../../binding/records/claim.js";
import type { Mention } from "../../binding/records/mention.js";
import type { Field } from "../../evidence/relation.js";

/** A mention and the cell that it was bound to. */
export interface Placed {
  readonly claim: BoundClaim;
  readonly mention: Mention;
  readonly field: Field;
  readonly row: number;
}

/** A score this high comes from a word of the value's own, not from one that the sentence shares. */
export const LABELLED = 0.35;

/** How well the words around a mention fit a column: by default, the one that it was bound to. */
export const scoreOf = (placed: Placed, field = placed.field): number => placed.mention.scores?.get(field) ?? 0;

export function place(claim: BoundClaim, mention: Mention): Placed | undefined {
  const field = fieldOf(claim, mention);
  const row = field && rowsOf(claim, field.relation)[0];
  return field && row !== undefined ? { claim, mention, field, row } : undefined;
}

export function placedValues(claim: BoundClaim): Placed[] {
  const values: Placed[] = [];
  for (const mention of claim.frame.own) {
    const placed = mention.kind === "value" && place(claim, mention);
    if (placed) values.push(placed);
  }
  return values;
}

/** The row in which another column would be read, had that one been meant. */
export function rowFor({ claim, field, row }: Placed, other: Field): number {
  return other.relation === field.relation ? row : (rowsOf(claim, other.relation)[0] ?? 0);
}

/** Whether another column holds what was mentioned too. */
export function isAlsoIn({ holders }: Mention, field: Field | undefined, row: number): boolean {
  return holders?.some((option) => option.field === field && option.test(row)) ?? false;
}

/** The claim whose frame a token stands in. */
export function claimAt(claims: readonly BoundClaim[], at: number): BoundClaim | undefined {
  return claims.findLast(({ frame }) => frame.from <= at) ?? claims[0];
}

/** The JSON object that holds a field, or "" at the top level. */
export const parentOf = ({ path }: Field): string => path.slice(0, -1).join();

export const describeCell = (field: Field, row: number): string => `${field.name} is ${cellText(field, row)}`;
