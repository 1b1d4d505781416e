import { areOpposites, isRepeatedBy } from "../binding/passages/match.js";
import { hasDenial, negationsOf } from "../binding/passages/negation.js";
import { PARTIES } from "../binding/passages/parties.js";
import type { Answer } from "../draft/answer.js";
import type { Statement } from "../draft/statements.js";
import { type Finding, type FindingClass, finding, type Reading } from "../findings.js";
import { VERBAL_ROLES, wordSet } from "../rulebook/grammar.js";
import type { Token } from "../values/token.js";
import { hasWord, isContent, isValue, roleSet } from "../values/token-queries.js";

const SAYS_OTHERWISE: ReadonlySet<FindingClass> = new Set([
  "polarity-mismatch",
  "misattributed-value",
  "false-comparison",
  "false-tally",
]);
/** These ask about no one row. */
const OPEN_ENDED = wordSet("any anyone anything or");
const ASKS_ABOUT_STATE = roleSet("copula", "auxiliary");
const IRREGULAR_STATES = wordSet("paid sent met done");

const asksYesOrNo = ({ tokens }: Statement): boolean =>
  tokens.some(({ role }, at) => VERBAL_ROLES.has(role) && (at === 0 || tokens[at - 1]?.key === ","));

/** The last yes-or-no question among the statements, if one row could settle it. */
export function yesOrNoQuestion(statements: readonly Statement[]): Statement | undefined {
  const asked = statements.findLast(asksYesOrNo);
  return asked && !hasWord(asked.tokens, OPEN_ENDED) ? asked : undefined;
}

/** What the evidence makes of the question read as a statement: true, false, or undefined if it cannot say. */
export function truthOf({ findings, traces, known }: Reading): boolean | undefined {
  const [fault] = findings;
  if (findings.length > 1 || !known.every(Boolean)) return undefined;
  if (!fault) return traces.length > 1 ? true : undefined;
  return SAYS_OTHERWISE.has(fault.class) ? false : undefined;
}

const denies = (tokens: readonly Token[]): boolean => hasDenial(tokens) || tokens.some(({ word }) => word?.negates);
const tellingWords = (question: readonly Token[]): Token[] =>
  question.filter((token) => token.isContent && !token.word?.list);
const isNamedParty = (token: Token | undefined): token is Token => token?.capital === true && PARTIES.has(token.key);

function setsLimit({ tokens }: Statement): boolean {
  return (
    negationsOf(tokens).length > 0 || tokens.some(({ bound, role }) => bound || role === "must" || role === "contrast")
  );
}

/** The first clause after the answer says the opposite of it. */
function contradicts({ isYes }: Answer, question: readonly Token[], support: readonly Statement[]): boolean {
  const asked = tellingWords(question);
  const opening = support[0]?.tokens.filter(({ clause }) => clause === 0) ?? [];
  const repeated = asked.filter((word) => isRepeatedBy(word, opening));
  const isTakenUp = repeated.length > 0 && repeated.at(-1) === asked.at(-1) && repeated.length * 2 >= asked.length;
  const isReversed = asked.some((word) => opening.some((token) => areOpposites(token, word)));
  const isNegated = denies(opening) !== denies(question);
  if (isYes) return isTakenUp ? isNegated : isReversed && !isNegated;
  // A "No" is borne out by a denial, an opposite, a limit, or another figure than the one asked about.
  if (isNegated || isReversed || support.some(setsLimit) || !opening.some(({ role }) => role)) return false;
  return isTakenUp || (repeated.some((word) => !word.capital && !word.isValue) && !opening.some(isValue));
}

/** "Was it approved?" is not answered by saying that it was submitted. */
function leavesOutState(question: readonly Token[], said: readonly Token[]): boolean {
  if (!ASKS_ABOUT_STATE.has(question[0]?.role)) return false;
  const state = question.findLast(
    (token, at) =>
      token.isContent && (token.key.endsWith("ed") || IRREGULAR_STATES.has(token.key)) && !question[at + 1]?.isContent,
  );
  if (!state || isRepeatedBy(state, said)) return false;
  return !said.some(({ word, term }) => word?.cues.includes(state.term) || state.word?.cues.includes(term));
}

/** What follows the answer is about another party, or about nothing that was asked. */
function isBesideThePoint(
  question: readonly Token[],
  said: readonly Token[],
  isInEvidence: (word: Token) => boolean,
): boolean {
  const asked = tellingWords(question);
  const [party] = asked;
  if (isNamedParty(party) && isNamedParty(said.find(isContent)) && !isRepeatedBy(party, said)) return true;
  const topics = asked.filter(({ word, capital }) => word && !capital);
  return topics.length > 0 && !topics.some((word) => isRepeatedBy(word, said) || isInEvidence(word));
}

function isBorneOut(
  answer: Answer,
  question: readonly Token[],
  support: readonly Statement[],
  isInEvidence: (word: Token) => boolean,
): boolean {
  if (support.length === 0 || contradicts(answer, question, support)) return false;
  if (!answer.isYes) return true;
  const said = support.flatMap(({ tokens }) => tokens);
  return !leavesOutState(question, said) && !isBesideThePoint(question, said, isInEvidence);
}

/** A bare "Yes" or "No" must agree with the evidence, or else with the bound statements that follow it. */
export function checkAnswer(
  answer: Answer,
  truth: boolean | undefined,
  question: readonly Token[],
  support: readonly Statement[],
  isInEvidence: (word: Token) => boolean,
): Finding[] {
  const refuse = (reason: string): Finding[] => [finding("unsupported-answer", answer, () => reason)];
  if (truth !== undefined) return truth === answer.isYes ? [] : refuse("The evidence gives the opposite answer.");
  return isBorneOut(answer, question, support, isInEvidence) ? [] : refuse("No bound statement bears this answer out.");
}
