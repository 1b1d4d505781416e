/** The places in passages that a value could be at, each with its signals. */

import { isIn } from "../claims/alignment.js";
import type { Link } from "../claims/claim.js";
import { sizeOf } from "../claims/figures.js";
import type { Mention } from "../claims/mention.js";
import type { Reading } from "../claims/reading.js";
import type { SentenceTerm } from "../evidence/facts.js";
import type { Sentence } from "../evidence/passages.js";
import { type Hit, NO_HITS } from "../evidence/word-index.js";
import { interned, namer } from "../interned.js";
import { appendAll, flatMap, itemAt } from "../lists.js";
import { AFFINITY } from "../rulebook/affinity.js";
import { namesIn } from "../syntax/names.js";
import { isRounding } from "../values/bounds.js";
import { dateAgrees, dateOf, timeAgrees } from "../values/compare.js";
import { amountIn, areOfOneKind, inUnitOf } from "../values/conversions.js";
import type { Token } from "../values/token.js";
import { isCurrency, sameUnit } from "../values/units.js";
import { AFTER, LABEL, NEARNESS, NEXT, nearnessTo } from "./nearness.js";
import type { Candidate } from "./scorer.js";

export interface PassageCandidate extends Candidate {
  readonly source: Token;
  readonly sentence: Sentence;
}

/** "label / next": a word that labels the draft's value comes straight after the passage's. */
const SIGNALS = NEARNESS.map((said) => NEARNESS.map((source) => interned(`${said} / ${source}`)));
const IN_TITLE = NEARNESS.map((said) => interned(`${said} / title`));
const inPhrases = namer((count: number) => `word in ${count} phrases`);
const apart = namer((own: number, theirs: number) => `${2 ** own} words off / ${2 ** theirs} off`);
const inContext = namer((context: string, where: string) => `${context} / ${where}`);
/** The sentences that share most with a statement. A value in no other is a rival. */
const MOST_SENTENCES = 12;
const FARTHEST = 3;

export function holdsValue(stated: Token, source: Token, year: number | undefined): boolean {
  if (stated.time) return source.time !== undefined && timeAgrees(stated.time, source.time, () => !source.time?.zone);
  if (source.date) {
    const date = dateOf(stated);
    return date !== undefined && dateAgrees(date, { ...source.date, year: source.date.year ?? year });
  }
  if (!stated.quantity || !source.quantity) return stated.key === source.key;
  const { amount, written } = inUnitOf(stated.quantity, source.quantity);
  const isAsWritten = stated.key === written && !stated.quantity.scale;
  return sizeOf(stated.key) === sizeOf(amount) || isAsWritten || isRounding(stated, amount);
}

const unitOf = ({ quantity, laterUnit }: Token): string | undefined => quantity?.unit ?? laterUnit;

/** Money, a share, a moment or a plain number. A slip puts one value for another of its sort. */
function sortOf(value: Token): string {
  const unit = unitOf(value);
  if (dateOf(value)) return "date";
  if (value.quantity?.ordinal) return "ordinal";
  return unit === "%" ? unit : unit && isCurrency(unit) ? "money" : value.kind;
}

const isSameKind = (a: Token, b: Token): boolean => a.kind === b.kind || sortOf(a) === sortOf(b);

function formSignals(stated: Token, source: Token): string[] {
  const converted = stated.quantity && source.quantity && amountIn(stated.quantity.unit, source.quantity);
  const [unit, sourceUnit] = [unitOf(stated), unitOf(converted ? stated : source)];
  const signals: string[] = [];
  if (unit && sourceUnit)
    signals.push(sameUnit(unit, sourceUnit) ? "passage has the unit" : "passage has another unit");
  else if (unit ?? sourceUnit) signals.push(unit ? "passage has no unit" : "passage's unit unsaid");
  if (stated.bound && stated.bound === source.bound) signals.push("same bound");
  if (stated.lead && stated.lead.key !== "of" && stated.lead.key === source.lead?.key) signals.push("same preposition");
  else if (stated.lead?.is("direction") && source.lead?.is("direction")) signals.push("other direction");
  if (sortOf(stated) !== sortOf(source)) signals.push("other form");
  return signals;
}

function sentencesFor(stated: Token, { facts, hits }: Reading): Sentence[] {
  const shared = new Map<Sentence, number>();
  for (const own of hits)
    for (const { owner } of own) shared.set(owner.sentence, (shared.get(owner.sentence) ?? 0) + 1);
  const ranked = [...shared.keys()];
  if (ranked.length > MOST_SENTENCES)
    ranked.sort((a, b) => (shared.get(b) ?? 0) - (shared.get(a) ?? 0)).length = MOST_SENTENCES;
  const holding = facts.prose.find(stated, MOST_SENTENCES).map(({ owner }) => owner.sentence);
  return [...new Set([...ranked, ...holding])];
}

/** In "sales of $8 in May and $7 in June", what stands before the first figure, or is counted by it, is said of the second too. */
function nearnessWithGaps(first: Token, last: Token, tokens: readonly Token[]): number[] {
  const nearness = nearnessTo(first, last, tokens);
  if (!first.isValue || first.phrase === 0) return nearness;
  const phrase = tokens.filter((token) => token.phrase === first.phrase);
  if (!phrase.some(({ role }) => role === "and") || phrase.some(({ verb }) => verb)) return nearness;
  const earlier = tokens.filter(({ clause, phrase }) => clause === first.clause && phrase < first.phrase);
  const twin = earlier.find((token) => token.isValue && sortOf(token) === sortOf(first));
  const hasOwnLabel = phrase.some(({ at, isContent }) => at < first.at && isContent);
  const hasOwnNoun = nearness.includes(NEXT);
  for (const [at, near] of (twin ? nearnessTo(twin, twin, tokens) : []).entries())
    if (at < (twin as Token).at ? !hasOwnLabel || tokens[at]?.verb : near === NEXT && !hasOwnNoun)
      nearness[at] = Math.min(near, nearness[at] as number);
  return nearness;
}

/** 1, 2 or 3, 4 to 7, or more words away. A word that a list's items share is near each of them. */
function distanceOf(word: Token, value: Token, nearness: readonly number[]): number {
  const isShared = word.phrase !== value.phrase && (nearness[word.at] as number) <= AFTER;
  return isShared ? 1 : Math.min(FARTHEST, 31 - Math.clz32(Math.abs(word.at - value.at)));
}

const isWord = (token: Token | undefined): token is Token => token?.word !== undefined && token.isContent;

/** What something was, or is compared with. */
const isFormer = ({ lead, phrase }: Token, tokens: readonly Token[]): boolean =>
  lead?.key === "from" ||
  lead?.role === "than" ||
  tokens.some((word) => word.phrase === phrase && (word.is("versus") || word.is("bygone")));

/** A word stands so near the draft's value, and so near the passage's. */
function sharingSignals(word: Token, own: number, theirs: number): string[] {
  if (word.word?.list) return [Math.max(own, theirs) <= LABEL ? "neutral label shared" : "neutral word shared"];
  return [SIGNALS[own]?.[theirs] as string, inPhrases(Number(own <= AFTER) + Number(theirs <= AFTER))];
}

/** One mention of a statement, and what its surroundings say of each place that it could mean. */
class Search {
  private readonly stated: Token;
  private readonly nearness: readonly number[];
  /** The statement's other words and values. */
  private readonly words: readonly Token[];

  constructor(
    private readonly mention: Mention,
    private readonly reading: Reading,
    private readonly used: ReadonlySet<Token>,
  ) {
    const { first, last } = mention;
    this.stated = first;
    this.nearness = nearnessWithGaps(first, last, reading.tokens);
    this.words = reading.tokens.filter(({ isContent, at }) => isContent && (at < first.at || at > last.at));
  }

  candidatesIn(sentence: Sentence): PassageCandidate[] {
    const { stated, mention, words } = this;
    const values = sentence.tokens.filter((source) => source.isValue && isSameKind(stated, source));
    const places = stated.isValue ? values.map((source) => [source]) : namesIn(sentence.tokens);
    if (places.length === 0) return [];
    const uses = words.map((word) => this.usesOf(word, sentence, this.reading));
    const common = this.passageSignals(sentence, uses);
    return flatMap(places, (place) => {
      const source = place[0] as Token;
      const holds = stated.isValue
        ? holdsValue(stated, source, sentence.passage.year)
        : mention.tokens.every((token) => isIn(token, place) || token.is("honorific"));
      if (!holds && !this.mayRival(place, sentence)) return [];
      const signals = formSignals(stated, source);
      appendAll(signals, common);
      appendAll(signals, this.wordSignals(place, sentence, uses));
      appendAll(signals, this.clauseSignals(place, sentence, uses));
      appendAll(signals, this.positionSignals(place, sentence));
      return { source, sentence, signals, holds };
    });
  }

  /** A draft tends to keep its source's small words, and to take its values in order. */
  private positionSignals(place: readonly Token[], sentence: Sentence): string[] {
    const { tokens, links, context } = this.reading;
    const [source, { first, last }] = [place[0] as Token, this.mention];
    const signals: string[] = [];
    if (itemAt(tokens, first.at - 1)?.key === itemAt(sentence.tokens, source.at - 1)?.key)
      signals.push("same word before");
    if (tokens[last.at + 1]?.key === sentence.tokens[source.at + place.length]?.key) signals.push("same word after");
    if (isFormer(first, tokens) !== isFormer(source, sentence.tokens)) signals.push("one is a former value");
    if (!context.previous && sentence.index === 0) signals.push("both first sentences");
    const isPlaced = (link: Link | undefined): boolean => link !== undefined && this.used.has(link.source);
    const earlier = links.slice(0, first.at).findLast(isPlaced) ?? context.previous?.links.findLast(isPlaced);
    if (earlier?.sentence.passage === sentence.passage)
      signals.push(earlier.source.start < source.start ? "after the last value used" : "before the last value used");
    return signals;
  }

  private usesOf({ at }: Token, sentence: Sentence, { hits }: Reading): Token[] {
    const uses: Token[] = [];
    for (const { owner, affinity } of hits[at] ?? NO_HITS)
      if (owner.sentence === sentence && affinity > AFFINITY.none) uses.push(owner.token);
    return uses;
  }

  private mayRival(place: readonly Token[], sentence: Sentence): boolean {
    const { stated, reading, words } = this;
    const source = place[0] as Token;
    const isSaid = (): boolean => words.some((word) => isIn(word, place));
    // The order of two lists under "respectively", and of a subject and its object, is checked with the clause.
    if (reading.isRespective && isSaid()) return false;
    const [unit, theirs] = [stated.quantity?.unit, source.quantity?.unit];
    if (unit && theirs && !sameUnit(unit, theirs) && !areOfOneKind(unit, theirs)) return false;
    if (stated.isValue) return sortOf(stated) === sortOf(source) || (sortOf(stated) === "number" && !unitOf(stated));

    const hasSubject =
      reading.clauseOf(stated).subject.includes(stated) || sentence.clauses[source.clause]?.subject.includes(source);
    return !(hasSubject && isSaid());
  }

  private passageSignals({ passage, above }: Sentence, uses: readonly Token[][]): string[] {
    const { context, facts, links } = this.reading;
    const isTitled = (word: Token): boolean => isIn(word, passage.heading) || isIn(word, above);
    const signals = this.words
      .filter((word, at) => uses[at]?.length === 0 && isTitled(word))
      .map((word) => IN_TITLE[this.nearness[word.at] as number] as string);
    if (context.question?.tokens.some((word) => word.isName && isTitled(word))) signals.push("question in the title");
    if (context.cited.some(({ item }) => item.id === passage.item.id)) signals.push("cited");
    const isOfPast = this.words.some((word) => word.is("bygone"));
    if (passage.isSuperseded && !isOfPast) signals.push("superseded");
    if (facts.hasLaterEdition(passage) && !isOfPast) signals.push("earlier edition");
    const last =
      links.findLast((link) => link && link.said.clause < this.stated.clause) ??
      context.previous?.links.findLast(Boolean);
    if (last?.sentence.passage === passage) signals.push("the passage last used");
    return signals;
  }

  /** How near each shared word stands to the value, on both sides. */
  private wordSignals(place: readonly Token[], sentence: Sentence, uses: readonly Token[][]): string[] {
    const source = place[0] as Token;
    const theirs = nearnessWithGaps(source, place.at(-1) as Token, sentence.tokens);
    const signals: string[] = [];
    for (const [at, word] of this.words.entries()) {
      let use: Token | undefined;
      for (const one of uses[at] as Token[])
        if (!place.includes(one) && (!use || (theirs[one.at] as number) < (theirs[use.at] as number))) use = one;
      if (!use) continue;
      appendAll(signals, sharingSignals(word, this.nearness[word.at] as number, theirs[use.at] as number));
      signals.push(apart(distanceOf(word, this.stated, this.nearness), distanceOf(use, source, theirs)));
      if (word.isValue)
        signals.push(
          word.at < this.stated.at === use.at < source.at ? "value on the same side" : "value on the other side",
        );
      const [own, other] = [itemAt(this.reading.tokens, word.at - 1), itemAt(sentence.tokens, use.at - 1)];
      const isLabel = (theirs[use.at] as number) <= LABEL && own?.phrase === this.stated.phrase;
      if (isLabel && isWord(own) && isWord(other) && !isIn(own, [other])) signals.push("another modifier");
      const isElsewhere = ({ owner, affinity }: Hit<SentenceTerm>): boolean =>
        owner.sentence !== sentence && affinity >= AFFINITY.kin;
      if (!word.word?.list && word.phrase === this.stated.phrase && !this.reading.hits[word.at]?.some(isElsewhere))
        signals.push("word of this sentence only");
    }
    return signals;
  }

  private clauseSignals(place: readonly Token[], sentence: Sentence, uses: readonly Token[][]): string[] {
    const { stated, reading, words } = this;
    const source = place[0] as Token;
    const { subject } = reading.clauseOf(stated);
    const signals: string[] = [];
    if (subject.includes(stated) === sentence.clauses[source.clause]?.subject.includes(source))
      signals.push(subject.includes(stated) ? "both subjects" : "neither a subject");
    const isBeside = (token: Token): boolean => token.phrase === source.phrase && !place.includes(token);
    for (const [at, word] of words.entries()) {
      if (!word.isValue || word.phrase !== stated.phrase || sortOf(word) === sortOf(stated)) continue;
      if (uses[at]?.some(isBeside)) signals.push("value beside agrees");
      else if (sentence.tokens.some((token) => token.isValue && isBeside(token) && sortOf(token) === sortOf(word)))
        signals.push("value beside conflicts");
    }
    for (const name of ["parent", "question"] as const) {
      const other = reading.context[name];
      for (const word of other?.tokens ?? []) {
        if (word.word?.list || !other?.hits[word.at]?.length) continue;
        const found = this.usesOf(word, sentence, other).filter((use) => !place.includes(use));
        if (found.length > 0) signals.push(inContext(name, found.some(isBeside) ? "phrase" : "sentence"));
      }
    }
    if (stated.isValue && this.used.has(source)) signals.push("passage's value used");
    return signals;
  }
}

export function passageCandidates(mention: Mention, reading: Reading, used: ReadonlySet<Token>): PassageCandidate[] {
  const search = new Search(mention, reading, used);
  return flatMap(sentencesFor(mention.first, reading), (sentence) => search.candidatesIn(sentence));
}
