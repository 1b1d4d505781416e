import type { Restatement } from "../../binding/passages/restatement.js";
import { preceding } from "../../values/token-queries.js";

const LONGEST_EVENT = 4;

/** "Within a day after an incident is confirmed" does not run from the incident. */
export function checkShiftedStart(restatement: Restatement): void {
  const { tokens, source, pairs } = restatement;
  const last = pairs.at(-1);
  if (!last || tokens[last.stated + 1]?.word) return;
  const goesOn = source[last.source + 1]?.role === "copula" && source[last.source + 2]?.key.endsWith("ed");
  if (!goesOn || restatement.repeats(last.source + 2)) return;
  const before = preceding(source, last.source, LONGEST_EVENT);
  const startsClock = before.some(({ key }, at) => key === "after" && before[at - 1]?.quantity?.unit !== undefined);
  if (startsClock) restatement.report("dropped-condition", last.stated, "The time runs from another event.");
}
