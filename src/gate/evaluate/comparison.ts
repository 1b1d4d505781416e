/** Two values compare so, or one has moved so. Each reading below finds the two in another form of words. */
import type { ComparisonClaim } from "../claims/claim.js";
import { mayCount } from "../claims/figures.js";
import { Mention, selectRows } from "../claims/mention.js";
import type { Field } from "../evidence/relation.js";
import { choose } from "../places/scorer.js";
import { compareValues, dateOf } from "../values/compare.js";
import { isNegative } from "../values/decimal.js";
import type { Token } from "../values/token.js";
import type { BoundCell, Ledger } from "./ledger.js";
import { compareCells, directionOf, isOrdered, measuresOf } from "./measure.js";

/** Whether the comparison holds, or undefined if the sentence is not of this form. */
type Form = (word: Token, ledger: Ledger) => boolean | undefined;

const agrees = (word: Token, field: Field | undefined, order: number | undefined): boolean =>
  order === directionOf(word, field) || (order === 0 && word.key === "within");

const figuresOf = ({ cells }: Ledger): BoundCell[] =>
  cells.filter(({ field, token }) => isOrdered(field) && token.isValue).sort((a, b) => a.token.at - b.token.at);

const hasThan = (word: Token, reference: Token, { reading }: Ledger): boolean =>
  reading.tokens
    .slice(word.at, reference.at)
    .some((token) => token.role === "than" || token.key === "as" || token.is("versus"));

const compareBound = (word: Token, left: BoundCell, right: BoundCell): boolean =>
  agrees(word, left.field, compareCells(left.field, left.rows[0] as number, right.field, right.rows[0] as number));

const areAlike = (a: Field, b: Field): boolean => a.kind === b.kind && (a.unit === b.unit || !a.unit || !b.unit);
const isSameSort = (a: BoundCell, b: BoundCell): boolean =>
  areAlike(a.field, b.field) && (a.token.quantity?.unit === "%") === (b.token.quantity?.unit === "%");

/** The rows that a phrase is about, if it has named some. */
function rowsAt(phrase: number, field: Field, { reading }: Ledger, which = 0): readonly number[] {
  const frame = (reading.frames[phrase] ?? reading.open).at(which);
  return selectRows(field.relation, frame?.mentions ?? [], reading.facts.joins);
}

function byMeasure(
  word: Token,
  fields: readonly Field[],
  holds: (field: Field) => boolean,
  ledger: Ledger,
): boolean | undefined {
  const measures = measuresOf(word, fields, holds, ledger);
  return measures.length > 0 ? choose("measure", measures, ledger.session.observe).standing === "proved" : undefined;
}

/** "Down 5%": the figure is itself the change, and its sign says which way. */
const signedChange: Form = (word, ledger) => {
  const near = figuresOf(ledger).find(
    ({ token }) =>
      token.phrase === word.phrase &&
      Math.abs(token.at - word.at) <= 4 &&
      !token.lead?.is("direction") &&
      token.lead?.role !== "than",
  );
  const amount = near?.field.quantity(near.rows[0] as number)?.amount;
  if (near && ledger.reading.labels[word.at]?.some(({ owner, affinity }) => owner.field === near.field && affinity > 0))
    return true;
  if (!near || amount === undefined || !(isNegative(amount) || near.field.heading.all.has("change"))) return undefined;
  return agrees(word, undefined, amount === "0" ? 0 : isNegative(amount) ? -1 : 1);
};

/** "2.84, below the minimum of 3", "up from 4.9" and "rose from 310 to 340". */
const twoFigures: Form = (word, ledger) => {
  const figures = figuresOf(ledger).filter(
    ({ field }) => field.kind === "number" || word.is("time-word") || word.role === "higher",
  );
  const isMove = word.role === "rise" || word.role === "fall";
  const isReference = ({ token }: BoundCell): boolean =>
    token.clause === word.clause &&
    (isMove
      ? token.lead?.key === "from" ||
        (token.at > word.at && (token.lead?.key === "on" || token.lead?.is("versus") === true))
      : token.at > word.at &&
        (token.phrase <= word.phrase + Number(token.inBrackets) || token.lead?.is("versus") === true) &&
        (word.is("relating") || hasThan(word, token, ledger)));
  const right = figures.find((cell) => isReference(cell) && cell.field.kind === "number") ?? figures.find(isReference);
  if (!right) return undefined;
  const others = figures.filter((cell) => cell !== right && isSameSort(cell, right));
  const destination = isMove
    ? others.find(({ token }) => token.lead?.key === "to" && token.clause === word.clause)
    : undefined;
  const earlier = others.filter(({ token }) => token.at < right.token.at);
  const left =
    destination ??
    earlier.findLast(({ field }) => field === right.field && isMove) ??
    earlier.at(-1) ??
    others.find(({ token }) => token.clause === word.clause) ??
    (ledger.previous &&
      figuresOf(ledger.previous).findLast(
        (cell) => isSameSort(cell, right) && cell.rows[0] === right.rows[0] && cell.field !== right.field,
      ));
  return left ? compareBound(word, left, right) : againstColumn(word, right.field, ledger);
};

/** The row's own measure, set against another of its columns. */
function againstColumn(word: Token, benchmark: Field, ledger: Ledger): boolean | undefined {
  const fields = benchmark.relation.fields.filter(
    (field) =>
      field !== benchmark &&
      areAlike(field, benchmark) &&
      !field.heading.own.has("benchmark") &&
      !field.heading.own.has("change"),
  );
  const rowsOf = (): readonly (readonly number[])[] =>
    (ledger.reading.frames[word.phrase] ?? []).map((_, at) => rowsAt(word.phrase, benchmark, ledger, at));
  const { reading, session } = ledger;
  const isCounted = reading.claims.some(
    (claim) =>
      (claim.kind === "value" && mayCount(claim.mention.first, reading.tokens) && claim.mention.first.at < word.at) ||
      claim.kind === "tally",
  );
  const holdsAt = (field: Field) => (row: number) =>
    agrees(word, field, compareCells(field, row, benchmark, row)) === !word.negator;
  const holds = (field: Field): boolean =>
    rowsOf().every((rows) => (isCounted ? rows.some(holdsAt(field)) : rows.every(holdsAt(field))));
  const { holder, standing } = choose("measure", measuresOf(word, fields, holds, ledger), session.observe);
  if (holder && (isCounted || reading.statement.leads)) {
    const filter = new Mention(
      "state",
      [word],
      [{ field: holder.field, rows: benchmark.relation.allRows.filter(holdsAt(holder.field)) }],
    );
    reading.filters.push(filter);
    if (reading.statement.leads) reading.open[0]?.mentions.push(filter);
  }
  return fields.length > 0 ? (standing === "proved") === !word.negator : undefined;
}

/** "Alder has more vans than Birch", and "fees fell from 2023 to 2024" where each year is a row. */
const twoRows: Form = (word, ledger) => {
  const { reading } = ledger;
  const reference = reading
    .mentionsIn(word.clause)
    .find(
      ({ first, binds, isNaming }) =>
        binds &&
        isNaming &&
        first.at > word.at &&
        (first.lead?.role === "than" ||
          first.lead?.key === "from" ||
          first.lead?.key === "as" ||
          first.lead?.key === "of" ||
          first.lead?.key === "on" ||
          first.lead?.is("versus") ||
          first.lead === undefined ||
          reading.tokens.some((token) => token.role === "than" && token.at > word.at && token.at < first.at)),
    );
  const [other] = reference?.frames ?? [];
  const own = reading.frames
    .flat()
    .filter((frame) => frame !== other)
    .findLast((frame) => frame.mentions.some(({ first }) => first.at < word.at || first.lead?.key === "to"));
  if (!other || !own) return undefined;
  const pairIn = ({ relation }: Field): (number | undefined)[] =>
    [own, other]
      .map(({ mentions }) => selectRows(relation, mentions, reading.facts.joins))
      .map((rows) => (rows.length === 1 ? rows[0] : undefined));
  const fields = reading.facts.fields.filter(
    (field) => isOrdered(field) && field.relation.rows.length > 1 && !pairIn(field).includes(undefined),
  );
  return byMeasure(
    word,
    fields,
    (field) => agrees(word, field, compareCells(field, pairIn(field)[0] as number, field, pairIn(field)[1] as number)),
    ledger,
  );
};

/** "Over budget", and "fees fell from 2023 to 2024" where each year is a column. */
const twoColumns: Form = (word, ledger) => {
  const { tokens, labels } = ledger.reading;
  const named = (isIt: (token: Token) => boolean): Field[] =>
    tokens
      .filter((token) => token.phrase === word.phrase && token.at > word.at && isIt(token))
      .flatMap(({ at }) => labels[at] ?? [])
      .filter(({ owner, affinity }) => affinity > 0 && owner.term.part === "name" && isOrdered(owner.field))
      .map(({ owner }) => owner.field);
  const saysThan = tokens.some((token) => token.role === "than" && token.phrase === word.phrase);
  const benchmarks = named(({ lead }) =>
    saysThan ? lead?.role === "than" : lead?.key !== "to" && lead?.key !== "in" && lead?.key !== "at",
  );
  const [destination] = named(({ lead }) => lead?.key === "to");
  const [benchmark] = benchmarks;
  const isMove = word.role === "rise" || word.role === "fall";
  if (
    !benchmark ||
    !(
      saysThan ||
      word.is("relating") ||
      (isMove && tokens.some(({ key, phrase }) => phrase === word.phrase && (key === "from" || key === "on")))
    )
  )
    return undefined;
  if (destination)
    return rowsAt(word.phrase, benchmark, ledger).every((row) =>
      agrees(word, destination, compareCells(destination, row, benchmark, row)),
    );
  // A range has two ends, and the word says which it means.
  const ends = benchmarks.filter(({ heading }) => heading.own.has("range-top") || heading.own.has("range-bottom"));
  const isInside = word.key === "within";
  if (ends.length < 2) return againstColumn(word, benchmark, ledger);
  const end = ends.find(({ heading }) =>
    heading.own.has(directionOf(word, undefined) > 0 || isInside ? "range-top" : "range-bottom"),
  );
  return end && againstColumn(word, end, ledger);
};

/** "Has been rising": by a column of changes, a column of earlier values, or the rows in order of time. */
const trend: Form = (word, ledger) => {
  const { fields } = ledger.reading.facts;
  const holds = (field: Field): boolean => {
    const { relation } = field;
    const rows = rowsAt(word.phrase, field, ledger, -1);
    const amounts = rows.map((row) => field.quantity(row)?.amount ?? "0");
    if (field.heading.own.has("change"))
      return amounts.every((amount) => agrees(word, undefined, amount === "0" ? 0 : isNegative(amount) ? -1 : 1));
    const earlier = relation.fields.findLast(
      (other) =>
        other !== field &&
        isOrdered(other) &&
        areAlike(other, field) &&
        (other.heading.own.has("earlier") ||
          (other.index < field.index && other.heading.terms.some(({ word: named }) => !named))),
    );
    if (earlier) return rows.every((row) => agrees(word, field, compareCells(field, row, earlier, row)));
    const clock = relation.fields.find(
      (other) => other !== field && (other.kind === "date" || other.heading.own.has("period")),
    );
    const isNewestFirst = clock !== undefined && compareCells(clock, 0, clock, relation.rows.length - 1) === 1;
    const [first = 0, last = 0] =
      rows.length === 1
        ? [(rows[0] as number) + (isNewestFirst ? 1 : -1), rows[0]]
        : isNewestFirst
          ? [rows.at(-1), rows[0]]
          : [rows[0], rows.at(-1)];
    return (
      clock !== undefined &&
      relation.rows[first] !== undefined &&
      agrees(word, field, compareCells(field, last, field, first))
    );
  };
  const isMove = word.role === "rise" || word.role === "fall" || word.key === "unchanged";
  return isMove
    ? byMeasure(
        word,
        fields.filter(({ kind, heading }) => kind === "number" && !heading.own.has("earlier")),
        holds,
        ledger,
      )
    : undefined;
};

/** "Birch is cheaper", of two rows, or of the row and the one before it in the draft. */
const impliedRow: Form = (word, ledger) => {
  const holds = (field: Field): boolean => {
    const rows = rowsAt(word.phrase, field, ledger, -1);
    const tied = (ledger.reading.frames[word.phrase] ?? []).map(
      (_, at) => rowsAt(word.phrase, field, ledger, at)[0] as number,
    );
    if (word.role === "same" && tied.length > 1)
      return tied.every((row) => compareCells(field, row, field, tied[0] as number) === 0);
    const earlier = [...(ledger.previous?.cells ?? []), ...ledger.cells].findLast(
      (cell) => cell.field.relation === field.relation && cell.rows.length === 1 && cell.rows[0] !== rows[0],
    );
    const other = field.relation.rows.length === 2 ? 1 - (rows[0] as number) : earlier?.rows[0];
    return (
      rows.length === 1 &&
      other !== undefined &&
      agrees(word, field, compareCells(field, rows[0] as number, field, other))
    );
  };
  return byMeasure(
    word,
    ledger.reading.facts.fields.filter(({ relation }) => relation.rows.length > 1),
    holds,
    ledger,
  );
};

/** "11.2%, down from 12.9%", "fell from 5 to 3" and "more common (11% versus 4%)". */
const statedFigures: Form = (word, { reading: { tokens, links } }) => {
  const figures = tokens.filter(({ at, quantity, date }) => (quantity ?? date) && links[at]);
  const isAlike = (a: Token, b: Token): boolean =>
    a !== b &&
    a.kind === b.kind &&
    (a.quantity?.unit === b.quantity?.unit || !a.quantity?.unit || !b.quantity?.unit) &&
    (dateOf(a) === undefined) === (dateOf(b) === undefined);
  const own = figures.filter(({ clause, at }) => clause === word.clause && at > word.at);
  const reference =
    own.find(({ lead }) => lead?.key === "from" || lead?.role === "than" || lead?.is("versus")) ??
    (word.is("relating") ? own[0] : undefined);
  const value =
    reference &&
    (own.find((figure) => figure.lead?.key === "to" && isAlike(figure, reference)) ??
      figures.findLast((figure) => figure.at < reference.at && isAlike(figure, reference)));
  return value && agrees(word, undefined, compareValues(value, reference));
};

const FORMS: readonly Form[] = [signedChange, twoFigures, twoRows, twoColumns, trend, impliedRow];

export function evaluateComparison({ word, isOfStated }: ComparisonClaim, ledger: Ledger): void {
  const { reading } = ledger;
  let holds: boolean | undefined;
  for (const form of isOfStated ? [statedFigures] : FORMS) holds ??= form(word, ledger);
  if (word.negator && holds !== undefined) {
    holds = !holds;
    ledger.account([word.negator]);
  }
  const isLoose =
    word.is("loose-order") &&
    !reading.tokens.some(
      (token) =>
        token.phrase === word.phrase &&
        token.at > word.at &&
        (token.role === "than" ||
          token.key === "from" ||
          token.key === "as" ||
          token.key === "of" ||
          (token.quantity && token.at <= word.at + 2)),
    ) &&
    (holds === undefined || (word.role !== "rise" && word.role !== "fall" && word.key !== "more"));
  if (holds || isLoose) {
    ledger.account([word]);
    ledger.factual.add(word.clause);
  } else if (holds === false || !(isOfStated || reading.labels[word.at]?.some(({ affinity }) => affinity > 0))) {
    ledger.account([word]);
    ledger.doubt("false-comparison", word, () =>
      holds === false
        ? `The cells do not bear out "${word.text}".`
        : `The gate cannot tell what "${word.text}" compares.`,
    );
  }
}
