/** The answer, each of its facts beside its source, and the evidence. */

import { isSoundRow } from "../../gate/evidence/sources.js";
import type { Binding, Column, Evidence, TableEvidence } from "../../gate/index.js";
import { groupBy } from "../../gate/lists.js";
import { valueAt } from "../value-at.js";
import { type Content, type Html, html, table } from "./html.js";

const CONTEXT_CHARACTERS = 120;
const ROWS_SHOWN = 50;
const CHARACTERS_SHOWN = 5000;
const NAMING_CELLS = 2;
const UP_TO_SENTENCE = /^.*(?:[.!?]\s+|\n)/s;
const AFTER_SENTENCE = /(?<=[.!?])\s.*|\n.*/s;

function headingOf(column: string | Column): string {
  if (typeof column === "string") return column;
  return column.unit ? `${column.name} (${column.unit})` : column.name;
}

const nameOf = (column: string | Column): string => (typeof column === "string" ? column : column.name);
const asText = (value: unknown): string => (typeof value === "string" ? value : (JSON.stringify(value) ?? ""));

/** A span, marked in its sentence. */
function inContext(text: string, start: number, end: number): Html {
  const before = text.slice(Math.max(0, start - CONTEXT_CHARACTERS), start);
  const after = text.slice(end, end + CONTEXT_CHARACTERS);
  const [opening, closing] = [before.replace(UP_TO_SENTENCE, ""), after.replace(AFTER_SENTENCE, "")];
  const cut = (kept: string): Content => kept.length === CONTEXT_CHARACTERS && "…";
  return html`${cut(opening)}${opening}<mark>${text.slice(start, end)}</mark>${closing}${cut(closing)}`;
}

/** The first cells of a row that are words, which is how a reader knows it. */
function rowName({ rows }: TableEvidence, row: number): string {
  const cells: readonly unknown[] = Array.isArray(rows[row]) ? rows[row] : [];
  return cells
    .filter((cell) => typeof cell === "string" && /\p{L}/u.test(cell) && cell.length <= CONTEXT_CHARACTERS)
    .slice(0, NAMING_CELLS)
    .join(", ");
}

function titleOf({ id, title }: Evidence): Html {
  return title ? html`${title} <span class="quiet">[${id}]</span>` : html`${id}`;
}

function whereIs(item: Evidence, { row, column, path }: Binding): Html {
  const page = (item as { location?: { page?: unknown } }).location?.page;
  const name = item.kind === "table" && row !== undefined && rowName(item, row);
  const described = item.kind === "table" ? item.columns.find((each) => nameOf(each) === column) : undefined;
  const parts = [
    typeof page === "number" && `page ${page}`,
    row !== undefined && `row ${row + 1}${name ? ` (${name})` : ""}`,
    described === undefined ? column : `column ${headingOf(described)}`,
    path,
  ];
  return html`${titleOf(item)}<br>${parts.filter(Boolean).join(", ")}`;
}

function whatIsAt(item: Evidence, binding: Binding): Content {
  const { from, to } = binding;
  if (item.kind === "text") return from !== undefined && to !== undefined && inContext(item.text, from, to);
  const value = valueAt([item], binding);
  if (value === null) return "(empty)";
  if (value === undefined || typeof value === "object") return html`<span class="quiet">Read from it as a whole</span>`;
  return html`<mark>${asText(value)}</mark>`;
}

export function factsOf(text: string, bindings: readonly Binding[], evidence: readonly Evidence[]): Html {
  const items = groupBy(evidence, ({ id }) => id);
  const rows = bindings.map((binding, at) => {
    const [item, namesake] = items.get(binding.source) ?? [];
    const words = inContext(text, binding.start, binding.end);
    const said = binding.vouched ? html`${words}<br><b>On the judge's word</b>` : words;
    if (item && !namesake) return [at + 1, said, whatIsAt(item, binding), whereIs(item, binding)];
    return [at + 1, said, item ? "Several sources have this id" : "Not disclosed", binding.source];
  });
  return table(["#", "The answer says", "The source says", "Where"], rows);
}

function leftOut(what: string): Html {
  return html`<p class="quiet">${what} The receipt in this file has all of it.</p>`;
}

/** The first rows, and any later one that a fact rests on. */
function tableOf(item: TableEvidence, bindings: readonly Binding[]): Html {
  const used = new Set(bindings.map(({ row }) => row));
  const marked = new Set(bindings.map(({ row, column }) => `${row} ${column}`));
  const rows = item.rows.flatMap((row, at) => {
    if ((at >= ROWS_SHOWN && !used.has(at)) || !isSoundRow(row, item)) return [];
    const cells = item.columns.map((column, place) => {
      const cell = row[place] === null ? "" : asText(row[place]);
      return marked.has(`${at} ${nameOf(column)}`) ? html`<mark>${cell}</mark>` : cell;
    });
    return [[at + 1, ...cells]];
  });
  return html`${item.args && Object.keys(item.args).length > 0 && html`<p>Arguments: ${asText(item.args)}</p>`}
${table(["Row", ...item.columns.map(headingOf)], rows)}
${item.truncated && html`<p>The query's result was cut off at these ${item.rows.length} rows.</p>`}
${rows.length < item.rows.length && leftOut(`${rows.length} of ${item.rows.length} rows are printed.`)}`;
}

function excerptOf(text: string): Html {
  return html`<blockquote>${text.slice(0, CHARACTERS_SHOWN)}</blockquote>
${text.length > CHARACTERS_SHOWN && leftOut("Only the start is printed.")}`;
}

export function evidenceOf(evidence: readonly Evidence[], bindings: readonly Binding[]): Html {
  const bySource = groupBy(bindings, ({ source }) => source);
  const sections = evidence.map((item) => {
    const successor = (item as { supersededBy?: unknown }).supersededBy;
    const body =
      item.kind === "table"
        ? tableOf(item, bySource.get(item.id) ?? [])
        : excerptOf(item.kind === "text" ? item.text : JSON.stringify(item.value, null, 2));
    return html`<h3>${titleOf(item)}${successor ? html`, superseded by ${asText(successor)}` : ""}</h3>\n${body}\n`;
  });
  return html`${sections}`;
}
