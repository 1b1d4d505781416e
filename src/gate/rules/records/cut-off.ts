import type { Mention, Parse } from "../../binding/records/mention.js";
import type { Relation } from "../../evidence/relation.js";
import { wordSet } from "../../rulebook/grammar.js";
import { agrees, meansTheRest } from "./count.js";
import { beyondScope, isAboutShownRows, pointsBack, says } from "./sets.js";

const ROW_LIMIT = wordSet("limit limited capped cap maximum");
const WHOLE = wordSet("total overall altogether");
const BEFORE_SHOWN_COUNT = wordSet("shown showing listed listing returned displayed first top");
const SHOWN = wordSet("shown displayed returned");

/**
 * - `true`, `false`: the result's own figures decide it. `incomplete`: it needs the rows that are missing.
 * - `countable`: the rows that came back are enough to decide it.
 */
type Outcome = "true" | "false" | "incomplete" | "countable";

/** A cut-off result can say how many rows there are, how many came back and how many did not. */
function fitsEnvelope(parse: Parse, tally: Mention, { envelope, rows }: Relation, isPart: boolean): boolean {
  const { total, limit } = envelope;
  const { first } = tally;
  const before = parse.key(first - 1);
  const isTotal = agrees(tally, total);
  if (meansTheRest(parse, tally)) return total !== undefined && agrees(tally, total - rows.length);
  if (isTotal && (before === "of" || parse.key(first - 2) === "of")) return true;
  if (!isPart && says(parse, first, ROW_LIMIT, "phrase")) return agrees(tally, limit ?? rows.length);
  if (before === "all") return isTotal && !isAboutShownRows(parse, first);
  if (isPart) return agrees(tally, rows.length);
  const mayBeShown = isAboutShownRows(parse, first) && !says(parse, first, WHOLE, "phrase");
  if (mayBeShown && agrees(tally, rows.length)) return true;
  return isTotal && !BEFORE_SHOWN_COUNT.has(before) && !says(parse, first, SHOWN, "phrase");
}

/** What a result that was cut off can say of a tally, or of "`tally` of `whole`". */
export function judgeCutOff(
  parse: Parse,
  tally: Mention,
  whole: Mention | undefined,
  conditions: readonly Mention[],
  relation: Relation,
): Outcome {
  const isOfAllRows = beyondScope(parse, conditions, relation).length === 0;
  const isWholeTotal = !whole || agrees(whole, relation.envelope.total);
  if (isOfAllRows && isWholeTotal && fitsEnvelope(parse, tally, relation, whole !== undefined)) return "true";
  // More rows cannot make "at least 3" false.
  const isFloor = tally.token.bound === "atLeast" || tally.token.bound === "over";
  const isWholeShown = whole !== undefined && agrees(whole, relation.rows.length);
  const isOfShown = isWholeShown || isAboutShownRows(parse, tally.first) || pointsBack(parse, tally.first);
  const isRest = meansTheRest(parse, tally);
  if (isOfAllRows && !isFloor && !(isOfShown && isRest)) return "false";
  if (whole) return isWholeShown ? "countable" : "incomplete";
  return isOfShown || (isFloor && !isRest) ? "countable" : "incomplete";
}
