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
      const isWhole = field.ownTerms.every((term) => term.weight < 0.9 || (slots.get(term.slot) ?? 0) >= top * 0.15);
      scores.set(field, sum + (isWhole ? WHOLE_NAME_BONUS * top : 0));
    }
    return scores;
  }
}

/** In "claim CLM-7" and "the invoice", the noun names the row, however like `amount_claimed` it is. */
function namesTheRow(parse: Parse, at: number): boolean {
  const hits = parse.hits[at] ?? [];
  const named = parse.mentions.find(({ first, kind }) => first === at + 1 && kind === "text");
  if (named?.options.some(({ field }) => hits.some((hit) => hit.field === field))) return true;
  return (
    !/(?:ed|ing)$/.test(parse.key(at)) &&
    hits.some(
      ({ field, match }) =>
        match === 1 && field?.index === 0 && field.kind === "text" && field.relation.item.kind === "table",
    )
  );
}

function labelWeight(parse: Parse, at: number, isNamed: boolean): number {
  const token = parse.tokens[at] as Token;
  // A word that repeats a cell may still be its column's word: "escalated on May 3".
  if (isNamed) return token.capital ? 0 : 0.7;
  return !token.isContent ? 0.7 : namesTheRow(parse, at) ? 0.3 : 1;
}

/** Scores every column for each value by the words around it, without looking at the value. */
export function scoreLabels(
  parse: Parse,
  values: readonly Extent[],
  isNamed: readonly boolean[],
): Map<Field, number>[] {
  const affinity = new Affinity(parse.tokens, values);
  const weights = parse.hits.map((hits, at) => (hits.length === 0 ? 0 : labelWeight(parse, at, isNamed[at] ?? false)));
  return values.map(({ first, last }, value) => {
    const tally = new Tally();
    for (let at = Math.max(0, first - REACH); at < Math.min(parse.tokens.length, last + REACH); at++) {
      const weight = weights[at] ?? 0;
      if (weight === 0 || (at >= first && at <= last)) continue;
      const token = parse.tokens[at] as Token;
      // A preposition says something only of the value straight after it.
      const isBefore = at < first && first - at <= (parse.tokens[at + 1]?.isContent ? 1 : 2);
      if (!token.isContent && token.role !== "may" && token.role !== "must" && !isBefore) continue;
      const strength = token.isValue
        ? token.phrase === parse.tokens[first]?.phrase
          ? 1
          : 0.25
        : affinity.weight(value, at);
      tally.add(parse.hits[at] as readonly Hit[], strength * weight);
    }
    tally.addSurroundings(parse);
    return tally.scores();
  });
}
