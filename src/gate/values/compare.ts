import { weekdayOf } from "./dates.js";
import { compareDecimals } from "./decimal.js";
import type { CalendarDate, ClockTime, Token } from "./token.js";

export type Value = Partial<Pick<Token, "quantity" | "date" | "time">>;

/** A bare four-digit number that may be a year. */
export function yearOf(token: Token): number | undefined {
  return token.quantity &&
    !token.quantity.unit &&
    token.text.length === "2000".length &&
    /^(?:1[89]|20)\d\d$/.test(token.text)
    ? Number(token.text)
    : undefined;
}

export function dateOf(token: Token): CalendarDate | undefined {
  if (token.date) return token.date;
  const year = yearOf(token);
  return year === undefined ? undefined : { year };
}

/** A draft may leave a part of a date out, but may not add one. */
export function dateAgrees(stated: CalendarDate, source: CalendarDate): boolean {
  return (
    (stated.year === undefined || stated.year === source.year) &&
    (stated.month === undefined || stated.month === source.month) &&
    (stated.day === undefined || stated.day === source.day) &&
    (stated.weekday === undefined || stated.weekday === weekdayOf(source))
  );
}

/** `knownZone` says whether the evidence names the stated zone somewhere else, as a `tz` field does. */
export function timeAgrees(stated: ClockTime, source: ClockTime, knownZone: (zone: string) => boolean): boolean {
  if (stated.minutes !== source.minutes || (stated.seconds !== undefined && stated.seconds !== (source.seconds ?? 0)))
    return false;
  return stated.zone === undefined || stated.zone === source.zone || (source.zone !== "UTC" && knownZone(stated.zone));
}

/** Negative when `a` is smaller or earlier; undefined when the two cannot be put in order. */
export function compareValues(a: Value | undefined, b: Value): number | undefined {
  if (a?.quantity && b.quantity) return compareDecimals(a.quantity.amount, b.quantity.amount);
  const [first, second] = [a?.date, b.date];
  if (!(first && second) && !(a?.time && b.time)) return undefined;
  const differ = (x: number | undefined, y: number | undefined): number =>
    x === undefined || y === undefined ? 0 : Math.sign(x - y);
  return (
    differ(first?.year, second?.year) ||
    differ(first?.month, second?.month) ||
    differ(first?.day, second?.day) ||
    differ(a?.time?.minutes, b.time?.minutes)
  );
}
