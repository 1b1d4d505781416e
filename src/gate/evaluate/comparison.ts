/** Two values compare so, or one has moved so. */
import type { ComparisonClaim } from "../claims/claim.js";
import { mayCount } from "../claims/figures.js";
import { Mention } from "../claims/mention.js";
import { isMove } from "../claims/operators.js";
import { choose } from "../places/scorer.js";
import { dateOf } from "../values/compare.js";
import { isNegative } from "../values/decimal.js";
import type { Token } from "../values/token.js";
import type { Ledger } from "./ledger.js";
import { compareAlike, directionOf, isMark, isMoment, isOrdered, measuresOf } from "./measure.js";
import { areAlike, cellAt, type Figure, Operands, type Pair, referenceWords, timeStep, ZERO } from "./operands.js";

/** The sentence's figures, each as the cell that it was bound to or as a passage has it. */
function figuresOf({ reading: { tokens, links }, cells }: Ledger): Figure[] {
  return tokens.flatMap((token): Figure[] => {
    const cell = token.isValue ? cells.find((one) => one.token === token) : undefined;
    if (cell && isOrdered(cell.field)) return [{ ...cellAt(cell.field, cell.rows[0] as number), token }];
    return (token.quantity ?? token.date) && (cell ? token.quantity && !cell.field.isCode : links[token.at])
      ? [{ value: token, token }]
      : [];
  });
}

const isTime = ({ field, token }: Figure): boolean => (field ? isMoment(field) : dateOf(token) !== undefined);

function isSameSort(a: Figure, b: Figure): boolean {
  const [unit, other] = [a.token.quantity?.unit, b.token.quantity?.unit];
  const isOneRecord = !a.field || a.field === b.field || a.field.relation !== b.field?.relation || a.row === b.row;
  const isAlike = a.field && b.field ? areAlike(a.field, b.field) : unit === other || !unit || !other;
  return a !== b && isAlike && isOneRecord && isTime(a) === isTime(b);
}

/** "Down 5%": the figure is itself the change, and its sign says which way. */
function signedChange(word: Token, figures: readonly Figure[]): Pair[] | undefined {
  const near = figures.find(
    ({ token: { phrase, at, lead } }) =>
      phrase === word.phrase && Math.abs(at - word.at) <= 4 && !lead?.is("direction") && lead?.role !== "than",
  );
  const amount = near?.field && near.value?.quantity?.amount;
  return amount && (isNegative(amount) || near.field.heading.all.has("change")) ? [[near, ZERO]] : undefined;
}

/** "2.84, below the minimum of 3", "rose from 310 to 340" and "has been rising: 2.4, 2.9 and 3.7". */
function statedPairs(word: Token, rights: readonly Figure[], figures: readonly Figure[]): Pair[] | undefined {
  const later = figures.filter(({ token }) => token.at > word.at && token.clause === word.clause);
  const [right] = rights;
  if (!right) {
    const field = later.find((figure) => !isTime(figure))?.field;
    const rows = new Set(later.flatMap((figure) => (figure.field === field ? (figure.row ?? []) : [])));
    const step = field && isMove(word) ? timeStep(field) : 0;
    const series = step === 0 ? [] : [...rows].sort((a, b) => (a - b) * step);
    return field && series.length > 1
      ? series.slice(1).map((row, at) => [cellAt(field, row), cellAt(field, series[at] as number)])
      : undefined;
  }
  const lefts = figures.filter((figure) => !rights.includes(figure) && isSameSort(figure, right));
  const earlier = lefts.filter(({ token }) => token.at < right.token.at);
  const left =
    lefts.find((figure) => later.includes(figure) && isMove(word) && figure.token.lead?.key === "to") ??
    earlier.findLast(({ field, token }) => field === right.field && token.clause === word.clause) ??
    earlier.findLast(({ field, token }) => token.clause === word.clause || !field || !isMark(field)) ??
    lefts.find((figure) => later.includes(figure));
  return left && rights.filter((other) => other === right || isSameSort(other, right)).map((other) => [left, other]);
}

function holdsOf(word: Token, [left, right]: Pair): boolean {
  const order = compareAlike(left.value, right.value);
  if (order === undefined) return false;
  // Either end of a range is inside it.
  const outward = right.field?.heading.own.has("range-bottom") ? -order : order;
  const holds =
    word.key === "within"
      ? outward <= 0
      : word.key === "outside"
        ? outward > 0
        : word.is("changing") && !word.role
          ? order !== 0
          : order === directionOf(word, right === ZERO ? undefined : left.field) || (order === 0 && word.is("meeting"));
  return holds === !word.negator;
}

/** "Two beat their target" and a lead-in speak of the rows of which the comparison is true. */
function addFilter(word: Token, [{ field }, right]: Pair, { reading }: Ledger): void {
  if (!field || right.field === field || (right !== ZERO && right.field?.relation !== field.relation)) return;
  const rows = field.relation.allRows.filter((row) =>
    holdsOf(word, [cellAt(field, row), right.field ? cellAt(right.field, row) : right]),
  );
  const filter = new Mention("state", [word], [{ field, rows }]);
  reading.filters.push(filter);
  if (reading.statement.leads) reading.open[0]?.mentions.push(filter);
}

/** The pairs that it compares, and whether it is true of them. Undefined if it has nothing to compare. */
function compare(
  { word, isOfStated }: ComparisonClaim,
  reference: readonly Token[],
  ledger: Ledger,
): boolean | undefined {
  const { reading, session } = ledger;
  const figures = figuresOf(ledger);
  const named = figures.filter(({ token }) => reference.includes(token));
  const measures = named.filter((figure) => !isTime(figure));
  // A date only says which row is meant, unless the word is one of time.
  const rights = measures.length > 0 || !(isOfStated || word.is("time-word") || word.is("shifting")) ? measures : named;
  const isTallied = reading.claims.some(({ kind }) => kind === "tally");
  const isCounted =
    reading.statement.leads ||
    reading
      .mentionsIn(word.clause)
      .some(({ first, isLoose }) => isLoose && first.at < word.at && mayCount(first, reading.tokens));
  const isTrue = (pairs: readonly Pair[]): boolean =>
    (isCounted || word.key === "outside"
      ? pairs.some((pair) => holdsOf(word, pair))
      : pairs.every((pair) => holdsOf(word, pair))) && pairs.length > 0;
  let pairs = signedChange(word, figures) ?? statedPairs(word, rights, figures);
  let holds = pairs && isTrue(pairs);
  if (!pairs && !isOfStated) {
    const operands = new Operands(word, reference, ledger);
    const found = new Map(
      reading.facts.fields.filter(isOrdered).map((field) => [field, operands.pairsFor(field, rights)]),
    );
    // A column with nothing to compare is still a rival, if the sentence gives its value.
    const isStated = (field: unknown): boolean =>
      figures.some((one) => one.field === field && reference.length === 0 && !isTime(one));
    const isEnd = (field: unknown): boolean => rights.length > 1 && rights.some((one) => one.field === field);
    const fields = [...found].flatMap(([field, { length }]) =>
      (length > 0 && !isEnd(field)) || isStated(field) ? field : [],
    );
    if (fields.every((field) => found.get(field)?.length === 0)) return undefined;
    const candidates = measuresOf(word, fields, (field) => isTrue(found.get(field) ?? []), ledger);
    const { holder, standing } = choose("measure", candidates, session.observe);
    pairs = holder && found.get(holder.field);
    holds = standing === "proved";
  }
  if (pairs?.[0] && (isCounted || isTallied)) addFilter(word, pairs[0], ledger);
  return holds;
}

/** With nothing to compare, these claim no order: "more evidence", "no later than May 1", "is down to 18%". */
function isIdle(word: Token, reference: readonly Token[], { reading, cells }: Ledger): boolean {
  const next = reading.tokens[word.at + 1];
  if (word.negator)
    return (
      word.key === "later" &&
      cells.some(({ token, field }) => reference.includes(token) && field.heading.all.has("deadline"))
    );
  if (reference.length > 0) return false;
  return (word.is("loose-order") && !next?.quantity?.unit) || reading.clauseOf(word).modal === "may";
}

export function evaluateComparison(claim: ComparisonClaim, ledger: Ledger): void {
  const { word, isOfStated } = claim;
  const { reading } = ledger;
  const reference = referenceWords(word, reading);
  const holds = compare(claim, reference, ledger);
  const isTelling = word.is("loose-order") && reference.length === 0 && (word.is("time-word") || word.role === "same");
  if (holds || isTelling || (holds === undefined && isIdle(word, reference, ledger))) {
    ledger.account(word.negator ? [word, word.negator] : [word]);
    ledger.factual.add(word.clause);
  } else if (
    holds === false ||
    !(isOfStated || !word.role || reading.labels[word.at]?.some(({ affinity }) => affinity > 0))
  ) {
    ledger.account([word]);
    ledger.doubt("false-comparison", word, () =>
      holds === false
        ? `The cells do not bear out "${word.text}".`
        : `The gate cannot tell what "${word.text}" compares.`,
    );
  }
}
