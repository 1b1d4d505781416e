import { findClauses, pathOf } from "./clauses.js";
import { contains, type Extracted, type Span } from "./read/contract.js";
import { pointAt, sweep } from "./sweep.js";
import { tidy, titleAt } from "./titles.js";

/** A section runs to the start of the next one that is not inside it. */
export interface Section extends Span {
  /** Such as "9.2", "4(a)" or "Exhibit B 3". A heading with no number has none. */
  readonly number?: string;
  readonly title: string;
  /** From 1, for the outermost. */
  readonly depth: number;
}

type Mark = Omit<Section, "end">;

const ATTACHMENT =
  /\b(?=[esa])(?<=^[ \t#*]{0,80})(exhibit|schedule|appendix|annex|attachment)\s+"?([A-Z]{1,2}|[IVX]+|\d{1,2}[a-z]?)"?(?=[ \t*]*(?:\r?\n|[:–—-]\s|$)|\s+(?:\p{Lu}{2}|\p{Lu}\p{Ll}+\s\p{Lu}))/gimu;
const LETTER =
  /(?=\([a-z]\)|[A-Za-z][.)]\s)(?<=^|\n[ \t]{0,80}|[.:;]\s{1,80}|;\s(?:and|or)\s)(?:\(([a-z])\)|([A-Za-z])[.)])\s/g;
// An "Exhibit 10" this near the start labels the filing itself.
const COVER_CHARACTERS = 300;
const HEADING_MARKUP = "###### **".length;

/** A mark's section ends at the next mark that is no deeper. */
function withEnds(marks: readonly Mark[], length: number): Section[] {
  const sections = marks.map((mark) => ({ ...mark, end: length })).sort((one, other) => one.start - other.start);
  const open: typeof sections = [];
  for (const section of sections) {
    for (let last = open.at(-1); last && last.depth >= section.depth; last = open.at(-1)) {
      last.end = section.start;
      open.pop();
    }
    open.push(section);
  }
  return sections;
}

/** (a), (b), (c) in order, within one clause. */
function letteredIn(text: string, clause: Mark, from: number, end: number): Mark[] {
  const marks: Mark[] = [];
  let expected = ["a", "A"];
  for (const { 0: whole, 1: bracketed, 2: dotted, index } of text.slice(from, end).trimStart().matchAll(LETTER)) {
    const letter = (bracketed ?? dotted) as string;
    // One letter may be missing, as when a paragraph was struck out.
    if (!expected.includes(letter)) continue;
    expected = [1, 2].map((step) => String.fromCharCode(letter.charCodeAt(0) + step));
    const start = end - text.slice(from, end).trimStart().length + index;
    const number = `${clause.number}(${letter.toLowerCase()})`;
    marks.push({ start, number, title: titleAt(text, start + whole.length), depth: clause.depth + 1 });
  }
  return marks.length > 1 ? marks : [];
}

function numberedMarks({ text, headings }: Extracted): Mark[] {
  const clauses = findClauses(text, headings);
  // An exhibit that is named before the first clause is an entry in the table of contents.
  const first = clauses[0]?.start ?? COVER_CHARACTERS;
  const attachments = Array.from(text.matchAll(ATTACHMENT))
    .filter(({ 0: whole, 2: name = "", index }) => index > first && /^[A-Z]/.test(whole) && /^[A-Z\d]/.test(name))
    .map(({ 0: whole, 1: word = "", 2: name, index }) => ({
      start: index,
      number: `${word[0]}${word.slice(1).toLowerCase()} ${name}`,
      title: titleAt(text, index + whole.length),
      depth: 1,
    }));
  const starts = [...clauses, ...attachments].map(({ start }) => start).sort((one, other) => one - other);
  const nextStart = new Map(starts.map((start, at) => [start, starts[at + 1] ?? text.length]));
  const numbered = clauses.flatMap(({ start, after, path }) => {
    const attachment = attachments.findLast((other) => other.start < start);
    const number = [attachment?.number, path.join(".")].filter(Boolean).join(" ");
    const mark = { start, number, title: titleAt(text, after), depth: path.length + (attachment ? 1 : 0) };
    return [mark, ...letteredIn(text, mark, after, nextStart.get(start) as number)];
  });
  return [...attachments, ...numbered];
}

/** Sections in order of their starts, the outer first. */
export function outlineOf(extracted: Extracted): Section[] {
  const { text, headings } = extracted;
  const headed = withEnds(
    headings.map(({ start, end, level = 1 }) => ({ start, title: tidy(text.slice(start, end)), depth: level })),
    text.length,
  );
  const unnumbered = new Set(headed);
  const byStart = new Map(headed.map((section) => [section.start, section]));
  const marks = numberedMarks(extracted).map((mark) => {
    const markup = /[ \u00a0\t#*_]*$/.exec(text.slice(Math.max(0, mark.start - HEADING_MARKUP), mark.start))?.[0] ?? "";
    const own = byStart.get(mark.start - markup.length) ?? byStart.get(mark.start);
    if (own) unnumbered.delete(own);
    return { ...mark, start: own?.start ?? mark.start };
  });
  // "## Signatures" ends "## 9. Notices". A heading guessed from a PDF's type is not trusted to end a clause.
  const closersIn = sweep(headings.some(({ level }) => level) ? [...unnumbered] : []);
  const headedIn = sweep(headed);
  const clauses = withEnds(marks, text.length).map((section) => {
    const level = headedIn(pointAt(section.start)).at(-1)?.depth ?? 1;
    const closer = closersIn(section).find(({ start, depth }) => contains(section, start) && depth <= level);
    return { ...section, end: closer?.start ?? section.end };
  });
  return [...unnumbered, ...clauses].sort((one, other) => one.start - other.start || other.end - one.end);
}

export const labelOf = ({ number, title }: Section): string => [number, title].filter(Boolean).join(" ");

/** "Section 4 A", "§4.01(a)" and "Article IV" in the form that `Section.number` has, without its capitals. */
export function sectionKey(name: string): string {
  const rest = name
    .trim()
    .replace(/^(sections?|articles?|clauses?|paragraphs?|§)\s*/i, "")
    .replace(/\.$/, "");
  const [, number, letter, deeper] =
    /^(\d+(?:\.\d+)*|[IVXL]+)(?:[. ]*\(?([a-zA-Z])\)?((?:\(\w+\))*))?$/.exec(rest) ?? [];
  return (number ? `${pathOf(number).join(".")}${letter ? `(${letter})${deeper}` : ""}` : tidy(rest)).toLowerCase();
}

/** The sections that a name means: by number or title, else its parts (4.1 and 4.2 for 4), else the one that holds it. */
export function findSections(outline: readonly Section[], name: string): Section[] {
  const key = sectionKey(name);
  const exact = outline.filter(({ number, title }) => number?.toLowerCase() === key || title.toLowerCase() === key);
  const found = exact.length > 0 ? exact : outline.filter(({ number }) => number?.startsWith(`${key}.`));
  const outer = key.replace(/(\(\w+\)|\.\d+)$/, "");
  if (found.length > 0 || outer === key) return found;
  return findSections(outline, outer);
}
