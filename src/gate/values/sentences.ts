import { NAME_ENDINGS, SHORT_FORMS, VERBAL_ROLES, wordSet } from "../rulebook/grammar.js";
import type { Token } from "./token.js";

const CLOSERS = wordSet(`" ” ’ ' ) ]`);

function opensSentence(token: Token): boolean {
  return token.capital && token.word?.list === "core" && token.text.length > 1;
}

function endsSentence(tokens: readonly Token[], at: number, next: Token): boolean {
  const token = tokens[at] as Token;
  if (token.key === "number" && token.text.endsWith(".")) return false;
  if (token.kind !== "mark")
    return token.text.endsWith(".") && (token.kind === "time" ? next.capital : opensSentence(next));
  if (token.key === "!" || token.key === "?") return true;
  if (token.key !== "." || next.key === ".") return false;
  const before = tokens[at - 1];
  if (!before?.word || before.end !== token.start) return true;
  if (before.key === "no") return true;
  if (SHORT_FORMS.has(before.key)) return opensSentence(next);
  if (NAME_ENDINGS.has(before.key)) return next.capital && !NAME_ENDINGS.has(next.key);
  const isInitial = before.capital && before.text.length === 1;
  // "Category D. Parts are…" ends on a letter; "with D. Whitlock" does not.
  const named = tokens[at - 2];
  return (
    !isInitial || opensSentence(next) || !next.capital || (named?.capital === true && named.word?.list === "extended")
  );
}

/** Splits tokens into sentences, leaving out the full stops of "Dr." and "J. R. Maddox Inc.". */
export function splitSentences(tokens: readonly Token[]): Token[][] {
  const sentences: Token[][] = [];
  let current: Token[] = [];
  for (let at = 0; at < tokens.length; at++) {
    const token = tokens[at] as Token;
    let last = at;
    while (
      CLOSERS.has(tokens[last + 1]?.key ?? "") &&
      tokens[last + 1]?.start === tokens[last]?.end &&
      token.kind === "mark" &&
      ".!?".includes(token.key)
    )
      last++;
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

/** How strong a break between two tokens is. */
export const GAP = { none: 0, preposition: 1, comma: 2, and: 3, clause: 4 } as const;

const IRREGULAR_PAST = wordSet(
  "paid held made took went came got gave sent met ran left told said found kept won lost rose fell grew spent sold bought led began",
);

/** A guess from its form and neighbours, since the gate has no dictionary of verbs. */
export function looksLikeVerb(tokens: readonly Token[], at: number): boolean {
  const token = tokens[at];
  if (!token?.word) return false;
  if (VERBAL_ROLES.has(token.role)) return true;
  const before = tokens[at - 1];
  if (
    token.capital ||
    token.word.list === "core" ||
    before?.role === "article" ||
    before?.role === "preposition" ||
    before?.role === "possessive"
  )
    return false;
  if (/..ed$/.test(token.key) || IRREGULAR_PAST.has(token.key))
    return !before?.quantity || before.quantity.unit !== undefined;
  const next = tokens[at + 1];
  const takesObject =
    next !== undefined && (next.isValue || next.role === "article" || next.absorbed || next.role === "possessive");
  return (
    /[^s]s$/.test(token.key) &&
    !before?.quantity &&
    (takesObject ||
      before?.role === "pronoun" ||
      (before?.capital === true &&
        tokens[at - 2]?.role === "article" &&
        /^(?:for|to)$/.test(next?.key ?? "") &&
        at <= 3))
  );
}

function startsClause(tokens: readonly Token[], from: number): boolean {
  for (let at = from; at < Math.min(tokens.length, from + 12); at++) {
    const token = tokens[at] as Token;
    if (token.role === "and" || token.role === "relative" || token.role === "condition" || /^[,;:]$/.test(token.key))
      return false;
    if (looksLikeVerb(tokens, at) && (token.role !== undefined || at - from < 5)) return true;
  }
  return false;
}

function gapBefore(tokens: readonly Token[], at: number, verbSeen: boolean): number {
  const token = tokens[at] as Token;
  const previous = tokens[at - 1];
  if (token.absorbed) return GAP.none;
  if (token.kind === "mark") {
    if (token.key === ";") return GAP.clause;
    const isDash = "-–".includes(token.key) && previous?.end !== token.start;
    return isDash || ",()—|·•".includes(token.key)
      ? GAP.comma
      : token.key === ":" || token.key === "/"
        ? GAP.preposition
        : GAP.none;
  }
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
      return token.key === "versus" || token.key === "vs" || token.key === "against" ? GAP.comma : GAP.preposition;
    default:
      return token.key === "nor" ? GAP.and : GAP.none;
  }
}

/** The "up" of "coming up" and the "down" of "write it down" point nowhere. */
function isParticle(tokens: readonly Token[], at: number): boolean {
  const [before, token, next] = [tokens[at - 1], tokens[at] as Token, tokens[at + 1]];
  if ((token.key !== "up" && token.key !== "down") || !before?.word) return false;
  if (
    /^(?:go|goes|going|gone|went|mov|trend|edg|tick|adjust|revis)/.test(before.key) ||
    (token.key === "down" && /^(?:came|com|bring|brought)/.test(before.key))
  )
    return false;
  if (before.role === "copula" || (!before.isContent && before.role !== "pronoun"))
    return next?.key === "for" && !tokens[at + 2]?.isValue;
  return (
    !/^(?:from|to|by)$/.test(next?.key ?? "") && (next?.quantity?.unit === undefined || next.quantity.unit === "times")
  );
}

/** Numbers the phrases and clauses of one sentence. */
export function markBreaks(tokens: readonly Token[]): void {
  let [phrase, clause, verbSeen] = [0, 0, false];
  for (let at = 0; at < tokens.length; at++) {
    const token = tokens[at] as Token;
    if (isParticle(tokens, at)) token.absorbed = true;
    if (token.absorbed) token.role = undefined;
    token.gap = at === 0 ? GAP.none : gapBefore(tokens, at, verbSeen);
    if (token.gap >= GAP.comma) phrase++;
    if (token.gap === GAP.clause) clause++;
    token.phrase = phrase;
    token.clause = clause;
    verbSeen ||= looksLikeVerb(tokens, at);
  }
}

/** Whether a line break only wraps a sentence, going by the line before it and the start of the next. */
export function isWrapped(line: string, next: string): boolean {
  if (!/[^\s.!?:;|]$/.test(line.slice(-1)) || /^(?:[-*•]\s|\(?\w{1,3}[.)]\s)/.test(next) || next === "") return false;
  if (/^[^:]{0,30}:\s/.test(next)) return false;
  return (
    /^\p{Ll}/u.test(next) ||
    /\b(?:not|no|the|an?|of|to|and|or|is|are|was|has|by|in|for)$/.test(line.slice(-6)) ||
    line.length >= 60
  );
}
