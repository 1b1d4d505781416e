/** Case-blind tests on a run of letters, which leave it where it is in its text. */
const LOWER_CASE_BIT = 0x20;
/** Keeps a hash within the integers that the engine stores without allocating. */
const SMALL_INTEGER = 0x3fffffff;

export const withLetter = (hash: number, code: number): number =>
  (Math.imul(hash, 31) + (code | LOWER_CASE_BIT)) & SMALL_INTEGER;

export function hashOfWord(text: string, start: number, end: number): number {
  let hash = 0;
  for (let at = start; at < end; at++) hash = withLetter(hash, text.charCodeAt(at));
  return hash;
}

/** The run has only ASCII letters, and `key` only small ones. */
export function spells(key: string, text: string, start: number, end: number): boolean {
  if (key.length !== end - start) return false;
  for (let at = start; at < end; at++)
    if ((text.charCodeAt(at) | LOWER_CASE_BIT) !== key.charCodeAt(at - start)) return false;
  return true;
}
