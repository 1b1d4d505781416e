/** What is done to a single line, before and after tables are looked for. */

import { isFigure, isMarker, UNREAD } from "../figures.js";
import { joined, type Line, lineOf, type Phrase, runsOf, textOf } from "./geometry.js";

const isSign = ({ text }: Phrase): boolean => /^[A-Z]{0,2}\p{Sc}$/u.test(text);

/** A currency sign goes with its figure, a clause's number with its words, and a field's name with its value. */
export function tidied(line: Line): Line {
  const [first, second, third] = line.phrases;
  const isClause = first && second && !third && isMarker(first.text) && !isFigure(second.text);
  if (isClause) return lineOf([joined(line.phrases)]);
  const follows = ({ text, left, size }: Phrase, run: readonly Phrase[]): boolean => {
    const before = run.at(-1) as Phrase;
    const isField = !!third && before.text.endsWith(":") && left - before.right < size * 1.5;
    return isSign(before) ? /^[\d(−–—-]/.test(text) : isField;
  };
  const printed = line.phrases.filter(({ text }) => !/^(?:\. ?){2,}$/.test(text));
  const phrases = runsOf(printed, follows).map((run) => joined(run, textOf(run).replace(/(?<=\p{Sc}) /u, "")));
  return phrases.length > 0 ? lineOf(phrases) : line;
}

/** Figures side by side that are in no table, as in a chart, would read as if they belonged to any word near them. */
export function withoutLooseFigures(line: Line, isRow = false): Line {
  const figures = line.phrases.filter(({ text }) => isFigure(text));
  const loose = figures.filter((one) => one !== line.phrases[0] || !isMarker(one.text));
  if (!isRow && (loose.length < 2 || loose.length * 2 < line.phrases.length)) return line;
  return lineOf(line.phrases.map((one) => (loose.includes(one) ? { ...one, text: UNREAD } : one)));
}
