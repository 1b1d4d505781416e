/** Exact respellings of what a system stores as a person says it. None of them changes a value. */
import type { Cell } from "../contract.js";
import { wordSet } from "../rulebook/grammar.js";
import { dateToken } from "../values/dates.js";
import { type Decimal, fromNumber, shift } from "../values/decimal.js";
import { identifierToken } from "../values/identifiers.js";
import { timeToken } from "../values/times.js";
import type { Quantity, Token } from "../values/token.js";
import { isCurrency } from "../values/units.js";

/** By ISO 4217. Every other currency has two places. */
const NO_PLACES = wordSet("JPY KRW VND CLP ISK UGX XOF XAF");
const THREE_PLACES = wordSet("KWD BHD OMR JOD");
/** Seconds or milliseconds since 1970, for the years 2001 to 2065. */
const EPOCH = /^([12]\d{9})(?:\d{3}|\.\d+)?$/;
const COMPACT_DATE = /^((?:19|20)\d\d)(0[1-9]|1[0-2])([0-3]\d)$/;
/** A double holds 15 digits for sure. Noise shows as a run of zeros or nines past the digits that were meant. */
const NOISY = /\.\d*?(?:0{6,}|9{6,})\d{1,3}$/;
const SURE_DIGITS = 15;

interface Respelled {
  readonly kind: "value";
  readonly truth: true;
  readonly tokens: readonly Token[];
}

/** `minorUnit` is what the column's name calls it, for when no currency is given. */
export function inMajorUnits(written: Quantity, currency: string | undefined, minorUnit: string | undefined): Quantity {
  const named = [currency, minorUnit].find(isCurrency);
  const places = NO_PLACES.has(named ?? "") ? 0 : THREE_PLACES.has(named ?? "") ? 3 : 2;
  return {
    amount: shift(written.amount, -places),
    unit: named ?? (minorUnit === "penny" ? "GBP" : undefined),
    written: written.amount,
  };
}

export function withoutNoise(value: number): Decimal {
  const text = fromNumber(value);
  return text.length > SURE_DIGITS && NOISY.test(text) ? fromNumber(Number(value.toPrecision(SURE_DIGITS))) : text;
}

export function readEpoch(cell: Cell | undefined): Respelled | undefined {
  const text = String(cell);
  const [, year, month, day] = (COMPACT_DATE.exec(text) ?? []).map(Number);
  if (year)
    return {
      kind: "value",
      truth: true,
      tokens: [dateToken(text, 0, text.length, { year, month, day }), identifierToken(0, text)],
    };
  const seconds = EPOCH.exec(text)?.[1];
  if (!seconds) return undefined;
  const moment = new Date(Number(seconds) * 1000);
  const date = { year: moment.getUTCFullYear(), month: moment.getUTCMonth() + 1, day: moment.getUTCDate() };
  const time = {
    minutes: moment.getUTCHours() * 60 + moment.getUTCMinutes(),
    seconds: moment.getUTCSeconds(),
    zone: "UTC",
  };
  return {
    kind: "value",
    truth: true,
    tokens: [dateToken(text, 0, text.length, date), identifierToken(0, text), timeToken(text, 0, text.length, time)],
  };
}

/** `exp_month: 9` with `exp_year: 2029` is September 2029, or 09/29. */
export function readMonthAndYear(month: Cell | undefined, year: Cell | undefined): Respelled | undefined {
  if (year === undefined || !/^(?:0?[1-9]|1[0-2])$/.test(String(month))) return undefined;
  const short = `${String(month).padStart(2, "0")}/${String(year).slice(2)}`;
  const date = dateToken(short, 0, short.length, { year: Number(year), month: Number(month) });
  return { kind: "value", truth: true, tokens: [date, identifierToken(0, short)] };
}
