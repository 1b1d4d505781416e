/** What the index and the models see of a chunk. */

import type { Chunk } from "../chunk.js";
import type { ChunkTerms } from "../index/tables.js";
import { authorityOf, type Metadata } from "../manifest.js";
import { sectionTerm, termsOf } from "./terms.js";

const spaced = (terms: readonly string[]): string => ` ${terms.join(" ")} `;

export function chunkTerms({ text, tableHeader, sections }: Chunk, name: string, metadata: Metadata): ChunkTerms {
  const { title, type, effective, status = "active" } = metadata;
  const header = [name, title, type, `authority${authorityOf(metadata)}`, effective, status].filter(Boolean).join(" ");
  return {
    terms: spaced(termsOf(`${tableHeader?.text ?? ""}\n${text}`)),
    headings: spaced(
      sections.flatMap(({ number, title }) => [...(number ? [sectionTerm(number)] : []), ...termsOf(title)]),
    ),
    header: spaced(termsOf(header)),
  };
}

/** The chunk under the headings that it lacks. */
export function textForModels({ start, text, tableHeader, sections }: Chunk): string {
  const parents = sections.filter((section) => section.start < start && section.title).map(({ title }) => title);
  return [parents.join(" > "), tableHeader?.text, text].filter(Boolean).join("\n");
}
