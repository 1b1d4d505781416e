import type { BoundClaim } from "../../../binding/records/claim.js";
import type { Discourse } from "../../../binding/records/discourse.js";
import type { Mention, Parse } from "../../../binding/records/mention.js";
import { restatesScope } from "../../../binding/records/scope-values.js";
import type { Statement } from "../../../draft/statements.js";
import { isTally, narrows } from "../sets.js";

/** "No orders are late:" says nothing of the rows that are listed under it. */
function countsNone({ aboutSet }: BoundClaim): boolean {
  return aboutSet.filter(isTally).length === 1 && aboutSet[0]?.token.quantity === undefined;
}

function saidOfAll(claim: BoundClaim): Mention[] {
  if (countsNone(claim)) return [];
  const { statement, inherited, stated } = claim;
  return (statement.block.kind === "heading" ? stated : [...inherited, ...stated]).filter(narrows);
}

/** Notes what a heading, a lead-in or a salutation says of everything under it. */
export function setScope(
  discourse: Discourse,
  statement: Statement,
  parse: Parse,
  claims: readonly BoundClaim[],
): void {
  const last = claims.at(-1);
  const scope = [...(last?.scope ?? discourse.scopeFor(statement, [], parse.records))];
  if (last && (claims.length === 1 || last.aboutSet.length > 0)) {
    for (const mention of last.stated) mention.restatesScope = restatesScope(parse, mention.first);
    scope.push(...saidOfAll(last));
  }
  discourse.setScope(statement, scope);
  discourse.focus = [];
}
