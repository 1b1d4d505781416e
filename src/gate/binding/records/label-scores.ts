import type { Field } from "../../evidence/relation.js";
import type { Token } from "../../values/token.js";
import { Affinity, type Extent } from "../affinity.js";
import type { Hit } from "./label-index.js";
import { type Parse, REACH } from "./mention.js";

/** For a column whose whole name is said, over one that shares a word with it: `balance` over `prev_balance`. */
const WHOLE_NAME_BONUS = 0.12;

/** Adds up the words that point to each column, counting each word of a column's name once. */
export class Tally {
  private readonly slots = new Map<Field, Map<number, number>>();

  add(hits: readonly Hit[], weight: number): void {
    let counted: Field | undefined;
    for (const { field, term, match } of hits) {
      if (!field || field === counted) continue;
      const slots = this.slots.get(field) ?? new Map<number, number>();
      this.slots.set(field, slots);
      const score = weight * match * term.weight;
      if (score <= (slots.get(term.slot) ?? 0)) continue;
      slots.set(term.slot, score);
      counted = field;
    }
  }

  addSurroundings(parse: Parse): void {
    for (const { tokens, weight } of parse.surroundings) {
      for (const token of tokens.length > REACH ? tokens.slice(-REACH) : tokens) {
        if (token.word && token.isContent) this.add(parse.records.labels.hits(token.word), weight);
      }
    }
  }

  scores(): Map<Field, number> {
    const scores = new Map<Field, number>();
    for (const [field, slots] of this.slots) {
      let [sum, top] = [0, 0];
      for (const score of slots.values()) [sum, top] = [sum + score, Math.max(top, score)];
      const isWhole = field.ownTerms.every((term) => term.weight < 0.5 || (slots.get(term.slot) ?? 0) >= top * 0.15);
      scores.set(field, sum + (isWhole ? WHOLE_NAME_BONUS * top : 0));
    }
    return scores;
  }
}

/** Scores every column for each value by the words around it, without looking at the value. */
export function scoreLabels(
  parse: Parse,
  values: readonly Extent[],
  isNamed: readonly boolean[],
): Map<Field, number>[] {
  const affinity = new Affinity(parse.tokens, values);
  return values.map(({ first, last }, value) => {
    const tally = new Tally();
    for (let at = Math.max(0, first - REACH); at < Math.min(parse.tokens.length, last + REACH); at++) {
      const hits = parse.hits[at] as readonly Hit[];
      if (hits.length === 0 || (at >= first && at <= last)) continue;
      const token = parse.tokens[at] as Token;
      // A preposition says something only of the value straight after it.
      if (
        !token.isContent &&
        token.role !== "may" &&
        token.role !== "must" &&
        (at > first || first - at > (parse.tokens[at + 1]?.isContent ? 1 : 2))
      )
        continue;
      // A word that repeats a cell may still be its column's word: "escalated on May 3".
      const discount = isNamed[at] ? (token.capital ? 0 : 0.7) : token.isContent ? 1 : 0.7;
      if (discount > 0) tally.add(hits, affinity.weight(value, at) * discount);
    }
    tally.addSurroundings(parse);
    return tally.scores();
  });
}
