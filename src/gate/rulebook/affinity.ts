/** How well a draft's word answers to one of the evidence's. */
export const AFFINITY = { opposite: -1, none: 0, cue: 1, synonym: 2, kin: 3, same: 4 } as const;
export type Affinity = (typeof AFFINITY)[keyof typeof AFFINITY];

/** As much of a word as its affinities depend on. */
interface Word {
  readonly key: string;
  readonly stem: string;
  readonly root: string;
  readonly related: ReadonlyMap<string, Affinity>;
  readonly negates: Word | undefined;
}

const AGENT = /(?:or|er)s?$/;
const PATIENT = /ees?$/;

/** The franchisor and the franchisee share a root, and are never one party. */
const areCounterparts = (a: string, b: string): boolean =>
  (AGENT.test(a) && PATIENT.test(b)) || (PATIENT.test(a) && AGENT.test(b));

export function affinityOf(said: Word, source: Word): Affinity {
  if (said.stem === source.stem) return AFFINITY.same;
  const listed = said.related.get(source.stem);
  if (listed === AFFINITY.opposite || source.negates?.root === said.root) return AFFINITY.opposite;
  if (said.root === source.root && !areCounterparts(said.key, source.key)) return AFFINITY.kin;
  if (listed) return listed;
  // "Unpaid" is the opposite of all that "paid" answers to.
  const isNegated = said.negates && !source.negates && affinityOf(said.negates, source) >= AFFINITY.synonym;
  return isNegated ? AFFINITY.opposite : AFFINITY.none;
}
