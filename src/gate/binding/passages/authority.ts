import type { Evidence } from "../../contract.js";
import { textField } from "../../evidence/sources.js";

/** The id of the text that replaced this one. */
export const successorOf = (item: Evidence): string | undefined => textField(item, "supersededBy");

/** A higher rank controls; at equal rank, the later date does. Without ranks, dates alone settle nothing. */
export function outranks(a: Evidence, b: Evidence): boolean {
  if (a.kind !== "text" || b.kind !== "text") return false;
  if (b.supersededBy === a.id) return true;
  if (typeof a.authorityRank !== "number" || typeof b.authorityRank !== "number") return false;
  if (a.authorityRank !== b.authorityRank) return a.authorityRank > b.authorityRank;
  const [later, earlier] = [textField(a, "effectiveDate"), textField(b, "effectiveDate")];
  return later !== undefined && earlier !== undefined && later > earlier;
}
