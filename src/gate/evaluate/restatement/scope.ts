/** A restatement is about as much as its source is: "some" stays, and "all", "only" and "even if" are not added. */

import { isIn } from "../../claims/alignment.js";
import { flatMap } from "../../lists.js";
import { AFFINITY } from "../../rulebook/affinity.js";
import { wordSet } from "../../rulebook/grammar.js";
import type { Token } from "../../values/token.js";
import { endsInS } from "../../values/token-queries.js";
import type { Ledger } from "../ledger.js";
import { isPast } from "./force.js";
import { isTelling, type Restated } from "./restated.js";

const RATES = wordSet("a an per each every /");

function checkPart(restated: Restated, ledger: Ledger): void {
  const { sentence, source, reading, links } = restated;
  const isOfRestated = (token: Token): boolean =>
    restated.saidFor(restated.next(token)) !== undefined || token.at < (source.finite?.at ?? 0);
  const part = source.tokens.find(
    (token) =>
      token.is("partial") &&
      !token.absorbed &&
      sentence.tokens[token.at - 1]?.role !== "article" &&
      isOfRestated(token),
  );
  const says = (token: Token): boolean =>
    token.is("partial")
      ? token.key === part?.key || token.role !== "highest"
      : token.role === "may" || token.word?.qualifier !== undefined || token.quantity?.unit === "%";
  if (part && links.length > 1 && !reading.tokens.some(says))
    ledger.doubt("bound-mismatch", links[0]?.said as Token, () => `The passage says "${part.text}".`);
}

/** What "premium members" get is not said of "customers", or of "you". */
function checkWhom(restated: Restated, ledger: Ledger): void {
  const { clause, source, loose, sentence } = restated;
  const [own, ...more] = clause.subject;
  const [kind, party] = source.subject.slice(-2);
  if (!own || more.length > 0 || !(own.key === "you" || own.is("party")) || loose.some((word) => word !== own)) return;
  if (!kind?.word || !party?.is("party") || !endsInS(party) || kind.at + 1 !== party.at || isPast(source)) return;
  const isKnown = restated.isSaidNearby(kind) || isIn(kind, [...sentence.passage.heading, ...sentence.above]);
  if (!isKnown && clause.link === "main" && restated.reading.statement.clauses.length === 1)
    ledger.doubt("dropped-condition", own, () => `The passage says this of "${kind.text} ${party.text}".`);
}

const isLimit = (word: Token): boolean =>
  ["only", "negator", "condition", "must"].includes(word.role ?? "") ||
  word.is("limiting") ||
  word.is("upper-limit") ||
  !!word.bound;
const isWhole = (word: Token): boolean =>
  word.is("absolute") || word.role === "universal" || word.key === "100" || word.key === "either";

/** "Only fire", where the source has "fire and theft". */
function shortensList(only: Token, restated: Restated): boolean {
  const { clause, source } = restated;
  const focus = clause.content.find(({ at, verb }) => at > only.at && !verb) ?? clause.content.at(-1);
  const item = restated.sourceOf(clause.content.findLast(({ group }) => group === focus?.group));
  return source.tokens.some((and) => {
    const ends = [
      source.content.findLast(({ at }) => at < and.at),
      source.content.findLast(({ group }) => group === and.group),
    ];
    const isList = and.role === "and" && !and.negator && !!item && ends.includes(item);
    return (
      isList &&
      !source.tokens.some(({ role, at }) => role === "only" && at + 1 === and.at) &&
      ends.some((end) => end && !end.negator && !restated.isSaidNearby(end))
    );
  });
}

/** Whether a word of the draft makes the claim wider or narrower than the sentences that it rests on. */
function isAdded(token: Token, theirs: readonly Token[], restated: Restated): boolean {
  const { clause, sentence, reading, source } = restated;
  const next = reading.tokens[token.at + 1];
  if (token.role === "only")
    return !next?.isValue && !next?.absorbed && (!theirs.some(isLimit) || shortensList(token, restated));
  if (token.key === "even")
    return (
      next?.key === "if" &&
      !theirs.some((word) => word.key === "even" || word.is("absolute")) &&
      sentence.clauses.some(({ link }) => link === "condition")
    );
  if (reading.links[token.at] || theirs.some(isWhole)) return false;
  if (token.is("anyone"))
    return (
      token.at < (clause.finite?.at ?? 0) &&
      source.subject.some((word) => word.is("party") && !restated.isSaid(word, AFFINITY.kin)) &&
      !reading.tokens.some(({ role }) => role === "relative")
    );
  if (token.role === "condition") return !theirs.some(({ role }) => role === "condition" || role === "sequence");
  if (token.key !== "any")
    return token.is("absolute") && !next?.isValue && !theirs.some(({ role }) => role === "negator");
  const head = restated.sourceOf(next);
  if (!head)
    return !token.negator && clause.link !== "condition" && next?.isContent === true && !reading.links[next.at];
  const modifier = sentence.tokens[head.at - 1];
  return modifier?.word !== undefined && isTelling(modifier) && !modifier.verb && !restated.isSaid(modifier);
}

function checkAdded(restated: Restated, ledger: Ledger): void {
  const { clause, sentence, reading } = restated;
  const marked = clause.tokens.filter(
    (token) => token.role === "only" || token.key === "even" || token.is("absolute") || token.is("anyone"),
  );
  for (const token of restated.isHome ? marked : []) {
    const sentences = new Set([sentence, ...flatMap(reading.links, (link) => link?.sentence ?? [])]);
    if (
      isAdded(
        token,
        flatMap([...sentences], ({ tokens, above }) => [...tokens, ...above]),
        restated,
      )
    )
      ledger.doubt("bound-mismatch", token, () => `The passage does not say "${token.text}".`);
  }
}

/** Of what is required, "A and B" is not "A or B". */
function checkConjunction({ clause, sentence, reading }: Restated, ledger: Ledger): void {
  const requires = (word: Token): boolean =>
    word.role === "must" || word.role === "condition" || word.is("obliging") || word.is("limiting");
  for (const token of clause.tokens.filter(({ role, negator }) => role === "and" && !negator)) {
    const linked = flatMap(reading.links, (link) => (link?.sentence === sentence ? link : []));
    const left = linked.findLast(({ said }) => said.at < token.at)?.source;
    const right = linked.find(({ said }) => said.at > token.at)?.source;
    const [joiner, another] =
      left && right ? sentence.tokens.slice(left.at, right.at).filter(({ role }) => role === "and") : [];
    if (!joiner || another || joiner.negator || joiner.is("alternative") === token.is("alternative")) continue;
    if (sentence.tokens.some((word) => word.at < joiner.at && requires(word)) && reading.tokens.some(requires))
      ledger.doubt("bound-mismatch", token, () => `The passage says "${joiner.text}".`);
  }
}

/** "A week" is not "a month", nor "in total" "each". */
function checkPeriod({ clause, sentence, reading, isHome }: Restated, ledger: Ledger): void {
  const isRate =
    (tokens: readonly Token[]) =>
    (word: Token): boolean =>
      word.is("periodic") ||
      word.is("distributive") ||
      (word.is("period") && RATES.has(tokens[word.at - 1]?.key ?? ""));
  const said = clause.tokens
    .filter(isRate(reading.tokens))
    .find((word) => !reading.links[word.at] && !isIn(word, sentence.tokens));
  const given = sentence.tokens
    .filter(isRate(sentence.tokens))
    .find(
      (word) =>
        word.is("distributive") === said?.is("distributive") && !reading.tokens.some((token) => isIn(token, [word])),
    );
  if (isHome && said && given) ledger.doubt("unit-mismatch", said, () => `The passage says "${given.text}".`);
}

export function checkScope(restated: Restated, ledger: Ledger): void {
  for (const check of [checkPart, checkWhom, checkAdded, checkConjunction, checkPeriod]) check(restated, ledger);
}
