import { isRepeatedBy } from "../../binding/passages/match.js";
import type { Pair, Restatement } from "../../binding/passages/restatement.js";
import type { Token } from "../../values/token.js";
import { preceding } from "../../values/token-queries.js";

const isContentWord = (token: Token | undefined): boolean => token?.word !== undefined && token.isContent;

/** "12 nurses", where the sentence has "12 doctors and 30 nurses". */
function countsAnothersNoun(restatement: Restatement, { stated, source: position }: Pair): boolean {
  const { tokens, source, home } = restatement;
  const figure = tokens[stated] as Token;
  const noun = restatement.positionOf(stated + 1);
  if (figure.quantity?.unit || tokens[stated - 1]?.isName || !tokens[stated + 1]?.word) return false;
  if (noun < 0 || noun === position + 1 || home.positions[stated + 1]?.length !== 1) return false;
  const count = preceding(source, noun, 2).findLast(
    ({ quantity, phrase }) => quantity && !quantity.unit && phrase === source[noun]?.phrase,
  );
  return count !== undefined && count.key !== figure.key && isContentWord(source[position + 1]);
}

function sharesNoWord({ tokens, source, pairs, topic, question, neighbours, alignment }: Restatement): boolean {
  const words = source.filter(isContentWord);
  const telling = words.filter(({ word }) => !word?.list);
  if (telling.length === 0) return false;
  const said = tokens.concat(topic, question, alignment.segments.length === 1 ? neighbours : []).filter(isContentWord);
  return !(pairs.length > 1 ? words : telling).some((word) => isRepeatedBy(word, said));
}

/** A figure with none of the words that its own sentence gives it, or with a noun that is another figure's. */
export function checkOrphanedValue(restatement: Restatement, pair: Pair): void {
  if (countsAnothersNoun(restatement, pair) || sharesNoWord(restatement))
    restatement.report(
      "misattributed-value",
      pair.stated,
      `${restatement.tokens[pair.stated]?.text} is said of something else.`,
    );
}
