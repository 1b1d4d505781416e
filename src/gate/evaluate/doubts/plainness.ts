/** A writer who copies every other word is unlikely to have changed just one by way of paraphrase. */
import type { Reading } from "../../claims/reading.js";
import { AFFINITY } from "../../rulebook/affinity.js";
import type { Token } from "../../values/token.js";

const looseCounts = new WeakMap<Reading, number>();

/** How many of a statement's words are neither a cell, a column's name nor a passage's own word. */
export function countLoose(reading: Reading): number {
  const { tokens, labels, links, mentions } = reading;
  const isPlain = (token: Token): boolean =>
    (links[token.at]?.affinity ?? 0) >= AFFINITY.kin ||
    !!labels[token.at]?.some(({ affinity }) => affinity >= AFFINITY.kin) ||
    mentions.some(({ isLoose, tokens: said }) => !isLoose && said.includes(token));
  const count = looseCounts.get(reading) ?? tokens.filter((one) => one.word && one.isContent && !isPlain(one)).length;
  looseCounts.set(reading, count);
  return count;
}

/** How plain the rest of a loose word's statement is. */
export function plainnessOf(reading: Reading): string[] {
  const { previous, cited } = reading.context;
  const others = countLoose(reading) - 1;
  const signals = [others <= 0 ? "all else plain" : others === 1 ? "one other loose word" : "among loose words"];
  if (previous && others <= 1 && countLoose(previous) === 0) signals.push("after a plain statement");
  if (cited.length > 0 && others <= 1) signals.push("plain and cited");
  return signals;
}
