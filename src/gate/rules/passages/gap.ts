import { areOpposites } from "../../binding/passages/match.js";
import type { Pair, Restatement } from "../../binding/passages/restatement.js";
import { HONORIFICS } from "../../rulebook/grammar.js";
import type { Token } from "../../values/token.js";

/** Verbs that say a thing has not happened yet. Other verbs are freely reworded. */
const HOLDS_BACK =
  /^(?:shortlist|nominat|appl(?:y|ie)|request|propos|await|seek|sought|need|plan|schedul|offer|consider|attempt|tri(?:ed|es))/;

function wordsBetween(tokens: readonly Token[], after: number, before: number): number[] {
  const indexes: number[] = [];
  for (let at = after + 1; at < before; at++) if (tokens[at]?.isContent) indexes.push(at);
  return indexes;
}

/** The index just past a token's phrase. */
function endOfPhrase(tokens: readonly Token[], at: number): number {
  let end = at + 1;
  while (tokens[end]?.phrase === tokens[at]?.phrase) end++;
  return end;
}

/** The draft and its source agree on both sides of a gap, and fill it with different things. */
function checkGap(restatement: Restatement, from: Pair, to: Pair): void {
  const { tokens, source } = restatement;
  const own = wordsBetween(tokens, from.stated, to.stated).filter(
    (at) => (restatement.alignment.position[at] ?? -1) < 0,
  );
  const theirs = wordsBetween(source, from.source, to.source);
  if (own.length !== 1 || theirs.length !== 1) return;
  const lost = theirs.find((position) => {
    const token = source[position] as Token;
    const isNoun =
      /^(?:article|preposition|possessive|sequence)$/.test(source[position - 1]?.role ?? "") ||
      source[position - 1]?.key === "beyond";
    return (
      (isNoun || HOLDS_BACK.test(token.key)) &&
      token.word &&
      !token.word.list &&
      !token.role &&
      !token.isName &&
      !restatement.repeats(position)
    );
  });
  const stand = own.find((at) => {
    const token = tokens[at] as Token;
    return (
      token.word &&
      !token.role &&
      !token.isName &&
      !HONORIFICS.has(token.key) &&
      !restatement.accounted.has(at) &&
      !(lost !== undefined && areOpposites(token, source[lost] as Token))
    );
  });
  const linkOf = (side: readonly Token[], after: number, before: number): string =>
    side
      .slice(after + 1, before)
      .filter(({ role }) => role === "preposition")
      .map(({ key }) => (key === "per" ? "" : key))
      .join();
  const isParallel = linkOf(tokens, from.stated, to.stated) === linkOf(source, from.source, to.source);
  if (lost !== undefined && stand !== undefined && isParallel)
    restatement.report("blended-statement", stand, `The evidence has "${source[lost]?.text}" here.`);
}

/** A word of the draft's own where the evidence has a telling one: "won" for "was shortlisted". */
export function checkGaps(restatement: Restatement): void {
  const { pairs, tokens, source } = restatement;
  for (const [at, pair] of pairs.entries()) {
    const next = pairs[at + 1];
    const isJoined = (a: Pair, b: Pair): boolean =>
      b.source > a.source &&
      tokens[a.stated]?.phrase === tokens[b.stated]?.phrase &&
      source[a.source]?.phrase === source[b.source]?.phrase;
    if (next && isJoined(pair, next)) checkGap(restatement, pair, next);
    else if (!next || tokens[next.stated]?.phrase !== tokens[pair.stated]?.phrase)
      checkGap(restatement, pair, {
        stated: endOfPhrase(tokens, pair.stated),
        source: endOfPhrase(source, pair.source),
      });
  }
}
