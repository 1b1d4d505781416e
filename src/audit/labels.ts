/** Names that callers choose end up in indexes and in a chain that can never be edited, so they are bounded. */

import { invalid } from "./errors.js";

const MAX_NAME = 512;
const MAX_LABEL = 200;
// PostgreSQL cannot store a NUL, and RFC 8785 cannot spell half of a surrogate pair.
const UNSTORABLE = /[\0\p{Surrogate}]/gu;

export function isName(name: string): boolean {
  return name.length <= MAX_NAME && name.search(UNSTORABLE) < 0;
}

/** An id or a principal is never shortened, because two would then become one. */
export function checkedName(what: string, name: string): string {
  if (typeof name === "string" && isName(name)) return name;
  throw invalid(`${what} must be well-formed text of at most ${MAX_NAME} characters, with no NUL.`);
}

/** A copy of JSON-like data that any store and RFC 8785 can hold, with each string cut to a label's length. */
export function labelled<T>(value: T): T {
  if (typeof value === "string") return value.slice(0, MAX_LABEL).replace(UNSTORABLE, "\uFFFD") as T;
  if (typeof value === "number") return (Number.isFinite(value) ? value : null) as T;
  if (typeof value !== "object" || value === null) return value;
  if (Array.isArray(value)) return value.map(labelled) as T;
  const copy = {} as T;
  for (const key in value) copy[key] = labelled(value[key]);
  return copy;
}
