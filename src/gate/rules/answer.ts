import { areOpposites, likeness } from "../binding/passages/match.js";
import { negationsOf } from "../binding/passages/negation.js";
import { PARTIES } from "../binding/passages/parties.js";
import type { Answer, Statement } from "../draft/statements.js";
import { type Finding, finding, type Reading } from "../findings.js";
import type { Token } from "../values/token.js";

const ASKS_YES_OR_NO = /^(?:copula|auxiliary|must|should|may|will)$/;
const SAYS_OTHERWISE = new Set(["polarity-mismatch", "misattributed-value", "false-comparison", "false-tally"]);

/** The last yes-or-no question in the text, as tokens. */
export function yesOrNoQuestion(statements: readonly Statement[]): Statement | undefined {
  return statements.findLast(({ tokens }) =>
    tokens.some((token, at) => ASKS_YES_OR_NO.test(token.role ?? "") && (at === 0 || tokens[at - 1]?.key === ",")),
  );
}

/** What the evidence makes of the question read as a statement: true, false, or undefined if it cannot say. */
export function truthOf({ findings, traces }: Reading): boolean | undefined {
  if (findings.length === 0) return traces.length > 1 ? true : undefined;
  return findings.every((one) => SAYS_OTHERWISE.has(one.class)) && findings.length === 1 ? false : undefined;
}

const denies = (tokens: readonly Token[]): boolean =>
  negationsOf(tokens).some(({ strong }) => strong) || tokens.some(({ word }) => word?.negates);

/** What follows the answer is about another party, or about nothing that was asked. */
function isBesideThePoint(
  asked: readonly Token[],
  support: readonly Statement[],
  isInEvidence: (word: Token) => boolean,
): boolean {
  const said = support.flatMap(({ tokens }) => tokens);
  const isSaid = (word: Token): boolean => said.some((token) => likeness(token, word) > 0);
  const [party, subject] = [asked, said.filter(({ isContent }) => isContent)].map(([first]) =>
    first?.capital && PARTIES.has(first.key) ? first : undefined,
  );
  const topics = asked.filter((word) => word.word && !word.capital);
  return (
    (party !== undefined && subject !== undefined && !isSaid(party)) ||
    (!topics.some(isSaid) && !topics.some(isInEvidence) && topics.length > 0)
  );
}

/** A bare "Yes" or "No" must agree with the evidence, or else with the bound statements that follow it. */
export function checkAnswer(
  answer: Answer,
  truth: boolean | undefined,
  question: readonly Token[],
  support: readonly Statement[],
  isInEvidence: (word: Token) => boolean,
): Finding[] {
  const asked = question.filter((token) => token.isContent && !token.word?.list);
  const opening = support[0]?.tokens.filter(({ clause }) => clause === 0) ?? [];
  const repeated = asked.filter((word) => opening.some((token) => likeness(token, word) > 0));
  const predicate = asked.at(-1);
  const isTakenUp = predicate !== undefined && repeated.includes(predicate) && repeated.length * 2 >= asked.length;
  const isReversed = asked.some((word) => opening.some((token) => areOpposites(token, word)));
  const isDenied = denies(opening) !== denies(question);
  const hasLimit = support.some(
    ({ tokens }) =>
      negationsOf(tokens).length > 0 ||
      tokens.some((token) => token.bound || token.role === "must" || token.role === "contrast"),
  );
  const contradicts = answer.isYes
    ? (isTakenUp && isDenied) || (isReversed && !isDenied && !isTakenUp)
    : (isTakenUp || repeated.some((word) => !word.capital && !word.isValue)) &&
      !isDenied &&
      !hasLimit &&
      !isReversed &&
      opening.some(({ role }) => role !== undefined) &&
      (isTakenUp || !opening.some(({ isValue }) => isValue));
  const state = question.findLast(
    (token, at) =>
      token.isContent &&
      /ed$|^(?:paid|sent|met|done)$/.test(token.key) &&
      !question[at + 1]?.isContent &&
      /^(?:copula|auxiliary)$/.test(question[0]?.role ?? ""),
  );
  const isStateSaid =
    !answer.isYes ||
    !state ||
    support.some(({ tokens }) =>
      tokens.some(
        (token) =>
          likeness(token, state) > 0 || token.word?.cues.includes(state.term) || state.word?.cues.includes(token.term),
      ),
    );
  const isSound =
    truth === undefined
      ? support.length > 0 &&
        !contradicts &&
        isStateSaid &&
        !(answer.isYes && isBesideThePoint(asked, support, isInEvidence))
      : truth === answer.isYes;
  const reason =
    truth === undefined ? "No bound statement bears this answer out." : "The evidence gives the opposite answer.";
  return isSound ? [] : [finding("unsupported-answer", answer, () => reason)];
}
