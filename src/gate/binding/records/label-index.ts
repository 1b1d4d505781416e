import { type Term, WEIGHT } from "../../evidence/label.js";
import type { Field, Relation } from "../../evidence/relation.js";
import { append } from "../../lists.js";
import type { Word } from "../../rulebook/lexicon.js";
import { stem } from "../../rulebook/stem.js";

/** A draft's word that points to a column, or to a relation's rows when `field` is absent. */
export interface Hit {
  readonly relation: Relation;
  readonly field: Field | undefined;
  readonly term: Term;
  /** How closely the word matches the term, from 0 to 1. */
  readonly match: number;
  /** It is the term's opposite: "unverified" for `verified`. */
  readonly negated: boolean;
}

type Posting = Pick<Hit, "relation" | "field" | "term">;

export const NO_HITS: readonly Hit[] = [];

export const MATCH = { same: 1, related: 0.9, synonym: 0.7, cue: 0.65 } as const;

const REFUSES = /^(?:reject|den|declin|refus)/;
/** Past this many hits, repeats are kept, since looking for them would take quadratic time. */
const MOST_COMPARED = 50;

/** It points to more than a generic word such as "date" or "amount". */
export const isTelling = ({ term }: Hit): boolean => term.weight > WEIGHT.telling;

export const namesColumn = (hit: Hit): boolean => hit.field !== undefined && isTelling(hit);

export const namesMeasure = ({ field }: Hit): boolean => field?.kind === "number";

const isOfFlag = ({ field }: Posting): boolean => field?.kind === "boolean";

/** Whether a short form is this word with letters left out, as "pymt" is "payment". */
function isSkeleton(short: string, word: string): boolean {
  if (/[aeiou]/.test(short.slice(1)) || word.length < short.length + 2) return false;
  let at = 0;
  for (const letter of word) if (letter === short[at]) at++;
  return at === short.length;
}

export function isShortFor(short: string, word: string): boolean {
  return word.length > short.length + 1 && (word.startsWith(short) || isSkeleton(short, word));
}

const singular = (key: string): string => (key.length > 3 && key.endsWith("s") ? key.slice(0, -1) : key);

/** Adds the postings that a closer match has not already added. */
function collect(hits: Hit[], postings: readonly Posting[] | undefined, match: number, negated = false): void {
  if (!postings) return;
  const mayRepeat = hits.length > 0 && hits.length < MOST_COMPARED;
  for (const { relation, field, term } of postings) {
    const isKnown =
      mayRepeat && hits.some((hit) => hit.term === term && hit.field === field && hit.relation === relation);
    if (!isKnown) hits.push({ relation, field, term, match, negated });
  }
}

export class LabelIndex {
  private readonly byStem = new Map<string, Posting[]>();
  private readonly byRoot = new Map<string, Posting[]>();
  private readonly byNegation = new Map<string, Posting[]>();
  private readonly byValue = new Map<string, Posting[]>();
  private readonly clipped = new Map<string, Posting[]>();
  private readonly memo = new Map<Word, readonly Hit[]>();

  constructor(private readonly abbreviations: ReadonlyMap<string, readonly string[]>) {}

  add(relation: Relation, field: Field | undefined, terms: readonly Term[]): void {
    for (const term of terms) {
      const posting = { relation, field, term };
      if (/\d/.test(term.word.key)) {
        append(this.byValue, term.word.key, posting);
        continue;
      }
      append(this.byStem, term.word.stem, posting);
      append(this.byRoot, term.word.root, posting);
      if (term.word.negates) append(this.byNegation, term.word.negates.stem, posting);
      if (term.clipped) append(this.clipped, term.word.key[0] ?? "", posting);
    }
  }

  /** The columns that have this number or id in their name. */
  valueHits(key: string): readonly Hit[] {
    return this.byValue.get(key)?.map((posting) => ({ ...posting, match: MATCH.same, negated: false })) ?? NO_HITS;
  }

  hits(word: Word): readonly Hit[] {
    let hits = this.memo.get(word);
    if (!hits) {
      hits = this.lookUp(word);
      this.memo.set(word, hits);
    }
    return hits;
  }

  /** From the closest match to the loosest. */
  private lookUp(word: Word): readonly Hit[] {
    const hits: Hit[] = [];
    collect(hits, this.byStem.get(word.stem), MATCH.same);
    if (word.list !== "core") {
      collect(hits, this.byRoot.get(word.root), MATCH.related);
      collect(hits, this.shortFormsOf(word), MATCH.related);
    }
    for (const synonym of word.synonyms) collect(hits, this.byStem.get(synonym), MATCH.synonym);
    for (const cue of word.cues) collect(hits, this.byStem.get(cue), MATCH.cue);
    if (!word.role) this.collectExpansions(hits, word);
    this.collectOpposites(hits, word);
    return hits.length > 0 ? hits : NO_HITS;
  }

  private shortFormsOf({ key }: Word): Posting[] | undefined {
    return this.clipped.get(key[0] ?? "")?.filter(({ term }) => isShortFor(singular(term.word.key), key));
  }

  /** "DOB" points to `date_of_birth`. A one-word expansion is already among the synonyms. */
  private collectExpansions(hits: Hit[], word: Word): void {
    for (const long of this.abbreviations.get(word.key) ?? []) {
      if (!long.includes(" ")) continue;
      for (const part of long.split(" ")) collect(hits, this.byStem.get(stem(part)), MATCH.synonym);
    }
  }

  private collectOpposites(hits: Hit[], word: Word): void {
    collect(hits, this.byNegation.get(word.stem), MATCH.related, true);
    if (word.negates && !hits.some((hit) => hit.match >= MATCH.related)) {
      for (const hit of this.hits(word.negates))
        if (hit.match > MATCH.cue) hits.push({ ...hit, negated: !hit.negated });
    }
    // What was not approved need not have been rejected.
    if (word.role || REFUSES.test(word.key)) return;
    for (const antonym of word.antonyms) collect(hits, this.byStem.get(antonym)?.filter(isOfFlag), MATCH.synonym, true);
  }
}
