import { readNumberWords } from "./number-words.js";
import { type CalendarDate, matchAt, type Reader, Token, unreadableToken } from "./token.js";

const MONTH_NAMES = "january february march april may june july august september october november december".split(" ");
export const MONTHS: ReadonlyMap<string, number> = new Map([
  ...MONTH_NAMES.flatMap((name, at) => [[name, at + 1] as const, [name.slice(0, 3), at + 1] as const]),
  ["sept", 9],
]);
export const WEEKDAYS: readonly string[] = "sunday monday tuesday wednesday thursday friday saturday".split(" ");

const MONTH = `(${[...MONTHS.keys()].sort((a, b) => b.length - a.length).join("|")})(?![a-z])`;
const DAY = String.raw`(\d\d?)(?:st|nd|rd|th)?`;
const ENDS = String.raw`(?![\p{L}\d%]|[.,:]\d)`;
const YEAR = String.raw`([12]\d{3})${ENDS}`;
const sticky = (source: string): RegExp => new RegExp(source, "iuy");

const YEAR_FIRST = sticky(String.raw`([12]\d{3})([-/.])(\d\d?|${MONTH})\2(\d\d?)(?:(?=T\d)|(?![\p{L}\d]|[-/.]\d))`);
const YEAR_MONTH = sticky(String.raw`((?:19|20)\d\d)-(0[1-9]|1[0-2])(?![\p{L}\d]|[-/.]\d)`);
const YEAR_LAST = sticky(String.raw`(\d\d?)(?:([-/.])(\d\d?)\2([12]\d{3})|/(\d\d?)/(\d\d))(?![\p{L}\d]|[-/.]\d)`);
const DAY_MONTH = sticky(
  String.raw`${DAY}(?:(?: day)? of |[-/ ])?${MONTH}(?:\.?(?: ?, ?| of |[-/ ])?${YEAR}|[-/](\d\d)${ENDS})?`,
);
const MONTH_DAY = sticky(
  String.raw`${MONTH}(?: ?\.)?(?:,(?= \d\d?[snrt]))?(?: the |[-/ ])?${DAY}(?:(?: ?, ?| of |[-/ ])${YEAR}|${ENDS})`,
);
const MONTH_YEAR = sticky(String.raw`${MONTH}\.?(?: ?, | of |[-/ ])${YEAR}`);
const DAYS_BEFORE_MONTH = sticky(
  String.raw`${DAY}(?= ?(?:[-–]|to|and) ?\d\d?(?:st|nd|rd|th)? ${MONTH}(?:,? ([12]\d{3}))?)`,
);
const DAY_AFTER_DATE = sticky(String.raw`${DAY}(?:, ${YEAR}|${ENDS}(?![ -]?(?!at |in |on |and |with |for )\p{L}))`);
const OF_MONTH = sticky(`(?: day)? of ${MONTH}`);
const THEN_YEAR = sticky(`,? ${YEAR}`);

const monthOf = (name: string | undefined): number | undefined => MONTHS.get(name?.toLowerCase() ?? "");
const numberOf = (digits: string | undefined): number | undefined =>
  digits === undefined ? undefined : Number(digits);
const fullYear = (short: string): number => Number(short) + (Number(short) < 50 ? 2000 : 1900);

export function weekdayOf({ year, month, day, weekday }: CalendarDate): number | undefined {
  if (year === undefined || month === undefined || day === undefined) return weekday;
  return new Date(Date.UTC(year, month - 1, day)).getUTCDay();
}

export function dateToken(text: string, start: number, end: number, date: CalendarDate): Token {
  const { year, month, day, weekday } = date;
  const days =
    month === 2 ? (year === undefined || year % 4 === 0 ? 29 : 28) : [4, 6, 9, 11].includes(month ?? 1) ? 30 : 31;
  if (month === 0 || (month ?? 1) > 12 || day === 0 || (day ?? 1) > days) return unreadableToken(text, start, end);
  const token = new Token(
    "date",
    start,
    end,
    text.slice(start, end),
    `${year ?? ""}-${month ?? ""}-${day ?? ""}${weekday ?? ""}`,
  );
  token.date = { year, month, day, weekday };
  return token;
}

/** A date that opens with a digit. `previous` is a date that it may continue, as in "October 17–23". */
export function readDigitDate(
  text: string,
  at: number,
  reader: Reader,
  previous: Token | undefined,
): Token | undefined {
  const made = (match: RegExpExecArray, date: CalendarDate): Token => dateToken(text, at, at + match[0].length, date);
  let match = matchAt(YEAR_FIRST, text, at);
  if (match)
    return made(match, { year: Number(match[1]), month: monthOf(match[4]) ?? Number(match[3]), day: Number(match[5]) });
  match = matchAt(YEAR_MONTH, text, at);
  if (match) return made(match, { year: Number(match[1]), month: Number(match[2]) });
  match = matchAt(YEAR_LAST, text, at);
  if (match) {
    const [first, second] = [Number(match[1]), Number(match[3] ?? match[5])];
    const [day, month] = reader.locale.dayFirst ? [first, second] : [second, first];
    return made(match, { year: numberOf(match[4]) ?? fullYear(match[6] ?? ""), month, day });
  }
  match = matchAt(DAY_MONTH, text, at);
  // In "Section 9 may apply", "may" is a verb.
  if (match && (match[2] !== "may" || match[3] || match[0].includes("of"))) {
    return made(match, {
      day: Number(match[1]),
      month: monthOf(match[2]),
      year: match[4] ? fullYear(match[4]) : numberOf(match[3]),
    });
  }
  match = matchAt(DAYS_BEFORE_MONTH, text, at);
  if (match && match[2] !== "may")
    return made(match, { day: Number(match[1]), month: monthOf(match[2]), year: numberOf(match[3]) });
  match =
    previous?.date?.day !== undefined && previous.date.year === undefined ? matchAt(DAY_AFTER_DATE, text, at) : null;
  return match
    ? made(match, { day: Number(match[1]), month: previous?.date?.month, year: numberOf(match[2]) })
    : undefined;
}

function withSpelledDay(text: string, start: number, end: number, month: number | undefined, day: number): Token {
  const year = matchAt(THEN_YEAR, text, end);
  return dateToken(text, start, year ? THEN_YEAR.lastIndex : end, { month, day, year: numberOf(year?.[1]) });
}

/** A date that opens with a month's name and has a day or a year. */
export function readMonthDate(text: string, at: number, wordEnd: number, reader: Reader): Token | undefined {
  let match = matchAt(MONTH_DAY, text, at);
  if (match)
    return dateToken(text, at, MONTH_DAY.lastIndex, {
      month: monthOf(match[1]),
      day: Number(match[2]),
      year: numberOf(match[3]),
    });
  match = matchAt(MONTH_YEAR, text, at);
  if (match) return dateToken(text, at, MONTH_YEAR.lastIndex, { month: monthOf(match[1]), year: Number(match[2]) });
  const day =
    text[wordEnd] === " " && !text.startsWith("may", at)
      ? readNumberWords(text, wordEnd + 1, reader.lexicon)
      : undefined;
  return day?.ordinal
    ? withSpelledDay(text, at, day.end, monthOf(text.slice(at, wordEnd)), Number(day.amount))
    : undefined;
}

/** "fourth of July 1995", given the ordinal. */
export function readOrdinalDate(text: string, ordinal: Token): Token | undefined {
  const match = matchAt(OF_MONTH, text, ordinal.end);
  return match
    ? withSpelledDay(text, ordinal.start, OF_MONTH.lastIndex, monthOf(match[1]), Number(ordinal.key))
    : undefined;
}

const CLOCK =
  /(\d\d?)(?::(\d\d)(?::(\d\d)(?:\.\d+)?)?|\.(\d\d)(?= ?[ap]\.?m))?(?: ?([ap])(?:\.m\.?|m)(?![\p{L}\d]))?/iuy;
const ZONE =
  /Z(?![\p{L}\d])|(?<=:\d\d:\d\d(?:\.\d+)?|T\d\d:\d\d)[+-]\d\d(?::?\d\d)?(?![\d:])| ?\(?((?:UTC|GMT)(?:[+−-]\d\d?(?::\d\d)?)?|[ECMP][SD]?T|CES?T|BST|IST|JST|SGT|AE[SD]T)(?![\p{L}\d])\)?/uy;
const SHARED_MERIDIEM = / ?(?:[-–]|to|and) ?(\d\d?)(?::\d\d)? ?([ap])\.?m\b/iy;

export function timeToken(
  text: string,
  start: number,
  end: number,
  minutes: number,
  seconds?: number,
  zone?: string,
): Token {
  const token = new Token("time", start, end, text.slice(start, end), `t${minutes}`);
  token.time = { minutes, seconds, zone };
  return token;
}

function zoneName(written: string): string {
  if (/^(?:Z|UTC|GMT|\+00:?(?:00)?)$/.test(written)) return "UTC";
  const [, sign, hours, minutes = "00"] = /([+−-])(\d\d?):?(\d\d)?$/.exec(written) ?? [];
  return hours ? `${sign === "+" ? "+" : "-"}${hours.padStart(2, "0")}:${minutes}` : written;
}

export function readTime(text: string, at: number): Token | undefined {
  const [written = "", hours, colonMinutes, seconds, dotMinutes, stated] = matchAt(CLOCK, text, at) ?? [];
  let end = at + written.length;
  const shared = stated ? null : matchAt(SHARED_MERIDIEM, text, end);
  const meridiem = stated ?? (shared && Number(hours) % 12 <= Number(shared[1]) % 12 ? shared[2] : undefined);
  if ((colonMinutes === undefined && !meridiem) || /\d/.test(text[end] ?? "")) return undefined;
  const [hour, minute] = [Number(hours), Number(colonMinutes ?? dotMinutes ?? 0)];
  if (hour > (meridiem ? 12 : 24) || minute > 59) return unreadableToken(text, at, end);
  const zone = matchAt(ZONE, text, end);
  if (zone) end = ZONE.lastIndex;
  const hourOfDay = meridiem ? (hour % 12) + (meridiem.toLowerCase() === "p" ? 12 : 0) : hour;
  return timeToken(
    text,
    at,
    end,
    hourOfDay * 60 + minute,
    numberOf(seconds),
    zone ? zoneName(zone[1] ?? zone[0]) : undefined,
  );
}
