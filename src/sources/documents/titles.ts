const MINOR_WORD = /^(a|an|and|as|at|by|for|from|in|of|on|or|the|to|upon|with|without|&|\W+)$/;

export const tidy = (text: string): string =>
  text
    .replace(/[#*_|\\]/g, "")
    .replace(/\s+/g, " ")
    .trim();

/** The capitalised words that open a clause, if they stand apart from its first sentence. */
export function titleAt(text: string, from: number): string {
  const opening = text.slice(from, from + 110).replace(/^[\s|*_.:–—-]+/, "");
  const phrase = tidy(/^[^\n]*?(?=[.:](?:\s|\*|$)|\r?\n|\s{2}|\s\d+\.\d|\s\(\w\)|$)/.exec(opening)?.[0] ?? "");
  const words = phrase.split(" ");
  const titled = words.every((word) => /^\p{Lu}/u.test(word) || MINOR_WORD.test(word));
  const isSentence = /\b(shall|will|means|is|are|may)\b|\b(section|\p{L})$/iu.test(phrase);
  if (/^\p{Lu}/u.test(phrase) && words.length <= (titled ? 10 : 4) && !isSentence) return phrase;
  return /^(?=\p{Lu}{4})(?:\p{Lu}[\p{Lu},;/&-]+ ){1,8}(?=\p{Lu}\p{Ll}|A )/u.exec(opening)?.[0].trim() ?? "";
}
