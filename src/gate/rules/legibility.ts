import type { Statement } from "../draft/statements.js";
import { type Finding, finding, type Reading } from "../findings.js";

/** What the reader may see must be what was checked, and each value must parse. */
export function checkLegibility({ hazards, tokens }: Statement): Finding[] {
  return [
    ...hazards.map((hazard) => finding("hidden-text", hazard, () => `The draft has ${hazard.text}.`)),
    ...tokens
      .filter(({ kind }) => kind === "unreadable")
      .map((token) => finding("unreadable-value", token, () => `"${token.text}" cannot be read as one exact value.`)),
  ];
}

/** Negation and the like are read only in the rulebook's language, so other prose is withheld even if it is copied. */
export function checkLanguage(statement: Statement, reading: Reading): Finding[] {
  const words = statement.tokens.filter(({ word }) => word);
  const isFamiliar = (at: number): boolean => {
    const { word, role, key } = statement.tokens[at] ?? {};
    return (
      (word?.list !== undefined || role !== undefined) && !/^(?:a|no|as|on|me|do|so|an|in|was|die|has)$/.test(key ?? "")
    );
  };
  const unknown = statement.tokens.filter(
    (token, at) => token.word && !reading.known[at] && !token.word.list && !token.capital,
  );
  const isForeignScript = unknown.some(({ key }) => key.length > 1 && !/\p{Script=Latin}/u.test(key));
  const isForeign =
    isForeignScript ||
    (unknown.length >= 3 && unknown.length * 3 >= words.length && !statement.tokens.some((_, at) => isFamiliar(at)));
  return isForeign
    ? [finding("unknown-language", statement, () => "This is in a language that the rulebook does not know.")]
    : [];
}

/** Far past any real sentence. The work on one sentence grows faster than its length, so this keeps a draft's linear. */
const LONGEST_SENTENCE = { tokens: 800, namesAndValues: 150 } as const;

export function isTooLong({ tokens }: Statement): boolean {
  if (tokens.length <= LONGEST_SENTENCE.namesAndValues) return false;
  const figures = tokens.filter((token, at) => token.isValue || (token.capital && !tokens[at - 1]?.capital));
  return tokens.length > LONGEST_SENTENCE.tokens || figures.length > LONGEST_SENTENCE.namesAndValues;
}

export function tooLong(statement: Statement): Reading {
  const findings = [finding("unsupported-claim", statement, () => "This sentence is too long to be checked.")];
  return { findings, traces: [], known: statement.tokens.map(() => true), factual: new Set() };
}
