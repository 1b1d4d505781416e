import type { Cell, Column } from "../contract.js";
import type { Extent } from "./page.js";

/** Something read out of a text or a JSON value. `Where` is a span of the one, or a path in the other. */
export type Found<Where> = { readonly titles: readonly string[] } & (
  | {
      readonly kind: "table";
      readonly columns: readonly (string | Column)[];
      readonly rows: readonly (readonly Cell[])[];
      readonly extent: Extent;
      /** With no column, the row; with no row, the table. */
      where(row?: number, column?: number): Where;
    }
  | { readonly kind: "json"; readonly value: unknown; where(path: readonly string[]): Where }
  | { readonly kind: "text"; readonly text: string; where(): Where }
);

/** The same finding, seen from what holds its source. */
export function moved<Inner, Outer>(found: Found<Inner>, titles: readonly string[], move: (where: Inner) => Outer) {
  const where = (...place: unknown[]): Outer => move((found.where as (...place: unknown[]) => Inner)(...place));
  return { ...found, titles: [...titles, ...found.titles], where } as Found<Outer>;
}
