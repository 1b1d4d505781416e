import { type BoundClaim, cellText, rowName } from "../../binding/records/claim.js";
import type { Field } from "../../evidence/relation.js";
import { wordSet } from "../../rulebook/grammar.js";

const ENDED = wordSet(
  "discontinued cancelled canceled inactive superseded expired terminated void voided reversed stopped revoked withdrawn lapsed resolved",
);
const IN_FORCE = wordSet("active current");
const SAYS_CURRENT = wordSet("current currently now still active takes taking");

function hasEnded(field: Field, row: number): boolean {
  const { kind, truth, tokens } = field.read(row);
  if (kind === "boolean") return truth ? field.has(ENDED) : field.has(IN_FORCE) && field.ownTerms.length <= 2;
  return tokens.length === 1 && ENDED.has(tokens[0]?.key ?? "");
}

/** A row whose own status says that it is over cannot be given as current. */
export function checkStanding({ parse, selection, frame, aboutSet, statement }: BoundClaim): void {
  const [first] = frame.own;
  const isCurrent =
    first !== undefined &&
    aboutSet.length === 0 &&
    (parse.around(first.first, "clause").some((at) => SAYS_CURRENT.has(parse.key(at)) && !parse.used[at]) ||
      statement.parent?.tokens.some(({ key }) => key.startsWith("current")));
  for (const [relation, rows] of isCurrent ? selection.rows : []) {
    const ended = relation.fields.find(
      (field) =>
        (field.kind === "text" || field.kind === "boolean") && rows.length === 1 && hasEnded(field, rows[0] as number),
    );
    if (!ended || !first || parse.mentions.some(({ options }) => options.some(({ field }) => field === ended)))
      continue;
    parse.report(
      "superseded-text",
      first,
      () => `${rowName(relation, rows[0] as number)}'s ${ended.name} is ${cellText(ended, rows[0] as number)}.`,
    );
  }
}
