/** Decides what each negator denies. One that denies no mention is left for the claim that there is none. */

import type { Field } from "../evidence/relation.js";
import type { Term } from "../evidence/word-index.js";
import { itemAt } from "../lists.js";
import type { Clause } from "../syntax/clauses.js";
import type { Token } from "../values/token.js";
import { Mention } from "./mention.js";
import type { Reading } from "./reading.js";

/** The "not" of "Not started", the "missing" of `missing_id` and the "out" of "out of range". */
export const saysLack = ({ word }: Term): boolean =>
  word !== undefined && (word.role === "negator" || word.negates !== undefined || word.classes.has("lacking"));

/** The "no" of `order_no` is a number. */
const namesLack = ({ heading }: Field): boolean => !heading.last.has("identifier") && heading.terms.some(saysLack);

/** "Has no bank account" says `MISSING_BANK_ACCOUNT`, and "has a bank account" denies it. So too under `not_paid`. */
function matchLacks(mention: Mention, { tokens, content, finite, predicate }: Clause, reading: Reading): void {
  const isLabel = ({ at }: Token, field: Field): boolean =>
    !!reading.labels[at]?.some(({ owner }) => owner.field === field);
  const inColumn = mention.options.filter(
    ({ field }) => namesLack(field) && content.some((token) => isLabel(token, field)),
  );
  const inCell = mention.options.filter(({ entry, said }) =>
    entry?.cell.tokens.some(
      (word) =>
        saysLack(word) && !word.word?.negates && said?.some(({ at, phrase }) => at > word.at && phrase === word.phrase),
    ),
  );
  const lacking = [...inColumn, ...inCell];
  if (lacking.length === 0) return;
  const others = mention.options.filter((option) => !lacking.includes(option));
  const negator = inColumn.length > 0 ? tokens.find(({ role }) => role === "negator") : mention.last.negator;
  if (mention.kind === "name" && mention.last === content.at(-1)) mention.isLoose = false;
  if (negator && (others.length === 0 || !mention.first.lead || mention.first.lead.key === "of")) {
    mention.narrow(lacking);
    reading.accounted[negator.at] = true;
  } else if (others.length > 0) mention.narrow(others);
  else if (mention.kind === "name" && !tokens.some((token) => saysLack(token) || token.is("denying"))) {
    const isAsserted =
      inCell.length > 0
        ? mention.first.at > (finite?.at ?? tokens.length)
        : inColumn.some(({ field }) => predicate && isLabel(predicate, field));
    if (isAsserted) mention.denial = mention.first;
  }
}

/** The negator is a cell's own word, or "has not logged in since May" is what `last_login` says. */
const isInEvidence = (negator: Token, { tokens, first, options }: Mention): boolean =>
  tokens.includes(negator) ||
  (first.negator === negator &&
    first.lead?.key === "since" &&
    options.some(({ field }) => field.heading.own.has("latest")));

/** What a negator is about: the first thing in its scope that is not just where or when, or else the subject. */
function focusOf(negator: Token, phrase: number, mentions: readonly Mention[], reading: Reading): Mention | undefined {
  const isDenied = (token: Token): boolean => token.negator === negator && token.phrase === phrase;
  const { tokens, finite } = reading.clauseOf(negator);
  const head = tokens.find((token) => isDenied(token) && token.isContent && (token.role || !token.is("adverb")));
  const isVerb = head?.verb !== undefined || head?.word?.form === "past";
  // "No later than" and "has not changed" compare.
  if (head?.role === "higher" || head?.role === "lower") return undefined;
  const inScope = mentions.filter((mention) => mention.options.length > 0 && mention.tokens.some(isDenied));
  const said = inScope.filter(({ last }) => last.at > (finite?.at ?? -1) && (last.lead?.at ?? 0) < negator.at + 3);
  const isState = ({ kind }: Mention): boolean => kind === "state";
  const isFlag = (mention: Mention): boolean => isState(mention) && !mention.isLoose;
  const isTelling = (mention: Mention): boolean => isState(mention) || !mention.isLoose;
  const subject = mentions.findLast((one) => isState(one) && one.first.at < negator.at && one.first.phrase === phrase);
  // In "neither drug needs approval" the subject only says which rows.
  const own =
    negator.at < (finite?.at ?? 0) && said.length > 0
      ? said
      : inScope.filter(({ tokens }) => tokens.some(({ group }) => group === head?.group));
  const flag = own.findLast(isFlag) ?? (own.some((one) => !one.isLoose || !isVerb) ? undefined : inScope.find(isFlag));
  if (flag || (isVerb && head.is("changing"))) return flag;
  // "Has not finished the course" denies the finishing, and not the course.
  if (isVerb && head.is("completing")) return own.findLast(({ tokens }) => tokens.includes(head)) ?? subject;
  if (subject && (!head || head.is("switch") || head.is("recording"))) return subject;
  return said.find(isTelling) ?? inScope.find(isState) ?? subject ?? inScope.find(isTelling) ?? inScope[0];
}

/** "Is off" and "gluten-free" deny the flag before them, but an alarm that "went off" rang. */
function switchesOff(token: Token, { tokens, labels }: Reading): boolean {
  const previous = itemAt(tokens, token.at - 1);
  if (token.key === "free") return previous?.key === "-";
  const isParticle = token.key === "off" && previous?.verb && previous.isContent && !previous.is("switching");
  return (
    (token.is("switched-off") ||
      (token.key === "missing" &&
        !labels[token.at]?.length &&
        previous?.isContent === false &&
        previous.role !== "article")) &&
    !isParticle
  );
}

export function applyDenials(clause: Clause, reading: Reading, isFree: (token: Token) => boolean): void {
  const mentions = reading.mentionsIn(clause.index);
  for (const mention of mentions) if (mention.kind !== "state") matchLacks(mention, clause, reading);
  const states = mentions.filter(({ kind }) => kind === "state");
  for (const token of clause.tokens) {
    const isNegator = token.role === "negator";
    const isOff = !isNegator && switchesOff(token, reading) && !mentions.some(({ tokens }) => tokens.includes(token));
    // "Not all" denies the tally.
    if (isNegator && reading.tokens[token.at + 1]?.key === "all") reading.accounted[token.at] = true;
    if (!(isNegator || isOff) || !isFree(token) || token.absorbed) continue;
    reading.accounted[token.at] ||= isNegator && mentions.some((mention) => isInEvidence(token, mention));
    if (reading.accounted[token.at]) continue;
    const reached = clause.tokens.filter((other) => other === token || other.negator === token);
    for (const phrase of new Set(reached.map((other) => other.phrase))) {
      const focus = isOff
        ? (states.findLast(({ first }) => first.at < token.at) ?? states[0])
        : focusOf(token, phrase, mentions, reading);
      if (!focus) continue;
      // "Autopay and alerts are off".
      const isSubject = ({ last }: Mention): boolean =>
        clause.subject.includes(last) && token.at > (clause.finite?.at ?? 0);
      const others = isSubject(focus)
        ? states.filter((one) => isSubject(one) && one.last.phrase !== focus.last.phrase)
        : [];
      for (const denied of [focus, ...others]) denied.denial = denied.denial ? undefined : token;
      reading.accounted[token.at] = true;
    }
  }
}

/** "Birch is not" and "so is Birch" say of Birch what was last said of another. */
export function addElided({ finite, predicate, content, tokens, index, link }: Clause, reading: Reading): void {
  if (!finite || finite.isContent || link === "relative" || link === "condition" || reading.statement.leads) return;
  const before = reading.tokens[finite.at - 1]?.key;
  const isInverted = before === "so" || before === "as";
  const isCutShort =
    !predicate?.isContent &&
    tokens.every(
      (token) =>
        token.at <= finite.at || token.verb || token.is("adverb") || (token.kind === "mark" && token.key !== ":"),
    );
  if (!(isInverted || isCutShort) || reading.mentionsIn(index).every(({ kind }) => kind === "state")) return;
  const predicateIn = (of: Reading | undefined, end: number): Mention | undefined =>
    of?.mentions.findLast(
      ({ kind, isLoose, last }) =>
        (kind === "state" || kind === "name") &&
        !isLoose &&
        last.clause < end &&
        last.at >= (of.clauseOf(last).finite?.at ?? 0),
    );
  const said = predicateIn(reading, index) ?? predicateIn(reading.context.previous, Number.POSITIVE_INFINITY);
  if (!said) return;
  const options = said.options.map(({ field, rows }) => ({ field, rows }));
  const elided = new Mention(said.kind, [isInverted ? (content.at(-1) ?? finite) : finite], options);
  elided.denial = tokens.find(({ role, at }) => role === "negator" && !reading.accounted[at]);
  if (elided.denial) reading.accounted[elided.denial.at] = true;
  reading.mentions.push(elided);
  reading.mentions.sort((a, b) => a.first.at - b.first.at);
}
