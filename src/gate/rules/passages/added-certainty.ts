import { HEDGES, SOFTENERS } from "../../binding/passages/hedges.js";
import type { Restatement } from "../../binding/passages/restatement.js";
import { wordSet } from "../../rulebook/grammar.js";
import type { Token } from "../../values/token.js";
import { roleSet, wordsLike } from "../../values/token-queries.js";

/** What follows one of these is only said, wanted or arranged. It has not been found or done. */
const ALLEGES = wordsLike(`allege alleges alleged argue argues argued contend contends contended asserts asserted claims
  claimed believes believed suspects seeks sought offered proposed proposes requested applied scheduled intends
  considering demands demanded threatens threatened`);
const SAYS = wordSet("states claims alleges believes says");
/** As nouns, these soften nothing. */
const ALSO_NOUNS = wordSet("claim claims part plan plans statement request offer application target");
const BEFORE_NOUN = roleSet("article", "possessive", "preposition", "universal");
const NOT_YET_SO = roleSet("will", "must", "condition");
const CHANCE = wordsLike("likely unlikely possib* probab* potential* alleged* reportedly apparent* rarely sometimes");
const HEDGE_REACH = 3;

function looksLikeNoun(tokens: readonly Token[], at: number): boolean {
  if (at === 0 || BEFORE_NOUN.has(tokens[at - 1]?.role)) return true;
  return tokens[at]?.key === "claims" && tokens[at + 1]?.key !== "that";
}

function keepsDoubt({ tokens, source, pairs, statement }: Restatement): boolean {
  const isNoun = (key: string, at: number): boolean =>
    ALSO_NOUNS.has(key) && pairs.some((pair) => pair.stated === at && looksLikeNoun(source, pair.source));
  return tokens
    .concat(statement.parent?.tokens ?? [])
    .some(({ bound, key }, at) => bound === "about" || (SOFTENERS.has(key) && !isNoun(key, at)));
}

function looksAhead({ tokens, pairs }: Restatement): boolean {
  const clause = tokens[pairs[0]?.stated ?? 0]?.clause;
  return tokens.some((token) => token.role === "will" && token.clause === clause);
}

/** "Will" can stand for "is scheduled to", but not for "will probably". */
const isHedge = (restatement: Restatement, { key }: Token): boolean =>
  HEDGES.has(key) && (CHANCE.has(key) || !looksAhead(restatement));

function opensHearsay(restatement: Restatement, position: number): boolean {
  const { source } = restatement;
  const { key } = source[position] as Token;
  // "Kelby states that…"
  if (SAYS.has(key) && source[position + 1]?.key === "that" && source[position - 1]?.isName) return true;
  return ALLEGES.has(key) && !looksLikeNoun(source, position) && !restatement.repeats(position);
}

/** At least half of what the draft restates is only what someone says. */
function isHearsay(restatement: Restatement): boolean {
  const { tokens, source, pairs } = restatement;
  const verb = source.findIndex((_, position) => opensHearsay(restatement, position));
  if (verb < 0 || tokens.some(({ role }) => NOT_YET_SO.has(role))) return false;
  const reported = pairs.filter((pair) => pair.source > verb && source[pair.source]?.clause === source[verb]?.clause);
  return reported.length * 2 >= pairs.length;
}

/** A hedge that the draft lacks stands before the word, with nothing but grammar in between. */
function losesHedge(restatement: Restatement, position: number): boolean {
  const { source } = restatement;
  for (let before = position - 1; before >= Math.max(0, position - HEDGE_REACH); before--) {
    const token = source[before] as Token;
    if (isHedge(restatement, token) && token.phrase === source[position]?.phrase && !restatement.repeats(before))
      return true;
    if (token.isContent) break;
  }
  return false;
}

/** What is expected or alleged has not happened. */
export function checkAddedCertainty(restatement: Restatement): void {
  const { pairs } = restatement;
  const [first] = pairs;
  if (!first || keepsDoubt(restatement)) return;
  const hedged = pairs.find((pair) => losesHedge(restatement, pair.source));
  if (isHearsay(restatement))
    restatement.report("modal-mismatch", first.stated, "The evidence only reports that someone says this.");
  else if (hedged) restatement.report("modal-mismatch", hedged.stated, "The evidence is less certain of this.");
}
