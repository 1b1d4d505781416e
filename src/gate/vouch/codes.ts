/** A draft may say one part of a code or of a column's name: "v4" of APP-v4, "level 2" for L2, "Saturday" for `sat_open`. */
import { WEEKDAYS } from "../values/dates.js";
import type { Token } from "../values/token.js";
import type { Said } from "./contract.js";

const SHORTEST_DAY = "sat".length;
const PIECE = /\d+(?:\.\d+)?|\p{Lu}+(?!\p{Ll})|\p{Lu}?\p{Ll}+/gu;

/** "W-2", "Q1" and "2FA" are words as much as they are identifiers. */
export const isSerial = (text: string): boolean => /\d{3}|\d\D+\d|[/@.]\p{L}/u.test(text);

export const piecesOf = (text: string): string[] =>
  (text.match(PIECE) ?? []).map((piece) => piece.toLowerCase().replace(/^0+(?=\d)/, ""));

export const hasRun = (words: readonly string[], run: readonly string[]): boolean =>
  run.length > 0 && words.some((_, from) => run.every((word, at) => words[from + at] === word));

/** A serial number is said whole, but for letters that end it: "C400" for C400-EU. */
export function isPartOfCode({ tokens, context }: Said, text: string): boolean {
  const stated = tokens[0] as Token;
  // The tag of `api:4.18.2`, and `pm25` for PM2.5.
  const isApart = (part: string): boolean =>
    part === stated.key || (/^\p{L}+\d\.\d$/u.test(stated.key) && part === stated.key.replace(".", ""));
  if (
    stated.kind === "id" &&
    text
      .toLowerCase()
      .split(/[:@=\s]/)
      .some(isApart)
  )
    return true;
  if (isSerial(stated.text)) return stated.kind === "id" && text.replace(/-\p{Lu}+$/u, "").toLowerCase() === stated.key;
  const pieces = piecesOf(text);
  const before = context[context.indexOf(stated) - (/^\p{L}+-/u.test(stated.text) ? 2 : 1)];
  if (stated.kind === "id") {
    const [link = "", number = ""] = piecesOf(stated.text);
    // The gate reads "12-of-21" as a number and a code.
    const isRatio = link === "of" && before?.quantity !== undefined;
    return hasRun(pieces, isRatio ? [before.key, number] : piecesOf(stated.text));
  }
  const day = WEEKDAYS[stated.date?.day === undefined ? (stated.date?.weekday ?? -1) : -1];
  if (day) return pieces.some((piece) => piece.length >= SHORTEST_DAY && day.startsWith(piece));
  if (!stated.quantity || stated.quantity.unit || stated.bound) return false;
  const beside = stated.quantity.ordinal ? context[context.indexOf(stated) + 1] : before;
  const initial = beside?.word && beside.isContent ? beside.key.charAt(0) : undefined;
  return (
    initial !== undefined && pieces.some((piece, at) => piece === stated.key && pieces[at - 1]?.startsWith(initial))
  );
}
