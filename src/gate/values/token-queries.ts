import type { Role } from "../rulebook/grammar.js";
import type { Token } from "./token.js";

export interface Words {
  has(key: string): boolean;
}

/** A set of words in which "requir*" stands for every word that starts that way. */
export function wordsLike(list: string): Words {
  const choices = list.split(/\s+/).map((word) => (word.endsWith("*") ? word.slice(0, -1) : `${word}$`));
  const pattern = new RegExp(`^(?:${choices.join("|")})`);
  return { has: (key) => pattern.test(key) };
}

export const roleSet = (...roles: Role[]): ReadonlySet<Role | undefined> => new Set(roles);

export const isOneOf = (token: Token | undefined, words: Words): boolean => token !== undefined && words.has(token.key);

export const isContent = (token: Token): boolean => token.isContent;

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

/** Up to `count` tokens just before `at`. */
export const preceding = (tokens: readonly Token[], at: number, count: number): Token[] =>
  tokens.slice(Math.max(0, at - count), at);

/** The token at `at`, with up to `before` tokens on one side of it and `after` on the other. */
export const around = (tokens: readonly Token[], at: number, before: number, after: number): Token[] =>
  tokens.slice(Math.max(0, at - before), at + after + 1);

/** The index of the first content token past `at`, or -1. */
export function nextContent(tokens: readonly Token[], at: number): number {
  for (let next = at + 1; next < tokens.length; next++) if (tokens[next]?.isContent) return next;
  return -1;
}

export const pastArticle = (tokens: readonly Token[], at: number): number =>
  tokens[at]?.role === "article" ? at + 1 : at;

export function indexesWhere(tokens: readonly Token[], test: (token: Token, at: number) => boolean): number[] {
  const indexes: number[] = [];
  for (let at = 0; at < tokens.length; at++) if (test(tokens[at] as Token, at)) indexes.push(at);
  return indexes;
}
