/** Every word that no claim answers for must be the evidence's, the question's or the rulebook's. */

import { isPronoun } from "../claims/figures.js";
import type { Reading } from "../claims/reading.js";
import { isTakenForGranted } from "../draft/talk.js";
import type { FindingClass } from "../findings.js";
import type { Clause } from "../syntax/clauses.js";
import type { Token } from "../values/token.js";
import { isDoubtful } from "./doubts/index.js";
import { partOf } from "./doubts/position.js";
import type { Ledger } from "./ledger.js";
import { isAsserted, licenceOf, namesKind } from "./licence.js";
import { isSurelyMissing } from "./missing.js";
import { checkEach, checkRate, isRate, opposedBy } from "./wording.js";

const INFLECTED = /(?:s|ing|ed|ly)$/;

function isName(token: Token, { statement, tokens }: Reading): boolean {
  if (statement.framing?.kind === "signature") return !tokens.some(({ word }) => word?.list === "extended");
  if (!token.capital || token.word?.list) return false;
  if (statement.framing) return token.at > 0;
  const isLabel =
    statement.leads || tokens.some(({ key, phrase, at }) => key === ":" && phrase === token.phrase && at > token.at);
  return !isLabel && (token.at > 0 || !(INFLECTED.test(token.key) || token.word?.related.size));
}

/** In "Bearing has 48", a word with no article owns a figure, so it is a name even if the rulebook lists it. */
const ownsFigure = ({ at, role }: Token, { tokens }: Reading): boolean =>
  at === 0 && !role && tokens[1]?.key === "has" && tokens[2]?.isValue === true;

/** A neutral word such as "received" is a claim when it is all that its clause asserts. */
function reportsEvent(token: Token, { reading, factual }: Ledger): boolean {
  if (!token.is("event") || reading.statement.leads || !isAsserted(token, reading)) return false;
  const { isPassive, content } = reading.clauseOf(token);
  if (token.key === "left" && reading.tokens[token.at - 1]?.isValue) return false;
  if (isPassive) return true;
  const isHabit = token.word?.form !== "past" && factual.has(token.clause);
  return !isHabit && !content.some(({ isValue }) => isValue);
}

/** "As needed" and "does not need to" are rules of their own. */
const setsRule = (token: Token): boolean =>
  token.is("pure-force") && (token.negator !== undefined || token.word?.form === "past");

function isNeutral(token: Token, ledger: Ledger): boolean {
  // "30 broken vans" are not just any 30.
  const countsSome =
    token.word?.form === "past" &&
    !token.verb &&
    ledger.reading.tokens[token.at - 1]?.quantity &&
    !ledger.reading.tokens[token.at - 1]?.quantity?.unit;
  if (
    setsRule(token) ||
    (countsSome && partOf(token, ledger.reading) === "past modifier") ||
    isRate(token, ledger.reading.tokens)
  )
    return false;
  return token.word?.list ? !reportsEvent(token, ledger) : namesKind(token, ledger);
}

function classOf(token: Token, ledger: Ledger): FindingClass {
  const { reading, factual, traces } = ledger;
  const { framing, leads } = reading.statement;
  if (token.kind === "id" || token.kind === "link") return "unfetched-identifier";
  if ((token.isValue && (!framing || /\d/.test(token.text))) || token.role === "vague") return "unsupported-value";
  if (ownsFigure(token, reading) || isName(token, reading)) return "invented-name";
  if (framing && isTakenForGranted(token, reading.tokens)) return "unsupported-claim";
  if (framing) return token.word?.list || token.is("pleasant") ? "vocab-extended" : "vocab-ungrounded";
  if (isNeutral(token, ledger)) return "vocab-extended";
  return factual.size > 0 || traces.length > 0 || leads ? "fact-adjacent" : "unsupported-claim";
}

function reportWord(token: Token, findingClass: FindingClass, ledger: Ledger): void {
  const reason =
    findingClass === "vocab-extended"
      ? "is a neutral word that the evidence does not use"
      : ledger.reading.accounted[token.at]
        ? "is not plainly what the evidence says here"
        : "cannot be traced to the evidence";
  ledger.report(
    token.isValue && /\d/.test(token.text) && isSurelyMissing(token, ledger.reading),
    findingClass,
    token,
    () => `"${token.text}" ${reason}.`,
  );
}

/** A clause with a verb of its own binds a fact, or only says that something follows. A reason of the draft's own is a claim. */
function isIdle(clause: Clause, { reading, factual }: Ledger): boolean {
  const { statement, accounted } = reading;
  if (factual.has(clause.index) || statement.leads || statement.framing) return false;
  if (
    clause.content.some(({ at, word }) => accounted[at] && !word?.list) ||
    clause.content.some((token) => token.is("done") && accounted[token.at])
  )
    return false;
  if (factual.size > 0) return clause.link === "cause" && clause.content.length > 0;
  return clause.index === 0 && clause.finite !== undefined && !clause.tokens.some((token) => token.is("introducing"));
}

/** What cannot be read, and a "yes", have checks of their own. */
function needsSource(token: Token, tokens: readonly Token[]): boolean {
  const isArticle = token.key === "a." && tokens[token.at + 1]?.capital;
  return (
    token.isContent &&
    token.kind !== "unreadable" &&
    token.role !== "answer" &&
    !token.is("honorific") &&
    !isArticle &&
    !isPronoun(token, tokens)
  );
}

/** The parts of a sentence that can only name or lead to something, and neither assert nor describe it. */
const ASIDES: ReadonlySet<string> = new Set([
  "subject",
  "object",
  "after of",
  "adjunct",
  "fragment",
  "infinitive",
  "adverb",
]);

/** How things stand, and what was done, only the evidence can say, however familiar the word. */
const isOutcome = (token: Token, reading: Reading): boolean =>
  token.is("fateful") ||
  token.is("verdict") ||
  setsRule(token) ||
  token.is("denying") ||
  !ASIDES.has(partOf(token, reading));

/** A word that a rule lets stand may still be doubted, and a familiar one that is not doubted may stand. */
function classAfterWeighing(token: Token, licence: string | undefined, ledger: Ledger): FindingClass | undefined {
  const { reading } = ledger;
  const ruled = licence ? undefined : classOf(token, ledger);
  if (licence === "reports a write" || licence === "says a zero" || (licence && token.is("switch"))) return undefined;
  // What a proved count says of its rows is no detail of its own.
  if (reading.counted.length > 0 && (token.is("summing") || token.is("row") || token.is("shown"))) return ruled;
  // "The answer says" only gives the source, and "date" only what sort of value follows.
  const { subject, predicate } = reading.clauseOf(token);
  const isSource = predicate?.is("reporting") && subject.includes(token);
  const isRemark = token.at === 0 && reading.tokens[1]?.key === ",";
  if (ruled === "vocab-extended" && (isSource || isRemark || token.is("generic") || token.is("operator"))) return ruled;
  const isOpen = ruled === undefined || ruled === "vocab-extended" || ruled === "fact-adjacent";
  if (!token.word || reading.statement.framing || !isOpen) return ruled;
  const isDoubted = isDoubtful(token, licence ?? (ruled === "fact-adjacent" ? "unlicensed" : "is neutral"), ledger);
  if (isDoubted === undefined) return ruled;
  if (isDoubted) return "fact-adjacent";
  const isFamiliar = reading.facts.reader.lexicon.familiar.has(token.key) && !isOutcome(token, reading);
  return ruled && isFamiliar && !isRate(token, reading.tokens) ? "vocab-extended" : ruled;
}

function checkWord(token: Token, ledger: Ledger): void {
  const { accounted, claims } = ledger.reading;
  if (accounted[token.at] && (token.isValue || claims.some((claim) => "word" in claim && claim.word === token))) return;
  if (ledger.findings.some(({ start }) => start === token.start) && accounted[token.at]) return;
  const opposed = accounted[token.at] ? undefined : opposedBy(token, ledger);
  if (opposed) ledger.doubt("polarity-mismatch", token, () => `The evidence has "${opposed}" here.`);
  const isSettled = opposed !== undefined;
  const licence = accounted[token.at] || isSettled ? "claimed" : licenceOf(token, ledger);
  const findingClass = isSettled ? undefined : classAfterWeighing(token, licence, ledger);
  accounted[token.at] = licence !== undefined;
  if (findingClass) reportWord(token, findingClass, ledger);
}

export function checkWords(ledger: Ledger): void {
  const { tokens, accounted, statement } = ledger.reading;
  for (const token of tokens.slice(statement.framing?.opening ?? 0)) {
    if (token.isContent) checkRate(token, ledger);
    if (token.quantity) checkEach(token, ledger);
    if (token.role === "negator" && !statement.framing && !accounted[token.at])
      ledger.doubt("polarity-mismatch", token, () => `Nothing in the evidence bears out "${token.text}".`);
    if (needsSource(token, tokens)) checkWord(token, ledger);
  }
  for (const token of statement.aside)
    if (token.isContent) reportWord(token, token.word?.list ? "vocab-extended" : "vocab-ungrounded", ledger);
  const idle = statement.clauses.find((clause) => isIdle(clause, ledger))?.tokens;
  if (idle)
    ledger.doubt(
      "unsupported-claim",
      { start: idle[0]?.start ?? 0, end: idle.at(-1)?.end ?? 0 },
      () => "This binds to nothing in the evidence.",
    );
}
