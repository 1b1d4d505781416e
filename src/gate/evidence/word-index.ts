import { append } from "../lists.js";
import { AFFINITY, type Affinity, affinityOf } from "../rulebook/affinity.js";
import type { Word } from "../rulebook/lexicon.js";
import { dateAgrees, dateOf } from "../values/compare.js";
import type { Token } from "../values/token.js";

/** A word or a value of the evidence. */
export type Term = Pick<Token, "word" | "key" | "date">;

export interface Hit<Owner> {
  readonly owner: Owner;
  readonly affinity: Affinity;
}

const NO_HITS: readonly never[] = [];
/** Dates match by their parts, so they share a key. */
const ANY_DATE = " date";

/** A draft may leave out a part of a date, but adds none. */
export function termAffinity(said: Token, source: Term): Affinity {
  if (said.word) return source.word ? affinityOf(said.word, source.word) : AFFINITY.none;
  const date = source.date && dateOf(said);
  const isSame = date && source.date ? dateAgrees(date, source.date) : said.key === source.key && !source.word;
  return isSame ? AFFINITY.same : AFFINITY.none;
}

/** Finds the terms that a draft's word or value answers to, or is the opposite of. */
export class WordIndex<Owner extends Term> {
  private readonly owners = new Map<string, Owner[]>();

  add(owner: Owner): void {
    const { word, key, date } = owner;
    append(this.owners, word?.root ?? (date ? ANY_DATE : key), owner);
    if (word?.negates) append(this.owners, word.negates.root, owner);
  }

  /** Under a key with more than `most` terms, the rest are not looked at. */
  find(said: Token, most = Number.POSITIVE_INFINITY): readonly Hit<Owner>[] {
    if (this.owners.size === 0) return NO_HITS;
    let hits: Hit<Owner>[] | undefined;
    for (const key of keysOf(said)) {
      const owners = this.owners.get(key) ?? NO_HITS;
      for (let at = 0; at < owners.length && at < most; at++) {
        const owner = owners[at] as Owner;
        const affinity = termAffinity(said, owner);
        if (affinity === AFFINITY.none) continue;
        hits ??= [];
        hits.push({ owner, affinity });
      }
    }
    return hits ?? NO_HITS;
  }
}

const keysOf = (said: Token): readonly string[] =>
  said.word?.relatedRoots ?? (dateOf(said) ? [ANY_DATE, said.key] : [said.key]);

export const termOf = (word: Word): Term => ({ word, key: word.key, date: undefined });
