import type { Mention, Parse } from "../../../binding/records/mention.js";
import { wordSet } from "../../../rulebook/grammar.js";
import type { Placed } from "../placed.js";
import { hitsAt, isCalled, isOfRows, isOfText } from "../wording.js";

const BYSTANDERS = wordSet(
  "advisor adviser manager supervisor owner officer adjuster doctor physician prescriber instructor teacher approver " +
    "reviewer attorney judge analyst inspector technician nurse assignee rep",
);
const HAVING = wordSet("has had is was owes scored");
/** A table's first columns say whom its rows are about. */
const SUBJECT_COLUMNS = 2;

const isFigure = ({ kind, names }: Mention): boolean => kind === "presence" || (kind === "value" && !names);

/** The "student" of "Dr Osei has a student with a GPA of 3.1". */
function speaksOfRow(parse: Parse, at: number): boolean {
  const hits = hitsAt(parse, at);
  if (parse.used[at] || hits.some(({ field }) => field?.kind === "number")) return false;
  return hits.some(isOfRows) || hits.some(isOfText);
}

/** The advisor in a student's row does not have the student's grade. */
export function checkBystander({ claim: { parse, frame, aboutSet }, mention, field }: Placed): void {
  if (aboutSet.length > 0 || field.index < SUBJECT_COLUMNS || !isCalled(field, BYSTANDERS)) return;
  if (!HAVING.has(parse.key(mention.last + 1)) || frame.own.length === 1) return;
  if (!frame.own.every((other) => other === mention || isFigure(other))) return;
  if (parse.around(mention.first, "clause").some((at) => speaksOfRow(parse, at))) return;
  parse.report("swapped-roles", mention, () => `${parse.words(mention)} is only the ${field.name}.`);
}
