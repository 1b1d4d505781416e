import { isAmong, matches } from "../../binding/passages/match.js";
import type { Restatement } from "../../binding/passages/restatement.js";
import { wordSet } from "../../rulebook/grammar.js";
import type { Token } from "../../values/token.js";
import { preceding } from "../../values/token-queries.js";

const NUMBERS_THINGS = wordSet("ext extension number");
/** In tokens, for a label of several numbers: "Tiers 1, 2 and 4". */
const LABEL_REACH = 5;
/** In characters: a space, or ". ". */
const LABEL_GAP = 2;

function isUnitSaid({ tokens, topic, question }: Restatement, token: Token, unit: string): boolean {
  if (unit === "year" || token.laterUnit === unit) return true;
  return tokens
    .concat(topic, question)
    .some(({ quantity, term, word }) => quantity?.unit === unit || term === unit || word?.synonyms.includes(unit));
}

function isWrittenAsLabel(word: Token, source: readonly Token[]): boolean {
  return source.some((other, position) => {
    const next = source[position + 1];
    return other.capital && next?.quantity && next.start <= other.end + LABEL_GAP && matches(word, other);
  });
}

/** The word before a number, if it makes the number a name and the evidence numbers such things too. */
function labelOf({ tokens, source, home, sentence }: Restatement, at: number): Token | undefined {
  const word = tokens[at - 1];
  if (!word?.word || !word.isContent) return undefined;
  const isNumbered = (other: Token, position: number, all: readonly Token[]): boolean =>
    all[position + 1]?.quantity !== undefined && matches(word, other);
  if (!source.some(isNumbered) && !sentence.passage.heading.some(isNumbered)) return undefined;
  const isLabel =
    (word.capital && at > 1) || NUMBERS_THINGS.has(word.key) || isWrittenAsLabel(word, source.concat(home.context));
  return isLabel ? word : undefined;
}

function hasLabelled({ source, sentence, home }: Restatement, label: Token, number: Token): boolean {
  return [source, sentence.passage.heading, home.context].some((others) =>
    others.some(({ key }, position) => key === number.key && isAmong(label, preceding(others, position, LABEL_REACH))),
  );
}

/** "Tier 4" and "ext. 24" need the same word before the number in the evidence, and a bare 35 is not "$35". */
export function checkBareNumbers(restatement: Restatement): void {
  for (const pair of restatement.pairs) {
    const token = restatement.tokens[pair.stated] as Token;
    if (!token.quantity || token.quantity.unit || token.quantity.ordinal) continue;
    const given = restatement.source[pair.source] as Token;
    const unit = given.quantity?.unit;
    const label = labelOf(restatement, pair.stated);
    if (unit && (label || !isUnitSaid(restatement, token, unit)))
      restatement.report("unit-mismatch", pair.stated, `The evidence has ${given.text}.`);
    else if (label && !hasLabelled(restatement, label, token))
      restatement.report("misattributed-value", pair.stated, `The evidence has no ${label.text} ${token.text}.`);
  }
}
