/** The words straight beside a value say which column it is of, whatever the scorer made of the rest. */

import type { Reading } from "../claims/reading.js";
import type { HeadingTerm } from "../evidence/heading.js";
import type { Field } from "../evidence/relation.js";
import { termAffinity } from "../evidence/word-index.js";
import { LABEL, nearnessTo } from "../places/nearness.js";
import { AFFINITY } from "../rulebook/affinity.js";
import type { Token } from "../values/token.js";
import { isCurrency } from "../values/units.js";
import type { BoundCell, Ledger } from "./ledger.js";
import { type Cell, cellsAbout } from "./status.js";

/** The word of a column's name that a draft's word says. */
const termSaid = ({ at }: Token, field: Field, { labels }: Reading, least: number): HeadingTerm | undefined =>
  labels[at]?.find(({ owner, affinity }) => owner.field === field && affinity >= least)?.owner.term;

/** It is a cell, or the name of another column that its phrase gives. */
const isSpokenFor = (token: Token, own: Field, { reading, cells }: Ledger): boolean =>
  cells.some(
    ({ field, token: { phrase } }) =>
      field !== own && phrase === token.phrase && termSaid(token, field, reading, AFFINITY.synonym),
  ) || reading.mentions.some(({ tokens, isLoose }) => !isLoose && tokens.includes(token));

const ownName = ({ heading }: Field): HeadingTerm[] =>
  heading.terms.filter(
    ({ part, isInitial, bits }) => !isInitial && (part === "generic" || (part === "name" && (bits & (bits - 1)) === 0)),
  );

/** "Amount paid" has a word of its own where `amount_due` has "due", and so has "received $5" for `claimed`. */
function replacedTerm(word: Token, value: Token, field: Field, reading: Reading): HeadingTerm | undefined {
  const { tokens, facts } = reading;
  const unit = facts.unitNamed(word.key);
  const isUnit = unit !== undefined;
  const isDone = word.word?.form === "past" && (word.is("event") || word.is("completing"));
  if (!isUnit && !isDone && !word.is("telling-apart")) return undefined;
  const name = ownName(field);
  // "Paid" points to what is due, but does not say it.
  const isUnsaid = ({ slot }: HeadingTerm): boolean =>
    !tokens.some(
      (token) =>
        token.phrase === word.phrase &&
        termSaid(token, field, reading, token === word && isDone ? AFFINITY.synonym : AFFINITY.cue)?.slot === slot,
    );
  for (const step of [-1, 1]) {
    const beside = tokens[word.at + step];
    const slot = beside?.word && termSaid(beside, field, reading, AFFINITY.same)?.slot;
    const term = name.find((one) => slot !== undefined && one.slot === slot - step);
    const isAlike = isUnit
      ? (facts.unitNamed(term?.key ?? "") ?? unit) !== unit
      : term?.word?.classes.has("telling-apart") && word.is("telling-apart");
    if (term && isAlike && isUnsaid(term)) return term;
  }
  const isLabel =
    isDone &&
    word.at < value.at &&
    isCurrency(value.quantity?.unit) &&
    (nearnessTo(value, value, tokens)[word.at] as number) <= LABEL;
  if (!isLabel) return undefined;
  // What is "to receive" has not been received.
  return name.find((term, at) =>
    name[at - 1]?.key === "to" ? term.word?.stem === word.term : term.word?.classes.has("asked-for") && isUnsaid(term),
  );
}

function checkLabel({ token: value, field }: BoundCell, ledger: Ledger): void {
  const { reading } = ledger;
  const isRow = reading.statement.block.kind === "row";
  for (const word of reading.clauseOf(value).content) {
    if (!word.word || word.negator || ((isRow || word.verb) && word.phrase !== value.phrase)) continue;
    const term = replacedTerm(word, value, field, reading);
    if (term && !isSpokenFor(word, field, ledger))
      ledger.doubt("misattributed-value", word, () => `${value.text} is the row's ${field.name}, with "${term.key}".`);
  }
}

/** What a column's name introduces: "a status of closed", "status: closed", "has the drug warfarin". */
function fillingOf({ at, verb }: Token, tokens: readonly Token[]): Token | undefined {
  const [next, after] = [tokens[at + 1], tokens[at + 2]];
  const isIntroduced = tokens[at - 1]?.role === "article" && tokens[at - 2]?.key === "has";
  const word =
    next?.key === ":" || (next?.role === "copula" && !next.is("plural-verb")) || next?.key === "of"
      ? after
      : isIntroduced
        ? next
        : undefined;
  return word?.isContent && !word.role && !verb ? word : undefined;
}

/** It must be that column's cell. */
function checkFilling(label: Token, ledger: Ledger): void {
  const { reading, cells } = ledger;
  const word = reading.labels[label.at]?.length ? fillingOf(label, reading.tokens) : undefined;
  if (!word || reading.links[word.at] || label.negator) return;
  const isNamed = ({ field }: Cell): boolean =>
    termSaid(label, field, reading, AFFINITY.same)?.slot === ownName(field).at(-1)?.slot;
  const named = cellsAbout(label, reading).filter(isNamed);
  const isOtherwise = ({ field, row }: Cell): boolean =>
    field.kind === "text" &&
    (!word.verb || field.heading.last.has("standing")) &&
    !cells.some((cell) => cell.field === field && cell.token.phrase === label.phrase) &&
    !field.read(row).tokens.some((source) => termAffinity(word, source) >= AFFINITY.synonym);
  const isOthersCell = word.isValue
    ? reading.tokens[label.at - 1]?.is("indefinite") !== true
    : reading.mentions.some(({ tokens, isLoose }) => !isLoose && tokens.includes(word) && !tokens.includes(label));
  const [cell] = named;
  if (cell && !isOthersCell && named.every(isOtherwise))
    ledger.doubt("unsupported-value", word, () => `${cell.field.name} is ${cell.field.raw(cell.row) ?? "empty"}.`);
}

export function checkLabels(ledger: Ledger): void {
  const { statement, tokens, facts } = ledger.reading;
  if (statement.framing || facts.fields.length === 0) return;
  for (const cell of ledger.cells) if (cell.token.isValue) checkLabel(cell, ledger);
  for (const token of tokens) checkFilling(token, ledger);
}
