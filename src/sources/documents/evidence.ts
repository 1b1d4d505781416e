import type { TableEvidence, TextEvidence } from "../../gate/contract.js";
import { byStanding } from "./amendments/chain.js";
import { partOf } from "./boxes.js";
import type { Hit, PassageLocation, TextBox } from "./contract.js";
import { authorityOf } from "./manifest.js";
import { labelOf } from "./outline.js";
import type { Passage } from "./passages.js";
import { contains, overlaps, type Run, type Span } from "./read/contract.js";
import { tableEvidence } from "./tables/evidence.js";

export type DocumentEvidence = TextEvidence | TableEvidence;

/** The sections that hold the whole passage and then, if it spans several, the first and last of those. */
function sectionOf(passage: Passage): string {
  const sections = passage.sections.filter((section) => overlaps(section, passage));
  const holds = (section: Span): boolean => contains(section, passage.start) && section.end >= passage.end;
  const inner = sections.filter((section) => !holds(section));
  const outermost = inner.filter(
    (section) => !inner.some((other) => other !== section && contains(other, section.start)),
  );
  const range = [...new Set([outermost[0], outermost.at(-1)])].flatMap((section) => (section ? labelOf(section) : []));
  return [...sections.filter(holds).map(labelOf), range.join(" to ")].filter(Boolean).join(" > ");
}

/** The boxes of a span, which starts at `offset` in the evidence's text. */
function boxesOf(runs: readonly Run[], span: Span, offset: number): TextBox[] {
  const shift = offset - span.start;
  return runs
    .filter((run) => overlaps(run, span))
    .map(({ start, end, ...box }) =>
      partOf({ from: start + shift, to: end + shift, ...box }, offset, span.end + shift),
    );
}

const pageOf = (passage: Passage): number | undefined => passage.runs.find((run) => overlaps(run, passage))?.page;

export function hitOf(passage: Passage): Hit {
  const { document, start, end, text, score, evidenceId: id, supersededBy } = passage;
  const [section, page] = [sectionOf(passage), pageOf(passage)];
  return {
    doc: document.name,
    start,
    end,
    text,
    score,
    id,
    ...(section && { section }),
    ...(page && { page }),
    ...(supersededBy && { supersededBy }),
  };
}

/** A superseded table is given as its text, which the gate lets ground nothing. */
function evidenceOf(passage: Passage): DocumentEvidence[] {
  const { document, start, end, tableHeader, table, runs, supersededBy } = passage;
  const { title = document.name, type, effective } = document.metadata;
  const [section, page] = [sectionOf(passage), pageOf(passage)];
  const place = {
    document: document.name,
    sha256: document.sha256,
    ...(type && { type }),
    ...(section && { section }),
  };
  const common = {
    id: passage.evidenceId,
    title: section ? `${title}, ${section}` : title,
    template: document.name,
    version: document.sha256.slice(0, 12),
    authorityRank: authorityOf(document.metadata),
    ...(effective && { effectiveDate: effective }),
  };
  if (table && !supersededBy) return tableEvidence(table, common, place);
  const lead = tableHeader ? `${tableHeader.text}\n` : "";
  const boxes = [...(tableHeader ? boxesOf(runs, tableHeader, 0) : []), ...boxesOf(runs, passage, lead.length)];
  // Without its bars it is no longer rows. Every offset is kept.
  const text = table ? (lead + passage.text).replaceAll("|", ";") : lead + passage.text;
  const location: PassageLocation = { ...place, start, end, ...(page && { page, boxes }) };
  return [{ kind: "text", ...common, text, ...(supersededBy && { supersededBy }), location }];
}

/** In the order for a prompt: by rising authority, then date, so that what controls is read last. */
export function evidenceFor(passages: readonly Passage[]): DocumentEvidence[] {
  const standing = ({ document: { metadata } }: Passage) => ({
    authority: authorityOf(metadata),
    effective: metadata.effective ?? "",
  });
  return [...new Map(passages.map((passage) => [passage.evidenceId, passage])).values()]
    .sort((one, other) => byStanding(standing(one), standing(other)) || one.id - other.id || one.start - other.start)
    .flatMap(evidenceOf);
}
