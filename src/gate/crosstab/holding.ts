/** Whether a figure is at an address. */

import { entriesHolding } from "../claims/figures.js";
import type { Option } from "../claims/mention.js";
import type { Facts } from "../evidence/facts.js";
import { boundTest } from "../places/cells.js";
import type { Token } from "../values/token.js";
import type { Address } from "./address.js";

/** The cells that have a number, as their value or in their text. */
export function cellsWith(token: Token, facts: Facts): Option[] {
  const inTexts = facts.cells.words.find(token).filter(({ affinity }) => affinity > 0);
  return [
    ...entriesHolding(token, facts).map((entry) => ({ field: entry.field, rows: entry.rows, entry })),
    ...inTexts.map(({ owner: { entry, token } }) => ({ field: entry.field, rows: entry.rows, entry, said: [token] })),
  ];
}

export function isAt(tokens: readonly Token[], { table, row, column }: Address, facts: Facts): boolean {
  const isThere = ({ field, rows }: Option): boolean =>
    (column ? field === column.field : field.relation === table.relation) && (!row || rows.includes(row.row));
  const [first, ...rest] = tokens as [Token, ...Token[]];
  if (first.bound && (!row || !column || boundTest(first, column.field)?.(row.row))) return true;
  return cellsWith(first, facts).some(
    (cell) =>
      isThere(cell) &&
      rest.every(({ key }) => cell.entry?.words.some((end) => end.key === key && end.at > (cell.said?.[0]?.at ?? 0))),
  );
}
