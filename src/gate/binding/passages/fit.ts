import { HONORIFICS, VERBAL_ROLES, wordSet } from "../../rulebook/grammar.js";
import { findVerb, GAP } from "../../values/sentences.js";
import type { Token } from "../../values/token.js";
import { roleSet } from "../../values/token-queries.js";
import type { Extent } from "../affinity.js";
import { areOpposites, matches } from "./match.js";
import type { Restatement } from "./restatement.js";

/** How far the words on each side of something in the draft repeat those on each side of something in the source. */
export interface Fit {
  readonly total: number;
  /** The run on the side that agrees less. */
  readonly weaker: number;
}

const RUN = { word: 1, neutralWord: 0.7, grammar: 0.35, edge: 0.3, longest: 4 } as const;
const SKIPPED_ROLES = roleSet("article", "universal", "possessive");
const SKIPPED_MARKS = wordSet(`- " “ ”`);
/** In tokens. */
const LONGEST = { nounPhrase: 4, list: 14 } as const;

const isSkipped = (token: Token | undefined): boolean =>
  token !== undefined && (token.absorbed || SKIPPED_ROLES.has(token.role) || SKIPPED_MARKS.has(token.key));
const isEdge = (token: Token | undefined): boolean => token === undefined || token.key === "." || token.key === ";";
const isAlike = (a: Token, b: Token): boolean =>
  a.key === b.key || matches(a, b) || (VERBAL_ROLES.has(a.role) && a.role === b.role);

function worthOf(token: Token): number {
  if (!token.isContent) return RUN.grammar;
  return token.word?.list ? RUN.neutralWord : RUN.word;
}

function runFrom(
  tokens: readonly Token[],
  at: number,
  source: readonly Token[],
  position: number,
  step: 1 | -1,
): number {
  let own = at;
  let theirs = position;
  let length = 0;
  while (length < RUN.longest) {
    do own += step;
    while (isSkipped(tokens[own]));
    do theirs += step;
    while (isSkipped(source[theirs]));
    const a = tokens[own];
    const b = source[theirs];
    if (isEdge(a) && isEdge(b)) return length + RUN.edge;
    if (!a || !b || !isAlike(a, b)) break;
    length += worthOf(a);
  }
  return length;
}

export function fitOf(tokens: readonly Token[], own: Extent, source: readonly Token[], other: Extent): Fit {
  const left = runFrom(tokens, own.first, source, other.first, -1);
  const right = runFrom(tokens, own.last, source, other.last, 1);
  return { total: left + right, weaker: Math.min(left, right) };
}

export function wordFit({ tokens, source }: Restatement, at: number, position: number): Fit {
  return fitOf(tokens, { first: at, last: at }, source, { first: position, last: position });
}

/** Both sides agree, if only in being the sentence's edge. */
export const isEnclosed = ({ weaker }: Fit): boolean => weaker >= RUN.edge;

/** Whether the draft's word could be a mistake for the source's. An opposite is a matter of polarity. */
export function couldDisplace(token: Token, other: Token): boolean {
  if (!other.word || !other.isContent || HONORIFICS.has(other.key) || areOpposites(token, other)) return false;
  return !token.isName || other.isName || !other.word.list;
}

/** A neutral word of the source, other than the "day" of "per day". */
export function isFiller(source: readonly Token[], position: number): boolean {
  const { word, isName } = source[position] as Token;
  return word?.list !== undefined && !isName && source[position - 1]?.key !== "per";
}

/** Two words of one noun phrase, or two items of one list, may change places. */
export function areTogether(source: readonly Token[], a: number, b: number): boolean {
  const [from, end] = [Math.min(a, b) + 1, Math.max(a, b) + 1];
  const between = source.slice(from, end);
  const isUnbroken =
    between.length <= LONGEST.nounPhrase && between.every(({ gap, key }) => gap === GAP.none || key === "of");
  if (isUnbroken && findVerb(source, from, end) < 0) return true;
  if (between.length > LONGEST.list || !between.some(({ role, key }) => role === "and" || key === ",")) return false;
  return !between.some(
    (token) => token.gap === GAP.clause || VERBAL_ROLES.has(token.role) || (token.isValue && token !== between.at(-1)),
  );
}
