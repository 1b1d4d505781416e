/** Whatever else bears a figure out, it is not of one cell if its words name another, or do not tell the two apart. */

import type { Reading } from "../claims/reading.js";
import type { Ledger } from "../evaluate/ledger.js";
import type { Field } from "../evidence/relation.js";
import type { Address, Addressed } from "./address.js";
import type { Crosstab } from "./crosstab.js";
import { cellsWith, isAt } from "./holding.js";
import { isAmong } from "./keywords.js";

function pointedTo({ readings }: Addressed): string {
  const [{ table, row, column }, second] = readings.at(-1) as [Address, Address?];
  if (!row || !column || second) return "";
  const stubs = table.stubs.flatMap((stub) => stub.raw(row.row) ?? []).join(", ");
  return ` The words point to ${column.field.name} of ${stubs}, which is ${column.field.raw(row.row) ?? "empty"}.`;
}

/** In "7 in 2025, up from 5", the words of the 7 are not those of the 5. */
function sharesWords(figure: Addressed, { addressing, facts }: Reading): boolean {
  const isOwn = ({ row, column }: Address): boolean =>
    figure.readings.some((all) => all.some((one) => one.row === row && one.column === column));
  return !!addressing?.figures.some(
    (other) => other !== figure && other.readings.flat().some((one) => isOwn(one) && isAt(other.tokens, one, facts)),
  );
}

/** "The year before" and "rose by" lead to a column in words that no label has. */
function leadsTo(field: Field | undefined, { tokens: [first], words, readings }: Addressed, reading: Reading): boolean {
  const others = readings.flat().flatMap(({ column }) => (column && column.field !== field ? column.field : []));
  return reading.tokens.some((token) => {
    if (token.phrase !== first.phrase || token.isValue || words.some(({ tokens }) => tokens.includes(token)))
      return false;
    const names = (one: Field | undefined): boolean =>
      !!reading.labels[token.at]?.some(({ owner, affinity }) => affinity > 0 && owner.field === one);
    return token.is("earlier") || (token.isContent && others.length > 0 && names(field) && !others.some(names));
  });
}

/** Its phrase has no word of substance but the labels', so nothing else can be what names its cell. */
const isPlain = ({ tokens: [first], words }: Addressed, reading: Reading): boolean =>
  /\d/.test(first.text) &&
  reading
    .clauseOf(first)
    .content.every((token) => token.isValue || token.word?.list || words.some(({ tokens }) => tokens.includes(token)));

/** The named columns are this one, or differ from it only in part: "Q1 sales" and "Q2 sales". */
function isSibling(field: Field, { readings }: Addressed, tables: readonly Crosstab[]): boolean {
  const keys = tables.flatMap(({ columns }) => columns).find((column) => column.field === field)?.keys ?? [];
  const isAlike = ({ column }: Address): boolean =>
    !!column && column.field.unit === field.unit && [...keys].some((key) => column.keys.has(key));
  return readings.flat().every(isAlike);
}

/** Under "Gross and net income", the title's "gross" is not said of the row "Net income". */
function checkSubstitute({ words }: Addressed, { table, row, column, said }: Address, ledger: Ledger): void {
  for (const keys of [row?.ownKeys, column?.keys].map((path) => [...(path ?? [])]))
    for (const [at, word] of words.entries()) {
      const next = words.find(({ tokens }) => tokens[0]?.at === (word.tokens.at(-1)?.at ?? -2) + 1);
      const own = next && keys[keys.indexOf(next.key) - 1];
      const [token] = word.tokens;
      const isInstead = own && table.caption.has(own) && !words.some(({ key }) => key === own) && !(said & (1 << at));
      if (isInstead && token?.word && ledger.reading.tokens[token.at] === token && isAmong(word, table.caption))
        ledger.doubt("misattributed-value", token, () => `The cell's own label has another word here.`);
    }
}

function checkAddress(figure: Addressed, ledger: Ledger): void {
  const { reading } = ledger;
  const { facts, links, claims } = reading;
  const [first] = figure.tokens;
  const isPrinted = ({ field }: { field: Field }): boolean =>
    facts.crosstabs.some(({ columns }) => columns.some((column) => column.field === field));
  const bound = ledger.cells.find(({ token }) => token === first);
  const isTraced = ledger.traces.some(({ start }) => start === first.start);
  if (bound ? !isPrinted(bound) : isTraced && !(links[first.at] && cellsWith(first, facts).some(isPrinted))) return;
  if (!figure.readings.at(-1)?.length || ledger.findings.some(({ start }) => start === first.start)) return;
  const holds = (one: Address): boolean => isAt(figure.tokens, one, facts);
  const reads = figure.readings.findLast((all) => all.some(holds)) ?? [];
  const twinOf = ({ table, said, row }: Address): Address | undefined =>
    reads.find((one) => one.table === table && one.said === said && one.row === row && !holds(one));
  const own = reads.find((one) => holds(one) && !twinOf(one)) ?? reads.find(holds);
  const twin = own && twinOf(own);
  if (own) checkSubstitute(figure, own, ledger);
  if ((own && (!twin || claims.some((claim) => "word" in claim))) || sharesWords(figure, reading)) return;
  if (!isPlain(figure, reading) && !(bound && isSibling(bound.field, figure, facts.crosstabs))) return;
  if (leadsTo(bound?.field, figure, reading)) return;
  const reason = () =>
    twin
      ? `The draft does not tell ${own?.column?.field.name} from ${twin.column?.field.name}.`
      : `"${first.text}" is not in a cell that the words name.${pointedTo(figure)}`;
  ledger.doubt(twin ? "ambiguous-value" : "misattributed-value", first, reason);
}

export function checkAddresses(ledger: Ledger): void {
  for (const figure of ledger.reading.addressing?.figures ?? []) checkAddress(figure, ledger);
}
