/** The words straight beside a value say which column it is of, whatever the scorer made of the rest. */

import type { Reading } from "../claims/reading.js";
import type { HeadingTerm } from "../evidence/heading.js";
import type { Field } from "../evidence/relation.js";
import { termAffinity } from "../evidence/word-index.js";
import { namer } from "../interned.js";
import { groupBy } from "../lists.js";
import { LABEL, nearnessTo } from "../places/nearness.js";
import { AFFINITY } from "../rulebook/affinity.js";
import type { WordClass } from "../rulebook/grammar.js";
import type { Token } from "../values/token.js";
import type { BoundCell, Ledger } from "./ledger.js";
import { type Cell, cellsAbout } from "./status.js";

/** The word of a column's name that a draft's word says. */
const termSaid = ({ at }: Token, field: Field, { labels }: Reading, least: number): HeadingTerm | undefined =>
  labels[at]?.find(({ owner, affinity }) => owner.field === field && affinity >= least)?.owner.term;

const ownName = ({ heading }: Field): HeadingTerm[] =>
  heading.terms.filter(
    ({ part, isInitial, bits }) => !isInitial && (part === "generic" || (part === "name" && (bits & (bits - 1)) === 0)),
  );

const SENSE = /^(sum|kind|of|basis|every|turn|day)-/;

/** The group of a class that is a sense, or else "". */
const groupOf = namer((sense: WordClass) => SENSE.exec(sense)?.[1] ?? "");

/** The word has a sense that the column rules out, as "paid" has beside `amount_due`, and nothing says the column's own. */
function hasOtherSense(word: Token, value: Token, { heading, kind }: Field, { tokens }: Reading): boolean {
  return !!word.word?.classes.names.some((sense) => {
    const group = groupOf(sense);
    if (!group) return false;
    const own = heading.own.names.filter((name) => groupOf(name) === group);
    const isSaid = (token: Token): boolean =>
      (token.phrase === value.phrase || token.phrase === word.phrase) && own.some((name) => token.is(name));
    return (group === "day") === (kind === "date" && group !== "turn") && own.length > 0 && !tokens.some(isSaid);
  });
}

/** "PTO weeks" has another unit where `pto_days` has its own, and what is "to receive" has not been received. */
function altersName(word: Token, field: Field, reading: Reading): boolean {
  const { tokens, facts } = reading;
  const unit = facts.unitNamed(word.key);
  if (!unit && word.word?.form !== "past") return false;
  const name = ownName(field);
  if (!unit)
    return name.some(
      (term, at) => name[at - 1]?.key === "to" && term.word?.stem === word.term && field.heading.all.has("money"),
    );
  const before = tokens[word.at - 1];
  const slot = before?.word && termSaid(before, field, reading, AFFINITY.same)?.slot;
  return name.some((term) => term.slot - 1 === slot && (facts.unitNamed(term.key) ?? unit) !== unit);
}

function checkLabel({ token: value, field }: BoundCell, ledger: Ledger): void {
  const { reading, cells } = ledger;
  const { content, subject } = reading.clauseOf(value);
  const isSpokenFor = (word: Token): boolean =>
    cells.some(
      (cell) => cell.field !== field && cell.token.isValue && termSaid(word, cell.field, reading, AFFINITY.synonym),
    ) ||
    (word.at + 1 !== value.lead?.at &&
      reading.mentions.some(({ tokens, isLoose }) => !isLoose && tokens.includes(word)));
  const isOnlyValue = (): boolean => content.every((token) => token === value || token.kind !== value.kind);
  for (const word of content) {
    if (!word.word?.classes.size && !reading.facts.unitNamed(word.key)) continue;
    if (word.negator || word.isName) continue;
    const isOther = hasOtherSense(word, value, field, reading) || altersName(word, field, reading);
    if (!isOther || isSpokenFor(word)) continue;
    const isBeside = (nearnessTo(value, value, reading.tokens)[word.at] as number) <= LABEL;
    const isSaidOfIt =
      subject.includes(word) || (word.phrase === value.phrase && (!word.lead || word === content.at(-1)));
    if (isBeside || (isSaidOfIt && isOnlyValue()))
      ledger.doubt("misattributed-value", word, () => `${value.text} is the row's ${field.name}.`);
  }
}

/** What fills a column's name: "a status of closed", "status: closed", "has the drug warfarin", "Ann is the owner". */
function fillingOf(label: Token, reading: Reading): Token | undefined {
  const { tokens } = reading;
  const [next, after] = [tokens[label.at + 1], tokens[label.at + 2]];
  const { finite, subject } = reading.clauseOf(label);
  const opening = tokens.find(({ group }) => group === label.group);
  const isObject = opening?.role === "article" && opening.at - 1 === finite?.at;
  if (isObject && finite.role === "copula") return !next?.word || next.key === "of" ? subject[0] : undefined;
  const isIntroduced = finite?.key === "has" && tokens[label.at - 1]?.role === "article" && (isObject || next?.capital);
  const isNext = next?.key === ":" || (next?.role === "copula" && !next.is("plural-verb")) || next?.key === "of";
  const word = isNext ? after : isIntroduced ? next : undefined;
  return word?.isContent && !word.role && !label.verb ? word : undefined;
}

/** It must be that column's cell. */
function checkFilling(label: Token, ledger: Ledger): void {
  const { reading, cells } = ledger;
  const word = reading.labels[label.at]?.length ? fillingOf(label, reading) : undefined;
  // In "the invoice is due on May 3", what follows is another column's name.
  const isLabel = (one: Token): boolean =>
    cells.some(({ field, token }) => token.isValue && termSaid(one, field, reading, AFFINITY.synonym));
  if (!word || reading.links[word.at] || label.negator || isLabel(word)) return;
  const exact = reading.labels[label.at]?.filter(({ affinity }) => affinity >= AFFINITY.same) ?? [];
  const byField = groupBy(exact, ({ owner }) => owner.field);
  const isNamed = ({ field }: Cell): boolean =>
    byField.get(field)?.[0]?.owner.term.slot === ownName(field).at(-1)?.slot;
  const named = cellsAbout(label, reading).filter(isNamed);
  const isOtherwise = ({ field, row }: Cell): boolean =>
    field.kind === "text" &&
    (!word.verb || field.heading.last.has("standing")) &&
    (word.at < label.at || !cells.some((cell) => cell.field === field && cell.token.phrase === label.phrase)) &&
    !field.read(row).tokens.some((source) => termAffinity(word, source) >= AFFINITY.synonym);
  // "The owner of Kelby" is not Kelby, but "an owner of Kelby" and "has the owner Kelby" are.
  const isIndefinite = reading.tokens.some((one) => one.group === label.group && one.is("indefinite"));
  const name = reading.mentions.find(
    ({ tokens, isLoose }) => !isLoose && tokens.includes(word) && !tokens.includes(label),
  );
  const other = cells.find(({ token }) => token === name?.first);
  const isMisplaced = ({ field, row }: Cell): boolean =>
    other?.field.relation === field.relation &&
    other.field !== field &&
    other.field.shape(row) === field.shape(row) &&
    field.index > 0;
  const isOthersCell = name
    ? (word.lead?.key === "of" && !isIndefinite) || !named.every(isMisplaced)
    : word.at < label.at || (word.isValue && !isIndefinite);
  const [cell] = named;
  if (cell && !isOthersCell && named.every(isOtherwise))
    ledger.doubt("unsupported-value", word, () => `${cell.field.name} is ${cell.field.raw(cell.row) ?? "empty"}.`);
}

export function checkLabels(ledger: Ledger): void {
  const { statement, tokens, facts } = ledger.reading;
  if (statement.framing || facts.fields.length === 0) return;
  for (const cell of ledger.cells) if (cell.token.isValue) checkLabel(cell, ledger);
  for (const token of tokens) if (!token.absorbed) checkFilling(token, ledger);
}
