/** The places in passages that a value could be at, each with its signals. */
import { isIn } from "../claims/alignment.js";
import { sizeOf } from "../claims/figures.js";
import type { Mention } from "../claims/mention.js";
import type { Reading } from "../claims/reading.js";
import type { Sentence } from "../evidence/passages.js";
import { AFFINITY } from "../rulebook/affinity.js";
import { namesIn } from "../syntax/names.js";
import { isRounding } from "../values/bounds.js";
import { dateAgrees, dateOf, timeAgrees } from "../values/compare.js";
import type { Token } from "../values/token.js";
import { sameUnit } from "../values/units.js";
import { NEARNESS, nearnessTo } from "./nearness.js";
import type { Candidate } from "./scorer.js";

export interface PassageCandidate extends Candidate {
  readonly source: Token;
  readonly sentence: Sentence;
}

/** "label / next": a word that labels the draft's value comes straight after the passage's. */
const SIGNALS = NEARNESS.map((said) => NEARNESS.map((source) => `${said} / ${source}`));
/** The sentences that share most with a statement. A value in no other is a rival. */
const MOST_SENTENCES = 12;

export function holdsValue(stated: Token, source: Token, year: number | undefined): boolean {
  if (stated.time) return source.time !== undefined && timeAgrees(stated.time, source.time, () => !source.time?.zone);
  if (source.date) {
    const date = dateOf(stated);
    return (
      date !== undefined && dateAgrees(date, source.date.year === undefined ? { ...source.date, year } : source.date)
    );
  }
  if (!stated.quantity || !source.quantity) return stated.key === source.key;
  const { amount, written } = source.quantity;
  return (
    sizeOf(stated.key) === sizeOf(amount) ||
    (stated.key === written && !stated.quantity.scale) ||
    isRounding(stated, amount)
  );
}

const isSameKind = (a: Token, b: Token): boolean =>
  a.kind === b.kind || (dateOf(a) !== undefined && dateOf(b) !== undefined);

function valueSignals(stated: Token, source: Token): string[] {
  const [unit, sourceUnit] = [stated.quantity?.unit ?? stated.laterUnit, source.quantity?.unit ?? source.laterUnit];
  const signals: string[] = [];
  if (unit && sourceUnit)
    signals.push(sameUnit(unit, sourceUnit) ? "passage has the unit" : "passage has another unit");
  else if (unit ?? sourceUnit) signals.push(unit ? "passage has no unit" : "passage's unit unsaid");
  if (stated.bound && stated.bound === source.bound) signals.push("same bound");
  if (stated.lead && stated.lead.key === source.lead?.key) signals.push("same preposition");
  else if (stated.lead?.is("direction") && source.lead?.is("direction")) signals.push("other direction");
  if (
    (dateOf(stated) === undefined) !== (dateOf(source) === undefined) ||
    stated.quantity?.ordinal !== source.quantity?.ordinal
  )
    signals.push("other form");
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

/** The values of a sentence, or its names, that are of a mention's kind. Each is one token or a run of them. */
function placesIn({ tokens }: Sentence, { first }: Mention): (readonly Token[])[] {
  return first.isValue
    ? tokens.filter((source) => source.isValue && isSameKind(first, source)).map((source) => [source])
    : namesIn(tokens);
}

export function passageCandidates(mention: Mention, reading: Reading, used: ReadonlySet<Token>): PassageCandidate[] {
  const { tokens, hits, context } = reading;
  const { first: stated, last } = mention;
  const nearness = nearnessTo(stated, last, tokens);
  const words = tokens.filter((token) => token.isContent && (token.at < stated.at || token.at > last.at));
  const outer = [
    ["above / phrase", context.parent],
    ["question / phrase", context.question],
  ] as const;
  const lastUsed = (
    reading.links.findLast((link) => link && link.said.at < stated.at && link.said.clause < stated.clause) ??
    context.previous?.links.findLast(Boolean)
  )?.sentence.passage;
  const isSubject = reading.clauseOf(stated).subject.includes(stated);
  return sentencesFor(stated, reading).flatMap((sentence) => {
    const places = placesIn(sentence, mention);
    if (places.length === 0) return [];
    const { passage } = sentence;
    const shared = words.map((word) =>
      (hits[word.at] ?? []).filter(({ owner, affinity }) => owner.sentence === sentence && affinity > AFFINITY.none),
    );
    const common: string[] = words.flatMap((word, at) =>
      shared[at]?.length === 0 && (isIn(word, passage.heading) || isIn(word, sentence.above)) ? "in the title" : [],
    );
    if (context.cited.some(({ item }) => item.id === passage.item.id)) common.push("cited");
    if (passage.isSuperseded) common.push("superseded");
    if (reading.facts.hasLaterEdition(passage)) common.push("earlier edition");
    if (lastUsed === passage) common.push("the passage last used");
    if (
      context.question?.tokens.some(
        (word) =>
          word.isContent &&
          !word.word?.list &&
          isIn(word, passage.heading) &&
          !reading.facts.passages.slice(0, MOST_SENTENCES).every((other) => isIn(word, other.heading)),
      )
    )
      common.push("question in the title");
    return places.flatMap((place) => {
      const source = place[0] as Token;
      const holds = stated.isValue
        ? holdsValue(stated, source, passage.year)
        : mention.tokens.every((token) => isIn(token, place) || token.is("honorific"));
      // The order of a subject and its object is checked with the clause.
      const isSaid = !stated.isValue && !holds && words.some((word) => isIn(word, place));
      if (isSaid && (isSubject || sentence.clauses[source.clause]?.subject.includes(source))) return [];
      const sourceNearness = nearnessTo(source, place.at(-1) as Token, sentence.tokens);
      const signals = [...common, ...valueSignals(stated, source)];
      if (isSubject === sentence.clauses[source.clause]?.subject.includes(source))
        signals.push(isSubject ? "both subjects" : "neither a subject");
      for (const [at, word] of words.entries()) {
        const found = (shared[at] ?? []).flatMap(({ owner }) =>
          place.includes(owner.token) ? [] : (sourceNearness[owner.token.at] as number),
        );
        if (found.length > 0)
          signals.push(
            word.word?.list
              ? "neutral word shared"
              : (SIGNALS[nearness[word.at] as number]?.[Math.min(...found)] as string),
          );
      }
      for (const [signal, other] of outer)
        for (const own of other?.hits ?? [])
          if (
            own.some(
              ({ owner: { token } }) =>
                token.phrase === source.phrase &&
                token === sentence.tokens[token.at] &&
                !place.includes(token) &&
                !token.word?.list,
            )
          )
            signals.push(signal);
      if (stated.isValue && used.has(source)) signals.push("passage's value used");
      return { source, sentence, signals, holds };
    });
  });
}
