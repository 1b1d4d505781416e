import { negationsOf } from "../binding/passages/negation.js";
import type { Answer, Statement } from "../draft/statements.js";
import { type Finding, finding } from "../findings.js";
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
export function truthOf(findings: readonly Finding[], statesFact: boolean): boolean | undefined {
  if (findings.length === 0) return statesFact ? true : undefined;
  return findings.every((one) => SAYS_OTHERWISE.has(one.class)) ? false : undefined;
}

const denies = (tokens: readonly Token[]): boolean =>
  negationsOf(tokens).some(({ strong }) => strong) || tokens.some(({ word }) => word?.negates);

/** A bare "Yes" or "No" must agree with the evidence, or else with a bound clause that takes up the question. */
export function checkAnswer(
  answer: Answer,
  truth: boolean | undefined,
  question: readonly Token[],
  support: readonly Statement[],
): Finding[] {
  const asked = new Set(question.filter((token) => token.isContent).map(({ term }) => term));
  const takesUp = (tokens: readonly Token[]): boolean =>
    tokens.some(
      (token) =>
        token.isContent && (asked.has(token.term) || token.word?.synonyms.some((synonym) => asked.has(synonym))),
    );
  const opening = support[0]?.tokens.filter(({ clause }) => clause === 0) ?? [];
  const limits = support.some(
    ({ tokens }) =>
      negationsOf(tokens).length > 0 ||
      tokens.some(
        (token) =>
          token.word?.negates ||
          token.bound ||
          token.role === "must" ||
          token.word?.antonyms.some((antonym) => asked.has(antonym)),
      ),
  );
  const agrees = answer.isYes ? !(denies(opening) && takesUp(opening)) || denies(question) : limits;
  const isSound =
    truth === undefined
      ? agrees &&
        (asked.size === 0 ? answer.isYes && support.length > 0 : support.some(({ tokens }) => takesUp(tokens)))
      : truth === answer.isYes;
  return isSound
    ? []
    : [
        finding("unsupported-answer", answer, () =>
          truth === undefined ? "No bound statement bears this answer out." : "The evidence gives the opposite answer.",
        ),
      ];
}
