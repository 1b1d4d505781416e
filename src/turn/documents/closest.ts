import { STOP_TERMS, termsOf } from "../../sources/documents/rank/terms.js";

const MOST_SENTENCES = 3;
const STOP_TERM_WEIGHT = 0.3;
/** About what one word that few sentences have is worth. A sentence that adds less is left out. */
const LEAST_GAIN = 1;

/** A lone line break may be a wrapped line, and a colon leads into a list, so neither ends a sentence. */
const BREAK = /(?<=[.!?]["”')\]]?)\s+(?=[^\s\p{Ll}])|(?<=[^:\s])[ \t\r]*\n\s*\n|\n(?=.*\|)/u;

/** The few whole sentences that between them have the most of a claim's words, in their own order. */
export function closestSentences(claim: string, passages: readonly string[]): string {
  const sentences = passages
    .flatMap((passage) => passage.split(BREAK))
    .map((text) => ({ text: text.trim(), terms: new Set(termsOf(text)) }));
  const wanted = new Map<string, number>();
  for (const term of termsOf(claim)) {
    const having = sentences.filter(({ terms }) => terms.has(term)).length;
    const weight = STOP_TERMS.has(term) ? STOP_TERM_WEIGHT : 1;
    if (having > 0) wanted.set(term, weight * Math.log(1 + sentences.length / having));
  }
  const chosen = new Set<number>();
  while (chosen.size < MOST_SENTENCES) {
    const gains = sentences.map(({ terms }) =>
      [...wanted].reduce((sum, [term, weight]) => sum + (terms.has(term) ? weight : 0), 0),
    );
    const gain = gains.reduce((most, value) => Math.max(most, value), 0);
    if (chosen.size > 0 && gain < LEAST_GAIN) break;
    const best = gains.indexOf(gain);
    chosen.add(best);
    for (const term of sentences[best]?.terms ?? []) wanted.delete(term);
  }
  return sentences
    .filter((_, at) => chosen.has(at))
    .map(({ text }) => text)
    .join(" ");
}
