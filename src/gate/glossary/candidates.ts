/** The entries that change how a draft is read: what codes and fields are called. Each is tried before it is kept. */
import { spokenCode } from "../evidence/cell-index.js";
import { unitWritten } from "../evidence/heading.js";
import { termAffinity } from "../evidence/word-index.js";
import { groupBy } from "../lists.js";
import { AFFINITY } from "../rulebook/affinity.js";
import { scan } from "../values/scan.js";
import type { Token } from "../values/token.js";
import type { Proposal } from "./entries.js";
import { whyNotName } from "./faults.js";
import type { ValueSighting, WordSighting } from "./sightings.js";
import { chanceOf, commonestFirst, draftsOf, isFlag, isMost, supportOf, type Tie, type Usage } from "./usage.js";
import { isPast, isWeighty } from "./wording.js";

export interface Candidate {
  readonly entry: Proposal;
  /** The drafts that it could change, or undefined for all of its tool's. */
  readonly drafts: readonly number[] | undefined;
  /** It must mend a draft, or need only harm none, or may stop the few that are likely false. */
  readonly trial: "mends" | "harmless" | "tightens";
}

/** A word and a state go together by chance less often than once in this many. */
const ODDS = 20;
/** What this many drafts assert of one status, and none of another, is that status. */
const HABIT = 3;
/** No draft says a shorter code as it is spelled. */
const SHORTEST_SPELLING = 3;

/** A code's own spelling, so that a draft cannot say it of a row that has another. */
function spellings({ tool, reader, sightings: { words, values }, enumerations }: Usage): Candidate[] {
  const usesOf = groupBy(words, ({ word }) => word.term);
  const isWord = ({ term, key, word }: Token): boolean =>
    usesOf.has(term) ||
    !!(word?.list ?? word?.form) ||
    (!!word?.related.size && !reader.lexicon.abbreviations.has(key));
  return [...enumerations].flatMap(([field, codes]) =>
    [...codes].flatMap(([code, count]): Candidate | [] => {
      const word = spokenCode(code);
      const tokens = scan(word, reader);
      if (word.length < SHORTEST_SPELLING || !tokens.every(isWord) || whyNotName(word, code, reader)) return [];
      const rightly = values.filter((value) => value.field === field && value.code === code);
      const drafts = draftsOf([...rightly, ...tokens.flatMap(({ term }) => usesOf.get(term) ?? [])]).sort(
        (a, b) => a - b,
      );
      return { entry: { tool, field, code, word, count, example: `${field}: ${code}` }, drafts, trial: "tightens" };
    }),
  );
}

/** "Is enrolled", but not "was issued on May 4", which stays true when the status has moved on. */
const assertsState = ({ isAsserted, word, names, near }: WordSighting): boolean =>
  isAsserted && isPast(word) && names.length === 0 && !near.some(({ kind, isLabel }) => isLabel && kind !== "name");

/** "Morning" keeps to one code of a field, and "afternoon" to another. */
function hasOpposite({ state, uses }: Tie, usage: Usage): boolean {
  const isOther = (tie: Tie, all: readonly WordSighting[]): boolean =>
    tie.state.field === state.field &&
    tie.state.code !== state.code &&
    tie.uses.length === all.length &&
    all.length > 1;
  return usage.byWording.some(
    (all) =>
      all[0].isPlain &&
      termAffinity((uses[0] as WordSighting).word, all[0].word) === AFFINITY.opposite &&
      usage.tiesOf(all).some((tie) => isOther(tie, all)),
  );
}

/** The code that a word spells out, or goes with too often for chance. A flag that is true has a name instead. */
function codeWord(all: readonly WordSighting[], usage: Usage): Candidate | [] {
  const said = all.filter(
    ({ isPlain, word }) => isPlain && word.isContent && !word.is("generic") && !word.is("switch"),
  );
  const ties = usage.tiesOf(said).filter(({ state }) => !isFlag(state) || state.code === "true");
  const isUnknown = said.some(({ fault }) => fault === "unknown");
  const isHabit = draftsOf(said.filter(assertsState)).length >= HABIT;
  const isTelling = (tie: Tie): boolean => {
    const isSole = tie.share < 1 && tie.uses.length === said.length && said.length > 1;
    // An acronym may be another name for a code, but a word of free text may be a customer's.
    if (tie.uses.some(({ isCopied, word, fault }) => isCopied && !(word.isName && fault))) return false;
    if (isSole && tie.state.isStatus && isHabit) return true;
    return isUnknown && (chanceOf(tie) * ODDS * ties.length < 1 || (isSole && hasOpposite(tie, usage)));
  };
  const fitting = ties.filter(({ uses }) => isMost(uses.length, said.length));
  const tie = fitting.find(({ state }) => state.isSpelled) ?? fitting.find(isTelling);
  if (!tie) return [];
  const [{ field, code }, [{ wording: word }]] = [tie.state, tie.uses as [WordSighting]];
  if (whyNotName(word, code === "true" ? field : code, usage.reader)) return [];
  const entry = { ...supportOf(tie.uses), field, word };
  const drafts = draftsOf(all);
  return code === "true" ? { entry, drafts, trial: "mends" } : { entry: { ...entry, code }, drafts, trial: "tightens" };
}

/** A code's initials may be a phrase's by chance once. */
function codePhrases(usage: Usage): Candidate[] {
  return commonestFirst(usage.sightings.phrases, ({ key }) => key).flatMap((all): Candidate | [] => {
    const [tie] = usage.tiesOf(all);
    const [{ wording: word }] = all;
    if (!tie || draftsOf(tie.uses).length < 2 || whyNotName(word, tie.state.code, usage.reader)) return [];
    const { field, code } = tie.state;
    return { entry: { ...supportOf(tie.uses), field, code, word }, drafts: undefined, trial: "tightens" };
  });
}

export function codeCandidates(usage: Usage): Candidate[] {
  const phrases = codePhrases(usage);
  // The "credit" of "credit card" has other uses.
  const isPart = ({ entry }: Candidate): boolean =>
    phrases.some(({ entry: { code, word } }) => code === entry.code && word.split(" ").includes(entry.word));
  const words = usage.byWording.flatMap((uses) => codeWord(uses, usage));
  return [...spellings(usage), ...phrases, ...words.filter((word) => !isPart(word))];
}

/** A noun that labels one field's values names it. Any other word that a value needs beside it is a cue. */
function valueWords(all: readonly WordSighting[], { reader }: Usage): Candidate[] {
  const pairs = all.flatMap((use) => (use.isCopied ? [] : use.near.map((near) => ({ use, ...near }))));
  return commonestFirst(pairs, ({ field }) => field).flatMap((own): Candidate | [] => {
    const [
      {
        field,
        kind,
        use: { word, wording, names },
      },
    ] = own;
    const entry = { ...supportOf(own.map(({ use }) => use)), field, word: wording };
    const drafts = draftsOf(all);
    if (names.includes(field) || (word.role && word.isContent)) return [];
    const isNoun = all.every(
      (use) => use.word.isContent && !use.word.verb && !use.isAsserted && use.names.length === 0,
    );
    const labels = own.filter(({ isLabel }) => isLabel);
    if (isNoun && entry.count > 1 && isMost(labels.length, all.length) && !whyNotName(wording, field, reader))
      return { entry, drafts, trial: "harmless" };
    const isUnknown = own.some(({ use, isLabel }) => use.fault === "unknown" && (isLabel || use.isAsserted));
    // One value in the wrong place looks just like one in the right place that has a strange label.
    const isAlone =
      word.isContent &&
      !isWeighty(word) &&
      names.length === 0 &&
      pairs.every((one) => one.kind !== kind || one.field === field);
    const isNeeded = isUnknown || labels.some(({ isDoubted }) => isDoubted);
    if (!isNeeded || (entry.count === 1 && !isAlone)) return [];
    return { entry: { ...entry, loose: true }, drafts, trial: "mends" };
  });
}

function fieldFacts(uses: readonly [ValueSighting, ...ValueSighting[]], { reader }: Usage): Candidate[] {
  const [{ field, unit }] = uses;
  const unnamed = uses.filter(({ isNamed }) => !isNamed);
  const hasUnit = unit && unitWritten(unit, reader) === unit && uses.every((use) => use.unit === unit);
  const entries: Proposal[] = [
    ...(unnamed.length > 0 ? [{ ...supportOf(unnamed), field, word: "", usual: true as const }] : []),
    ...(hasUnit ? [{ ...supportOf(uses), field, word: "", unit }] : []),
  ];
  return entries.flatMap((entry) => (entry.count > 1 ? { entry, drafts: undefined, trial: "mends" } : []));
}

const besideValues = (usage: Usage): Candidate[] => usage.byWording.flatMap((uses) => valueWords(uses, usage));

export const nameCandidates = (usage: Usage): Candidate[] => besideValues(usage).filter(({ entry }) => !entry.loose);

export const cueCandidates = (usage: Usage): Candidate[] => [
  ...besideValues(usage).filter(({ entry }) => entry.loose),
  ...commonestFirst(usage.sightings.values, ({ field }) => field).flatMap((uses) => fieldFacts(uses, usage)),
];
