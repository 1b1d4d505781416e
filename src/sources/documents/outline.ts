import { findClauses, pathOf } from "./clauses.js";
import { contains, type Extracted, type Span } from "./read/contract.js";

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
  /(?<=(?:^|\n)[ \t#*]*)(exhibit|schedule|appendix|annex|attachment)\s+"?([A-Z]{1,2}|[IVX]+|\d{1,2}[a-z]?)"?(?=[ \t*]*(?:\r?\n|[:–—-]\s|$)|\s+(?:\p{Lu}{2}|\p{Lu}\p{Ll}+\s\p{Lu}))/gimu;
const LETTER = /(?<=^|\n[ \t]*|[.:;]\s+|;\s(?:and|or)\s)(?:\(([a-z])\)|([A-Za-z])[.)])\s/g;
const MINOR_WORD = /^(a|an|and|as|at|by|for|from|in|of|on|or|the|to|upon|with|without|&|\W+)$/;
// Entries of a table of contents are this close together.
const CONTENTS_SPACING = 100;
const HEADING_MARKUP = "###### **".length;

const tidy = (text: string): string =>
  text
    .replace(/[#*_|\\]/g, "")
    .replace(/\s+/g, " ")
    .trim();

/** The capitalised words that open a clause, if they stand apart from its first sentence. */
function titleAt(text: string, from: number): string {
  const opening = text.slice(from, from + 110).replace(/^[\s|*_.:–—-]+/, "");
  const phrase = tidy(/^[^\n]*?(?=[.:](?:\s|\*|$)|\r?\n|\s{2}|\s\d+\.\d|\s\(\w\)|$)/.exec(opening)?.[0] ?? "");
  const words = phrase.split(" ");
  const titled = words.every((word) => /^\p{Lu}/u.test(word) || MINOR_WORD.test(word));
  const isSentence = /\b(shall|will|means|is|are|may)\b|\b(section|\p{L})$/iu.test(phrase);
  if (/^\p{Lu}/u.test(phrase) && words.length <= (titled ? 10 : 4) && !isSentence) return phrase;
  return /^(?=\p{Lu}{4})(?:\p{Lu}[\p{Lu},;/&-]+ ){1,8}(?=\p{Lu}\p{Ll}|A )/u.exec(opening)?.[0].trim() ?? "";
}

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

function numberedMarks(text: string): Mark[] {
  const clauses = findClauses(text);
  // "Exhibit 10.1" above a filing, or an entry in its contents, is no attachment.
  const body = clauses.find(
    ({ start }, at) =>
      (clauses[at + 1]?.start ?? 0) - start > CONTENTS_SPACING * 2 &&
      (clauses[at + 2]?.start ?? text.length) - (clauses[at + 1]?.start ?? 0) > CONTENTS_SPACING,
  );
  const attachments = Array.from(text.matchAll(ATTACHMENT))
    .filter(
      ({ 0: whole, 2: name = "", index }) =>
        index > (body?.start ?? CONTENTS_SPACING) && /^[A-Z]/.test(whole) && /^[A-Z\d]/.test(name),
    )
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
export function outlineOf({ text, headings }: Extracted): Section[] {
  const marks = numberedMarks(text);
  const headed = withEnds(
    headings.map(({ start, end, level = 1 }) => ({ start, title: tidy(text.slice(start, end)), depth: level })),
    text.length,
  );
  const unnumbered = new Set(headed);
  const numbered = withEnds(marks, text.length).map((section) => {
    const own = headed.find(({ start }) => section.start >= start && section.start - start <= HEADING_MARKUP);
    if (own) unnumbered.delete(own);
    return { own, section: { ...section, start: own?.start ?? section.start } };
  });
  // "## Signatures" ends "## 9. Notices". A heading guessed from a PDF's type is not trusted to end a clause.
  const closers = headings.some(({ level }) => level) ? [...unnumbered] : [];
  const clauses = numbered.map(({ own, section }) => {
    const closer = closers.find(({ start, depth }) => contains(section, start) && depth <= (own?.depth ?? 1));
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

/** The sections that a name means: by number, by title, or else the nearest that holds it, as 4 holds 4(c)(ii). */
export function findSections(outline: readonly Section[], name: string): Section[] {
  const key = sectionKey(name);
  const exact = outline.filter(({ number, title }) => number?.toLowerCase() === key || title.toLowerCase() === key);
  const outer = key.replace(/(\(\w+\)|\.\d+)$/, "");
  return exact.length > 0 || outer === key ? exact : findSections(outline, outer);
}
