/** Tells a table's totals from its rows, or a total would be the largest customer and one more row to count. */
import { mayBeFigure, type SavedCell } from "./sheet.js";

type Cells = readonly SavedCell[];

const TOTAL_WORD = "(?:grand |sub-? ?)?totals?|totale|totaal|sum(?:me|a)?|gesamt|overall|average|avg|mean";
const ONLY_TOTAL = new RegExp(`^(?:${TOTAL_WORD}):?$`, "i");
const MENTIONS_TOTAL = new RegExp(`\\b(?:${TOTAL_WORD}|all)\\b`, "i");
const NEVER_A_NAME = /^(?:grand |sub-? ?)total\b/i;
const AMOUNT = /^[^\p{L}\d]*\d[\d\s.,'’]*[^\p{L}\d]*$/u;
/** The rows above a total may each have been rounded. */
const ROUNDING = 0.005;

class Sums {
  rows = 0;
  readonly byColumn: number[] = [];

  add(figures: readonly number[]): void {
    this.rows++;
    figures.forEach((figure, at) => {
      this.byColumn[at] = (this.byColumn[at] ?? 0) + (figure || 0);
    });
  }

  /** Whether some figure is its column's sum or mean. */
  agreeWith(figures: readonly number[], tolerance: number): boolean {
    const isNear = (figure: number, to: number): boolean => Math.abs(figure - to) <= Math.abs(to) * tolerance;
    return figures.some((figure, at) => {
      const sum = this.byColumn[at];
      return !!sum && (isNear(figure, sum) || isNear(figure, sum / this.rows));
    });
  }
}

/** A company may be called Total, so a row is a total only if its label and its place or its figures both say so. */
export function splitTotals<Row extends Cells>(all: Row[], decimalComma: boolean): { rows: Row[]; totals: Row[] } {
  const notDigits = decimalComma ? /[^\d,]/g : /[^\d.]/g;
  const figureOf = (cell: SavedCell): number =>
    mayBeFigure(cell) && AMOUNT.test(cell)
      ? (/[-−(]/.test(cell) ? -1 : 1) * +cell.replace(notDigits, "").replace(",", ".")
      : NaN;
  const labelOf = (row: Cells): string => row.find((cell) => cell && /\p{L}/u.test(cell)) ?? "";
  const closing = all.findLastIndex((row) => !ONLY_TOTAL.test(labelOf(row))) + 1;
  const last = all.at(-1) ?? [];
  const endsUnlabelled = all.length > 2 && last[0] === null && !labelOf(last) && !!labelOf(all.at(-2) ?? []);
  if (closing === 0 || !(endsUnlabelled || all.some((row) => MENTIONS_TOTAL.test(labelOf(row))))) {
    return { rows: all, totals: [] };
  }

  const split = { rows: [] as Row[], totals: [] as Row[] };
  const whole = new Sums();
  let section = new Sums();
  for (const [at, row] of all.entries()) {
    const [label, figures] = [labelOf(row), row.map(figureOf)];
    const labelsLess = (above: Cells = []): boolean => row.some((cell, at) => !cell && /\p{L}/u.test(above[at] ?? ""));
    // One row's sum is that row, which proves little unless the total also leaves a label empty.
    const addsUp = (sums: Sums): boolean =>
      (sums.rows > 1 || labelsLess(split.rows.at(-1))) && sums.agreeWith(figures, label ? ROUNDING : 1e-9);
    const mayBeTotal = MENTIONS_TOTAL.test(label) || (endsUnlabelled && row === last);
    if (at >= closing || NEVER_A_NAME.test(label) || (mayBeTotal && (addsUp(section) || addsUp(whole)))) {
      split.totals.push(row);
      section = new Sums();
    } else {
      split.rows.push(row);
      whole.add(figures);
      section.add(figures);
    }
  }
  return split;
}
