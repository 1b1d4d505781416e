import { append } from "../lists.js";
import { AFFINITY, type Affinity, affinityOf } from "../rulebook/affinity.js";
import { ROOT_HASHES, type Word } from "../rulebook/lexicon.js";
import { dateAgrees, dateOf } from "../values/compare.js";
import type { Token } from "../values/token.js";

/** A word or a value of the evidence. */
export type Term = Pick<Token, "word" | "key" | "date">;

export interface Hit<Owner> {
  readonly owner: Owner;
  readonly affinity: Affinity;
}

export const NO_HITS: readonly never[] = [];
const SLOT_BITS = 16;
const NO_ROOTS: readonly number[] = Array.from({ length: ROOT_HASHES / SLOT_BITS }, () => 0);
const slotOf = (hash: number): number => Math.trunc(hash / SLOT_BITS);
const bitOf = (hash: number): number => 1 << (hash % SLOT_BITS);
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
  /** A bit for the hash of each root that it has. A word is related to many roots, and this rules out most. */
  private readonly roots: number[] = NO_ROOTS.slice();

  get isEmpty(): boolean {
    return this.owners.size === 0;
  }

  add(owner: Owner): void {
    const { word, key, date } = owner;
    if (word) this.addUnder(word, owner);
    else append(this.owners, date ? ANY_DATE : key, owner);
    if (word?.negates) this.addUnder(word.negates, owner);
  }

  /** Under a key with more than `most` terms, the rest are not looked at. */
  find(said: Token, most = Number.POSITIVE_INFINITY): readonly Hit<Owner>[] {
    if (this.isEmpty) return NO_HITS;
    let hits: Hit<Owner>[] | undefined;
    if (said.word) {
      const { roots, hashes } = said.word.relatedRoots;
      for (let at = 0; at < hashes.length; at++)
        if (this.mayHave(hashes[at] as number)) hits = this.withHits(hits, roots[at] as string, said, most);
    } else {
      if (dateOf(said)) hits = this.withHits(hits, ANY_DATE, said, most);
      hits = this.withHits(hits, said.key, said, most);
    }
    return hits ?? NO_HITS;
  }

  private mayHave(hash: number): boolean {
    return ((this.roots[slotOf(hash)] as number) & bitOf(hash)) !== 0;
  }

  private addUnder({ root, rootHash }: Word, owner: Owner): void {
    append(this.owners, root, owner);
    (this.roots[slotOf(rootHash)] as number) |= bitOf(rootHash);
  }

  private withHits(found: Hit<Owner>[] | undefined, key: string, said: Token, most: number): Hit<Owner>[] | undefined {
    const owners = this.owners.get(key) ?? NO_HITS;
    let hits = found;
    for (let at = 0; at < owners.length && at < most; at++) {
      const owner = owners[at] as Owner;
      const affinity = termAffinity(said, owner);
      if (affinity === AFFINITY.none) continue;
      if (hits) hits.push({ owner, affinity });
      else hits = [{ owner, affinity }];
    }
    return hits;
  }
}
