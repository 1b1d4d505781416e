import { PARTIES } from "../../binding/passages/parties.js";
import type { Restatement } from "../../binding/passages/restatement.js";
import { wordSet } from "../../rulebook/grammar.js";
import type { Token } from "../../values/token.js";
import { isOneOf, wordsLike } from "../../values/token-queries.js";

/** These may stand for anyone. */
const GENERIC = wordsLike("company* user* member* staff*");
const QUANTIFIERS = wordSet("either both any each");
const LONGEST_SUBJECT = 5;

const isPartyNoun = (tokens: readonly Token[], at: number): boolean => isOneOf(tokens[at], PARTIES);

/** "Either party" says more than "the tenant", so it counts in a draft. */
const isStatedParty = (tokens: readonly Token[], at: number): boolean =>
  isPartyNoun(tokens, at) || (tokens[at]?.term === "party" && isOneOf(tokens[at - 1], QUANTIFIERS));

/** The first party before any preposition that is not just an owner. */
function findParty(tokens: readonly Token[], from: number, end: number, isOne: typeof isPartyNoun): number | undefined {
  for (let at = from; at < end && tokens[at]?.role !== "preposition"; at++)
    if (isOne(tokens, at) && tokens[at + 1]?.key !== "'s") return at;
  return undefined;
}

/** A person in the subject's place who is not the one that the sentence is about: "the patient" for "his father". */
export function checkWrongParty(restatement: Restatement): void {
  const { tokens, source, segment, pairs, home } = restatement;
  const [first] = pairs;
  if (!first) return;
  const own = findParty(tokens, segment.first, first.stated, isStatedParty);
  if (own === undefined || home.positions[own] || isOneOf(tokens[own], GENERIC)) return;
  const theirs = findParty(source, Math.max(0, first.source - LONGEST_SUBJECT), first.source, isPartyNoun);
  if (theirs !== undefined && !restatement.repeats(theirs))
    restatement.report("swapped-roles", own, `This is said of "${source[theirs]?.text}".`);
}
