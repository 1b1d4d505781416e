import { WEIGHT } from "../../evidence/label.js";
import type { Field } from "../../evidence/relation.js";
import type { Token } from "../../values/token.js";
import { Affinity, type Extent } from "../affinity.js";
import { type Hit, MATCH } from "./label-index.js";
import { covers, type Parse, REACH } from "./mention.js";

/** For a column whose whole name is said, over one that shares a word with it: `balance` over `prev_balance`. */
const WHOLE_NAME_BONUS = 0.12;
/** A word of a name counts as said if it scores this share of the name's best word. */
const SAID_SHARE = 0.15;
/** What a word counts for as a label when it has another job too, and a value when it is in another phrase. */
const DISCOUNT = { cellWord: 0.7, smallWord: 0.7, rowNoun: 0.3, distantValue: 0.25 } as const;
const PARTICIPLE = /(?:ed|ing)$/;

/** Adds up the words that point to each column, counting each word of a column's name once. */
export class LabelScores {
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

  addSurroundings({ surroundings, records }: Parse): void {
    for (const { tokens, weight } of surroundings) {
      for (let at = Math.max(0, tokens.length - REACH); at < tokens.length; at++) {
        const token = tokens[at] as Token;
        if (token.word && token.isContent) this.add(records.labels.hits(token.word), weight);
      }
    }
  }

  totals(): Map<Field, number> {
    const totals = new Map<Field, number>();
    for (const [field, slots] of this.slots) totals.set(field, totalOf(field, slots));
    return totals;
  }
}

function totalOf(field: Field, slots: ReadonlyMap<number, number>): number {
  let sum = 0;
  let top = 0;
  for (const score of slots.values()) {
    sum += score;
    top = Math.max(top, score);
  }
  for (const { weight, slot } of field.ownTerms)
    if (weight >= WEIGHT.essential && (slots.get(slot) ?? 0) < top * SAID_SHARE) return sum;
  return sum + WHOLE_NAME_BONUS * top;
}

/** These small words can be part of a column's name, as in `can_renew`. */
export const isLabelModal = ({ role }: Token): boolean => role === "may" || role === "must";

function namesFirstColumn({ field, relation, match }: Hit): boolean {
  return match === MATCH.same && field?.index === 0 && field.kind === "text" && relation.item.kind === "table";
}

/** In "claim CLM-7" and "the invoice", the noun names the row, however like `amount_claimed` it is. */
function namesTheRow(parse: Parse, at: number): boolean {
  const named = parse.mentions.find(({ first, kind }) => first === at + 1 && kind === "text");
  if (named?.options.some(({ field }) => parse.pointsTo(at, field))) return true;
  return parse.hitsAt(at).some(namesFirstColumn) && !PARTICIPLE.test(parse.key(at));
}

function labelWeight(parse: Parse, at: number): number {
  if (!parse.hasHits(at)) return 0;
  // A word that repeats a cell may still be its column's word: "escalated on May 3".
  if (parse.used[at]) return parse.token(at).capital ? 0 : DISCOUNT.cellWord;
  if (!parse.isContent(at)) return DISCOUNT.smallWord;
  return namesTheRow(parse, at) ? DISCOUNT.rowNoun : 1;
}

function mayDescribe(parse: Parse, at: number, value: Extent): boolean {
  if (covers(value, at)) return false;
  if (parse.isContent(at) || isLabelModal(parse.token(at))) return true;
  // A preposition says something only of the value straight after it.
  return at === value.first - 1 || (at === value.first - 2 && !parse.isContent(at + 1));
}

/** How strongly a value that is part of a column's name, like the 30 of `late_30d`, describes another. */
function valueAffinity(label: Token, value: Token): number {
  return label.phrase === value.phrase ? 1 : DISCOUNT.distantValue;
}

/** Scores every column for each value by the words around it, without looking at the value. */
export function scoreLabels(parse: Parse, values: readonly Extent[]): Map<Field, number>[] {
  const affinity = new Affinity(parse.tokens, values);
  const weights = parse.tokens.map((_, at) => labelWeight(parse, at));
  return values.map((value, nth) => {
    const scores = new LabelScores();
    const end = Math.min(parse.tokens.length, value.last + REACH);
    for (let at = Math.max(0, value.first - REACH); at < end; at++) {
      const weight = weights[at];
      if (!weight || !mayDescribe(parse, at, value)) continue;
      const token = parse.token(at);
      const strength = token.isValue ? valueAffinity(token, parse.token(value.first)) : affinity.weight(nth, at);
      scores.add(parse.hitsAt(at), strength * weight);
    }
    scores.addSurroundings(parse);
    return scores.totals();
  });
}
