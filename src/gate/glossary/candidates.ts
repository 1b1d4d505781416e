/** The entries that one tool's sightings suggest, each word's narrowest meaning first. */
import { spokenCode } from "../evidence/cell-index.js";
import { unitWritten } from "../evidence/heading.js";
import { groupBy } from "../lists.js";
import { whyNotExempt } from "../rulebook/hygiene.js";
import { scan } from "../values/scan.js";
import type { Reader } from "../values/token.js";
import type { Proposal } from "./entries.js";
import { type CodeSighting, type Enumerations, enumerationsIn } from "./enumerations.js";
import { whyNotName } from "./faults.js";
import { mayOnlyLink } from "./settled.js";
import type { Sighting, State, ValueSighting, WordSighting } from "./sightings.js";

export interface Candidate {
  readonly entry: Proposal;
  /** The drafts that it could change, or undefined for all of its tool's. */
  readonly drafts: readonly number[] | undefined;
  /** It must mend a draft, or need only harm none, or may stop the few that are likely false. */
  readonly trial: "mends" | "harmless" | "tightens";
}

export interface Sightings {
  readonly values: readonly ValueSighting[];
  readonly words: readonly WordSighting[];
  readonly codes: readonly CodeSighting[];
}

/** What all of one tool's words are weighed against. */
interface Background {
  readonly reader: Reader;
  readonly enumerations: Enumerations;
  /** Of the drafts, the share that speak of a row in this state. */
  readonly shareOf: (state: State) => number;
}

/** A word and a state go together by chance less often than once in this many. */
const ODDS = 20;
/** What this many drafts do is worth knowing before any draft needs it. */
const HABIT = 6;
/** No draft says a shorter code as it is spelled. */
const SHORTEST_SPELLING = 3;
/** One use in four may be false, or misread. */
const isMost = (some: number, all: number): boolean => some * 4 >= all * 3;
/** A false draft teaches nothing alone, and nor do the few that a large traffic repeats. */
const fewestOf = (drafts: number): number => Math.max(2, Math.ceil(drafts / 100));

const draftsOf = (uses: readonly Sighting[]): number[] => [...new Set(uses.map(({ draft }) => draft))];
const keyOf = ({ field, code }: State): string => JSON.stringify([field, code]);

function supportOf(uses: readonly Sighting[]): Pick<Proposal, "tool" | "count" | "example"> {
  const [{ tool, example }] = uses as [Sighting];
  return { tool, count: draftsOf(uses).length, example };
}

/** A code's own spelling, so that a draft cannot say it of a row that has another. */
function codeCandidates(tool: string, { words, values }: Sightings, { enumerations, reader }: Background): Candidate[] {
  const usesOf = groupBy(words, ({ word }) => word.term);
  return [...enumerations].flatMap(([field, codes]) =>
    [...codes].flatMap(([code, count]): Candidate | [] => {
      const word = spokenCode(code);
      if (word.length < SHORTEST_SPELLING || whyNotName(word, code, reader)) return [];
      const rightly = values.filter((value) => value.field === field && value.code === code);
      const drafts = draftsOf([...rightly, ...scan(word, reader).flatMap(({ term }) => usesOf.get(term) ?? [])]).sort(
        (a, b) => a - b,
      );
      return { entry: { tool, field, code, word, count, example: `${field}: ${code}` }, drafts, trial: "tightens" };
    }),
  );
}

function fieldCandidates(uses: readonly ValueSighting[], { reader }: Background): Candidate[] {
  const [{ field, unit }] = uses as [ValueSighting];
  const unnamed = uses.filter(({ isNamed }) => !isNamed);
  const candidates: Candidate[] = [];
  if (unnamed.length > 0) {
    const trial = draftsOf(unnamed).length >= HABIT ? "harmless" : "mends";
    candidates.push({ entry: { ...supportOf(unnamed), field, word: "", usual: true }, drafts: undefined, trial });
  }
  if (unit && unitWritten(unit, reader) === unit && uses.every((use) => use.unit === unit))
    candidates.push({ entry: { ...supportOf(uses), field, word: "", unit }, drafts: undefined, trial: "mends" });
  return candidates;
}

interface Meaning extends Pick<Proposal, "field" | "code">, Partial<Pick<Candidate, "trial">> {
  readonly uses: readonly WordSighting[];
}

const isClaim = ({ isAsserted }: WordSighting): boolean => isAsserted;

/** The states that held when the word was said, and not when it was denied: those that tell its uses from the rest, and mere statuses. */
function statesOf(uses: readonly WordSighting[], { shareOf, enumerations }: Background): [Meaning[], Meaning[]] {
  const isCode = ({ field, code }: State): boolean =>
    code === undefined || (code === "null" ? enumerations.has(field) : enumerations.get(field)?.has(code) === true);
  const said = uses.filter(({ word }) => !word.negator);
  const denied = new Set(uses.flatMap(({ word, states }) => (word.negator ? states.map(keyOf) : [])));
  const pairs = said.flatMap((use) => use.states.filter(isCode).map((state) => ({ use, state })));
  const held = [...groupBy(pairs, ({ state }) => keyOf(state)).values()]
    .map((group) => ({ state: group[0]?.state as State, own: group.map(({ use }) => use) }))
    .filter(({ state }) => !denied.has(keyOf(state)))
    .sort((a, b) => shareOf(a.state) - shareOf(b.state));
  const telling = held.filter(
    ({ state, own }) =>
      isMost(own.length, said.length) && shareOf(state) ** draftsOf(own).length * ODDS * held.length < 1,
  );
  // A word may fit several statuses, but one that it is seldom said of is a slip.
  const statuses = held.filter(
    ({ state, own }) =>
      state.isStatus &&
      own.some((use) => isClaim(use) && use.word.verb) &&
      !isMost(said.length - own.length - 1, said.length),
  );
  const meaningOf = ({ state: { field, code }, own }: (typeof held)[number]): Meaning => ({
    field,
    ...(code !== undefined && { code }),
    uses: own,
  });
  return [telling.map(meaningOf), statuses.map(meaningOf)];
}

/** The field whose values the word stands with, if it seldom stands with another's. */
function namesOf(uses: readonly WordSighting[], isUntraced: boolean): Meaning[] {
  const beside = uses.filter(({ isBeside }) => isBeside);
  return [...groupBy(uses, ({ field }) => field)].flatMap(([field, own]): Meaning | [] => {
    const tight = own.filter(({ isBeside }) => isBeside).length;
    if (field === undefined || tight === 0 || tight * 2 < beside.length || own.some(({ isKnown }) => isKnown))
      return [];
    if (isMost(tight, uses.length) && !uses.some(isClaim)) return { field, uses: own, trial: "harmless" };
    return isUntraced || isMost(own.length, uses.length) ? { field, uses: own } : [];
  });
}

/** A word that reports an event, or that a clause asserts with no value, may be false of another row. */
const mayBeNeutral = ({ word, isAsserted, field }: WordSighting): boolean =>
  !word.is("completing") &&
  !word.is("verdict") &&
  word.word?.form !== "past" &&
  (!isAsserted || (mayOnlyLink(word) && field !== undefined));

function wordCandidates(uses: readonly WordSighting[], background: Background): Candidate[] {
  const word = (uses[0] as WordSighting).word.text.toLowerCase();
  const isUntraced = uses.some((use) => use.isUntraced);
  const [telling, statuses] = isUntraced ? statesOf(uses, background) : [[], []];
  const isNeutral = isUntraced && uses.every(mayBeNeutral) && !whyNotExempt(word, () => false);
  // An acronym may be a customer's own, so it can only be another name for a code.
  const meanings: Meaning[] = uses.every((use) => use.word.isName)
    ? telling
    : [...telling, ...statuses, ...namesOf(uses, isUntraced), ...(isNeutral ? [{ uses }] : [])];
  return meanings.flatMap(({ uses: own, trial = "mends", ...meaning }) =>
    meaning.field !== undefined && whyNotName(word, meaning.code ?? meaning.field, background.reader)
      ? []
      : { entry: { ...supportOf(own), ...meaning, word }, drafts: draftsOf(uses), trial },
  );
}

const commonestFirst = <Use>(groups: Map<string, Use[]>): Use[][] =>
  [...groups.values()].sort((a, b) => b.length - a.length);

export function candidatesFor(tool: string, sightings: Sightings, reader: Reader): Candidate[] {
  const { values, words, codes } = sightings;
  const total = draftsOf([...values, ...words]).length;
  const draftsIn = new Map<string, Set<number>>();
  for (const { states, draft } of words)
    for (const key of states.map(keyOf)) draftsIn.set(key, (draftsIn.get(key) ?? new Set<number>()).add(draft));
  const shareOf = (state: State): number => (draftsIn.get(keyOf(state))?.size ?? total) / total;
  const background = { reader, enumerations: enumerationsIn(codes, reader), shareOf };
  const fromDrafts = [
    ...commonestFirst(groupBy(words, ({ word }) => word.term)).flatMap((uses) => wordCandidates(uses, background)),
    ...commonestFirst(groupBy(values, ({ field }) => field)).flatMap((uses) => fieldCandidates(uses, background)),
  ];
  return [
    ...codeCandidates(tool, sightings, background),
    ...fromDrafts.filter(({ entry }) => entry.count >= fewestOf(total)),
  ];
}
