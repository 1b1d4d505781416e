import { type BoundClaim, rowName } from "../../binding/records/claim.js";
import type { Mention } from "../../binding/records/mention.js";
import type { Field } from "../../evidence/relation.js";
import { wordSet } from "../../rulebook/grammar.js";
import { describeCell } from "./placed.js";
import { isMentioned } from "./wording.js";

const ENDED = wordSet(
  "discontinued cancelled canceled inactive superseded expired terminated void voided reversed stopped revoked " +
    "withdrawn lapsed resolved",
);
const IN_FORCE = wordSet("active current");
const SAYS_CURRENT = wordSet("current currently now still active takes taking");
/** `is_active` is about the row; a longer name, such as `has_active_loan`, is about something else. */
const LONGEST_FLAG_NAME = 2;

function hasEnded(field: Field, row: number): boolean {
  if (field.kind !== "text" && field.kind !== "boolean") return false;
  const { kind, truth, tokens } = field.read(row);
  if (kind !== "boolean") return tokens.length === 1 && ENDED.has(tokens[0]?.key ?? "");
  return truth ? field.has(ENDED) : field.has(IN_FORCE) && field.ownTerms.length <= LONGEST_FLAG_NAME;
}

function saysCurrent({ parse, statement }: BoundClaim, { first }: Mention): boolean {
  if (statement.parent?.tokens.some(({ key }) => key.startsWith("current"))) return true;
  return parse.around(first, "clause").some((at) => SAYS_CURRENT.has(parse.key(at)) && !parse.used[at]);
}

/** A row whose own status says that it is over cannot be given as current. */
export function checkStanding(claim: BoundClaim): void {
  const { parse, selection, frame, aboutSet } = claim;
  const [first] = frame.own;
  if (!first || aboutSet.length > 0 || !saysCurrent(claim, first)) return;
  for (const [relation, rows] of selection.rows) {
    const [row] = rows;
    if (row === undefined || rows.length > 1) continue;
    const status = relation.fields.find((field) => hasEnded(field, row));
    if (status && !isMentioned(parse, status))
      parse.report("superseded-text", first, () => `${rowName(relation, row)}'s ${describeCell(status, row)}.`);
  }
}
