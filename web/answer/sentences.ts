/** Only for layout: the gate has judged the text already. In doubt, two sentences stay together. */

import type { Span } from "./spans.js";

// A citation after the full stop belongs to the sentence before it.
const ENDING = /[.!?]["”’)]*(?: ?\[[^[\]]{1,200}\])*\s+(?=[^\p{Ll}\s[])/gu;
const SHORTENED =
  "Mrs?|Ms|Dr|Prof|St|No|Inc|Ltd|Co|Corp|Sec|Art|Jan|Feb|Mar|Apr|Ju[nl]|Aug|Sept?|Oct|Nov|Dec|vs|approx";
const ABBREVIATION = new RegExp(String.raw`(?:^|[\s(.])(?:\p{L}|${SHORTENED})$|^\s*\d{1,2}$`, "u");
const LONGEST_ABBREVIATION = 8;

export function sentencesOf(text: string): Span[] {
  const sentences: Span[] = [];
  let start = 0;
  for (const { index, 0: ending } of text.matchAll(ENDING)) {
    const lastWord = text.slice(Math.max(start, index - LONGEST_ABBREVIATION), index);
    if (ending[0] === "." && !ending.includes("[") && ABBREVIATION.test(lastWord)) continue;
    sentences.push({ start, end: index + ending.trimEnd().length });
    start = index + ending.length;
  }
  return [...sentences, { start, end: text.length }];
}

const CONTEXT = 240;

/** The sentences of a passage that hold a span, as far as is quick to read. */
export function contextOf(text: string, { start, end }: Span): Span {
  const offset = Math.max(0, start - CONTEXT);
  const near = text.slice(offset, end + CONTEXT);
  // Text from a PDF wraps at every line, so only a blank line ends a paragraph.
  const paragraphs = [...near.matchAll(/\n\s*\n/g)].map(({ index, 0: gap }) => [index, index + gap.length] as const);
  const sentences = sentencesOf(near);
  const starts = [...sentences.map((one) => one.start), ...paragraphs.map(([, after]) => after)];
  const ends = [...sentences.map((one) => one.end), ...paragraphs.map(([before]) => before)];
  return {
    start: offset + Math.max(0, ...starts.filter((at) => offset + at <= start)),
    end: offset + Math.min(near.length, ...ends.filter((at) => offset + at >= end)),
  };
}
