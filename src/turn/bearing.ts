import type { Evidence, TextEvidence } from "../gate/index.js";
import { carriesMeaning, termsOf } from "../sources/documents/rank/terms.js";

const MOST_PASSAGES = 3;
/** Of the question's telling words. */
const LEAST_COVERAGE = 1 / 3;
const LEAST_SHARE_OF_BEST = 0.7;

function closestPassages(question: string, passages: readonly TextEvidence[]): TextEvidence[] {
  const asked = [...new Set(termsOf(question).filter(carriesMeaning))];
  const matches = passages.map((passage) => {
    const terms = new Set(termsOf(`${passage.title ?? ""} ${passage.text}`));
    return { passage, shared: asked.filter((term) => terms.has(term)) };
  });
  const holders = new Map<string, number>();
  for (const term of matches.flatMap(({ shared }) => shared)) holders.set(term, (holders.get(term) ?? 0) + 1);
  // A word that every passage has, such as the title's, tells little about any of them.
  const weight = (term: string): number => Math.log((passages.length + 1) / (holders.get(term) as number));
  const scored = matches
    .filter(({ shared }) => shared.length > 0 && shared.length >= LEAST_COVERAGE * asked.length)
    .map(({ passage, shared }) => ({ passage, score: shared.reduce((sum, term) => sum + weight(term), 0) }))
    .sort((one, other) => other.score - one.score);
  const least = LEAST_SHARE_OF_BEST * (scored[0]?.score ?? 0);
  return scored.flatMap(({ passage, score }) => (score >= least ? passage : [])).slice(0, MOST_PASSAGES);
}

/**
 * What a fallback shows of fetched evidence. A query returns what was asked for, so its table stays, but a search
 * returns whatever came closest. No passage is shown without the note or the amendment that qualifies it.
 */
export function bearingOn(question: string, evidence: readonly Evidence[]): Evidence[] {
  const passages = evidence.filter((item) => item.kind === "text");
  const subjectOf = (id: string): string => id.replace(/_note$/, "");
  const subjects = new Set(closestPassages(question, passages).map(({ id }) => subjectOf(id)));
  const successors = new Map(passages.map(({ id, supersededBy }) => [id, supersededBy]));
  for (const id of subjects) subjects.add(successors.get(id) ?? id);
  return evidence.filter(({ kind, id }) => kind !== "text" || subjects.has(subjectOf(id)));
}
