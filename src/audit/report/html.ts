/** HTML in which an inserted value is always text. */

export class Html {
  constructor(readonly markup: string) {}
}

export type Content = Html | string | number | false | null | undefined | readonly Content[];

/** Control characters hide text, and direction marks reorder it. */
const ACTIVE = /(?![\n\t\r])[\p{Cc}\p{Bidi_Control}]/gu;
const NOT_PLAIN = /[^ -~]|[<>&"']/gu;

export const unicodeEscape = (unit: string): string => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`;

/** ASCII on one line, so that neither a shell's encoding nor its line endings can change a report. */
function escaped(text: string): string {
  return text
    .replace(/\r\n?/g, "\n")
    .replace(ACTIVE, unicodeEscape)
    .replace(NOT_PLAIN, (character) => `&#${character.codePointAt(0)};`);
}

function markupOf(content: Content): string {
  if (content instanceof Html) return content.markup;
  if (Array.isArray(content)) return content.map(markupOf).join("");
  if (content == null || content === false) return "";
  return escaped(typeof content === "object" ? JSON.stringify(content) : String(content));
}

export function html(parts: TemplateStringsArray, ...values: readonly Content[]): Html {
  return new Html(parts.reduce((markup, part, at) => markup + markupOf(values[at - 1]) + part));
}

export function table(headings: readonly Content[], rows: readonly (readonly Content[])[]): Html {
  return html`<table><thead><tr>${headings.map((heading) => html`<th scope="col">${heading}</th>`)}</tr></thead>
<tbody>${rows.map((row) => html`<tr>${row.map((cell) => html`<td>${cell}</td>`)}</tr>\n`)}</tbody></table>`;
}

/** A term with nothing to say is left out. */
export function details(terms: readonly (readonly [term: string, value: Content])[]): Html {
  return html`<dl>${terms.map(([term, value]) => value && html`<dt>${term}</dt><dd>${value}</dd>\n`)}</dl>`;
}
