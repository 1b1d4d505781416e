/** Two values compare so, or one has moved so. */
import type { ComparisonClaim } from "../claims/claim.js";
import { mayCount } from "../claims/figures.js";
import { Mention } from "../claims/mention.js";
import { isMove } from "../claims/operators.js";
import type { Field } from "../evidence/relation.js";
import { choose } from "../places/scorer.js";
import { dateOf } from "../values/compare.js";
import { isNegative } from "../values/decimal.js";
import type { Token } from "../values/token.js";
import type { Ledger } from "./ledger.js";
import { areAlike, compareAlike, directionOf, isMark, isOrdered, measuresOf } from "./measure.js";
import { cellAt, type Operand, type Pair, pairFinder, referenceWords, ZERO } from "./operands.js";

type Figure = Operand & { readonly token: Token };

/** The sentence's figures, each as the cell that it was bound to or as a text has it. */
function figuresOf({ reading: { tokens, links }, cells }: Ledger): Figure[] {
  return tokens.flatMap((token): Figure[] => {
    const cell = cells.find((one) => one.token === token && token.isValue);
    if (cell && isOrdered(cell.field)) return [{ ...cellAt(cell.field, cell.rows[0] as number), token }];
    const isInText = cell ? cell.field.kind === "text" : links[token.at];
    return (token.quantity ?? token.date) && isInText ? [{ value: token, token }] : [];
  });
}

const isTime = ({ token }: Figure): boolean => (dateOf(token) ?? token.time) !== undefined;

function isSameSort(a: Figure, b: Figure): boolean {
  if (!a.field || !b.field) return isTime(a) === isTime(b) && compareAlike(a.value, b.value) !== undefined;
  return (
    a.field === b.field || (areAlike(a.field, b.field) && (a.row === b.row || a.field.relation !== b.field.relation))
  );
}

/** Both are in the sentence: "2.84, below the minimum of 3". In "down 5%" the figure is the change, with its sign. */
function statedPairs(word: Token, rights: readonly Figure[], figures: readonly Figure[]): Pair[] | undefined {
  const own = figures.filter((figure) => figure.token.clause === word.clause && !rights.includes(figure));
  const near = own.find(
    ({ token }) => token.phrase === word.phrase && Math.abs(token.at - word.at) <= 4 && !token.lead?.is("direction"),
  );
  const amount = near?.field && near.value?.quantity?.amount;
  if (amount && (isNegative(amount) || near.field.heading.all.has("change"))) return [[near, ZERO]];
  const [right] = rights;
  if (!right) return undefined;
  const lefts = figures.filter((figure) => !rights.includes(figure) && isSameSort(figure, right));
  const earlier = lefts.filter(({ token }) => token.at < right.token.at);
  const left =
    lefts.find((figure) => own.includes(figure) && isMove(word) && figure.token.lead?.key === "to") ??
    earlier.findLast((figure) => own.includes(figure) || !figure.field || !isMark(figure.field)) ??
    lefts.find((figure) => own.includes(figure));
  return left && rights.filter((other) => isSameSort(other, right)).map((other) => [left, other]);
}

function holdsOf(word: Token, [left, right]: Pair): boolean {
  const order = compareAlike(left.value, right.value);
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
  if (!field || right.field === field || (right !== ZERO && right.field?.relation !== field.relation)) return;
  const pairAt = (row: number): Pair => [cellAt(field, row), right.field ? cellAt(right.field, row) : right];
  const rows = field.relation.allRows.filter((row) => holdsOf(word, pairAt(row)));
  const filter = new Mention("state", [word], [{ field, rows }]);
  reading.filters.push(filter);
  if (reading.statement.leads) reading.open[0]?.mentions.push(filter);
}

/** Whether it holds, or undefined if it has nothing to compare. */
function compare({ word, isOfStated }: ComparisonClaim, reference: Token[], ledger: Ledger): boolean | undefined {
  const { reading, session } = ledger;
  const { statement, tokens, facts, claims } = reading;
  const figures = figuresOf(ledger);
  const named = figures.filter(({ token }) => reference.includes(token));
  // A date only says which row is meant, unless the word is one of time.
  const isOfTime = named.every(isTime) && (isOfStated || word.is("time-word") || word.is("shifting"));
  const rights = isOfTime ? named : named.filter((figure) => !isTime(figure));
  const isCount = ({ first, isLoose }: Mention): boolean => isLoose && first.at < word.at && mayCount(first, tokens);
  const isCounted = statement.leads || reading.mentionsIn(word.clause).some(isCount);
  const isTrue = (pairs: readonly Pair[] = []): boolean =>
    pairs.length > 0 && pairs[isCounted || word.key === "outside" ? "some" : "every"]((pair) => holdsOf(word, pair));
  let pairs = statedPairs(word, rights, figures);
  if (!pairs && isOfStated) return undefined;
  if (!pairs) {
    const pairsFor = pairFinder(word, reference, rights, ledger);
    const found = new Map(facts.fields.filter(isOrdered).map((field) => [field, pairsFor(field)]));
    const hasPairs = (field: Field): boolean => !!found.get(field)?.length;
    // A column with nothing to compare is still a rival, if the sentence gives its value.
    const isStated = (field: Field): boolean =>
      reference.length === 0 && figures.some((one) => one.field === field && !isTime(one));
    const fields = facts.fields.filter((field) => hasPairs(field) || isStated(field));
    if (!fields.some(hasPairs)) return undefined;
    const measures = measuresOf(word, fields, (field) => isTrue(found.get(field)), ledger);
    const { holder, standing } = choose("measure", measures, session.observe);
    pairs = holder && standing === "proved" ? found.get(holder.field) : [];
  }
  if (pairs?.[0] && (isCounted || claims.some(({ kind }) => kind === "tally"))) addFilter(word, pairs[0], ledger);
  return isTrue(pairs);
}

export function evaluateComparison(claim: ComparisonClaim, ledger: Ledger): void {
  const { word, isOfStated } = claim;
  const { reading } = ledger;
  const reference = referenceWords(word, reading);
  const holds = compare(claim, reference, ledger);
  // "Earlier that day" only orders the telling. With nothing to compare, so does "is down to 18%".
  const isLoose = word.is("loose-order") && reference.length === 0 && !reading.tokens[word.at + 1]?.quantity?.unit;
  const isIdle = isLoose && (holds === undefined || word.is("time-word") || word.role === "same");
  // A word that the evidence may use in its own right is left to be traced.
  const mayBeOwn = isOfStated || !word.role || reading.labels[word.at]?.some(({ affinity }) => affinity > 0);
  if (holds === undefined && !isIdle && mayBeOwn) return;
  ledger.account(word.negator && holds !== undefined ? [word, word.negator] : [word]);
  if (holds || isIdle) ledger.factual.add(word.clause);
  else ledger.doubt("false-comparison", word, () => `The gate finds no two values that bear out "${word.text}".`);
}
