import type { Parse } from "../../../binding/records/mention.js";
import type { Field } from "../../../evidence/relation.js";
import { wordSet } from "../../../rulebook/grammar.js";
import type { Placed } from "../placed.js";
import { hitsAt, isCalled, pointsTo } from "../wording.js";

const PER = wordSet("per");
const EACH = wordSet("each apiece");
const RATES = wordSet("per unit price rate fee cost each average");
const TOTAL = wordSet("total");

/** A sum, or the one row of an aggregate, is not what each thing comes to. */
function isOfMany(parse: Parse, field: Field): boolean {
  if (field.has(RATES)) return false;
  const isAggregate = field.relation.item.kind === "table" && field.relation.rows.length === 1;
  return (
    field.has(TOTAL) || (isAggregate && parse.mentions.some(({ token }) => token.quantity && !token.quantity.unit))
  );
}

/** "$40 per box" for `price_per_unit`, or for a total. */
export function isOnOtherBasis({ claim: { parse }, mention: { first }, field }: Placed): boolean {
  if (EACH.has(parse.key(first + 1)) && !parse.tokens[first + 2]?.isContent) return isOfMany(parse, field);
  if (parse.key(first + 1) !== "per") return false;
  const basis = first + 2;
  if (pointsTo(parse, basis, field)) return false;
  if (field.ownTerms.some(({ word }) => word.key !== "per" && parse.key(basis).startsWith(word.key))) return false;
  if (hitsAt(parse, basis).some((hit) => hit.field?.kind === "boolean")) return true;
  return parse.tokens[basis]?.word !== undefined && (isCalled(field, PER) || field.has(TOTAL));
}
