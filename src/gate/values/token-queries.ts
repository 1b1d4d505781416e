import { FewNames } from "../interned.js";
import type { Role } from "../rulebook/grammar.js";
import type { Token } from "./token.js";

export interface Words {
  has(key: string): boolean;
}

export const roleSet = (...roles: Role[]): FewNames<Role> => new FewNames(roles);

export const isOneOf = (token: Token | undefined, words: Words): boolean => token !== undefined && words.has(token.key);

export const isValue = (token: Token): boolean => token.isValue;

export const isPlural = (key: string): boolean => /[^s]s$/.test(key);

/** A plural, or a verb such as "pays". */
export const endsInS = (token: Token | undefined): boolean => token !== undefined && isPlural(token.key);

export function hasKey(tokens: readonly Token[], key: string): boolean {
  for (const token of tokens) if (token.key === key) return true;
  return false;
}

export function hasWord(tokens: readonly Token[], words: Words): boolean {
  for (const token of tokens) if (words.has(token.key)) return true;
  return false;
}

export function hasRole(tokens: readonly Token[], role: Role): boolean {
  for (const token of tokens) if (token.role === role) return true;
  return false;
}

/** The token at `at`, with up to `before` tokens on one side of it and `after` on the other. */
export const around = (tokens: readonly Token[], at: number, before: number, after: number): Token[] =>
  tokens.slice(Math.max(0, at - before), at + after + 1);
