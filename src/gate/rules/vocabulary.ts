import { differInPrefix, matches } from "../binding/passages/match.js";
import type { Statement } from "../draft/statements.js";
import { type Finding, type FindingClass, finding, type Reading } from "../findings.js";
import { HONORIFICS } from "../rulebook/grammar.js";
import { verbOfClause } from "../values/sentences.js";
import type { Token } from "../values/token.js";
import { around, hasKey, wordsLike } from "../values/token-queries.js";
import { isPredicate } from "./predicate.js";

/** Beside a value, these would say that it is a limit or that it is in order. */
const JUDGES = wordsLike("max* min* safe* normal* recommended* approved* allowed* legal* correct* final* guaranteed*");
const INFLECTED = /(?:s|ing|ed|ly)$/;
/** In tokens, from a label's word to its colon. */
const LABEL_REACH = 3;

function isName({ tokens, leads, block, framing }: Statement, at: number): boolean {
  const token = tokens[at] as Token;
  // A signature is a person's, unless it has a word such as "Team".
  if (framing?.kind === "signature") return !tokens.some(({ word }) => word?.list === "extended");
  if (!token.capital || token.word?.list || (framing && at === 0)) return false;
  if (framing?.kind === "greeting") return true;
  if (leads || hasKey(around(tokens, at, 0, LABEL_REACH), ":")) return false;
  return at === 0 ? !INFLECTED.test(token.key) : tokens[at - 1]?.key !== ":" || block.kind === "row";
}

/** In "Bearing has 48", a word with no article owns a figure, so it is a name even if the rulebook lists it. */
function ownsFigure({ tokens: [owner, verb, figure] }: Statement, at: number): boolean {
  return at === 0 && !owner?.role && (verb?.key === "has" || verb?.key === "owes") && figure?.isValue === true;
}

/** The "overdue" of "Is the account overdue?" is the very thing that needs evidence. */
function isWhatIsAsked(asked: Token, question: readonly Token[]): boolean {
  return question[0]?.role === "copula" && asked === question.at(-2) && !question.at(-3)?.role;
}

/** The word's clause binds a fact, or the word is its subject and another clause does. */
function isBesideFact(tokens: readonly Token[], at: number, { factual }: Reading): boolean {
  const { clause } = tokens[at] as Token;
  if (tokens.some((other) => other.clause === clause && factual.has(other.phrase))) return true;
  return factual.size > 0 && at < verbOfClause(tokens, clause);
}

/** The question's words may be echoed beside a fact, but cannot be the fact, nor say whose it is. */
function echoesQuestion(
  { tokens, leads, framing }: Statement,
  reading: Reading,
  at: number,
  question: readonly Token[],
): boolean {
  const token = tokens[at] as Token;
  const asked = question.find((other) => other.word && matches(token, other) && !differInPrefix(token, other));
  if (!asked || token.role === "vague") return false;
  const isAskedName = asked.capital && token.capital && asked !== question[0];
  if (isAskedName) return false;
  if (leads || framing) return true;
  if (isWhatIsAsked(asked, question) || isPredicate(tokens, at) || JUDGES.has(token.key)) return false;
  return (!token.role || token.role === "sequence") && isBesideFact(tokens, at, reading);
}

function classOfUnknownWord({ framing, leads }: Statement, { factual, traces }: Reading): FindingClass {
  if (framing) return "vocab-ungrounded";
  return factual.size > 0 || traces.length > 0 || leads ? "fact-adjacent" : "unsupported-claim";
}

function findingOn(statement: Statement, reading: Reading, at: number): Finding {
  const token = statement.tokens[at] as Token;
  const { kind, role, word, text } = token;
  if (kind === "id" || kind === "link") return finding("unfetched-identifier", token, () => `${text} was not fetched.`);
  if (token.isValue || role === "vague")
    return finding("unsupported-value", token, () => `"${text}" is not in the evidence.`);
  if (ownsFigure(statement, at)) return finding("invented-name", token, () => `The evidence has no "${text}".`);
  if (word?.list && (statement.framing || !isPredicate(statement.tokens, at)))
    return finding("vocab-extended", token, () => `"${text}" is a neutral word that the evidence does not use.`);
  if (isName(statement, at)) return finding("invented-name", token, () => `The evidence has no "${text}".`);
  return finding(classOfUnknownWord(statement, reading), token, () => `Nothing in the evidence says "${text}".`);
}

/** What cannot be read, and a "yes", have rules of their own. */
const needsEvidence = (token: Token): boolean =>
  token.isContent && token.kind !== "unreadable" && token.role !== "answer" && !HONORIFICS.has(token.key);

/** Bindings consume words. Each one left over must be in the rulebook or the question. */
export function checkVocabulary(statement: Statement, reading: Reading, question: readonly Token[]): Finding[] {
  const { tokens, framing } = statement;
  const findings: Finding[] = [];
  for (let at = framing?.opening ?? 0; at < tokens.length; at++) {
    if (reading.known[at] || !needsEvidence(tokens[at] as Token)) continue;
    if (!echoesQuestion(statement, reading, at, question)) findings.push(findingOn(statement, reading, at));
  }
  return findings;
}
