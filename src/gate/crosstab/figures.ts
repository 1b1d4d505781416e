/** Parts a statement into its figures, and the words that say which cell each is. */

import { entriesHolding, isPronoun } from "../claims/figures.js";
import type { Reading } from "../claims/reading.js";
import { AFFINITY, affinityOf } from "../rulebook/affinity.js";
import { yearOf } from "../values/compare.js";
import type { Token } from "../values/token.js";
import { isAmong, type Keyword, keywordsOf, NUMBER, PERCENT, rangeEnd } from "./keywords.js";

type Words = readonly Keyword[];

export interface Figure {
  /** One number, or the two ends of a range. */
  readonly tokens: readonly [Token, ...Token[]];
  /** Its own words, then those that surely hold of it too. */
  readonly firm: readonly Words[];
  /** The other figures' words, the nearest first, which supply what its own leave out. */
  readonly shared: readonly Words[];
}

const opening = ({ tokens }: Keyword): Token => tokens[0] as Token;

/** The keywords of a statement that some label has. A word that none has may stand for the one that it is akin to. */
export function wordsOf(reading: Reading): Keyword[] {
  if (reading.addressing) return [...reading.addressing.words];
  const known = reading.facts.crosstabs.keys;
  return keywordsOf(reading.tokens, known).flatMap((keyword) => {
    // The parts of a date that no label has must not go unseen.
    if (isAmong(keyword, known) || opening(keyword).date) return keyword;
    const [token, second] = keyword.tokens as [Token, Token?];
    if (!token.word || second) return [];
    const hits = [...(reading.labels[token.at] ?? []), ...reading.facts.cells.words.find(token)];
    const akin = hits.flatMap(({ owner: { word }, affinity }) =>
      word && token.word && affinity > 0 && affinityOf(token.word, word) >= AFFINITY.synonym ? word.stem : [],
    );
    const [key = ""] = akin;
    return known.has(key) && akin.every((other) => other === key) ? { key, tokens: [token], isLoose: true } : [];
  });
}

/** A number that both a label and a cell have is the label's if it stands beside more of that label, as in "Scope 1". */
function isLabel(word: Keyword, at: number, words: Words, { facts }: Reading): boolean {
  const { tables } = facts.crosstabs;
  const token = opening(word);
  if (!token.quantity || word.tokens.length > 1 || yearOf(token) || token.quantity.ordinal) return true;
  const isCell = entriesHolding(token, facts).some(({ field }) => facts.crosstabs.columnOf(field));
  const isBeside = (other: Keyword | undefined): boolean =>
    other !== undefined &&
    (opening(other).group === token.group || other.tokens.at(-1)?.at === (token.lead?.at ?? 0) - 1) &&
    tables.some(({ rows, columns, caption }) =>
      [...rows, ...columns, { keys: caption }].some(({ keys }) => keys.has(word.key) && keys.has(other.key)),
    );
  // The 2 of "Table 2" is no dose.
  const isOnlyCaption = !token.quantity.unit && tables.some(({ caption }) => caption.has(word.key));
  return !(isCell || isOnlyCaption) || isBeside(words[at - 1]) || isBeside(words[at + 1]);
}

/** "From 5 to 7" is two figures, unless one cell has both. */
function numbersIn(reading: Reading, words: Words): Figure["tokens"][] {
  const { tokens, facts } = reading;
  const taken = new Set(words.flatMap((word) => word.tokens));
  const isInText = (token: Token): boolean => facts.cells.words.find(token).length > 0;
  return tokens.flatMap((token, at): Figure["tokens"][] => {
    if (!token.quantity || token.absorbed || taken.has(token) || isPronoun(token, tokens) || yearOf(token)) return [];
    const end = rangeEnd(at, tokens);
    if (!end || !isInText(token) || !isInText(end)) return [[token]];
    taken.add(end);
    return [[token, end]];
  });
}

/** Which figure a word goes with: the one in its phrase, the one before its brackets, or else the next. */
function ownerOf({ phrase, at, inBrackets }: Token, firsts: readonly Token[]): number {
  const startOf = ({ lead, at: own }: Token, index: number): number =>
    lead && lead.at > (firsts[index - 1]?.at ?? -1) ? lead.at : own;
  const last = firsts.findLastIndex((one, index) => one.phrase === phrase && startOf(one, index) <= at);
  const next = firsts.findIndex((one) => one.phrase >= phrase);
  if (last >= 0 || firsts[next]?.phrase === phrase) return last >= 0 ? last : next;
  return next < 0 ? firsts.length - 1 : inBrackets ? Math.max(0, next - 1) : next;
}

/** In "4 and 21 in 2024 and 2025, respectively", the groups that list one label for each figure. */
function listedGroups({ tokens, isRespective }: Reading, firsts: readonly Token[]): (number | undefined)[] {
  const isLink = ({ role, at }: Token): boolean => role === "and" && !firsts.includes(tokens[at + 1] as Token);
  const link = isRespective ? tokens.findLast(isLink) : undefined;
  if (!link) return [];
  const endOf = (phrase: number) => tokens.findLast((token) => token.phrase === phrase)?.group;
  return [...firsts.slice(1).map((_, at) => endOf(link.phrase - firsts.length + at + 1)), tokens[link.at + 1]?.group];
}

/** A figure's form says "(%)" or "No." as well as a word does. */
function formOf({ quantity }: Token): Keyword[] {
  const isCount = !quantity?.unit && !quantity?.amount.includes(".");
  return quantity?.unit === PERCENT || isCount ? [{ key: isCount ? NUMBER : PERCENT, tokens: [] }] : [];
}

export function figuresOf(reading: Reading): { words: Words; figures: Figure[] } {
  const words = wordsOf(reading).filter((word, at, all) => isLabel(word, at, all, reading));
  const numbers = numbersIn(reading, words);
  const firsts = numbers.map(([first]) => first);
  const listed = listedGroups(reading, firsts);
  const isListed = (word: Keyword): boolean => listed.includes(opening(word).group);
  const owners = words.map((word) =>
    isListed(word) ? listed.indexOf(opening(word).group) : ownerOf(opening(word), firsts),
  );
  const owned = firsts.map((_, figure) => words.filter((_, at) => owners[at] === figure));
  // The "ended" of "For the year ended June 30" is a label's, and no verb.
  const verb = reading.tokens.find(
    (token) =>
      token.verb === "finite" &&
      reading.clauseOf(token).link !== "relative" &&
      !words.some(({ tokens }) => tokens.includes(token)),
  );
  const body = Math.min(verb?.phrase ?? Number.POSITIVE_INFINITY, firsts[0]?.phrase ?? 0);
  const fronted = words.filter((word) => opening(word).phrase < body && !isListed(word));
  const above = reading.context.parent ? wordsOf(reading.context.parent) : [];
  const figures = firsts.map((first, at): Figure => {
    const isOwn = (word: Keyword): boolean => opening(word).clause === first.clause || fronted.includes(word);
    const own = owned[at]?.filter(isOwn) ?? [];
    // Words between two figures' phrases may be the last one's.
    const between = at === 0 ? [] : own.filter((word) => opening(word).phrase < first.phrase);
    return {
      tokens: numbers[at] ?? [first],
      firm: [own.filter((word) => !between.includes(word)), between, at === 0 ? [] : fronted, above],
      shared: [formOf(first), ...owned.slice(0, at + 1).reverse(), ...owned.slice(at + 1)],
    };
  });
  return { words, figures };
}
