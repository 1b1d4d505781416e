import type { Evidence, Place } from "../gate/index.js";

/** The cell, JSON value or stretch of text at a place. */
export function valueAt(evidence: readonly Evidence[], place: Place): unknown {
  const item = evidence.find((item) => item?.id === place.source);
  if (item?.kind === "text") return place.from === undefined ? undefined : item.text.slice(place.from, place.to);
  if (item?.kind === "table") {
    const column = item.columns.findIndex(
      (column) => (typeof column === "string" ? column : column.name) === place.column,
    );
    return item.rows[place.row ?? -1]?.[column];
  }
  const keys = place.path?.split("/").slice(1);
  return keys?.reduce<unknown>(
    (value, key) => Object(value)[key.replaceAll("~1", "/").replaceAll("~0", "~")],
    item?.value,
  );
}
