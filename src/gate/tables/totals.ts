/** Tells a table's totals from its rows, or a total would be the largest customer and one more row to count. */
import type { Column } from "../contract.js";
import { mayBeFigure, type SavedCell } from "./sheet.js";

type Cells = readonly SavedCell[];

const SUM_WORD = "(?:grand |sub-? ?)?totals?|totale|totaal|sum(?:me|a)?|gesamt";
const MEAN_WORD = "average|avg|mean";
const TOTAL_WORD = `${SUM_WORD}|${MEAN_WORD}|overall`;
const ONLY_TOTAL = new RegExp(`^(?:${TOTAL_WORD}):?$`, "i");
const MENTIONS_TOTAL = new RegExp(`\\b(?:${TOTAL_WORD}|all)\\b`, "i");
const MENTIONS_MEAN = new RegExp(`\\b(?:${MEAN_WORD}|overall)\\b`, "i");
const NEVER_A_NAME = /^(?:grand |sub-? ?)total\b/i;
/** What statements add up. "Total Assets" is written like "Total Wine". */
const ADDED_UP =
  /\b(?:asset|liabilit|equit|revenue|sale|income|expen[sd]|cost|amount|due|paid|balance|charge|fee|tax|debt|payment|receipt|deposit|loan|spend|budget|profit|value|hour|unit|operating|current|net|gross|other|fy|q\d|\d{4})/i;
const AMOUNT = /^[^\p{L}\d]*\d[\d\s.,'’]*[^\p{L}\d]*$/u;
/** The rows of a total may each have been rounded, but not by more than this share of it. */
const ROUNDING = 0.005;
/** How many subtotals a total may reach back over. */
const NESTING = 8;

const labelOf = (row: Cells): string => row.find((cell) => cell && /\p{L}/u.test(cell)) ?? "";
const stemsOf = (text: string): string[] =>
  (text.toLowerCase().match(/[\p{L}\d]+/gu) ?? []).map((word) => word.replace(/(?:ie|e)?s$|[ey]$/, ""));

/** The figures of some rows, by column. */
class Sums {
  private rows = 0;
  private readonly columns: { sum: number; terms: number }[] = [];

  add(figures: readonly number[]): void {
    if (figures.some(Number.isFinite)) this.rows++;
    figures.forEach((figure, at) => {
      if (Number.isNaN(figure)) return;
      const { sum = 0, terms = 0 } = this.columns[at] ?? {};
      this.columns[at] = { sum: sum + figure, terms: terms + (figure ? 1 : 0) };
    });
  }

  /** The figures that are their column's sum or mean, of at least this many terms. */
  matching(figures: readonly number[], isMean: boolean, fewestTerms: number, mayRound: boolean): number[] {
    return figures.filter((figure, at) => {
      const { sum = 0, terms = 0 } = this.columns[at] ?? {};
      const isNear = (to: number): boolean =>
        Math.abs(figure - to) <= (mayRound ? Math.min(Math.abs(to) * ROUNDING, this.rows / 2) : Math.abs(to) * 1e-12);
      return sum !== 0 && terms >= fewestTerms && (isNear(sum) || (isMean && isNear(sum / this.rows)));
    });
  }
}

/** A company may be called Total, so a row is a total only if its label and its place or its figures both say so. */
export function findTotals(all: readonly Cells[], columns: readonly Column[], decimalComma: boolean): Set<number> {
  const totals = new Set<number>();
  const labels = all.map(labelOf);
  const last = all.length - 1;
  const closing = labels.findLastIndex((label) => !ONLY_TOTAL.test(label)) + 1;
  const endsUnlabelled = last > 1 && all[last]?.[0] === null && !labels[last] && !!labels[last - 1];
  if (closing === 0 || !(endsUnlabelled || labels.some((label) => MENTIONS_TOTAL.test(label)))) return totals;

  const notDigits = decimalComma ? /[^\d,]/g : /[^\d.]/g;
  const figureOf = (cell: SavedCell): number =>
    mayBeFigure(cell) && AMOUNT.test(cell)
      ? (/[-−(]/.test(cell) ? -1 : 1) * +cell.replace(notDigits, "").replace(",", ".")
      : NaN;
  const figures = all.map((row) => row.map(figureOf));
  const known = new Set(
    [...columns.map(({ name }) => name), ...labels.filter((label) => !MENTIONS_TOTAL.test(label))].flatMap(stemsOf),
  );

  /** A total may head its rows. */
  const sumsBelow = (at: number): Sums => {
    const sums = new Sums();
    for (let next = at + 1; next <= last && !MENTIONS_TOTAL.test(labels[next] ?? ""); next++)
      sums.add(figures[next] ?? []);
    return sums;
  };

  const isTotal = (row: Cells, at: number, above: readonly Sums[]): boolean => {
    const label = labels[at] ?? "";
    if (at >= closing || NEVER_A_NAME.test(label)) return true;
    if (!MENTIONS_TOTAL.test(label) && !(endsUnlabelled && at === last)) return false;
    const neighbour = all[at === 0 ? 1 : at - 1] ?? [];
    const labelsLess = row.some((cell, column) => !cell && /\p{L}/u.test(neighbour[column] ?? ""));
    const hasOtherLabel = row.some((cell) => cell !== label && /\p{L}{2}/u.test(cell ?? ""));
    if (at === 0 && ONLY_TOTAL.test(label) && !hasOtherLabel && !MENTIONS_MEAN.test(label)) return true;
    const rest = label.replace(MENTIONS_TOTAL, "");
    const isName = /\p{Lu}/u.test(rest) && !ADDED_UP.test(rest) && !stemsOf(rest).every((stem) => known.has(stem));
    const mayBeName = isName && !labelsLess;
    if (mayBeName && (hasOtherLabel || /\ball\b/i.test(label))) return false;
    return [...above, sumsBelow(at)].some((sums) => {
      // One row's sum is that row, which proves little unless the total also leaves a label empty.
      const found = sums.matching(
        figures[at] ?? [],
        MENTIONS_MEAN.test(label) || !label,
        labelsLess ? 1 : 2,
        !!label && !mayBeName,
      );
      // Round figures add up by chance.
      const digits = found.map((figure) => figure.toExponential().replace(/e.*|\D/g, "")).join("");
      return digits.length >= (mayBeName ? 3 : 1);
    });
  };

  const whole = new Sums();
  let sections = [new Sums()];
  all.forEach((row, at) => {
    if (isTotal(row, at, [whole, ...sections])) {
      totals.add(at);
      sections = [new Sums(), ...sections.slice(0, NESTING)];
    } else for (const sums of [whole, ...sections]) sums.add(figures[at] ?? []);
  });
  return totals;
}
