import type { Evidence } from "../contract.js";
import type { Statement } from "../draft/statements.js";
import { type Finding, refuted } from "../findings.js";
import { itemAt } from "../lists.js";
import { matchAt, matchEnd, matches } from "../values/characters.js";

const DOUBLE_QUOTED = /["“„«]([^"“”„«»]+)["”“»]/u;
/** An apostrophe inside a word neither opens nor closes one. */
const SINGLE_QUOTED = /(?<![\p{L}\d])[‘']((?:[^‘’']|(?<=\p{L})['’](?=\p{L})){2,400})[’'](?![\p{L}\d])/u;
const QUOTED = new RegExp(`${DOUBLE_QUOTED.source}|${SINGLE_QUOTED.source}`, "gu");
const OPENING_MARK = /["“„«‘']/;
/** After a digit, a straight mark stands for inches unless it ends the sentence. */
const DOUBLE_MARK = /(?<!\d)"|"(?=[.,]?$)|[“”]/g;
const REST_OF_QUOTATION = /^[^"“”]*(?:["”]|$)/;
const AFTER_WORD = /(?<=[\p{L}\d])/iuy;
const WORD_GOES_ON = /[\p{L}\d]|[.,]\d/iuy;
const CHARACTER = /./suy;
const SHORTEST_QUOTE = 12;
const MOST_QUOTED_SENTENCES = 20;

const escaped = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&");

/** Finds a quotation with spacing, case and the shape of its quotation marks and dashes aside. */
export function quotePattern(quote: string): Pick<RegExp, "exec" | "test"> {
  const source = escaped(quote.trim())
    .replace(/\s+/g, "\\s+")
    .replace(/['‘’]/g, "['‘’]")
    .replace(/["“”]/g, '["“”]')
    .replace(/[-‐‑–—]/g, "[-‐‑–—]")
    .replaceAll("_", "[_ ]");
  // The edges are tested apart, since a pattern with all of Unicode's letters in it takes a millisecond to compile.
  const pattern = new RegExp(source, "giu");
  const [opensWithWord, endsWithWord] = [/^[\p{L}\d]/u.test(quote.trim()), /[\p{L}\d]$/u.test(quote.trim())];
  const isInWord = (text: string, { index, 0: found }: RegExpExecArray): boolean =>
    (opensWithWord && matches(AFTER_WORD, text, index)) ||
    (endsWithWord && matches(WORD_GOES_ON, text, index + found.length));
  const exec = (text: string): RegExpExecArray | null => {
    let match = matchAt(pattern, text, 0);
    while (match && isInWord(text, match))
      match = matchAt(pattern, text, matchEnd(CHARACTER, text, match.index) as number);
    return match;
  };
  return { exec, test: (text) => exec(text) !== null };
}

export const isLongEnough = (quote: string): boolean => quote.trim().replace(/\s+/g, " ").length >= SHORTEST_QUOTE;

function occursIn(pattern: Pick<RegExp, "test">, value: unknown): boolean {
  if (typeof value === "string")
    return pattern.test(value) || (value.includes("_") && pattern.test(value.replaceAll("_", " ")));
  if (typeof value === "number" || typeof value === "boolean") return pattern.test(String(value));
  if (typeof value !== "object" || value === null) return false;
  return Array.isArray(value)
    ? value.some((inner) => occursIn(pattern, inner))
    : Object.entries(value).some(([key, inner]) => occursIn(pattern, key) || occursIn(pattern, inner));
}

/** The parts of a quotation between its ellipses, without the punctuation that ends each. */
function piecesOf(quotation: string): string[] {
  const pieces = quotation.split(/…|\.\.\./).map((piece) => piece.trim().replace(/[.,;:!?]+$/, ""));
  return pieces.filter(Boolean);
}

/** A quotation is verbatim in its source. `text` may be several sentences, as a quotation may be. */
export function checkQuotations(statement: Statement, text: string, sources: readonly Evidence[]): Finding[] {
  if (!OPENING_MARK.test(text)) return [];
  return [...text.matchAll(QUOTED)].flatMap(([, double, single]) => {
    const altered = piecesOf(double ?? single ?? "").find((piece) => !occursIn(quotePattern(piece), sources));
    return altered
      ? refuted("altered-quotation", statement, () => `"${altered}" is not in the source word for word.`)
      : [];
  });
}

const hasUnpairedMark = (text: string): boolean => (text.match(DOUBLE_MARK)?.length ?? 0) % 2 === 1;

function quotingText(statements: readonly Statement[], at: number, isInside: boolean): string {
  const { text, block } = statements[at] as Statement;
  if (block.isQuoted) return `"${text.replace(/["“”]/g, "…")}"`;
  if (isInside) return text.replace(REST_OF_QUOTATION, "");
  const end = Math.min(statements.length, at + MOST_QUOTED_SENTENCES);
  let whole = text;
  for (let next = at + 1; next < end && hasUnpairedMark(whole); next++) whole += ` ${statements[next]?.text}`;
  return whole;
}

/** The text whose quotations each statement answers for. One of several sentences belongs to the first of them. */
export function quotingTexts(statements: readonly Statement[]): string[] {
  let isInside = false;
  return statements.map(({ text, block }, at) => {
    if (block !== itemAt(statements, at - 1)?.block) isInside = false;
    const quoting = quotingText(statements, at, isInside);
    if (hasUnpairedMark(text)) isInside = !isInside;
    return quoting;
  });
}
