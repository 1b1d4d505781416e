import type { Term } from "../../evidence/label.js";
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
    const known = this.memo.get(word);
    if (known) return known;
    const hits: Hit[] = [];
    const seen = new Set<Posting>();
    const collect = (postings: readonly Posting[] | undefined, match: number, negated: boolean): void => {
      for (const posting of postings ?? []) {
        if (seen.has(posting)) continue;
        seen.add(posting);
        hits.push({ relation: posting.relation, field: posting.field, term: posting.term, match, negated });
      }
    };
    collect(this.byStem.get(word.stem), MATCH.same, false);
    if (word.list !== "core") {
      collect(this.byRoot.get(word.root), MATCH.related, false);
      collect(
        this.clipped
          .get(word.key[0] ?? "")
          ?.filter(({ term }) => isShortFor(term.word.key.replace(/(?<=...)s$/, ""), word.key)),
        MATCH.related,
        false,
      );
    }
    for (const synonym of word.synonyms) collect(this.byStem.get(synonym), MATCH.synonym, false);
    for (const cue of word.cues) collect(this.byStem.get(cue), MATCH.cue, false);
    for (const long of this.abbreviations.get(word.key) ?? []) {
      for (const part of word.role || !long.includes(" ") ? [] : long.split(" "))
        collect(this.byStem.get(stem(part)), MATCH.synonym, false);
    }
    collect(this.byNegation.get(word.stem), MATCH.related, true);
    if (word.negates && !hits.some((hit) => hit.match >= MATCH.related)) {
      for (const hit of this.hits(word.negates))
        if (hit.match > MATCH.cue) hits.push({ ...hit, negated: !hit.negated });
    }
    for (const antonym of word.role ? [] : word.antonyms)
      collect(
        this.byStem
          .get(antonym)
          ?.filter(({ field }) => field?.kind === "boolean" && !/^(?:reject|den|declin|refus)/.test(word.key)),
        MATCH.synonym,
        true,
      );
    this.memo.set(word, hits);
    return hits;
  }
}
