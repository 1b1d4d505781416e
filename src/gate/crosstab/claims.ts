/** Reads a statement whose words name one cell for each of its figures. Any other is left to the general reader. */

import { type Frame, Mention } from "../claims/mention.js";
import { findNames } from "../claims/names.js";
import { findOperators } from "../claims/operators.js";
import type { Reading } from "../claims/reading.js";
import { fieldTerm } from "../evidence/facts.js";
import { AFFINITY } from "../rulebook/affinity.js";
import { GROUP_COLUMNS } from "../tables/groups.js";
import type { Token } from "../values/token.js";
import { type Address, type Addressed, type Addressing, isInCaption } from "./address.js";
import { type ColumnPath, type Crosstab, keysIn, type RowPath } from "./crosstab.js";
import { cellsWith, isAt } from "./holding.js";
import { DENIED, type Keyword } from "./keywords.js";

interface NamedCell extends Address {
  readonly row: RowPath;
  readonly column: ColumnPath;
  readonly figure: Addressed;
  readonly words: readonly Keyword[];
}

/** Tables may repeat a figure, so an address need be the only one in its own table. */
function cellNamed(figure: Addressed, { facts }: Reading): NamedCell | undefined {
  const isAlone = (one: Address, all: readonly Address[]): boolean =>
    all.every(
      (other) => other === one || other.table.columns.at(-1)?.field.name !== one.table.columns.at(-1)?.field.name,
    );
  const [found] = figure.readings.flatMap((all) =>
    all.filter((one) => isAt(figure.tokens, one, facts) && isAlone(one, all)),
  );
  if (!found?.row || !found.column) return undefined;
  const { row, column, said } = found;
  const words = figure.words.filter((_, at) => said & (1 << at));
  const isKept = (key: string): boolean => !key.startsWith(DENIED) || words.some((word) => word.key === key);
  const { kind, tokens } = column.field.read(row.row);
  const printed = kind === "value" ? figure.tokens.slice(0, 1) : tokens.filter(({ isContent }) => isContent);
  const isWhole =
    printed.length === figure.tokens.length && printed.every(({ key }, at) => key === figure.tokens[at]?.key);
  return isWhole && [...row.keys, ...column.keys].every(isKept) ? { ...found, row, column, figure, words } : undefined;
}

/** Beside a column that names each row, other texts are facts about it, whose roles the general reader checks. */
function listsRecords({ stubs }: Crosstab): boolean {
  const named = stubs.filter(({ name }) => name !== "" && !GROUP_COLUMNS.includes(name));
  return named.length > 1 && named.some(({ isUnique }) => isUnique);
}

/** A word that belongs to another row or column may deny or add something, and so may a value. */
function isLeftOver(word: Keyword, cells: readonly NamedCell[]): boolean {
  if (cells.some(({ words }) => words.includes(word))) return false;
  const isOfSibling = ({ table: { rows, columns } }: NamedCell): boolean =>
    word.tokens.some(({ isValue }) => isValue) && [...rows, ...columns].some(({ keys }) => keys.has(word.key));
  const isOwn = ({ row, column }: NamedCell): boolean => row.keys.has(word.key) || column.keys.has(word.key);
  if (word.tokens.every(({ isValue }) => !isValue) && cells.some(isOwn)) return false;
  return cells.some((cell) => !isInCaption(word, cell.table) || isOfSibling(cell));
}

/** Its other words may be of a passage, or of a column that has no figures. */
function saysMore(cells: readonly NamedCell[], isFree: (token: Token) => boolean, reading: Reading): boolean {
  const hasText = cells.some(({ table }) => table.stubs.length + table.columns.length < table.relation.fields.length);
  const isMore = (token: Token): boolean =>
    token.isValue ||
    (!token.word?.list && (hasText || cells.every(({ figure }) => figure.tokens[0].clause !== token.clause)));
  return (
    reading.tokens.some((token) => token.isContent && isFree(token) && isMore(token)) ||
    findNames(reading, isFree).some(({ isLoose }) => !isLoose)
  );
}

function frameOf({ table, row: { row }, column: { field }, figure, words }: NamedCell, reading: Reading): Frame {
  const names = table.stubs.flatMap((stub) => {
    const keys = keysIn(stub.raw(row), stub.reader);
    const tokens = words.flatMap((word) => (keys.has(word.key) ? word.tokens : [])).sort((a, b) => a.at - b.at);
    const own = tokens.filter((token) => reading.tokens[token.at] === token);
    const rows = stub.relation.allRows.filter((other) => stub.raw(other) === stub.raw(row));
    return own.length > 0 ? new Mention("name", own, [{ field: stub, rows }]) : [];
  });
  const numbers = figure.tokens.map((token) => {
    const options = cellsWith(token, reading.facts).filter((one) => one.field === field && one.rows.includes(row));
    token.isCaptioned = true;
    reading.labels[token.at] = field.heading.terms.map((term) => ({
      owner: fieldTerm(field, term),
      affinity: AFFINITY.same,
    }));
    return new Mention(
      "figure",
      [token],
      options.map((option) => ({ ...option, rows: [row] })),
    );
  });
  const frame = { mentions: [...names, ...numbers] };
  for (const mention of frame.mentions) {
    mention.frames.push(frame);
    if (!reading.mentions.some(({ first }) => first === mention.first)) reading.mentions.push(mention);
  }
  for (const mention of numbers) reading.claims.push({ kind: "value", mention, frame });
  return frame;
}

export function readAddressed({ words, figures }: Addressing, reading: Reading): boolean {
  const cells = figures.flatMap((figure) => cellNamed(figure, reading) ?? []);
  const isRepeated = (cell: NamedCell, at: number): boolean =>
    cells.findIndex(({ row, column }) => row === cell.row && column === cell.column) < at;
  if (cells.length < figures.length || cells.some(isRepeated) || cells.some(({ table }) => listsRecords(table)))
    return false;
  if (words.some((word) => isLeftOver(word, cells))) return false;
  const taken = new Set([...words, ...figures].flatMap(({ tokens }) => tokens));
  const isFree = (token: Token): boolean => !taken.has(token);
  const operators = findOperators(reading, isFree);
  if (operators.some(({ kind }) => kind !== "comparison" || figures.length < 2) || saysMore(cells, isFree, reading))
    return false;
  for (const token of reading.tokens) if (token.negator && taken.has(token.negator)) token.negator = undefined;
  // A word that only stands for a label's is still to be weighed.
  for (const { tokens, isLoose } of words) for (const token of isLoose ? [] : tokens) token.absorb();
  const frames = cells.map((cell) => frameOf(cell, reading));
  for (const { phrase } of reading.tokens) {
    const own = frames.filter((_, at) => figures[at]?.tokens[0]?.phrase === phrase);
    reading.frames[phrase] = own.length > 0 ? own : (reading.frames[phrase - 1] ?? frames.slice(0, 1));
  }
  reading.claims.push(...operators);
  reading.open = frames.slice(-1);
  return true;
}
