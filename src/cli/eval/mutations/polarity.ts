import type { Edit } from "./tokens.js";

const OPPOSITES = `rose/fell risen/fallen rise/fall increased/decreased increase/decrease grew/shrank gain/loss
  profit/deficit higher/lower highest/lowest largest/smallest larger/smaller longest/shortest longer/shorter
  more/less most/least above/below over/under before/after earliest/latest earlier/later oldest/newest maximum/minimum
  won/lost included/excluded includes/excludes allowed/prohibited approved/denied active/inactive enabled/disabled
  paid/unpaid available/unavailable required/optional with/without always/never must/may yes/no true/false all/none`
  .split(/\s+/)
  .map((pair) => pair.split("/") as [string, string]);
const OPPOSITE = new Map([...OPPOSITES, ...OPPOSITES.map(([one, other]) => [other, one] as const), ["fewer", "more"]]);
// "no" is flipped by taking it out, except as an answer. "May" is more often a month, and "under" a mere preposition.
const WORD = /\b(?!no\b(?!,)|May\b|(?:[Oo]ver|[Uu]nder)\b(?!\W+\d| budget| (?:\w+ ){1,2}limit))\p{L}+\b(?!['’]t)/gu;

const NEGATION = /\s(?:not|never|no)\b(?!,)|(?<=\bcan)(?:not|['’]t)|(?<!\bca|\bwo)n['’]t\b/g;
const AUXILIARY =
  /\b(?:is|are|was|were|must|shall|should|may|can|will|(?:has|have|had)(?= been))\b(?! not\b| no\b|['’]t)/g;
const HAVING =
  /(?<!(?:n['’]t|not|to|do|does|did|can|may|must|will) )\b(?:has|have|had)\b(?! been\b| not\b| no\b| never\b| \w+ed\b)/g;
const NOT_HAVING: Readonly<Record<string, string>> = { has: "does not have", have: "do not have", had: "did not have" };
const MINUS = /(?<=[\s(|])[-−](?=\p{Sc}?\d)/gu;

/** Each edit that turns one negation, direction, bound, modal or sign in the sentence into its opposite. */
export function polarityEdits(sentence: string, offset: number): Edit[] {
  const edits = (pattern: RegExp, flip: (found: string) => string | undefined): Edit[] =>
    [...sentence.matchAll(pattern)].flatMap(({ 0: found, index }) => {
      const text = flip(found);
      return text === undefined ? [] : [{ start: offset + index, end: offset + index + found.length, text }];
    });
  const opposite = (word: string): string | undefined => {
    const flipped = OPPOSITE.get(word.toLowerCase());
    return /^\p{Lu}/u.test(word) ? flipped?.replace(/^./, (first) => first.toUpperCase()) : flipped;
  };
  return [
    ...edits(NEGATION, () => ""),
    ...edits(/\bwon['’]t\b/g, () => "will"),
    ...edits(MINUS, () => ""),
    ...edits(AUXILIARY, (verb) => `${verb} not`),
    ...edits(HAVING, (verb) => NOT_HAVING[verb]),
    ...edits(WORD, opposite),
  ];
}
