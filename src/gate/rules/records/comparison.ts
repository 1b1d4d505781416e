import { type BoundClaim, cellText, fieldOf, rowName, rowsOf } from "../../binding/records/claim.js";
import { scoresAround } from "../../binding/records/flag-mentions.js";
import { namedColumn } from "../../binding/records/limit-mentions.js";
import type { Parse } from "../../binding/records/mention.js";
import { compareCells, directionOf, isOrdered, measuredColumn } from "../../binding/records/ordering.js";
import type { Field } from "../../evidence/relation.js";
import type { Token } from "../../values/token.js";

export interface Operand {
  readonly field: Field;
  readonly row: number;
  /** Where the draft quotes it, if it does. */
  readonly at: number;
}

type Pair = readonly [Operand, Operand];

export function quotedOperands(claims: readonly BoundClaim[]): Operand[] {
  return claims.flatMap((claim) =>
    claim.frame.own.flatMap((mention) => {
      const field = mention.kind === "value" ? fieldOf(claim, mention) : undefined;
      const row = field && rowsOf(claim, field.relation)[0];
      return field && row !== undefined && isOrdered(field) ? [{ field, row, at: mention.first }] : [];
    }),
  );
}

export const orderOf = ([a, b]: Pair): number | undefined => compareCells(a.field, a.row, b.field, b.row);

export function describePair([a, b]: Pair): string {
  const name = ({ field, row }: Operand): string =>
    `${rowName(field.relation, row)}'s ${field.name} is ${cellText(field, row)}`;
  return `${name(a)} and ${name(b)}.`;
}

/** Two rows on one column: "Dunmore has fewer complaints than Kelby". */
function twoRows(claims: readonly BoundClaim[], at: number, pivot: number): Pair | undefined {
  const right = claims.find(
    ({ frame }) =>
      frame.from > at - 1 &&
      (frame.own[0]?.first ?? 0) > pivot &&
      frame.own[0]?.token.clause === claims[0]?.parse.tokens[pivot]?.clause,
  );
  const left =
    claims.findLast(({ frame, parse }) => (frame.own[0]?.first ?? 0) < pivot && parse.key(frame.from) !== "than") ??
    claims[0];
  if (!left) return undefined;
  const { parse, discourse } = left;
  const quoted = quotedOperands(claims)
    .sort((a, b) => Math.abs(a.at - at - 1) - Math.abs(b.at - at - 1))
    .map(({ field }) => field);
  const field = measuredColumn(parse, at, scoresAround(parse, at), [...left.selection.rows.keys()], quoted);
  const [row, ...more] = field ? rowsOf(left, field.relation) : [];
  if (!field || row === undefined || more.length > 0) return undefined;
  const isElliptic =
    !right && (pivot === at || !parse.tokens.slice(pivot + 1).some((token) => token.isContent && !token.word?.list));
  const earlier = isElliptic
    ? field.relation.rows.length === 2
      ? 1 - row
      : discourse.spoken.findLast((entry) => entry.relation === field.relation && entry.row !== row)?.row
    : undefined;
  const others = right && right !== left ? rowsOf(right, field.relation) : earlier === undefined ? [] : [earlier];
  return others.length === 1 && others[0] !== row
    ? [
        { field, row, at },
        { field, row: others[0] as number, at },
      ]
    : undefined;
}

/** Two columns of one row: "stock is below the reorder point". */
export function twoColumns(claims: readonly BoundClaim[], at: number, pivot: number): Pair[] {
  const claim = claims.findLast(({ frame }) => frame.from <= at) ?? claims[0];
  if (!claim) return [];
  const { parse } = claim;
  const fields = [
    ...claim.selection.rows.keys(),
    ...parse.records.relations.filter(({ rows }) => rows.length === 1),
  ].flatMap((relation) => relation.fields.filter(isOrdered));
  const clause = parse.around(at, "clause");
  const quoted = quotedOperands([claim]);
  const following = quoted.find(
    (operand) => operand.at > pivot && parse.tokens[operand.at]?.phrase === parse.tokens[pivot]?.phrase,
  );
  const second =
    following?.field ??
    namedColumn(
      parse,
      parse.around(pivot, "phrase").filter((index) => index > pivot),
      [...new Set(fields)],
    );
  const alike = [...new Set(fields)].filter(
    (field) => field !== second && field.kind === second?.kind && field.unit === second.unit,
  );
  const nearest = quoted
    .filter(({ field }) => alike.includes(field))
    .sort((a, b) => Math.abs(a.at - at) - Math.abs(b.at - at))[0];
  const named = namedColumn(
    parse,
    clause.filter((index) => index < pivot && index !== at),
    alike,
  );
  const first =
    (nearest && nearest.at < at ? nearest.field : (named ?? nearest?.field)) ??
    (alike.length === 1 ? alike[0] : undefined);
  if (!first || !second) return [];
  const rowsIn = (field: Field): readonly number[] => claim.selection.rows.get(field.relation) ?? [0];
  return rowsIn(first).map(
    (row) =>
      [
        { field: first, row, at },
        { field: second, row: second.relation === first.relation ? row : (rowsIn(second)[0] ?? 0), at },
      ] as const,
  );
}

function twoValues(claims: readonly BoundClaim[], pivot: number): Pair | undefined {
  const operands = quotedOperands(claims);
  const right = operands.find(({ at }) => at > pivot);
  const lefts = operands.filter(
    ({ at, field }) => at < pivot && field.kind === right?.field.kind && field.unit === right.field.unit,
  );
  const left = lefts.findLast(({ field }) => field === right?.field) ?? lefts.at(-1);
  return left && right && claims[0]?.parse.tokens[right.at]?.clause === claims[0]?.parse.tokens[pivot]?.clause
    ? [left, right]
    : undefined;
}

/** "More than", "below", "the same as": the two cells must stand in that order. */
export function checkComparison(claims: readonly BoundClaim[], parse: Parse, at: number): boolean {
  const token = parse.tokens[at] as Token;
  const pivot =
    parse
      .around(at, "clause")
      .find(
        (index) =>
          index > at &&
          !parse.tokens.slice(at + 1, index).some(({ role }) => role === "contrast") &&
          (parse.tokens[index]?.role === "than" || (token.role === "same" && parse.key(index) === "as")),
      ) ?? at;
  const namesAnotherRow = claims.some(
    ({ frame }, index) =>
      index > 0 &&
      (frame.own[0]?.first ?? 0) > pivot &&
      frame.own.some((mention) => mention.names && mention.token.clause === token.clause),
  );
  const takesObject = pivot > at || /^(?:above|below|ahead|trail|matched|exceed|equal|before|after)/.test(token.key);
  const single =
    (takesObject && !(namesAnotherRow && pivot > at) ? twoValues(claims, pivot) : undefined) ??
    (namesAnotherRow ? twoRows(claims, at, pivot) : undefined);
  const columns = single || namesAnotherRow || !takesObject ? [] : twoColumns(claims, at, pivot);
  const lastResort = single || columns.length > 0 ? single : twoRows(claims, at, pivot);
  const pairs = lastResort ? [lastResort] : columns;
  const isNegated = parse.tokens.slice(Math.max(0, at - 3), at).some(({ role }) => role === "negator");
  const wrong = pairs.find((pair) => {
    const order = orderOf(pair);
    return (
      order === undefined ||
      (order === (token.role === "same" ? 0 : directionOf(parse, at, pair[0].field))) === isNegated
    );
  });
  if (wrong) parse.report("false-comparison", token, () => describePair(wrong));
  return pairs.length > 0;
}
