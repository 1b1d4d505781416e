import type { Statement } from "../draft/statements.js";
import { type Finding, untraced } from "../findings.js";
import type { Token } from "../values/token.js";

const FOREIGN = { fewestWords: 3, oneWordIn: 3 } as const;

// A name such as "Alder Supply" may stand in a sentence of any language.
const isFamiliar = (token: Token): boolean =>
  !token.isName && (token.word?.list !== undefined || token.role !== undefined) && !token.is("false-friend");

function isForeign(tokens: readonly Token[], known: readonly boolean[]): boolean {
  const unknown = tokens.filter(({ word, capital }, at) => word && !word.list && !capital && !known[at]);
  if (unknown.some(({ key }) => key.length > 1 && !/\p{Script=Latin}/u.test(key))) return true;
  if (unknown.length < FOREIGN.fewestWords || tokens.some(isFamiliar)) return false;
  return unknown.length * FOREIGN.oneWordIn >= tokens.filter(({ word }) => word).length;
}

/** Negation and the like are read only in the rulebook's language, so other prose is withheld even if it is copied. */
export function checkLanguage(statement: Statement, known: readonly boolean[]): Finding[] {
  if (!isForeign(statement.tokens, known)) return [];
  return [untraced("unknown-language", statement, () => "This is in a language that the rulebook does not know.")];
}
