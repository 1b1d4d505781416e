/** Words that state a value or a name without spelling it: "a fortnight", the "St" of an address, the "kt" of a column. */
import { JUDGE } from "../embedded.js";
import { groupBy } from "../lists.js";
import { entriesOf } from "../rulebook/rulebook.js";

interface Sayings {
  readonly pattern: RegExp;
  readonly byPhrase: ReadonlyMap<string, readonly { readonly meaning: string }[]>;
}

/** A text with more of these is only read for its first. */
const MOST_SAYINGS = 8;

let sayings: Sayings | undefined;
let suffixes: ReadonlyMap<string, readonly string[]> | undefined;

function readSayings(): Sayings {
  const pairs = entriesOf(JUDGE, "sayings.txt").flatMap(([meaning, phrases]) =>
    phrases.map((phrase) => ({ meaning, phrase: phrase.toLowerCase() })),
  );
  const byPhrase = groupBy(pairs, ({ phrase }) => phrase);
  const phrases = [...byPhrase.keys()].sort((a, b) => b.length - a.length);
  return { byPhrase, pattern: new RegExp(String.raw`\b(?:${phrases.join("|")})\b`, "gi") };
}

/** Each saying of a text, as what it means and as the text with that in its place. */
export function sayingsIn(text: string): { meaning: string; text: string }[] {
  sayings ??= readSayings();
  const { pattern, byPhrase } = sayings;
  return [...text.matchAll(pattern)].slice(0, MOST_SAYINGS).flatMap(({ 0: phrase, index }) =>
    (byPhrase.get(phrase.toLowerCase()) ?? []).map(({ meaning }) => ({
      meaning,
      text: text.slice(0, index) + meaning + text.slice(index + phrase.length),
    })),
  );
}

/** The scales and units that a word of a column's name may stand for. */
export function meaningsOf(piece: string): readonly string[] {
  suffixes ??= new Map(entriesOf(JUDGE, "suffixes.txt"));
  return suffixes.get(piece) ?? [];
}
