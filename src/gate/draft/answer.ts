import type { Span } from "../findings.js";
import { VERBAL_ROLES, wordSet } from "../rulebook/grammar.js";
import type { Token } from "../values/token.js";

/** A "Yes" or a "No" that opens a sentence. */
export interface Answer extends Span {
  readonly isYes: boolean;
  /** How many tokens it takes, with the mark after it. */
  readonly tokens: number;
}

const ENDS_ANSWER = wordSet(", . ! : ; — –");
const LONGEST_REMARK = 5;

function saysNothing(token: Token): boolean {
  if (token.isValue || token.capital) return false;
  return !token.isContent || token.word?.list !== undefined || token.key.endsWith("ly");
}

/** A whole sentence such as "Not at the moment." or "Unfortunately not." */
function isRemark(tokens: readonly Token[]): boolean {
  const [first, ...rest] = tokens;
  const opens = first?.key === "not" || (first?.key.endsWith("ly") && rest[0]?.key === "not");
  return opens === true && tokens.length <= LONGEST_REMARK && rest.every(saysNothing);
}

/** "It is." and "They haven't." */
function shortAnswerLength(tokens: readonly Token[]): number {
  const [subject, verb, third] = tokens;
  if (!subject?.is("subject") || !VERBAL_ROLES.has(verb?.role)) return 0;
  return third?.key === "not" ? 3 : 2;
}

/** How many tokens the opening "Yes", "Not yet" or "Not all of them" takes, if there is one. */
function answerLength(tokens: readonly Token[]): number {
  const [first, second, third, fourth] = tokens;
  if (first?.key !== "not") return first?.is("assenting") ? 1 : shortAnswerLength(tokens);
  if (second?.role === "universal") return third?.key === "of" && fourth?.key === "them" ? 4 : 2;
  return second?.is("after-not") ? 2 : 0;
}

const isYes = (tokens: readonly Token[]): boolean =>
  !tokens.some((token) => token.role === "negator" || token.key === "nope" || token.is("partial"));

export function answerOf(tokens: readonly Token[]): Answer | undefined {
  const [first] = tokens;
  if (!first) return undefined;
  if (isRemark(tokens)) return { start: first.start, end: first.end, isYes: false, tokens: tokens.length };
  // "No, not yet." and "Yes, it is."
  const echo = first.is("assenting") && tokens[1]?.kind === "mark" ? answerOf(tokens.slice(2)) : undefined;
  if (echo?.isYes === isYes([first])) return { ...echo, start: first.start, tokens: echo.tokens + 2 };
  const length = answerLength(tokens);
  if (length === 0) return undefined;
  const { end } = tokens[length - 1] as Token;
  const next = tokens[length];
  if (next?.key === ":" && first.is("subject")) return undefined;
  const standsAlone = !next || ENDS_ANSWER.has(next.key) || (next.key === "-" && next.start > end);
  return standsAlone
    ? { start: first.start, end, isYes: isYes(tokens.slice(0, length)), tokens: length + 1 }
    : undefined;
}
