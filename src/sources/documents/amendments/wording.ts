/** Reads what an amendment says that it replaces. */

import type { Proposal } from "../contract.js";
import type { Link } from "../manifest.js";
import { findSections, type Section, sectionKey } from "../outline.js";
import { contains, overlaps, type Span } from "../read/contract.js";

const NUMBER = String.raw`(?:\d+(?:\.\d+)*|[IVX]+\b)(?:\s?\([a-z]{1,4}\))*`;
const NAMED = String.raw`(?:(?:Section|Article|Clause|Paragraph|§)s?\s*(${NUMBER}(?:(?:,\s*|,?\s+and\s+)${NUMBER})*)|((?:Exhibit|Schedule|Appendix|Annex|Attachment)\s+[A-Z\d]{1,3}\b))`;
const SAME_SENTENCE = String.raw`(?:(?!\.\s|\b(?:Section|Article|Clause)s?\s+\d)[^;]){0,160}?`;
const CHANGED = String.raw`\b(?:is|are|shall\s+be)\s+(?:hereby\s+|further\s+)*(?:deleted|replaced|restated|superseded|struck|stricken|revoked|amended(?!\s+(?:by\s+|to\s+)(?:add|insert|includ)))(?:\s+(?:in\s+(?:its|their)\s+entirety\s+)?and\s+(?:replaced|restated))?`;
const CHANGES = String.raw`\b(?:replace|supersede|delet|restate)(?:e|es|s|ing)?\s+`;
const WORDING = new RegExp(`${NAMED}${SAME_SENTENCE}${CHANGED}|${CHANGES}${NAMED}`, "gi");

export interface Change extends Proposal {
  /** The wording with the new text that follows it. */
  readonly span: Span;
}

export function changesIn(text: string, outline: readonly Section[], range: Span): Change[] {
  const matches = [...text.slice(range.start, range.end).matchAll(WORDING)].map((match) => {
    const at = range.start + match.index;
    const sections = (match[1] ?? match[3])?.match(new RegExp(NUMBER, "g")) ?? [(match[2] ?? match[4]) as string];
    const own = outline.findLast((section) => section.number && contains(section, at));
    const start = Math.max(range.start, own?.start ?? text.lastIndexOf("\n", at) + 1);
    return { at, start, sections, own, wording: match[0].replace(/\s+/g, " ") };
  });
  return matches.flatMap(({ at, start, sections, own, wording }, index) => {
    const next = matches.slice(index + 1).find((other) => other.start > at)?.start ?? range.end;
    // The new text often opens with the number of the section that it replaces, which looks like a section's start.
    const quoted = sections
      .flatMap((name) => findSections(outline, name))
      .filter((section) => section.start === own?.end && section.number !== String(Number(own.number) + 1));
    const end = Math.min(next, Math.max(own?.end ?? range.end, ...quoted.map((section) => section.end)));
    return sections.map((section) => ({
      section,
      ...(own?.number && { by: own.number }),
      wording,
      span: { start, end },
    }));
  });
}

/** A sign that one file holds two amendments, whose texts would then both count as current. */
export function repeatedChanges(changes: readonly Change[]): string[] {
  const keys = changes.map(({ section }) => sectionKey(section));
  return [...new Set(keys.filter((key, at) => keys.indexOf(key) < at))];
}

/** The amendment's text that stands in for the linked section: the part named, else the wording found, else all. */
export function replacementFor(
  { section, by }: Link,
  changes: readonly Change[],
  outline: readonly Section[],
  range: Span,
): Span {
  const worded = changes.filter((change) => section && sectionKey(change.section) === sectionKey(section));
  const named = by === undefined ? [] : findSections(outline, by).filter((found) => overlaps(found, range));
  if (by !== undefined && named.length === 0)
    throw new Error(`the manifest names its section ${by}, which it does not have`);
  const spans = [
    ...named,
    ...worded
      .map(({ span }) => span)
      .filter((span) => by === undefined || named.some((found) => overlaps(found, span))),
  ];
  if (spans.length === 0) return range;
  return {
    start: Math.max(range.start, Math.min(...spans.map(({ start }) => start))),
    end: Math.min(range.end, Math.max(...spans.map(({ end }) => end))),
  };
}
