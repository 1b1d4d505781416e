import type { Token } from "../../gate/values/token.js";

/** A run of letters, a run of digits or a mark, with the gate's reading of what it is part of. */
export interface Word {
  readonly text: string;
  readonly start: number;
  readonly end: number;
  readonly isSpaced: boolean;
  readonly token: Token | undefined;
}

/** Emphasis and a table's rules are no words. */
const WORD = /[\p{L}\p{M}]{1,40}|\p{N}{1,40}|([-=:]{3,}|[*_`#])|\S/gu;
const SPACE = /[\s_]/;

/** `tokens` have offsets in `text`. */
export function wordsOf(text: string, tokens: readonly Token[], from = 0, to = text.length): Word[] {
  const ordered = tokens.filter(({ start, end }) => end > start).sort((a, b) => a.start - b.start);
  const words: Word[] = [];
  let next = 0;
  for (const { 0: found, 1: isMarkup, index } of text.slice(from, to).matchAll(WORD)) {
    if (isMarkup) continue;
    const [start, end, last] = [from + index, from + index + found.length, words.at(-1)];
    while ((ordered[next]?.end ?? end) <= start) next++;
    const token = (ordered[next]?.start ?? end) < end ? ordered[next] : undefined;
    const isSpaced = (!last && from === 0) || SPACE.test(text.slice(last?.end ?? from - 1, start));
    words.push({ text: found, start, end, isSpaced, token });
  }
  return words;
}

export const spelled = ({ text, isSpaced }: Word): string => (isSpaced ? ` ${text}` : text);
