/** What a clause says happened to a figure or on a date must be what its column records. */

import { saysLack } from "../claims/denials.js";
import { isMove } from "../claims/operators.js";
import type { Reading } from "../claims/reading.js";
import type { Field } from "../evidence/relation.js";
import { AFFINITY } from "../rulebook/affinity.js";
import type { Token } from "../values/token.js";
import type { BoundCell, Ledger } from "./ledger.js";
import { cellsAbout } from "./status.js";

const affinityTo = (field: Field, { at }: Token, { labels }: Reading): number =>
  Math.max(0, ...(labels[at] ?? []).map(({ owner, affinity }) => (owner.field === field ? affinity : 0)));

/** The verb of its clause, if that reports a deed and the value stands with it. */
function deedOf(value: Token, reading: Reading): Token | undefined {
  const { predicate: verb, modal } = reading.clauseOf(value);
  const isDeed =
    verb?.word?.form === "past" &&
    !verb.negator &&
    !modal &&
    (verb.is("completing") || verb.is("fateful") || verb.is("over"));
  return isDeed && verb.phrase === value.phrase && verb.at < value.at ? verb : undefined;
}

/** Nothing "was paid on" a due date or a date of submission, and nobody paid the next payment. */
function misnamesEvent({ token, field, rows: [row = 0] }: BoundCell, { reading }: Ledger): boolean {
  const verb = deedOf(token, reading);
  if (!verb || field.heading.bits === 0 || field.heading.all.has("standing")) return false;
  const { content } = reading.clauseOf(token);
  const ahead = field.heading.terms.filter(({ word }) => word?.classes.has("ahead"));
  // The last payment is often the same as the next.
  const isElsewhere = (other: Field): boolean => !other.heading.all.has("ahead") && other.raw(row) === field.raw(row);
  if (ahead.length > 0 && field.relation.fields.some(isElsewhere)) return false;
  if (ahead.length > 0) return !content.some((word) => ahead.some((term) => term.word?.stem === word.term));
  const isItsDay = field.kind === "date" && token.lead?.key === "on" && token.lead.at === verb.at + 1;
  return isItsDay && content.every((word) => affinityTo(field, word, reading) === AFFINITY.none);
}

/** A balance that is $900 has not fallen by $900. */
function takesLevelForChange({ token, field }: BoundCell, { reading }: Ledger): boolean {
  const { tokens } = reading;
  const move = tokens[token.at - (token.lead?.key === "by" ? 2 : 1)];
  if (!token.quantity || token.bound || !move || !isMove(move) || field.heading.all.has("change")) return false;
  const isNamed = reading.clauseOf(token).subject.some((word) => affinityTo(field, word, reading) >= AFFINITY.kin);
  return isNamed && affinityTo(field, move, reading) === AFFINITY.none && token.quantity.unit !== "%";
}

/** Beside a sum that the draft leaves out, a fee or a tax that it does not name would be taken for that sum. */
function takesPartForSum({ token, field }: BoundCell, { reading, session }: Ledger): boolean {
  if (!token.quantity || !field.heading.own.has("add-on") || reading.context.parent) return false;
  const isNamed = (word: Token): boolean => affinityTo(field, word, reading) >= AFFINITY.synonym;
  const isAsked = reading.context.question?.tokens.some((word) => word.is("add-on") || word.is("cost"));
  const isSum = (other: Field): boolean =>
    other.kind === "number" && other.heading.own.has("main-sum") && !other.heading.own.has("add-on");
  const sums = field.relation.fields.filter(isSum);
  return (
    !isAsked && !reading.tokens.some(isNamed) && sums.length > 0 && !sums.some((sum) => session.usedCells.has(sum))
  );
}

/** Which way money goes for the reader: "you paid" and "charged you" are out, and "paid you" is in. */
function flowSaid(value: Token, reading: Reading): "outflow" | "inflow" | undefined {
  const { predicate: verb, subject, isPassive, tokens } = reading.clauseOf(value);
  if (!verb || isPassive || tokens.some(saysLack)) return undefined;
  const isReader = (word: Token | undefined): boolean => word?.key === "you";
  const isToReader = isReader(reading.tokens[verb.at + 1]);
  if (!subject.some(isReader) && !isToReader) return undefined;
  if (verb.is("paying")) return isToReader ? "inflow" : "outflow";
  return verb.is("charging") ? (isToReader ? "outflow" : "inflow") : undefined;
}

function reversesFlow({ token, field }: BoundCell, { reading }: Ledger): boolean {
  const said = token.quantity && field.heading.own.has("main-sum") ? flowSaid(token, reading) : undefined;
  if (!said) return false;
  const words = cellsAbout(token, reading)
    .filter((cell) => cell.field.relation === field.relation && cell.field.heading.last.has("flow-name"))
    .flatMap((cell) => cell.field.read(cell.row).tokens);
  return (
    words.some((word) => word.is(said === "inflow" ? "outflow" : "inflow")) && !words.some((word) => word.is(said))
  );
}

const FAULTS = [
  [misnamesEvent, "which does not record that"],
  [takesLevelForChange, "and not a change in it"],
  [takesPartForSum, "and the draft does not say so"],
  [reversesFlow, "and the row has it going the other way"],
] as const;

export function checkEvent(cell: BoundCell, ledger: Ledger): void {
  const { token, field } = cell;
  const [, why] = (token.isValue && FAULTS.find(([isFault]) => isFault(cell, ledger))) || [];
  if (why) ledger.doubt("misattributed-value", token, () => `${token.text} is the row's ${field.name}, ${why}.`);
}
