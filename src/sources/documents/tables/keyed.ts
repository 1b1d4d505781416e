import { isFigure, isPeriod } from "../read/figures.js";
import type { Cells } from "./columns.js";

const HEADS_VALUES =
  /\b(?:amount|answer|balance|charge|cost|count|date|definition|description|detail|dose|fee|limit|meaning|number|price|rate|response|result|status|term|total|value)s?\b/i;

function kindOf(text: string): string {
  if (!/\d/.test(text)) return "words";
  return /\p{Sc}/u.test(text) ? "money" : isFigure(text) ? text.replace(/[\d\s.,()-]/g, "") : "other";
}

/** Whether a table lists keys and their values, so that its first row ("Landlord, Kelby Estates") is no header. */
export function isKeyed(rows: readonly Cells[]): boolean {
  const [key, value, more] = rows[0] ?? [];
  if (!key || !value || more !== undefined || HEADS_VALUES.test(value.text) || isPeriod(value.text)) return false;
  const kinds = new Set(rows.slice(1).flatMap(([, cell]) => (cell ? kindOf(cell.text) : [])));
  return key.text.endsWith(":") || kinds.size > 2 || (kinds.size > 1 && /\d|\p{Lu}.* \p{Lu}/u.test(value.text));
}
