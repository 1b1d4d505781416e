import { isDigit, matchAt, sticky } from "./characters.js";
import { identifierToken } from "./identifiers.js";
import { type ClockTime, numberToken, Token, unreadableToken } from "./token.js";

/** "pm", "p.m." and "p m". */
const MERIDIEM = String.raw` ?([ap])(?: ?\. ?m(?: ?\.)?| ?m|(?<=:\d\d[ap]))(?![\p{L}\d])`;
/** Opening hours may be printed as "9:0-17:0". */
const CLOCK = sticky(
  String.raw`(\d\d?)(?::(\d\d|0(?=-\d\d?:\d)|(?<=:\d\d?-\d\d?:)0)(?::(\d\d)(?:\.\d+)?)?|\.(\d\d)(?= ?[ap]\.?m))?(?:${MERIDIEM})?`,
);
const SPELLED_HOUR_ENDING = sticky(MERIDIEM);
/** In "9 to 11 am", the end of the range says which half of the day it starts in. */
const RANGE_END = / ?(?:[-–]|to|and) ?(\d\d?)(?::\d\d)? ?([ap])\.?m\b/iy;
const OFFSET = String.raw`(?<=:\d\d:\d\d(?:\.\d+)?|T\d\d:\d\d)[+-]\d\d(?::?\d\d)?(?![\d:])`;
const ZONE_NAME = String.raw`(?:UTC|GMT)(?:[+−-]\d\d?(?::\d\d)?)?|[ECMP][SD]?T|CES?T|BST|IST|JST|SGT|AE[SD]T`;
const ZONE = new RegExp(String.raw`Z(?![\p{L}\d])|${OFFSET}| ?\(?(${ZONE_NAME})(?![\p{L}\d])\)?`, "uy");
const STOPWATCH = /(\d{1,3})(?:(h) ?([0-5]?\d)m(?:in)?|m ?([0-5]?\d)s)(?![\p{L}\d])/uy;
const UNIVERSAL_TIME = /^(?:Z|UTC|GMT|\+00:?(?:00)?)$/;

export function timeToken(text: string, start: number, end: number, time: ClockTime): Token {
  const token = new Token("time", start, end, text.slice(start, end), `t${time.minutes}`);
  token.time = time;
  return token;
}

function zoneName(written: string): string {
  if (UNIVERSAL_TIME.test(written)) return "UTC";
  const [, sign, hours, minutes = "00"] = /([+−-])(\d\d?):?(\d\d)?$/.exec(written) ?? [];
  return hours ? `${sign === "+" ? "+" : "-"}${hours.padStart(2, "0")}:${minutes}` : written;
}

function hourOfDay(hour: number, meridiem: string | undefined): number {
  return meridiem ? (hour % 12) + (meridiem.toLowerCase() === "p" ? 12 : 0) : hour;
}

function meridiemOfRange(text: string, at: number, hour: number): string | undefined {
  const match = matchAt(RANGE_END, text, at);
  return match && hour % 12 <= Number(match[1]) % 12 ? match[2] : undefined;
}

function withZone(text: string, start: number, end: number, minutes: number, seconds?: number): Token {
  const match = matchAt(ZONE, text, end);
  const zone = match ? zoneName(match[1] ?? match[0]) : undefined;
  return timeToken(text, start, end + (match?.[0].length ?? 0), { minutes, seconds, zone });
}

export function readTime(text: string, at: number): Token | undefined {
  const [written = "", hours, colonMinutes, seconds, dotMinutes, stated] = matchAt(CLOCK, text, at) ?? [];
  const end = at + written.length;
  const [hour, minute] = [Number(hours), Number(colonMinutes ?? dotMinutes ?? 0)];
  const meridiem = stated ?? meridiemOfRange(text, end, hour);
  if ((colonMinutes === undefined && !meridiem) || isDigit(text.charCodeAt(end))) return undefined;
  // "33:48" is a lap time or a ratio, and must be in the evidence as it is written.
  if (!meridiem && (hour > 24 || minute > 59)) return identifierToken(at, written);
  if (meridiem && (hour > 12 || minute > 59)) return unreadableToken(text, at, end);
  return withZone(text, at, end, hourOfDay(hour, meridiem) * 60 + minute, seconds ? Number(seconds) : undefined);
}

/** "1h 52m" and "7m 40s", in the smaller unit. */
export function readStopwatch(text: string, at: number): Token | undefined {
  const [written, larger, hours, minutes, seconds] = matchAt(STOPWATCH, text, at) ?? [];
  if (!written) return undefined;
  const amount = String(Number(larger) * 60 + Number(minutes ?? seconds));
  return numberToken(text, at, at + written.length, { amount, unit: hours ? "minute" : "second" });
}

/** "Nine a.m.", given the numeral. */
export function readSpelledTime(text: string, numeral: Token): Token | undefined {
  const hour = Number(numeral.key);
  const isHour =
    Number.isInteger(hour) && hour >= 1 && hour <= 12 && !numeral.quantity?.unit && !numeral.quantity?.ordinal;
  const match = isHour ? matchAt(SPELLED_HOUR_ENDING, text, numeral.end) : null;
  return match
    ? withZone(text, numeral.start, numeral.end + match[0].length, hourOfDay(hour, match[1]) * 60)
    : undefined;
}
