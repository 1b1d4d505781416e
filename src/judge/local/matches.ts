/** Which words of the evidence a draft's word answers to. These are hints for the model, and prove nothing. */
import { WordIndex } from "../../gate/evidence/word-index.js";
import { AFFINITY, type Affinity } from "../../gate/rulebook/affinity.js";
import { isRounding } from "../../gate/values/bounds.js";
import { dateAgrees, dateOf } from "../../gate/values/compare.js";
import { negate, shift } from "../../gate/values/decimal.js";
import type { Token } from "../../gate/values/token.js";
import type { Part } from "./parts.js";

export interface Match {
  readonly part: Part;
  readonly token: Token;
  readonly affinity: Affinity;
}

const SHORTEST_CODE = 3;
const HALF_DAY = 720;

function valueAffinity(said: Token, source: Token): Affinity {
  if (said.key === source.key) return AFFINITY.same;
  const date = source.date && dateOf(said);
  if (date && source.date) {
    if (dateAgrees(date, source.date)) return AFFINITY.same;
    return dateAgrees(date, { ...source.date, year: source.date.year ?? date.year }) ? AFFINITY.kin : AFFINITY.none;
  }
  if (said.time && source.time) {
    const gap = Math.abs(said.time.minutes - source.time.minutes);
    return gap === 0 ? AFFINITY.same : gap === HALF_DAY ? AFFINITY.opposite : AFFINITY.none;
  }
  if (said.quantity?.ordinal && Number(said.key) === source.date?.day) return AFFINITY.kin;
  if (said.quantity && source.quantity) {
    const { amount } = source.quantity;
    if (said.key === negate(amount)) return AFFINITY.kin;
    const isRespelled = said.quantity.unit === "%" ? said.key === shift(amount, 2) : said.key === shift(amount, -2);
    return isRespelled || isRounding(said, amount) ? AFFINITY.kin : AFFINITY.none;
  }
  const isEnding = source.kind === "id" && said.text.length >= SHORTEST_CODE && source.text.endsWith(said.text);
  return isEnding ? AFFINITY.kin : AFFINITY.none;
}

export class Matcher {
  private readonly words = new WordIndex<Pick<Token, "word" | "key" | "date"> & Omit<Match, "affinity">>();
  private readonly values: Omit<Match, "affinity">[] = [];
  private readonly found = new Map<Token, Match[]>();

  constructor(parts: readonly Part[]) {
    for (const part of parts) {
      for (const token of new Set([...part.label, ...part.words].map((word) => word.token))) {
        if (token?.isValue) this.values.push({ part, token });
        else if (token?.word) this.words.add({ word: token.word, key: token.key, date: undefined, part, token });
      }
    }
  }

  /** None for a word of grammar. */
  of(said: Token | undefined): readonly Match[] {
    if (!said?.isContent) return [];
    const matches = this.found.get(said) ?? this.find(said);
    this.found.set(said, matches);
    return matches;
  }

  private find(said: Token): Match[] {
    if (said.word)
      return this.words.find(said).map(({ owner: { part, token }, affinity }) => ({ part, token, affinity }));
    return this.values.flatMap(({ part, token }) => {
      const affinity = valueAffinity(said, token);
      return affinity === AFFINITY.none ? [] : { part, token, affinity };
    });
  }
}
