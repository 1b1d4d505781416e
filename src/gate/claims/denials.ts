/** Decides what each negator denies. One that denies no mention is left for the claim that there is none. */

import type { Field } from "../evidence/relation.js";
import type { Term } from "../evidence/word-index.js";
import { best, itemAt } from "../lists.js";
import { AFFINITY } from "../rulebook/affinity.js";
import type { Clause } from "../syntax/clauses.js";
import type { Token } from "../values/token.js";
import { Mention } from "./mention.js";
import { compares } from "./operators.js";
import type { Reading } from "./reading.js";

/** The "not" of "Not started", the "missing" of `missing_id` and the "out" of "out of range". */
export const saysLack = ({ word }: Term): boolean =>
  word !== undefined && (word.role === "negator" || word.negates !== undefined || word.classes.has("lacking"));

/** What is listed under `not_paid` or `excluded` is denied there. The "no" of `order_no` is a number. */
const namesLack = ({ heading }: Field): boolean =>
  heading.all.has("barring") || (!heading.last.has("identifier") && heading.terms.some(saysLack));

/** "Has no bank account" says `MISSING_BANK_ACCOUNT`, and "has a bank account" denies it. So too under `not_paid`. */
function matchLacks(mention: Mention, { tokens, content, finite, predicate }: Clause, reading: Reading): void {
  const isLabel = ({ at }: Token, field: Field): boolean =>
    !!reading.labels[at]?.some(({ owner }) => owner.field === field);
  const inColumn = mention.options.filter(
    ({ field }) =>
      namesLack(field) &&
      (field.heading.all.has("barring") || mention.first.negator || content.some((token) => isLabel(token, field))),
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
  const isExact = lacking.some(({ said }) => said?.some(({ term }) => term === mention.last.term));
  if (isExact && mention.last === content.at(-1)) mention.isLoose = false;
  if (negator && (others.length === 0 || !mention.first.lead || mention.first.lead.key === "of")) {
    mention.narrow(lacking);
    reading.accounted[negator.at] = true;
  } else if (others.length > 0) mention.narrow(others);
  else if (isExact && !tokens.some((token) => saysLack(token) || token.is("denying") || token.is("needing"))) {
    const isAsserted =
      inCell.length > 0
        ? mention.first.at > (finite?.at ?? tokens.length)
        : inColumn.some(({ field }) => predicate && isLabel(predicate, field) && !predicate.is("barring"));
    if (isAsserted) mention.denial = mention.first;
  }
}

/** The negator is a cell's own word, or "has not logged in since May" is what `last_login` says. */
const isInEvidence = (negator: Token, { tokens, first, options }: Mention): boolean =>
  tokens.includes(negator) ||
  (first.negator === negator &&
    first.lead?.key === "since" &&
    options.some(({ field }) => field.heading.own.has("latest")));

/** How plainly a state's words name its column. A flag is likelier to be denied than a figure is. */
function clarityOf({ kind, tokens, options, isLoose }: Mention, { labels }: Reading): number {
  const affinities = tokens.flatMap(({ at }) =>
    (labels[at] ?? []).map(({ owner, affinity }) =>
      owner.field === options[0]?.field && owner.term.bits ? Math.abs(affinity) : 0,
    ),
  );
  return kind === "state" ? Math.min(Math.max(1, ...affinities), AFFINITY.kin) * 2 + (isLoose ? 0 : 3) : 0;
}

/** What a negator is about: the column that its scope or subject names most plainly, or else what it stands before. */
function focusOf(negator: Token, phrase: number, mentions: readonly Mention[], reading: Reading): Mention | undefined {
  const isDenied = (token: Token): boolean => token.negator === negator && token.phrase === phrase;
  const { tokens, finite, subject } = reading.clauseOf(negator);
  const head = tokens.find((token) => isDenied(token) && token.isContent && (token.role || !token.is("adverb")));
  // "No later than" and "has not changed" compare.
  if (head && compares(head, reading) && (head.is("relating") || !reading.labels[head.at]?.length)) return undefined;
  // In "none of the 20 doses has come", those words only say which are meant.
  const isWhole = ({ first }: Mention): boolean =>
    reading.tokens[negator.at + 1]?.key === "of" &&
    negator.key !== "out" &&
    (first.lead?.at === negator.at + 1 || first.at < (finite?.at ?? 0));
  const inScope = mentions.filter((one) => one.options.length > 0 && one.tokens.some(isDenied) && !isWhole(one));
  // In "neither drug needs approval" the subject only says which rows.
  const said = inScope.filter(({ last }) => last.at > (finite?.at ?? -1) && (last.lead?.at ?? 0) < negator.at + 3);
  const isOfSubject = negator.at < (finite?.at ?? 0) && said.length > 0;
  const own = isOfSubject ? said : inScope.filter(({ tokens }) => tokens.some(({ group }) => group === head?.group));
  const isLight = !head || head.is("switch") || head.is("recording");
  const subjects = mentions.filter(
    ({ first, last, options }) =>
      first.at < negator.at &&
      (first.phrase === phrase || subject.includes(last)) &&
      options.some(({ field }) => field.kind === "boolean" || (isLight && (head ?? first.phrase === phrase))),
  );
  const name = own.find(({ kind, isLoose }) => kind !== "state" && !isLoose);
  const merit = (mention: Mention): number => {
    const clarity = clarityOf(mention, reading);
    const isOwn = own.includes(mention) || (isLight && subjects.includes(mention));
    return clarity && clarity + (isOwn ? 2 : mention.isLoose ? -2 : 0);
  };
  const state = best([...(name ? own : inScope), ...(name && !isLight ? [] : subjects)], merit).at(-1);
  if (state && !(name && state.isLoose && !head?.verb)) return state;
  // "Has not finished the course" denies the finishing, and not the course, nor any figure.
  const isBare = !head?.verb || head.word?.list || head.is("switch");
  const named = said.find(
    ({ kind, isLoose }) => !isLoose && (kind === "name" ? !head?.is("completing") : isBare && !isOfSubject),
  );
  return named ?? name ?? own.find(({ kind }) => kind === "name");
}

/** "Is off" and "gluten-free" deny the flag before them, but an alarm that "went off" rang. */
function switchesOff(token: Token, { tokens, labels }: Reading): boolean {
  const previous = itemAt(tokens, token.at - 1);
  if (token.key === "except") return true;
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
        (kind === "state" || (kind === "name" && last.group <= (of.clauseOf(last).predicate?.group ?? 0) + 1)) &&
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
