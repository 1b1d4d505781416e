import { wordSet } from "../../../rulebook/grammar.js";
import type { Placed } from "../placed.js";
import { hitsAt, isCalled, pointsTo } from "../wording.js";

const PER = wordSet("per");
const TOTAL = wordSet("total");

/** "$40 per box" for `price_per_unit`, or for a total. */
export function isOnOtherBasis({ claim: { parse }, mention: { first }, field }: Placed): boolean {
  if (parse.key(first + 1) !== "per") return false;
  const basis = first + 2;
  if (pointsTo(parse, basis, field)) return false;
  if (field.ownTerms.some(({ word }) => parse.key(basis).startsWith(word.key))) return false;
  if (hitsAt(parse, basis).some((hit) => hit.field?.kind === "boolean")) return true;
  return parse.tokens[basis]?.word !== undefined && (isCalled(field, PER) || field.has(TOTAL));
}
