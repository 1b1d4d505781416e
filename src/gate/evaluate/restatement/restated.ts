import type { Link } from "../../claims/claim.js";
import type { Reading } from "../../claims/reading.js";
import type { Statement } from "../../draft/statements.js";
import type { Sentence } from "../../evidence/passages.js";
import { termAffinity } from "../../evidence/word-index.js";
import { AFFINITY, type Affinity } from "../../rulebook/affinity.js";
import type { Clause } from "../../syntax/clauses.js";
import type { Token } from "../../values/token.js";

/** A word that could be the false part of a sentence. */
export const isTelling = (token: Token): boolean => token.isContent && !token.word?.list;

export const isDenied = (tokens: readonly Token[]): boolean => tokens.some(({ role }) => role === "negator");

/** One clause of the draft, beside the sentence that it restates. */
export class Restated {
  /** The sentence's clause that it restates most of. */
  readonly source: Clause;
  /** The clause's words that are not the sentence's own, nor their synonyms. */
  readonly loose: readonly Token[];

  constructor(
    readonly clause: Clause,
    readonly sentence: Sentence,
    /** Only those into this sentence. */
    readonly links: readonly Link[],
    readonly reading: Reading,
    /** It is the sentence that has most of the clause, and not one that lends it a part. */
    readonly isHome: boolean,
  ) {
    const weight = ({ index }: Clause): number =>
      links.reduce(
        (sum, { said, source }) =>
          sum + (source.clause !== index ? 0 : said === clause.predicate ? 3 : isTelling(said) ? 2 : 1),
        0,
      );
    this.source = sentence.clauses.reduce((most, one) => (weight(one) > weight(most) ? one : most));
    const isLinked = (link: Link | undefined): boolean => link?.sentence === sentence && link.affinity !== AFFINITY.cue;
    this.loose = clause.content.filter(({ word, at }) => word && !isLinked(reading.links[at]));
  }

  /** In words of its own, the clause gives less than a fact. Only a copy is held to its source's very hedge. */
  get isHedged(): boolean {
    const { clause, reading } = this;
    const host = clause.link === "complement" ? reading.statement.clauses[clause.index - 1] : undefined;
    const hedges = (word: Token): boolean =>
      word.role === "may" || word.role === "should" || (!reading.links[word.at] && word.is("unreal"));
    return this.loose.length > 0 && [...(host?.tokens ?? []), ...clause.tokens].some(hedges);
  }

  /** The clause's word for a word of the sentence. */
  saidFor(source: Token | undefined): Token | undefined {
    return this.links.find((link) => link.source === source)?.said;
  }

  sourceOf(said: Token | undefined): Token | undefined {
    return this.links.find((link) => link.said === said)?.source;
  }

  /** The next word after one that is more than grammar, in its phrase. */
  next({ at, phrase }: Token): Token | undefined {
    return this.sentence.tokens.find((token) => token.at > at && token.phrase === phrase && token.isContent);
  }

  /** Whether the statement, or what it stands under, says a word of the sentence anywhere. */
  isSaid(source: Token, least?: Affinity): boolean {
    const says = (token: Token): boolean =>
      least ? termAffinity(token, source) >= least : termAffinity(token, source) !== 0;
    return [this.reading, this.reading.context.parent].some((reading) => reading?.tokens.some(says));
  }

  /** Like `isSaid`, but the sentences beside it and the question count too. */
  isSaidNearby(source: Token): boolean {
    const { parent, previous, following, question } = this.reading.context;
    // A word that has a source of its own is not also this one's synonym.
    const says = (token: Token, other: Reading | Statement): boolean =>
      termAffinity(token, source) >= ("links" in other && other.links[token.at] ? AFFINITY.kin : AFFINITY.synonym);
    return [this.reading, parent, previous, following, question].some((other) =>
      other?.tokens.some((token) => says(token, other)),
    );
  }
}
