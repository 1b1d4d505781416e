/** The one reader: from a statement to its claims. */

import { addressFigures } from "../crosstab/address.js";
import { readAddressed } from "../crosstab/claims.js";
import type { Statement } from "../draft/statements.js";
import type { Facts } from "../evidence/facts.js";
import { flatMap } from "../lists.js";
import { AFFINITY } from "../rulebook/affinity.js";
import { parse } from "../syntax/clauses.js";
import { namesIn } from "../syntax/names.js";
import type { Token } from "../values/token.js";
import { Aligner } from "./alignment.js";
import type { RestatementClaim } from "./claim.js";
import { entriesHolding, findFigures, isPronoun, mayCount } from "./figures.js";
import { readFrames } from "./frames.js";
import { Mention, type MentionKind } from "./mention.js";
import { findNames } from "./names.js";
import { COMPARES, findOperators } from "./operators.js";
import { type Context, Reading } from "./reading.js";
import { addStates } from "./states.js";

/** Whether a cell or a column's name has the word. A cell of prose is read as a passage, and does not count. */
function isInRows(token: Token, { facts, labels }: Reading): boolean {
  if (labels[token.at]?.some(({ affinity }) => affinity > AFFINITY.cue)) return true;
  if (token.isValue && entriesHolding(token, facts).length > 0) return true;
  return facts.cells.words.find(token).some(({ owner, affinity }) => affinity > AFFINITY.cue && !owner.entry.isProse);
}

/** The tokens of a clause that a passage answers for. Whichever kind of evidence has more of it comes first. */
function restatedIn({ clause, sentence, links }: RestatementClaim, reading: Reading): readonly Token[] {
  const { facts, hits } = reading;
  if (facts.fields.length === 0) return clause.tokens;
  const inRows = new Set(clause.content.filter((token) => isInRows(token, reading)));
  const coverage = clause.content.filter(({ at }) =>
    hits[at]?.some(({ owner, affinity }) => owner.sentence === sentence && affinity !== AFFINITY.cue),
  ).length;
  if (sentence.passage.cell && coverage <= Math.max(1, inRows.size)) return [];
  if (coverage <= inRows.size) return flatMap(links, ({ said }) => (inRows.has(said) || said.word?.list ? [] : said));
  const isLinked = (token: Token): boolean => links.some((link) => link.said === token && link.sentence === sentence);
  // A cell that only happens to hold the number does not take it from the passage.
  const isAboutRows = [...inRows].some(({ isValue }) => !isValue) || sentence.passage.cell !== undefined;
  const isRowsOwn = (token: Token): boolean =>
    (isAboutRows || !sentence.tokens.some(({ kind }) => kind === token.kind)) &&
    (inRows.has(token) || (token.isValue && !hits[token.at]?.length));
  return clause.tokens.filter((token) => isLinked(token) || !isRowsOwn(token));
}

function claimRestated(claim: RestatementClaim, tokens: readonly Token[], reading: Reading): void {
  const { claims, links, statement } = reading;
  const add = (kind: MentionKind, said: readonly Token[]): unknown =>
    claims.push({ kind: "value", mention: new Mention(kind, said, []), frame: undefined });
  for (const link of claim.links) if (tokens.includes(link.said)) links[link.said.at] = link;
  for (const token of tokens)
    if (token.isValue && token.kind !== "unreadable" && !isPronoun(token, reading.tokens))
      add(token.quantity ? "figure" : token.date || token.time ? "date" : "name", [token]);
  for (const name of statement.leads ? [] : namesIn(reading.tokens))
    if (name[0]?.clause === claim.clause.index && name.every(({ at }) => links[at])) add("name", name);
  claims.push(claim);
  for (const word of tokens)
    if (COMPARES.has(word.role) && !links[word.at]) claims.push({ kind: "comparison", word, isOfStated: true });
  // Prose in a cell is about its own row.
  const [{ cell }, first] = [claim.sentence.passage, claim.links[0]];
  if (cell && first) reading.mentions.push(new Mention("name", [first.said], [cell]));
}

function readPassages(reading: Reading): Token[] {
  if (reading.facts.passages.length === 0) return [];
  const aligner = new Aligner(reading);
  return flatMap(reading.statement.clauses, (clause) => {
    const claim = aligner.align(clause);
    const tokens = claim ? restatedIn(claim, reading) : [];
    if (claim && tokens.length > 0) claimRestated(claim, tokens, reading);
    return tokens;
  });
}

function readRows(reading: Reading, restated: readonly Token[]): void {
  const taken = reading.tokens.map(() => false);
  for (const { at } of restated) taken[at] = true;
  const isFree = ({ at }: Token): boolean => !taken[at];
  const take = (mentions: readonly Mention[]): void => {
    reading.mentions.push(...mentions);
    for (const { tokens, isLoose, kind } of mentions)
      for (const { at } of isLoose && kind === "name" ? [] : tokens) taken[at] = true;
  };
  take(findNames(reading, isFree));
  take(findFigures(reading, isFree));
  addStates(reading, isFree);
  const operators = findOperators(reading, isFree);
  reading.claims.push(...operators);
  readFrames(reading);
  const claims = flatMap(reading.mentions, (mention) =>
    mention.frames.map(
      (frame) => ({ kind: mention.kind === "state" || mention.denial ? "state" : "value", mention, frame }) as const,
    ),
  );
  // Where the values are settles what is compared, and both settle what is counted.
  const isCount = ({ mention: { first, options } }: (typeof claims)[number]): boolean =>
    mayCount(first, reading.tokens) && (options.length === 0 || !/\d/.test(first.text));
  const tallies = operators.filter(({ kind }) => kind === "tally");
  reading.claims.length -= operators.length;
  reading.claims.unshift(
    ...claims.filter((claim) => claim.kind === "value" && !isCount(claim)),
    ...claims.filter(({ kind }) => kind === "state"),
  );
  reading.claims.push(
    ...operators.filter((claim) => !tallies.includes(claim)),
    ...claims.filter((claim) => claim.kind === "value" && isCount(claim)),
    ...tallies,
  );
}

export function readClaims(statement: Statement, context: Context): Reading {
  const reading = new Reading(statement, context);
  reading.addressing = addressFigures(reading);
  if (reading.addressing && readAddressed(reading.addressing, reading)) return reading;
  const restated = readPassages(reading);
  if (context.facts.relations.length > 0) readRows(reading, restated);
  return reading;
}

/** Of a question, only what it names can say which row the answer is about. */
export function readQuestion(statements: readonly Statement[], facts: Facts): Reading | undefined {
  const [first] = statements;
  if (!first) return undefined;
  const tokens = flatMap(statements, (statement) =>
    statement.tokens.map((token) => (statements.length > 1 ? token.copy() : token)),
  );
  const reading = new Reading(statements.length > 1 ? { ...first, tokens, clauses: parse(tokens) } : first, {
    facts,
    cited: [],
  });
  const names = (facts.fields.length > 0 ? findNames(reading, () => true) : []).filter(
    ({ isLoose, options }) => !isLoose && options.every(({ field }) => field.isUnique),
  );
  const isOneRow = names.every((name) => names.every((other) => other === name || !other.sharesColumnWith(name)));
  reading.open = isOneRow ? [{ mentions: names }] : [];
  return reading;
}
