import { NAME_ENDINGS, SHORT_FORMS, VERBAL_ROLES, wordSet } from "../rulebook/grammar.js";
import type { Token } from "./token.js";
import { endsInS, isOneOf, roleSet, wordsLike } from "./token-queries.js";

/** How strong a break between two tokens is. */
export const GAP = { none: 0, preposition: 1, comma: 2, and: 3, clause: 4 } as const;

const STOPS = wordSet(". ! ?");
const CLOSERS = wordSet(`" ” ’ ' ) ]`);
const PAUSES = wordSet(", ; :");
const DASHES = wordSet("- –");
const LIKE_COMMA = wordSet(", ( ) — | · •");
const VERSUS = wordSet("versus vs against");
const FOR_OR_TO = wordSet("for to");
const LEADS_TO_FIGURE = wordSet("from to by");
const IRREGULAR_PAST = wordSet(
  "paid held made took went came got gave sent met ran left told said found kept won lost rose fell grew spent sold bought led began",
);
const MOVES = wordsLike("go* went* mov* trend* edg* tick* adjust* revis*");
const MOVES_DOWN = wordsLike("came* com* bring* brought*");
const BEFORE_NOUN = roleSet("article", "preposition", "possessive");
const JOINS_CLAUSES = roleSet("and", "relative", "condition");
/** How far into a clause its verb may stand. A guess from a word's form is trusted less far. */
const VERB_REACH = { certain: 12, guessed: 5 } as const;

const LIST_MARKER = /^(?:[-*•]\s|\(?\w{1,3}[.)]\s)/;
const FIELD_LABEL = /^[^:]{0,30}:\s/;
const DANGLING_WORD = /\b(?:not|no|the|an?|of|to|and|or|is|are|was|has|by|in|for)$/;
const FULL_LINE = 60;

function opensSentence(token: Token): boolean {
  return token.capital && token.word?.list === "core" && token.text.length > 1;
}

/** Whether the full stop at `at` ends a sentence, and not just a short form or an initial. */
function isFinalStop(tokens: readonly Token[], at: number, next: Token): boolean {
  const before = tokens[at - 1];
  if (!before?.word || before.end !== tokens[at]?.start || before.key === "no") return true;
  if (SHORT_FORMS.has(before.key)) return opensSentence(next);
  if (NAME_ENDINGS.has(before.key)) return next.capital && !NAME_ENDINGS.has(next.key);
  const isInitial = before.capital && before.text.length === 1;
  if (!isInitial || opensSentence(next) || !next.capital) return true;
  // "Category D. Parts are…" ends on a letter; "with D. Whitlock" does not.
  const named = tokens[at - 2];
  return named?.capital === true && named.word?.list === "extended";
}

function endsSentence(tokens: readonly Token[], at: number, next: Token): boolean {
  const { kind, key, text } = tokens[at] as Token;
  if (kind === "mark") return key === "." ? next.key !== "." && isFinalStop(tokens, at, next) : STOPS.has(key);
  if (key === "number" || !text.endsWith(".")) return false;
  return kind === "time" ? next.capital : opensSentence(next);
}

/** The last of the quotation marks and brackets that touch a stop at `at`, or else `at`. */
function lastCloser(tokens: readonly Token[], at: number): number {
  if (tokens[at]?.kind !== "mark" || !isOneOf(tokens[at], STOPS)) return at;
  let last = at;
  while (isOneOf(tokens[last + 1], CLOSERS) && tokens[last + 1]?.start === tokens[last]?.end) last++;
  return last;
}

/** Splits tokens into sentences, leaving out the full stops of "Dr." and "J. R. Maddox Inc.". */
export function splitSentences(tokens: readonly Token[]): Token[][] {
  const sentences: Token[][] = [];
  let current: Token[] = [];
  for (let at = 0; at < tokens.length; at++) {
    const token = tokens[at] as Token;
    const last = lastCloser(tokens, at);
    const next = tokens[last + 1];
    if (token.key === "\n" || !next || endsSentence(tokens, at, next)) {
      if (token.key !== "\n") current.push(...tokens.slice(at, last + 1));
      if (current.length > 0) sentences.push(current);
      current = [];
      at = last;
    } else if (token.key !== ".") current.push(token);
  }
  return sentences;
}

function opensObject(token: Token | undefined): boolean {
  return (
    token !== undefined && (token.isValue || token.absorbed || token.role === "article" || token.role === "possessive")
  );
}

/** "The Supplier pays for…" */
function followsDefinedTerm(tokens: readonly Token[], at: number): boolean {
  return (
    at <= 3 &&
    tokens[at - 1]?.capital === true &&
    tokens[at - 2]?.role === "article" &&
    isOneOf(tokens[at + 1], FOR_OR_TO)
  );
}

/** A guess from its form and neighbours, since the gate has no dictionary of verbs. */
export function looksLikeVerb(tokens: readonly Token[], at: number): boolean {
  const token = tokens[at];
  if (!token?.word) return false;
  if (VERBAL_ROLES.has(token.role)) return true;
  const before = tokens[at - 1];
  if (token.capital || token.word.list === "core" || BEFORE_NOUN.has(before?.role)) return false;
  const isPast = /..ed$/.test(token.key) || IRREGULAR_PAST.has(token.key);
  if (isPast) return !before?.quantity || before.quantity.unit !== undefined;
  if (!endsInS(token) || before?.quantity) return false;
  return opensObject(tokens[at + 1]) || before?.role === "pronoun" || followsDefinedTerm(tokens, at);
}

/** The index of the first verb from `from` up to `end`, or -1. */
export function findVerb(tokens: readonly Token[], from = 0, end = tokens.length): number {
  for (let at = from; at < end; at++) if (looksLikeVerb(tokens, at)) return at;
  return -1;
}

/** The index of a clause's first verb, or -1. */
export function verbOfClause(tokens: readonly Token[], clause: number): number {
  return tokens.findIndex((token, at) => token.clause === clause && looksLikeVerb(tokens, at));
}

function startsClause(tokens: readonly Token[], from: number): boolean {
  for (let at = from; at < Math.min(tokens.length, from + VERB_REACH.certain); at++) {
    const { role, key } = tokens[at] as Token;
    if (JOINS_CLAUSES.has(role) || PAUSES.has(key)) return false;
    if (looksLikeVerb(tokens, at) && (role !== undefined || at - from < VERB_REACH.guessed)) return true;
  }
  return false;
}

function gapAtMark({ key, start }: Token, previous: Token | undefined): number {
  if (key === ";") return GAP.clause;
  if (LIKE_COMMA.has(key) || (DASHES.has(key) && previous?.end !== start)) return GAP.comma;
  return key === ":" || key === "/" ? GAP.preposition : GAP.none;
}

function gapBefore(tokens: readonly Token[], at: number, verbSeen: boolean): number {
  const token = tokens[at] as Token;
  if (at === 0 || token.absorbed) return GAP.none;
  if (token.kind === "mark") return gapAtMark(token, tokens[at - 1]);
  switch (token.role) {
    case "and":
      return verbSeen && startsClause(tokens, at + 1) ? GAP.clause : GAP.and;
    case "contrast":
    case "cause":
    case "condition":
      return GAP.clause;
    case "relative":
      return GAP.comma;
    case "than":
      return GAP.and;
    case "preposition":
    case "sequence":
      return VERSUS.has(token.key) ? GAP.comma : GAP.preposition;
    default:
      return token.key === "nor" ? GAP.and : GAP.none;
  }
}

/** The "up" of "coming up" and the "down" of "write it down" point nowhere. */
function isParticle(tokens: readonly Token[], at: number): boolean {
  const { key } = tokens[at] as Token;
  if (key !== "up" && key !== "down") return false;
  const before = tokens[at - 1];
  const next = tokens[at + 1];
  if (!before?.word || MOVES.has(before.key) || (key === "down" && MOVES_DOWN.has(before.key))) return false;
  const followsGrammar = before.role === "copula" || (!before.isContent && before.role !== "pronoun");
  // "Is up for renewal".
  if (followsGrammar) return next?.key === "for" && !tokens[at + 2]?.isValue;
  const unit = next?.quantity?.unit;
  return !isOneOf(next, LEADS_TO_FIGURE) && (unit === undefined || unit === "times");
}

/** Numbers the phrases and clauses of one sentence. */
export function markBreaks(tokens: readonly Token[]): void {
  let phrase = 0;
  let clause = 0;
  let verbSeen = false;
  for (let at = 0; at < tokens.length; at++) {
    const token = tokens[at] as Token;
    if (isParticle(tokens, at)) token.absorbed = true;
    if (token.absorbed) token.role = undefined;
    token.gap = gapBefore(tokens, at, verbSeen);
    if (token.gap >= GAP.comma) phrase++;
    if (token.gap === GAP.clause) clause++;
    token.phrase = phrase;
    token.clause = clause;
    verbSeen ||= looksLikeVerb(tokens, at);
  }
}

/** Whether a line break only wraps a sentence, going by the line before it and the start of the next. */
export function isWrapped(line: string, next: string): boolean {
  const isUnfinished = /[^\s.!?:;|]/.test(line.slice(-1));
  if (!isUnfinished || next === "" || LIST_MARKER.test(next) || FIELD_LABEL.test(next)) return false;
  return line.length >= FULL_LINE || /^\p{Ll}/u.test(next) || DANGLING_WORD.test(line);
}
