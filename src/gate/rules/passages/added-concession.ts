import type { Restatement } from "../../binding/passages/restatement.js";
import { wordSet } from "../../rulebook/grammar.js";
import type { Token } from "../../values/token.js";
import { hasRole, hasWord, isOneOf } from "../../values/token-queries.js";

const AFTER_EVEN = wordSet("if without when");
const HOLDS_ANYWAY = wordSet("whatever irrespective still any");

function concedes({ key }: Token, at: number, tokens: readonly Token[]): boolean {
  if (key === "whether") return tokens[at + 1]?.key === "or";
  return key === "regardless" || (key === "even" && isOneOf(tokens[at + 1], AFTER_EVEN));
}

/** "Whether or not" and "even if" take a condition away. */
export function checkAddedConcession(restatement: Restatement): void {
  const { tokens, source } = restatement;
  const at = tokens.findIndex(concedes);
  if (at < 0 || source.some(concedes) || hasWord(source, HOLDS_ANYWAY)) return;
  if (hasRole(source, "condition")) restatement.report("dropped-condition", at, "The evidence makes this conditional.");
}
