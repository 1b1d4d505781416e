import type { Passage, Sentence } from "../../evidence/passages.js";
import { append } from "../../lists.js";
import type { Token } from "../../values/token.js";
import { filingKeys, likeness, salience, searchKeys } from "./match.js";

const SHORTLIST = 10;
/** A word in more sentences than this does not help to find one, and skipping it keeps the work linear. */
const COMMONPLACE = 200;
/** A sentence that shares less than one telling word with a statement is not its source, nor a rival to it. */
const WORTH_READING = 0.8;
const NEARBY_SENTENCES = 2;
const NOWHERE: readonly never[] = [];

/** A capital at the start of a sentence makes a name only if the word has one elsewhere too. */
function markNames(tokens: readonly Token[], names: ReadonlySet<string>): void {
  for (const [at, token] of tokens.entries()) {
    if (!token.capital || !token.isContent) continue;
    const opens = at === 0 || /^[:"“(|]$/.test(tokens[at - 1]?.key ?? "");
    token.isName =
      !opens ||
      names.has(token.key) ||
      (tokens[at + 1]?.capital === true && tokens[at + 1]?.isContent === true && !token.word?.list);
  }
}

function implyYears({ sentences, heading }: Passage): void {
  const years = new Set(
    [heading, ...sentences.map(({ tokens }) => tokens)].flatMap((tokens) =>
      tokens.flatMap(({ date }) => date?.year ?? []),
    ),
  );
  if (years.size !== 1) return;
  for (const { tokens } of sentences) for (const token of tokens) if (token.date) [token.impliedYear] = years;
}

/** The sentences of a request's passages, found by their words. */
export class Library {
  private readonly postings = new Map<string, Sentence[]>();
  private readonly headings = new Map<string, Passage[]>();
  private readonly names = new Set<string>();

  constructor(readonly passages: readonly Passage[]) {
    for (const passage of passages) {
      for (const token of passage.heading)
        if (token.isContent) for (const key of filingKeys(token)) append(this.headings, key, passage);
      for (const sentence of passage.sentences) this.file(sentence);
      if (passage.sentences.some(({ tokens }) => tokens.some(({ date }) => date && date.year === undefined)))
        implyYears(passage);
    }
    for (const { heading, sentences } of passages) {
      // A title's word is a name if the text, too, writes it only with a capital.
      for (const { key, word, capital } of heading) {
        const uses =
          capital && word && !word.list
            ? sentences.slice(0, 40).flatMap(({ tokens }) => tokens.filter((token) => token.term === word.stem))
            : [];
        if (uses.length > 1 && uses.every((token) => token.capital)) this.names.add(key);
      }
    }
    for (const { sentences } of passages) for (const { tokens } of sentences) markNames(tokens, this.names);
  }

  private file(sentence: Sentence): void {
    for (const [at, token] of sentence.tokens.entries()) {
      if (!token.isContent) continue;
      if (token.capital && at > 0 && sentence.tokens[at - 1]?.word) this.names.add(token.key);
      for (const key of filingKeys(token))
        if (this.postings.get(key)?.at(-1) !== sentence) append(this.postings, key, sentence);
    }
  }

  markNames(tokens: readonly Token[]): void {
    markNames(tokens, this.names);
  }

  /** Rare words count for more. */
  weightOf(token: Token): number {
    const count = this.postings.get(token.term)?.length ?? 1;
    return salience(token) * (count === 1 ? 1 : count === 2 ? 0.85 : count <= 4 ? 0.7 : 0.55);
  }

  sentencesWith(token: Token): Sentence[] {
    const filed = searchKeys(token).flatMap(
      (key): readonly Sentence[] => this.postings.get(key)?.slice(0, COMMONPLACE) ?? NOWHERE,
    );
    return filed.filter(({ tokens }) => tokens.some((source) => likeness(token, source) > 0));
  }

  isInHeading(token: Token): boolean {
    return searchKeys(token).some((key) =>
      this.headings
        .get(key)
        ?.slice(0, COMMONPLACE)
        .some(({ heading }) => heading.some((source) => likeness(token, source) > 0)),
    );
  }

  /** The sentences most likely to be what the tokens restate, with the best for each of their clauses among them. */
  shortlist(tokens: readonly Token[], isAllowed: (sentence: Sentence) => boolean): Sentence[] {
    const scores = new Map<Sentence, number>();
    const leaders = new Set<Sentence>();
    let inClause = new Map<Sentence, number>();
    const top = (from: Map<Sentence, number>, count: number): Sentence[] =>
      [...from]
        .sort((a, b) => b[1] - a[1])
        .slice(0, count)
        .map(([sentence]) => sentence);
    for (const [at, token] of tokens.entries()) {
      const weight = token.isContent ? this.weightOf(token) : 0;
      const counted = new Set<Sentence>();
      for (const key of weight > 0 ? searchKeys(token) : NOWHERE) {
        const filed = this.postings.get(key) ?? NOWHERE;
        for (const sentence of filed.length > COMMONPLACE && scores.size > 0
          ? [...scores.keys()]
              .slice(0, COMMONPLACE)
              .filter((known) => known.tokens.some((source) => source.term === key))
          : filed.slice(0, COMMONPLACE)) {
          if (counted.has(sentence) || !isAllowed(sentence)) continue;
          counted.add(sentence);
          scores.set(sentence, (scores.get(sentence) ?? 0) + weight);
          inClause.set(sentence, (inClause.get(sentence) ?? 0) + weight);
        }
      }
      if (tokens[at + 1]?.phrase === token.phrase || leaders.size > 4 * SHORTLIST) continue;
      if (scores.size > SHORTLIST) for (const leader of top(inClause, 2)) leaders.add(leader);
      inClause = new Map();
    }
    const ranked = top(scores, SHORTLIST);
    const isWorthReading = (sentence: Sentence): boolean =>
      (scores.get(sentence) ?? 0) >= Math.min(WORTH_READING, (scores.get(ranked[0] as Sentence) ?? 0) / 3);
    return [...new Set([...ranked.filter(isWorthReading), ...leaders])];
  }
}

/** What a sentence takes for granted: its title, its headings, the passage's opening and the sentences just before. */
export function contextOf({ passage, index, above }: Sentence): Token[] {
  const before = passage.sentences.slice(Math.max(0, index - NEARBY_SENTENCES), index);
  const opening = index > NEARBY_SENTENCES ? (passage.sentences[0]?.tokens ?? NOWHERE) : NOWHERE;
  return [...passage.heading, ...above, ...opening, ...before.flatMap(({ tokens }) => tokens)].filter(
    (token) => token.isContent,
  );
}
