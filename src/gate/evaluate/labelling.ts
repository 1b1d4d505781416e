/** The words straight beside a value say which column it is of, whatever the scorer made of the rest. */
import type { Mention } from "../claims/mention.js";
import type { Reading } from "../claims/reading.js";
import type { HeadingTerm } from "../evidence/heading.js";
import type { Field } from "../evidence/relation.js";
import { termAffinity } from "../evidence/word-index.js";
import { LABEL, nearnessTo } from "../places/nearness.js";
import { AFFINITY } from "../rulebook/affinity.js";
import type { Token } from "../values/token.js";
import type { BoundCell, Ledger } from "./ledger.js";
import { cellsAbout } from "./status.js";

/** The word of a column's name that a draft's word says. */
const termSaid = ({ at }: Token, field: Field, { labels }: Reading, least: number): HeadingTerm | undefined =>
  labels[at]?.find(({ owner, affinity }) => owner.field === field && affinity >= least)?.owner.term;

/** It is a cell, or the name of a column that the sentence gives. */
const isSpokenFor = (token: Token, { reading, cells }: Ledger): boolean =>
  cells.some(({ field }) => termSaid(token, field, reading, AFFINITY.synonym)) ||
  reading.mentions.some(({ tokens, isLoose }) => !isLoose && tokens.includes(token));

/** "Amount paid" has a word of its own where `amount_due` has "due", and so has "received $5" for `claimed`. */
function replacedTerm(word: Token, field: Field, reading: Reading): HeadingTerm | undefined {
  const { tokens } = reading;
  const name = field.heading.terms.filter(
    ({ part, isInitial }) => !isInitial && (part === "name" || part === "generic"),
  );
  const isUnsaid = ({ slot }: HeadingTerm): boolean =>
    !tokens.some((token) => termSaid(token, field, reading, AFFINITY.cue)?.slot === slot);
  for (const step of [-1, 1]) {
    const beside = tokens[word.at + step];
    const slot = beside?.word && termSaid(beside, field, reading, AFFINITY.same)?.slot;
    const term = name.find((one) => slot !== undefined && one.slot === slot - step);
    const isAlike = term?.word?.classes.has("telling-apart") && word.is("telling-apart");
    const isOtherUnit = reading.facts.unitNamed(word.key) && reading.facts.unitNamed(term?.key ?? "");
    if (term && (isAlike || isOtherUnit) && isUnsaid(term)) return term;
  }
  return word.is("event") || word.is("completing")
    ? name.find((term) => word.word?.form === "past" && term.word?.classes.has("asked-for") && isUnsaid(term))
    : undefined;
}

function checkLabel({ token: value, field }: BoundCell, ledger: Ledger): void {
  const { reading } = ledger;
  const nearness = nearnessTo(value, value, reading.tokens);
  for (const word of reading.tokens) {
    if ((nearness[word.at] as number) > LABEL || !word.word || !word.isContent || word.negator) continue;
    const term = replacedTerm(word, field, reading);
    if (term && !isSpokenFor(word, ledger))
      ledger.doubt("misattributed-value", word, () => `${value.text} is the row's ${field.name}, with "${term.key}".`);
  }
}

/** In "a status of closed" and "the drug warfarin", what follows a column's name must be its cell. */
function checkFilling({ last, options, denial }: Mention, ledger: Ledger): void {
  const { reading, cells } = ledger;
  const [next, after] = reading.tokens.slice(last.at + 1, last.at + 3);
  const isIntroduced = reading.tokens[last.at - 1]?.role === "article" && reading.tokens[last.at - 2]?.key === "has";
  const isLinked = next?.key === ":" || next?.role === "copula" || next?.key === "of";
  const word = isLinked ? after : isIntroduced ? next : undefined;
  if (denial || !word?.word || !word.isContent || word.role || reading.links[word.at] || last.verb) return;
  if (word.verb && !options.some(({ field }) => field.heading.last.has("standing"))) return;
  const isSaid = ({ field }: Mention["options"][number]): boolean =>
    field.kind !== "text" ||
    termSaid(last, field, reading, AFFINITY.same)?.slot !==
      field.heading.terms.findLast(({ part }) => part === "name" || part === "generic")?.slot ||
    cells.some((cell) => cell.field === field && cell.token.clause === last.clause);
  if (options.some(isSaid) || reading.mentions.some(({ tokens, isLoose }) => !isLoose && tokens.includes(word))) return;
  const cell = cellsAbout(last, reading).find(({ field }) => field === options[0]?.field);
  if (cell && !cell.field.read(cell.row).tokens.some((source) => termAffinity(word, source) > 0))
    ledger.doubt("unsupported-value", word, () => `${cell.field.name} is ${cell.field.raw(cell.row) ?? "empty"}.`);
}

export function checkLabels(ledger: Ledger): void {
  if (ledger.reading.statement.framing) return;
  for (const cell of ledger.cells) if (cell.token.isValue) checkLabel(cell, ledger);
  for (const mention of ledger.reading.mentions) if (mention.kind === "state") checkFilling(mention, ledger);
}
