import type { Statement } from "../../draft/statements.js";
import type { Field, Relation } from "../../evidence/relation.js";
import { type Finding, type FindingClass, finding, type Span } from "../../findings.js";
import type { Role } from "../../rulebook/grammar.js";
import { looksLikeVerb } from "../../values/sentences.js";
import type { Token } from "../../values/token.js";
import type { Extent } from "../affinity.js";
import { type Hit, NO_HITS } from "./label-index.js";
import type { Records } from "./records.js";

/** No word describes a value from further away than this, which keeps the work on a long sentence linear. */
export const REACH = 60;

export type Scores = ReadonlyMap<Field, number>;

/** One way to read a mention: the rows of one relation that it is true of. */
export interface Option {
  readonly relation: Relation;
  readonly field: Field | undefined;
  /** Every row that may pass `test`, where an index knows them. */
  readonly rows: readonly number[] | undefined;
  readonly test: (row: number) => boolean;
}

/**
 * - `text`, `value`: a cell, repeated. `flag`: a yes/no cell. `presence`: that a cell is filled, or is not.
 * - `threshold`: a cell compared with a limit or another cell. `given`: rows chosen by position or by a pronoun.
 * - `tally`, `extreme`, `quantifier`: about a set of rows; a rule decides each, so they have no options.
 */
export type MentionKind =
  "text" | "value" | "flag" | "presence" | "threshold" | "given" | "tally" | "extreme" | "quantifier";

/** One thing that a statement says of a record. */
export interface Mention extends Extent, Span {
  readonly kind: MentionKind;
  readonly token: Token;
  /** The tokens of the statement that it is in. */
  readonly sentence?: readonly Token[];
  options: readonly Option[];
  negated: boolean;
  /** It picks rows out, as a name, an id or a date does, and does not only measure them. */
  names: boolean;
  /** It repeats only a part of its cell. */
  partial?: boolean;
  /** It is the whole of "3 of 40", so the words around it are about the part. */
  isWhole?: boolean;
  /** It is denied, and its column is one of things denied. */
  isExcluded?: boolean;
  /** How well the words around it fit each column. */
  scores?: Scores;
  /** Every column that holds it, before the words chose among them. */
  holders?: readonly Option[];
  /** Kept for a lead-in's mention, which later statements use without its tokens. */
  restatesScope?: boolean;
}

/** Words that surround a statement, each with how much it counts beside the statement's own. */
export type Surroundings = readonly { readonly tokens: readonly Token[]; readonly weight: number }[];

export function optionOn(field: Field, test: Option["test"], rows?: readonly number[]): Option {
  return { relation: field.relation, field, rows, test };
}

export function givenRows(relation: Relation, rows: readonly number[], at: Mention | Token): Mention {
  const members = rows === relation.allRows ? undefined : new Set(rows);
  return {
    kind: "given",
    first: -1,
    last: -1,
    start: at.start,
    end: at.end,
    token: "token" in at ? at.token : at,
    options: [{ relation, field: undefined, rows, test: (row) => members?.has(row) ?? true }],
    negated: false,
    names: true,
  };
}

export const byPosition = (a: Mention, b: Mention): number => a.first - b.first;

export const covers = ({ first, last }: Extent, at: number): boolean => first <= at && at <= last;

export const scoreOf = (scores: Scores, { field }: Option): number => scores.get(field as Field) ?? 0;

export function optionIn({ options }: Mention, field: Field | undefined): Option | undefined {
  for (const option of options) if (option.field === field) return option;
  return undefined;
}

const isOnUniqueColumn = ({ field }: Option): boolean => field?.isUnique === true;

export const hasUniqueColumn = ({ options }: Mention): boolean => options.some(isOnUniqueColumn);

export const isUniqueName = (mention: Mention): boolean => mention.kind === "text" && hasUniqueColumn(mention);

/** A set phrase points to a column by its meaning, or else by its own words: "in arrears", "signed off". */
function hitsOf({ absorbed, kind, key, word, text }: Token, { labels, reader }: Records): readonly Hit[] {
  if (absorbed || kind === "mark") return NO_HITS;
  if (!word) return labels.valueHits(key);
  const hits = labels.hits(word);
  if (hits.length > 0 || !text.includes(" ") || word.list === "core" || word.role) return hits;
  return text
    .toLowerCase()
    .split(" ")
    .map((part) => reader.lexicon.word(part))
    .flatMap((part) => (part.list === "core" || part.role ? [] : labels.hits(part)));
}

/** One statement on its way to being bound: which tokens have been read, and as what. */
export class Parse {
  readonly tokens: readonly Token[];
  readonly hits: readonly (readonly Hit[])[];
  readonly mentions: Mention[] = [];
  readonly findings: Finding[] = [];
  /** Where it truly says what the evidence lacks, or that a result is cut off. */
  readonly absences: number[] = [];
  /** Tokens that a mention or a rule has taken. What is left over must be in the rulebook. */
  readonly used: boolean[];
  /** The index of each clause's first verb. */
  readonly verbs = new Map<number, number>();

  constructor(
    readonly statement: Pick<Statement, "tokens" | "leads">,
    readonly records: Records,
    readonly surroundings: Surroundings,
    /** Numbers to read the other way: a tally as a cell, or a cell as a tally. */
    readonly reread: ReadonlySet<number> = new Set(),
  ) {
    this.tokens = statement.tokens;
    this.hits = this.tokens.map((token) => hitsOf(token, records));
    this.used = this.tokens.map((token) => token.absorbed);
    for (let at = 0; at < this.tokens.length; at++) {
      const { clause } = this.token(at);
      if (!this.verbs.has(clause) && looksLikeVerb(this.tokens, at)) this.verbs.set(clause, at);
    }
  }

  /** For an index known to be in the statement. The readers below take any index. */
  token(at: number): Token {
    return this.tokens[at] as Token;
  }

  key(at: number): string {
    return this.tokens[at]?.key ?? "";
  }

  role(at: number): Role | undefined {
    return this.tokens[at]?.role;
  }

  isContent(at: number): boolean {
    return this.tokens[at]?.isContent === true;
  }

  isValue(at: number): boolean {
    return this.tokens[at]?.isValue === true;
  }

  isNumber(at: number): boolean {
    return this.tokens[at]?.quantity !== undefined;
  }

  /** The rulebook lists the word as one that carries no fact by itself. */
  isCommonWord(at: number): boolean {
    return this.tokens[at]?.word?.list !== undefined;
  }

  hitsAt(at: number): readonly Hit[] {
    return this.hits[at] ?? NO_HITS;
  }

  hasHits(at: number): boolean {
    return this.hitsAt(at).length > 0;
  }

  /** Whether the word at `at` points to this column, at least this closely. */
  pointsTo(at: number, field: Field | undefined, match = 0): boolean {
    for (const hit of this.hitsAt(at)) if (hit.field === field && hit.match >= match) return true;
    return false;
  }

  /** Whether the word at `at` says what some relation's rows are, as a word of its title does. */
  pointsToRows(at: number, match = 0): boolean {
    return this.pointsTo(at, undefined, match);
  }

  hasWord(key: string): boolean {
    return this.tokens.some((token) => token.key === key);
  }

  add(kind: MentionKind, first: number, last: number, options: readonly Option[], names = false): Mention {
    const token = this.token(first);
    const mention = {
      kind,
      first,
      last,
      start: token.start,
      end: Math.max(token.end, this.tokens[last]?.end ?? 0),
      token,
      sentence: this.tokens,
      options,
      negated: false,
      names,
    };
    this.mentions.push(mention);
    this.used[first] = true;
    this.used[last] = true;
    return mention;
  }

  remove(mentions: readonly Mention[]): void {
    for (const mention of mentions) this.mentions.splice(this.mentions.indexOf(mention), 1);
  }

  /** Whether the clause of the token at `at` has a mention of this kind. */
  clauseHas(at: number, kind: MentionKind): boolean {
    const { clause } = this.token(at);
    return this.mentions.some((mention) => mention.kind === kind && mention.token.clause === clause);
  }

  report(findingClass: FindingClass, span: Span, reason: () => string): void {
    this.findings.push(finding(findingClass, span, reason));
  }

  /** The indexes of the tokens that share a phrase, or a clause, with the one at `at`. */
  around(at: number, unit: "phrase" | "clause"): number[] {
    const number = this.tokens[at]?.[unit];
    let first = at;
    while (first > at - REACH && this.tokens[first - 1]?.[unit] === number) first--;
    const indexes: number[] = [];
    for (let next = first; next < at + REACH && this.tokens[next]?.[unit] === number; next++) indexes.push(next);
    return indexes;
  }

  /** Those of the indexes `around` it that come before it. */
  before(at: number, unit: "phrase" | "clause"): number[] {
    return this.around(at, unit).filter((index) => index < at);
  }

  after(at: number, unit: "phrase" | "clause"): number[] {
    return this.around(at, unit).filter((index) => index > at);
  }

  /** The words of a mention as the draft wrote them. */
  words({ first, last }: Extent): string {
    return this.tokens
      .slice(first, last + 1)
      .map((token, at, all) => (token.start > (all[at - 1]?.end ?? token.start) ? ` ${token.text}` : token.text))
      .join("");
  }
}
