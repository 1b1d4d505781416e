/** What one checked statement shows of a deployment's words: a value identifies its own cell, so the words round it name that field. */
import { isShortFor } from "../claims/labels.js";
import type { Mention } from "../claims/mention.js";
import type { Reading } from "../claims/reading.js";
import type { Ledger } from "../evaluate/ledger.js";
import { isAsserted } from "../evaluate/licence.js";
import type { Field } from "../evidence/relation.js";
import { termAffinity } from "../evidence/word-index.js";
import { type Finding, withholds } from "../findings.js";
import { namingsAround } from "../places/label-signals.js";
import { AFTER, nearnessTo } from "../places/nearness.js";
import { AFFINITY } from "../rulebook/affinity.js";
import type { Token } from "../values/token.js";
import { codeIn, isStatus, rowsAbout } from "./codes.js";
import { labelsOf, mayGoWith } from "./cues.js";
import { FAULTS, type Fault, mayBeNeutral, mayBeStock, wordsAt } from "./settled.js";
import { type State, toolOf } from "./terms.js";
import { isToCome, keyOfRun, keysOf, wordingOf, wordingOfRun } from "./wording.js";

export interface Sighting {
  readonly tool: string;
  /** Which of the traffic's drafts it is in. */
  readonly draft: number;
  readonly example: string;
}

/** One value of a field, as a draft states it. */
export interface ValueSighting extends Sighting {
  readonly field: string;
  /** The cell, if it is text. */
  readonly code: unknown;
  readonly isNamed: boolean;
  /** The unit that the draft gives a cell which has none. */
  readonly unit: string | undefined;
}

/** A cell of the rows that a word is said of, which may turn out to be a code. */
export interface RowState extends State {
  readonly isStatus: boolean;
  /** The word's clause speaks of this field. */
  readonly isSpokenOf: boolean;
  /** The word is this code, spelled out. */
  readonly isSpelled: boolean;
}

/** A value in a word's phrase. */
export interface NearValue {
  readonly field: string;
  readonly kind: string;
  readonly isLabel: boolean;
  /** The gate took the words round it for another field's. */
  readonly isDoubted: boolean;
}

export interface WordingSighting extends Sighting {
  readonly wording: string;
  readonly key: string;
}

/** A run of words whose initials are a code has only these. */
export interface PhraseSighting extends WordingSighting {
  readonly word: Token;
  readonly states: readonly RowState[];
}

export interface WordSighting extends PhraseSighting {
  readonly fault: Fault | undefined;
  /** No column or title has it. The rulebook knows it, and lets it stand in some sentences only. */
  readonly isLoose: boolean;
  readonly isAsserted: boolean;
  /** It is neither denied nor still to come. */
  readonly isPlain: boolean;
  readonly mayBeNeutral: boolean;
  /** It is an acronym, or a word of a cell or a passage, which may be a customer's. */
  readonly isCopied: boolean;
  /** The fields whose names have it. */
  readonly names: readonly string[];
  readonly near: readonly NearValue[];
}

const EXAMPLE_REACH = 4;
const MOST_READ = 200;
const RUN_LENGTHS = [2, 3];

/** A capital makes a name, unless it opens the sentence with a word that the rulebook knows. */
const isProper = ({ capital, at, word, role, isContent }: Token): boolean =>
  capital && (at > 0 ? role !== "speaker" : isContent && !word?.list && !word?.form && !word?.related.size);

const isAcronym = ({ text }: Token): boolean => /^[A-Z]{2,5}s?$/.test(text);

const isCopied = (token: Token, { mentions, hits }: Reading): boolean =>
  token.isContent &&
  (hits[token.at]?.length !== 0 || mentions.some(({ kind, tokens }) => kind === "name" && tokens.includes(token)));

const isLoose = (token: Token, { labels, facts }: Reading): boolean =>
  !token.word?.list &&
  facts.reader.lexicon.familiar.has(token.key) &&
  !labels[token.at]?.length &&
  !facts.scope.find(token).length;

/** Only the grammar and the words that are not the customer's. */
function exampleOf({ at }: Token, reading: Reading): string {
  return reading.tokens
    .slice(Math.max(0, at - EXAMPLE_REACH), at + EXAMPLE_REACH + 1)
    .filter(({ kind }) => kind !== "mark")
    .map((token) => (token.isValue || isProper(token) || isCopied(token, reading) ? "…" : token.text))
    .join(" ")
    .replace(/…(?: …)+/g, "…")
    .replace(/ (?=['’]|n['’]t)/g, "");
}

/** The values whose field is beyond doubt: the gate bound them there, or no other field has them. */
function placedIn({ reading, cells }: Ledger): { mention: Mention; field: Field }[] {
  return reading.mentions.flatMap((mention) => {
    const [sole, other] = new Set(mention.options.map(({ field }) => field));
    const isChance = mention.kind === "name" && mention.isLoose;
    const field = cells.find(({ token }) => token === mention.first)?.field ?? (other ? undefined : sole);
    return field && mention.kind !== "state" && !isChance && !mention.denial ? { mention, field } : [];
  });
}

export function valuesIn(ledger: Ledger, draft: number): ValueSighting[] {
  const { reading } = ledger;
  return placedIn(ledger).map(({ mention: { first, last, options }, field }) => {
    const row = options.find((option) => option.field === field)?.rows[0] ?? 0;
    const cell = field.quantity(row);
    return {
      tool: toolOf(field.relation.item),
      draft,
      example: exampleOf(first, reading),
      field: field.name,
      code: field.kind === "text" ? field.raw(row) : undefined,
      isNamed: Boolean(namingsAround(first, last, reading).get(field)?.clauseBits),
      unit: cell && !cell.unit && !field.isMinorUnits ? first.quantity?.unit : undefined,
    };
  });
}

/** "Out for delivery" for OFD. */
const initialsOf = (words: readonly Token[]): string =>
  words
    .flatMap(({ word, text }) => (word ? text.split(" ").map((part) => part[0]) : []))
    .join("")
    .toUpperCase();

/** "Dispatched" for DISP, "cancelled" for CXL and "picked up" for PU. */
function spells(words: readonly Token[], initials: string, field: Field, row: number): boolean {
  const code = codeIn(field, row);
  const [[word, more], [own, rest]] = [words as [Token, Token?], field.read(row).tokens];
  if (initials === code) return code.length > 1;
  // "Is scheduled" is no SCHL, where that is a kind of thing.
  if (more || rest || !own?.word || own.key === word.key || word.role || (word.verb && !isStatus(field))) return false;
  const isShortened = field.reader.lexicon.abbreviations.has(own.key) && termAffinity(word, own) >= AFFINITY.synonym;
  return isShortened || (!own.word.list && !own.word.form && isShortFor(own.key, word.key));
}

function statesAbout(words: readonly Token[], reading: Reading): RowState[] {
  const word = words[0] as Token;
  const [mentions, initials] = [reading.mentionsIn(word.clause), initialsOf(words)];
  return reading.facts.fields.slice(0, MOST_READ).flatMap((field): RowState | [] => {
    const rows = field.echoes ? [] : rowsAbout(word, field, reading).slice(0, MOST_READ);
    const spelled = field.kind === "text" ? rows.find((row) => spells(words, initials, field, row)) : undefined;
    const [code, other] = new Set((spelled === undefined ? rows : [spelled]).map((row) => codeIn(field, row)));
    if (code === undefined || other !== undefined) return [];
    const isSpokenOf = mentions.some((mention) => mention.isIn(field));
    return { field: field.name, code, isStatus: isStatus(field), isSpokenOf, isSpelled: spelled !== undefined };
  });
}

/** The one word that a finding is about. Of several that are denied, it is the one that is asserted. */
function blamedFor(finding: Finding, reading: Reading): Token | undefined {
  const words = wordsAt(finding, reading).filter((word) => !isProper(word));
  if (FAULTS[finding.class] === "unknown") return words.length === 1 ? words[0] : undefined;
  return (
    words.find((word) => isAsserted(word, reading)) ?? words.find(({ start }) => start === finding.start) ?? words[0]
  );
}

function sightingAt(word: Token, { reading, cells }: Ledger, draft: number): Sighting {
  const cell = cells.find(({ token }) => token.clause === word.clause) ?? cells[0];
  const item = cell?.field.relation.item ?? reading.facts.items[0];
  return { tool: item ? toolOf(item) : "", draft, example: exampleOf(word, reading) };
}

export function wordsIn(ledger: Ledger, draft: number): WordSighting[] {
  const { reading, findings } = ledger;
  // The words round a code say what it is, and not what its field is called.
  const values = placedIn(ledger)
    .filter(({ mention: { first } }) => first.isValue || first.isName)
    .flatMap(({ mention, field }) => {
      const { first, last, kind, start } = mention;
      const [labels, nearness] = [labelsOf(mention, reading), nearnessTo(first, last, reading.tokens)];
      const isDoubted = findings.some((one) => one.start === start && one.class === "misattributed-value");
      const isNear = (word: Token): boolean =>
        labels.includes(word) || (word.isContent && (nearness[word.at] as number) <= AFTER);
      return reading.tokens
        .filter((word) => isNear(word) && mayGoWith(word, first, reading))
        .map((word) => ({ word, field: field.name, kind, isLabel: labels.includes(word), isDoubted }));
    });
  const blamed = findings.filter(withholds).map((one) => ({ word: blamedFor(one, reading), fault: FAULTS[one.class] }));
  return reading.tokens.flatMap((word): WordSighting | [] => {
    const near = values.filter((value) => value.word === word);
    if (!word.word || (isProper(word) && !isAcronym(word)) || (!word.isContent && near.length === 0)) return [];
    const faults = blamed.flatMap((one) => (one.word === word && one.fault) || []);
    return {
      ...sightingAt(word, ledger, draft),
      word,
      wording: wordingOf(word, reading),
      key: keysOf(word, reading, word.negator !== undefined)[0] as string,
      states: word.isContent ? statesAbout([word], reading) : [],
      fault: faults.includes("unproved") ? "unproved" : faults[0],
      isLoose: isLoose(word, reading),
      isAsserted: isAsserted(word, reading),
      isPlain: !word.negator && !isToCome(word, reading),
      mayBeNeutral: mayBeNeutral(word, ledger),
      isCopied: word.isName || isCopied(word, reading),
      names: (reading.labels[word.at] ?? []).flatMap(({ owner, affinity }) =>
        affinity >= AFFINITY.kin ? owner.field.name : [],
      ),
      near,
    };
  });
}

/** The runs of words whose initials are a code of their row. */
export function phrasesIn(ledger: Ledger, draft: number): PhraseSighting[] {
  const { reading } = ledger;
  const cells = new Set(
    reading.facts.fields
      .slice(0, MOST_READ)
      .flatMap((field) => field.relation.allRows.slice(0, MOST_READ).map((row) => field.raw(row))),
  );
  const runs = reading.tokens.flatMap(({ at }) => RUN_LENGTHS.map((length) => reading.tokens.slice(at, at + length)));
  return runs.flatMap((run) => {
    const [word, second] = run as [Token, Token?];
    const isPhrase = second && run.every((token) => token.word || token.key === "'s") && run.at(-1)?.isContent;
    // "In Tulsa" is no phrase, nor is "is traveling".
    if (!isPhrase || word.negator || !word.word || (!word.isContent && (word.verb || run.some(isProper)))) return [];
    const states = cells.has(initialsOf(run)) ? statesAbout(run, reading).filter(({ isSpelled }) => isSpelled) : [];
    if (states.length === 0) return [];
    return { ...sightingAt(word, ledger, draft), word, states, wording: wordingOfRun(run), key: keyOfRun(run) };
  });
}

export function stockIn(ledger: Ledger, draft: number): WordingSighting[] {
  const { reading, findings } = ledger;
  const { tokens } = reading;
  if (!findings.some(withholds) || !mayBeStock(reading) || tokens.slice(1).some(isProper)) return [];
  const wording = wordingOfRun(tokens);
  return [{ ...sightingAt(tokens[0] as Token, ledger, draft), wording, key: keyOfRun(tokens) }];
}
