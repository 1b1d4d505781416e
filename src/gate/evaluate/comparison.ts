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
import {
  areAlike,
  compareAlike,
  directionOf,
  distanceFrom,
  isMark,
  isMoment,
  isOrdered,
  kinship,
  measureSignals,
} from "./measure.js";
import { cellAt, contrastFinder, type Figure, type Pair, referenceWords, type Sides, ZERO } from "./operands.js";

/** The sentence's figures, each as the cell that it was bound to, or else as it is stated. */
function figuresOf({ reading: { tokens, links, mentions }, cells }: Ledger): Figure[] {
  return tokens.flatMap((token): Figure[] => {
    const cell = cells.find((one) => one.token === token && token.isValue);
    if (cell && isOrdered(cell.field)) return [{ ...cellAt(cell.field, cell.rows[0] as number), token }];
    const isStated = cell
      ? cell.field.kind === "text"
      : (links[token.at] ?? mentions.some(({ first, isLoose }) => first === token && !isLoose));
    return (token.quantity ?? token.date) && isStated ? [{ value: token, token }] : [];
  });
}

const isTime = ({ token }: Figure): boolean => (dateOf(token) ?? token.time) !== undefined;

/** A figure with no cell can be compared only as the draft states it. */
const orderOf = ([left, right]: Pair): number | undefined =>
  left.token && right.token && !(left.field && right.field)
    ? compareAlike(left.token, right.token)
    : compareAlike(left.value, right.value);

function sidesOf({ word, isOfStated }: ComparisonClaim, ledger: Ledger): Sides {
  const reference = referenceWords(word, ledger.reading);
  const all = figuresOf(ledger).sort((a, b) => distanceFrom(word, a.token) - distanceFrom(word, b.token));
  const named = all.filter(({ token }) => reference.includes(token));
  // A date only says which row is meant, unless the word is one of time.
  const isOfTime =
    named.every(isTime) &&
    (isOfStated ||
      word.is("time-word") ||
      word.is("shifting") ||
      (word.is("forward") && all.filter(isTime).length > named.length));
  const stated = named.filter((figure) => isOfTime || !isTime(figure));
  // A list after a colon only illustrates a move, and what follows another "from" is that move's start.
  const colon = ledger.reading.tokens.find(({ key, at }) => key === ":" && at > word.at && isMove(word));
  const isFree = ({ token }: Figure): boolean =>
    !reference.includes(token) &&
    token.at < (colon?.at ?? Number.POSITIVE_INFINITY) &&
    (token.lead?.key !== "from" || token.at > word.at);
  return { word, reference, stated, figures: all.filter(isFree), ledger };
}

/** Both are in the sentence: "2.84, below the minimum of 3". In "down 5%" the figure is the change, with its sign. */
function statedPairs({ word, stated, figures }: Sides): Pair[] | undefined {
  const own = figures.filter(({ token }) => token.clause === word.clause);
  const near = own.find(
    ({ token }) => token.phrase === word.phrase && Math.abs(token.at - word.at) <= 4 && !token.lead?.is("direction"),
  );
  const amount = near?.field && near.value?.quantity?.amount;
  if (amount && (isNegative(amount) || near.field.heading.all.has("change"))) return [[near, ZERO]];
  const [right] = stated;
  if (!right) return undefined;
  const isSameSort = (one: Figure): boolean =>
    one.field && right.field
      ? one.field === right.field ||
        (areAlike(one.field, right.field) && (one.row === right.row || one.field.relation !== right.field.relation))
      : isTime(one) === isTime(right) && orderOf([one, right]) !== undefined;
  const alike = figures.filter(isSameSort).sort((a, b) => a.token.at - b.token.at);
  const lefts = right.field && alike.some(({ field }) => field) ? alike.filter(({ field }) => field) : alike;
  const left =
    lefts.find((one) => own.includes(one) && isMove(word) && one.token.lead?.key === "to") ??
    lefts.findLast((one) => one.token.at < right.token.at && (own.includes(one) || !one.field || !isMark(one.field))) ??
    lefts.find((one) => own.includes(one));
  return left && stated.map((other) => [left, other]);
}

function holdsOf(word: Token, pair: Pair): boolean {
  const [[left, right], order] = [pair, orderOf(pair)];
  if (order === undefined) return false;
  const isOutside = order === (right.field?.heading.own.has("range-bottom") ? -1 : 1);
  if (word.key === "within" || word.key === "outside")
    return (isOutside === (word.key === "outside")) === !word.negator;
  if (!word.role && word.is("changing")) return order === 0;
  const holds =
    order === directionOf(word, right === ZERO ? undefined : left.field) || (order === 0 && word.is("meeting"));
  return holds === !word.negator;
}

/** "Two beat their target" and a lead-in speak of the rows of which the comparison is true. */
function addFilter(word: Token, [{ field }, right]: Pair, { reading }: Ledger): void {
  if (!field || right.field === field) return;
  const isOwn = right.field?.relation === field.relation;
  const pairAt = (row: number): Pair => [cellAt(field, row), right.field && isOwn ? cellAt(right.field, row) : right];
  const rows = field.relation.allRows.filter((row) => holdsOf(word, pairAt(row)));
  const filter = new Mention("state", [word], [{ field, rows }]);
  reading.filters.push(filter);
  if (reading.statement.leads) reading.open[0]?.mentions.push(filter);
}

/** How well two operands go together. No signal tells which is the larger. */
function pairSignals({ word }: Sides, against: string, [left, right]: Pair): string[] {
  const sizes = [left, right].map(({ value }) => Math.abs(Number(value?.quantity?.amount)).toFixed().length);
  const signals = [`${isMove(word) ? "moves" : word.is("relating") ? "stands" : "compares"} against ${against}`];
  if (right === ZERO) return signals;
  if (Math.abs((sizes[0] ?? 0) - (sizes[1] ?? 0)) > 1) signals.push("against another size");
  if (!left.field || !right.field) return signals;
  if (left.field === right.field) return [...signals, "against its own column"];
  if (kinship(left.field, right.field) > 0) signals.push("against a kindred name");
  if (Math.abs(left.field.index - right.field.index) === 1) signals.push("against the next column");
  if (left.field.unit !== right.field.unit) signals.push("against another unit");
  if (left.field.relation === right.field.relation && left.row !== right.row) signals.push("against another row's");
  if (isMark(right.field)) signals.push("against a mark");
  return signals;
}

/** Whether it holds, or undefined if it has nothing to compare. */
function compare(sides: Sides, isOfStated: boolean): boolean | undefined {
  const { word, ledger } = sides;
  const { statement, tokens, facts, claims, mentions } = ledger.reading;
  const isCount = ({ first, isLoose }: Mention): boolean =>
    isLoose && first.clause === word.clause && first.at < word.at && mayCount(first, tokens);
  const isCounted = statement.leads || mentions.some(isCount);
  const isTrue = (pairs: readonly Pair[]): boolean =>
    pairs[isCounted || word.key === "outside" ? "some" : "every"]((pair) => holdsOf(word, pair));
  let pairs = statedPairs(sides);
  if (!pairs && !isOfStated) {
    const [contrastsOf, signalsOf] = [contrastFinder(sides), measureSignals(word, ledger, sides.reference)];
    const contrasts = facts.fields.filter(isOrdered).flatMap((field) =>
      contrastsOf(field)
        .filter(({ pairs }) => pairs.some((pair) => orderOf(pair) !== undefined))
        .map(({ against, pairs }) => ({
          pairs,
          holds: isTrue(pairs),
          signals: [...signalsOf(field), ...pairSignals(sides, against, pairs[0] as Pair)],
        })),
    );
    if (contrasts.length === 0) return undefined;
    // A column with nothing to compare is still a rival, if the sentence gives its value.
    for (const { field } of sides.reference.length === 0 ? sides.figures : [])
      if (field && !isMoment(field) && !contrasts.some(({ pairs }) => pairs[0]?.[0].field === field))
        contrasts.push({ pairs: [], holds: false, signals: signalsOf(field) });
    const { holder, rival, standing } = choose("measure", contrasts, ledger.session.observe);
    if (standing !== "proved") return rival?.pairs.length === 0 && word.is("loose-order") ? undefined : false;
    pairs = holder?.pairs;
  }
  if (pairs?.[0] && (isCounted || claims.some(({ kind }) => kind === "tally"))) addFilter(word, pairs[0], ledger);
  return pairs && isTrue(pairs);
}

export function evaluateComparison(claim: ComparisonClaim, ledger: Ledger): void {
  const { word, isOfStated = false } = claim;
  const { reading } = ledger;
  const sides = sidesOf(claim, ledger);
  const holds = compare(sides, isOfStated);
  // "Earlier that day" only orders the telling. With nothing to compare, so does "is down to 18%".
  const isLoose =
    word.is("loose-order") && sides.reference.length === 0 && !reading.tokens[word.at + 1]?.quantity?.unit;
  const isIdle = isLoose && (holds === undefined || word.is("time-word") || word.role === "same");
  // A word that the evidence may use in its own right is left to be traced.
  const mayBeOwn = isOfStated || !word.role || reading.labels[word.at]?.some(({ affinity }) => affinity > 0);
  if (holds === undefined && !isIdle && mayBeOwn) return;
  ledger.account(word.negator && holds !== undefined ? [word, word.negator] : [word]);
  if (holds || isIdle) ledger.factual.add(word.clause);
  else ledger.doubt("false-comparison", word, () => `The gate finds no two values that bear out "${word.text}".`);
}
