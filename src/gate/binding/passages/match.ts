import type { Word } from "../../rulebook/lexicon.js";
import { dateAgrees, dateOf, timeAgrees, yearOf } from "../../values/compare.js";
import { negate } from "../../values/decimal.js";
import type { CalendarDate, Quantity, Token } from "../../values/token.js";
import { sameUnit } from "../../values/units.js";

/** How closely a draft's token repeats a token of the evidence. */
export const LIKENESS = { none: 0, synonym: 0.7, related: 0.8, same: 1 } as const;

const SALIENCE = { value: 1.6, name: 1.3, word: 1, neutralWord: 0.4 } as const;
const SHORTEST_ROOT = 4;
/** Shorter names that share a stem, such as Vargas and Varga, are as likely to be two people. */
const SHORTEST_STEMMED_NAME = 8;
const RECEIVER = /ees?$/;
const ANY_DATE = "\0date";

const dayKey = ({ month, day }: CalendarDate): string => `${ANY_DATE}${month}-${day}`;
const magnitude = (amount: string): string => (amount[0] === "-" ? negate(amount) : amount);

function wordKeys({ stem, root, negates }: Word, synonyms: readonly string[] = []): string[] {
  const keys = root === stem ? [stem] : [stem, root];
  for (const synonym of synonyms) keys.push(synonym);
  if (negates) keys.push(negates.stem);
  return keys;
}

/** The keys under which a token of the evidence is filed. */
export function filingKeys({ word, quantity, date, key }: Token): string[] {
  if (word) return wordKeys(word);
  if (quantity) return quantity.written ? [magnitude(key), magnitude(quantity.written)] : [magnitude(key)];
  return date ? [ANY_DATE, dayKey(date), String(date.year)] : [key];
}

/** The keys under which a draft's token may find its match. */
export function searchKeys({ word, quantity, date, key }: Token): string[] {
  if (word) return wordKeys(word, word.synonyms);
  if (date) return [date.day === undefined ? ANY_DATE : dayKey(date)];
  return [quantity ? magnitude(key) : key];
}

/** A name is spelled as it is, but for a plural or the ending of a long word. */
function areOneName(a: Word, b: Word): boolean {
  if (a.initial !== b.initial) return false;
  return `${a.key}s` === b.key || `${b.key}s` === a.key || (a.stem === b.stem && a.key.length >= SHORTEST_STEMMED_NAME);
}

/** An employer is no employee, though the two share a root. */
function shareRoot(a: Word, b: Word): boolean {
  const isAlike = a.root === b.root || a.root === b.stem || a.stem === b.root;
  return isAlike && a.root.length >= SHORTEST_ROOT && RECEIVER.test(a.key) === RECEIVER.test(b.key);
}

function wordLikeness(stated: Token, source: Token): number {
  const a = stated.word;
  const b = source.word;
  if (!a || !b) return LIKENESS.none;
  if (a === b) return LIKENESS.same;
  if (stated.isName && source.isName && !a.list) return areOneName(a, b) ? LIKENESS.related : LIKENESS.none;
  if (a.initial === b.initial) {
    if (a.stem === b.stem) return LIKENESS.same;
    if (shareRoot(a, b)) return LIKENESS.related;
  }
  if (a.negates?.stem === b.stem || b.negates?.stem === a.stem) return LIKENESS.related;
  return b.synonyms.length > 0 && a.synonyms.includes(b.stem) ? LIKENESS.synonym : LIKENESS.none;
}

function isSameDate(stated: Token, given: CalendarDate, impliedYear: number | undefined): boolean {
  const date = stated.date ?? (yearOf(stated) ? dateOf(stated) : undefined);
  if (!date) return false;
  const isYearImplied = date.day !== undefined && given.year === undefined && date.year === impliedYear;
  return dateAgrees(isYearImplied ? { ...date, year: undefined } : date, given);
}

/** A number matches with its sign aside; the rule on signs reads it together with the words around it. */
function isSameQuantity(stated: Token, said: Quantity, source: Token): boolean {
  const given = source.quantity;
  if (!given) return false;
  const amount = magnitude(stated.key);
  const isAsWritten = said.written !== undefined && given.written !== undefined && amount === magnitude(given.written);
  if (!isAsWritten && amount !== magnitude(source.key)) return false;
  if (said.ordinal && !given.ordinal && given.unit) return false;
  return said.unit ? sameUnit(said.unit, given.unit ?? source.laterUnit) : given.unit !== "%";
}

function isSameValue(stated: Token, source: Token): boolean {
  if (source.date) return isSameDate(stated, source.date, source.impliedYear);
  if (stated.time) return source.time !== undefined && timeAgrees(stated.time, source.time, () => false);
  if (stated.quantity) return isSameQuantity(stated, stated.quantity, source);
  return stated.kind === source.kind && stated.key === source.key && stated.kind !== "unreadable";
}

export function likeness(stated: Token, source: Token): number {
  if (stated.word || source.word) return wordLikeness(stated, source);
  return isSameValue(stated, source) ? LIKENESS.same : LIKENESS.none;
}

export const matches = (stated: Token, source: Token): boolean => likeness(stated, source) > LIKENESS.none;

/** Whether a draft's token repeats one of the evidence's, more closely than `above`. */
export function isAmong(stated: Token, sources: readonly Token[], above: number = LIKENESS.none): boolean {
  for (const source of sources) if (likeness(stated, source) > above) return true;
  return false;
}

/** Whether a token of the evidence is repeated by one of the draft's, more closely than `above`. */
export function isRepeatedBy(source: Token, said: readonly Token[], above: number = LIKENESS.none): boolean {
  for (const stated of said) if (likeness(stated, source) > above) return true;
  return false;
}

export const areOpposites = (a: Token, b: Token): boolean => a.word?.antonyms.includes(b.term) ?? false;

/** "Paid" and "unpaid" match, but only one of them has a negative prefix. */
export const differInPrefix = (a: Token, b: Token): boolean => Boolean(a.word?.negates) !== Boolean(b.word?.negates);

/** How much a token says about what a sentence is about. */
export function salience(token: Token): number {
  if (!token.isContent) return 0;
  if (token.isValue) return SALIENCE.value;
  if (token.isName) return SALIENCE.name;
  return token.word?.list ? SALIENCE.neutralWord : SALIENCE.word;
}
