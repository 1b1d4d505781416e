import Papa from "papaparse";

const ROWS_LOOKED_AT = 20;

/** Prose has commas too, but rarely as many on each line, under a first line of short labels. */
function isTable(text: string): boolean {
  const [header = [], ...rows] = Papa.parse<string[]>(text, { preview: ROWS_LOOKED_AT, skipEmptyLines: true }).data;
  const hasLabels =
    header.length > 1 && header.every((label) => label.length <= 40 && !/(?:\w{4}|\w \w+ \w+)\.$/.test(label.trim()));
  return hasLabels && rows.length > 0 && rows.every((row) => row.length === header.length);
}

/** The file ending that pasted text would have had. */
export function endingOf(text: string): "json" | "csv" | "txt" {
  if (/^\s*(?:```\w*\s*)?(?:\{|\[\s*[[{"\]])/.test(text)) return "json";
  return isTable(text) ? "csv" : "txt";
}
