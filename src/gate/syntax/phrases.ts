import { itemAt } from "../lists.js";
import { wordSet } from "../rulebook/grammar.js";
import type { Token } from "../values/token.js";
import { roleSet } from "../values/token-queries.js";
import { markVerbs } from "./verbs.js";

/** The tokens from one comma, bracket or conjunction up to the next. */
export interface Phrase {
  readonly from: number;
  readonly to: number;
  /** The last of the marks and conjunctions that open it: the "and" of ", and". */
  readonly opener: Token | undefined;
  readonly afterComma: boolean;
  readonly verb: Token | undefined;
}

const PAUSES = wordSet(", ; ( ) — | · •");
const DASHES = wordSet("- –");
const LEADS_TO_FIGURE = wordSet("from to by");
const LONGEST_LABEL = 3;
const JOINS = roleSet("and", "contrast", "cause", "condition", "relative");

/** The "up" of "coming up" and the "down" of "write it down" point nowhere. */
function isParticle(tokens: readonly Token[], at: number): boolean {
  const { key } = tokens[at] as Token;
  if (key !== "up" && key !== "down") return false;
  const [before, next] = [tokens[at - 1], tokens[at + 1]];
  if (!before?.word || before.is("moving")) return next?.key === "to" && !tokens[at + 2]?.quantity;
  const followsGrammar = before.role === "copula" || (!before.isContent && before.role !== "pronoun");
  // "Is up for renewal".
  if (followsGrammar) return next?.key === "for" && !tokens[at + 2]?.isValue;
  const unit = next?.quantity?.unit;
  return !LEADS_TO_FIGURE.has(next?.key ?? "") && (unit === undefined || unit === "times");
}

/** "Is out of service" and "is off contract". */
function deniesWhatFollows({ key }: Token, previous: Token | undefined, next: Token | undefined): boolean {
  // "Advised against giving it".
  if (key === "against") return previous?.word?.form !== undefined && next?.word?.form === "ing";
  const denies = key === "out" ? next?.key === "of" : key === "off" && next?.isContent === true && !next.isValue;
  return denies && (previous?.role === "copula" || previous?.is("adverb") === true);
}

/** "That" also points, "so" also intensifies, and "provided" is also a verb. */
function joins({ key, role }: Token, previous: Token | undefined, next: Token | undefined): boolean {
  if (key === "that")
    return previous?.isContent === true && previous.role !== "sequence" && next !== undefined && next.kind !== "mark";
  if (key === "provided") return previous?.role !== "copula" && next?.role !== "preposition" && next?.kind !== "mark";
  return JOINS.has(role) || key === "nor";
}

function opensPhrase(token: Token, previous: Token | undefined, next: Token | undefined): boolean {
  if (token.absorbed) return false;
  // Only a cell has a full stop with more to come.
  if (token.key === "." && next?.capital && previous?.isContent && !previous.capital) return true;
  if (token.kind === "mark") return PAUSES.has(token.key) || (DASHES.has(token.key) && previous?.end !== token.start);
  if (token.is("versus") || (token.role === "sequence" && next?.is("subject"))) return true;
  if (joins(token, previous, next)) return true;
  if (JOINS.has(token.role)) token.recast(token.key === "that" ? "demonstrative" : undefined);
  return false;
}

/** A colon ends a label, unless a sentence stands before it. */
function endsClause(tokens: readonly Token[], from: number, colon: number): boolean {
  const before = tokens.slice(from, colon);
  if (tokens[colon + 1]?.is("subject") && before.length > 1) return true;
  return before.some(
    (token) =>
      token.role === "copula" ||
      token.role === "auxiliary" ||
      token.is("subject") ||
      (token.word?.form && token.at > from && !token.capital && before.length > LONGEST_LABEL),
  );
}

/** Numbers the groups of one phrase, and gives each token the preposition that its group opens with. */
export function markGroups(tokens: readonly Token[], from: number, to: number, first: number): number {
  let group = first;
  let lead: Token | undefined;
  for (let at = from; at < to; at++) {
    const token = tokens[at] as Token;
    const isLead = token.role === "preposition" || token.role === "sequence" || token.role === "than";
    if (isLead || token.verb || token.key === ":" || itemAt(tokens, at - 1)?.verb) {
      group++;
      lead = isLead ? token : undefined;
    }
    token.group = group;
    token.lead = lead;
  }
  return group + 1;
}

function finiteIn(tokens: readonly Token[], from: number, to: number): Token | undefined {
  for (let at = from; at < to; at++) if (tokens[at]?.verb === "finite") return tokens[at];
  return undefined;
}

/** Where a second clause starts with no word to mark it: "who resigns | must repay", "says | it has none". */
function secondClauseAt(tokens: readonly Token[], body: number, to: number): number | undefined {
  const first = finiteIn(tokens, body, to);
  const second = first && finiteIn(tokens, first.at + 1, to);
  if (!first || !second) return undefined;
  if (first.is("reporting")) return first.at + 1;
  return itemAt(tokens, body - 1)?.role === "relative" ? second.at : undefined;
}

/** Cuts a sentence into phrases, and marks each token with its place, its phrase and whether it is a verb. */
export function readPhrases(tokens: readonly Token[]): Phrase[] {
  const phrases: Phrase[] = [];
  let [from, body, group, depth] = [0, 0, 0, 0];
  const push = (to: number): void => {
    group = markGroups(tokens, from, to, group);
    for (let at = from; at < to; at++) (tokens[at] as Token).phrase = phrases.length;
    const opener = body > from ? tokens[body - 1] : undefined;
    const verb = finiteIn(tokens, from, to);
    phrases.push({ from, to, opener, afterComma: tokens[from]?.key === ",", verb });
    from = to;
  };
  const close = (to: number): void => {
    markVerbs(tokens, body, to);
    const second = secondClauseAt(tokens, body, to);
    if (second !== undefined) push(second);
    push(to);
  };
  for (const [at, token] of tokens.entries()) {
    const previous = itemAt(tokens, at - 1);
    token.at = at;
    if (token.absorbed || isParticle(tokens, at)) token.absorb();
    if (deniesWhatFollows(token, previous, tokens[at + 1])) token.recast("negator");
    if (token.key === "but" && tokens.slice(Math.max(body, at - 2), at).some(({ role }) => role === "universal")) {
      token.key = "except";
      token.recast("condition");
    }
    if (opensPhrase(token, previous, tokens[at + 1]) || (token.key === ":" && endsClause(tokens, body, at))) {
      if (at > body) close(at);
      body = at + 1;
    }
    if (token.key === ")") depth = Math.max(0, depth - 1);
    token.inBrackets = depth > 0;
    if (token.key === "(") depth++;
  }
  if (tokens.length > from) close(tokens.length);
  return phrases;
}
