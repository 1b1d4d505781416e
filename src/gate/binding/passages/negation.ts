import { wordSet } from "../../rulebook/grammar.js";
import { GAP, looksLikeVerb } from "../../values/sentences.js";
import type { Token } from "../../values/token.js";
import { isOneOf, wordsLike } from "../../values/token-queries.js";

/** A word that denies, and the tokens that it reaches. */
export interface Negation {
  readonly at: number;
  readonly first: number;
  readonly last: number;
  /** It demands a negation on the other side. The rest can only answer one. */
  readonly strong: boolean;
}

const FORBIDS = wordsLike(`ruleout* denies prohibit* forbid* disallow* exclud* exclusion* exempt* waive waived waives
  ban bans banned barred lack lacks lacking`);
const IMPLIES_NOT = wordsLike(`except* absen* missing* free deny* denie* refus* reject* fail* avoid* prevent* unless*
  only optional* declin* stop* ceas* discontinu* outside* instead* unable* waiver* contraindic* withheld* withhold*
  suspend* pending* zero* negative* forfeit* void* until cap caps capped limit* maximum*`);
/** "Not only" and "without limitation" deny nothing. */
const IDIOMS = wordSet("only just limited limitation");
const CARRIES_ON = wordSet("that ( ) or nor");
/** In tokens. */
const REACH = { back: 40, ahead: 60, exception: 5, list: 14, lastItem: 3 } as const;

function isDenial(tokens: readonly Token[], at: number): boolean {
  const { role, key } = tokens[at] as Token;
  if (role !== "negator" || isOneOf(tokens[at + 1], IDIOMS)) return false;
  const isWhetherOrNot = tokens[at - 1]?.key === "or" && tokens[at - 2]?.key === "whether";
  const isNoMatter = key === "no" && tokens[at + 1]?.key === "matter";
  return !isWhetherOrNot && !isNoMatter;
}

const endsDenial = ({ gap, role }: Token): boolean => gap === GAP.clause || role === "negator";

/** Whether the tokens from `from` run on to an "and" or an "or" with no verb or clause in between. */
function isRestOfList(tokens: readonly Token[], from: number): boolean {
  const ahead = tokens.slice(from, from + REACH.list);
  const and = ahead.findIndex(({ role }) => role === "and");
  if (and < 0) return false;
  return !ahead
    .slice(0, and + REACH.lastItem)
    .some((token, offset) => endsDenial(token) || looksLikeVerb(tokens, from + offset));
}

/** A negation reaches to the end of its phrase, and on through a list: "not by email, chat or post". */
function reaches(tokens: readonly Token[], at: number, next: number): boolean {
  const negator = tokens[at] as Token;
  const token = tokens[next] as Token;
  if (endsDenial(token) || (token.role === "relative" && token.key !== "that")) return false;
  if (token.gap < GAP.comma || CARRIES_ON.has(token.key)) return true;
  if (token.key === ",") {
    // "Without notice, fees and costs are due", and "is not paid, and fees".
    const isFronted = at === 0 && negator.key === "without";
    const isListOfTwo = tokens[next + 1]?.key === "and" && negator.phrase === token.phrase - 1;
    if (isFronted || isListOfTwo) return false;
  }
  return isRestOfList(tokens, next);
}

function lastReached(tokens: readonly Token[], at: number): number {
  const end = Math.min(tokens.length, at + (tokens[at]?.key === "except" ? REACH.exception + 1 : REACH.ahead));
  let last = at;
  while (last + 1 < end && reaches(tokens, at, last + 1)) last++;
  return last;
}

function firstReached(tokens: readonly Token[], at: number): number {
  if (tokens[at]?.key === "without") return at;
  let first = at;
  while (first > 0 && first > at - REACH.back && tokens[first - 1]?.phrase === tokens[at]?.phrase) first--;
  return first;
}

function findNegations(tokens: readonly Token[]): Negation[] {
  const negations: Negation[] = [];
  for (let at = 0; at < tokens.length; at++) {
    const { word, absorbed, key } = tokens[at] as Token;
    if (!word || absorbed) continue;
    const strong = isDenial(tokens, at) || FORBIDS.has(key);
    if (key === "nor" && negations.length > 0)
      negations.push({ at, first: at, last: lastReached(tokens, at), strong: false });
    else if (strong || IMPLIES_NOT.has(key))
      negations.push({ at, first: firstReached(tokens, at), last: lastReached(tokens, at), strong });
  }
  return negations;
}

const memo = new WeakMap<readonly Token[], Negation[]>();

export function negationsOf(tokens: readonly Token[]): readonly Negation[] {
  const known = memo.get(tokens);
  if (known) return known;
  const negations = findNegations(tokens);
  memo.set(tokens, negations);
  return negations;
}

export const isStrong = ({ strong }: Negation): boolean => strong;

export const hasDenial = (tokens: readonly Token[]): boolean => negationsOf(tokens).some(isStrong);

/** Whether a token comes after the negation, and in its reach. */
export const governs = (negation: Negation, at: number): boolean => negation.at < at && at <= negation.last;

export function isDenied(tokens: readonly Token[], at: number): boolean {
  for (const negation of negationsOf(tokens)) if (negation.strong && governs(negation, at)) return true;
  return false;
}
