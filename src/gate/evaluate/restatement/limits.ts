/** A restatement keeps its source's conditions. */

import type { Link } from "../../claims/claim.js";
import { flatMap } from "../../lists.js";
import type { Clause } from "../../syntax/clauses.js";
import type { Token } from "../../values/token.js";
import type { Ledger } from "../ledger.js";
import { isPast } from "./force.js";
import { isTelling, type Restated } from "./restated.js";

/** The word that opens a condition, and the condition's own words. */
type Condition = [opener: Token, words: readonly Token[]];

const isJoined = ({ link, tokens }: Clause): boolean => link === "and" && tokens[0]?.key !== ",";

/** The "if" clauses before and after the source's clause, and those that "and" joins to them. */
function conditionalClauses({ sentence: { clauses, tokens }, source }: Restated): Condition[] {
  const isCondition = ({ link, opener, finite }: Clause): boolean =>
    link === "condition" &&
    opener?.key !== "whether" &&
    tokens[(opener?.at ?? 0) - 1]?.key !== "even" &&
    !(
      (opener?.key === "when" && (isPast(source) || source.finite?.is("past-auxiliary"))) ||
      (opener?.key === "once" && !finite)
    );
  const later = clauses.slice(source.index + 1);
  const end = later.findIndex(
    (one, at) =>
      one.link === "main" ||
      one.link === "contrast" ||
      (one.link === "and" && !(isJoined(one) && later.slice(0, at).some(isCondition))),
  );
  const before = source.subjectIn <= 2 ? clauses.slice(0, source.subjectIn) : [];
  const near = [...(before[0]?.link === "condition" ? before : []), ...(end < 0 ? later : later.slice(0, end))];
  const isPart = (one: Clause): boolean =>
    isJoined(one) && !one.opener?.is("alternative") && isCondition(clauses[one.index - 1] as Clause);
  // What may be done to "an account that is inactive" may not be done to any.
  const isDefining = ({ link, tokens, index }: Clause): boolean =>
    link === "relative" && tokens[0]?.kind === "word" && index === source.index + 1 && source.modal === "may";
  return near
    .filter((one) => isCondition(one) || isPart(one) || isDefining(one))
    .map(({ opener, content }) => [opener as Token, content]);
}

/** The source's rule takes a thing away, as "is waived" does, and the draft says so in other words. */
function isWaiver(restated: Restated): boolean {
  const { source } = restated;
  return !!source.predicate?.is("denying") && !isPast(source) && !restated.saidFor(source.predicate);
}

/** "Subject to approval", "only on weekdays", "with consent", "upon payment", "for those over 65". */
function conditionalPhrases(restated: Restated): Condition[] {
  const { source, sentence } = restated;
  const { content, modal, finite, predicate } = source;
  return flatMap(source.tokens, (token): Condition[] => {
    const next = sentence.tokens[token.at + 1];
    const words = (): Token[] => content.filter(({ at, phrase }) => at > token.at && phrase === token.phrase);
    const own = token.key === "with" ? words().filter(({ at }) => at < (finite?.at ?? 0)) : [];
    if (own.some(({ bound }) => bound)) return [[token, own]];
    const isLimiting =
      token.is("limiting") &&
      next?.kind === "word" &&
      sentence.tokens[token.at - 1]?.key !== "-" &&
      (token.key !== "subject" || next.key === "to");
    const isConsent = token.key === "with" && modal === "may" && words().some((word) => word.is("consent"));
    if (token.key === "as" && next?.is("pure-force") && next.word?.form === "past") return [[token, words()]];
    if (token.lead === token && token.at - 1 === predicate?.at && token.key !== "by" && isWaiver(restated))
      return [[token, words()]];
    const isEvent =
      (token.key === "upon" && token.at === 0) || (token.key === "without" && sentence.tokens[token.at - 1]?.isValue);
    return isLimiting || isConsent || isEvent || (token.role === "only" && next?.lead === next)
      ? [[token, words()]]
      : [];
  });
}

function isDropped([, words]: Condition, restated: Restated): boolean {
  const { source, reading } = restated;
  const isRepeated = (word: Token): boolean =>
    source.content.some((other) => !words.includes(other) && other.term === word.term);
  const telling = words.some(isTelling) ? words.filter(isTelling) : words;
  const own = telling.filter((word) => !isRepeated(word));
  const isConditional = reading.tokens.some(
    (token) => token.role === "condition" || token.role === "only" || token.role === "sequence" || token.is("limiting"),
  );
  if (isConditional && telling.some((word) => restated.isSaid(word))) return false;
  const said = own.filter((word) => restated.isSaidNearby(word)).length;
  return own.length > 0 && (isConditional ? said === 0 : said * 2 < own.length);
}

/** The draft gives as a fact what the passage only supposes. */
function assertsCondition(restated: Restated): boolean {
  const { clause, source, links, reading } = restated;
  if (!clause.finite || clause.isImperative || clause.link === "relative") return false;
  if (clause.link !== "cause" && reading.statement.clauses.some(({ link, modal }) => link === "condition" || modal))
    return false;
  const said = restated.saidFor(source.predicate);
  return said === clause.predicate && links.length > 1 && links.every((link) => link.source.clause === source.index);
}

function checkConditions(restated: Restated, ledger: Ledger): void {
  const { clause, source, links, sentence } = restated;
  const isAsserted = ({ said, source: word }: Link): boolean =>
    said.isValue || word.at >= (source.finite?.at ?? 0) || (!!said.negator && isWaiver(restated));
  const asserted = links.filter((link) => link.source.clause === source.index && isAsserted(link));
  const said = asserted[0]?.said;
  if (!said || clause.link === "condition") return;
  if (source.link === "condition" && source.opener?.key !== "except") {
    if (assertsCondition(restated))
      ledger.doubt("modal-mismatch", said, () => `The passage only supposes this, with "${source.opener?.text}".`);
    return;
  }
  if (sentence.isCut)
    ledger.doubt("dropped-condition", said, () => "The sentence was cut short, so its conditions are not known.");
  const conditions = [...conditionalClauses(restated), ...conditionalPhrases(restated)];
  // A condition in the draft's own words may be the source's, and those words are checked as any others are.
  const isOwnWords = ({ link, content, index }: Clause): boolean =>
    link === "condition" &&
    Math.abs(index - clause.index) === 1 &&
    content.some(({ at, word }) => word && !restated.reading.links[at]);
  if (restated.reading.statement.clauses.filter(isOwnWords).length >= conditions.length) return;
  for (const condition of conditions) {
    const [opener, words] = condition;
    if (asserted.some((link) => !words.includes(link.source)) && isDropped(condition, restated))
      ledger.doubt(
        "dropped-condition",
        said,
        () => `The passage limits this with "${opener.text} … ${words.at(-1)?.text}".`,
      );
  }
}

/** "Negligence" is not "gross negligence", "daily" not "twice daily", nor "if overdrawn" "if overdrawn by $50 or less". */
function narrowingOf({ said, source }: Link, restated: Restated): Token | undefined {
  const { sentence, reading } = restated;
  const [modifier, own, next] = [sentence.tokens[source.at - 1], reading.tokens[said.at - 1], restated.next(source)];
  if (modifier?.quantity?.unit === "times" && modifier.key !== "1" && source.is("periodic")) return modifier;
  if (modifier?.is("narrowing") && (!own?.isContent || own.verb)) return modifier;
  const isThreshold = next?.bound !== undefined && next.bound !== "about" && next.bound !== "within";
  const isSubordinate = sentence.clauses[source.clause]?.link !== "main";
  return isThreshold && isSubordinate && !reading.tokens.some(({ quantity }) => quantity) ? next : undefined;
}

function checkNarrowing(restated: Restated, ledger: Ledger): void {
  for (const link of restated.links) {
    const word = narrowingOf(link, restated);
    if (word && !(word.is("narrowing") ? restated.isSaid(word) : restated.isSaidNearby(word)))
      ledger.doubt("dropped-condition", link.said, () => `The passage limits this with "${word.text}".`);
  }
}

function checkSuperseded({ sentence, reading, links }: Restated, ledger: Ledger): void {
  const outranked = reading.statement.leads ? undefined : reading.facts.replacementOf(sentence);
  if (!outranked) return;
  const past = reading.tokens.filter((token) => token.is("past-state"));
  ledger.account(past);
  if (past.length === 0 && !reading.context.parent?.tokens.some((token) => token.is("past-state")))
    ledger.doubt("superseded-text", links[0]?.said as Token, () => `This was replaced by ${outranked}.`);
}

export function checkLimits(restated: Restated, ledger: Ledger): void {
  for (const check of [checkConditions, checkNarrowing, checkSuperseded]) check(restated, ledger);
}
