import { type BoundClaim, constraintsOf, fieldOf, rowsOf, rowsWhere } from "../../binding/records/claim.js";
import type { Mention } from "../../binding/records/mention.js";
import { ranksOf } from "../../binding/records/ordering.js";
import type { Cited } from "../../evidence/citations.js";
import type { Field, Relation } from "../../evidence/relation.js";
import { wordSet } from "../../rulebook/grammar.js";
import { checkOperands } from "./operands.js";
import { checkShortName } from "./short-name.js";
import { hitsAt, isExact } from "./wording.js";

const ADDS_UP = wordSet(
  "total totals totaling totalling totaled totalled combined altogether overall sum across together",
);
const SPANS = wordSet("range ranges ranging ranged vary varies varied varying between span spans spanning");
const SOME = wordSet("some several there another");
const WORD_REACH = 7;

/** Whether one of the words stands near the value, and not as its column's label. */
function saysOneOf({ parse }: BoundClaim, words: ReadonlySet<string>, { first }: Mention, field: Field): boolean {
  const isLabel = (at: number): boolean => hitsAt(parse, at).some((hit) => hit.field === field && isExact(hit));
  return parse
    .around(first, "clause")
    .some((at) => words.has(parse.key(at)) && Math.abs(at - first) <= WORD_REACH && !isLabel(at));
}

const picksRows = ({ names, negated, kind }: Mention): boolean =>
  names || negated || kind === "flag" || kind === "threshold";

/** The rows that the claim could be about but for this value. Undefined if the value is true of them all. */
function candidatesFor(claim: BoundClaim, mention: Mention, relation: Relation): readonly number[] | undefined {
  const picking = constraintsOf(claim).filter((other) => other !== mention && picksRows(other));
  const isNamed = picking.some((other) => {
    const option = claim.selection.chosen.get(other);
    return option?.relation === relation && option.rows?.length === 1;
  });
  if (isNamed) return undefined;
  const candidates = rowsWhere(relation, picking, claim.parse);
  const areAllKnown = picking.length > 0 || relation.envelope.complete;
  return areAllKnown && candidates.length <= rowsOf(claim, relation).length ? undefined : candidates;
}

function isExtreme(claim: BoundClaim, field: Field, candidates: readonly number[]): boolean {
  if (!field.relation.envelope.complete) return false;
  const row = rowsOf(claim, field.relation)[0] ?? 0;
  return ranksOf(field, candidates, 1).get(row) === 0 || ranksOf(field, candidates, -1).get(row) === 0;
}

/** "A payment of $40 on May 3" says only that there is such a row. */
function isIndefinite(claim: BoundClaim, relation: Relation): boolean {
  const { parse, frame, statement, stated } = claim;
  if (statement.block.kind !== "line" && stated.length === 1) return true;
  if (stated.filter((mention) => fieldOf(claim, mention)?.relation === relation).length > 1) return true;
  return parse.tokens.slice(frame.from, frame.own[0]?.first).some(({ key }) => key === "another");
}

/** One row's value, given as if it held for several: as the end of a range, as a total, or with no row at all. */
function checkOwner(claim: BoundClaim, mention: Mention, field: Field, cited: readonly Cited[]): void {
  const { parse, aboutSet } = claim;
  const { relation, name } = field;
  if (relation.rows.length === 1 || relation.fields.length === 1) return;
  const candidates = candidatesFor(claim, mention, relation);
  if (!candidates) return;
  const written = (): string => parse.words(mention);
  if (saysOneOf(claim, SPANS, mention, field)) {
    if (isExtreme(claim, field, candidates)) return;
    parse.report("false-comparison", mention, () => `${written()} is neither the highest nor the lowest ${name}.`);
    return;
  }
  if (field.kind === "number" && saysOneOf(claim, ADDS_UP, mention, field)) {
    parse.report("unsupported-value", mention, () => `${written()} is one row's ${name}, not a total.`);
    return;
  }
  const isNarrowed = candidates.length !== relation.rows.length || aboutSet.length > 0;
  if (isNarrowed || cited.some(({ row }) => row !== undefined) || isIndefinite(claim, relation)) return;
  parse.report("ambiguous-value", mention, () => `The draft does not say whose ${name} is ${written()}.`);
}

/** "The account is on hold" says whose no more than a bare figure does. */
function checkBareFlag(claim: BoundClaim, mention: Mention, { relation, name }: Field): void {
  const { parse, aboutSet, statement } = claim;
  const isUnnamed = constraintsOf(claim).every(({ kind }) => kind === "flag" || kind === "presence");
  if (!isUnnamed || aboutSet.length > 0 || statement.leads || rowsOf(claim, relation).length === relation.rows.length)
    return;
  if (parse.tokens.some(({ key }) => SOME.has(key))) return;
  parse.report("ambiguous-value", mention, () => `The draft does not say whose ${name} it means.`);
}

/** A value grounds only in a row that the draft names, so the draft has to name one. */
export function checkSubject(claim: BoundClaim, cited: readonly Cited[]): void {
  for (const mention of claim.frame.own) {
    const field = fieldOf(claim, mention);
    if (!field) continue;
    if (mention.kind === "flag" && cited.every(({ row }) => row === undefined)) checkBareFlag(claim, mention, field);
    const isName = field.isCode || (mention.names && claim.stated.length > 1);
    if (mention.kind !== "value" || isName) checkShortName(claim, mention, field);
    else if (checkOperands(claim, mention, field)) checkOwner(claim, mention, field, cited);
  }
}
