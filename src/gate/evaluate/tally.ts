/** All, none, most or only these of the rows fit. */
import type { TallyClaim } from "../claims/claim.js";
import { type Frame, intersect, type Mention, selectRows, union } from "../claims/mention.js";
import type { Reading } from "../claims/reading.js";
import type { Relation } from "../evidence/relation.js";
import { type CountCandidate, rowsFitting } from "../places/counts.js";
import type { Token } from "../values/token.js";
import type { BoundCell, Ledger } from "./ledger.js";
import { compareCells } from "./measure.js";
import { checkNone } from "./none.js";

const isTest = (mention: Mention): boolean =>
  mention.binds ||
  mention.denial !== undefined ||
  (mention.kind === "state" &&
    mention.options.every(({ field }) => field.kind === "boolean" || field.kind === "number"));

/** The lists of which a clause says something. */
function listsOf(mentions: readonly Mention[]): Relation[] {
  const relations = mentions.flatMap(({ options }) => options.map(({ field }) => field.relation));
  return [...new Set(relations)].filter(({ rows }) => rows.length > 1);
}

/** The rows that the sentence, or the list or sentence before it, has named. */
function namedBefore(word: Token, relation: Relation, reading: Reading): readonly number[] {
  const frames = new Set<Frame>(reading.frames.slice(0, word.phrase + 1).flat());
  const named = (all: Iterable<Frame>): readonly number[] =>
    union([
      [],
      ...[...all]
        .map(({ mentions }) => selectRows(relation, mentions, reading.facts.joins))
        .filter(({ length }) => length === 1),
    ]);
  let earlier = reading.context.previous;
  if (named(frames).length > 1) return named(frames);
  for (
    frames.clear();
    earlier;
    earlier = earlier.statement.block.kind === "line" && named(frames).length > 1 ? undefined : earlier.context.previous
  ) {
    for (const frame of earlier.frames.flat()) frames.add(frame);
    if (frames.size > MOST_NAMED) break;
  }
  return named(frames);
}

const MOST_NAMED = 50;

/** "Of those shown" speaks only of the rows at hand. */
export const saysShown = (word: Token, reading: Reading): boolean =>
  reading.clauseOf(word).tokens.some((token) => token.is("at-hand"));

/** "Has used all 16 hours": another of the row's figures is the same, or is nothing. */
function checkWhole(word: Token, { field, rows: [row = 0] }: BoundCell, ledger: Ledger): void {
  const isWhole = field.relation.fields.some(
    (other) => other !== field && other.kind === "number" && compareCells(field, row, other, row) === 0,
  );
  if (!isWhole) ledger.doubt("false-tally", word, () => `No other figure of the row equals ${field.name}.`);
}

function checkAll({ word, quantity }: TallyClaim, ledger: Ledger): void {
  const { reading } = ledger;
  const { finite } = reading.clauseOf(word);
  const mentions = [...reading.mentionsIn(word.clause), ...reading.filters].filter(
    (mention) => isTest(mention) && mention.first.phrase <= Math.max(word.phrase, finite?.phrase ?? 0),
  );
  const isInSubject = ({ first }: Mention): boolean => first.at < Math.max(word.at, finite?.at ?? 0);
  const [about, said] = [mentions.filter(isInSubject), mentions.filter((mention) => !isInSubject(mention))];
  // "Alder and Birch are both open" has named its rows, and "$5 each" is about no set of them.
  const whole = ledger.cells.find(
    ({ token, field }) =>
      word.key === "all" && field.kind === "number" && token.at > word.at && token.at <= word.at + 3,
  );
  if (whole) return checkWhole(word, whole, ledger);
  const noun = reading.tokens[word.at + 1];
  const isOfList =
    !noun?.word ||
    !noun.isContent ||
    noun.verb ||
    word.key === "each" ||
    word.key === "both" ||
    word.at <= (finite?.at ?? word.at) + 1 ||
    reading.statement.leads ||
    ledger.cells.some(({ token }) => token.at === word.at + 1);
  if (!isOfList)
    return ledger.doubt("false-tally", word, () => `The gate cannot tell which rows "${word.text}" covers.`);
  if (
    about.some(
      ({ frames, first }) => first.at < word.at && frames.length > 0 && (first.capital || word.key === "both"),
    ) ||
    word.at > (finite?.at ?? word.at) + 1
  )
    return;
  for (const relation of listsOf(said)) {
    const everyRow = rowsFitting(relation, [...reading.scope, ...about], reading);
    const fitting = rowsFitting(relation, said, reading);
    const next = reading.tokens[word.at + 1];
    const size = word.key === "both" ? 2 : next?.quantity ? Number(next.key) : undefined;
    const named = namedBefore(word, relation, reading);
    const isNamed = size === undefined ? named.length > 1 && !next?.isContent : named.length === size;
    const rows = isNamed && everyRow.length !== size ? named : everyRow;
    const count = intersect(rows, fitting).length;
    if (rows === everyRow && !relation.envelope.complete && size !== rows.length && !saysShown(word, reading))
      ledger.doubt(
        "incomplete-result",
        word,
        () => `${relation.item.id} is cut off, so it shows nothing about all of its rows.`,
      );
    else if (
      quantity === "most" ? count * 2 <= rows.length : count < (size ?? rows.length) && !(size === fitting.length)
    )
      ledger.doubt("false-tally", word, () => `${count} of ${rows.length} rows fit.`);
  }
}

function checkOnly({ word }: TallyClaim, ledger: Ledger): void {
  const { reading } = ledger;
  const clause = reading.clauseOf(word);
  const next = reading.statement.clauses[clause.index + 1];
  const mentions = [
    ...reading.mentionsIn(clause.index),
    ...reading.filters,
    ...(next?.link === "relative" ? reading.mentionsIn(next.index) : []),
  ].filter(isTest);
  // In "only Alder is open" the subject is the exception, and in "the only open one is Alder" the predicate.
  const verb = clause.finite?.at ?? word.at;
  const isDescribed =
    reading.tokens[word.at - 1]?.role === "article" || reading.tokens[word.at - 1]?.role === "speaker";
  const isException = ({ first }: Mention): boolean =>
    word.at < verb ? isDescribed === first.at > verb : isDescribed ? first.at < word.at : first.at > word.at;
  const said = mentions.filter(
    (mention) =>
      !isException(mention) &&
      (mention.first.phrase === word.phrase ||
        mention.first.phrase === clause.finite?.phrase ||
        mention.first.clause !== clause.index),
  );
  const frames = new Set(
    reading.frames.slice(word.phrase > 0 && word.at > verb ? clause.tokens[0]?.phrase : word.phrase).flat(),
  );
  for (const relation of listsOf(said)) {
    const fitting = rowsFitting(relation, [...reading.scope, ...said], reading);
    const named = union([[], ...[...frames].map((frame) => selectRows(relation, frame.mentions, reading.facts.joins))]);
    const isCounted = reading.tokens[word.at + 1]?.quantity !== undefined;
    if (!relation.envelope.complete)
      ledger.doubt(
        "incomplete-result",
        word,
        () => `${relation.item.id} is cut off, so it cannot show that there is no other.`,
      );
    else if (
      !isCounted &&
      (intersect(fitting, named).length < fitting.length || (isDescribed && fitting.length > frames.size))
    )
      ledger.doubt("false-tally", word, () => `${fitting.length} rows fit.`);
  }
}

/** How many rows each stretch of the draft after a word has named, from the rest of its sentence to its paragraph's end. */
function listedAfter(word: Token, relation: Relation, first: Ledger): number[] {
  const rows = new Set<number>();
  const counts: number[] = [];
  const isUnder = (reading: Reading | undefined): boolean =>
    reading !== undefined && (reading === first.reading || isUnder(reading.context.parent));
  for (let ledger: Ledger | undefined = first; ledger && counts.length < MOST_NAMED; ledger = ledger.next) {
    for (const { mentions } of ledger.reading.frames.slice(ledger === first ? word.phrase + 1 : 0).flat()) {
      const [row, other] = selectRows(relation, mentions, ledger.reading.facts.joins);
      if (row !== undefined && other === undefined) rows.add(row);
    }
    const isListEnd = first.reading.statement.leads && !isUnder(ledger.next?.reading);
    if (!first.reading.statement.leads || isListEnd) counts.push(rows.size);
    if (isListEnd || (ledger === first && rows.size > 0)) break;
  }
  return counts;
}

/** Where the gate cannot read what is counted, the count must be of the rows that the draft goes on to name. */
export function checkListed({ count, relation, isUnfiltered }: CountCandidate, word: Token, ledger: Ledger): void {
  const stated = Number(word.key);
  if (
    isUnfiltered &&
    stated < relation.rows.length &&
    listedAfter(word, relation, ledger).includes(stated) &&
    !isPlainCount(word, ledger.reading)
  )
    return;
  if (count === undefined)
    ledger.doubt(
      "incomplete-result",
      word,
      () => `${relation.item.id} is cut off, so it does not show how many there are.`,
    );
  else
    ledger.doubt(
      "false-tally",
      word,
      () => `As the gate reads the sentence, ${count} of the rows of ${relation.item.id} fit it.`,
    );
}

/** "You have two accounts" says nothing more of them, so it counts them all. */
function isPlainCount(word: Token, reading: Reading): boolean {
  const { content, finite } = reading.clauseOf(word);
  return (
    finite !== undefined &&
    finite.at < word.at &&
    content.every(({ at, group }) => at <= finite.at || group === word.group) &&
    content.filter(({ at }) => at > word.at).length === 1
  );
}

export function evaluateTally(claim: TallyClaim, ledger: Ledger): void {
  ledger.account([claim.word]);
  if (claim.quantity === "none") checkNone(claim.word, ledger);
  else if (claim.quantity === "only") checkOnly(claim, ledger);
  else checkAll(claim, ledger);
}
