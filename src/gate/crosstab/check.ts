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

/** Two cells of one row or one column, whose figures are written alike. */
function areAlike(one: Address, other: Address): boolean {
  const unitOf = ({ row, column }: Address) => column?.field.quantity(row?.row ?? 0)?.unit;
  return (one.row === other.row || one.column === other.column) && unitOf(one) === unitOf(other);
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

/** "Basic earnings" has another word just where the label "Diluted earnings" has one of its own. */
function checkSubstitute({ words }: Addressed, { table, row, column, said }: Address, ledger: Ledger): void {
  const { tokens, accounted, labels: hits } = ledger.reading;
  const labels = [row?.ownKeys, column?.keys, table.caption].map((keys) => [...(keys ?? [])]);
  const isUnsaid = (key: string): boolean => !words.some((word) => word.key === key || word.initials === key);
  for (const {
    key,
    tokens: [next],
  } of words) {
    const token = next && tokens[next.at] === next ? tokens[next.at - 1] : undefined;
    if (!token?.word || token.verb || token.role || token.word.isCore || token.group !== next?.group) continue;
    const at = words.findIndex((word) => word.tokens.includes(token));
    const label = labels.find((keys) => keys.includes(key)) ?? [];
    const own = label[label.indexOf(key) - 1];
    // A title that lists both, as "Gross and net income" does, gives a choice of them.
    const isForeign =
      at < 0
        ? next.absorbed && !accounted[token.at] && !hits[token.at]?.some(({ affinity }) => affinity > 0)
        : !(said & (1 << at)) && table.caption.has(own ?? "");
    if (own && isUnsaid(own) && isForeign && !(at >= 0 && label === labels[2]))
      ledger.doubt("misattributed-value", token, () => "The table's own label has another word here.");
  }
}

/** "Revenue excluding services" is the figure of neither row. */
function checkExclusion(figure: Addressed, ledger: Ledger): void {
  const { tokens, links, labels } = ledger.reading;
  for (const word of figure.words) {
    const [first] = word.tokens;
    const last = first && tokens[first.at] === first ? tokens[first.at - 1] : undefined;
    if (!last?.is("denying") || last.verb === "finite" || isKeyword(last, figure)) continue;
    if (!links[last.at] && !labels[last.at]?.length)
      ledger.doubt("polarity-mismatch", last, () => "No label of the table leaves this out.");
  }
}

const nameOf = ({ table, row, column }: Address): string =>
  [column?.field.name, row && table.stubs.flatMap((stub) => stub.raw(row.row) ?? []).join(", ")]
    .filter(Boolean)
    .join(" of ");

function pointedTo({ readings }: Addressed): string {
  const [one, second] = readings.at(-1) as [Address, Address?];
  if (!one.row || !one.column || second) return "";
  return ` The words point to ${nameOf(one)}, which is ${one.column.field.raw(one.row.row) ?? "empty"}.`;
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
  const isOnlyOne = ledger.cells.every((cell) => cell === bound || cell.field !== bound?.field);
  if (bound && isOnlyOne && isHalf(figure, bound, reading))
    return ledger.doubt("bound-mismatch", first, () => `"${first.text}" is only one end of a range.`);

  const holds = (one: Address): boolean => isAt(figure.tokens, surely(one, figure), facts);
  const reads = figure.readings.findLast((all) => all.some(holds)) ?? [];
  const twinOf = (own: Address): Address | undefined =>
    reads.find(
      (one) => one.table === own.table && !((one.said ^ own.said) & figure.near) && areAlike(one, own) && !holds(one),
    );
  const own = reads.find((one) => holds(one) && !twinOf(one)) ?? reads.find(holds);
  if (bound) checkExclusion(figure, ledger);
  if (own) checkSubstitute(figure, own, ledger);
  // "The highest" picks a column as well as its name does.
  const twin = own && !claims.some((claim) => "word" in claim) ? twinOf(own) : undefined;
  if ((own && !twin) || sharesWords(figure, reading) || mayNameOtherwise(column, figure, reading)) return;
  ledger.doubt(twin ? "ambiguous-value" : "misattributed-value", first, () =>
    own && twin
      ? `The draft does not tell ${nameOf(own)} from ${nameOf(twin)}.`
      : `"${first.text}" is not in a cell that the words name.${pointedTo(figure)}`,
  );
}

export function checkAddresses(ledger: Ledger): void {
  for (const figure of ledger.reading.addressing?.figures ?? []) checkAddress(figure, ledger);
}
