import { type BoundClaim, rowName } from "../../binding/records/claim.js";
import { compareCells, isOrdered } from "../../binding/records/ordering.js";
import type { Field } from "../../evidence/relation.js";
import { describeCell, placedValues } from "./placed.js";

export interface Cell {
  readonly field: Field;
  readonly row: number;
}

/** A cell that the draft quotes, and at which token. */
export interface Quoted extends Cell {
  readonly at: number;
}

/** Two cells that the draft puts in an order. */
export type Pair = readonly [Cell, Cell];

/** The quoted cells that can be put in order. */
export function quotedCells(claims: readonly BoundClaim[]): Quoted[] {
  const quoted: Quoted[] = [];
  for (const claim of claims)
    for (const { field, row, mention } of placedValues(claim))
      if (isOrdered(field)) quoted.push({ field, row, at: mention.first });
  return quoted;
}

/** Sorts the cells in place, those quoted nearest to `at` first. */
export function nearestFirst(cells: Quoted[], at: number): Quoted[] {
  return cells.sort((a, b) => Math.abs(a.at - at) - Math.abs(b.at - at));
}

export const areComparable = (a: Field, b: Field): boolean => a.kind === b.kind && a.unit === b.unit;

export const orderOf = ([a, b]: Pair): number | undefined => compareCells(a.field, a.row, b.field, b.row);

const describe = ({ field, row }: Cell): string => `${rowName(field.relation, row)}'s ${describeCell(field, row)}`;

export const describePair = ([a, b]: Pair): string => `${describe(a)} and ${describe(b)}.`;
