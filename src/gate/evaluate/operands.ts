/** Lists the things that a comparison could set side by side, for each column that it could be about. */
import { type Mention, selectRows } from "../claims/mention.js";
import { COMPARES, isMove } from "../claims/operators.js";
import type { Reading } from "../claims/reading.js";
import type { Field } from "../evidence/relation.js";
import { best } from "../lists.js";
import { compareValues, type Value } from "../values/compare.js";
import type { Token } from "../values/token.js";
import type { Ledger } from "./ledger.js";
import { areAlike, compareCells, isMark, isMoment, isOrdered, kinship } from "./measure.js";
import { rowsAbout } from "./status.js";

/** A cell, or a figure as the draft states it, or both. */
export type Operand = Readonly<{ value: Value | undefined; field?: Field; row?: number; token?: Token }>;
export type Figure = Operand & { readonly token: Token };
export type Pair = readonly [left: Operand, right: Operand];

/** What the words round a comparison say of its two sides. */
export interface Sides {
  readonly word: Token;
  /** The words that say what it is set against, and their figures. */
  readonly reference: readonly Token[];
  readonly stated: readonly Figure[];
  /** The sentence's other figures, the nearest first. */
  readonly figures: readonly Figure[];
  readonly ledger: Ledger;
}

/** One thing that is spoken of: what names it, and its cells in one column. */
interface Subject {
  readonly field: Field;
  readonly mentions: readonly Mention[];
  readonly cells: readonly Operand[];
}

export const ZERO: Operand = { value: { quantity: { amount: "0" } } };
export const cellAt = (field: Field, row: number): Operand => ({ field, row, value: field.value(row) });

/** Those after "than", the "from" of a rise, or "above" itself. */
export function referenceWords(word: Token, { tokens }: Reading): Token[] {
  const next = tokens.find(({ at, role, negator }) => at > word.at && COMPARES.has(role) && negator === word.negator);
  const than = tokens.find(({ at, role }) => at > word.at && role === "than" && tokens[at - 1]?.key === ")");
  const rest = tokens
    .slice(word.at + 1, next?.at)
    .filter(({ clause }) => clause === word.clause || clause === than?.clause);
  const link = word.role === "same" ? "as" : word.is("loose-order") ? "on" : "than";
  const opens = ({ key }: Token): boolean => key === "than" || key === link || (key === "from" && isMove(word));
  const versus = rest.find((token) => token.is("versus"));
  const opener = rest.find(opens) ?? (word.is("relating") && tokens[word.at + 1]?.word ? word : versus);
  const first = opener && tokens[opener.at + 1];
  if (!first || (opener === word && first.role === "preposition" && first.key !== "of")) return [];
  const end = rest.find(({ at, key, word }) => at > first.at && (word?.classes.has("ending-reference") || key === ":"));
  const words = tokens.slice(first.at, end?.at).filter(({ phrase }) => phrase === first.phrase);
  // Its figure may come later: "than control, 3.4% versus 3.1%".
  const last = words.at(-1)?.at ?? 0;
  const bracket = tokens[last + 1]?.key === "(" && tokens[last + 3]?.key === ")" ? tokens[last + 1] : undefined;
  const figure = rest.find(({ at, quantity }) => quantity && at > ((versus ?? bracket)?.at ?? at));
  return figure && !words.some(({ quantity }) => quantity) ? [...words, figure] : words;
}

/** The month or year in a column's name. */
function periodOf({ heading }: Field): Value | undefined {
  const dated = heading.terms.find(({ date, key }) => date ?? /^(?:20\d\d|q\d)$/.test(key));
  return dated && (dated.date ? dated : { quantity: { amount: dated.key.replace("q", "") } });
}

const isBygone = ({ heading }: Field): boolean => heading.all.has("earlier") || heading.own.has("bygone");

const isEarlier = (other: Field, field: Field): boolean =>
  (isBygone(other) && !isBygone(field)) ||
  (field.heading.all.has("later") && !other.heading.all.has("later") && kinship(other, field) > 0) ||
  compareValues(periodOf(other), periodOf(field) ?? {}) === -1;

/** How many columns each is set against at most, so that a wide table is not read once for every column. */
const REACH = 20;

/** The columns on either side of one, and those of any record that stands alone. */
const around = ({ relation, index }: Field, { ledger }: Sides): Field[] =>
  ledger.reading.facts.relations.flatMap((one) => {
    if (one === relation) return one.fields.slice(Math.max(0, index - REACH), index + REACH);
    return one.rows.length === 1 ? one.fields.slice(0, REACH) : [];
  });

/** Sets each cell against the like columns that `merit` puts first. */
function across({ field, cells }: Subject, columns: readonly Field[], merit: (other: Field) => number): Pair[] {
  const isRival = (other: Field): boolean =>
    other !== field && (other.relation === field.relation || other.relation.rows.length === 1);
  const rivals = best(columns, (other) =>
    isRival(other) && isOrdered(other) && areAlike(other, field) ? merit(other) : 0,
  );
  const others = best(rivals, (other) => 1 + kinship(other, field) + Number(other.unit === field.unit));
  return cells.flatMap((cell) =>
    others.map((other): Pair => [cell, cellAt(other, other.relation === field.relation ? (cell.row ?? 0) : 0)]),
  );
}

const between = (field: Field, left = -1, right = -1): Pair[] =>
  left !== right && Math.min(left, right) >= 0 ? [[cellAt(field, left), cellAt(field, right)]] : [];

const rowsNamedIn = ({ reference, ledger }: Sides): Mention[] =>
  ledger.reading.mentions.filter(({ first, binds, isNaming }) => binds && isNaming && reference.includes(first));

/** Each side keeps what the other says of further columns: "Avon has more than Bure in Q2". */
function againstNamed({ field, mentions }: Subject, sides: Sides): Pair[] {
  const [own, others] = [mentions.filter(({ isNaming }) => isNaming), rowsNamedIn(sides)];
  const sideOf = (said: readonly Mention[], rest: readonly Mention[]): readonly number[] =>
    selectRows(
      field.relation,
      [...said, ...rest.filter((one) => !said.some((other) => other.sharesColumnWith(one)))],
      sides.ledger.reading.facts.joins,
    );
  const [lefts, rights] = [sideOf(own, others), sideOf(others, own)];
  return lefts.length === rights.length ? lefts.flatMap((row, at) => between(field, row, rights[at])) : [];
}

/** A change is from the time before, or from first to last, or at every step. */
function againstBefore({ field, mentions, cells }: Subject, { word, ledger }: Sides): Pair[] {
  const { relation } = field;
  const { facts, tokens } = ledger.reading;
  const rows = cells.map(({ row = 0 }) => row);
  const [row = -1] = rows;
  const clock = relation.fields.find(
    (other) => isMoment(other) || other.heading.last.has("period") || other.heading.own.has("clock"),
  );
  const step = clock ? -(compareCells(clock, 0, clock, relation.rows.length - 1) || -1) : 0;
  const isSteady =
    word.is("changing") || tokens.some(({ role, clause }) => role === "universal" && clause === word.clause);
  if (rows.length > 1 && isSteady) return rows.flatMap((one, at) => between(field, one, rows[at - (step || 1)]));
  if (rows.length > 1)
    return step > 0 ? between(field, rows.at(-1), row) : between(field, row, step ? rows.at(-1) : row);
  const names = mentions.filter((one) => one.kind === "name" && !(clock && one.isIn(clock)));
  const series = selectRows(relation, names, facts.joins);
  return between(field, row, series[(series === relation.allRows ? row : series.indexOf(row)) - step]);
}

/** "Cheaper" is than the other of two rows, or than the row that the draft last spoke of. */
function againstSpoken({ field, cells }: Subject, { word, ledger }: Sides): Pair[] {
  const [{ row = 0 } = {}, second] = cells;
  const { relation } = field;
  const spoken = [...(ledger.previous?.cells ?? []), ...ledger.cells.filter(({ token }) => token.at < word.at)];
  const other = spoken.findLast(
    ({ field, rows }) => field.relation === relation && rows.length === 1 && rows[0] !== row,
  );
  return second || isMove(word) ? [] : between(field, row, relation.rows.length === 2 ? 1 - row : other?.rows[0]);
}

/** Sets each cell against some figures of its own sort. */
function againstFigures({ field, cells }: Subject, figures: readonly Figure[]): Pair[] {
  const fits = (cell: Operand, { field: other, row }: Figure): boolean =>
    other === field ? row !== cell.row : !other || areAlike(other, field);
  return cells.flatMap((cell) => figures.filter((one) => fits(cell, one)).map((one): Pair => [cell, one]));
}

type Way = readonly [signal: string, pairsOf: (subject: Subject, sides: Sides) => Pair[]];

const againstEarlier = (one: Subject, sides: Sides): Pair[] =>
  across(one, around(one.field, sides), (other) => Number(isEarlier(other, one.field))).slice(-one.cells.length);

const againstMark = (one: Subject, sides: Sides): Pair[] =>
  isMove(sides.word) || isMark(one.field)
    ? []
    : across(one, around(one.field, sides), (other) => Number(isMark(other)));

/** A key of the same name or under the same key. With no figure to say which is meant, the later one is. */
function againstTwin(one: Subject, sides: Sides): Pair[] {
  const { field, cells } = one;
  const isTwin = (other: Field): boolean =>
    other.path.length > 1 && kinship(other, field) > 0 && !isEarlier(field, other);
  const isMeant = (other: Field): boolean => isTwin(other) && (!!cells[0]?.token || other.index < field.index);
  return across(one, around(field, sides), (other) => Number(isMeant(other)));
}

const againstZero = ({ field, cells }: Subject, { word }: Sides): Pair[] =>
  isMove(word) && field.heading.own.has("change") ? cells.map((cell) => [cell, ZERO]) : [];

/** What a comparison may be set against, where no word says. */
const IMPLIED: readonly Way[] = [
  ["the row before", againstBefore],
  ["a row spoken of", againstSpoken],
  ["an earlier column", againstEarlier],
  ["a mark", againstMark],
  ["a like column", againstTwin],
  ["nothing", againstZero],
];

function waysOf(sides: Sides): readonly Way[] {
  const { stated, reference, ledger } = sides;
  if (stated.length > 0) return [["its figure", (subject) => againstFigures(subject, stated)]];
  if (rowsNamedIn(sides).length > 0) return [["its row", againstNamed]];
  const hits = reference
    .flatMap(({ at }) => ledger.reading.labels[at] ?? [])
    .filter(({ owner, affinity }) => affinity > 0 && isOrdered(owner.field) && owner.term.part !== "generic");
  const strengths = new Map<Field, number>();
  for (const {
    owner: { field },
    affinity,
  } of hits)
    strengths.set(field, (strengths.get(field) ?? 0) + affinity * (isMark(field) ? 2 : 1));
  const strengthOf = (field: Field): number => strengths.get(field) ?? 0;
  const named = [...strengths.keys()].sort((a, b) => strengthOf(b) - strengthOf(a)).slice(0, REACH);
  const againstColumn = (one: Subject): Pair[] =>
    across(one, named, (other) => (strengthOf(other) > strengthOf(one.field) ? strengthOf(other) : 0));
  if (named.length > 0) return [["its column", againstColumn]];
  return reference.some((token) => token.is("benchmark")) ? [["a mark", againstMark]] : IMPLIED;
}

/** The mentions of each row that it speaks of. A list after a colon only illustrates it. */
function subjectsOf({ word, reference, ledger: { reading } }: Sides): Mention[][] {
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

/** Each way to read the comparison as one about a column. A way counts only if it has pairs for every subject. */
export function contrastFinder(sides: Sides): (field: Field) => { against: string; pairs: Pair[] }[] {
  const { word, figures, ledger } = sides;
  const [named, ways] = [subjectsOf(sides), waysOf(sides)];
  return (field) => {
    const subjects = named.map((mentions): Subject => {
      const rows = rowsAbout(field.relation, mentions, word, ledger.reading);
      const isOwn = ({ field: own, row = 0, token }: Figure): boolean =>
        own === field && (rows.includes(row) || (named.length === 1 && token.phrase === word.phrase));
      const own = figures.find(isOwn);
      return { field, mentions, cells: own ? [own] : rows.map((row) => cellAt(field, row)) };
    });
    return ways.flatMap(([against, pairsOf]) => {
      const pairs = subjects.map((subject) => pairsOf(subject, sides));
      return pairs.length > 0 && pairs.every(({ length }) => length > 0) ? { against, pairs: pairs.flat() } : [];
    });
  };
}
