/** What part a word plays in its sentence, and what it stands beside. */

import type { Reading } from "../../claims/reading.js";
import type { Field } from "../../evidence/relation.js";
import { namer } from "../../interned.js";
import { AFFINITY } from "../../rulebook/affinity.js";
import type { Token } from "../../values/token.js";
import type { Ledger } from "../ledger.js";
import { isAsserted } from "../licence.js";
import { plainnessOf } from "./plainness.js";
import { slotSignals } from "./slots.js";

const inClause = namer((link: string) => `${link} clause`);
const besideLabelled = namer((kind: string) => `beside a labelled ${kind}`);
const byLabel = namer((place: string, kind: string) => `${place} a ${kind}'s label`);

export function partOf(token: Token, reading: Reading): string {
  const { subject, finite, isPassive } = reading.clauseOf(token);
  const next = reading.tokens[token.at + 1];
  const isPast = token.word?.form === "past";
  if (isAsserted(token, reading))
    return !token.verb ? "complement" : isPassive ? "passive" : isPast ? "past verb" : "verb";
  if (token.verb) return isPast ? "participle" : "infinitive";
  if (token.is("adverb") || token.key.endsWith("ly")) return "adverb";
  if (token.role) return "relation";
  const isHead = next?.group !== token.group || !next.word || !next.isContent;
  if (isPast) return isHead ? "participle" : "past modifier";
  if (subject.includes(token)) return isHead ? "subject" : "subject's modifier";
  if (!isHead) return "modifier";
  if (token.lead) return token.lead.key === "of" ? "after of" : "adjunct";
  return finite && token.at > finite.at && token.phrase === finite.phrase ? "object" : "fragment";
}

function inSentence(token: Token, { reading, factual }: Ledger): string[] {
  const { tokens, statement } = reading;
  const { link, content } = reading.clauseOf(token);
  const before = tokens.filter(({ group, at }) => group === token.group && at < token.at);
  const signals = [partOf(token, reading)];
  if (statement.leads) signals.push("in a lead-in");
  if (token.negator) signals.push("denied");
  if (token.isName) signals.push("capitalised");
  if (link !== "main") signals.push(inClause(link));
  if (!factual.has(token.clause)) signals.push("no fact in the clause");
  if (!content.some(({ isValue }) => isValue)) signals.push("no value in the clause");
  if (!content.some(({ isValue, phrase }) => isValue && phrase === token.phrase))
    signals.push("no value in the phrase");
  if (content.at(-1) === token) signals.push("ends its clause");
  if (before.some((word) => word.is("definite"))) signals.push("definite");
  if (before.some(({ role, key }) => role === "article" && key !== "the")) signals.push("indefinite");
  if (tokens[token.at - 1]?.role === "and") signals.push("joined");
  return signals;
}

/** It stands beside a cell, whose column's name the draft may say in full, in part or not at all. */
function besideCells(token: Token, { reading, cells }: Ledger): string[] {
  const { labels, mentions, facts } = reading;
  const signals: string[] = [];
  const bitsOf = (field: Field, words: readonly Token[]): number => {
    let bits = 0;
    for (const { at } of words)
      for (const { owner, affinity } of labels[at] ?? [])
        if (owner.field === field && affinity > AFFINITY.cue) bits |= owner.term.bits;
    return bits;
  };
  const { content } = reading.clauseOf(token);
  const cell = cells.find(
    ({ token: value }) =>
      value !== token && value.group >= token.group && value.group <= token.group + 2 && value.phrase === token.phrase,
  );
  if (cell) {
    const { field } = cell;
    const kind = cell.token.isValue ? "value" : "name";
    const isInLabel =
      bitsOf(
        field,
        content.filter(({ group }) => group === token.group),
      ) !== 0;
    const isNamed = bitsOf(field, content) === field.heading.bits;
    signals.push(isNamed ? besideLabelled(kind) : byLabel(isInLabel ? "in" : "for", kind));
    const isUnnamed = field.heading.bits !== 0 && bitsOf(field, content) === 0;
    if (isUnnamed && token.at === cell.token.at + 1) signals.push("counted in a column's place");
    const isRival = (other: Field): boolean =>
      other.kind === field.kind && other.relation === field.relation && !cells.some((one) => one.field === other);
    if (labels[token.at]?.some(({ owner }) => owner.term.bits !== 0 && isRival(owner.field)))
      signals.push("names a rival");
  }
  const isUnsaid = (field: Field): boolean =>
    field.kind === "text" && field.heading.last.has("standing") && !mentions.some((one) => one.isIn(field));
  if (cells.length > 0 && facts.fields.length <= MOST_FIELDS && facts.fields.some(isUnsaid))
    signals.push("status unsaid");
  return signals;
}

/** Past this many columns, some status is always unsaid. */
const MOST_FIELDS = 100;

export const positionOf = (token: Token, ledger: Ledger): string[] => [
  ...inSentence(token, ledger),
  ...plainnessOf(ledger.reading),
  ...besideCells(token, ledger),
  ...slotSignals(token, ledger),
];
