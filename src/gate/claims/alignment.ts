/** Finds the sentence that each clause restates, and each of its words there. */

import type { Facts, SentenceTerm } from "../evidence/facts.js";
import type { Sentence } from "../evidence/passages.js";
import { NO_HITS, termAffinity, WordIndex } from "../evidence/word-index.js";
import { itemAt } from "../lists.js";
import { AFFINITY } from "../rulebook/affinity.js";
import type { Clause } from "../syntax/clauses.js";
import type { Token } from "../values/token.js";
import type { Link, RestatementClaim } from "./claim.js";
import type { Reading } from "./reading.js";

/** How many words to either side count towards telling two uses of one word apart. */
const REACH = 3;
const MOST_PLACES = 48;

type Votes = Map<Sentence, number>;

/** An opposite shows which sentence is meant as well as a synonym does. */
const strengthOf = (affinity: number): number => (affinity === AFFINITY.opposite ? AFFINITY.synonym : affinity);

/** How closely a sentence has a word, at best. */
interface Strength {
  readonly sentence: Sentence;
  strength: number;
}

function strengthsOf(hits: Reading["hits"][number]): Strength[] {
  const strengths: Strength[] = [];
  for (const { owner, affinity } of hits) {
    const known = strengths.find(({ sentence }) => sentence === owner.sentence);
    if (known) known.strength = Math.max(known.strength, strengthOf(affinity));
    else strengths.push({ sentence: owner.sentence, strength: strengthOf(affinity) });
  }
  return strengths;
}

const isNegator = ({ role }: Token): boolean => role === "negator";

const termsOf = (sentence: Sentence): SentenceTerm[] =>
  sentence.tokens
    .filter((token) => token.isContent)
    .map((token) => ({ word: token.word, key: token.key, date: token.date, sentence, token }));

/** Each token's uses in passages. A very common word is looked for only in the sentences that rarer ones lead to. */
export function findHits(tokens: readonly Token[], { prose }: Facts): Reading["hits"] {
  const hits = tokens.map((token) => (token.isContent ? prose.find(token, MOST_PLACES) : NO_HITS));
  if (hits.every(({ length }) => length < MOST_PLACES)) return hits;
  const byRarity = hits.toSorted((a, b) => a.length - b.length).flat();
  const sentences = [...new Set(byRarity.map(({ owner }) => owner.sentence))].slice(0, MOST_PLACES);
  const near = new WordIndex<SentenceTerm>();
  for (const sentence of sentences) for (const term of termsOf(sentence)) near.add(term);
  return hits.map((own, at) => (own.length < MOST_PLACES ? own : near.find(tokens[at] as Token)));
}

export class Aligner {
  private readonly hits: Reading["hits"];
  private readonly strengths: readonly (readonly Strength[])[];
  private readonly votes: Votes;

  constructor(private readonly reading: Reading) {
    this.hits = reading.hits;
    this.strengths = reading.hits.map(strengthsOf);
    this.votes = this.votesOf(reading.tokens);
  }

  /** The sentence that has most of a clause's words. The rest of the statement, and what it cites, break ties. */
  private homeOf(clause: Clause): Sentence | undefined {
    const { cited, previous } = this.reading.context;
    const last = previous?.links.findLast(Boolean)?.sentence;
    const isDenied = clause.tokens.some(isNegator);
    let [home, best]: [Sentence | undefined, number] = [undefined, 0];
    for (const [sentence, own] of this.votesOf(clause.content)) {
      const { passage, above } = sentence;
      const titled = clause.content.filter(
        (token) =>
          !this.hits[token.at]?.some(({ owner }) => owner.sentence === sentence) &&
          (isIn(token, above) || isIn(token, passage.heading)),
      );
      // A title's word counts for less than the sentence's own, or a sentence that only shares the title could win.
      const fromTitle = titled.reduce((sum, { word }) => sum + (word?.list ? AFFINITY.cue : AFFINITY.kin), 0);
      const isCited = cited.some(({ item }) => item.id === passage.item.id);
      const standing = (isCited ? 8 : 0) + (passage.isSuperseded ? 0 : 4) + (last?.passage === passage ? 1 : 0);
      const agrees = isDenied === sentence.tokens.some(isNegator) && sentence.tokens.at(-1)?.key !== "?";
      const score = 4 * (own + fromTitle) + (this.votes.get(sentence) ?? 0) + standing + (agrees ? 2 : 0);
      if (score > best) [home, best] = [sentence, score];
    }
    return home;
  }

  align(clause: Clause): RestatementClaim | undefined {
    const sentence = this.homeOf(clause);
    if (!sentence) return undefined;
    const links: Link[] = [];
    for (const said of clause.content) {
      const all = (this.hits[said.at] ?? []).map(({ owner, affinity }) => ({
        said,
        source: owner.token,
        sentence: owner.sentence,
        affinity,
      }));
      const own = all.filter((link) => link.sentence === sentence && (link.affinity > 0 || this.isOpposed(link)));
      const mayBorrow = !said.word?.list && own.every(({ affinity }) => affinity <= AFFINITY.cue);
      const least = own.length > 0 ? AFFINITY.kin : AFFINITY.synonym;
      const here = this.bestOf(own, links);
      const there = mayBorrow
        ? this.bestOf(
            all.filter(({ affinity }) => affinity >= least),
            links,
          )
        : undefined;
      const link = here && (!there || this.support(here) > this.support(there)) ? here : there;
      if (link) links.push(link);
    }
    return { kind: "restatement", clause, sentence, links };
  }

  /** An opposite counts where it takes its source's place, and the clause does not also say the source's own word. */
  private isOpposed(link: Link): boolean {
    const { said, source } = link;
    if (said.negator) return true;
    if (this.reading.clauseOf(said).content.some((token) => termAffinity(token, source) >= AFFINITY.kin)) return false;
    const isInPlace = this.reading.tokens[said.at + 1]?.term === link.sentence.tokens[source.at + 1]?.term;
    return !said.word?.list || isInPlace || (said.verb !== undefined && source.verb !== undefined);
  }

  private bestOf(choices: readonly Link[], earlier: readonly Link[]): Link | undefined {
    if (choices.length < 2) return choices[0];
    const merit = (link: Link): number =>
      (link.affinity >= AFFINITY.kin ? 6 : 0) +
      link.affinity +
      2 * this.support(link) +
      Number(this.reading.tokens[link.said.at - 1]?.key === link.sentence.tokens[link.source.at - 1]?.key) * 3 +
      Number(!link.said.negator === !link.source.negator) +
      Number(link.said.lead?.key === link.source.lead?.key) +
      Number((link.said.verb === undefined) === (link.source.verb === undefined)) -
      (earlier.some(({ source }) => source === link.source) ? 4 : 0);
    return choices.reduce((best, link) => (merit(link) > merit(best) ? link : best));
  }

  /** How many of the clause's other words stand in the source word's clause, and twice if they are near it in both. */
  private support({ said, source, sentence }: Link): number {
    let support = 0;
    for (const other of this.reading.clauseOf(said).content) {
      let most = 0;
      for (const { owner, affinity } of other === said ? [] : (this.hits[other.at] ?? [])) {
        if (owner.sentence !== sentence || owner.token === source || affinity === AFFINITY.cue) continue;
        const isNear = Math.abs(other.at - said.at) <= REACH && Math.abs(owner.token.at - source.at) <= REACH;
        most = Math.max(most, Number(owner.token.clause === source.clause) + Number(isNear));
      }
      support += most;
    }
    return support;
  }

  private votesOf(tokens: readonly Token[]): Votes {
    const votes: Votes = new Map();
    for (const [at, token] of tokens.entries()) {
      // A name of several words is one thing.
      const weight = token.word?.list || (token.capital && itemAt(tokens, at - 1)?.capital) ? 1 : 2;
      for (const { sentence, strength } of this.strengths[token.at] ?? [])
        votes.set(sentence, (votes.get(sentence) ?? 0) + strength * weight);
    }
    return votes;
  }
}

export const isIn = (token: Token, tokens: readonly Token[]): boolean =>
  tokens.some((other) => other.kind !== "mark" && termAffinity(token, other) > 0);
