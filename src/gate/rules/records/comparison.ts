import { type BoundClaim, rowsOf } from "../../binding/records/claim.js";
import { scoresAround } from "../../binding/records/flag-mentions.js";
import { namedColumn } from "../../binding/records/limit-mentions.js";
import type { Parse } from "../../binding/records/mention.js";
import { directionOf, isOrdered, measuredColumn } from "../../binding/records/ordering.js";
import type { Field, Relation } from "../../evidence/relation.js";
import type { Token } from "../../values/token.js";
import { areComparable, describePair, nearestFirst, orderOf, type Pair, type Quoted, quotedCells } from "./pair.js";
import { claimAt } from "./placed.js";
import { otherRow } from "./sets.js";
import { hasRoleBetween, roleAt } from "./wording.js";

/** These take their object with no "than". */
const TRANSITIVE_STEMS = /^(?:above|below|ahead|trail|matched|exceed|equal|before|after)/;
const NEGATOR_REACH = 3;

interface Comparison {
  readonly claims: readonly BoundClaim[];
  readonly parse: Parse;
  /** Where the comparing word is. */
  readonly at: number;
  /** Where its two sides meet: at its "than" or "as", or else at the word itself. */
  readonly pivot: number;
}

const startOf = ({ frame }: BoundClaim): number => frame.own[0]?.first ?? 0;

function pivotOf(parse: Parse, at: number): number {
  const takesAs = roleAt(parse, at) === "same";
  for (const index of parse.around(at, "clause")) {
    if (index <= at) continue;
    if (roleAt(parse, index) === "than" || (takesAs && parse.key(index) === "as")) return index;
    if (roleAt(parse, index) === "contrast") break;
  }
  return at;
}

/** Two quoted values: "63 is more than 40". */
function twoValues({ claims, parse, pivot }: Comparison): Pair | undefined {
  const quoted = quotedCells(claims);
  const right = quoted.find(({ at }) => at > pivot);
  if (!right || parse.tokens[right.at]?.clause !== parse.tokens[pivot]?.clause) return undefined;
  const lefts = quoted.filter(({ at, field }) => at < pivot && areComparable(field, right.field));
  const left = lefts.findLast(({ field }) => field === right.field) ?? lefts.at(-1);
  return left && [left, right];
}

function soleRow(claim: BoundClaim, relation: Relation): number | undefined {
  const rows = rowsOf(claim, relation);
  return rows.length === 1 ? rows[0] : undefined;
}

/** The row after the pivot or, in "Kelby has fewer", the one in view before. */
function rightRow(comparison: Comparison, left: BoundClaim, relation: Relation, row: number): number | undefined {
  const { claims, parse, at, pivot } = comparison;
  const clause = parse.tokens[pivot]?.clause;
  const right = claims.find(
    (claim) => claim.frame.from >= at && startOf(claim) > pivot && claim.frame.own[0]?.token.clause === clause,
  );
  if (right) return soleRow(right, relation);
  const hasObject = pivot > at && parse.tokens.slice(pivot + 1).some((token) => token.isContent && !token.word?.list);
  return hasObject ? undefined : otherRow(left.discourse, relation, row);
}

/** Two rows on one column: "Dunmore has fewer complaints than Kelby". */
function twoRows(comparison: Comparison): Pair | undefined {
  const { claims, parse, at, pivot } = comparison;
  const left =
    claims.findLast((claim) => startOf(claim) < pivot && parse.key(claim.frame.from) !== "than") ?? claims[0];
  if (!left) return undefined;
  const quoted = nearestFirst(quotedCells(claims), at + 1).map(({ field }) => field);
  const field = measuredColumn(parse, at, scoresAround(parse, at), [...left.selection.rows.keys()], quoted);
  const row = field && soleRow(left, field.relation);
  if (!field || row === undefined) return undefined;
  const other = rightRow(comparison, left, field.relation, row);
  if (other === undefined || other === row) return undefined;
  return [
    { field, row },
    { field, row: other },
  ];
}

/** The ordered columns of a claim's rows, and of every result that has only one row. */
function columnsInView({ selection, parse }: BoundClaim): Field[] {
  const relations = new Set(selection.rows.keys());
  for (const relation of parse.records.relations) if (relation.rows.length === 1) relations.add(relation);
  return [...relations].flatMap(({ fields }) => fields.filter(isOrdered));
}

function rightColumn({ parse, pivot }: Comparison, quoted: readonly Quoted[], columns: Field[]): Field | undefined {
  const phrase = parse.tokens[pivot]?.phrase;
  const following = quoted.find(({ at }) => at > pivot && parse.tokens[at]?.phrase === phrase);
  if (following) return following.field;
  const words = parse.around(pivot, "phrase").filter((at) => at > pivot);
  return namedColumn(parse, words, columns);
}

function leftColumn({ parse, at, pivot }: Comparison, quoted: readonly Quoted[], columns: Field[]): Field | undefined {
  const candidates = quoted.filter(({ field }) => columns.includes(field));
  const [nearest] = nearestFirst(candidates, at);
  if (nearest && nearest.at < at) return nearest.field;
  const words = parse.around(at, "clause").filter((index) => index < pivot && index !== at);
  return namedColumn(parse, words, columns) ?? nearest?.field ?? (columns.length === 1 ? columns[0] : undefined);
}

/** Two columns of each row: "stock is below the reorder point". */
function twoColumns(comparison: Comparison): Pair[] {
  const claim = claimAt(comparison.claims, comparison.at);
  if (!claim) return [];
  const columns = columnsInView(claim);
  const quoted = quotedCells([claim]);
  const right = rightColumn(comparison, quoted, columns);
  if (!right) return [];
  const comparable = columns.filter((field) => field !== right && areComparable(field, right));
  const left = leftColumn(comparison, quoted, comparable);
  if (!left) return [];
  const joinedRow = rowsOf(claim, right.relation)[0] ?? 0;
  return (claim.selection.rows.get(left.relation) ?? [0]).map((row) => [
    { field: left, row },
    { field: right, row: right.relation === left.relation ? row : joinedRow },
  ]);
}

function namesAnotherRow({ claims, pivot }: Comparison, { clause }: Token): boolean {
  return claims.some(
    (claim, index) =>
      index > 0 &&
      startOf(claim) > pivot &&
      claim.frame.own.some(({ names, token }) => names && token.clause === clause),
  );
}

function comparedPairs(comparison: Comparison, token: Token): Pair[] {
  const hasThan = comparison.pivot > comparison.at;
  const takesObject = hasThan || TRANSITIVE_STEMS.test(token.key);
  const isBetweenRows = namesAnotherRow(comparison, token);
  const values = takesObject && !(isBetweenRows && hasThan) && twoValues(comparison);
  if (values) return [values];
  const columns = takesObject && !isBetweenRows ? twoColumns(comparison) : [];
  if (columns.length > 0) return columns;
  const rows = twoRows(comparison);
  return rows ? [rows] : [];
}

/** "More than", "below", "the same as": the two cells must stand in that order. False if there are no two cells. */
export function checkComparison(claims: readonly BoundClaim[], parse: Parse, at: number): boolean {
  const token = parse.tokens[at] as Token;
  const pairs = comparedPairs({ claims, parse, at, pivot: pivotOf(parse, at) }, token);
  const isNegated = hasRoleBetween(parse, at - NEGATOR_REACH, at, "negator");
  const wrong = pairs.find((pair) => {
    const order = orderOf(pair);
    if (order === undefined) return true;
    const stated = token.role === "same" ? 0 : directionOf(parse, at, pair[0].field);
    return isNegated ? order === stated : order !== stated;
  });
  if (wrong) parse.report("false-comparison", token, () => describePair(wrong));
  return pairs.length > 0;
}
