import type { Field } from "../../../evidence/relation.js";
import { describeCell, type Placed, scoreOf } from "../placed.js";
import { isMentioned } from "../wording.js";

const CLEAR_LEAD = 0.5;

function isNamesake(other: Field, field: Field): boolean {
  if (other.kind !== "text" || other.relation !== field.relation) return false;
  return other.path.length > 1 && other.path.at(-1) === field.path.at(-1);
}

/** `next_visit.name` and `last_visit.name` differ only in the words that lead to them. */
export function checkNamesakes(placed: Placed): void {
  const { claim, mention, field, row } = placed;
  if (field.path.length <= 1 || !mention.scores) return;
  const toBeat = scoreOf(placed) + CLEAR_LEAD;
  for (const [other, score] of mention.scores) {
    if (score <= toBeat || !isNamesake(other, field) || isMentioned(claim.parse, other)) continue;
    claim.parse.report("misattributed-value", mention, () => `${describeCell(other, row)}.`);
    return;
  }
}
