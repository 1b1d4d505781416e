/** Respells a printed cell as what it means, where print leaves that to the reader's eye. */

import type { Column } from "../../../gate/contract.js";
import { isFigure } from "../read/figures.js";

type Text = string | null;

/** A note's mark, but neither the power in 10⁶ nor that in m². */
const NOTE_MARK =
  /(?:(?<!(?:^|[^\d.,])10|\b(?:[kcm]?m|ft|in|yd|mi))[[⁽]?[⁰¹²³⁴⁵⁶⁷⁸⁹][⁰¹²³⁴⁵⁶⁷⁸⁹,]{0,8}[\]⁾]?|\^\(?[a-z]\)?|[*†‡§]{1,3})$/u;
const BARE_FIGURE = /^([(−-]?)(\d[\d,.]*\)?)$/;
const NOT_MONEY =
  /\b(?:shares|number|count|quantity|employees|staff|headcount|units|days|ratio|rate|percent(?:age)?|margin)\b|%/i;

/** Without a note's mark, or the full stop that ends a row. A mark alone stands for no figure. */
export function plainCell(text: string): Text {
  const plain = text
    .replace(NOTE_MARK, "")
    .replace(NOTE_MARK, "")
    .trim()
    .replace(/(?<=^\p{Sc}) /u, "");
  return (plain.endsWith(".") && /\p{Sc}[\d,.]+$/u.test(plain.slice(-30)) ? plain.slice(0, -1) : plain) || null;
}

/** Under "(%)", brackets around every figure are the heading's own, and no minus sign. */
function withoutBrackets(cells: readonly Text[], heading: string): readonly Text[] {
  const figures = cells.filter((cell) => cell && isFigure(cell));
  const areEchoes = /^\(.+\)$/.test(heading) && !/\p{Sc}|loss|000|in |audited|restated/iu.test(heading);
  const areAll = figures.length > 1 && figures.every((cell) => /^\(.+\)$/.test(cell as string));
  return areEchoes && areAll ? cells.map((cell) => cell?.replace(/^\((.+)\)$/, "$1") ?? null) : cells;
}

/** Accounts print the currency on a column's first figure and its totals alone. */
function withCurrency(cells: readonly Text[], labels: readonly string[]): readonly Text[] {
  const figures = cells.filter((cell): cell is string => !!cell && isFigure(cell));
  const signOf = (cell: string): string | undefined => /^\(?([A-Z]{0,2}\p{Sc})/u.exec(cell)?.[1];
  const sign = signOf(figures[0] ?? "");
  const isShared = figures.every((cell) => (signOf(cell) ?? sign) === sign);
  if (!sign || !isShared || figures.length < 3 || !BARE_FIGURE.test(figures[1] as string)) return cells;
  const isMoney = (row: number): boolean => !NOT_MONEY.test(labels[row] ?? "");
  return cells.map((cell, row) =>
    cell && isMoney(row) ? cell.replace(BARE_FIGURE, (_, before, digits) => before + sign + digits) : cell,
  );
}

/** A column's cells. `labels` has each row's label, and `heading` is the lowest that is printed over the column. */
export function valuesOf(cells: readonly Text[], labels: readonly string[], heading: Column["name"]): readonly Text[] {
  return withCurrency(withoutBrackets(cells, heading), labels);
}
