import type { Column } from "../../../gate/contract.js";
import type { Box, Span } from "../read/contract.js";

export interface TableRow extends Span {
  readonly cells: readonly (string | null)[];
  /** In a PDF, one for each cell. */
  readonly boxes?: readonly (Box | null)[] | undefined;
  /** Totals are never counted or ranked with the other rows, and figures per share are not in millions. */
  readonly part: "rows" | "totals" | "unscaled";
}

/** A table as it is read. Its span takes in its caption. */
export interface Table extends Span {
  /** Its caption, its lead-in and any note of scale. */
  readonly titles: readonly string[];
  readonly columns: readonly Column[];
  readonly rows: readonly TableRow[];
}

/** What a chunk holds of a table: only the rows that it overlaps. */
export interface TablePart extends Table {
  /** Which of the table's chunks this is, from 0. */
  readonly chunk: number;
  readonly chunks: number;
  /** Of the whole table. */
  readonly counts: Readonly<Partial<Record<TableRow["part"], number>>>;
}
