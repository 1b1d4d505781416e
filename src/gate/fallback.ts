import type {
  Cell,
  CheckedText,
  Column,
  Evidence,
  FallbackPolicy,
  JsonEvidence,
  TableEvidence,
  TextEvidence,
} from "./contract.js";
import { Citations } from "./evidence/citations.js";
import { envelopeOf, isCell, isSoundRow, textField, wellFormed } from "./evidence/sources.js";
import { withoutHiddenColumns } from "./hidden-columns.js";
import { noticeFor } from "./notices.js";
import { escapeText } from "./render.js";

/** How much of each item a fallback shows. It says so when there is more. */
const FALLBACK_ROWS = 50;
const CHARACTERS_PER_ROW = 100;
const LIST_MARKER = /^(\d*)([-+.)=])/;

const line = (cells: readonly string[]): string => `| ${cells.join(" | ")} |`;
const shown = (cell: Cell): string => (cell === null ? "" : escapeText(String(cell)));

function markdownTable(headers: readonly string[], rows: readonly (readonly string[])[]): string {
  return [line(headers), line(headers.map(() => "---")), ...rows.map(line)].join("\n");
}

function headerOf(column: string | Column): string {
  if (typeof column === "string") return shown(column);
  return shown(column.unit ? `${column.name} (${column.unit})` : column.name);
}

/** A row is cited by its own label, or else by its number. */
function renderTable(table: TableEvidence, firstNumber: number, most: number): string {
  const { complete, total } = envelopeOf(table);
  if (complete && table.rows.length === 0) return "No rows.";
  const labels = Array.isArray(table.citations) && table.citations.length === table.rows.length ? table.citations : [];
  const citation = (at: number): string => `[${shown(typeof labels[at] === "string" ? labels[at] : firstNumber + at)}]`;
  const rows = table.rows
    .slice(0, most)
    .flatMap((row, at) => (isSoundRow(row, table) ? [[...row.map(shown), citation(at)]] : []));
  const grid = markdownTable([...table.columns.map(headerOf), "Source"], rows);
  if (complete && rows.length === table.rows.length) return grid;
  const outOf = total === undefined ? "rows; there may be more" : `of ${total} rows`;
  return `${grid}\n\nShowing ${rows.length} ${outOf}.`;
}

function renderJson(item: JsonEvidence, most: number): string {
  const rows: string[][] = [];
  const visit = (value: unknown, path: string): void => {
    if (rows.length > most) return;
    if (isCell(value)) rows.push([shown(path), shown(value)]);
    else if (typeof value === "object") {
      for (const [key, inner] of Object.entries(value)) visit(inner, path ? `${path}.${key}` : key);
    }
  };
  visit(item.value, "");
  const grid = markdownTable(["Field", "Value"], rows.slice(0, most));
  return rows.length > most ? `${grid}\n\nShowing the first ${most} fields.` : grid;
}

function renderText({ text }: TextEvidence, longest: number): string {
  const quoted = shown(text.slice(0, longest)).trim().replace(LIST_MARKER, "$1\\$2");
  return `> ${quoted}${text.length > longest ? " … (cut short)" : ""}`;
}

function headingOf(item: Evidence): string {
  const [title, successor] = [textField(item, "title"), textField(item, "supersededBy")];
  const parts = [
    title && `**${shown(title).trim()}**`,
    `[${shown(item.id)}]`,
    successor && `(superseded by ${shown(successor)})`,
  ];
  return parts.filter(Boolean).join(" ");
}

function bodyOf(item: Evidence, firstNumber: number, most: number): string {
  if (item.kind === "table") return renderTable(item, firstNumber, most);
  return item.kind === "json" ? renderJson(item, most) : renderText(item, most * CHARACTERS_PER_ROW);
}

/** Rows keep the numbers that they have in the whole of the evidence. */
function render(given: readonly Evidence[], most: number, only: readonly Evidence[] = given): string {
  const evidence = withoutHiddenColumns(given);
  const chosen = new Set(only);
  const left = new Set(evidence.filter((_, at) => chosen.has(given[at] as Evidence)));
  return new Citations(evidence, wellFormed(evidence)).numbered
    .filter(({ item }) => left.has(item))
    .map(({ item, first }) => `${headingOf(item)}\n\n${bodyOf(item, first, most)}`)
    .join("\n\n");
}

/** The evidence as cited Markdown tables and quotations, with its text escaped. */
export function renderEvidence(evidence: readonly Evidence[]): CheckedText {
  return render(evidence, Number.POSITIVE_INFINITY) as CheckedText;
}

/** A fallback's first paragraph, which says why there is no answer. */
export const noticeIn = (fallback: string): string => fallback.split("\n\n", 1)[0] as string;

/** The same notice, followed by `only` these items of the evidence. */
export function showingEvidence(
  fallback: CheckedText,
  { leadIn = "This is what was found:" }: FallbackPolicy,
  evidence: readonly Evidence[],
  only?: readonly Evidence[],
): CheckedText {
  const found = render(evidence, FALLBACK_ROWS, only);
  return [noticeIn(fallback), ...(found ? [leadIn, found] : [])].join("\n\n") as CheckedText;
}

/** A caller's evidence may hold what its model was trusted to keep back, so by default none of it is shown. */
export function renderFallback(policy: FallbackPolicy, evidence: readonly Evidence[], cause?: string): CheckedText {
  const notice = noticeFor(policy, cause) as CheckedText;
  return policy.evidence === "always" ? showingEvidence(notice, policy, evidence) : notice;
}
