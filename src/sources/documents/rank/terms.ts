import { stemmer } from "stemmer";

const WORD = /\d+(?:[.,]\d+)*(?![\p{L}\d])|[\p{L}\p{N}]{1,60}/gu;
const CACHED_STEMS = 100_000;
const stems = new Map<string, string>();

function stem(word: string): string {
  let result = stems.get(word);
  if (result === undefined) {
    if (stems.size >= CACHED_STEMS) stems.clear();
    // A term is letters and digits only, so that no database reads it as syntax or splits it.
    result = /^\d/.test(word)
      ? word.replaceAll(",", "").replaceAll(".", "p")
      : stemmer(word.replace(/^licenc/, "licens"));
    stems.set(word, result);
  }
  return result;
}

/** Every word in order, stemmed, without case or accents. */
export function termsOf(text: string): string[] {
  const plain = text
    .normalize("NFKD")
    .replaceAll("%", " percent ")
    .replace(/\p{M}|\u00ad|['’]s\b/gu, "");
  return (plain.toLowerCase().match(WORD) ?? []).map(stem);
}

/** They stay in the index, where they make phrases such as "without cause", but alone they ask for nothing. */
export const STOP_TERMS: ReadonlySet<string> = new Set(
  termsOf(`a about all also am an and any are as at be been being both but by can certain could did do does each either
  etc for from had has have how i if in incl include including into is it its many me much must my no not of on one or
  other our per please s shall should so some such tell than that the their them then there therefore these they this
  those to under upon us was we were what when where whether which who whom whose why will with would you your`),
);

/** Words by which a question refers to the document itself. */
const FRAMING_TERMS: ReadonlySet<string> = new Set(
  termsOf("agreement clause contain contract counterparty document describe mention party provision say"),
);

export const carriesMeaning = (term: string): boolean => !STOP_TERMS.has(term) && !FRAMING_TERMS.has(term);

/** One term for a section's number, so that "section 30" does not match "30 days". */
export const sectionTerm = (number: string): string =>
  `section${number.toLowerCase().replace(/\W+/g, "p").replace(/p$/, "")}`;
