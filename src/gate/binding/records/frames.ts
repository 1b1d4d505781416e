import { wordSet } from "../../rulebook/grammar.js";
import { GAP } from "../../values/sentences.js";
import type { Token } from "../../values/token.js";
import { conflict } from "./conflict.js";
import { byPosition, hasUniqueColumn, type Mention, type Parse } from "./mention.js";
import { pairUp } from "./pairing.js";

export { conflict } from "./conflict.js";

const OPENS_LIST = wordSet(": ( — – namely including");
const YEAR = /^(?:19|20)\d\d$/;
const FISCAL_PERIOD = /^(?:[qh]\d|fy)/;

/** The mentions of a statement that must all be true of one record. */
export interface Frame {
  readonly own: Mention[];
  /** Said once for this frame and its neighbours, like the "are pending" of "A and B are pending". */
  readonly shared: Mention[];
  /** The token where it starts. */
  readonly from: number;
}

export const isPronoun = ({ role }: Token): boolean => role === "pronoun" || role === "possessive";

function opensItsClause(parse: Parse, { first, token }: Mention): boolean {
  const verb = parse.verbs.get(token.clause);
  if (first < 0 || (verb !== undefined && verb < first)) return false;
  return !parse.before(first, "clause").some((at) => isPronoun(parse.token(at)));
}

/** A name before its clause's verb, with no pronoun to tie the clause to what came before. */
export function isSubject(parse: Parse, mention: Mention): boolean {
  return mention.names && opensItsClause(parse, mention);
}

/** "May", "2025", "Q1", "FY24". */
export function isPeriod({ kind, token }: Mention): boolean {
  if (kind === "text") return FISCAL_PERIOD.test(token.key);
  return kind === "value" && (token.date ? token.date.day === undefined : YEAR.test(token.text));
}

/** The strongest break between two tokens; the last of equals. */
function cutBetween(parse: Parse, after: number, upTo: number): number {
  let cut = upTo;
  for (let at = upTo; at > after; at--)
    if (parse.token(at).gap > parse.token(cut).gap && parse.key(at) !== ")") cut = at;
  return cut;
}

/** "Two are late: Alder and Birch", "two are late, Alder and Birch". */
function spellsOutCount(parse: Parse, previous: Mention, mention: Mention): boolean {
  return parse.tokens
    .slice(previous.last + 1, mention.first)
    .some(({ key }) => OPENS_LIST.has(key) || (key === "," && mention.names && hasUniqueColumn(mention)));
}

/** A clause with its own subject and something to say about it, or the list that spells a tally out. */
function startsAfresh(parse: Parse, current: readonly Mention[], mention: Mention, next: Mention | undefined): boolean {
  const previous = current.at(-1);
  if (!previous) return false;
  const followsCount = current.some(({ kind }) => kind === "tally" || kind === "quantifier");
  const { clause } = mention.token;
  if (clause === previous.token.clause) return followsCount && spellsOutCount(parse, previous, mention);
  if (followsCount || mention.kind === "quantifier") return true;
  if (mention.kind === "tally") return opensItsClause(parse, mention);
  if (next?.token.clause !== clause || !isSubject(parse, mention)) return false;
  return !parse.around(mention.first, "clause").some((at) => isPronoun(parse.token(at)));
}

/** It already says something of the mention's column. */
function hasOwnVersion({ own }: Frame, mention: Mention): boolean {
  const field = mention.options[0]?.field;
  return own.some(
    (other) => conflict(other, mention) || (other.kind === mention.kind && other.options[0]?.field === field),
  );
}

/** "A and B": nothing but small words stands between two values of one column. */
function isBareList(parse: Parse, left: Mention, right: Mention): boolean {
  const between = parse.tokens.slice(left.last + 1, right.first);
  return between.every(({ key, isContent }) => key !== ":" && !isContent) && conflict(left, right);
}

/** Gives a frame what is said only after the next one's counterpart to it: the "are pending" of "A and B are pending". */
function shareBackwards(parse: Parse, frame: Frame, next: Frame): void {
  const last = frame.own.at(-1);
  const headAt = next.own.findLastIndex((mention) => frame.own.some((other) => conflict(other, mention)));
  const head = next.own[headAt];
  if (!last || !head) return;
  const isOneClause = last.token.clause === head.token.clause;
  const verb = parse.verbs.get(head.token.clause);
  const sharesVerb = isOneClause && verb !== undefined && verb >= next.from;
  const endsList = isOneClause && headAt === 0 && isBareList(parse, last, head);
  const listsCounts = last.kind === "tally" && (sharesVerb || (isOneClause && verb === undefined));
  const isShared = (mention: Mention): boolean => {
    if (sharesVerb && mention.last >= verb) return true;
    if (parse.tokens.slice(head.last, mention.first).some(({ role }) => role === "universal")) return true;
    const isAside = mention.token.phrase !== head.token.phrase && !next.shared.includes(mention);
    return !isAside && (listsCounts || isPeriod(mention) || (endsList && mention.kind !== "extreme"));
  };
  for (const mention of [...next.own.slice(headAt + 1), ...next.shared])
    if (!hasOwnVersion(frame, mention) && isShared(mention)) frame.shared.push(mention);
}

/** Starts a frame at the strongest break before the mention, and moves into it what was said since. */
function splitOff(parse: Parse, { own }: Frame, rival: Mention, mention: Mention): Frame {
  const from = cutBetween(parse, rival.last, mention.first);
  const moved = parse.token(from).gap === GAP.none ? -1 : own.findIndex(({ first }) => first >= from);
  return { own: moved < 0 ? [] : own.splice(moved), shared: [], from };
}

/** Cuts a statement wherever a column comes round again, since a record has each column once. */
export function cutFrames(parse: Parse): Frame[] {
  const mentions = parse.mentions.sort(byPosition);
  const paired = pairUp(parse, mentions);
  if (paired) return paired;
  let frame: Frame = { own: [], shared: [], from: 0 };
  const frames = [frame];
  for (const [at, mention] of mentions.entries()) {
    const rival =
      frame.own.findLast((other) => conflict(other, mention)) ??
      (startsAfresh(parse, frame.own, mention, mentions[at + 1]) ? frame.own.at(-1) : undefined);
    if (rival) {
      frame = splitOff(parse, frame, rival, mention);
      frames.push(frame);
    }
    frame.own.push(mention);
  }
  for (let at = frames.length - 2; at >= 0; at--) shareBackwards(parse, frames[at] as Frame, frames[at + 1] as Frame);
  return frames;
}
