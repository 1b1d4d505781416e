/** Finds the cells that a figure's words name. It never looks at the figure's value. */

import type { Reading } from "../claims/reading.js";
import { flatMap, groupBy } from "../lists.js";
import type { ColumnPath, Crosstab, RowPath } from "./crosstab.js";
import { type Figure, figuresOf, wordsOf } from "./figures.js";
import { isAmong, type Keyword } from "./keywords.js";

export interface Address {
  readonly table: Crosstab;
  /** Undefined where the words name none. */
  readonly row: RowPath | undefined;
  readonly column: ColumnPath | undefined;
  /** A bit for each of the figure's words that its two paths have, and for each that they or the caption have. */
  readonly said: number;
  readonly explained: number;
}

export interface Addressed extends Figure {
  /** In the order of the bits. */
  readonly words: readonly Keyword[];
  /** The bits of those that are in its own statement, or above it. */
  readonly near: number;
  /** Each way to read it, as the addresses that it leaves. */
  readonly readings: readonly (readonly Address[])[];
}

export interface Addressing {
  readonly words: readonly Keyword[];
  readonly figures: readonly Addressed[];
}

const MOST_WORDS = 30;
const MOST_FIGURES = 40;
const MOST_ADDRESSES = 1_000;
/** So many cells with the same words have no one plainest. */
const MOST_ALIKE = 60;

/** Each key takes the nearest word that is still free, so "total" cannot name both a row and a column. */
function bitsOf(keys: ReadonlySet<string>, words: readonly Keyword[], taken: number): number {
  let bits = 0;
  for (const key of keys) {
    const at = words.findIndex((word, at) => word.key === key && !(taken & (1 << at)));
    bits |= at >= 0 ? 1 << at : bitsWhere(words, ({ initials }) => initials === key) & ~taken;
  }
  return bits;
}

const bitsWhere = (words: readonly Keyword[], test: (word: Keyword) => unknown): number =>
  words.reduce((bits, word, at) => (test(word) ? bits | (1 << at) : bits), 0);

/** A word such as "units" or "amount" is true of any cell. */
export const isInCaption = (word: Keyword, { caption }: Crosstab): boolean =>
  isAmong(word, caption) || (word.tokens.length === 1 && word.tokens[0]?.is("generic") === true);

/** A section's name counts for a row only if the row's own label is said. */
function addressesIn(table: Crosstab, words: readonly Keyword[], near: readonly Keyword[]): Address[] {
  const caption = bitsWhere(words, (word) => isInCaption(word, table));
  const rows = table.rows.filter(({ ownKeys }) => near.some((word) => isAmong(word, ownKeys)));
  const [only, second] = table.columns;
  const columns = table.columns.filter(({ keys }) => words.some((word) => isAmong(word, keys)));
  return flatMap(second ? [...columns, undefined] : [only], (column) => {
    const ofColumn = column ? bitsOf(column.keys, words, 0) : 0;
    return flatMap([...rows, undefined], (row) => {
      const said = ofColumn | (row ? bitsOf(row.keys, words, ofColumn) : 0);
      return row && said === ofColumn ? [] : { table, row, column, said, explained: said | caption };
    });
  });
}

/** Drops each address that another outdoes, by having all of its words and more. */
function unbeaten(addresses: readonly Address[], bitsOf: (address: Address) => number): Address[] {
  const all = [...new Set(addresses.map(bitsOf))];
  const best = new Set(all.filter((bits) => !all.some((other) => other !== bits && (other & bits) === bits)));
  return addresses.filter((address) => best.has(bitsOf(address)));
}

/** Of two paths that the same words name, the one with nothing more is meant: "men" are not "rural men". */
function plainest(addresses: readonly Address[], words: readonly Keyword[], bits: number): Address[] {
  type Path = RowPath | ColumnPath | undefined;
  const heard = new Set(words.filter((_, at) => bits & (1 << at)).flatMap(({ key, initials }) => [key, initials]));
  const isWithin = (one: Path, other: Path): boolean =>
    !!one && (!other || [...one.keys].every((key) => heard.has(key) || other.keys.has(key)));
  const isPlainer = (one: Path, other: Path): boolean => isWithin(one, other) && !isWithin(other, one);
  const isOutdone = ({ row, column }: Address, other: Address): boolean =>
    (other.row === row && isPlainer(other.column, column)) ||
    (other.column?.field.name === column?.field.name && isPlainer(other.row, row));
  return flatMap([...groupBy(addresses, ({ said }) => said & bits).values()], (alike) =>
    alike.length > MOST_ALIKE ? alike : alike.filter((address) => !alike.some((other) => isOutdone(address, other))),
  );
}

/** Both of its paths are named by the words so far. */
const isHeard = ({ row, column, said }: Address, words: readonly Keyword[], heard: number): boolean =>
  [row?.ownKeys, column?.keys].every(
    (keys) => keys && words.some((word, at) => said & heard & (1 << at) && isAmong(word, keys)),
  );

/** Nearer words come first, and further ones can only choose among the cells that those leave. */
function address(figure: Figure, earlier: readonly Keyword[][], tables: readonly Crosstab[]): Addressed {
  const near = [...new Set([...figure.firm, ...figure.shared].flat())];
  const words = [...near, ...earlier.flat()].slice(0, MOST_WORDS);
  const bitsIn = (some: readonly Keyword[]): number => bitsWhere(words, (word) => some.includes(word));
  const readings: Address[][] = [];
  const addressed = { ...figure, words, near: bitsIn(near), readings };
  let [left, heard] = [flatMap(tables, (table) => addressesIn(table, words, near)), 0];
  if (left.length > MOST_ADDRESSES) return addressed;
  const hear = (bits: number): void => {
    heard |= bits;
    left = unbeaten(left, ({ said }) => said & bits);
    left = unbeaten(left, ({ explained }) => explained & bits);
  };
  for (const bits of figure.firm.map(bitsIn)) hear(bits);
  for (const bits of figure.shared.map(bitsIn).filter(Boolean)) {
    // Words that name a cell by themselves need take nothing from another figure.
    const plain = plainest(left, words, heard);
    if (plain.length === 1 && plain.every((one) => isHeard(one, words, heard))) readings.push(plain);
    hear(bits);
  }
  for (const bits of [0, ...earlier.map(bitsIn).filter(Boolean)]) {
    hear(bits);
    readings.push(plainest(left, words, heard));
  }
  return addressed;
}

export function addressFigures(reading: Reading): Addressing | undefined {
  const { tables } = reading.facts.crosstabs;
  if (tables.length === 0 || reading.statement.framing) return undefined;
  const { words, figures } = figuresOf(reading);
  if (figures.length === 0 || figures.length > MOST_FIGURES) return undefined;
  const { previous, question } = reading.context;
  const earlier = [previous, previous?.context.previous, question].map((other) => (other ? wordsOf(other) : []));
  return { words, figures: figures.map((figure) => address(figure, earlier, tables)) };
}
