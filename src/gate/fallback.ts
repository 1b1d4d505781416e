import type { Cell, CheckedText, Evidence, JsonEvidence, TableEvidence } from "./contract.js";
import { envelopeOf, isCell, isSoundRow, textField, wellFormed } from "./evidence/sources.js";
import { escapeText } from "./render.js";

/** How much of each item a fallback shows. It says so when there is more. */
const FALLBACK_ROWS = 50;
const CHARACTERS_PER_ROW = 100;

const line = (cells: readonly string[]): string => `| ${cells.join(" | ")} |`;
const shown = (cell: Cell): string => (cell === null ? "" : escapeText(String(cell)));

function markdownTable(headers: readonly string[], rows: readonly (readonly string[])[]): string {
  return [line(headers), line(headers.map(() => "---")), ...rows.map(line)].join("\n");
}

function renderTable(table: TableEvidence, first: number, most: number): string {
  const headers = table.columns.map((column) =>
    typeof column === "string" ? column : column.name + (column.unit ? ` (${column.unit})` : ""),
  );
  const own =
    Array.isArray(table.citations) && table.citations.length === table.rows.length ? table.citations : undefined;
  const rows = table.rows
    .slice(0, most)
    .flatMap((row, at) =>
      isSoundRow(row, table) ? [[...row.map(shown), `[${shown(String(own?.[at] ?? first + at))}]`]] : [],
    );
  const { complete, total } = envelopeOf(table);
  const note =
    complete && rows.length === table.rows.length
      ? ""
      : `\n\nShowing ${rows.length}${total === undefined ? " rows; there may be more" : ` of ${total} rows`}.`;
  return table.rows.length === 0 && complete
    ? "No rows."
    : markdownTable([...headers.map(shown), "Source"], rows) + note;
}

function renderJson(item: JsonEvidence, most: number): string {
  const rows: string[][] = [];
  const visit = (value: unknown, path: string): void => {
    if (rows.length > most) return;
    if (isCell(value)) rows.push([shown(path), shown(value)]);
    else if (typeof value === "object")
      for (const [key, inner] of Object.entries(value ?? {})) visit(inner, path ? `${path}.${key}` : key);
  };
  visit(item.value, "");
  return (
    markdownTable(["Field", "Value"], rows.slice(0, most)) +
    (rows.length > most ? `\n\nShowing the first ${most} fields.` : "")
  );
}

function render(evidence: readonly Evidence[], most: number): string {
  let number = 1;
  const sections = wellFormed(evidence).map((item) => {
    const first = number;
    number += item.kind === "table" ? item.rows.length : 1;
    const [title, successor] = [textField(item, "title"), textField(item, "supersededBy")];
    const heading = `${title ? `**${shown(title)}** ` : ""}[${shown(item.id)}]${successor ? ` (superseded by ${shown(successor)})` : ""}`;
    if (item.kind !== "text")
      return `${heading}\n\n${item.kind === "table" ? renderTable(item, first, most) : renderJson(item, most)}`;
    const longest = most * CHARACTERS_PER_ROW;
    return `${heading}\n\n> ${shown(item.text.slice(0, longest)).replace(/^(\d*)([-+.)=])/, "$1\\$2")}${item.text.length > longest ? " … (cut short)" : ""}`;
  });
  return sections.join("\n\n");
}

/** All of the evidence as cited Markdown tables and quotations, with its text escaped. */
export function renderEvidence(evidence: readonly Evidence[]): CheckedText {
  return render(evidence, Number.POSITIVE_INFINITY) as CheckedText;
}

export function renderFallback(evidence: readonly Evidence[], tooMuchDropped: boolean): CheckedText {
  const notice = tooMuchDropped
    ? "There is not enough evidence to answer this."
    : "The answer was withheld because it could not be verified against the evidence.";
  const found = render(evidence, FALLBACK_ROWS);
  return (found ? `${notice} This is what was found:\n\n${found}` : `${notice} No evidence was found.`) as CheckedText;
}
