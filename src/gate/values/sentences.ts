import { SHORT_FORMS, wordSet } from "../rulebook/grammar.js";
import type { Token } from "./token.js";
import { isOneOf } from "./token-queries.js";

const STOPS = wordSet(". ! ?");
const CLOSERS = wordSet(`" ” ’ ' ) ]`);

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
  if (!before?.word || before.end !== tokens[at]?.start) return true;
  if (before.key === "no") return next.role !== "copula" || next.capital;
  if (SHORT_FORMS.has(before.key) || before.text === "v") return opensSentence(next);
  if (before.is("legal-form")) return next.capital && !next.is("legal-form");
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

/** Whether a line break only wraps a sentence, going by the line before it and the start of the next. */
export function isWrapped(line: string, next: string): boolean {
  const isUnfinished = /[^\s.!?:;|]/.test(line.slice(-1));
  if (!isUnfinished || next === "" || LIST_MARKER.test(next) || FIELD_LABEL.test(next)) return false;
  return line.length >= FULL_LINE || /^\p{Ll}/u.test(next) || DANGLING_WORD.test(line);
}
