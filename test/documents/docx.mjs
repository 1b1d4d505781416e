import { strToU8, zipSync } from "fflate";

/** A Word file with this body, and any other parts by name. */
export function docx(body, others = {}) {
  const namespace =
    'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main" xmlns:w14="http://schemas.microsoft.com/office/word/2010/wordml"';
  const parts = Object.entries({ document: `<w:body>${body}</w:body>`, ...others });
  const file = ([name, xml]) => [`word/${name}.xml`, strToU8(`<w:${name} ${namespace}>${xml}</w:${name}>`)];
  return zipSync(Object.fromEntries(parts.map(file)));
}
export const run = (text) => `<w:r><w:t xml:space="preserve">${text}</w:t></w:r>`;
export const paragraph = (text, style = "Normal") =>
  `<w:p><w:pPr><w:pStyle w:val="${style}"/></w:pPr>${run(text)}</w:p>`;

export const cell = (text, properties = "") => `<w:tc><w:tcPr>${properties}</w:tcPr>${paragraph(text)}</w:tc>`;
/** Each cell is its text, or XML from `cell`. */
export const row = (cells, properties = "") =>
  `<w:tr><w:trPr>${properties}</w:trPr>${cells.map((one) => (one.startsWith("<") ? one : cell(one))).join("")}</w:tr>`;
export const table = (...rows) => `<w:tbl>${rows.map((one) => (Array.isArray(one) ? row(one) : one)).join("")}</w:tbl>`;
