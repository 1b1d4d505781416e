import { cellText, constraintsOf, type RecordClaim, rowName } from "../../binding/records/claim.js";
import type { Mention, Option, Parse } from "../../binding/records/mention.js";
import { type Selection, select } from "../../binding/records/select.js";
import type { FindingClass } from "../../findings.js";
import { best } from "../../lists.js";
import type { Cell } from "./pair.js";

const MOST_SUSPECTS = 12;
/** What it adds to a column's score that it holds the value, in another row. */
const HOLDER_WEIGHT = 0.3;

/** The rows that the claim would be about without one of its mentions. */
function selectWithout(claim: RecordClaim, mention: Mention): Selection | undefined {
  const others = constraintsOf(claim).filter((other) => other !== mention && other.options.length > 0);
  return select(others, claim.parse.records);
}

/** The cell that the draft should have quoted. */
function meantCell(parse: Parse, culprit: Mention, option: Option | undefined, { rows }: Selection): Cell | undefined {
  const [field] = best(
    parse.records.fields.filter(({ relation }) => rows.has(relation)),
    (one) => (culprit.scores?.get(one) ?? 0) + (one === option?.field ? HOLDER_WEIGHT : 0),
  );
  const row = field && rows.get(field.relation)?.[0];
  return field && row !== undefined ? { field, row } : undefined;
}

/** The cell that the draft did quote. */
function quotedCell({ kind, negated }: Mention, option: Option | undefined): Cell | undefined {
  if (negated || (kind !== "value" && kind !== "text") || !option?.field) return undefined;
  const row = option.rows?.find(option.test);
  return row === undefined ? undefined : { field: option.field, row };
}

function describeMeant({ field, row }: Cell, quoted: Cell | undefined): string {
  const column = field === quoted?.field ? "" : ` ${field.name}`;
  return `${rowName(field.relation, row)}'s${column} is ${cellText(field, row)}`;
}

/** "63 is Dunmore Catering's dpd; Priya Venkataraman's is 71." */
function describe(claim: RecordClaim, culprit: Mention): string {
  const { parse } = claim;
  const written = parse.words(culprit);
  const subject = selectWithout(claim, culprit);
  const option = culprit.options.find(({ relation }) => subject?.rows.has(relation)) ?? culprit.options[0];
  const quoted = quotedCell(culprit, option);
  const meant = subject && meantCell(parse, culprit, option, subject);
  const actual = meant && describeMeant(meant, quoted);
  if (quoted) {
    const source = `${rowName(quoted.field.relation, quoted.row)}'s ${quoted.field.name}`;
    return `${written} is ${source}; ${actual ?? "no row has it with the rest of this statement"}.`;
  }
  if (!option) return `${written} is not in the evidence${actual ? `; ${actual}` : ""}.`;
  return actual ? `${actual}.` : `No row agrees with "${written}" and the rest of this statement.`;
}

function classOf({ kind, negated }: Mention): FindingClass {
  if (kind === "threshold") return "false-comparison";
  return negated || kind === "flag" || kind === "presence" ? "polarity-mismatch" : "misattributed-value";
}

/** A figure is blamed before a name, and a later mention before an earlier. */
function culpritOf(claim: RecordClaim): Mention | undefined {
  const suspects = claim.stated
    .slice(-MOST_SUSPECTS)
    .reverse()
    .sort((a, b) => Number(a.names) - Number(b.names));
  return suspects.find((mention) => selectWithout(claim, mention)) ?? suspects[0] ?? claim.aboutSet[0];
}

/** No record fits all that a frame says. Blames the one mention without which a record would. */
export function reportMisattribution(claim: RecordClaim): void {
  const { parse, stated } = claim;
  const unfound = stated.filter(({ options }) => options.length === 0);
  for (const mention of unfound) parse.report("unsupported-value", mention, () => describe(claim, mention));
  const culprit = unfound.length === 0 && culpritOf(claim);
  if (culprit) parse.report(classOf(culprit), culprit, () => describe(claim, culprit));
}
