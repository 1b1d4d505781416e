import type { Word } from "../../rulebook/lexicon.js";
import { dateAgrees, dateOf, timeAgrees, yearOf } from "../../values/compare.js";
import { negate } from "../../values/decimal.js";
import type { Token } from "../../values/token.js";
import { sameUnit } from "../../values/units.js";

/** How closely a draft's token repeats a token of the evidence. */
export const LIKENESS = { none: 0, synonym: 0.7, related: 0.8, same: 1 } as const;

const DATE = "\0date";
const magnitude = (amount: string): string => (amount[0] === "-" ? negate(amount) : amount);

/** The keys under which a token of the evidence is filed. */
export function filingKeys(token: Token): string[] {
  const { word, quantity, date } = token;
  if (word)
    return word.negates
      ? [word.stem, word.root, word.negates.stem]
      : word.root === word.stem
        ? [word.stem]
        : [word.stem, word.root];
  if (quantity) return quantity.written ? [magnitude(token.key), magnitude(quantity.written)] : [magnitude(token.key)];
  return date ? [DATE, `${DATE}${date.month}-${date.day}`, String(date.year)] : [token.key];
}

/** The keys under which a draft's token may find its match. */
export function searchKeys(token: Token): string[] {
  const { word, quantity, date } = token;
  if (word)
    return [
      word.stem,
      ...(word.root === word.stem ? [] : [word.root]),
      ...word.synonyms,
      ...(word.negates ? [word.negates.stem] : []),
    ];
  if (date) return [date.day === undefined ? DATE : `${DATE}${date.month}-${date.day}`];
  return [quantity ? magnitude(token.key) : token.key];
}

function sameQuantity(stated: Token, source: Token): boolean {
  const [a, b] = [stated.quantity, source.quantity];
  if (!a || !b || (a.ordinal && !b.ordinal && b.unit)) return false;
  return a.unit ? sameUnit(a.unit, b.unit ?? source.laterUnit) : b.unit !== "%";
}

/** A name is spelled as it is, but for a plural: Vargas is not Varga's, but Engineers are Engineer's. */
function areOneName(a: Word, b: Word): boolean {
  return `${a.key}s` === b.key || `${b.key}s` === a.key || (a.stem === b.stem && a.key.length > 7);
}

/** An employer is no employee, though the two share a root. */
function shareRoot(a: Word, b: Word): boolean {
  const isAlike = a.root === b.root || a.root === b.stem || a.stem === b.root;
  return isAlike && a.root.length > 3 && /ees?$/.test(a.key) === /ees?$/.test(b.key);
}

function wordLikeness(stated: Token, source: Token): number {
  const a = stated.word;
  const b = source.word;
  if (!a || !b) return LIKENESS.none;
  if (a === b) return LIKENESS.same;
  if (stated.isName && source.isName && !a.list)
    return a.initial === b.initial && areOneName(a, b) ? LIKENESS.related : LIKENESS.none;
  if (a.initial === b.initial) {
    if (a.stem === b.stem) return LIKENESS.same;
    if (shareRoot(a, b)) return LIKENESS.related;
  }
  if ((a.negates && a.negates.stem === b.stem) || (b.negates && b.negates.stem === a.stem)) return LIKENESS.related;
  return b.synonyms.length > 0 && a.synonyms.includes(b.stem) ? LIKENESS.synonym : LIKENESS.none;
}

/** A number matches with its sign aside; the rule on values reads the sign together with the words around it. */
export function likeness(stated: Token, source: Token): number {
  if (stated.word || source.word) return wordLikeness(stated, source);
  if (source.date) {
    const date = stated.date ?? (yearOf(stated) ? dateOf(stated) : undefined);
    const isYearUnsaid =
      date?.day !== undefined &&
      source.date.year === undefined &&
      date.year !== undefined &&
      source.impliedYear === date.year;
    return date && dateAgrees(isYearUnsaid ? { ...date, year: undefined } : date, source.date)
      ? LIKENESS.same
      : LIKENESS.none;
  }
  if (stated.time)
    return source.time && timeAgrees(stated.time, source.time, () => false) ? LIKENESS.same : LIKENESS.none;
  if (!stated.quantity)
    return stated.kind === source.kind && stated.key === source.key && stated.kind !== "unreadable"
      ? LIKENESS.same
      : LIKENESS.none;
  const amount = magnitude(stated.key);
  const isAsWritten =
    stated.quantity.written !== undefined &&
    source.quantity?.written !== undefined &&
    amount === magnitude(source.quantity.written);
  return (isAsWritten || amount === magnitude(source.key)) && sameQuantity(stated, source)
    ? LIKENESS.same
    : LIKENESS.none;
}

export const areOpposites = (a: Token, b: Token): boolean => a.word?.antonyms.includes(b.term) ?? false;

/** How much a token says about what a sentence is about. */
export function salience(token: Token): number {
  if (!token.isContent) return 0;
  return token.isValue ? 1.6 : token.isName ? 1.3 : token.word?.list ? 0.4 : 1;
}
