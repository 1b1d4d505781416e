import { carriesMeaning, STOP_TERMS, sectionTerm, termsOf } from "./terms.js";
import { THESAURUS } from "./thesaurus.js";

/** Weights by phrase: a term, or several in a row with spaces between. */
export type Sought = ReadonlyMap<string, number>;

/** Beside 1 for a word of the question itself. */
const WEIGHT = { pair: 0.5, aside: 0.6, drafted: 1, draftedPhrase: 1.8, laterCue: 0.3, section: 2 } as const;
/** How far apart the words of one cue may be, and how far after the first cue another still names the subject. */
const CUE_CHARACTERS = { together: 70, subject: 25 } as const;

const SHORT_QUESTION_WORDS = 12;

const phraseOf = (words: string): string => termsOf(words).join(" ");

const ENTRIES = THESAURUS.trim()
  .split("\n")
  .map((line) => {
    const [asked = "", written = ""] = line.split(">");
    return {
      asked: asked.split(",").map((cue) => cue.split("+").map(phraseOf)),
      written: written.split(",").map(phraseOf),
    };
  });

/** Where the first of the cues is among the terms, in characters. */
function placeOf(cues: readonly (readonly string[])[], terms: readonly string[]): number | undefined {
  const text = ` ${terms.join(" ")} `;
  const places = cues.flatMap((cue) => {
    const found = cue.map((phrase) => text.indexOf(` ${phrase} `));
    const first = Math.min(...found);
    return first >= 0 && Math.max(...found) - first <= CUE_CHARACTERS.together ? first : [];
  });
  return places.length > 0 ? Math.min(...places) : undefined;
}

/** What follows the first question mark, or stands in brackets, tends only to explain. */
function gistOf(question: string): string {
  return question.slice(0, question.indexOf("?") + 1 || undefined).replace(/\([^()]{12,}\)/g, "");
}

/** A reranker learns from short searches, and does better with a long question's telling words than with all of it. */
export function briefly(question: string): string {
  if (question.trim().split(/\s+/).length <= SHORT_QUESTION_WORDS) return question;
  const words = gistOf(question).split(/[\s,;?/()]+/);
  return words.filter((word) => termsOf(word).some(carriesMeaning)).join(" ") || question;
}

/** The question's own terms, its neighbouring pairs, and the words that a drafter would use for them. */
export function soughtBy(question: string): Sought {
  const weights = new Map<string, number>();
  const want = (phrase: string, weight: number) => weights.set(phrase, Math.max(weight, weights.get(phrase) ?? 0));
  const allTerms = termsOf(question);
  const parts = [
    { terms: termsOf(gistOf(question)), weight: 1 },
    { terms: allTerms, weight: WEIGHT.aside },
  ];
  for (const { terms, weight } of parts) {
    for (const [at, term] of terms.entries()) {
      if (!carriesMeaning(term)) continue;
      want(term, weight);
      const next = terms.slice(at + 1, at + 3).findIndex(carriesMeaning);
      if (next >= 0) want(terms.slice(at, at + next + 2).join(" "), weight * WEIGHT.pair);
    }
  }
  for (const [number] of question.matchAll(/(?<=(?:section|article|clause|§)\s?)\d+(?:\.\d+)*(?:\([a-z]\))?/gi)) {
    want(sectionTerm(number), WEIGHT.section);
  }
  if (weights.size === 0) for (const term of allTerms) if (!STOP_TERMS.has(term)) want(term, 1);
  const cued = ENTRIES.flatMap(({ asked, written }) => {
    const place = placeOf(asked, allTerms);
    if (place === undefined) return [];
    return { written, place, weight: parts.find(({ terms }) => placeOf(asked, terms) !== undefined)?.weight ?? 0 };
  });
  // A long question names its subject first, and what it mentions later is seldom what it is after.
  const first = Math.min(...cued.map(({ place }) => place));
  for (const { written, place, weight } of cued) {
    const share = place - first > CUE_CHARACTERS.subject ? weight * WEIGHT.laterCue : weight;
    for (const phrase of written) {
      const drafted = phrase.includes(" ") ? WEIGHT.draftedPhrase : WEIGHT.drafted;
      weights.set(phrase, (weights.get(phrase) ?? 0) + drafted * share);
    }
  }
  return weights;
}
