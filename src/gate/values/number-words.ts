import { wordSet } from "../rulebook/grammar.js";
import type { Lexicon } from "../rulebook/lexicon.js";
import { matchAt, matches } from "./characters.js";
import { type Decimal, decimal, fraction, shift } from "./decimal.js";

export interface SpelledNumber {
  /** Undefined when the run of words is no one numeral, like "twenty twenty". */
  readonly amount: Decimal | undefined;
  readonly ordinal: boolean;
  readonly end: number;
}

/** One word of a numeral. A link such as "and" has no value. */
interface Part {
  readonly key: string;
  readonly value: number | undefined;
  /** An ordinal, "half" or "quarter", in the singular or the plural. */
  readonly divides: boolean;
  readonly ordinal: boolean;
  readonly end: number;
}

const NEXT_WORD = /(?: ?- ?| +)?([A-Za-z]+)(?![\p{L}\d'’])/uy;
const LONGEST_RUN = 24;
const LINKS = wordSet("and a point");
const DIVISORS: ReadonlyMap<string, number> = new Map(Object.entries({ half: 2, halves: 2, quarter: 4, quarters: 4 }));
const HYPHENATED_WORD = /-\p{L}/uy;
/** What follows "a fifth" when it is a share, and not the next after a fourth, as in "A fifth, the lease, is closed". */
const AFTER_SHARE = / of\b|(?<!A \w+) *(?:[^\p{L}\d -]|$)/uy;
const BEFORE_QUARTERS_OF_A_YEAR =
  /(?<=\b(?:for|in|over|within|after|all|every|first|last|past|next|prior|previous) )/iy;

function partOf(key: string, end: number, lexicon: Lexicon): Part | undefined {
  const number = lexicon.word(key === "dozens" ? "dozen" : key).number;
  if (number) return { key, value: number.value, divides: number.ordinal, ordinal: number.ordinal, end };
  if (LINKS.has(key)) return { key, value: undefined, divides: false, ordinal: false, end };
  const singular = key.endsWith("s") && key !== "seconds" ? lexicon.word(key.slice(0, -1)).number : undefined;
  const value = singular?.ordinal ? singular.value : DIVISORS.get(key);
  return value === undefined ? undefined : { key, value, divides: true, ordinal: false, end };
}

/** The run of number words at an offset, up to the first that divides. It never ends in a link. */
function partsFrom(text: string, start: number, lexicon: Lexicon): Part[] {
  const parts: Part[] = [];
  while (parts.length < LONGEST_RUN && !parts.at(-1)?.divides) {
    const word = matchAt(NEXT_WORD, text, parts.at(-1)?.end ?? start)?.[1];
    const part = word && partOf(word.toLowerCase(), NEXT_WORD.lastIndex, lexicon);
    if (!part) break;
    parts.push(part);
  }
  while (parts.length > 0 && parts.at(-1)?.value === undefined) parts.pop();
  return parts;
}

/** Reads as many parts as make one whole number, and says how many it took. */
function leadingNumber(parts: readonly Part[]): { value: number; taken: number } {
  let total = 0;
  /** What has been read since the last "thousand", "million" or the like. */
  let group = 0;
  /** The next word must be less than this: 10 after "twenty". */
  let room = 100;
  let lastScale = Number.POSITIVE_INFINITY;
  let taken = 0;
  for (const [at, { key, value }] of parts.entries()) {
    if (key === "a" && at === 0) continue;
    if (key === "and" && room === 100 && at > 0 && taken === at) continue;
    if (value === undefined) break;
    if (key.startsWith("dozen") || value === 100) {
      if (group >= 100) break;
      group = (group || 1) * value;
      room = value === 100 ? 100 : 0;
    } else if (value > 100) {
      if (value >= lastScale || (taken > 0 && group === 0)) break;
      total += (group || 1) * value;
      [group, room, lastScale] = [0, 100, value];
    } else {
      if (value >= room || (value === 0 && at > 0)) break;
      group += value;
      room = value >= 20 ? 10 : 0;
    }
    taken = at + 1;
  }
  return { value: total + group, taken };
}

/** The value of parts that are exactly one whole number. "A" counts as one only by itself or before "hundred". */
function wholeNumber(parts: readonly Part[]): number | undefined {
  const [first, second] = parts;
  if (first?.key === "a" && !second) return 1;
  if (first?.key === "a" && (second?.value ?? 0) < 100 && second?.key !== "dozen") return undefined;
  const { value, taken } = leadingNumber(parts);
  return taken > 0 && taken === parts.length && Number.isSafeInteger(value) ? value : undefined;
}

interface Split {
  readonly whole: number;
  readonly numerator: number;
  readonly denominator: number;
  readonly hasOneWordBelow: boolean;
}

/** Each way to cut the parts into a numerator and a denominator that agree in number. */
function simpleFractions(parts: readonly Part[], whole: number): Split[] {
  const key = parts.at(-1)?.key ?? "";
  const isNamed = DIVISORS.has(key);
  return parts.flatMap((_, cut) => {
    const hasOneWordBelow = cut === parts.length - 1;
    const [numerator, denominator = 0] = [wholeNumber(parts.slice(0, cut)), wholeNumber(parts.slice(cut))];
    const agrees = numerator === 1 ? !key.endsWith("s") : key.endsWith("s") || isNamed;
    const isDenominator = isNamed ? hasOneWordBelow : denominator > 2;
    return numerator && agrees && isDenominator ? [{ whole, numerator, denominator, hasOneWordBelow }] : [];
  });
}

/** "Two and three fifths". Undefined when it reads two ways, as "one hundred thirty fifths" does. */
function fractionOf(parts: readonly Part[]): Decimal | undefined {
  const mixed = parts.flatMap(({ key }, at) => {
    const whole = key === "and" ? wholeNumber(parts.slice(0, at)) : undefined;
    return whole === undefined ? [] : simpleFractions(parts.slice(at + 1), whole);
  });
  const splits = [...simpleFractions(parts, 0), ...mixed];
  const proper = splits.filter(({ numerator, denominator }) => numerator < denominator);
  const plainest = proper.filter(({ hasOneWordBelow }) => hasOneWordBelow);
  const [split, rival] = plainest.length > 0 ? plainest : splits;
  if (!split || rival) return undefined;
  // In "a million and a half", the half is of a million.
  const unit = [1e12, 1e9, 1e6, 1e3].find((scale) => split.whole > 0 && split.whole % scale === 0) ?? 1;
  const denominator = BigInt(split.denominator);
  return fraction(BigInt(split.whole) * denominator + BigInt(split.numerator) * BigInt(unit), denominator);
}

/** "Three point one four", or "two point five million". */
function pointNumber(whole: number, after: readonly Part[]): Decimal | undefined {
  const { value: last = 0 } = after.at(-1) ?? {};
  const exponent = last >= 100 ? String(last).length - 1 : 0;
  const digits = exponent > 0 ? after.slice(0, -1) : after;
  const isDigitByDigit = digits.length > 0 && digits.every(({ value = 10, divides }) => value < 10 && !divides);
  const isTens = (digits[0]?.value ?? 0) >= 10 && (wholeNumber(digits) ?? 100) < 100;
  if (!isDigitByDigit && !isTens) return undefined;
  const places = isTens ? String(wholeNumber(digits)) : digits.map(({ value }) => value).join("");
  return shift(decimal(String(whole), places), exponent);
}

const cardinal = (amount: Decimal | number | undefined, last: Part): SpelledNumber => ({
  amount: amount?.toString(),
  ordinal: false,
  end: last.end,
});

/** "Six quarters" and "for three quarters" count periods. */
function countsQuarters(text: string, start: number, count: number, before: Part): boolean {
  if (text[before.end] === "-") return false;
  return (count !== 1 && count !== 3) || matches(BEFORE_QUARTERS_OF_A_YEAR, text, start);
}

/** A run that ends in an ordinal, "half" or "quarter". */
function readDivided(text: string, start: number, parts: readonly Part[], last: Part): SpelledNumber | undefined {
  const isShare = parts[0]?.key === "a" && matches(AFTER_SHARE, text, last.end);
  const place = last.ordinal && !isShare ? wholeNumber(parts) : undefined;
  if (place !== undefined) return { amount: String(place), ordinal: true, end: last.end };
  const [before, count, amount] = [parts.at(-2), wholeNumber(parts.slice(0, -1)), fractionOf(parts)];
  // "A third attempt" and "the first and second": the ordinal is read by itself.
  if (before?.key === "a" && parts.length === 2 && !isShare) return undefined;
  if (before && count !== undefined) {
    const isMixed = amount !== undefined && parts.some(({ key }) => key === "and");
    const isPeriod = last.key.startsWith("quarter") && !isMixed && countsQuarters(text, start, count, before);
    // "One second", "three third parties".
    const isNextWord = last.ordinal && amount === undefined && (text[before.end] === " " || last.key === "second");
    if (isPeriod || isNextWord) return cardinal(count, before);
  }
  return cardinal(amount, last);
}

/** A run of number words is one numeral: "twenty one" is never 20 and 1. */
export function readNumberWords(text: string, start: number, lexicon: Lexicon): SpelledNumber | undefined {
  const parts = partsFrom(text, start, lexicon);
  const last = parts.at(-1);
  if (!last) return undefined;
  const { value, taken } = leadingNumber(parts);
  const [end, next] = [parts[taken - 1], parts[taken]];
  if (end && next?.key === "point") return cardinal(pointNumber(value, parts.slice(taken + 1)), last);
  const isList = next !== undefined && LINKS.has(next.key);
  if (last.divides) {
    const divided = readDivided(text, start, parts, last);
    if (divided?.amount !== undefined || !last.ordinal || !isList) return divided;
  }
  if (!end || wholeNumber(parts.slice(0, taken)) === undefined)
    return parts[0]?.key === "a" ? undefined : cardinal(undefined, last);
  // In "two three-year terms" the second numeral belongs to the word after it.
  const opensCompound =
    next === last && value < 20 && text[end.end] === " " && matches(HYPHENATED_WORD, text, last.end);
  return !next || isList || opensCompound ? cardinal(value, end) : cardinal(undefined, last);
}
