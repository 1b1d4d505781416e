/** Whatever else bears a figure out, it is not of one cell if its words name another, or do not tell the two apart. */

import type { Reading } from "../claims/reading.js";
import type { BoundCell, Ledger } from "../evaluate/ledger.js";
import type { Token } from "../values/token.js";
import type { Address, Addressed } from "./address.js";
import type { ColumnPath } from "./crosstab.js";
import { cellsWith, isAt } from "./holding.js";
import { isAmong, rangeEnd } from "./keywords.js";

const isKeyword = (token: Token, { words }: Addressed): boolean => words.some(({ tokens }) => tokens.includes(token));

/** A row or a column that only another figure's words name is a guess. */
function surely(address: Address, { firm }: Addressed): Address {
  const isSaid = (keys: ReadonlySet<string> | undefined): boolean =>
    !!keys && firm.some((words) => words.some((word) => isAmong(word, keys)));
  const { row, column } = address;
  return { ...address, row: isSaid(row?.keys) ? row : undefined, column: isSaid(column?.keys) ? column : undefined };
}

/** Two cells of one row, whose figures are written alike. */
function areAlike(one: Address, other: Address): boolean {
  const unitOf = ({ row, column }: Address) => column?.field.quantity(row?.row ?? 0)?.unit;
  return one.row === other.row && unitOf(one) === unitOf(other);
}

/** It gives one end of a range, and no word says which. */
const isHalf = (figure: Addressed, { field, rows: [row = 0] }: BoundCell, reading: Reading): boolean =>
  figure.tokens.length === 1 &&
  rangeEnd(0, field.read(row).tokens) !== undefined &&
  !figure.tokens[0].lead?.is("direction") &&
  reading
    .clauseOf(figure.tokens[0])
    .content.every((token) => isKeyword(token, figure) || (token.isValue && !token.bound));

/** In "7 in 2025, up from 5", the words of the 7 are not those of the 5. */
function sharesWords(figure: Addressed, { addressing, facts }: Reading): boolean {
  const isOwn = ({ row, column }: Address): boolean =>
    figure.readings.some((all) => all.some((one) => one.row === row && one.column === column));
  return !!addressing?.figures.some(
    (other) => other !== figure && other.readings.flat().some((one) => isOwn(one) && isAt(other.tokens, one, facts)),
  );
}

/**
 * A word that no label has may be what names a column, as "rose by" and "the year before" do. It does not tell apart
 * two that differ only in part, such as "Q1 sales" and "Q2 sales".
 */
function mayNameOtherwise(own: ColumnPath | undefined, figure: Addressed, reading: Reading): boolean {
  const [first] = figure.tokens;
  const named = figure.readings.flat().flatMap(({ column }) => column ?? []);
  const others = reading.clauseOf(first).content.filter((token) => !isKeyword(token, figure));
  const names = ({ at }: Token, { field }: ColumnPath): boolean =>
    !!reading.labels[at]?.some(({ owner, affinity }) => affinity > 0 && owner.field === field);
  const leadsToOwn = (token: Token): boolean =>
    !!own && !token.isValue && names(token, own) && !named.some((column) => names(token, column));
  if (others.some((token) => token.is("earlier") || leadsToOwn(token))) return true;
  const isSibling = ({ field, keys }: ColumnPath): boolean =>
    field.unit === own?.field.unit && [...keys].some((key) => own?.keys.has(key));
  const isPlain = others.every((token) => figure.tokens.includes(token) || token.word?.list);
  return !(named.length > 0 && named.every(isSibling)) && !(isPlain && /\d/.test(first.text));
}

/** Under "Gross and net income", the title's "gross" is not said of the row "Net income". */
function checkSubstitute({ words }: Addressed, { table, row, column, said }: Address, ledger: Ledger): void {
  for (const [at, word] of words.entries()) {
    const token = word.tokens.at(-1);
    if (said & (1 << at) || !token?.word || ledger.reading.tokens[token.at] !== token) continue;
    const next = words.find(({ tokens }) => tokens[0]?.at === token.at + 1);
    const paths = next && isAmong(word, table.caption) ? [[...(row?.ownKeys ?? [])], [...(column?.keys ?? [])]] : [];
    const replaced = paths.flatMap((keys) => keys[keys.indexOf(next?.key ?? "") - 1] ?? []);
    if (replaced.some((own) => table.caption.has(own) && !words.some(({ key }) => key === own)))
      ledger.doubt("misattributed-value", token, () => "The cell's own label has another word here.");
  }
}

function pointedTo({ readings }: Addressed): string {
  const [{ table, row, column }, second] = readings.at(-1) as [Address, Address?];
  if (!row || !column || second) return "";
  const stubs = table.stubs.flatMap((stub) => stub.raw(row.row) ?? []).join(", ");
  return ` The words point to ${column.field.name} of ${stubs}, which is ${column.field.raw(row.row) ?? "empty"}.`;
}

function checkAddress(figure: Addressed, ledger: Ledger): void {
  const { reading } = ledger;
  const { facts, links, claims } = reading;
  const [first] = figure.tokens;
  const isItsOwn = ({ start }: { start: number }): boolean => start === first.start;
  if (!figure.readings.at(-1)?.length || ledger.findings.some(isItsOwn)) return;
  const bound = ledger.cells.find(({ token }) => token === first);
  const column = bound && facts.crosstabs.columnOf(bound.field);
  // A passage may have a figure of its own, and so may a count of rows.
  const isCopied = links[first.at] && cellsWith(first, facts).some(({ field }) => facts.crosstabs.columnOf(field));
  if (bound ? !column : ledger.traces.some(isItsOwn) && !isCopied) return;
  if (bound && isHalf(figure, bound, reading))
    return ledger.doubt("bound-mismatch", first, () => `"${first.text}" is only one end of a range.`);

  const holds = (one: Address): boolean => isAt(figure.tokens, surely(one, figure), facts);
  const reads = figure.readings.findLast((all) => all.some(holds)) ?? [];
  const twinOf = (own: Address): Address | undefined =>
    reads.find((one) => one.table === own.table && one.said === own.said && areAlike(one, own) && !holds(one));
  const own = reads.find((one) => holds(one) && !twinOf(one)) ?? reads.find(holds);
  if (own) checkSubstitute(figure, own, ledger);
  // "The highest" picks a column as well as its name does.
  const twin = own && !claims.some((claim) => "word" in claim) ? twinOf(own) : undefined;
  if ((own && !twin) || sharesWords(figure, reading) || mayNameOtherwise(column, figure, reading)) return;
  ledger.doubt(twin ? "ambiguous-value" : "misattributed-value", first, () =>
    twin
      ? `The draft does not tell ${own?.column?.field.name} from ${twin.column?.field.name}.`
      : `"${first.text}" is not in a cell that the words name.${pointedTo(figure)}`,
  );
}

export function checkAddresses(ledger: Ledger): void {
  for (const figure of ledger.reading.addressing?.figures ?? []) checkAddress(figure, ledger);
}
