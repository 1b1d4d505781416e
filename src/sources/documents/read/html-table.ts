/** Lays an HTML table's cells out in columns as they are met. */

import { LIMITS } from "../../../gate/request.js";
import { indentIn } from "../../../gate/tables/block.js";
import type { Grid, GridCell, Span } from "./contract.js";
import { isLayoutOnly } from "./figures.js";

const WIDEST_CELL = 100;
const MOST_COLUMNS = 1000;

interface OpenCell {
  readonly start: number;
  end: number;
  indent: number;
  readonly isHeading: boolean;
}

interface OpenRow {
  start: number;
  end: number;
  readonly cells: (OpenCell | undefined)[];
}

export class HtmlTable {
  /** Where the bars between cells were written. */
  readonly bars: number[] = [];
  caption: Span | undefined;
  inHead = false;
  /** It holds another table, or says that it is only there for layout. */
  isFrame = false;
  cell: OpenCell | undefined;
  private readonly rows: OpenRow[] = [];
  /** For each column, the cell that reaches down into it and the first row that it does not cover. */
  private readonly reaching: { cell: OpenCell; until: number }[] = [];
  private column = -1;

  constructor(readonly start: number) {}

  get rowStart(): number {
    return this.rows.at(-1)?.start ?? this.start;
  }

  openRow(at: number): void {
    const cells = Array.from(this.reaching, (one) => (one && one.until > this.rows.length ? one.cell : undefined));
    if (this.rows.length * cells.length > LIMITS.evidenceValues)
      throw new Error("it has a table of over 5 million cells");
    this.rows.push({ start: at, end: at, cells });
    this.column = -1;
  }

  /** Returns how many bars must come before the cell, so that in the text too a figure stays under its own header. */
  openCell(at: number, isHeading: boolean, { colspan, rowspan }: Record<string, string>): number {
    if (this.rows.length === 0) this.openRow(at);
    const { cells } = this.rows.at(-1) as OpenRow;
    let column = this.column + 1;
    while (cells[column]) column++;
    if (column > MOST_COLUMNS) throw new Error(`it has a table of over ${MOST_COLUMNS} columns`);
    const cell = { start: at, end: at, indent: 0, isHeading: isHeading || this.inHead };
    const until = rowspan === "0" ? Infinity : this.rows.length - 1 + (Number(rowspan) || 1);
    const last = column + Math.min(Math.max(Number(colspan) || 1, 1), WIDEST_CELL) - 1;
    for (let covered = column; covered <= last; covered++) {
      cells[covered] = cell;
      this.reaching[covered] = { cell, until };
    }
    const bars = column - Math.max(0, this.column);
    [this.column, this.cell] = [column, cell];
    return bars;
  }

  /** Takes the indent from a style, or from no-break spaces, that comes before the cell's first word. */
  indentBy(style = "", spaces = 0): void {
    if (!this.cell || this.cell.end > this.cell.start) return;
    this.cell.indent += spaces + indentIn(style);
  }

  /** Text has been written up to here. */
  wrote(end: number): void {
    const row = this.rows.at(-1);
    if (row && this.cell) row.end = this.cell.end = end;
  }

  /** Nothing, if it only arranges prose. */
  grid(text: string, end: number): Grid | undefined {
    const wordsOf = ({ start, end }: Span): string => text.slice(start, end).replace(/\s+/g, " ").trim();
    if (this.isFrame) return undefined;
    const made = new Map<OpenCell, GridCell | null>();
    const cellOf = (open: OpenCell | undefined): GridCell | null => {
      if (open && !made.has(open)) {
        const words = wordsOf(open).replace(/^(?:\| ?)+/, "");
        made.set(open, words ? { text: words, indent: open.indent } : null);
      }
      return (open && made.get(open)) ?? null;
    };
    const rows = this.rows.map(({ start, end, cells }) => ({ start, end, cells: Array.from(cells, cellOf) }));
    if (isLayoutOnly(rows.map(({ cells }) => cells))) return undefined;
    const isHeader = ({ cells }: OpenRow): boolean => cells.every((cell) => cell?.isHeading || !cellOf(cell));
    const isKeyed = this.rows.every(({ cells: [key, value, more] }) => key?.isHeading && !value?.isHeading && !more);
    const marked = this.rows.findIndex((row) => !isHeader(row));
    const headerRows = isKeyed ? 0 : marked > 0 ? marked : undefined;
    return {
      start: this.start,
      end,
      rows,
      headerRows,
      isMarked: marked > 0,
      caption: this.caption && wordsOf(this.caption),
    };
  }
}
