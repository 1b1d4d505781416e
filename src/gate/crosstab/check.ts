/** Whatever else bears a figure out, it is not of one cell if its words name another. */

import { mayCount } from "../claims/figures.js";
import type { Ledger } from "../evaluate/ledger.js";
import type { Token } from "../values/token.js";
import type { Address, Addressed } from "./address.js";
import { cellsWith, isAt } from "./holding.js";

function describe({ table, row, column }: Address): string {
  if (!row || !column) return "";
  const stubs = table.stubs.flatMap((stub) => stub.raw(row.row) ?? []).join(", ");
  return ` The words point to ${column.field.name} of ${stubs}, which is ${column.field.raw(row.row) ?? "empty"}.`;
}

function checkAddress(figure: Addressed, others: readonly Addressed[], ledger: Ledger): void {
  const { facts, links, tokens, labels } = ledger.reading;
  const addresses = figure.readings.flat();
  const [first] = figure.tokens as [Token];
  const [named] = addresses;
  if (!named || addresses.some((one) => isAt(figure.tokens, one, facts))) return;
  const isPrinted = ({ field }: { field: unknown }): boolean =>
    facts.crosstabs.some(({ columns }) => columns.some((column) => column.field === field));
  const bound = ledger.cells.find(({ token }) => token === first);
  const isCount = mayCount(first, tokens) && !links[first.at];
  if (bound ? !isPrinted(bound) : isCount || !cellsWith(first, facts).some(isPrinted)) return;
  if (ledger.findings.some(({ start }) => start === first.start)) return;
  // In "7 in 2025, up from 5", the words of the 7 are not those of the 5.
  const isAnothers = ({ row, column }: Address): boolean =>
    others.some((other) =>
      other.readings.flat().some((one) => one.row === row && one.column === column && isAt(other.tokens, one, facts)),
    );
  // "The year before" and "rose by" lead to another column in words that no label has.
  const leadsElsewhere = (token: Token): boolean => {
    if (token.phrase !== first.phrase || figure.words.some((word) => word.tokens.includes(token))) return false;
    const fields = labels[token.at]?.flatMap(({ owner, affinity }) => (affinity > 0 ? owner.field : [])) ?? [];
    const isNamed = addresses.some(({ column }) => column && fields.includes(column.field));
    return token.is("earlier") || (token !== first && !!bound && fields.includes(bound.field) && !isNamed);
  };
  if (addresses.some(isAnothers) || tokens.some(leadsElsewhere)) return;
  const there = addresses.length === 1 || figure.readings.at(-1)?.length === 1 ? describe(named) : "";
  ledger.doubt("misattributed-value", first, () => `"${first.text}" is not in the cell that the words name.${there}`);
}

export function checkAddresses(ledger: Ledger): void {
  const figures = ledger.reading.addressing?.figures ?? [];
  for (const figure of figures)
    checkAddress(
      figure,
      figures.filter((other) => other !== figure),
      ledger,
    );
}
