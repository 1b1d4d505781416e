import type { Token } from "../values/token.js";

const COMMON_ENDING = /..(?:ing|ive|ary|ory|ous|ed|ly|tions?|ments?|ical|ies)$/;

/** A capital at the start of a sentence shows a name only on a word that English does not have, or before another. */
function isPartOfName(token: Token | undefined, tokens: readonly Token[]): token is Token {
  if (!token?.capital || !token.word || !token.isContent || token.verb) return false;
  if (token.at > 0 && tokens[token.at - 1]?.key !== ":") return true;
  const { list, form, related } = token.word;
  if (tokens[token.at + 1]?.capital) return !list;
  return !list && !form && related.size === 0 && !COMMON_ENDING.test(token.key);
}

/** Each run of capitalised words in a sentence. */
export function namesIn(tokens: readonly Token[]): Token[][] {
  const names: Token[][] = [];
  for (const token of tokens) {
    if (!isPartOfName(token, tokens)) continue;
    const last = names.at(-1);
    if (last?.at(-1)?.at === token.at - 1) last.push(token);
    else names.push([token]);
  }
  return names;
}
