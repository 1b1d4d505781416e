import { matchAt, matches, sticky } from "./characters.js";
import type { Locale } from "./locale.js";
import { readNumberWords } from "./number-words.js";
import { type CalendarDate, type Reader, Token, unreadableToken } from "./token.js";

const MONTH_NAMES = "january february march april may june july august september october november december".split(" ");
export const MONTHS: ReadonlyMap<string, number> = new Map([
  ...MONTH_NAMES.flatMap((name, at) => [[name, at + 1] as const, [name.slice(0, 3), at + 1] as const]),
  ["sept", 9],
]);
export const WEEKDAYS: readonly string[] = "sunday monday tuesday wednesday thursday friday saturday".split(" ");
const DAYS_IN_MONTH = [31, 29, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31];

const MONTH = `(${[...MONTHS.keys()].sort((a, b) => b.length - a.length).join("|")})(?![a-z])`;
/** After a month's whole name, a full stop ends the sentence. */
const SHORT_FORM_STOP = String.raw`(?:(?<!${MONTH_NAMES.join("|")}) ?\.(?! the\b))?`;
const DAY = String.raw`(\d\d?)(?:st|nd|rd|th)?`;
const ENDS = String.raw`(?![\p{L}\d%]|[.,:]\d)`;
const YEAR = String.raw`([12]\d{3})${ENDS}`;
const BEFORE_YEAR = "(?: ?, ?| of | in |[-/ ])";
const NO_MORE_DIGITS = String.raw`(?![\p{L}\d]|[-/.]\d)`;

/** One cheap test that rules out every pattern below, and a time of day, for most numbers. */
const MAY_BE_DATE_OR_TIME = sticky(
  String.raw`\d{1,4}(?:[-/.:–][\p{L}\d ]|st|nd|rd|th| ?(?:${MONTH}|[ap] ?\.? ?m|[-–]|(?:to|and|of|day) ))`,
);
const YEAR_FIRST = sticky(String.raw`([12]\d{3})([-/.])(\d\d?|${MONTH})\2(\d\d?)(?:(?=T\d)|${NO_MORE_DIGITS})`);
const YEAR_THEN_NAME = sticky(String.raw`((?:19|20)\d\d) ${MONTH}\.? ${DAY}${ENDS}(?!,? [12]\d{3})`);
const YEAR_MONTH = sticky(String.raw`((?:19|20)\d\d)-(0[1-9]|1[0-2])${NO_MORE_DIGITS}`);
const YEAR_LAST = sticky(String.raw`(\d\d?)(?:([-/.])(\d\d?)\2([12]\d{3})|/(\d\d?)/(\d\d))${NO_MORE_DIGITS}`);
const MONTH_SLASH_YEAR = sticky(String.raw`(0?[1-9]|1[0-2])/((?:19|20)\d\d)${NO_MORE_DIGITS}`);
const DAY_MONTH = sticky(
  String.raw`${DAY}(?:(?: day)? of |[-/ ]|\.)?${MONTH}(?:${SHORT_FORM_STOP}${BEFORE_YEAR}?${YEAR}|(?:[-/]| ['’])(\d\d)${ENDS})?`,
);
const DAYS_BEFORE_MONTH = sticky(
  String.raw`${DAY}(?= ?(?:[-–]|to|and) ?\d\d?(?:st|nd|rd|th)? ${MONTH}(?:,? ([12]\d{3}))?)`,
);
const DAY_AFTER_DATE = sticky(String.raw`${DAY}(?:, ${YEAR}|${ENDS}(?![ -]?(?!at |in |on |and |with |for )\p{L}))`);
const MONTH_DAY = sticky(
  String.raw`${MONTH}${SHORT_FORM_STOP}(?:,(?= \d\d?[snrt]))?(?: the |[-/ ])?${DAY}(?:${BEFORE_YEAR}${YEAR}|,? ['’](\d\d)${ENDS}|${ENDS})`,
);
const MONTH_YEAR = sticky(`${MONTH}${SHORT_FORM_STOP}(?: ?, | of |[-/ ])${YEAR}`);
const BEFORE_SPELLED_DAY = sticky(" (?:the )?");
const OF_MONTH = sticky(`(?: day)? of ${MONTH}`);
const THEN_YEAR = sticky(`${BEFORE_YEAR}${YEAR}`);

const monthOf = (name: string | undefined): number | undefined => MONTHS.get(name?.toLowerCase() ?? "");
const numberOf = (digits: string | undefined): number | undefined =>
  digits === undefined ? undefined : Number(digits);
const fullYear = (short: string | undefined): number | undefined =>
  short === undefined ? undefined : Number(short) + (Number(short) < 50 ? 2000 : 1900);
const isLeapYear = (year: number): boolean => year % 4 === 0 && (year % 100 !== 0 || year % 400 === 0);

export function weekdayOf({ year, month, day, weekday }: CalendarDate): number | undefined {
  if (year === undefined || month === undefined || day === undefined) return weekday;
  return new Date(Date.UTC(year, month - 1, day)).getUTCDay();
}

function isInCalendar({ year, month = 1, day = 1 }: CalendarDate): boolean {
  const isShortFebruary = month === 2 && year !== undefined && !isLeapYear(year);
  return day >= 1 && day <= (isShortFebruary ? 28 : (DAYS_IN_MONTH[month - 1] ?? 0));
}

export function dateToken(text: string, start: number, end: number, date: CalendarDate): Token {
  if (!isInCalendar(date)) return unreadableToken(text, start, end);
  const { year, month, day, weekday } = date;
  const key = `${year ?? ""}-${month ?? ""}-${day ?? ""}${weekday === undefined ? "" : `w${weekday}`}`;
  const token = new Token("date", start, end, text.slice(start, end), key);
  token.date = { year, month, day, weekday };
  return token;
}

type Form = readonly [RegExp, (match: RegExpExecArray, locale: Locale) => CalendarDate | undefined];

const DIGIT_FORMS: readonly Form[] = [
  [
    YEAR_FIRST,
    ([, year, , month, name, day]) => ({ year: Number(year), month: monthOf(name) ?? Number(month), day: Number(day) }),
  ],
  [YEAR_THEN_NAME, ([, year, month, day]) => ({ year: Number(year), month: monthOf(month), day: Number(day) })],
  [YEAR_MONTH, ([, year, month]) => ({ year: Number(year), month: Number(month) })],
  [
    YEAR_LAST,
    ([, first, , second, year, secondOfShort, shortYear], { dayFirst }) => {
      const [day, month] = dayFirst ? [first, second ?? secondOfShort] : [second ?? secondOfShort, first];
      return { year: numberOf(year) ?? fullYear(shortYear), month: Number(month), day: Number(day) };
    },
  ],
  [MONTH_SLASH_YEAR, ([, month, year]) => ({ year: Number(year), month: Number(month) })],
  [
    DAY_MONTH,
    ([written, day, month, year, shortYear]) => {
      // In "Section 9 may apply", "may" is a verb.
      if (month === "may" && !year && !written.includes("of")) return undefined;
      return { year: numberOf(year) ?? fullYear(shortYear), month: monthOf(month), day: Number(day) };
    },
  ],
  [
    DAYS_BEFORE_MONTH,
    ([, day, month, year]) =>
      month === "may" ? undefined : { year: numberOf(year), month: monthOf(month), day: Number(day) },
  ],
];

const MONTH_FORMS: readonly Form[] = [
  [
    MONTH_DAY,
    // "APR 6" is a rate of interest.
    ([, month, day, year, shortYear]) =>
      month === "APR" && !year
        ? undefined
        : { year: numberOf(year) ?? fullYear(shortYear), month: monthOf(month), day: Number(day) },
  ],
  [MONTH_YEAR, ([, month, year]) => ({ year: Number(year), month: monthOf(month) })],
];

function readForm(forms: readonly Form[], text: string, at: number, locale: Locale): Token | undefined {
  for (const [pattern, read] of forms) {
    const match = matchAt(pattern, text, at);
    const date = match && read(match, locale);
    if (date) return dateToken(text, at, at + match[0].length, date);
  }
  return undefined;
}

export const mayBeDateOrTime = (text: string, at: number): boolean => matches(MAY_BE_DATE_OR_TIME, text, at);

export function readDigitDate(text: string, at: number, locale: Locale): Token | undefined {
  return readForm(DIGIT_FORMS, text, at, locale);
}

/** The "23" of "October 17–23", given the date that opens the range. */
export function readLastDay(text: string, at: number, first: CalendarDate): Token | undefined {
  const match = first.day !== undefined && first.year === undefined ? matchAt(DAY_AFTER_DATE, text, at) : null;
  if (!match) return undefined;
  return dateToken(text, at, at + match[0].length, {
    year: numberOf(match[2]),
    month: first.month,
    day: Number(match[1]),
  });
}

function withYear(text: string, start: number, end: number, month: number | undefined, day: number): Token {
  const [written = "", year] = matchAt(THEN_YEAR, text, end) ?? [];
  return dateToken(text, start, end + written.length, { year: numberOf(year), month, day });
}

/** A date that opens with a month's name and has a day or a year. */
export function readMonthDate(text: string, at: number, wordEnd: number, reader: Reader): Token | undefined {
  const dated = readForm(MONTH_FORMS, text, at, reader.locale);
  const gap = dated || text.startsWith("may", at) ? null : matchAt(BEFORE_SPELLED_DAY, text, wordEnd);
  const day = gap && readNumberWords(text, wordEnd + gap[0].length, reader.lexicon);
  return day?.ordinal ? withYear(text, at, day.end, monthOf(text.slice(at, wordEnd)), Number(day.amount)) : dated;
}

/** "Fourth of July 1995", given the ordinal. */
export function readOrdinalDate(text: string, ordinal: Token): Token | undefined {
  const match = matchAt(OF_MONTH, text, ordinal.end);
  if (!match) return undefined;
  return withYear(text, ordinal.start, ordinal.end + match[0].length, monthOf(match[1]), Number(ordinal.key));
}
