import { type BoundClaim, constraintsOf, fieldOf, rowsOf, rowsWhere } from "../../binding/records/claim.js";
import type { Mention } from "../../binding/records/mention.js";
import { ranksOf } from "../../binding/records/ordering.js";
import { CALCULATION } from "../../evidence/cell-index.js";
import type { Field } from "../../evidence/relation.js";
import { wordSet } from "../../rulebook/grammar.js";

const ADDS_UP = wordSet(
  "total totals totaling totalling totaled totalled combined altogether overall sum across together",
);
const SPANS = wordSet("range ranges ranging ranged vary varies varied varying between span spans spanning");

function saysOneOf({ parse }: BoundClaim, words: ReadonlySet<string>, mention: Mention, field: Field): boolean {
  const isLabel = (at: number): boolean =>
    parse.hits[at]?.some((hit) => hit.field === field && hit.match === 1) ?? false;
  return parse
    .around(mention.first, "clause")
    .some((at) => words.has(parse.key(at)) && Math.abs(at - mention.first) <= 7 && !isLabel(at));
}

function checkValue(claim: BoundClaim, mention: Mention, isCited: boolean): void {
  const { parse } = claim;
  const field = fieldOf(claim, mention);
  const operands =
    field?.relation.item.template === CALCULATION ? field.relation.fields.find(({ name }) => name === "of") : undefined;
  const isOfSome =
    operands !== undefined &&
    field?.ownTerms.some(({ word }) => word.key === "combined") &&
    !constraintsOf(claim).some((other) => other.options.some((option) => option.field === operands));
  const isOneOperand =
    operands !== undefined &&
    /\b(?:and|minus)\b/.test(String(operands.raw(0))) &&
    claim.frame.own.some(
      (other) =>
        other.kind === "text" &&
        other.token.capital &&
        !other.holders?.some(({ relation }) => relation === field?.relation),
    );
  if (isOfSome || isOneOperand) {
    parse.report("ambiguous-value", mention, () => `${parse.words(mention)} covers only ${operands.raw(0)}.`);
    return;
  }
  if (!field || field.relation.rows.length === 1 || field.relation.fields.length === 1) return;
  const { relation } = field;
  const isPicking = (other: Mention): boolean =>
    other !== mention && (other.names || other.kind === "flag" || other.kind === "threshold" || other.negated);
  const picking = constraintsOf(claim).filter(isPicking);
  const bound = rowsOf(claim, relation);
  if (
    picking.some(
      (other) =>
        claim.selection.chosen.get(other)?.relation === relation &&
        claim.selection.chosen.get(other)?.rows?.length === 1,
    )
  )
    return;
  const candidates = rowsWhere(relation, picking, parse);
  if (candidates.length <= bound.length && (picking.length > 0 || relation.envelope.complete)) return;
  const written = (): string => parse.words(mention);
  if (saysOneOf(claim, SPANS, mention, field)) {
    const isEnd =
      relation.envelope.complete &&
      [1, -1].some((direction) => ranksOf(field, candidates, direction).get(bound[0] ?? 0) === 0);
    if (!isEnd)
      parse.report(
        "false-comparison",
        mention,
        () => `${written()} is neither the highest nor the lowest ${field.name}.`,
      );
  } else if (saysOneOf(claim, ADDS_UP, mention, field) && field.kind === "number") {
    parse.report("unsupported-value", mention, () => `${written()} is one row's ${field.name}, not a total.`);
  } else if (
    candidates.length === relation.rows.length &&
    !isCited &&
    claim.aboutSet.length === 0 &&
    !isIndefinite(claim, field)
  ) {
    parse.report("ambiguous-value", mention, () => `The draft does not say whose ${field.name} is ${written()}.`);
  }
}

/** "A payment of $40 on May 3" says only that there is such a row. */
function isIndefinite(claim: BoundClaim, { relation }: Field): boolean {
  const { parse, frame, statement, stated } = claim;
  const facts = stated.filter((mention) => fieldOf(claim, mention)?.relation === relation);
  const opening = parse.tokens.slice(frame.from, frame.own[0]?.first);
  return (
    facts.length > 1 ||
    (statement.block.kind !== "line" && stated.length === 1) ||
    opening.some((token) => token.key === "another")
  );
}

function checkShortName(claim: BoundClaim, mention: Mention): void {
  const { parse, discourse } = claim;
  const field = fieldOf(claim, mention);
  if (!field || !mention.token.capital || claim.aboutSet.length > 0) return;
  const named = rowsWhere(
    field.relation,
    constraintsOf(claim).filter((other) => other.names && (other.kind !== "value" || fieldOf(claim, other)?.isCode)),
    parse,
  );
  if (new Set(named.map((row) => field.raw(row))).size <= 1 || rowsOf(claim, field.relation).length === named.length)
    return;
  const known = named.filter((row) =>
    discourse.spoken.some((entry) => entry.relation === field.relation && entry.row === row),
  );
  if (known.length === 1 && rowsOf(claim, field.relation).includes(known[0] as number)) return;
  const isName = field.read(named[0] ?? 0).tokens.every((token) => token.capital || !token.isContent);
  if (isName)
    parse.report("ambiguous-value", mention, () => `"${parse.words(mention)}" is part of more than one ${field.name}.`);
}

/** A value grounds only in a row that the draft names, so the draft has to name one. */
export function checkSubject(claim: BoundClaim, isCited: boolean): void {
  for (const mention of claim.frame.own) {
    if (mention.kind === "value" && !(mention.names && claim.stated.length > 1) && !fieldOf(claim, mention)?.isCode)
      checkValue(claim, mention, isCited);
    else if (mention.partial) checkShortName(claim, mention);
  }
}
