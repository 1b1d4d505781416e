import { likeness } from "../binding/passages/match.js";
import type { Statement } from "../draft/statements.js";
import { type Finding, finding, type Reading } from "../findings.js";
import { HONORIFICS } from "../rulebook/grammar.js";
import { looksLikeVerb } from "../values/sentences.js";
import type { Token } from "../values/token.js";
import { isPredicate } from "./predicate.js";

const INTRODUCES =
  /^(?:here|below|(?:it|that) (?:depends|varies)|the following|this is (?:a|the) (?:summary|list|breakdown))\b/i;

/** Words that only report, or hand over to the next clause. */
const REPORTS =
  /^(?:show|say|said|note|find|found|see|look|check|list|mean|appl|happen|follow|want|like|need|know|ask|help|go|goes|come|depend|differ|var[yi]|detail|summary|breakdown|question)/;

/** Beside a value, these would say that it is a limit or that it is in order. */
const JUDGES = /^(?:max|min|safe|normal|recommended|approved|allowed|legal|correct|final|guaranteed)/;
const LONGEST_TITLE = 5;

function isName({ tokens, leads, block, framing }: Statement, at: number): boolean {
  const token = tokens[at] as Token;
  if (!token.capital || token.word?.list) return false;
  if (framing?.kind === "greeting") return true;
  const isLabel = leads || tokens.slice(at + 1, at + 4).some(({ key }) => key === ":");
  return at > 0
    ? !isLabel && (tokens[at - 1]?.key !== ":" || block.kind === "row")
    : !isLabel && !/(?:s|ing|ed|ly)$/.test(token.key);
}

/** The question's words may be echoed beside a fact, but cannot be the fact, nor say whose it is. */
function echoesQuestion(statement: Statement, reading: Reading, at: number, question: readonly Token[]): boolean {
  const { tokens } = statement;
  const token = tokens[at] as Token;
  const asked = question.find(
    (other) => other.word && likeness(token, other) > 0 && Boolean(other.word.negates) === Boolean(token.word?.negates),
  );
  if (!asked || token.role === "vague" || (asked.capital && token.capital && asked !== question[0])) return false;
  if (statement.leads || statement.framing) return true;
  // What a yes-or-no question asks about is the very thing that needs evidence.
  if (question[0]?.role === "copula" && asked === question.at(-2) && !question.at(-3)?.role) return false;
  if (isPredicate(tokens, at) || JUDGES.test(token.key)) return false;
  const isBound = tokens.some((other) => other.clause === token.clause && reading.factual.has(other.phrase));
  const verb = tokens.findIndex((other, index) => other.clause === token.clause && looksLikeVerb(tokens, index));
  return (!token.role || token.role === "sequence") && (isBound || (reading.factual.size > 0 && at < verb));
}

function wordFinding(statement: Statement, reading: Reading, at: number): Finding {
  const token = statement.tokens[at] as Token;
  const { framing } = statement;
  if (token.kind === "id" || token.kind === "link")
    return finding("unfetched-identifier", token, () => `${token.text} was not fetched.`);
  if (token.isValue || token.role === "vague")
    return finding("unsupported-value", token, () => `"${token.text}" is not in the evidence.`);
  if (token.word?.list && (framing || !isPredicate(statement.tokens, at)))
    return finding("vocab-extended", token, () => `"${token.text}" is a neutral word that the evidence does not use.`);
  const isOffice = framing?.kind === "signature" && statement.tokens.some(({ word }) => word?.list === "extended");
  if (!isOffice && (framing?.kind === "signature" || (isName(statement, at) && (at > 0 || !framing))))
    return finding("invented-name", token, () => `The evidence has no "${token.text}".`);
  const findingClass = framing
    ? "vocab-ungrounded"
    : reading.factual.size > 0 || reading.traces.length > 0 || statement.leads
      ? "fact-adjacent"
      : "unsupported-claim";
  return finding(findingClass, token, () => `Nothing in the evidence says "${token.text}".`);
}

/** Bindings consume words. Each one left over must be in the rulebook or the question. */
export function checkVocabulary(statement: Statement, reading: Reading, question: readonly Token[]): Finding[] {
  return statement.tokens.flatMap((token, at) => {
    const isExcused =
      reading.known[at] ||
      !token.isContent ||
      token.kind === "unreadable" ||
      token.role === "answer" ||
      at < (statement.framing?.opening ?? 0) ||
      HONORIFICS.has(token.key);
    return isExcused || (token.word && echoesQuestion(statement, reading, at, question))
      ? []
      : wordFinding(statement, reading, at);
  });
}

/** Each clause binds a fact or is wholly framing. */
export function checkSubstance(statement: Statement, reading: Reading): Finding[] {
  const { tokens, leads, framing, text } = statement;
  const isTitle =
    tokens.length <= LONGEST_TITLE &&
    tokens.every(
      (token, at) =>
        token.word &&
        !token.role?.match(/negator|copula/) &&
        !/ed$|^paid$/.test(token.key) &&
        !looksLikeVerb(tokens, at),
    ) &&
    reading.traces.length === 0;
  if (leads || framing || isTitle || (reading.factual.size === 0 && INTRODUCES.test(text))) return [];
  const bound = new Set(tokens.filter(({ phrase }) => reading.factual.has(phrase)).map(({ clause }) => clause));
  const isIdle = (clause: number): boolean => {
    const own = tokens.flatMap((token, at) => (token.clause === clause ? at : []));
    const verb = own.find((at) => looksLikeVerb(tokens, at));
    const predicate = own.filter(
      (at) => at >= (verb ?? tokens.length) && tokens[at]?.isContent && !REPORTS.test(tokens[at]?.key ?? ""),
    );
    // A reason or a condition of the draft's own is a claim, however plain its words.
    const qualifies =
      /^(?:cause|condition)$/.test(tokens[own[0] ?? 0]?.role ?? "") &&
      own.some((at) => tokens[at]?.isContent) &&
      !own.some((at) => reading.known[at] && tokens[at]?.isContent) &&
      !own.some((at) => tokens[at]?.role === "speaker");
    return qualifies || (predicate.length > 0 && !predicate.some((at) => reading.known[at] && !tokens[at]?.word?.list));
  };
  const idle = tokens.find(
    (token, at) => token.clause !== tokens[at - 1]?.clause && !bound.has(token.clause) && isIdle(token.clause),
  );
  const saysNothing = bound.size === 0 && tokens.some(({ word, isValue }) => word || isValue);
  const span = idle
    ? { start: idle.start, end: tokens.findLast(({ clause }) => clause === idle.clause)?.end ?? statement.end }
    : statement;
  return idle || saysNothing
    ? [finding("unsupported-claim", span, () => "This binds to nothing in the evidence.")]
    : [];
}
