import { CONTRACTIONS, NEGATED_STEMS, wordSet } from "../rulebook/grammar.js";
import type { Word } from "../rulebook/lexicon.js";
import {
  COMMA,
  codeAt,
  HYPHEN,
  isAlphanumeric,
  isAsciiLetter,
  isCapital,
  isDigit,
  matchAt,
  matchEnd,
  matches,
  PLUS,
  SPACE,
} from "./characters.js";
import { dateToken, MONTHS, readDateAfterDay, readMonthDate, WEEKDAYS } from "./dates.js";
import { identifierToken, readLetterCode, readLink } from "./identifiers.js";
import { readMoney, readShareOfScale, readSpelledNumeral } from "./numerals.js";
import { readSpelledTime, readTime, timeToken } from "./times.js";
import { markToken, numberToken, type Reader, type Token, wordToken } from "./token.js";

export const LETTERS = /\p{L}[\p{L}\p{M}]*/uy;
const APOSTROPHE_ENDING = /['’](s|t|re|ve|ll|d|m)(?![\p{L}\d])/iuy;
const INITIALS = /(?:[A-Za-z]\.){2,12}(?![\p{L}\d])/uy;
/** "B+" is not "B-". */
const GRADE = /([A-F])\1{0,2}[+−-](?![\p{L}\d])(?! (?:and|or|to) [A-Z]-\p{L})/uy;
const SLASHED_LETTERS = /[A-Z]\/[A-Z](?![\p{L}\d/])/uy;
const AGE_GROUP = /-(\d\d?)s?(?![\p{L}\d]|[-.,]\d)/uy;
/** "Mon" and "Jul" are a date before a figure or in a range, as in "Mon 08:00" and "Jul-Sep". */
const SHORT_DATE = /[A-Z][a-z]{2,4}(?=\.?,? \d| ?[-–] ?[A-Z][a-z]{2}\b)|(?<=\b[A-Z][a-z]{2} ?[-–] ?)[A-Z][a-z]{2}/y;
const AFTER_NUMBER_SIGN = /\. ?[A-Z-]{0,5}\d/y;
/** A text this short that opens with "No. 4" is a cell. A longer one opens with an answer. */
const LONGEST_NUMBER_CELL = 11;
const LONGEST_CURRENCY_CODE = 4;
const PREFIXES = wordSet("non pre re co un");
const TAKES_IS = wordSet("it that there here he she what who");
const BEFORE_MONTH = wordSet("in of since until by from for during through to on last early late mid");
const DOSES_A_DAY: ReadonlyMap<string, string> = new Map(Object.entries({ qd: "1", bid: "2", tid: "3", qid: "4" }));
const SHARES: ReadonlyMap<string, string> = new Map(Object.entries({ half: "0.5", quarter: "0.25" }));
const TIMES_OF_DAY: ReadonlyMap<string, number> = new Map(Object.entries({ noon: 12 * 60, midnight: 0 }));
/** "Once" is a count only before a period or at the end of its clause. */
const ONCE_IN_A_PERIOD =
  /[ -](?:(?:an?|per|every|each) (?:\w+ )?(?:hour|day|night|week|month|quarter|year)|(?:hour|dai|night|week|month|quarter|year|annual)ly)|[.,]/y;
const A_OPENS_NUMERAL = / (?:hundred|thousand|[mb]illion|trillion|dozen|third|[a-z]+th)\b/y;

/** Words that can be more than themselves even when a space follows. */
const TELLING_WORDS: ReadonlySet<string> = new Set([
  ...MONTHS.keys(),
  ...WEEKDAYS.flatMap((day) => [day, `${day}s`, day.slice(0, 3)]),
  ...DOSES_A_DAY.keys(),
  ...TIMES_OF_DAY.keys(),
  ...SHARES.keys(),
  ...wordSet("once twice cannot"),
]);

/** Accents are dropped, so that "Lisiere" is "Lisière". Look-alike letters of other scripts stay different. */
export function fold(written: string): string {
  return written
    .toLowerCase()
    .normalize("NFKD")
    .replace(/(?<=[a-z])[\u0300-\u036f]+/g, "");
}

/** A run of letters, and where it stands. */
export interface Letters {
  readonly text: string;
  readonly start: number;
  readonly end: number;
  readonly word: Word;
  readonly previous: Token | undefined;
  readonly reader: Reader;
}

/** Whether nothing is joined to the letters that end at an offset. */
function standsApart(text: string, end: number): boolean {
  const next = codeAt(text, end);
  return next === SPACE || (!isDigit(next) && codeAt(text, end + 1) <= SPACE);
}

/** "USD 5", "US$5" and "Rs. 5": a short word, and then no letter. */
function mayOpenMoney(text: string, start: number, end: number): boolean {
  if (end - start > LONGEST_CURRENCY_CODE || end === text.length) return false;
  const next = codeAt(text, end);
  return next === SPACE ? !isAsciiLetter(codeAt(text, end + 1)) : next !== COMMA;
}

function mayOpenPhrase(text: string, end: number, { phrases }: Word): boolean {
  if (phrases.length === 0) return false;
  const initial = text.charAt(end + 1).toLowerCase();
  for (const phrase of phrases) if (phrase.initial === initial) return true;
  return false;
}

/** True for most words, which then need none of the readers below. */
export function isPlainWord(text: string, start: number, end: number, word: Word): boolean {
  const next = codeAt(text, end);
  if (
    !standsApart(text, end) ||
    next === PLUS ||
    next === HYPHEN ||
    mayOpenMoney(text, start, end) ||
    mayOpenPhrase(text, end, word)
  )
    return false;
  if (word.key === "a") return !matches(A_OPENS_NUMERAL, text, end);
  return word.number === undefined && !TELLING_WORDS.has(word.key);
}

/** The text between two offsets, read as the word `key`. */
function readAs({ text, reader }: Letters, start: number, end: number, key: string): Token {
  return wordToken(start, end, text.slice(start, end), reader.lexicon.word(key));
}

/** Letters that run on into a time, a link, initials or an identifier. */
function readJoined(letters: Letters): Token | undefined {
  const { text, start, end, word, previous } = letters;
  if (word.key === "t" && previous?.date && previous.end === start) return readTime(text, end);
  const grade = matchAt(GRADE, text, start)?.[0];
  if (grade) return identifierToken(start, grade);
  const link = readLink(text, start);
  const initials = link ? undefined : matchAt(INITIALS, text, start)?.[0];
  if (initials) return readAs(letters, start, start + initials.length, initials.replaceAll(".", "").toLowerCase());
  return link ?? readLetterCode(text, start);
}

function isNumberSign({ text, start, end, word, previous }: Letters): boolean {
  const mayBeAnswer = previous?.key === ":" || (start === 0 && text.length > LONGEST_NUMBER_CELL);
  return word.key === "no" && !mayBeAnswer && matches(AFTER_NUMBER_SIGN, text, end);
}

/** "No. 4", "P/N", "non-refundable", "cannot" and a prescription's "BID". */
function readShorthand(letters: Letters): Token[] | undefined {
  const { text, start, end } = letters;
  const { key } = letters.word;
  const doses = isCapital(text.charCodeAt(end - 1)) ? DOSES_A_DAY.get(key) : undefined;
  if (doses)
    return [numberToken(text, start, end, { amount: doses, unit: "times" }), readAs(letters, start, end, "daily")];
  if (key === "cannot") return [readAs(letters, start, start + 3, "can"), readAs(letters, start + 3, end, "not")];
  const prefixedEnd = text[end] === "-" && PREFIXES.has(key) ? matchEnd(LETTERS, text, end + 1) : undefined;
  if (prefixedEnd) return [readAs(letters, start, prefixedEnd, key + fold(text.slice(end + 1, prefixedEnd)))];
  if (isNumberSign(letters)) return [readAs(letters, start, end + 1, "number")];
  if (text[end] !== "/" || !matches(SLASHED_LETTERS, text, start)) return undefined;
  return [readAs(letters, start, end + 2, key + text.charAt(end + 1).toLowerCase())];
}

/** "May", "march" and short forms are other words too, so they need a cue. */
function namesMonth({ text, start, end, word: { key }, previous }: Letters): boolean {
  const isCapitalised = isCapital(text.charCodeAt(start));
  if (key === "may" && !isCapitalised) return previous?.key === "in";
  if (text.slice(start, end) === "APR") return false;
  const isCued = BEFORE_MONTH.has(previous?.key ?? "") || (text[end] !== " " && matches(SHORT_DATE, text, start));
  return isCued || (key.length > 3 && (key !== "march" || isCapitalised));
}

function readNumeralWords({ text, start, reader }: Letters): Token | undefined {
  const numeral = readSpelledNumeral(text, start, reader);
  if (!numeral?.quantity) return numeral;
  return readDateAfterDay(text, numeral, reader.lexicon) ?? readSpelledTime(text, numeral) ?? numeral;
}

/** A word that is a value by itself: a numeral, a month, a weekday, a time of day or a frequency. */
function readNamedValue(letters: Letters): Token | undefined {
  const { text, start, end, word, reader } = letters;
  const { key } = word;
  if (word.number || (key === "a" && matches(A_OPENS_NUMERAL, text, end))) return readNumeralWords(letters);
  if (!TELLING_WORDS.has(key)) return undefined;
  const share = SHARES.get(key);
  if (share) return readShareOfScale(text, start, { amount: share, end }, reader);
  const isDayName = key.includes("day") || matches(SHORT_DATE, text, start);
  const [month, minutes] = [MONTHS.get(key), TIMES_OF_DAY.get(key)];
  const weekday = isDayName ? WEEKDAYS.findIndex((day) => day.startsWith(key.slice(0, 3))) : -1;
  if (month && namesMonth(letters)) return dateToken(text, start, end, { month });
  if (weekday >= 0) return dateToken(text, start, end, { weekday });
  if (minutes !== undefined) return timeToken(text, start, end, { minutes });
  const isFrequency =
    key === "twice" || (key === "once" && letters.previous?.key !== "at" && matches(ONCE_IN_A_PERIOD, text, end));
  return isFrequency ? numberToken(text, start, end, { amount: key === "once" ? "1" : "2", unit: "times" }) : undefined;
}

function readContraction(letters: Letters): Token[] | undefined {
  const { text, start, end, word } = letters;
  const ending = text[end] === " " ? undefined : matchAt(APOSTROPHE_ENDING, text, end)?.[1]?.toLowerCase();
  if (!ending) return undefined;
  const last = end + 1 + ending.length;
  if (ending === "t") {
    const [stem, cut] = [word.key.slice(0, -1), Math.max(start + 1, end - 1)];
    const verb = Object.hasOwn(NEGATED_STEMS, stem) ? (NEGATED_STEMS[stem] as string) : stem;
    return [readAs(letters, start, cut, verb), readAs(letters, cut, last, "not")];
  }
  const expansion = ending === "s" && TAKES_IS.has(word.key) ? "is" : CONTRACTIONS[ending];
  return [
    readNamedValue(letters) ?? readAs(letters, start, end, word.key),
    expansion ? readAs(letters, end, last, expansion) : markToken(end, last, "'s"),
  ];
}

/** Where some words end if they follow an offset, each after a space or hyphen. */
function endOfWords(text: string, from: number, words: readonly string[]): number | undefined {
  let end = from;
  for (const word of words) {
    const isJoined = text[end] === " " || text[end] === "-";
    if (!isJoined || text.slice(end + 1, end + 1 + word.length).toLowerCase() !== word) return undefined;
    end += 1 + word.length;
  }
  return isAlphanumeric(codeAt(text, end)) ? undefined : end;
}

/** A phrase that the rulebook reads as one word. */
function readPhrase(letters: Letters): Token | undefined {
  for (const { rest, reading } of letters.word.phrases) {
    const end = endOfWords(letters.text, letters.end, rest);
    // "No longer than" is a bound.
    if (end !== undefined && !letters.text.startsWith(" than", end))
      return readAs(letters, letters.start, end, reading);
  }
  return undefined;
}

/** "Under-16s" is a bound and its number, and no code. */
function readAgeGroup(letters: Letters): Token[] | undefined {
  const { text, start, end, word } = letters;
  const [written, amount] = (/^(?:under|over)$/.test(word.key) && matchAt(AGE_GROUP, text, end)) || [];
  if (!written || !amount) return undefined;
  return [readAs(letters, start, end, word.key), numberToken(text, end + 1, end + written.length, { amount })];
}

/** Reads a run of letters, and whatever it opens. */
export function readLetters(letters: Letters): Token[] {
  const { text, start, end, word, reader } = letters;
  const ageGroup = readAgeGroup(letters);
  if (ageGroup) return ageGroup;
  const value =
    (MONTHS.has(word.key) ? readMonthDate(text, start, end, reader) : undefined) ??
    (mayOpenMoney(text, start, end) ? readMoney(text, start, reader) : undefined) ??
    (standsApart(text, end) && !matches(GRADE, text, start) ? undefined : readJoined(letters));
  if (value) return [value];
  return (
    readShorthand(letters) ??
    readContraction(letters) ?? [
      readPhrase(letters) ?? readNamedValue(letters) ?? wordToken(start, end, text.slice(start, end), word),
    ]
  );
}
