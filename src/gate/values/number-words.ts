import type { Lexicon } from "../rulebook/lexicon.js";
import { type Decimal, decimal, fromNumber } from "./decimal.js";
import { matchAt } from "./token.js";

export interface SpelledNumber {
  /** Undefined when the run of words is no numeral, like "twenty twenty" or "two thirds". */
  readonly amount: Decimal | undefined;
  readonly ordinal: boolean;
  readonly end: number;
}

const NEXT_WORD = /(?: ?- ?| +)?([A-Za-z]+)(?![\p{L}\d'’])/uy;
const FRACTIONS: Readonly<Record<string, number>> = { half: 2, halves: 2, quarter: 4, quarters: 4 };

interface Part {
  readonly key: string;
  readonly value: number | undefined;
  readonly ordinal: boolean;
  readonly end: number;
}

function partsFrom(text: string, start: number, lexicon: Lexicon): Part[] {
  const parts: Part[] = [];
  let links = 0;
  for (
    let match = matchAt(NEXT_WORD, text, start);
    match && parts.length < 40;
    match = matchAt(NEXT_WORD, text, NEXT_WORD.lastIndex)
  ) {
    const key = (match[1] ?? "").toLowerCase();
    const number = lexicon.word(key).number;
    const isLink = key === "and" || key === "a" || key === "point";
    links = isLink ? links + 1 : 0;
    if (!number && !(isLink && links < 3) && denominatorOf(key, lexicon) === undefined) break;
    parts.push({ key, value: number?.value, ordinal: number?.ordinal ?? false, end: NEXT_WORD.lastIndex });
  }
  return parts;
}

function denominatorOf(key: string, lexicon: Lexicon): number | undefined {
  if (Object.hasOwn(FRACTIONS, key)) return FRACTIONS[key];
  const number = key.endsWith("s") ? lexicon.word(key.slice(0, -1)).number : undefined;
  return number?.ordinal && number.value > 2 ? number.value : undefined;
}

const isMultiplier = (value: number): boolean => value >= 100;

/** Reads as many parts as make one whole number, and says how many it took. */
function wholeNumber(parts: readonly Part[]): { value: number; taken: number } {
  let total = 0;
  let group = 0;
  let room = 100;
  let lastScale = Number.POSITIVE_INFINITY;
  let taken = 0;
  for (const [at, { key, value, ordinal }] of parts.entries()) {
    if (key === "a" && at === 0) continue;
    if (key === "and" && room === 100 && at > 0 && taken === at) continue;
    if (value === undefined) break;
    if (key === "dozen" || value === 100) {
      if (group >= 100) break;
      group = (group || 1) * value;
      room = value === 100 ? 100 : 0;
    } else if (isMultiplier(value)) {
      if (value >= lastScale || (at > 0 && group === 0 && parts[0]?.key !== "a")) break;
      total += (group || 1) * value;
      [group, room, lastScale] = [0, 100, value];
    } else {
      if (value >= room || (value === 0 && at > 0)) break;
      group += value;
      room = value >= 20 ? 10 : 0;
    }
    taken = at + 1;
    if (ordinal) break;
  }
  return { value: total + group, taken };
}

/** A run of number words is one numeral: "twenty one" is never 20 and 1. */
export function readNumberWords(text: string, start: number, lexicon: Lexicon): SpelledNumber | undefined {
  const parts = partsFrom(text, start, lexicon);
  const { value, taken } = wholeNumber(parts);
  const last = parts[taken - 1];
  if (!last) return undefined;
  if (last.ordinal) return { amount: fromNumber(value), ordinal: true, end: last.end };
  const rest = parts.slice(taken);
  const [next, second, third] = rest;
  const unreadable = {
    amount: undefined,
    ordinal: false,
    end: parts.findLast((part) => !/^(?:and|a|point)$/.test(part.key))?.end ?? last.end,
  };
  if (next?.key === "point" && second?.value !== undefined) {
    const digits = rest.slice(1, rest.findLastIndex((part) => (part.value ?? 10) < 10) + 1);
    if (digits.length === 0 || digits.some((part) => (part.value ?? 10) > 9)) return unreadable;
    const amount = decimal(String(value), digits.map((part) => part.value).join(""));
    return { amount, ordinal: false, end: digits.at(-1)?.end ?? last.end };
  }
  if (next?.key === "and" && second?.key === "a" && third?.key === "half" && !isMultiplier(last.value ?? 0)) {
    return { amount: `${value}.5`, ordinal: false, end: third.end };
  }
  const endsInFraction = rest.some((part) => part.ordinal || denominatorOf(part.key, lexicon) !== undefined);
  const countsQuarters = next?.key.startsWith("quarter") && text[last.end] !== "-" && value > 3;
  // In "two three-year terms" the second numeral belongs to the word after it.
  const opensCompound =
    rest.length === 1 && text[last.end] === " " && /^-\p{L}/u.test(text.slice(next?.end, (next?.end ?? 0) + 2));
  if (opensCompound && next?.value !== undefined && value < 20)
    return { amount: String(value), ordinal: false, end: last.end };
  if ((endsInFraction && !countsQuarters) || next?.value !== undefined) return unreadable;
  return { amount: Number.isSafeInteger(value) ? String(value) : undefined, ordinal: false, end: last.end };
}
