import { areOpposites } from "../../binding/passages/match.js";
import type { Pair, Restatement } from "../../binding/passages/restatement.js";
import { HONORIFICS } from "../../rulebook/grammar.js";
import type { Token } from "../../values/token.js";
import { roleSet, wordsLike } from "../../values/token-queries.js";

/** Verbs that say a thing has not happened yet. Other verbs are freely reworded. */
const HOLDS_BACK =
  wordsLike(`shortlist* nominat* apply* applie* request* propos* await* seek* sought* need* plan* schedul*
  offer* consider* attempt* tried* tries*`);
const BEFORE_NOUN = roleSet("article", "preposition", "possessive", "sequence");

function wordsBetween(tokens: readonly Token[], after: number, before: number): number[] {
  const indexes: number[] = [];
  for (let at = after + 1; at < before; at++) if (tokens[at]?.isContent) indexes.push(at);
  return indexes;
}

/** "Per" is left blank, since "a day" may stand for "per day". */
function prepositionsBetween(tokens: readonly Token[], after: number, before: number): string {
  const prepositions = tokens.slice(after + 1, before).filter(({ role }) => role === "preposition");
  return prepositions.map(({ key }) => (key === "per" ? "" : key)).join();
}

/** The index just past a token's phrase. */
function endOfPhrase(tokens: readonly Token[], at: number): number {
  let end = at + 1;
  while (tokens[end]?.phrase === tokens[at]?.phrase) end++;
  return end;
}

const isPlainWord = ({ word, role, isName }: Token): boolean => word !== undefined && !role && !isName;

function isTelling(source: readonly Token[], position: number): boolean {
  const token = source[position] as Token;
  const before = source[position - 1];
  if (!isPlainWord(token) || token.word?.list) return false;
  return BEFORE_NOUN.has(before?.role) || before?.key === "beyond" || HOLDS_BACK.has(token.key);
}

/** The draft and its source agree on both sides of a gap, and each fills it with one word of its own. */
function checkGap(restatement: Restatement, from: Pair, to: Pair): void {
  const { tokens, source } = restatement;
  const own = wordsBetween(tokens, from.stated, to.stated).filter((at) => !restatement.isMatched(at));
  const theirs = wordsBetween(source, from.source, to.source);
  if (own.length !== 1 || theirs.length !== 1) return;
  const [at, position] = [own[0] as number, theirs[0] as number];
  const [token, lost] = [tokens[at] as Token, source[position] as Token];
  if (!isTelling(source, position) || restatement.repeats(position)) return;
  if (!isPlainWord(token) || HONORIFICS.has(token.key) || restatement.accounted.has(at) || areOpposites(token, lost))
    return;
  if (prepositionsBetween(tokens, from.stated, to.stated) === prepositionsBetween(source, from.source, to.source))
    restatement.report("blended-statement", at, `The evidence has "${lost.text}" here.`);
}

/** Where the gap after a pair ends: at the next pair if that follows it on both sides, or else with the phrase. */
function endOfGap({ tokens, source }: Restatement, pair: Pair, next: Pair | undefined): Pair | undefined {
  if (!next || tokens[next.stated]?.phrase !== tokens[pair.stated]?.phrase)
    return { stated: endOfPhrase(tokens, pair.stated), source: endOfPhrase(source, pair.source) };
  return next.source > pair.source && source[next.source]?.phrase === source[pair.source]?.phrase ? next : undefined;
}

/** A word of the draft's own where the evidence has a telling one: "won" for "was shortlisted". */
export function checkFilledGaps(restatement: Restatement): void {
  const { pairs } = restatement;
  for (const [index, pair] of pairs.entries()) {
    const end = endOfGap(restatement, pair, pairs[index + 1]);
    if (end) checkGap(restatement, pair, end);
  }
}
