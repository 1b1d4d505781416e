import type { Statement } from "../draft/statements.js";

/** Far past any real sentence. The work on one sentence grows faster than its length, so this keeps a draft's linear. */
const LONGEST_SENTENCE = { tokens: 800, namesAndValues: 150 } as const;

export function isTooLong({ tokens }: Statement): boolean {
  if (tokens.length <= LONGEST_SENTENCE.namesAndValues) return false;
  const figures = tokens.filter((token, at) => token.isValue || (token.capital && !tokens[at - 1]?.capital));
  return tokens.length > LONGEST_SENTENCE.tokens || figures.length > LONGEST_SENTENCE.namesAndValues;
}
