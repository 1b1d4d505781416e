import { type BoundClaim, constraintsOf } from "../../binding/records/claim.js";
import type { Mention } from "../../binding/records/mention.js";
import { CALCULATION } from "../../evidence/cell-index.js";
import type { Field } from "../../evidence/relation.js";
import { wordSet } from "../../rulebook/grammar.js";
import { isCalled, mayBeFrom } from "./wording.js";

const COMBINED = wordSet("combined");
const SEVERAL_OPERANDS = /\b(?:and|minus)\b/;

/** A sum of chosen rows, given without saying which. */
function omitsOperands(claim: BoundClaim, field: Field, operands: Field): boolean {
  return isCalled(field, COMBINED) && !constraintsOf(claim).some((mention) => mayBeFrom(mention, operands));
}

/** A result from several rows, given beside a name that the calculation does not have. */
function namesOutsider({ frame }: BoundClaim, operands: Field): boolean {
  const isOutsider = ({ kind, token, holders }: Mention): boolean =>
    kind === "text" && token.capital && !holders?.some(({ relation }) => relation === operands.relation);
  return SEVERAL_OPERANDS.test(String(operands.raw(0))) && frame.own.some(isOutsider);
}

/** A calculator's result holds only of what it was calculated from. False if the claim says otherwise. */
export function checkOperands(claim: BoundClaim, mention: Mention, field: Field): boolean {
  const { parse } = claim;
  const { item, fields } = field.relation;
  const operands = item.template === CALCULATION && fields.find(({ name }) => name === "of");
  if (!operands || !(omitsOperands(claim, field, operands) || namesOutsider(claim, operands))) return true;
  parse.report("ambiguous-value", mention, () => `${parse.words(mention)} covers only ${operands.raw(0)}.`);
  return false;
}
