/** A number of rows is a place too: the rows that fit, the rows shown, or the rows left out. */
import { mayCount } from "../claims/figures.js";
import { type Frame, type Mention, selectRows } from "../claims/mention.js";
import type { Reading } from "../claims/reading.js";
import { truthOf } from "../claims/states.js";
import type { Field, Relation } from "../evidence/relation.js";
import { meetsBound } from "../values/bounds.js";
import type { Token } from "../values/token.js";
import { endsInS } from "../values/token-queries.js";
import type { Candidate } from "./scorer.js";

export interface CountCandidate extends Candidate {
  readonly relation: Relation;
  /** How many rows fit, if the result shows that. */
  readonly count: number | undefined;
  /** The words leave every row in, so what is counted may be what the draft goes on to list. */
  readonly isUnfiltered: boolean;
  /** The words that say what is counted. */
  readonly counted: readonly Token[];
}

/** Whether a mention, denied or not, is true of a row. */
function isTrueOf({ kind, denial, options }: Mention, relation: Relation, row: number): boolean {
  const own = options.filter(({ field }) => field.relation === relation);
  if (own.length === 0) return true;
  const holds = own.some(({ field, rows }) => (kind === "state" ? truthOf(field, row) === true : rows.includes(row)));
  return denial ? !holds : holds;
}

/** The rows that fit some mentions, with their denials, and the columns that they say are set. */
export function rowsFitting(
  relation: Relation,
  mentions: readonly Mention[],
  { facts, statement: { clauses } }: Reading,
): readonly number[] {
  const tests = mentions.filter(
    ({ denial, kind, binds, last, options }) =>
      denial ||
      (kind === "state" &&
        !binds &&
        last.at >= (clauses[last.clause]?.finite?.at ?? 0) &&
        options.every(({ field }) => field.kind !== "text")),
  );
  const rows = selectRows(relation, mentions, facts.joins);
  return tests.length > 0 ? rows.filter((row) => tests.every((mention) => isTrueOf(mention, relation, row))) : rows;
}

/** What a word's own phrase says of the rows, and its clause's predicate if the word is in the subject. */
export function saidOf(word: Token, reading: Reading, except?: Mention): Mention[] {
  const { finite } = reading.clauseOf(word);
  const isSubject = finite !== undefined && word.at < finite.at;
  const own = reading.mentions.filter(
    ({ first }) =>
      first.phrase === word.phrase || (isSubject && first.phrase === finite.phrase && first.at >= finite.at),
  );
  const [frame] = reading.frames[word.phrase] ?? [];
  const filters = reading.filters.filter(({ first }) => first.clause === word.clause);
  return [...own, ...filters].filter(
    (mention) =>
      mention !== except &&
      (mention.first.phrase !== word.phrase ||
        !frame ||
        mention.frames.includes(frame) ||
        mention.first.at > word.at ||
        filters.includes(mention)),
  );
}

const distinctIn = (field: Field, rows: readonly number[]): number => new Set(rows.map((row) => field.raw(row))).size;

/** Each number that the words could rightly give, the plainest first. */
function countsOf(
  mention: Mention,
  frame: Frame,
  relation: Relation,
  counted: readonly Token[],
  reading: Reading,
): number[] {
  const { tokens, labels } = reading;
  const { first } = mention;
  const { complete, total, limit } = relation.envelope;
  const shown = relation.rows.length;
  const said = saidOf(first, reading, mention);
  const around = tokens.filter(({ phrase, at }) => phrase === first.phrase && at < first.at + 4);
  const isWhole =
    first.lead?.key === "of" ||
    tokens[first.at - 1]?.role === "demonstrative" ||
    tokens[first.at - 1]?.role === "article";
  const isPart = tokens[first.at + 1]?.key === "of" && around.some((token) => token.quantity && token.at > first.at);
  const carried = frame.mentions.filter(
    (other) =>
      other.isNaming &&
      other.binds &&
      !said.includes(other) &&
      (!reading.mentions.includes(other) || other.first.at < first.at),
  );
  const filters = [
    [...carried, ...said],
    said,
    ...(isWhole
      ? [
          carried,
          said.filter(
            (other) => other.first.group === first.group && other.options.every(({ field }) => !field.isUnique),
          ),
        ]
      : []),
  ];
  const fitting = filters.map((filter) => rowsFitting(relation, filter, reading));
  const named = counted
    .flatMap(({ at }) => labels[at] ?? [])
    .filter(
      ({ owner: { field } }) => field.relation === relation && field.kind !== "number" && field.kind !== "boolean",
    );
  const counts = complete
    ? fitting.flatMap((rows) => [rows.length, ...named.map(({ owner }) => distinctIn(owner.field, rows))])
    : [];
  const isUnfiltered = fitting.some((rows) => rows.length === shown);
  const isLeftover = around.some((token) => token.is("leftover") && Math.abs(token.at - first.at) <= 1);
  const isShown =
    !(first.lead?.key === "of" && tokens.some((token) => token.quantity && token.at < first.at)) &&
    (isPart || tokens.some((token) => token.is("shown") && token.clause === first.clause));
  if (!complete && isUnfiltered && total !== undefined && !isPart) counts.push(isLeftover ? total - shown : total);
  if (!complete && isUnfiltered && isShown) counts.push(shown);
  if (limit !== undefined && around.some((token) => token.is("upper-limit"))) counts.push(limit);
  const isPicked =
    around.some(
      (token) => token.at === first.at - 1 && (token.is("shown") || token.role === "other" || token.is("leftover")),
    ) || tokens[first.at + 1]?.role === "highest";
  // "The first two" and "the other two" count what the draft lists, which is checked row by row.
  if (
    (isPicked || (isLeftover && complete) || (isPart && !complete && isUnfiltered)) &&
    Number(first.key) <= Math.max(...fitting.map(({ length }) => length)) &&
    (isPart || Number(first.key) < shown)
  )
    counts.push(Number(first.key));
  return counts;
}

export function countCandidates(mention: Mention, frame: Frame, reading: Reading): CountCandidate[] {
  const { first } = mention;
  const { tokens, facts, labels } = reading;
  if (!mayCount(first, tokens)) return [];
  const counted = tokens.filter(
    ({ at, group, word, isContent }) => at > first.at && group === first.group && word && isContent,
  );
  const common = ["count", /\d/.test(first.text) ? "count in digits" : "count in words"];
  if (counted.length === 0) common.push(tokens[first.at + 1]?.key === "of" ? "count of" : "count of nothing");
  else if (endsInS(counted.at(-1))) common.push("count of a plural");
  if (counted.some((token) => token.is("row"))) common.push("count of rows");
  if (
    counted.some(({ at }) =>
      labels[at]?.some(
        ({ owner }) => owner.field.kind === "number" && !owner.field.isCode && owner.term.part === "name",
      ),
    )
  )
    common.push("count of a measure");
  if (first.at < (reading.clauseOf(first).finite?.at ?? 1)) common.push("count as subject");
  if (first.quantity?.unit) common.push("count with a unit");
  if (reading.statement.leads) common.push("count that leads");
  return facts.relations
    .filter(({ parent, item, rows }) => parent || item.kind === "table" || rows.length > 1)
    .map((relation) => {
      const signals = [...common];
      const isNamed = (token: Token): boolean =>
        facts.scope.find(token).some(({ owner }) => owner.relation === relation) ||
        labels[token.at]?.some(
          ({ owner: { field } }) => field.relation === relation && (field.kind === "text" || field.isCode),
        ) === true;
      if (counted.some(isNamed)) signals.push("count of its rows");
      if (relation.rows.length === 1) signals.push("count of one row");
      if (
        saidOf(first, reading, mention).some(
          ({ binds, options }) =>
            binds &&
            options.some(
              ({ field }) =>
                field.relation === relation && field.isUnique && field.kind === "text" && relation.rows.length > 1,
            ),
        )
      )
        signals.push("count beside a row's name");
      const counts = countsOf(mention, frame, relation, counted, reading);
      const holds = counts.some((count) =>
        first.bound ? meetsBound(first.bound, Math.sign(count - Number(first.key))) : count === Number(first.key),
      );
      return {
        relation,
        counted,
        count: counts[0],
        isUnfiltered: rowsFitting(relation, saidOf(first, reading, mention), reading).length === relation.rows.length,
        signals,
        holds,
      };
    });
}
