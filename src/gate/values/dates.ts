import type { Lexicon } from "../rulebook/lexicon.js";
import { matchAt, matchEnd, matches, sticky } from "./characters.js";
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
const YEAR_DAY_NAME = sticky(String.raw`((?:19|20)\d\d)([-/])(\d\d?)\2${MONTH}`);
const YEAR_MONTH = sticky(String.raw`((?:19|20)\d\d)-(0[1-9]|1[0-2])${NO_MORE_DIGITS}`);
const YEAR_LAST = sticky(String.raw`(\d\d?)(?:([-/.])(\d\d?)\2([12]\d{3})|/(\d\d?)/(\d\d))${NO_MORE_DIGITS}`);
const MONTH_SLASH_YEAR = sticky(String.raw`(0?[1-9]|1[0-2])/((?:19|20)\d\d)${NO_MORE_DIGITS}`);
const DAY_MONTH = sticky(
  String.raw`${DAY}(?:(?: day)? of |[-/ ]|\.)?${MONTH}(?:${SHORT_FORM_STOP}${BEFORE_YEAR}?${YEAR}|(?:[-/]| ['’])(\d\d)${ENDS})?`,
);
const DAYS_BEFORE_MONTH = sticky(
  String.raw`${DAY}(?= ?(?:[-–]|to|and) ?\d\d?(?:st|nd|rd|th)? ${MONTH}(?:,? ([12]\d{3}))?)`,
);
const DAY_AFTER_DATE = sticky(
  String.raw`${DAY}(?:, ${YEAR}|(?<=\d[-–]\d+)${ENDS}|${ENDS}(?![ -]?(?!at |in |on |and |with |for )\p{L}))`,
);
const MONTH_DAY = sticky(
  String.raw`${MONTH}${SHORT_FORM_STOP}(?:,(?= \d\d?[snrt]))?(?: the |[-/ ])?${DAY}(?:${BEFORE_YEAR}${YEAR}|,? ['’](\d\d)${ENDS}|${ENDS})`,
);
const SPREADSHEET_MONTH = sticky(String.raw`([a-z]{3})-(\d\d)${ENDS}(?![-/]\d|,? [12]\d{3})`);
const MONTH_YEAR = sticky(`${MONTH}${SHORT_FORM_STOP}(?: ?, | of |[-/ ])${YEAR}`);
const BEFORE_SPELLED_DAY = sticky(" (?:the )?");
const OF_MONTH = sticky(`(?: day)? of ${MONTH}`);
const THEN_MONTH = sticky(` ${MONTH}`);
const THEN_YEAR = sticky(BEFORE_YEAR);
const YEAR_IN_DIGITS = sticky(YEAR);
const CENTURY = sticky("(?:(nineteen)|twenty)[ -]");
const DAY_BEFORE_SPELLED_YEAR = sticky("[a-z]+(?:[ -][a-z]+)??(?=,? (?:nineteen|twenty|two thousand)[ -])");
/** In "March, two thousand and five orders", the numeral is a count. */
const COUNTED_WORD = sticky("[ -](?!(?:at|in|on|and|with|for|to|by|was|is) )[a-z]");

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
  [YEAR_DAY_NAME, ([, year, , day, month]) => ({ year: Number(year), month: monthOf(month), day: Number(day) })],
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
  [SPREADSHEET_MONTH, ([, month, year]) => ({ year: fullYear(year), month: monthOf(month) })],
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

function readForm(forms: readonly Form[], text: string, at: number, reader: Reader): Token | undefined {
  for (const [pattern, read] of forms) {
    const match = matchAt(pattern, text, at);
    const date = match && read(match, reader.locale);
    if (date) return withYear(text, at, at + match[0].length, date, reader.lexicon);
  }
  return undefined;
}

export const mayBeDateOrTime = (text: string, at: number): boolean => matches(MAY_BE_DATE_OR_TIME, text, at);

export function readDigitDate(text: string, at: number, reader: Reader): Token | undefined {
  return readForm(DIGIT_FORMS, text, at, reader);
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

/** "Two thousand and five" or "nineteen eighty-six". */
function readSpelledYear(text: string, at: number, lexicon: Lexicon): { year: number; end: number } | undefined {
  const century = matchAt(CENTURY, text, at);
  const rest = readNumberWords(text, at + (century?.[0].length ?? 0), lexicon);
  const value = rest && !rest.ordinal ? Number(rest.amount) : Number.NaN;
  if (!rest || !Number.isInteger(value) || matches(COUNTED_WORD, text, rest.end)) return undefined;
  if (!century) return value > 2000 && value < 2100 ? { year: value, end: rest.end } : undefined;
  return value >= 10 && value < 100 ? { year: (century[1] ? 1900 : 2000) + value, end: rest.end } : undefined;
}

/** A date, with the year that follows it if it has none yet. */
function withYear(text: string, start: number, end: number, date: CalendarDate, lexicon: Lexicon): Token {
  const yearStart = date.year === undefined ? matchEnd(THEN_YEAR, text, end) : undefined;
  if (yearStart === undefined) return dateToken(text, start, end, date);
  const digits = matchAt(YEAR_IN_DIGITS, text, yearStart)?.[0];
  const found = digits
    ? { year: Number(digits), end: yearStart + digits.length }
    : readSpelledYear(text, yearStart, lexicon);
  return dateToken(text, start, found?.end ?? end, { ...date, year: found?.year });
}

/** "March seventeenth", or "March seventeen" before a year in words. */
function readSpelledDay(
  text: string,
  start: number,
  from: number,
  month: number | undefined,
  lexicon: Lexicon,
): Token | undefined {
  const day = readNumberWords(text, from, lexicon);
  if (day?.ordinal) return withYear(text, start, day.end, { month, day: Number(day.amount) }, lexicon);
  const written = matchAt(DAY_BEFORE_SPELLED_YEAR, text, from)?.[0];
  const cardinal = written && readNumberWords(written, 0, lexicon)?.amount;
  const dated = cardinal
    ? withYear(text, start, from + written.length, { month, day: Number(cardinal) }, lexicon)
    : undefined;
  return dated?.date?.year === undefined ? undefined : dated;
}

/** A date that opens with a month's name and has a day or a year. */
export function readMonthDate(text: string, at: number, wordEnd: number, reader: Reader): Token | undefined {
  const dated = readForm(MONTH_FORMS, text, at, reader);
  if (dated || text.startsWith("may", at)) return dated;
  const month = monthOf(text.slice(at, wordEnd));
  const dayStart = matchEnd(BEFORE_SPELLED_DAY, text, wordEnd);
  if (dayStart === undefined) return undefined;
  const year = readSpelledYear(text, dayStart, reader.lexicon);
  return year
    ? dateToken(text, at, year.end, { year: year.year, month })
    : readSpelledDay(text, at, dayStart, month, reader.lexicon);
}

/** "Fourth of July 1995" or "four July 1995", given the numeral. */
export function readDateAfterDay(text: string, day: Token, lexicon: Lexicon): Token | undefined {
  const isOrdinal = day.quantity?.ordinal === true;
  const match = day.quantity?.unit ? null : matchAt(isOrdinal ? OF_MONTH : THEN_MONTH, text, day.end);
  if (!match || !/^\d\d?$/.test(day.key)) return undefined;
  const dated = withYear(
    text,
    day.start,
    day.end + match[0].length,
    { month: monthOf(match[1]), day: Number(day.key) },
    lexicon,
  );
  return isOrdinal || dated.date?.year !== undefined ? dated : undefined;
}
