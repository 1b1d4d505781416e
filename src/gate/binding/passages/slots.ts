import { wordSet } from "../../rulebook/grammar.js";
import { yearOf } from "../../values/compare.js";
import type { Token } from "../../values/token.js";
import { isCurrency } from "../../values/units.js";
import { Affinity, areListed, type Extent } from "../affinity.js";

const DURATIONS = new Set(["second", "minute", "hour", "day", "business day", "week", "month", "year"]);
/** Capitalised, but they name a part of a document and no party to it. */
const DOCUMENT_WORDS = wordSet(
  "section agreement article schedule clause exhibit appendix annex amendment policy paragraph term part table",
);

/** Tokens of one sort can be mistaken for each other. */
export function sortOf(token: Token): string | undefined {
  if (token.word) return token.isName && !DOCUMENT_WORDS.has(token.key) ? "name" : undefined;
  if (token.date || yearOf(token)) return "date";
  const unit = token.quantity?.unit;
  if (unit) return isCurrency(unit) ? "money" : DURATIONS.has(unit) ? "duration" : unit;
  return token.isValue ? token.kind : undefined;
}

/** The values, or the names, of one sort in a sentence, and how strongly each word describes each. */
export class Slots {
  readonly extents: Extent[] = [];
  private readonly affinity: Affinity;
  /** Under "respectively", the phrase that each slot answers to, and the range of those phrases. */
  private readonly partners: { phrases: number[]; from: number; to: number } | undefined;

  constructor(
    readonly tokens: readonly Token[],
    sort: string,
  ) {
    for (const [at, token] of tokens.entries()) {
      if (sortOf(token) !== sort) continue;
      const last = this.extents.at(-1);
      if (sort === "name" && last?.last === at - 1)
        this.extents[this.extents.length - 1] = { first: last.first, last: at };
      else this.extents.push({ first: at, last: at });
    }
    this.affinity = new Affinity(tokens, this.extents);
    this.partners = tokens.some(({ key }) => key === "respectively") ? this.pairOff() : undefined;
  }

  private pairOff(): Slots["partners"] {
    const { tokens, extents } = this;
    const listed = extents.filter((extent, at) =>
      [extents[at - 1], extents[at + 1]].some(
        (other) =>
          other && (other.first < extent.first ? areListed(tokens, other, extent) : areListed(tokens, extent, other)),
      ),
    );
    const [first, last] = [listed[0]?.first ?? 0, listed.at(-1)?.last ?? 0];
    const isOtherAnd = (token: Token, at: number): boolean => token.key === "and" && (at < first || at > last);
    const before = tokens.findLastIndex((token, at) => at < first && isOtherAnd(token, at));
    const and = before >= 0 ? before : tokens.findIndex(isOtherAnd);
    if (listed.length < 2 || and < 0) return undefined;
    const phrases = [
      ...new Set(
        tokens
          .filter((token, at) => token.isContent && token.phrase <= (tokens[and]?.phrase ?? 0) && at < and + 8)
          .map(({ phrase }) => phrase),
      ),
    ].slice(-listed.length);
    return {
      phrases: extents.map((extent) => phrases[listed.indexOf(extent)] ?? -1),
      from: phrases[0] ?? 0,
      to: phrases.at(-1) ?? 0,
    };
  }

  indexOf(at: number): number {
    return this.extents.findIndex(({ first, last }) => first <= at && at <= last);
  }

  weight(slot: number, at: number): number {
    const { partners } = this;
    const phrase = this.tokens[at]?.phrase ?? -1;
    if (!partners || (partners.phrases[slot] ?? -1) < 0 || phrase < partners.from || phrase > partners.to)
      return this.affinity.weight(slot, at);
    return phrase === partners.phrases[slot] ? 1 : 0.15;
  }
}

const memo = new WeakMap<readonly Token[], Map<string, Slots>>();

export function slotsOf(tokens: readonly Token[], sort: string): Slots {
  const bySort = memo.get(tokens) ?? new Map<string, Slots>();
  const slots = bySort.get(sort) ?? new Slots(tokens, sort);
  memo.set(tokens, bySort.set(sort, slots));
  return slots;
}
