/** A bare "Yes", "No" or name takes its meaning from the question, and is checked against that. */
import { isIn } from "../claims/alignment.js";
import { intersect, selectRows } from "../claims/mention.js";
import type { Reading } from "../claims/reading.js";
import type { Answer } from "../draft/answer.js";
import type { Statement } from "../draft/statements.js";
import { termAffinity } from "../evidence/word-index.js";
import { type Finding, untraced, withholds } from "../findings.js";
import { rowsFitting } from "../places/counts.js";
import { AFFINITY } from "../rulebook/affinity.js";
import { VERBAL_ROLES } from "../rulebook/grammar.js";
import type { Token } from "../values/token.js";
import { roleSet } from "../values/token-queries.js";
import { evaluate } from "./evaluate.js";
import { type Ledger, Session } from "./ledger.js";

const LIMITING = roleSet("only", "must", "contrast", "condition", "sequence", "higher", "lower");

export const asksYesOrNo = ({ tokens }: Statement): boolean =>
  tokens.some(
    ({ role }, at) =>
      VERBAL_ROLES.has(role) && (at === 0 || tokens[at - 1]?.kind === "mark" || tokens[at - 1]?.role === "and"),
  );

/** What the rows make of the question read as a statement, if it asks for the state of one of them. */
function truthOf({ findings, reading, factual }: Ledger): boolean | undefined {
  const [fault, other] = findings.filter(withholds);
  const asks = reading.mentions.some((mention) =>
    mention.options.some(
      ({ field }) =>
        !mention.isLoose &&
        (mention.kind === "state" || field.heading.own.has("outcome")) &&
        selectRows(field.relation, mention.frames[0]?.mentions ?? [], reading.facts.joins, mention).length === 1,
    ),
  );
  if (!asks || other || reading.tokens.some((token) => token.is("open-ended"))) return undefined;
  if (fault) return fault.certainty === "refuted" ? false : undefined;
  return factual.size > 0 ? true : undefined;
}

const denies = (token: Token): boolean => token.role === "negator" || token.is("denying") || token.is("switched-off");

/** Whether the first clause after the answer takes up what was asked, and says that it is so. */
function echoOf(question: Statement, opening: readonly Token[]): boolean | undefined {
  const asked = question.tokens.filter((token) => token.word && token.isContent && !token.word.list && !token.capital);
  const key = asked.findLast((token) => token.verb) ?? asked.at(-1);
  const echo =
    key && opening.find((token) => ![AFFINITY.none, AFFINITY.cue as number].includes(termAffinity(token, key)));
  if (!echo) return undefined;
  const isOpposite = termAffinity(echo, key) === AFFINITY.opposite && !denies(key) && !denies(echo);
  // The "without" of "an MRI without contrast is approved" denies something else.
  const turns = (token: Token): boolean =>
    denies(token) && (token.role !== "negator" || !(token.lead || token.key === "without") || echo.negator === token);
  return ([...opening, ...question.tokens].filter(turns).length + Number(isOpposite)) % 2 === 0;
}

/** It could be why the answer is no. */
const setsLimit = (token: Token): boolean =>
  denies(token) ||
  !!(token.word?.negates ?? token.bound) ||
  LIMITING.has(token.role) ||
  token.is("unfinished") ||
  token.is("failed") ||
  token.is("obliging");

/** The statements are about another party than the question, or share no word with it and give no value. */
function isBesideThePoint(asked: Reading, support: readonly Reading[]): boolean {
  const said = support.flatMap(({ tokens }) => tokens);
  const partyOf = ({ statement }: Reading): Token | undefined =>
    statement.clauses[0]?.content.find((token) => token.is("party") && token.capital && token.at <= 3);
  const [party, other] = [partyOf(asked), partyOf(support[0] as Reading)];
  if (party && other && !isIn(party, said)) return true;
  const words = asked.tokens.filter((token) => token.word && token.isContent && !token.word.list);
  const isShared = (token: Token): boolean =>
    isIn(token, said) || support.some(({ links }) => links.some((link) => link && isIn(token, link.sentence.tokens)));
  return (
    words.length > 1 && !words.some(isShared) && !said.some(({ isValue }) => isValue) && asked.facts.fields.length === 0
  );
}

/** `asked` is the question evaluated as a statement, and `support` the sound statements from the answer on. */
export function checkAnswer(answer: Answer, asked: Ledger | undefined, support: readonly Reading[]): Finding[] {
  const refuse = (reason: string): Finding[] => [untraced("unsupported-answer", answer, () => reason)];
  const truth = asked && truthOf(asked);
  if (truth !== undefined) return truth === answer.isYes ? [] : refuse("The cells give the opposite answer.");
  const [first] = support;
  if (!first) return refuse("No bound statement bears this answer out.");
  const question = asked?.reading.statement;
  const { tokens: opening = [], finite } = first.statement.clauses[0] ?? {};
  if (answer.isYes && asked && isBesideThePoint(asked.reading, support))
    return refuse("The statement after it is about something else.");
  const echo = question && finite && echoOf(question, opening);
  const asksIfDone = question?.tokens.some((token) => token.is("completing") && token.word?.form === "past");
  const saysNo = (token: Token): boolean =>
    (token.role === "negator" && !token.lead && token.key !== "without") || (!!asksIfDone && token.is("unfinished"));
  const isAboutOther = (token: Token): boolean =>
    (token.isValue || token.isName) && !first.tokens.some(({ key }) => key === token.key);
  const isBorneOut = answer.isYes
    ? (echo ?? !opening.some(saysNo))
    : echo !== true || question?.tokens.some(isAboutOther) || first.tokens.some(setsLimit);
  return isBorneOut ? [] : refuse("The statement after it gives the opposite answer.");
}

/** "Avon and Bure." claims of those rows all that the question asks for. */
export function checkNamesGiven({ mentions, statement }: Reading, asked: Reading): Finding[] {
  const names = mentions.filter(({ binds }) => binds);
  const about = asked.open.at(-1)?.mentions.filter(({ isNaming }) => isNaming) ?? [];
  asked.frames.fill(names.map((name) => ({ mentions: [...about, name] })));
  const { findings } = evaluate(asked, new Session(undefined), undefined);
  const fit = names.every(({ options }) =>
    options.some(({ field, rows }) => intersect(rows, rowsFitting(field.relation, asked.mentions, asked)).length > 0),
  );
  const isOutranked = findings.some(
    (finding) => finding.class === "false-comparison" || finding.class === "incomplete-result",
  );
  return fit && !isOutranked
    ? []
    : [untraced("unsupported-answer", statement, () => "The rows do not show that this is what was asked for.")];
}
