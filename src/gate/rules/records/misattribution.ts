import { cellText, constraintsOf, type RecordClaim, rowName } from "../../binding/records/claim.js";
import type { Mention } from "../../binding/records/mention.js";
import { select } from "../../binding/records/select.js";
import type { Field } from "../../evidence/relation.js";
import { best } from "../../lists.js";

const MOST_SUSPECTS = 12;

/** "63 is Dunmore Catering's dpd; Priya Venkataraman's is 71." */
function describe({ parse }: RecordClaim, culprit: Mention, others: readonly Mention[]): string {
  const written = parse.words(culprit);
  const subject = select(others, parse.records)?.rows;
  const option = culprit.options.find(({ relation }) => subject?.has(relation)) ?? culprit.options[0];
  const fitting = parse.records.fields.filter((field) => subject?.has(field.relation));
  const meant: Field | undefined = best(
    fitting,
    (field) => (culprit.scores?.get(field) ?? 0) + (field === option?.field ? 0.3 : 0),
  )[0];
  const row = meant && subject?.get(meant.relation)?.[0];
  const isCell = !culprit.negated && (culprit.kind === "value" || culprit.kind === "text");
  const holder = isCell ? option?.rows?.find(option.test) : undefined;
  const column = meant === option?.field && holder !== undefined ? "" : ` ${meant?.name}`;
  const actual =
    meant && row !== undefined ? `${rowName(meant.relation, row)}'s${column} is ${cellText(meant, row)}` : undefined;
  if (option?.field && holder !== undefined) {
    return `${written} is ${rowName(option.relation, holder)}'s ${option.field.name}; ${actual ?? "no row has it with the rest of this statement"}.`;
  }
  if (culprit.options.length === 0) return `${written} is not in the evidence${actual ? `; ${actual}` : ""}.`;
  return actual ? `${actual}.` : `No row agrees with "${written}" and the rest of this statement.`;
}

/** No record fits all that a frame says. Blames the one mention without which a record would. */
export function reportMisattribution(claim: RecordClaim): void {
  const { parse, stated } = claim;
  const all = constraintsOf(claim);
  const without = (mention: Mention): Mention[] => all.filter((other) => other !== mention && other.options.length > 0);
  const unfound = stated.filter((mention) => mention.options.length === 0);
  for (const mention of unfound)
    parse.report("unsupported-value", mention, () => describe(claim, mention, without(mention)));
  if (unfound.length > 0) return;
  const suspects = stated
    .slice(-MOST_SUSPECTS)
    .reverse()
    .sort((a, b) => Number(a.names) - Number(b.names));
  const culprit =
    suspects.find((mention) => select(without(mention), parse.records)) ?? suspects[0] ?? claim.aboutSet[0];
  if (!culprit) return;
  const isYesOrNo = culprit.kind === "flag" || culprit.kind === "presence" || culprit.negated;
  const findingClass =
    culprit.kind === "threshold" ? "false-comparison" : isYesOrNo ? "polarity-mismatch" : "misattributed-value";
  parse.report(findingClass, culprit, () => describe(claim, culprit, without(culprit)));
}
