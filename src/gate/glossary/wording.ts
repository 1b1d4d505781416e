/** A wording is a word as a draft uses it. "Mailed", "be mailed" and "not mailed" are three, since no two are true of one row. */
import type { Reading } from "../claims/reading.js";
import { isSupposed } from "../claims/states.js";
import type { Field } from "../evidence/relation.js";
import { itemAt } from "../lists.js";
import { AFFINITY } from "../rulebook/affinity.js";
import { scan } from "../values/scan.js";
import type { Reader, Token } from "../values/token.js";

export const isPast = ({ word }: Token): boolean => word?.form === "past";

/** It says how something ended, passes judgement on it, or takes it back. */
export const isWeighty = (token: Token): boolean => token.is("fateful") || token.is("verdict") || token.is("denying");

/** A cell's own words, and those that the glossary has for its code. */
export function wordsOfCode(field: Field, row: number): readonly Token[] {
  const { codes, reader } = field;
  const { tokens } = field.read(row);
  const code = String(field.raw(row));
  return codes && Object.hasOwn(codes, code)
    ? [...tokens, ...(codes[code] ?? []).flatMap((phrase) => scan(phrase, reader))]
    : tokens;
}

/** "Will be mailed", "is being mailed" and "once it is mailed". */
export function isToCome(token: Token, reading: Reading): boolean {
  const clause = reading.clauseOf(token);
  const previous = itemAt(reading.tokens, token.at - 1)?.key;
  return previous === "be" || previous === "being" || isSupposed(clause) || clause.modal !== undefined;
}

export const wordingOf = (token: Token, reading: Reading): string =>
  `${token.negator ? "not " : ""}${isPast(token) && isToCome(token, reading) ? "be " : ""}${token.text.toLowerCase()}`;

export const wordingOfRun = (tokens: readonly Token[]): string =>
  tokens
    .flatMap(({ kind, text }) => (kind === "mark" && !/\p{L}/u.test(text) ? [] : text.toLowerCase()))
    .join(" ")
    .replace(/ (?=['’]|n['’]t)/g, "");

const keyOfWord = (stem: string, isDenied: boolean, isDone: boolean): string =>
  `${isDenied ? "not " : ""}${stem}${isDone ? " (done)" : ""}`;

export const keyOfRun = (tokens: readonly Token[]): string =>
  `(${tokens.flatMap(({ kind, term }) => (kind === "mark" ? [] : term)).join(" ")})`;

/** The "not" and "be" before an entry's word, and its word or words. */
export function partsOf(wording: string, reader: Reader): { isDenied: boolean; isToCome: boolean; tokens: Token[] } {
  const [, not, be, rest = ""] = /^(not )?(be )?(.*)$/s.exec(wording) ?? [];
  return { isDenied: not !== undefined, isToCome: be !== undefined, tokens: scan(rest, reader) };
}

export function keyOfEntry(wording: string, reader: Reader): string {
  const { isDenied, isToCome, tokens } = partsOf(wording, reader);
  const [word, other] = tokens;
  return word && !other ? keyOfWord(word.term, isDenied, isPast(word) && !isToCome) : keyOfRun(scan(wording, reader));
}

/** The entries that a word answers to: its own first, then its synonyms'. Only a verb says whether something is done. */
export function keysOf(token: Token, reading: Reading, isDenied = false): string[] {
  const tenses = token.verb || isPast(token) ? [isPast(token) && !isToCome(token, reading)] : [false, true];
  const related = token.role || isWeighty(token) || token.is("completing") ? [] : [...(token.word?.related ?? [])];
  const synonyms = related.flatMap(([stem, affinity]) => (affinity >= AFFINITY.synonym ? stem : []));
  return [token.term, ...synonyms].flatMap((stem) => tenses.map((isDone) => keyOfWord(stem, isDenied, isDone)));
}
