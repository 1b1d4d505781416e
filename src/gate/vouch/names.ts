/** Whether a cell, a label or a quote has a name. */
import { JUDGE } from "../embedded.js";
import { type Term, termAffinity } from "../evidence/word-index.js";
import { AFFINITY } from "../rulebook/affinity.js";
import { linesOf } from "../rulebook/rulebook.js";
import type { Token } from "../values/token.js";
import { isCurrency } from "../values/units.js";
import { hasRun } from "./codes.js";
import { spellingOf } from "./languages.js";
import { sayingsIn } from "./sayings.js";

const INITIALS = /^\p{Lu}{2,6}s?$/u;
/** "Haemolysis" and "haemolysed" part only in their endings. */
const SHARED = { leastLetters: 7, longestEnding: 3 } as const;

const LONGEST_NAME = 24;

interface Region {
  readonly code: string;
  readonly names: readonly (readonly string[])[];
}

let regions: readonly Region[] | undefined;

function readRegions(): Region[] {
  return linesOf(JUDGE, "regions.txt").map((line) => {
    const [code = "", ...names] = line.split(/[:,] /);
    return { code, names: names.map((name) => name.split(" ")) };
  });
}

const lettersIn = (text: string): string[] => text.match(/[\p{L}\p{M}]+/gu) ?? [];
const wordsIn = (text: string): string[] => lettersIn(text).map((one) => spellingOf({ text: one }));

function isAbbreviation({ text }: Token, sources: readonly Term[]): boolean {
  if (!INITIALS.test(text)) return false;
  const words = sources.filter(({ word }) => word);
  const initialsOf = (some: readonly Term[]): string => some.map(({ key }) => key[0]).join("");
  const spellings = [initialsOf(words), initialsOf(words.filter(({ word }) => word?.list !== "core"))];
  return spellings.some((initials) => initials.includes(text.replace(/s$/, "").toLowerCase()));
}

function isOtherForm(said: string, source: string): boolean {
  const shared = Math.max(SHARED.leastLetters, Math.max(said.length, source.length) - SHARED.longestEnding);
  return said.length >= shared && source.startsWith(said.slice(0, shared));
}

/** A word that opens a sentence may be an ordinary one in another form. A capital "A" has a key of its own. */
function isSpelledAs(token: Token, source: Term, opens: boolean): boolean {
  if (token.key.replace(/\.$/, "") === source.key.replace(/\.$/, "")) return true;
  if (INITIALS.test(token.text) && token.key === `${source.key}s`) return true;
  if (!opens) return termAffinity(token, source) === AFFINITY.same;
  return termAffinity(token, source) >= AFFINITY.kin || isOtherForm(token.key, source.key);
}

/** A name's words stand together in the source, so two names cannot be stitched into one. */
export function isNameAmong(name: readonly Token[], sources: readonly Term[]): boolean {
  const words = sources.filter(({ key }) => /[\p{L}\d]/u.test(key));
  const isAt = (from: number): boolean => {
    const stretch = words.slice(from, from + name.length + 1);
    return name.every((token) => stretch.some((source) => isSpelledAs(token, source, !token.isName)));
  };
  return words.some((_, from) => isAt(from)) || (name.length === 1 && isAbbreviation(name[0] as Token, sources));
}

/** "India" for IN, "Philippine" for PHP, and "Ethiopian" for Ethiopia. */
function isRegionIn(said: readonly string[], text: string): boolean {
  const words = wordsIn(text);
  // The "IN" of "SIGN IN" is no code.
  const mayBeCodes = words.length === 1 || text !== text.toUpperCase() ? lettersIn(text) : [];
  const codes = mayBeCodes.map((word) => (isCurrency(word) ? word.slice(0, 2) : word));
  regions ??= readRegions();
  return regions.some(
    ({ code, names }) =>
      names.some((name) => hasRun(name, said)) && (codes.includes(code) || names.some((name) => hasRun(words, name))),
  );
}

/** A cell may have only a name's initials, or a few of its letters in order: SS for Social Security, LFTG for Liftgate. */
function isCodeFor(said: readonly string[], text: string): boolean {
  if (!/^[A-Z]{2,5}$/.test(text)) return false;
  const code = text.toLowerCase();
  const isInitials = said.length > 1 && code === said.map((word) => word.charAt(0)).join("");
  return (
    isInitials ||
    (code.length > 2 && new RegExp(`^${[...code].join(".*?")}`).test(said.join("").slice(0, LONGEST_NAME)))
  );
}

/** Text may have a name inside a longer token, as "NETFLIX.COM" and "B+" do. */
export function isNameIn(name: readonly Token[], sources: readonly Term[], text: string): boolean {
  const said = name.flatMap((token) => wordsIn(token.text));
  const spellings = [text, ...sayingsIn(text).map((saying) => saying.text)];
  return (
    isNameAmong(name, sources) ||
    spellings.some((one) => hasRun(wordsIn(one), said)) ||
    isRegionIn(said, text) ||
    isCodeFor(said, text)
  );
}
