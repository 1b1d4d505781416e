import type { Span } from "../findings.js";
import { wordSet } from "../rulebook/grammar.js";
import type { Token } from "../values/token.js";
import { isOneOf } from "../values/token-queries.js";

/** A "Yes" or a "No" that opens a sentence. */
export interface Answer extends Span {
  readonly isYes: boolean;
  /** How many tokens it takes, with the mark after it. */
  readonly tokens: number;
}

const ANSWERS = wordSet("yes no partly partially");
const AFTER_NOT = wordSet("yet quite entirely exactly currently fully always necessarily");
const ENDS_ANSWER = wordSet(", . ! : ; — –");
const LONGEST_REMARK = 5;

function saysNothing(token: Token): boolean {
  if (token.isValue || token.capital) return false;
  return !token.isContent || token.word?.list !== undefined || token.key.endsWith("ly");
}

/** A whole sentence such as "Not at the moment." */
const isRemark = (tokens: readonly Token[]): boolean =>
  tokens[0]?.key === "not" && tokens.length <= LONGEST_REMARK && tokens.slice(1).every(saysNothing);

/** How many tokens the opening "Yes", "Not yet" or "Not all of them" takes, if there is one. */
function answerLength([first, second, third, fourth]: readonly Token[]): number {
  if (first?.key !== "not") return isOneOf(first, ANSWERS) ? 1 : 0;
  if (second?.role === "universal") return third?.key === "of" && fourth?.key === "them" ? 4 : 2;
  return isOneOf(second, AFTER_NOT) ? 2 : 0;
}

export function answerOf(tokens: readonly Token[]): Answer | undefined {
  const [first] = tokens;
  if (!first) return undefined;
  if (isRemark(tokens)) return { start: first.start, end: first.end, isYes: false, tokens: tokens.length };
  // "No, not yet."
  const echo = first.key === "no" && tokens[2]?.key === "not" ? answerOf(tokens.slice(2)) : undefined;
  if (echo) return { ...echo, start: first.start, tokens: echo.tokens + 2 };
  const length = answerLength(tokens);
  if (length === 0) return undefined;
  const { end } = tokens[length - 1] as Token;
  const next = tokens[length];
  const standsAlone = !next || ENDS_ANSWER.has(next.key) || (next.key === "-" && next.start > end);
  return standsAlone ? { start: first.start, end, isYes: first.key === "yes", tokens: length + 1 } : undefined;
}
