import type { Restatement } from "../../binding/passages/restatement.js";
import { wordSet } from "../../rulebook/grammar.js";
import type { Token } from "../../values/token.js";
import { hasWord, isOneOf, nextContent, preceding } from "../../values/token-queries.js";

const ADDS = wordSet("plus including");
const SUBTRACTS = wordSet("less minus");

function followsFigure(tokens: readonly Token[], at: number): boolean {
  return tokens[tokens[at - 1]?.key === "," ? at - 2 : at - 1]?.quantity !== undefined;
}

function isSubtracted(restatement: Restatement, added: number): boolean {
  return (
    restatement.isMatched(added) && hasWord(preceding(restatement.source, restatement.positionOf(added), 2), SUBTRACTS)
  );
}

function hasMatchInPhrase(restatement: Restatement, from: number): boolean {
  const { tokens } = restatement;
  return tokens.some(({ phrase }, at) => at >= from && phrase === tokens[from]?.phrase && restatement.isMatched(at));
}

/** "Plus interest" and "including the fee" need their own words in the sentence. */
export function checkInventedAddition(restatement: Restatement): void {
  const { tokens } = restatement;
  for (const at of restatement.indexes) {
    const added = isOneOf(tokens[at], ADDS) ? nextContent(tokens, at) : -1;
    if (added < 0) continue;
    if (tokens[at]?.key === "plus" && isSubtracted(restatement, added))
      restatement.report("polarity-mismatch", at, "The evidence takes this away.");
    else if (followsFigure(tokens, at) && !hasMatchInPhrase(restatement, added))
      restatement.report("blended-statement", added, "The evidence does not add this.");
  }
}
