import type { Evidence, Place } from "../gate/index.js";

export { valueAt } from "../audit/value-at.js";

export function describePlace(evidence: readonly Evidence[], place: Place): string {
  const item = evidence.find((item) => item?.id === place.source);
  const line = item?.kind === "text" && place.from !== undefined && item.text.slice(0, place.from).split("\n").length;
  const parts = [place.row !== undefined && `row ${place.row + 1}`, place.column, place.path, line && `line ${line}`];
  return [place.source, ...parts].filter(Boolean).join(", ");
}
