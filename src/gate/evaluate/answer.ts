/** A bare "Yes" or "No" must agree with the evidence, or else with the bound statements that follow it. */
import type { Reading } from "../claims/reading.js";
import type { Answer } from "../draft/answer.js";
import type { Statement } from "../draft/statements.js";
import { termAffinity } from "../evidence/word-index.js";
import { type Finding, untraced, withholds } from "../findings.js";
import { AFFINITY } from "../rulebook/affinity.js";
import { VERBAL_ROLES } from "../rulebook/grammar.js";
import type { Token } from "../values/token.js";
import type { Ledger } from "./ledger.js";

export const asksYesOrNo = ({ tokens }: Statement): boolean =>
  tokens.some(
    ({ role }, at) =>
      VERBAL_ROLES.has(role) && (at === 0 || tokens[at - 1]?.kind === "mark" || tokens[at - 1]?.role === "and"),
  );

/** What the rows make of the question read as a statement. */
function truthOf({ findings, reading, factual }: Ledger): boolean | undefined {
  const faults = findings.filter(withholds);
  const isOpenEnded = reading.tokens.some((token) => token.is("open-ended"));
  const asks = reading.mentions.some(
    ({ kind, isLoose, options }) =>
      !isLoose && (kind === "state" || options.some(({ field }) => field.heading.own.has("outcome"))),
  );
  if (isOpenEnded || !asks || faults.length > 1) return undefined;
  if (!faults[0]) return factual.size > 0 ? true : undefined;
  return faults[0].certainty === "refuted" ? false : undefined;
}

const denies = (token: Token): boolean => token.role === "negator" || token.is("denying") || token.is("switched-off");

/** Whether the first clause after the answer takes up what was asked, and says that it is so. */
function echoOf(question: Statement, { tokens, statement }: Reading): boolean | undefined {
  const opening = tokens.filter(({ clause }) => clause === 0);
  const asked = question.tokens.filter((token) => token.word && token.isContent && !token.word.list && !token.capital);
  const key = asked.findLast((token) => token.verb) ?? asked.at(-1);
  const affinity =
    key &&
    opening.map((token) => termAffinity(token, key)).find((found) => found !== AFFINITY.none && found !== AFFINITY.cue);
  if (!affinity || !statement.clauses[0]?.finite) return undefined;
  const denials =
    opening.filter(denies).length +
    question.tokens.filter(denies).length +
    Number(
      affinity === AFFINITY.opposite &&
        !denies(key) &&
        !opening.some((token) => denies(token) && termAffinity(token, key) < 0),
    );
  return denials % 2 === 0;
}

/** Something in a statement could be why the answer is no. */
const setsLimit = ({ tokens }: Reading): boolean =>
  tokens.some(
    (token) =>
      denies(token) ||
      token.word?.negates ||
      token.bound ||
      token.role === "only" ||
      token.role === "must" ||
      token.role === "contrast" ||
      token.role === "condition" ||
      token.role === "sequence" ||
      token.role === "higher" ||
      token.role === "lower" ||
      token.is("unfinished") ||
      token.is("obliging"),
  );

/** `asked` is the question evaluated as a statement, and `support` the sound statements from the answer on. */
export function checkAnswer(answer: Answer, asked: Ledger | undefined, support: readonly Reading[]): Finding[] {
  const refuse = (reason: string): Finding[] => [untraced("unsupported-answer", answer, () => reason)];
  const truth = asked && truthOf(asked);
  if (truth !== undefined) return truth === answer.isYes ? [] : refuse("The cells give the opposite answer.");
  const [first] = support;
  if (!first) return refuse("No bound statement bears this answer out.");
  const question = asked?.reading.statement;
  const echo = question && echoOf(question, first);
  const hasOtherValue = question?.tokens.some(
    (token) => (token.isValue || token.isName) && !first.tokens.some((other) => other.key === token.key),
  );
  const opening = first.statement.clauses[0]?.tokens ?? [];
  const isBorneOut = answer.isYes
    ? (echo ?? !opening.some((token) => (token.role === "negator" && !token.lead) || token.is("unfinished")))
    : echo !== true || hasOtherValue || setsLimit(first);
  return isBorneOut ? [] : refuse("The statement after it gives the opposite answer.");
}
