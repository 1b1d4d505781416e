import type { BoundClaim } from "../../../binding/records/claim.js";
import type { Hit } from "../../../binding/records/label-index.js";
import type { Parse } from "../../../binding/records/mention.js";
import { wordSet } from "../../../rulebook/grammar.js";
import type { Token } from "../../../values/token.js";
import { describeCell } from "../placed.js";
import { hitsAt, isExact, isTelling, isWritten, mayBeFrom, roleAt } from "../wording.js";

const HAVING = wordSet("has have had with and");

function isWholeTextLabel(hit: Hit): boolean {
  const { field, term } = hit;
  return isExact(hit) && field?.kind === "text" && isWritten(term) && field.ownTerms.filter(isTelling).length <= 1;
}

/** The word that the label at `at` introduces, if no mention has taken either. */
function unboundValue(parse: Parse, at: number): Token | undefined {
  if (roleAt(parse, at - 1) !== "article" || !HAVING.has(parse.key(at - 2))) return undefined;
  const isLinked = parse.key(at + 1) === "of";
  const value = isLinked ? at + 2 : at + 1;
  const token = parse.tokens[value];
  if (!token?.word || !token.isContent) return undefined;
  // In "has a drug allergy" the second word only goes on with the label.
  if (!isLinked && (token.word.list || hitsAt(parse, value).length > 0)) return undefined;
  const isTaken = parse.mentions.some(
    ({ kind, first, last }) =>
      (kind === "text" && first === at) || (kind !== "presence" && first <= value && value <= last),
  );
  return isTaken ? undefined : token;
}

/** In "has a status of X" and "has the drug X", X must be that column's cell. */
export function checkLabelledText({ parse, frame, selection }: BoundClaim): void {
  const [first] = frame.own;
  if (!first) return;
  for (const at of parse.around(first.first, "clause")) {
    const value = unboundValue(parse, at);
    const field = value && hitsAt(parse, at).find(isWholeTextLabel)?.field;
    if (!value || !field) continue;
    const row = selection.rows.get(field.relation)?.[0];
    const isQuoted = parse.mentions.some((mention) => mention.kind !== "presence" && mayBeFrom(mention, field));
    if (row !== undefined && !isQuoted) parse.report("unsupported-value", value, () => `${describeCell(field, row)}.`);
  }
}
