/** Picks a table's title out of the prose around it. */

const SCALE_NOTE = /\bin (?:\p{Sc} ?|[A-Z]{3} )?(?:thousands|millions|billions)\b|[('’\p{Sc}]000s?\b(?![,.]\d)/iu;
/** The label of a row that a note of scale does not cover. */
export const UNSCALED = /\bper[- ](?:\w+ ){0,2}(?:share|unit|employee|head)\b|\bEPS\b/i;
const INTRODUCES = /:$|\b(?:table|below|following)\b/i;
const HEADING_LINES = 3;
const REACH = 2000;
const LONGEST = 300;

const sentencesOf = (line: string): string[] => line.split(/(?<=[\p{Ll})][.!?]) +(?=[\p{Lu}(])/u);
const plain = (line: string): string => line.replace(/^[#>\s]+|[*`]|<[^<>]*>/g, "").trim();
const linesIn = (prose: string): string[] =>
  prose
    .split("\n")
    .filter((line) => !/^\s*(?:```|~~~)/.test(line))
    .map(plain)
    .filter((line) => /[\p{L}\d]/u.test(line));

/**
 * The headings or the lead-in just above, and any note of scale near by. Any other sentence is left out, because its
 * "$5 million" would be taken for the table's unit.
 */
export function captionBetween(before: string, after: string): string[] {
  const sentences = linesIn(before.slice(-REACH)).flatMap(sentencesOf);
  const isHeading = (sentence: string): boolean => !/[.!?]$/.test(sentence) || SCALE_NOTE.test(sentence);
  const lastProse = sentences.findLastIndex(
    (sentence, at) => !isHeading(sentence) && !(at === sentences.length - 1 && INTRODUCES.test(sentence)),
  );
  const first = Math.max(lastProse + 1, sentences.length - HEADING_LINES);
  const [note = ""] = linesIn(after.slice(0, REACH).trimStart().split("\n", 1)[0] ?? "").flatMap(sentencesOf);
  const isFootnote = SCALE_NOTE.test(note) && /^\(|^(?:notes?|all|amounts|figures|values|dollars|in)\b/i.test(note);
  return [
    ...sentences.filter((sentence, at) => at >= first || SCALE_NOTE.test(sentence)),
    ...(isFootnote ? [note] : []),
  ]
    .filter(({ length }) => length <= LONGEST)
    .map((sentence) => sentence.replace(/:$/, ""));
}
