import type { ChunkTerms } from "../index/tables.js";
import type { Sought } from "./query.js";

const SATURATION = 1.2;
const LENGTH_EFFECT = 0.6;
/** A match in a heading counts as this many in the text, and one in the document's name or title as one. */
const HEADING_WEIGHT = 2;
/** The share of its rarest term's chunks that a phrase is assumed to be in. */
const PHRASE_SHARE = 0.25;

/** Among a handful of chunks every word that is there would look common, and count for nothing. */
const FEWEST_CHUNKS = 20;

/** Given when the chunks being scored are only some of those searched. */
export interface Collection {
  readonly chunks: number;
  readonly chunksWith: ReadonlyMap<string, number>;
}

export const rarity = (having: number, chunks: number): number =>
  Math.log(1 + (Math.max(0, chunks - having) + 0.5) / (having + 0.5));

/** Looks for "phrase " and then at what is before it, since a search that starts with a space stops at every word. */
function occurrences(terms: string, phraseAndSpace: string): number {
  let count = 0;
  for (let at = terms.indexOf(phraseAndSpace); at >= 0; at = terms.indexOf(phraseAndSpace, at + 1)) {
    if (terms[at - 1] === " ") count++;
  }
  return count;
}

/**
 * BM25 over the text, headings and header of each chunk, as a share of the score of one that has everything sought
 * once. Scored here and not by the database, so that SQLite and PostgreSQL rank alike.
 */
export function bm25(sought: Sought, chunks: readonly ChunkTerms[], collection?: Collection): number[] {
  const average = chunks.reduce((sum, { terms }) => sum + terms.length, 0) / chunks.length;
  const scores = chunks.map(() => 0);
  const size = Math.max(FEWEST_CHUNKS, collection?.chunks ?? chunks.length);
  let full = 0;
  for (const [phrase, weight] of sought) {
    const spaced = `${phrase} `;
    const counts = chunks.map(
      ({ terms, headings, header }) =>
        occurrences(terms, spaced) / (1 - LENGTH_EFFECT + (LENGTH_EFFECT * terms.length) / average) +
        HEADING_WEIGHT * Math.min(1, occurrences(headings, spaced)) +
        Math.min(1, occurrences(header, spaced)),
    );
    const known = phrase.split(" ").flatMap((term) => collection?.chunksWith.get(term) ?? []);
    const expected = known.length > 0 ? Math.min(...known) * (phrase.includes(" ") ? PHRASE_SHARE : 1) : 0;
    const worth = weight * rarity(Math.max(expected, counts.filter(Boolean).length), size);
    full += worth;
    for (const [at, count] of counts.entries())
      (scores[at] as number) += (worth * count * (SATURATION + 1)) / (count + SATURATION);
  }
  return scores.map((score) => score / (full || 1));
}
