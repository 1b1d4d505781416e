import { wordSet } from "../rulebook/grammar.js";
import { compareDecimals, type Decimal } from "./decimal.js";
import type { Bound, Token } from "./token.js";
import { isOneOf } from "./token-queries.js";

const table = (phrases: Partial<Record<Bound, string>>): ReadonlyMap<string, Bound> =>
  new Map(
    Object.entries(phrases).flatMap(([bound, list]) => list.split(",").map((phrase) => [phrase, bound as Bound])),
  );

const BEFORE = table({
  over: "more than,greater than,higher than,larger than,longer than,older than,taller than,heavier than,bigger than,wider than,later than,over,above,exceed,exceeds,exceeded,exceeding,in excess of,beyond",
  atLeast: "at least,minimum of,at or above,upwards of,≥,above =",
  under: "less than,fewer than,lower than,smaller than,shorter than,younger than,lighter than,sooner than,under,below",
  atMost: "up to,maximum of,at most,at or below,as much as,as many as,≤,below =",
  within: "within",
  about: "about,approximately,approx,approx .,around,roughly,close to,~,≈",
  nearly: "nearly,almost,just under,just below,just short of,a little under,slightly under",
  justOver: "just over,just above,a little over,slightly over",
});
const AFTER = table({
  atLeast:
    "or more,or higher,or greater,or above,or longer,or larger,or older,or over,or later,and above,and over,and older,at least,at minimum,+",
  atMost:
    "or less,or fewer,or lower,or below,or under,or shorter,or smaller,or younger,or earlier,and under,and below,at most,at maximum",
  about: "or so",
});
const LAST_WORDS = new Set([...BEFORE.keys()].map((phrase) => phrase.split(" ").at(-1)));
const LONGEST_PHRASE = 3;
/** "About 100" is not 149, though that rounds to it. A rounding is off by one part in this many at most. */
const WIDEST_ROUNDING = 20;
const NEGATORS = wordSet("no not never");
const TO_OR_BE = wordSet("to be");
/** An article may follow these: "within the 30 days". */
const BEFORE_ARTICLE = wordSet("within to least");

const NEGATED_BOUND: Partial<Record<Bound, Bound>> = { over: "atMost", under: "atLeast" };

function phraseOf(tokens: readonly Token[], start: number, end: number): string {
  const keys = tokens.slice(start, end).map(({ key }) => key);
  return keys.join(" ");
}

/** The longest bounding phrase that leads up to the number at `at`. */
function phraseBefore(tokens: readonly Token[], at: number): { bound: Bound; start: number } | undefined {
  const before = tokens[at - 1];
  const isSkipped = before?.key === "every" || (before?.role === "article" && isOneOf(tokens[at - 2], BEFORE_ARTICLE));
  const end = isSkipped ? at - 1 : at;
  if (!LAST_WORDS.has(tokens[end - 1]?.key)) return undefined;
  for (let start = Math.max(0, end - LONGEST_PHRASE); start < end; start++) {
    const bound = BEFORE.get(phraseOf(tokens, start, end));
    if (bound) return { bound, start };
  }
  return undefined;
}

/** The "no" of "no more than", or the "not" of "not to exceed". */
function negatorBefore(tokens: readonly Token[], start: number): number | undefined {
  const at = isOneOf(tokens[start - 1], TO_OR_BE) ? start - 2 : start - 1;
  return isOneOf(tokens[at], NEGATORS) ? at : undefined;
}

function absorb(tokens: readonly Token[], start: number, end: number): void {
  for (const token of tokens.slice(start, end)) token.absorb();
}

function takeBoundBefore(tokens: readonly Token[], at: number): Bound | undefined {
  const phrase = phraseBefore(tokens, at);
  if (!phrase) return undefined;
  const { bound, start } = phrase;
  // "A minimum of 5" also names a column, so its words stay in view. The "up to" of "up to a maximum of 5" does not.
  const isNamed = tokens[at - 1]?.key === "of" && tokens[at - 2]?.key !== "excess";
  if (!isNamed) absorb(tokens, start, at);
  else if (tokens[start - 3]?.key === "up" && tokens[start - 2]?.key === "to") absorb(tokens, start - 3, start);
  const negator = negatorBefore(tokens, start);
  if (negator === undefined || !NEGATED_BOUND[bound]) return bound;
  absorb(tokens, negator, negator + 1);
  return NEGATED_BOUND[bound];
}

function takeBoundAfter(tokens: readonly Token[], at: number): Bound | undefined {
  const isPlusSign = tokens[at + 1]?.key === "+" && tokens[at + 1]?.start === tokens[at]?.end;
  // "20 characters or more".
  const start = tokens[at + 1]?.word && tokens[at + 1]?.isContent && !tokens[at]?.quantity?.unit ? at + 2 : at + 1;
  if (!isPlusSign && tokens[start]?.role !== "and" && tokens[start]?.key !== "at") return undefined;
  const end = start + (isPlusSign ? 1 : 2);
  const bound = AFTER.get(phraseOf(tokens, start, end));
  if (tokens[start]?.key === "at" && tokens[end]?.isContent) return undefined;
  // In "5 or more than 9" and "5 and over 9" the words belong to the next number.
  if (!bound || tokens[end]?.key === "than" || tokens[end]?.quantity) return undefined;
  absorb(tokens, start, end);
  return bound;
}

/** Moves "at least", "shall not exceed" and "or more" onto the number that they qualify. */
export function markBounds(tokens: readonly Token[]): void {
  for (let at = 0; at < tokens.length; at++) {
    const token = tokens[at] as Token;
    if (!token.quantity || token.quantity.ordinal) continue;
    token.bound = takeBoundBefore(tokens, at) ?? token.bound;
    // "5+ years".
    if (token.text.includes("+ ")) token.bound = "atLeast";
    token.bound = takeBoundAfter(tokens, at) ?? token.bound;
  }
}

/** Whether a value that compares as `order` to a limit (-1, 0 or 1) meets the bound. */
export function meetsBound(bound: Bound, order: number): boolean {
  if (bound === "over") return order > 0;
  if (bound === "atLeast") return order >= 0;
  if (bound === "under") return order < 0;
  if (bound === "atMost" || bound === "within") return order <= 0;
  return bound === "about" && order === 0;
}

/** Half of the last digit that a figure gives: 50,000 for "$1.2M", and 50 for "1,200". */
function halfStep({ key, text }: Token): number {
  const places = /\.(\d+)/.exec(key)?.[1]?.length ?? 0;
  const zeros = /0*$/.exec(key)?.[0].length ?? 0;
  const writtenZeros = /\.\d*?(0*)(?!\d)/.exec(text)?.[1]?.length ?? 0;
  return 10 ** ((places > 0 ? -places : zeros) - writtenZeros) / 2;
}

/** Whether a hedged figure is a right rounding of an amount: "about" to either side, "nearly" and "just over" to one. */
export function isRounding(stated: Token, amount: Decimal): boolean {
  const { bound, key } = stated;
  if (!bound) return false;
  const gap = Math.abs(Number(amount)) - Math.abs(Number(key));
  const step = Math.min(halfStep(stated), Math.abs(Number(key)) / WIDEST_ROUNDING);
  if (bound === "about") return Math.abs(gap) <= step;
  return bound === "nearly" ? gap < 0 && -gap <= 2 * step : bound === "justOver" && gap > 0 && gap <= 2 * step;
}

/** Whether an amount is what a bounded or hedged figure says. */
export function meetsHedge(stated: Token, amount: Decimal): boolean {
  return (
    isRounding(stated, amount) ||
    (stated.bound !== undefined && meetsBound(stated.bound, compareDecimals(amount, stated.key)))
  );
}
