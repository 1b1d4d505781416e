/** Why a word that no claim answers for may stand all the same. */

import { isIn } from "../claims/alignment.js";
import type { Reading } from "../claims/reading.js";
import { isTakenForGranted } from "../draft/talk.js";
import type { Field } from "../evidence/relation.js";
import { termAffinity } from "../evidence/word-index.js";
import { flatMap } from "../lists.js";
import { AFFINITY } from "../rulebook/affinity.js";
import type { Token } from "../values/token.js";
import type { Ledger } from "./ledger.js";
import { type Cell, cellsAbout } from "./status.js";
import { isRate } from "./wording.js";

type Licence = (token: Token, ledger: Ledger) => boolean;

const FORCES = [
  ["obliging", "must"],
  ["permitting", "may"],
  ["advising", "should"],
] as const;

/** The word is what its clause asserts: "was received", "is overdue". */
export function isAsserted(token: Token, reading: Reading): boolean {
  const next = reading.tokens[token.at + 1];
  return (
    token === reading.clauseOf(token).predicate &&
    (token.verb !== undefined || next?.group !== token.group || !next.isContent)
  );
}

/** The noun that ends its group, unless the clause asserts it. */
function isHead(token: Token, reading: Reading): boolean {
  const next = reading.tokens[token.at + 1];
  const isLast = next?.group !== token.group || !next.word || !next.isContent;
  return isLast && !token.verb && !token.role && !token.isName && !token.negator && !isAsserted(token, reading);
}

/** "The flight" and "the Kelby warehouse" only say what kind of thing is meant, unless the evidence has its own word there. */
export const namesKind: Licence = (token, { reading, factual }) => {
  const { tokens, accounted, mentions, links, facts } = reading;
  const isKind = token.word?.related.has(facts.reader.lexicon.word("something").stem);
  if (!isKind || factual.size === 0 || !isHead(token, reading) || reading.clauseOf(token).link === "cause")
    return false;
  const before = tokens.filter(({ group, at }) => group === token.group && at < token.at);
  const link = links[token.at - 1];
  const ownWord = link?.sentence.tokens[link.source.at + 1];
  if (ownWord?.isContent && ownWord.group === link?.source.group) return false;
  const name = mentions.find(({ last }) => last.at === token.at - 1);
  if (name?.options.every(({ entry, said }) => said && entry && said.at(-1) !== entry.words.at(-1))) return false;
  return before.some((word) => word.is("definite") || (word.isContent && accounted[word.at]));
};

/** "The lender", where the evidence speaks of a loan. */
const isOnTopic: Licence = (token, { reading }) => {
  if (!isHead(token, reading) || token.word?.form === "past" || isRate(token, reading.tokens)) return false;
  const hits = [
    ...(reading.labels[token.at] ?? []),
    ...(reading.hits[token.at] ?? []),
    ...reading.facts.cells.words.find(token),
  ];
  return hits.length > 0 && hits.every(({ affinity }) => affinity > 0);
};

/** A word that only points to a column counts where the statement has a value of that column. */
const namesColumn: Licence = (token, { reading, cells }) => {
  const { leads, framing } = reading.statement;
  const isBound = (field: Field): boolean =>
    cells.some((cell) => cell.field === field && (cell.token.clause === token.clause || !isAsserted(token, reading))) ||
    reading
      .mentionsIn(token.clause)
      .some(({ kind, options }) => kind === "state" && options.some((option) => option.field === field));
  const isSubject = reading.clauseOf(token).subject.includes(token);
  const hits = reading.labels[token.at] ?? [];
  // "Daily" gives a rate, which no date column bears out.
  const mayPoint = !token.is("periodic");
  return hits.some(
    ({ affinity, owner }) =>
      affinity > AFFINITY.cue ||
      (affinity === AFFINITY.cue &&
        mayPoint &&
        (((leads || framing) && token.word?.form !== "past") || isSubject || isBound(owner.field))),
  );
};

/** A title or an argument says what the rows are about. An argument is the model's own, so it asserts nothing. */
const namesScope: Licence = (token, { reading }) => {
  const hits = reading.facts.scope.find(token);
  if (!isAsserted(token, reading)) return hits.some(({ affinity }) => affinity > 0);
  return hits.some(
    ({ affinity, owner }) => affinity > AFFINITY.cue && (!owner.isArgument || reading.counted.length > 0),
  );
};

const isInTitle: Licence = (token, { reading: { links, statement, facts, hits } }) => {
  const homes = flatMap(links, (link) => link?.sentence ?? []);
  const passages = homes.length > 0 && !statement.leads ? homes.map(({ passage }) => passage) : facts.passages;
  if (statement.framing && hits[token.at]?.length) return true;
  return passages.some(({ heading }) => isIn(token, heading)) || homes.some(({ above }) => isIn(token, above));
};

/** "Until" before a cell's date, and "enabled" beside a flag. */
const joinsCell: Licence = (token, { reading }) => {
  const mentions = reading.mentionsIn(token.clause);
  if (token.is("switch")) return mentions.some(({ kind, isLoose }) => kind === "state" && !isLoose);
  const value = token.role === "sequence" ? mentions.find(({ first }) => first.lead === token) : undefined;
  // A cell's own date is not before or after itself.
  return (
    value !== undefined &&
    (token.key === "until" ||
      token.key === "since" ||
      value.kind !== "date" ||
      value.options.every(({ entry }) => !entry))
  );
};

/** "Allowed" where the passage says "may", "maximum" for "up to", and the name of one of its units. */
const saysItsGrammar: Licence = (token, { reading: { links, facts } }) => {
  const sources = links.find((link) => link?.said.clause === token.clause)?.sentence.tokens ?? [];
  if (token.role === "sequence" && token.key !== "before") return sources.length > 0;
  const unit = facts.unitNamed(token.key);
  const forces = token.is("pure-force") ? FORCES.filter(([force]) => token.is(force)) : [];
  return sources.some(
    (source) =>
      (unit !== undefined && source.quantity?.unit === unit) ||
      (source.bound === "atLeast" ? token.is("lower-limit") : source.bound !== undefined && token.is("upper-limit")) ||
      forces.some(
        ([force, role]) => source.role === role || source.is(force) || (token.negator && source.is("denying")),
      ) ||
      (source.word?.qualifier !== undefined && token.word?.says.includes(source.word.qualifier)),
  );
};

/** "Done" and "I've submitted", where a write's result says that it worked or is under way. */
const reportsWrite: Licence = (token, { reading }) => {
  const { subject, content } = reading.clauseOf(token);
  const isBegun = token.is("begun") && subject.some((word) => word.is("writer"));
  if (!isBegun && !(token.is("done") && content.length === 1)) return false;
  return reading.facts.fields.some((field) => {
    const isOutcome = field.heading.own.has("outcome") && field.relation.rows.length === 1;
    return (
      isOutcome &&
      (field.raw(0) === true ||
        field.read(0).tokens.some((word) => word.is("succeeded") || (isBegun && word.is("unfinished"))))
    );
  });
};

/** A word that says that there is none of something, and the kind of column that must then be zero. */
const ZEROS = [
  ["costless", "cost"],
  ["exhausted", "room"],
] as const;

/** "Free" where the row's fee is 0, and "full" where it has no seats left or as many taken as it has. */
const saysZero: Licence = (token, { reading }) => {
  const kind = ZEROS.find(([said]) => token.is(said))?.[1];
  const cells = kind && !token.negator ? cellsAbout(token, reading).filter(({ field }) => field.kind === "number") : [];
  const isNamed = ({ field }: Cell): boolean =>
    reading
      .clauseOf(token)
      .content.some(({ at }) => at !== token.at && reading.labels[at]?.some(({ owner }) => owner.field === field));
  const named = kind === "cost" ? cells.filter(isNamed) : [];
  const meant = named.length > 0 ? named : cells.filter(({ field }) => field.heading.own.has(kind));
  const isFilled = (whole: Cell): boolean =>
    whole.field.heading.own.has("whole") &&
    cells.some(({ field, row }) => field !== whole.field && field.raw(row) === whole.field.raw(whole.row));
  if (meant.length === 0) return kind === "room" && cells.some(isFilled);
  return meant.every(({ field, row }) => field.quantity(row)?.amount === "0");
};

/** The question's words may be echoed beside a fact. They cannot be the fact, nor say whose it is. */
const echoesQuestion: Licence = (token, { reading, factual }) => {
  const { question } = reading.context;
  const asked =
    token.word && question?.tokens.find((other) => other.word && termAffinity(token, other) >= AFFINITY.synonym);
  if (!question || !asked || token.role === "vague") return false;
  if (reading.statement.framing)
    return (
      !isTakenForGranted(token, reading.tokens) ||
      asked.clause !== question.tokens.at(-1)?.clause ||
      question.tokens.at(-1)?.key !== "?"
    );
  if (asked.isName && token.capital) return false;
  if (reading.statement.leads || reading.counted.includes(token)) return true;
  const { finite, tokens, content } = question.clauseOf(asked);
  const isYesOrNo = finite === tokens.find(({ word, role }) => word && role !== "and");
  const isWhatIsAsked = isYesOrNo && (asked.verb !== undefined || asked === content.at(-1));
  // "Is allergic" and "is in default" are how things stand, which only the evidence can say.
  const { predicate } = reading.clauseOf(token);
  if (predicate?.role === "copula" && token.lead?.at === predicate.at + 1 && token.at === token.lead.at + 1)
    return false;
  const mayBeAsserted = !isWhatIsAsked && factual.has(token.clause) && token.verb !== undefined;
  return !token.is("verdict") && factual.size > 0 && (mayBeAsserted || !isAsserted(token, reading));
};

const LICENCES: readonly (readonly [name: string, Licence])[] = [
  ["names a column", namesColumn],
  ["names the scope", namesScope],
  ["in a title", isInTitle],
  ["joins a cell", joinsCell],
  ["says the grammar", saysItsGrammar],
  ["reports a write", reportsWrite],
  ["says a zero", saysZero],
  ["echoes the question", echoesQuestion],
  ["on the topic", isOnTopic],
];

export const licenceOf = (token: Token, ledger: Ledger): string | undefined =>
  LICENCES.find(([, licence]) => licence(token, ledger))?.[0];
