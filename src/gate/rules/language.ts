import type { Statement } from "../draft/statements.js";
import { type Finding, finding, type Reading } from "../findings.js";
import { wordSet } from "../rulebook/grammar.js";
import type { Token } from "../values/token.js";

/** English words that are common in other languages too. */
const FALSE_FRIENDS = wordSet("a no as on me do so an in was die has");
const FOREIGN = { fewestWords: 3, oneWordIn: 3 } as const;

const isFamiliar = ({ word, role, key }: Token): boolean =>
  (word?.list !== undefined || role !== undefined) && !FALSE_FRIENDS.has(key);

function isForeign(tokens: readonly Token[], known: readonly boolean[]): boolean {
  const unknown = tokens.filter(({ word, capital }, at) => word && !word.list && !capital && !known[at]);
  if (unknown.some(({ key }) => key.length > 1 && !/\p{Script=Latin}/u.test(key))) return true;
  if (unknown.length < FOREIGN.fewestWords || tokens.some(isFamiliar)) return false;
  return unknown.length * FOREIGN.oneWordIn >= tokens.filter(({ word }) => word).length;
}

/** Negation and the like are read only in the rulebook's language, so other prose is withheld even if it is copied. */
export function checkLanguage(statement: Statement, { known }: Reading): Finding[] {
  if (!isForeign(statement.tokens, known)) return [];
  return [finding("unknown-language", statement, () => "This is in a language that the rulebook does not know.")];
}
