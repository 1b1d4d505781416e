import { type BoundClaim, constraintsOf, rowName, rowsWhere } from "../../binding/records/claim.js";

/** "Cannot read the ledger" is false if any row in view says that she can, whatever the other rows say. */
export function checkDenials(claim: BoundClaim): void {
  const { parse, selection, aboutSet, frame } = claim;
  for (const mention of aboutSet.length === 0 ? frame.own : []) {
    const option = mention.negated && mention.kind === "text" ? selection.chosen.get(mention) : undefined;
    if (!option) continue;
    const inView = rowsWhere(
      option.relation,
      constraintsOf(claim).filter((other) => other !== mention),
      parse,
    );
    const row = inView.find((one) => option.field?.raw(one) != null && !option.test(one));
    if (row !== undefined)
      parse.report("polarity-mismatch", mention, () => `It is true of ${rowName(option.relation, row)}.`);
  }
}
