import type { Span } from "../findings.js";
import { VERBAL_ROLES, wordSet } from "../rulebook/grammar.js";
import { formOf } from "../syntax/verbs.js";
import type { Token } from "../values/token.js";

/** A "Yes" or a "No" that opens a sentence. */
export interface Answer extends Span {
  readonly isYes: boolean;
  /** How many tokens it takes, with the mark after it. */
  readonly tokens: number;
}

const ENDS_ANSWER = wordSet(", . ! : ; — –");
const JOINS_SUBJECT = wordSet("of and 's - ,");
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

export const asksHowMany = ({ tokens }: { readonly tokens: readonly Token[] }): boolean =>
  tokens.some(({ key }, at) => key === "many" && tokens[at - 1]?.key === "how");

/** The verb that opens a question, or a part of it, that asks for a "Yes" or a "No". */
export const invertedVerbIn = (tokens: readonly Token[]): Token | undefined =>
  tokens.find(
    ({ role }, at) =>
      VERBAL_ROLES.has(role) && (at === 0 || tokens[at - 1]?.kind === "mark" || tokens[at - 1]?.role === "and"),
  );

/** Where the predicate starts, among the words after the verb that opens a question. */
function predicateIn(words: readonly Token[], verb: Token): Token | undefined {
  const [first, ...rest] = words;
  if (first?.is("subject")) return rest[0];
  const form = verb.role === "copula" || verb.key.startsWith("ha") ? "past" : "base";
  const isVerb = (token: Token, at: number): boolean =>
    VERBAL_ROLES.has(token.role) ||
    (formOf(token) === form && !token.capital && !!words[at]?.isContent && !rest[at + 1]?.verb);
  const opensGroup = (token: Token, at: number): boolean =>
    !!words[at]?.isContent && !JOINS_SUBJECT.has(token.key) && !token.isContent;
  return rest.find(isVerb) ?? (verb.role === "copula" ? (rest.find(opensGroup) ?? rest.at(-1)) : undefined);
}

/** What "Yes" and "No" say in full: "the loan was approved" and "the loan was not approved". */
export function answersInFull(question: string, tokens: readonly Token[]): [yes: string, no: string] | undefined {
  const verb = invertedVerbIn(tokens);
  const words = tokens.filter(({ at, key }) => verb && at > verb.at && key !== "?");
  const predicate = verb && predicateIn(words, verb);
  if (!predicate || words.some((token) => token.is("open-ended") || token.role === "negator")) return undefined;
  const opening = `${question.slice(verb.end, predicate.start).trim()} ${verb.text.toLowerCase()}`;
  const rest = question.slice(predicate.start, words.at(-1)?.end);
  return [`${opening} ${rest}.`, `${opening} not ${rest}.`];
}
