import { isDenied } from "../../binding/passages/negation.js";
import type { Pair, Restatement } from "../../binding/passages/restatement.js";
import { wordSet } from "../../rulebook/grammar.js";
import type { Token } from "../../values/token.js";
import { hasKey, hasWord } from "../../values/token-queries.js";

const OPENS_TERMS = wordSet("if provided must both require requires may");
const DEMANDS = wordSet("if provided must both need needs require requires");
const LONGEST_JOINT = 5;

const conjunctionIn = (tokens: readonly Token[], from: number, end: number): string | undefined =>
  tokens.slice(from, end).find(({ role }) => role === "and")?.key;

/** In a list of what is allowed, "and" and "or" mean the same. Between demands, or before an amount, they do not. */
function joinsTerms({ tokens, source }: Restatement, pair: Pair, next: Pair): boolean {
  if (!hasWord(source.slice(0, pair.source), OPENS_TERMS)) return false;
  if (isDenied(tokens, next.stated) || isDenied(source, next.source)) return false;
  if (source[next.source]?.quantity?.unit) return true;
  return !hasKey(source, "may") && hasWord(tokens.slice(0, pair.stated), DEMANDS);
}

/** Two conditions that must both hold are not two ways to qualify. */
export function checkSwappedConjunction(restatement: Restatement): void {
  const { tokens, source, pairs } = restatement;
  for (let index = 1; index < pairs.length; index++) {
    const pair = pairs[index - 1] as Pair;
    const next = pairs[index] as Pair;
    if (next.source - pair.source > LONGEST_JOINT) continue;
    const theirs = conjunctionIn(source, pair.source, next.source);
    const own = theirs && conjunctionIn(tokens, pair.stated, next.stated);
    if (own && (own === "or") !== (theirs === "or") && joinsTerms(restatement, pair, next))
      restatement.report("dropped-condition", next.stated, `The evidence has "${theirs}" here.`);
  }
}
