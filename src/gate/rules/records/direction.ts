import { type BoundClaim, cellText, rowsOf } from "../../binding/records/claim.js";
import { scoresAround } from "../../binding/records/flag-mentions.js";
import type { Parse } from "../../binding/records/mention.js";
import { compareCells, measuredColumn } from "../../binding/records/ordering.js";
import type { Field } from "../../evidence/relation.js";
import { best } from "../../lists.js";
import { wordSet } from "../../rulebook/grammar.js";
import { compareDecimals } from "../../values/decimal.js";
import type { Token } from "../../values/token.js";
import { describePair, type Operand, orderOf, quotedOperands } from "./comparison.js";

export const CHANGES = wordSet(
  "change growth variance var delta difference diff return gain increase yoy mom qoq escalation trend pnl profit movement",
);
const YEARS = wordSet("year");
const EARLIER = wordSet("previous prior prev last old before opening baseline");

const signOf = ({ field, row }: Operand): number => compareDecimals(field.quantity(row)?.amount ?? "0", "0");

/** "Rose from 5 to 7", "7, up from 5". */
function fromAndTo(parse: Parse, operands: readonly Operand[], at: number): [Operand, Operand] | undefined {
  const follows = (operand: Operand, word: string): boolean => {
    const preposition = parse
      .around(operand.at, "phrase")
      .findLast(
        (index) => index < operand.at && parse.tokens[index]?.role === "preposition" && parse.key(index) !== "of",
      );
    return (
      parse.key(preposition ?? -1) === word &&
      !operands.some((other) => other.at > (preposition ?? 0) && other.at < operand.at)
    );
  };
  const numbers = operands.filter(({ field }) => field.kind === "number");
  const from = numbers.find((operand) => operand.at > at && follows(operand, "from"));
  const alike = numbers.filter(
    (operand) => operand !== from && operand.field.unit === from?.field.unit && !operand.field.has(CHANGES),
  );
  const to =
    alike.find(
      (operand) =>
        operand.at > at && parse.tokens[operand.at]?.clause === parse.tokens[at]?.clause && follows(operand, "to"),
    ) ?? alike.findLast((operand) => operand.at < at);
  const current = from?.field.has(EARLIER)
    ? from.field.relation.fields.find(
        (field) =>
          field.kind === "number" &&
          field.unit === from.field.unit &&
          /^(?:actual|current|curr?|value|latest|new)/.test(field.name),
      )
    : undefined;
  const own = to && (to.row === from?.row || !current) ? to : from && current && { ...from, field: current };
  return from && own ? [own, from] : undefined;
}

/** The same measure at an earlier time: a "previous" column, or the row before in the series. */
function earlierOf({ field, row, at }: Operand, claims: readonly BoundClaim[]): Operand | undefined {
  const { relation } = field;
  const twin = relation.fields.find(
    (other) => other !== field && other.kind === "number" && other.unit === field.unit && other.has(EARLIER),
  );
  if (twin) return { field: twin, row, at };
  const spoken = claims[0]?.discourse.spoken.findLast((entry) => entry.relation === relation && entry.row < row)?.row;
  const isSeries = relation.fields.some(
    (other) => other.kind === "date" || other.isCode || other.read(row).tokens[0]?.kind === "id",
  );
  const names = relation.fields.filter(
    (other) => other.kind === "text" && !other.isUnique && other.index < 2 && other.read(row).tokens[0]?.word,
  );
  const before = spoken ?? row - 1;
  return isSeries && before >= 0 && names.every((name) => name.raw(before) === name.raw(row))
    ? { field, row: before, at }
    : undefined;
}

function isLater(a: Operand, b: Operand): boolean {
  const moment = a.field.relation.fields.find(
    (field, at) => at < 3 && (field.kind === "date" || field.kind === "time" || (field.isCode && field.has(YEARS))),
  );
  return moment !== undefined && compareCells(moment, a.row, moment, b.row) === 1;
}

function changeColumn(claim: BoundClaim, at: number): Operand | undefined {
  const scores = scoresAround(claim.parse, at);
  const changes = [...claim.selection.rows.keys()].flatMap((relation) =>
    relation.fields.filter((field) => field.kind === "number" && field.has(CHANGES)),
  );
  const [field]: Field[] = best(changes, (one) => 0.01 + (scores.get(one) ?? 0));
  const rows = field ? rowsOf(claim, field.relation) : [];
  return field && rows.length === 1 ? { field, row: rows[0] as number, at } : undefined;
}

/** "Rose", "fell" and "a loss of" must agree with a sign, or with two cells. False if nothing shows a direction. */
export function checkDirection(claims: readonly BoundClaim[], parse: Parse, at: number): boolean {
  const token = parse.tokens[at] as Token;
  const direction = token.role === "rise" ? 1 : -1;
  const claim = claims.findLast(({ frame }) => frame.from <= at) ?? claims[0];
  if (!claim) return false;
  const operands = quotedOperands(claims);
  const near = operands
    .filter((operand) => operand.field.kind === "number" && parse.tokens[operand.at]?.phrase === token.phrase)
    .sort((a, b) => Math.abs(a.at - at - 0.5) - Math.abs(b.at - at - 0.5));
  const amount = near.find(
    (operand) =>
      !/^(?:to|from|at)$/.test(parse.key(operand.at - 1)) &&
      operand.at - at <= 4 &&
      (operand.at > at || at - operand.at <= 2),
  );
  const pair = amount ? undefined : fromAndTo(parse, operands, at);
  const signed = amount ?? (pair ? undefined : changeColumn(claim, at));
  if (signed) {
    const isOwnName = (parse.hits[at] ?? []).some(
      (hit) => hit.field === signed.field && hit.term.word.role === token.role,
    );
    const isChange =
      direction < 0 ||
      signed.field.has(CHANGES) ||
      signed.field.relation.allRows.some((row) => signOf({ ...signed, row }) < 0);
    if (signOf(signed) !== (isOwnName ? 1 : direction) || (!isChange && !isOwnName)) {
      parse.report("polarity-mismatch", token, () => `${signed.field.name} is ${cellText(signed.field, signed.row)}.`);
    }
    return true;
  }
  const field =
    near[0]?.field ??
    measuredColumn(
      parse,
      at,
      scoresAround(parse, at),
      [...claim.selection.rows.keys()],
      operands.map((operand) => operand.field),
    );
  const row = near[0]?.row ?? (field && rowsOf(claim, field.relation).at(-1));
  const now = field && row !== undefined ? { field, row, at } : undefined;
  const before = pair || !now ? undefined : earlierOf(now, claims);
  const compared = pair ?? (now && before && ([now, before] as const));
  const isBackwards = pair !== undefined && pair[0].field === pair[1].field && isLater(pair[1], pair[0]);
  if (compared && (orderOf(compared) !== direction || isBackwards))
    parse.report("polarity-mismatch", token, () => describePair(compared));
  return compared !== undefined;
}
