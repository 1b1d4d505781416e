import { wordSet } from "../rulebook/grammar.js";
import type { Lexicon } from "../rulebook/lexicon.js";
import { matchAt } from "./token.js";

const CURRENCY_CODES = wordSet(
  "USD EUR GBP JPY CHF CAD AUD NZD CNY HKD SGD INR SEK NOK DKK PLN CZK HUF MXN BRL ZAR AED SAR KRW ILS THB IDR " +
    "MYR PHP RUB TRY NGN KES TWD VND CLP COP ARS EGP QAR KWD RON ISK PKR",
);

/** A bare "$" or "¥" stands for a family of currencies. */
const FAMILIES: Readonly<Record<string, ReadonlySet<string>>> = {
  $: wordSet("USD CAD AUD NZD HKD SGD MXN TWD"),
  "¥": wordSet("JPY CNY"),
  pound: wordSet("GBP lb"),
  franc: wordSet("CHF"),
  degree: wordSet("°C °F"),
};

const SYMBOLS: Readonly<Record<string, string>> = {
  "€": "EUR",
  "£": "GBP",
  "₹": "INR",
  "₩": "KRW",
  "₪": "ILS",
  "₽": "RUB",
  "¢": "cent",
  US$: "USD",
  "U.S$": "USD",
  "U.S.$": "USD",
  C$: "CAD",
  CA$: "CAD",
  A$: "AUD",
  AU$: "AUD",
  NZ$: "NZD",
  HK$: "HKD",
  S$: "SGD",
  R$: "BRL",
  MX$: "MXN",
  MEX$: "MXN",
  NT$: "TWD",
};

export function isCurrency(unit: string | undefined): boolean {
  return unit !== undefined && (CURRENCY_CODES.has(unit) || /^\p{Sc}$/u.test(unit));
}

export function sameUnit(a: string | undefined, b: string | undefined): boolean {
  if (a === b) return true;
  if (a === undefined || b === undefined) return false;
  return Boolean(
    (Object.hasOwn(FAMILIES, a) && FAMILIES[a]?.has(b)) || (Object.hasOwn(FAMILIES, b) && FAMILIES[b]?.has(a)),
  );
}

/** The currency that a symbol or code before an amount stands for. */
export function currencyOf(written: string): string | undefined {
  const compact = written.replaceAll(" ", "").toUpperCase();
  if (Object.hasOwn(SYMBOLS, compact)) return SYMBOLS[compact];
  const code = compact.slice(0, 3);
  if (CURRENCY_CODES.has(code) && (compact.length === 4 ? !/\w$/.test(compact) : written.trim() === code)) return code;
  return /^\p{Sc}$/u.test(compact) ? compact : undefined;
}

/** The canonical name of a unit as a header, a config or a cell spells it. */
export function unitNamed(written: string, lexicon: Lexicon): string | undefined {
  if (written === "%") return written;
  return lexicon.units.get(written) ?? lexicon.units.get(written.toLowerCase()) ?? currencyOf(written);
}

const UNIT_WORDS =
  /((?:\+(?= ))?[ -]?)((?:° ?)?[\p{L}µ]+[23²³]?(?:\/[\p{L}µ]+[23²³]?)*|[%°×‰]|\p{Sc}(?! ?\d))(?![\p{L}\d])(?:([ -]\p{L}+)([ -]\p{L}+)?)?/uy;

/** Reads the unit that follows an amount, preferring the longest spelling: "percentage points" over "percentage". */
export function readUnit(text: string, at: number, lexicon: Lexicon): { unit: string; end: number } | undefined {
  const match = matchAt(UNIT_WORDS, text, at);
  if (!match) return undefined;
  const [, space = "", first = "", second = "", third = ""] = match;
  for (const written of third
    ? [first + second + third, first + second, first]
    : second
      ? [first + second, first]
      : [first]) {
    const spelling = written.replaceAll("-", " ").replace("° ", "°");
    const unit = unitNamed(spelling, lexicon) ?? compoundUnit(spelling, lexicon);
    if (unit) return { unit, end: at + space.length + written.length };
  }
  const slash = first.indexOf("/");
  const unit = slash > 0 ? unitNamed(first.slice(0, slash), lexicon) : undefined;
  return unit ? { unit, end: at + space.length + slash } : undefined;
}

const PERIODS = wordSet("hour day week month quarter year");

/** "mg/dL" is one unit, while "mg/day" is read like "mg per day". */
export function compoundUnit(written: string, lexicon: Lexicon): string | undefined {
  if (!written.includes("/")) return undefined;
  const parts = written.split("/").map((part) => unitNamed(part, lexicon));
  return parts.every((part, at) => part !== undefined && (at === 0 || !PERIODS.has(part)))
    ? parts.join("/")
    : undefined;
}
