import type { Column } from "../contract.js";
import { FewNames } from "../interned.js";
import { flatMap } from "../lists.js";
import type { Qualifier } from "../rulebook/common.js";
import type { WordClass } from "../rulebook/grammar.js";
import { scan } from "../values/scan.js";
import type { Reader } from "../values/token.js";
import { isCurrency, unitNamed } from "../values/units.js";
import { type Label, type LabelTerm, readLabel } from "./label.js";

/** `name` is a column's own name or a synonym, `path` the keys above it, and `gloss` its description. */
export type TermPart = "name" | "generic" | "path" | "gloss";

export interface HeadingTerm extends LabelTerm {
  readonly part: TermPart;
  /** One bit for each telling word of the name. A synonym's word stands for them all. */
  readonly bits: number;
}

/** All that names a column. */
export interface Heading {
  readonly terms: readonly HeadingTerm[];
  /** The bits of every word that tells it from other columns. */
  readonly bits: number;
  /** The classes of its own name's words, of its last word, and of all its words. */
  readonly own: FewNames<WordClass>;
  readonly last: FewNames<WordClass>;
  readonly all: FewNames<WordClass>;
  readonly qualifiers: readonly Qualifier[];
  readonly unit: string | undefined;
  readonly scale: number;
  /** The scale of a key above it or of its description, which only money takes. */
  readonly outerScale: number;
}

const OPENS_WITH_SCALE = /^(?:[kKM]|thousand|million|billion)s?\b/;
const LONGEST_UNIT = 40;
const LAST_BIT = 20;
const MEMO_SIZE = 5_000;
const memos = new WeakMap<Reader, Map<string, Heading>[]>();

export function unitWritten(text: string, reader: Reader): string | undefined {
  const named =
    unitNamed(text, reader.lexicon) ??
    (text.length === "usd".length ? unitNamed(text.toUpperCase(), reader.lexicon) : undefined);
  if (named || text.length > LONGEST_UNIT || OPENS_WITH_SCALE.test(text)) return named;
  return scan(`1 ${text}`, reader)[0]?.quantity?.unit;
}

const classesOf = (terms: readonly LabelTerm[]): FewNames<WordClass> =>
  new FewNames(flatMap(terms, ({ word }) => word?.classes.names ?? []));

/** The "year" of `ytd` makes no count of years, nor "three months ended" one of months. */
const isWritten = ({ isInitial, word }: LabelTerm, at: number, all: readonly LabelTerm[]): boolean =>
  !word?.classes.has("not-money") || !(isInitial || (at > 0 && all[at - 1]?.word?.number));

const isTelling = ({ isGeneric, word }: LabelTerm): boolean => !isGeneric && !word?.classes.has("switch");

/** Not a spread, which would give each term a shape of its own and slow all that reads them. */
function headingTerm(term: LabelTerm, part: TermPart, bits: number): HeadingTerm {
  const { word, key, date, slot, isGeneric, isClipped, isInitial = false } = term;
  return { word, key, date, slot, isGeneric, isClipped, isInitial, part, bits };
}

const bitAt = (slot: number): number => 1 << Math.min(slot, LAST_BIT);

/** "Auto renew" reads as one word, which then says both. */
function bitsOf({ slot, length = 1 }: LabelTerm, { terms }: Label): number {
  const covered = terms.filter((term) => term.slot > slot && term.slot < slot + length && !term.isGeneric);
  return covered.reduce((bits, term) => bits | bitAt(term.slot), bitAt(slot));
}

function termsOf(own: Label, above: readonly Label[]): HeadingTerm[] {
  // `fee.amount` is named by "fee".
  const named = own.terms.some(isTelling) ? own : (above.findLast(({ terms }) => terms.some(isTelling)) ?? own);
  return flatMap([own, ...above], (label) =>
    label.terms.map((term): HeadingTerm => {
      if (term.isGeneric && (label === own || label === named)) return headingTerm(term, "generic", 0);
      if (label === named) return headingTerm(term, "name", bitsOf(term, label));
      return headingTerm(term, label === own ? "generic" : "path", 0);
    }),
  );
}

function read(column: Column, path: readonly string[], reader: Reader): Heading {
  const own = readLabel(path.at(-1) ?? column.name, reader);
  const above = path.slice(0, -1).map((key) => readLabel(key, reader));
  const unit = readLabel(column.unit ? `_ (${column.unit})` : "", reader);
  const description = readLabel(column.description ?? "", reader);
  const terms = termsOf(own, above);
  const written = terms.length;
  const bits = terms.reduce((all, term) => all | term.bits, 0);
  // `min` is minutes as often as a minimum.
  const mayBeUnit = (slot: number): boolean =>
    own.terms.some((term) => term.slot === slot && unitNamed(term.key, reader.lexicon) !== undefined);
  const qualifiers = flatMap(terms, ({ word, isInitial, slot }, at) =>
    isInitial || (at < own.terms.length && mayBeUnit(slot)) ? [] : (word?.qualifier ?? []),
  );
  const add = ({ terms: more }: Label, part: TermPart, given: number): void => {
    for (const term of more)
      terms.push(term.isGeneric ? headingTerm(term, "generic", 0) : headingTerm(term, part, given));
  };
  for (const synonym of column.synonyms ?? []) add(readLabel(synonym, reader), "name", bits);
  add(unit, "gloss", 0);
  add(description, "gloss", 0);
  const lastSlot = own.terms.at(-1)?.slot;
  const described = isCurrency(description.unit) ? description.unit : undefined;
  return {
    terms,
    bits,
    own: classesOf(
      terms.filter(({ part }, at) => at < own.terms.length || (at < written && part === "name")).filter(isWritten),
    ),
    last: classesOf(own.terms.filter(({ slot }) => slot === lastSlot)),
    all: classesOf(terms),
    qualifiers: [...new Set(qualifiers)],
    unit:
      (column.unit && unitWritten(column.unit, reader)) ||
      ((column.unit?.includes("/") ? undefined : unit.unit) ??
        own.unit ??
        described ??
        above.findLast((label) => label.unit)?.unit),
    scale: unit.scale || own.scale,
    outerScale: description.scale || (above.find(({ scale }) => scale)?.scale ?? 0),
  };
}

/** `path` has the keys that lead to the column in a JSON object, its own last. */
export function readHeading(column: Column, path: readonly string[], reader: Reader): Heading {
  const isPlain = !column.unit && !column.description && !column.synonyms;
  // A table's own string for the name has its hash already, and one that is put together has not.
  const key = isPlain ? column.name : JSON.stringify(column);
  const depth = isPlain ? path.length : 0;
  const byDepth = memos.get(reader) ?? [];
  const known = byDepth[depth]?.get(key);
  if (known) return known;
  const heading = read(column, path, reader);
  const isFull = byDepth.reduce((size, memo) => size + memo.size, 0) >= MEMO_SIZE;
  const kept = isFull ? [] : byDepth;
  kept[depth] = (kept[depth] ?? new Map()).set(key, heading);
  memos.set(reader, kept);
  return heading;
}
