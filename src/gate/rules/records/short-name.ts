import { type BoundClaim, constraintsOf, fieldOf, rowsOf, rowsWhere } from "../../binding/records/claim.js";
import type { Mention } from "../../binding/records/mention.js";
import type { Field, Relation } from "../../evidence/relation.js";

/** The rows that the claim's names and codes fit, whatever its figures say. */
function namedRows(claim: BoundClaim, relation: Relation): readonly number[] {
  const names = constraintsOf(claim).filter(
    (mention) => mention.names && (mention.kind !== "value" || fieldOf(claim, mention)?.isCode),
  );
  return rowsWhere(relation, names, claim.parse);
}

/** Only one of the rows has been spoken of, and the claim is true of it. */
function isIntroduced(claim: BoundClaim, relation: Relation, rows: readonly number[]): boolean {
  const [row, ...more] = rows.filter((one) =>
    claim.discourse.spoken.some((entry) => entry.relation === relation && entry.row === one),
  );
  return row !== undefined && more.length === 0 && rowsOf(claim, relation).includes(row);
}

/** "Priya" does not say which row is meant when there are two Priyas. */
export function checkShortName(claim: BoundClaim, mention: Mention, field: Field): void {
  const { parse, aboutSet } = claim;
  const { relation } = field;
  if (!mention.partial || !mention.token.capital || aboutSet.length > 0) return;
  const named = namedRows(claim, relation);
  const isTrueOfAll = rowsOf(claim, relation).length === named.length;
  if (isTrueOfAll || new Set(named.map((row) => field.raw(row))).size <= 1) return;
  const isName = field.read(named[0] ?? 0).tokens.every((token) => token.capital || !token.isContent);
  if (!isName || isIntroduced(claim, relation, named)) return;
  parse.report("ambiguous-value", mention, () => `"${parse.words(mention)}" is part of more than one ${field.name}.`);
}
