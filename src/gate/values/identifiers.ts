import { wordSet } from "../rulebook/grammar.js";
import { matchAt, matches, sticky } from "./characters.js";
import type { Locale } from "./locale.js";
import { numberToken, Token } from "./token.js";

const REST_OF_LINK = String.raw`[^\s<>"“”|]`;
const SCHEME = String.raw`[a-z][a-z\d+.-]{0,20}://|(?:urn|mailto|tel|doi|data|javascript|did|arn):(?=\S)|www\.`;
const EMAIL = String.raw`[\p{L}\d][\p{L}\d._%+'-]{0,63}@[\p{L}\d-]{1,63}(?:\.[\p{L}\d-]{1,63}){1,10}`;
const HOST = String.raw`(?:[a-z\d-]{1,63}\.){1,6}(?:com|org|net|io|gov|edu|example|co\.uk|info|app|dev|ai|eu)(?![\p{L}\d])`;
const LINK = sticky(`(?:${SCHEME})${REST_OF_LINK}+|${EMAIL}|${HOST}(?:/${REST_OF_LINK}*)?`);
/** One cheap test that rules it out for most words and numbers. */
const MAY_BE_LINK = /[^\s,:.@]{0,64}[:.@]\S/uy;
const AFTER_LINK = ".,;:!?'’*_]";

const IDENTIFIER = /[\p{L}\d]+(?:(?:[-_./]|:(?=\p{L}*\d))[\p{L}\d]+){0,24}/uy;
const FILE_ENDINGS = wordSet(
  "csv tsv xls xlsx doc docx ppt pptx pdf txt md json xml yml yaml toml ini htm html css zip gz png jpg jpeg svg log " +
    "sql py js jsx ts tsx go rs rb sh java kt cpp cs php swift",
);
/** The words of "P1-related" are no part of the identifier. */
const TRAILING_WORDS = /(?<=\d)(?:-[a-z]{3,})+$/;
/** "FY2025", "mid-2025", "end-of-2025" and "top-10" are words and a number. */
const PERIOD =
  /^(?:(?:[Ff][Yy]|[Mm]id)(?!\p{L})|(?:[Pp](?:re|ost|ar)|[Tt]op)-(?:\d\d?|(?:19|20)\d\d)$|[a-z]+-(?:of|to|for|by|in)-)/u;
/** "Total:30" is a label and its value. */
const LABELLED_NUMBER = /^\p{L}\p{Ll}+:\d{1,3}(?:\.\d+)?$/u;
/** "P2s" is the plural of an identifier. */
const PLURAL_ENDING = /(?<=^[A-Z]+\d+)s$/;

/** Digit groups that no quantity has: a leading zero, three or more parts, or a year and a serial number. */
const DIGIT_CODE = new RegExp(
  `(?:${[
    String.raw`0\d+(?:[-/]\d+){0,24}`,
    String.raw`\d+-0\d+(?:-\d+){0,24}`,
    String.raw`\d+(?:[-/]\d+){2,24}`,
    String.raw`\d+(?:\.\d+){2,24}(?:[/:]\d+)?`,
    String.raw`(?:19|20)\d\d-\d`,
  ].join("|")})(?![\\p{L}\\d]|[-.,/][\\p{L}\\d])`,
  "uy",
);
const YEAR_BEFORE_PERIOD = /(?:19|20)\d\d(?=-?[QH][1-4](?![\p{L}\d]))/uy;
const PENSION_PLAN = /(?:401\(?k|403\(?b|457\(?b)\)?(?<=\(.\)|\d.)(?![\p{L}\d])/iuy;
const GROUPED_BY_POINTS = /^[1-9]\d{0,2}(?:\.\d{3})+$/;
const CODE_GOES_ON = /[-_](?:\d+[-_]?\p{Lu}|\p{Lu}+(?!\p{L})|\p{L}+\d)/uy;

/** Hosts and mail addresses ignore case; a path does not. */
export function linkKey(link: string): string {
  return link
    .replace(/^(?:mailto:|https:\/\/)/i, "")
    .replace(/^(?:\w+:\/\/)?[^/]*/, (host) => host.toLowerCase())
    .replace(/\/$/, "");
}

export function readLink(text: string, at: number): Token | undefined {
  const written = matches(MAY_BE_LINK, text, at) ? matchAt(LINK, text, at)?.[0] : undefined;
  if (!written) return undefined;
  const punctuation = written.includes("(") ? AFTER_LINK : `${AFTER_LINK})`;
  let length = written.length;
  while (punctuation.includes(written[length - 1] ?? "?!")) length--;
  const link = written.slice(0, length);
  return new Token("link", at, at + length, link, linkKey(link));
}

export function identifierToken(start: number, written: string): Token {
  const singular = written.endsWith("s") ? written.replace(PLURAL_ENDING, "") : written;
  return new Token("id", start, start + written.length, written, singular.toLowerCase());
}

export function readDigitCode(text: string, at: number, locale: Locale): Token | undefined {
  const code = matchAt(DIGIT_CODE, text, at)?.[0];
  return code && !(locale.decimalComma && GROUPED_BY_POINTS.test(code)) ? identifierToken(at, code) : undefined;
}

/** "2026Q1" is a year and a quarter, and "401K" is "401(k)" and no amount. */
export function readKnownCode(text: string, at: number): Token | undefined {
  const year = matchAt(YEAR_BEFORE_PERIOD, text, at)?.[0];
  if (year) return numberToken(text, at, at + year.length, { amount: year });
  const plan = matchAt(PENSION_PLAN, text, at)?.[0];
  return plan ? new Token("id", at, at + plan.length, plan, plan.replace(/[()]/g, "").toLowerCase()) : undefined;
}

/** Whether what follows some digits makes a code of them, as in "12-AB". */
export const codeGoesOn = (text: string, at: number): boolean => matches(CODE_GOES_ON, text, at);

/** All that is joined to the digit at an offset. */
export function readIdentifier(text: string, at: number): Token {
  return identifierToken(at, matchAt(IDENTIFIER, text, at)?.[0] ?? text.charAt(at));
}

/** A file's name, or letters joined to digits. */
export function readLetterCode(text: string, at: number): Token | undefined {
  const joined = matchAt(IDENTIFIER, text, at)?.[0] ?? "";
  const written = joined.includes("-") ? joined.replace(TRAILING_WORDS, "") : joined;
  const isFile = written.includes(".") && FILE_ENDINGS.has(written.slice(written.lastIndexOf(".") + 1));
  const isCode = isFile || (/\d/.test(written) && !PERIOD.test(written) && !LABELLED_NUMBER.test(written));
  return isCode ? identifierToken(at, written) : undefined;
}
