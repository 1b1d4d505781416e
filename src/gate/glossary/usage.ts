/** One tool's traffic: how often its rows have each code, which is what a word's uses are weighed against. */
import { groupBy } from "../lists.js";
import type { Reader } from "../values/token.js";
import type { Proposal } from "./entries.js";
import { type CodeSighting, type Enumerations, enumerationsIn } from "./enumerations.js";
import type { PhraseSighting, RowState, Sighting, ValueSighting, WordingSighting, WordSighting } from "./sightings.js";
import type { State } from "./terms.js";

export interface Sightings {
  readonly values: readonly ValueSighting[];
  readonly words: readonly WordSighting[];
  readonly phrases: readonly PhraseSighting[];
  readonly stock: readonly WordingSighting[];
  readonly codes: readonly CodeSighting[];
}

/** A state, and those of a word's uses in which it held. */
export interface Tie<Use = WordSighting> {
  readonly state: RowState;
  readonly uses: readonly Use[];
  /** The share of all the tool's drafts that speak of a row in this state. */
  readonly share: number;
}

export const draftsOf = (uses: readonly Sighting[]): number[] => [...new Set(uses.map(({ draft }) => draft))];

/** How likely it is that so many drafts have the state by chance. */
export const chanceOf = ({ share, uses }: Tie<Sighting>): number => share ** draftsOf(uses).length;

/** One use in four may be false, or misread. */
export const isMost = (some: number, all: number): boolean => some * 4 >= all * 3;

export const isFlag = ({ code }: State): boolean => code === "true" || code === "false" || code === "null";

export function supportOf(uses: readonly Sighting[]): Pick<Proposal, "tool" | "count" | "example"> {
  const [{ tool, example }] = uses as [Sighting];
  return { tool, count: draftsOf(uses).length, example };
}

export const commonestFirst = <Use>(uses: readonly Use[], keyOf: (use: Use) => string): [Use, ...Use[]][] =>
  [...groupBy(uses, keyOf).values()].sort((a, b) => b.length - a.length) as [Use, ...Use[]][];

const keyOf = ({ field, code }: State): string => JSON.stringify([field, code]);

export class Usage {
  readonly enumerations: Enumerations;
  readonly byWording: readonly [WordSighting, ...WordSighting[]][];
  private readonly shares: ReadonlyMap<string, number>;

  constructor(
    readonly tool: string,
    readonly sightings: Sightings,
    readonly reader: Reader,
  ) {
    const { words, codes } = sightings;
    const total = draftsOf(words).length;
    this.enumerations = enumerationsIn(codes, reader);
    this.byWording = commonestFirst(words, ({ key }) => key);
    this.shares = new Map(
      this.groupsOf(words).map(([key, own]) => [key, draftsOf(own.map(({ use }) => use)).length / total]),
    );
  }

  /** The states that held in these uses, the one that held most often first, and then the rarest. */
  tiesOf<Use extends PhraseSighting>(uses: readonly Use[]): Tie<Use>[] {
    const ties = this.groupsOf(uses).map(([key, own]) => {
      const states = own.map(({ state }) => state);
      const isSpokenOf = states.some((one) => one.isSpokenOf);
      const state = { ...(states[0] as RowState), isSpokenOf, isSpelled: states.some((one) => one.isSpelled) };
      return { state, uses: own.map(({ use }) => use), share: this.shares.get(key) ?? 1 };
    });
    return ties.sort((a, b) => b.uses.length - a.uses.length || a.share - b.share);
  }

  private groupsOf<Use extends PhraseSighting>(uses: readonly Use[]) {
    const isCode = (state: State): boolean => isFlag(state) || !!this.enumerations.get(state.field)?.has(state.code);
    const pairs = uses.flatMap((use) => use.states.filter(isCode).map((state) => ({ use, state })));
    return [...groupBy(pairs, ({ state }) => keyOf(state))];
  }
}
