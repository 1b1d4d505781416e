import type { Field } from "../../../evidence/relation.js";
import { wordSet } from "../../../rulebook/grammar.js";
import { LABELLED, type Placed, scoreOf } from "../placed.js";
import { hitsAt, isCalled, isExact, isOfText, isTelling, pointsTo, roleAt } from "../wording.js";

/** A date column with one of these in its name can be the date of any status in its row. */
const ANY_EVENT = wordSet(
  "status state decision decided update updated modified close closed event change changed action result resolved " +
    "resolution review reviewed end completed effective post posted txn transaction at on",
);

const PARTICIPLE = /(?:ed|aid|old|ent)$/;

const namesOneEvent = (field: Field): boolean => field.ownTerms.some(isTelling) && !isCalled(field, ANY_EVENT);

/** "A grade of 81.5%", where `grade` holds letters and the figure is the attendance. */
function isUnderTextLabel({ claim: { parse }, mention: { first }, field }: Placed): boolean {
  const label = first - 2;
  if (parse.key(first - 1) !== "of" || roleAt(parse, label - 1) !== "article" || pointsTo(parse, label, field))
    return false;
  return hitsAt(parse, label).some(
    (hit) =>
      isExact(hit) &&
      isOfText(hit) &&
      hit.relation === field.relation &&
      hit.field?.index !== 0 &&
      hit.field?.ownTerms.length === 1,
  );
}

/** "Was paid on May 3", where the row's status is paid and its only date is the loss's. */
function isDateOfOtherEvent({ claim: { parse }, mention: { first }, field }: Placed): boolean {
  const event = first - 2;
  if (field.kind !== "date" || parse.key(first - 1) !== "on" || roleAt(parse, event - 1) !== "copula") return false;
  const isStatus = parse.mentions.some((other) => other.kind === "text" && other.first === event);
  return isStatus && PARTICIPLE.test(parse.key(event)) && namesOneEvent(field) && !pointsTo(parse, event, field);
}

/** The value has no word of its own column's, and stands under the name or the cell of another. */
export function hasBorrowedLabel(placed: Placed): boolean {
  return scoreOf(placed) < LABELLED && (isUnderTextLabel(placed) || isDateOfOtherEvent(placed));
}
