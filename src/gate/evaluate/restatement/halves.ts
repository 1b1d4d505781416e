/** The like parts of a sentence are not crossed: "the house to Anna and the car to Ben" gives Ben no house. */

import { isIn } from "../../claims/alignment.js";
import { groupBy } from "../../lists.js";
import type { Token } from "../../values/token.js";
import type { Ledger } from "../ledger.js";
import type { Restated } from "./restated.js";

/** The content words of each group, in order. */
type Half = readonly (readonly Token[])[];

/** Every two are compared, and a person's phrase draws on no more. */
const MOST_PHRASES = 4;

function groupsOf(phrase: number, tokens: readonly Token[]): Half {
  const words = tokens.filter((token) => token.phrase === phrase && token.isContent && token.lead !== token);
  return [...groupBy(words, ({ group }) => group).values()];
}

/** The groups of two phrases that answer to each other: a noun, and what a preposition adds to it. */
function halvesOf(first: number, second: number, tokens: readonly Token[]): [Half, Half] | undefined {
  const opener = tokens.find(({ phrase }) => phrase === second);
  const isJoined = opener?.role === "and" && second === first + 1;
  if (opener?.role !== "and" && opener?.key !== ",") return undefined;
  const [early, late] = [groupsOf(first, tokens), groupsOf(second, tokens)];
  if (late.length === 1) return isJoined && !late[0]?.[0]?.verb ? [early.slice(-1), late] : undefined;
  const tail = late[1]?.at(-1);
  if (!tail?.lead) return undefined;
  const isAlike = (word: Token | undefined): boolean =>
    isJoined && !!word?.lead?.is("joint-place") && !!tail.lead?.is("joint-place") && word.kind === tail.kind;
  const same = early.findLastIndex(([word]) => word?.lead?.key === tail.lead?.key);
  const at = same < 0 && isAlike(early.at(-1)?.at(-1)) ? early.length - 1 : same;
  const isOneKind = !early[at - 1]?.[0]?.verb === !late[0]?.[0]?.verb;
  return at > 0 && isOneKind ? [early.slice(at - 1, at + 1), late.slice(0, 2)] : undefined;
}

/** The word in the same place of the other half, counting back from its noun. */
function counterpartOf(word: Token, own: Half, other: Half): Token | undefined {
  const at = own.findIndex((group) => group.includes(word));
  const group = own[at];
  return group && !isIn(word, other.flat()) ? other[at]?.at(group.indexOf(word) - group.length) : undefined;
}

export function checkHalves({ clause, links, sentence }: Restated, ledger: Ledger): void {
  if (clause.tokens.some(({ key }) => key === "respectively")) return;
  for (const [phrase, some] of groupBy(links, ({ said }) => said.phrase)) {
    const words = clause.content.filter((word) => word.phrase === phrase);
    const displacing = (own: Half, other: Half) =>
      some.find(({ source }) => {
        const counterpart = counterpartOf(source, own, other);
        return counterpart && !isIn(counterpart, words);
      });
    const phrases = [...new Set(some.map(({ source }) => source.phrase))].slice(0, MOST_PHRASES);
    for (const first of phrases)
      for (const second of phrases) {
        const halves = first < second ? halvesOf(first, second, sentence.tokens) : undefined;
        const [one, other] = halves ? [displacing(...halves), displacing(halves[1], halves[0])] : [];
        if (one && other)
          return ledger.doubt(
            "blended-statement",
            other.said,
            () => `The passage has "${one.source.text}" and "${other.source.text}" in different items.`,
          );
      }
  }
}
