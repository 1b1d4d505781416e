import { type BoundClaim, rowName } from "../../../binding/records/claim.js";
import type { Field } from "../../../evidence/relation.js";
import { areComparable } from "../pair.js";
import { type Placed, placedValues, scoreOf } from "../placed.js";
import { bareNumberFault } from "./bare-number.js";
import { hasBorrowedLabel } from "./borrowed-label.js";
import { isOnOtherBasis } from "./other-basis.js";
import { isEndOfRange } from "./range.js";
import { isRepeated } from "./repeated-value.js";
import { isCalledOpposite, isSubtractedBackwards } from "./reversed-label.js";
import { checkRivals } from "./rival.js";
import { hidesOperation } from "./unsaid-operation.js";

/** How many claims on either side a value may have changed places with. */
const NEARBY = 2;
const FULLY_NAMED = 1;

/** "Passed" and "failed" are parts of a whole, so neither can be the whole. */
function isOutcome({ ownTerms, relation }: Field): boolean {
  return ownTerms.some(
    ({ word }) =>
      word.key.endsWith("ed") &&
      relation.fields.some((other) => other.ownTerms.some((term) => word.antonyms.includes(term.word.stem))),
  );
}

/** Why the words around a value cannot be about its column, whatever other columns there are. */
function wordingFault(placed: Placed, nearby: readonly Placed[], parallel: Field | undefined): string | undefined {
  if (isRepeated(placed, nearby)) return "which this sentence already gave as something else";
  if (isCalledOpposite(placed)) return "not the opposite";
  if (isSubtractedBackwards(placed)) return "the other way round";
  if (isOnOtherBasis(placed)) return "on another basis";
  if (hasBorrowedLabel(placed)) return "not what it is called here";
  return bareNumberFault(placed, nearby, parallel);
}

function report({ claim: { parse }, mention }: Placed, actual: () => string): void {
  parse.report("misattributed-value", mention, () => `${parse.words(mention)} is ${actual()}.`);
}

function checkColumn(placed: Placed, nearby: readonly Placed[], parallel: Field | undefined): void {
  const { mention, field, row } = placed;
  if (hidesOperation(placed)) {
    report(placed, () => `${field.name}, and the draft does not say so`);
    return;
  }
  const fault = wordingFault(placed, nearby, parallel);
  if (fault) {
    report(placed, () => `${rowName(field.relation, row)}'s ${field.name}, ${fault}`);
    return;
  }
  if (isEndOfRange(placed)) return;
  const isPartAsWhole = mention.isWhole && isOutcome(field) && scoreOf(placed) < FULLY_NAMED;
  if (isPartAsWhole) report(placed, () => `${field.name}, not a whole`);
  else checkRivals(placed, nearby, parallel);
}

const isAlike = (a: Field, b: Field): boolean => a.relation === b.relation && areComparable(a, b);

/** In "A has 9 free beds, and B 5", the second row's values take the first row's columns in turn. */
function parallelColumn(
  placed: Placed,
  measures: readonly Placed[],
  earlier: readonly Field[],
  isFirstClaim: boolean,
): Field | undefined {
  const alike = measures.filter(({ field }) => isAlike(field, placed.field));
  const columns = earlier.filter((field) => isAlike(field, placed.field));
  const linesUp = alike.length === columns.length || (alike.length === 1 && !isFirstClaim);
  return linesUp ? columns[alike.indexOf(placed)] : undefined;
}

/** The right row but the wrong column: the words around a value fit another column better, or no better. */
export function checkColumns(claims: readonly BoundClaim[]): void {
  const byClaim = claims.map(placedValues);
  for (const [at, values] of byClaim.entries()) {
    const [first] = values;
    if (!first) continue;
    const { discourse } = first.claim;
    const nearby = byClaim.slice(Math.max(0, at - NEARBY), at + NEARBY + 1).flat();
    const measures = values.filter(({ field }) => !field.isCode);
    const earlier = discourse.pattern.row === first.row ? undefined : discourse.pattern.fields;
    for (const placed of values)
      checkColumn(placed, nearby, earlier && parallelColumn(placed, measures, earlier, at === 0));
    if (measures[0]) discourse.pattern = { row: measures[0].row, fields: measures.map(({ field }) => field) };
  }
}
