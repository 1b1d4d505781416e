/** Whether a stated date or time is a source's, where either may leave out what its reader knows. */
import { dateAgrees, dateOf, timeAgrees } from "../values/compare.js";
import { WEEKDAYS } from "../values/dates.js";
import type { CalendarDate, ClockTime, Token } from "../values/token.js";
import { isElliptical } from "./amounts.js";
import type { Said } from "./contract.js";

const HOUR = 60;
const DAY = 24 * HOUR;
const MONTHS_IN_YEAR = 12;
const BARE_TIME = /^([01]?\d|2[0-4])(?:\.([0-5]\d))?$/;
const QUARTER = /^q[1-4]$/;
const OPEN_TIME = /^(?:[1-9]|1[0-2]):\d\d$/;

/** The time that a token gives or, like the "9" of "at 9", may give. Written so, it does not say which half of the day. */
function clockOf(token: Token, around: readonly Token[]): { time: ClockTime; isOpen: boolean } | undefined {
  if (token.time) return { time: token.time, isOpen: OPEN_TIME.test(token.text) };
  const [, hour, minutes = 0] =
    (isElliptical(token, around) && BARE_TIME.exec(/\d/.test(token.text) ? token.text : token.key)) || [];
  const time = { minutes: Number(hour) * HOUR + Number(minutes) };
  return hour === undefined ? undefined : { time, isOpen: time.minutes < DAY / 2 + HOUR };
}

function isTime({ tokens, context }: Said, source: Token, around: readonly Token[]): boolean {
  const stated = tokens[0] as Token;
  const { unit, amount } = stated.quantity ?? {};
  // A gap of "0:14" is 14 seconds, and a wait of "1:30" 90 minutes.
  if (unit === "second" || unit === "minute")
    return /^\d\d?:\d\d$/.test(source.text) && Number(amount) === source.time?.minutes;
  const [own, theirs] = [clockOf(stated, context), clockOf(source, around)];
  if (!own || !theirs) return false;
  const turn = own.isOpen || theirs.isOpen ? DAY / 2 : DAY;
  const onDial = ({ time }: typeof own): ClockTime => ({ ...time, minutes: time.minutes % turn });
  return timeAgrees(onDial(own), onDial(theirs), () => false);
}

/** "The 12th", and a number that ends its phrase, may be a day of the month. */
function dayOf(token: Token, around: readonly Token[]): CalendarDate | undefined {
  const mayBeDay = token.quantity?.ordinal || (/^\d\d?$/.test(token.text) && isElliptical(token, around));
  return mayBeDay ? { day: Number(token.key) } : undefined;
}

/** "Monday to Friday" has Wednesday in it, and "Jul-Sep" August. */
function spans(stated: CalendarDate, source: Token, around: readonly Token[]): boolean {
  const at = around.indexOf(source);
  const [first, link, last] = [source.date, around[at + 1]?.key, around[at + 2]?.date];
  const part = stated.weekday === undefined ? "month" : "weekday";
  const isOnlyPart = Object.entries(stated).every(([key, value]) => key === part || value === undefined);
  const [from, to, own] = [first?.[part], last?.[part], stated[part]];
  if (!isOnlyPart || from === undefined || to === undefined || own === undefined) return false;
  const turn = part === "month" ? MONTHS_IN_YEAR : WEEKDAYS.length;
  return /^(?:[-–]|to|through)$/.test(link ?? "") && (own - from + turn) % turn <= (to - from + turn) % turn;
}

function isDate({ tokens }: Said, source: Token, around: readonly Token[], year: number | undefined): boolean {
  const stated = tokens[0] as Token;
  const own = dateOf(stated) ?? (stated.quantity?.ordinal ? { day: Number(stated.key) } : undefined);
  const theirs = source.date ?? dayOf(source, around);
  if (!own || !theirs) return false;
  // A day with no month is in one that its sentence names.
  const months = theirs.month || !theirs.day ? [] : around.map(({ date }) => date?.month);
  const isIn = (month: number | undefined): boolean => dateAgrees(own, { ...theirs, month, year: theirs.year ?? year });
  return [theirs.month, ...months].some(isIn) || spans(own, source, around);
}

/** `around` is the source's sentence, and `year` the one that its passage speaks of. */
export function isMoment(said: Said, source: Token, around: readonly Token[], year?: number): boolean {
  const stated = said.tokens[0] as Token;
  // A name such as "Jun" may be read as a date in the draft alone.
  if (stated.date && source.word) return stated.text === source.text;
  if (QUARTER.test(stated.key)) return stated.key === `q${Math.ceil((source.date?.month ?? 0) / 3)}`;
  if (stated.time || source.time) return isTime(said, source, around);
  return (stated.date ?? source.date) !== undefined && isDate(said, source, around, year);
}
