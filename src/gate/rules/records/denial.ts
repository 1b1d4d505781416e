import { type BoundClaim, constraintsOf, rowName, rowsWhere } from "../../binding/records/claim.js";

/** "Cannot read the ledger" is false if any row in view says that she can, whatever the other rows say. */
export function checkDenials(claim: BoundClaim): void {
  const { parse, selection, aboutSet, frame } = claim;
  if (aboutSet.length > 0) return;
  for (const mention of frame.own) {
    const option = mention.negated && mention.kind === "text" && selection.chosen.get(mention);
    if (!option) continue;
    const { relation, field } = option;
    const others = constraintsOf(claim).filter((other) => other !== mention);
    const row = rowsWhere(relation, others, parse).find((one) => field?.raw(one) != null && !option.test(one));
    if (row !== undefined) parse.report("polarity-mismatch", mention, () => `It is true of ${rowName(relation, row)}.`);
  }
}
