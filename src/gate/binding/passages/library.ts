import type { Passage, Sentence } from "../../evidence/passages.js";
import { append } from "../../lists.js";
import { wordSet } from "../../rulebook/grammar.js";
import type { Token } from "../../values/token.js";
import { isOneOf } from "../../values/token-queries.js";
import { filingKeys, isAmong, salience, searchKeys } from "./match.js";

type Scores = Map<Sentence, number>;

const SHORTLIST = 10;
const LEADERS = { perPhrase: 2, most: 40 } as const;
/** A word in more sentences than this does not help to find one, and skipping it keeps the work linear. */
const COMMONPLACE = 200;
/** A sentence that shares less than one telling word with a statement is not its source, nor a rival to it. */
const WORTH_READING = 0.8;
/** What a word counts for, by the number of sentences that have it. */
const RARITY = [1, 1, 0.85, 0.7, 0.7];
const COMMON = 0.55;
const OPENING_SENTENCES = 40;
const OPENING_MARKS = wordSet(`: " “ ( |`);
const NOWHERE: readonly never[] = [];

/** As much of a passage as is read to learn what it is about. */
export const openingOf = ({ sentences }: Passage): Sentence[] => sentences.slice(0, OPENING_SENTENCES);

/** A date with no year takes the passage's, if the passage speaks of only one. */
function implyYears({ sentences, heading }: Passage): void {
  if (!sentences.some(({ tokens }) => tokens.some(({ date }) => date && date.year === undefined))) return;
  const dates = sentences.flatMap(({ tokens }) => tokens.filter(({ date }) => date));
  const years = new Set([...heading, ...dates].flatMap(({ date }) => date?.year ?? []));
  if (years.size === 1) for (const token of dates) [token.impliedYear] = years;
}

/** A title's word is a name if the text, too, writes it only with a capital. */
function isNameInTitle({ word, capital }: Token, passage: Passage): boolean {
  if (!capital || !word || word.list) return false;
  const uses = openingOf(passage).flatMap(({ tokens }) => tokens.filter(({ term }) => term === word.stem));
  return uses.length > 1 && uses.every((token) => token.capital);
}

function highest(scores: Scores, count: number): Sentence[] {
  const ranked = [...scores].sort((a, b) => b[1] - a[1]);
  return ranked.slice(0, count).map(([sentence]) => sentence);
}

function credit(scores: Scores, sentence: Sentence, weight: number): void {
  scores.set(sentence, (scores.get(sentence) ?? 0) + weight);
}

/** The sentences of a request's passages, found by their words. */
export class Library {
  private readonly postings = new Map<string, Sentence[]>();
  private readonly headings = new Map<string, Passage[]>();
  private readonly names = new Set<string>();

  constructor(readonly passages: readonly Passage[]) {
    for (const passage of passages) {
      this.fileHeading(passage);
      for (const sentence of passage.sentences) this.file(sentence);
      implyYears(passage);
    }
    for (const { sentences } of passages) for (const { tokens } of sentences) this.markNames(tokens);
  }

  private fileHeading(passage: Passage): void {
    for (const token of passage.heading) {
      if (token.isContent) for (const key of filingKeys(token)) append(this.headings, key, passage);
      if (isNameInTitle(token, passage)) this.names.add(token.key);
    }
  }

  private file(sentence: Sentence): void {
    const { tokens } = sentence;
    for (let at = 0; at < tokens.length; at++) {
      const token = tokens[at] as Token;
      if (!token.isContent) continue;
      if (token.capital && at > 0 && tokens[at - 1]?.word) this.names.add(token.key);
      for (const key of filingKeys(token))
        if (this.postings.get(key)?.at(-1) !== sentence) append(this.postings, key, sentence);
    }
  }

  /** A capital at the start of a sentence makes a name only if the word has one elsewhere, or the next word has. */
  markNames(tokens: readonly Token[]): void {
    for (let at = 0; at < tokens.length; at++) {
      const token = tokens[at] as Token;
      if (!token.capital || !token.isContent) continue;
      const next = tokens[at + 1];
      const opens = at === 0 || isOneOf(tokens[at - 1], OPENING_MARKS);
      const opensName = next?.capital === true && next.isContent && !token.word?.list;
      token.isName = !opens || opensName || this.names.has(token.key);
    }
  }

  /** Rare words count for more, and grammar for nothing. */
  weightOf(token: Token): number {
    if (!token.isContent) return 0;
    return salience(token) * (RARITY[this.postings.get(token.term)?.length ?? 0] ?? COMMON);
  }

  sentencesWith(token: Token): Sentence[] {
    const filed = searchKeys(token).flatMap((key) => this.postings.get(key)?.slice(0, COMMONPLACE) ?? []);
    return filed.filter(({ tokens }) => isAmong(token, tokens));
  }

  isInHeading(token: Token): boolean {
    const filed = searchKeys(token).flatMap((key) => this.headings.get(key)?.slice(0, COMMONPLACE) ?? []);
    return filed.some(({ heading }) => isAmong(token, heading));
  }

  has(token: Token): boolean {
    return this.sentencesWith(token).length > 0 || this.isInHeading(token);
  }

  /** A commonplace word only adds to the sentences that other words have found. */
  private filedUnder(key: string, found: Scores): readonly Sentence[] {
    const filed = this.postings.get(key) ?? NOWHERE;
    if (filed.length <= COMMONPLACE) return filed;
    if (found.size === 0) return filed.slice(0, COMMONPLACE);
    return [...found.keys()].slice(0, COMMONPLACE).filter(({ tokens }) => tokens.some(({ term }) => term === key));
  }

  private vote(token: Token, isAllowed: (sentence: Sentence) => boolean, scores: Scores, inPhrase: Scores): void {
    const weight = this.weightOf(token);
    const counted = new Set<Sentence>();
    for (const key of searchKeys(token)) {
      for (const sentence of this.filedUnder(key, scores)) {
        if (counted.has(sentence) || !isAllowed(sentence)) continue;
        counted.add(sentence);
        credit(scores, sentence, weight);
        credit(inPhrase, sentence, weight);
      }
    }
  }

  /** The sentences most likely to be what the tokens restate, with the best for each of their phrases among them. */
  shortlist(tokens: readonly Token[], isAllowed: (sentence: Sentence) => boolean): Sentence[] {
    const scores: Scores = new Map();
    const inPhrase: Scores = new Map();
    const leaders = new Set<Sentence>();
    for (let at = 0; at < tokens.length; at++) {
      const token = tokens[at] as Token;
      if (token.isContent) this.vote(token, isAllowed, scores, inPhrase);
      if (tokens[at + 1]?.phrase === token.phrase || leaders.size > LEADERS.most) continue;
      if (scores.size > SHORTLIST) for (const leader of highest(inPhrase, LEADERS.perPhrase)) leaders.add(leader);
      inPhrase.clear();
    }
    const ranked = highest(scores, SHORTLIST);
    const least = Math.min(WORTH_READING, (scores.get(ranked[0] as Sentence) ?? 0) / 3);
    return [...new Set([...ranked.filter((sentence) => (scores.get(sentence) ?? 0) >= least), ...leaders])];
  }
}
