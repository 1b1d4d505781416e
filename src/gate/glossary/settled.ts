/** The words that a glossary answers for, which no general doubt about a word then applies to. */
import type { Ledger } from "../evaluate/ledger.js";
import { isAsserted } from "../evaluate/licence.js";
import { readLabel } from "../evidence/label.js";
import type { Token } from "../values/token.js";
import { isTrueOfCode } from "./codes.js";

/** "Draws $5" only links a subject to its value, where "is normal" and "was waived" are claims. */
export const mayOnlyLink = ({ verb, word }: Token): boolean => verb !== undefined && word?.form !== "past";

function isNeutral(token: Token, { reading, factual }: Ledger): boolean {
  const { items, reader } = reading.facts;
  if (!reader.terms || !items.some((item) => reader.terms?.isNeutral(token.term, item))) return false;
  return !isAsserted(token, reading) || (mayOnlyLink(token) && factual.has(token.clause));
}

const namesBoundField = ({ term, phrase }: Token, { cells }: Ledger): boolean =>
  cells.some(
    ({ token, field: { synonyms, reader } }) =>
      token.phrase === phrase &&
      synonyms.some((name) => readLabel(name, reader).terms.some(({ word }) => word?.stem === term)),
  );

export const isInGlossary = (token: Token, ledger: Ledger): boolean =>
  token.word !== undefined &&
  (isNeutral(token, ledger) || namesBoundField(token, ledger) || isTrueOfCode(token, ledger.reading));
