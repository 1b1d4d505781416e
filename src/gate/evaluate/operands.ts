/** Finds the two things that a comparison sets side by side, for each column that it could be about. */
import { type Mention, selectRows } from "../claims/mention.js";
import { COMPARES, isMove } from "../claims/operators.js";
import type { Reading } from "../claims/reading.js";
import type { Field } from "../evidence/relation.js";
import { best } from "../lists.js";
import { compareValues, type Value } from "../values/compare.js";
import type { Token } from "../values/token.js";
import type { Ledger } from "./ledger.js";
import { areAlike, compareCells, isMoment, isOrdered } from "./measure.js";

/** A cell, or a figure as the draft states it. */
export type Operand = Readonly<{ value: Value | undefined; field?: Field; row?: number }>;
export type Pair = readonly [left: Operand, right: Operand];

export const ZERO: Operand = { value: { quantity: { amount: "0" } } };
export const cellAt = (field: Field, row: number): Operand => ({ field, row, value: field.value(row) });

/** The words that say what it is set against: those after "than", the "from" of a rise, or "above" itself. */
export function referenceWords(word: Token, { tokens }: Reading): Token[] {
  const next = tokens.find(({ at, role }) => at > word.at && COMPARES.has(role));
  const rest = tokens.slice(word.at + 1, next?.at).filter(({ clause }) => clause === word.clause);
  const link = word.role === "same" ? "as" : word.is("loose-order") ? "on" : "than";
  const opens = ({ key }: Token): boolean => key === "than" || key === link || (key === "from" && isMove(word));
  const versus = rest.find((token) => token.is("versus"));
  const opener = rest.find(opens) ?? (word.is("relating") ? word : versus);
  const first = opener && tokens[opener.at + 1];
  if (!first || (opener === word && first.role === "preposition" && first.key !== "of")) return [];
  const end = rest.find(({ at, key, word }) => at > first.at && (word?.classes.has("ending-reference") || key === ":"));
  const words = tokens.slice(first.at, end?.at).filter(({ phrase }) => phrase === first.phrase);
  // Its figure may come later: "than control, 3.4% versus 3.1%".
  const figure = versus && rest.find(({ at, quantity }) => quantity && at > versus.at);
  return figure && !words.some(({ quantity }) => quantity) ? [...words, figure] : words;
}

/** The month or year in a column's name. */
function periodOf({ heading }: Field): Value | undefined {
  const dated = heading.terms.find(({ date, key }) => date ?? /^(?:20\d\d|q\d)$/.test(key));
  return dated && (dated.date ? dated : { quantity: { amount: dated.key.replace("q", "") } });
}

/** The column that holds the same measure for an earlier time, or the mark that it is held to. */
function counterpartsOf(field: Field, kind: "earlier" | "benchmark"): Field[] {
  const period = kind === "earlier" ? periodOf(field) : undefined;
  const isCounterpart = (other: Field): boolean =>
    areAlike(other, field) &&
    (other.heading.all.has(kind) || (!!period && compareValues(periodOf(other), period) === -1));
  const kinship = ({ heading }: Field): number =>
    1 + heading.terms.filter(({ key }) => field.heading.terms.some((term) => term.key === key)).length;
  const found = field.heading.all.has(kind) ? [] : best(field.relation.fields.filter(isCounterpart), kinship);
  return kind === "earlier" ? found.slice(-1) : found;
}

const between = (field: Field, left = -1, right = -1): Pair[] =>
  left !== right && Math.min(left, right) >= 0 ? [[cellAt(field, left), cellAt(field, right)]] : [];

/** Each side keeps what the other says of further columns: "Avon has more than Bure in Q2". */
function againstNamed(field: Field, own: readonly Mention[], others: readonly Mention[], { facts }: Reading): Pair[] {
  const sideOf = (said: readonly Mention[], rest: readonly Mention[]): readonly number[] =>
    selectRows(
      field.relation,
      [...said, ...rest.filter((one) => !said.some((other) => other.sharesColumnWith(one)))],
      facts.joins,
    );
  const [lefts, rights] = [sideOf(own, others), sideOf(others, own)];
  return lefts.length === rights.length ? lefts.flatMap((row, at) => between(field, row, rights[at])) : [];
}

/** With nothing said, a change is from the time before, and "cheaper" is than the row that the draft last spoke of. */
function againstImplied(word: Token, field: Field, mentions: readonly Mention[], ledger: Ledger): Pair[] {
  const { relation } = field;
  const { facts, tokens } = ledger.reading;
  const rows = selectRows(relation, mentions, facts.joins);
  const [row = -1] = rows;
  const clock = relation.fields.find((other) => isMoment(other) || other.heading.last.has("period"));
  const step = clock ? -(compareCells(clock, 0, clock, relation.rows.length - 1) || -1) : 0;
  const isSteady =
    word.is("changing") || tokens.some(({ role, clause }) => role === "universal" && clause === word.clause);
  if (rows.length > 1 && isSteady) return rows.flatMap((one, at) => between(field, one, rows[at - (step || 1)]));
  if (rows.length > 1)
    return step > 0 ? between(field, rows.at(-1), row) : between(field, row, step ? rows.at(-1) : row);
  const names = mentions.filter((one) => one.kind === "name" && !(clock && one.isIn(clock)));
  const series = selectRows(relation, names, facts.joins);
  const before = series[(series === relation.allRows ? row : series.indexOf(row)) - step];
  if (isMove(word)) return between(field, row, before);
  const spoken = [...(ledger.previous?.cells ?? []), ...ledger.cells.filter(({ token }) => token.at < word.at)];
  const other = spoken.findLast(
    (cell) => cell.field.relation === relation && cell.rows.length === 1 && cell.rows[0] !== row,
  );
  return between(field, row, relation.rows.length === 2 ? 1 - row : (other?.rows[0] ?? before));
}

/** The mentions of each row that it speaks of. A list after a colon only illustrates it. */
function subjectsOf(word: Token, reference: readonly Token[], reading: Reading): Mention[][] {
  const colon = reading.tokens.findIndex(({ key, at }) => key === ":" && at > word.at);
  const isOwn = ({ first }: Mention): boolean =>
    !reference.includes(first) && (colon < 0 || reading.tokens.indexOf(first) < colon);
  const isEach = reading.tokens.some(
    ({ role, phrase, at }) => role === "universal" && phrase === word.phrase && at < word.at,
  );
  const isOther = ({ first, isNaming, binds }: Mention): boolean =>
    binds && (isNaming || isMove(word)) && reference.includes(first);
  // In "…, ahead of Birch" the subject is in the phrase before.
  const framesFrom = (phrase: number) => [
    ...new Set(reading.frames.slice(Math.max(0, phrase), word.phrase + 1).flat()),
  ];
  const choices = [word.phrase, word.phrase - 1].map((phrase) =>
    framesFrom(isEach ? 0 : phrase).filter(({ mentions }) => !mentions.some(isOther)),
  );
  return (choices.find(({ length }) => length > 0) ?? framesFrom(word.phrase)).map(({ mentions }) =>
    mentions.filter(isOwn),
  );
}

/** `stated` has the figures among the reference's words. A column has pairs only if each subject has. */
export function pairFinder(
  word: Token,
  reference: readonly Token[],
  stated: readonly Operand[],
  ledger: Ledger,
): (field: Field) => Pair[] {
  const { reading } = ledger;
  const subjects = subjectsOf(word, reference, reading);
  const others = reading.mentions.filter(
    ({ first, binds, isNaming }) => binds && isNaming && reference.includes(first),
  );
  const hits = reference
    .flatMap(({ at }) => reading.labels[at] ?? [])
    .filter(({ owner }) => isOrdered(owner.field) && owner.term.part !== "generic");
  const strengthOf = (field: Field): number =>
    hits.reduce((sum, hit) => sum + (hit.owner.field === field ? hit.affinity : 0), 0);
  const columns = best(new Set(hits.map(({ owner }) => owner.field)), strengthOf);
  const pairsOf = (field: Field, mentions: readonly Mention[]): Pair[] => {
    const against = (rights: (row: number) => readonly Operand[]): Pair[] =>
      selectRows(field.relation, mentions, reading.facts.joins).flatMap((row) =>
        rights(row).map((right): Pair => [cellAt(field, row), right]),
      );
    const across = (fields: readonly Field[]): Pair[] => {
      const alike = fields.filter((other) => other.relation === field.relation && areAlike(other, field));
      return alike.length > 0 && !fields.includes(field)
        ? against((row) => alike.map((other) => cellAt(other, row)))
        : [];
    };
    const isRight =
      (row: number) =>
      (one: Operand): boolean =>
        one.field === field ? one.row !== row : !one.field || areAlike(one.field, field);
    if (stated.length > 0) return against((row) => (stated.every(isRight(row)) ? stated : []));
    if (others.length > 0)
      return againstNamed(
        field,
        mentions.filter(({ isNaming }) => isNaming),
        others,
        reading,
      );
    if (columns.length > 0) return across(columns);
    if (isMove(word) && field.heading.own.has("change")) return against(() => [ZERO]);
    const implied = across(counterpartsOf(field, word.is("relating") ? "benchmark" : "earlier"));
    return implied.length > 0 ? implied : againstImplied(word, field, mentions, ledger);
  };
  return (field) => {
    const pairs = subjects.map((mentions) => pairsOf(field, mentions));
    return pairs.some(({ length }) => length === 0) ? [] : pairs.flat();
  };
}
