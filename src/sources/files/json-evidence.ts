import type { Evidence } from "../../gate/contract.js";
import { isObject } from "../../gate/request.js";
import { parseSavedJson } from "./json.js";
import type { FileOptions } from "./sheet.js";
import { settleDates, type Values } from "./spelling.js";

export const isEvidence = (value: unknown): value is Evidence =>
  isObject(value) &&
  typeof value.id === "string" &&
  ((value.kind === "table" && "rows" in value) ||
    (value.kind === "text" && "text" in value) ||
    (value.kind === "json" && "value" in value));

/** The strings under each key, which are to JSON what a column is to a table. */
function stringsByKey(root: unknown, name: string): Values[] {
  const found = new Map<string, { holder: Record<string, unknown>; key: string }[]>();
  const visit = (holder: unknown, label: string): void => {
    if (typeof holder !== "object" || holder === null) return;
    for (const [key, value] of Object.entries(holder)) {
      const column = Array.isArray(holder) ? label : key;
      if (typeof value !== "string") visit(value, column);
      else if (/^\d/.test(value)) {
        if (!found.has(column)) found.set(column, []);
        found.get(column)?.push({ holder: holder as Record<string, unknown>, key });
      }
    }
  };
  visit(root, "");
  return [...found].map(([label, slots]) => ({
    cells: slots.map(({ holder, key }) => holder[key] as string),
    placeOf: () => `${name}, key "${label}"`,
    replace(at, cell) {
      const slot = slots[at];
      if (slot) slot.holder[slot.key] = cell;
    },
  }));
}

/** A file that already holds evidence items is used as it is. Any other JSON is one tool result. */
export function jsonEvidence(text: string, id: string, name: string, options: FileOptions): Evidence[] {
  const value = parseSavedJson(text, name);
  const items: unknown[] = Array.isArray(value) ? value : [value];
  if (items.length > 0 && items.every(isEvidence)) return items;
  settleDates(stringsByKey(value, name), options.locale);
  return [{ kind: "json", id, value }];
}
