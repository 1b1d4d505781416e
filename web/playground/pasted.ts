import Papa from "papaparse";
import type { Evidence } from "../../src/gate/contract.js";
import { partsOf } from "../../src/gate/tables/index.js";
import { counted } from "../lib/format.js";
import type { Format } from "./contract.js";

const ROWS_LOOKED_AT = 20;
const COLUMNS_NAMED = 8;
const PARTS_NAMED = 4;

/** Prose has commas too, but rarely as many on each line, under a first line of short labels. */
function isTable(text: string): boolean {
  const [header = [], ...rows] = Papa.parse<string[]>(text, {
    preview: ROWS_LOOKED_AT,
    skipEmptyLines: true,
    delimitersToGuess: [",", ";", "\t"],
  }).data;
  const hasLabels =
    header.length > 1 && header.every((label) => label.length <= 40 && !/(?:\w{4}|\w \w+ \w+)\.$/.test(label.trim()));
  return hasLabels && rows.length > 0 && rows.every((row) => row.length === header.length);
}

/** The file ending that pasted text would have had. */
export function endingOf(text: string): Format {
  if (/^\s*(?:```\w*\s*)?(?:\{|\[\s*[[{"\]])/.test(text)) return "json";
  return isTable(text) ? "csv" : "txt";
}

function describePart(item: Evidence): string {
  if (item.kind !== "table") return item.kind === "json" ? "JSON fields" : "prose";
  const names = item.columns.map((column) => (typeof column === "string" ? column : column.name) || "(unnamed)");
  const more = names.splice(COLUMNS_NAMED).length;
  return `a table of ${counted(item.rows.length, "row")} under ${names.join(", ")}${more ? ` and ${more} more` : ""}`;
}

/** As the gate will read it, which finds the tables in a text or in JSON. */
export function describeReading(items: readonly Evidence[]): string {
  const parts = items.flatMap(partsOf).map(({ item }) => describePart(item));
  const more = parts.splice(PARTS_NAMED).length;
  return [...parts, ...(more ? [counted(more, "more part")] : [])].join("; and ");
}
