/** Only for layout: the gate has judged the text already. In doubt, two sentences stay together. */

import { merged, overlaps, type Span } from "./spans.js";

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

const CONTEXT = 400;
// Text from a PDF wraps at every line, so only a blank line or a heading's end is a break.
const BREAK = /\n\s*\n|(?<=(?:^|\n\n)(?:[\d.]+ )?(?:\p{Lu}\p{L}* ?){1,4})\n(?=\p{Lu})/gu;

/** The sentences of a passage that hold a span. Where they run on too far, as in a table, it is the span's lines. */
export function contextOf(text: string, { start, end }: Span): Span & { readonly isCut: boolean } {
  const offset = Math.max(0, start - CONTEXT);
  const near = text.slice(offset, end + CONTEXT);
  const [from, to] = [start - offset, end - offset];
  const breaks = [...near.matchAll(BREAK)].map(({ index, 0: gap }) => ({ start: index + gap.length, end: index }));
  const edges = [...sentencesOf(near), ...breaks];
  const first = Math.max(0, ...edges.map((edge) => edge.start).filter((at) => at <= from));
  const last = Math.min(near.length, ...edges.map((edge) => edge.end).filter((at) => at >= to));
  const isCut = (first === 0 && offset > 0) || (last === near.length && offset + last < text.length);
  if (!isCut) return { start: offset + first, end: offset + last, isCut };
  return {
    start: offset + Math.max(first, near.lastIndexOf("\n", from) + 1),
    end: offset + Math.min(last, `${near}\n`.indexOf("\n", to)),
    isCut,
  };
}

/** What is quoted for these spans, in order. */
export function quotesAround(text: string, spans: readonly Span[]): ReturnType<typeof contextOf>[] {
  const contexts = spans.map((span) => contextOf(text, span));
  return merged(contexts, 2).map((quote) => ({
    ...quote,
    isCut: contexts.some((context) => context.isCut && overlaps(context, quote)),
  }));
}
