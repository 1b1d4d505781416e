import { wordSet } from "../rulebook/grammar.js";
import type { Lexicon } from "../rulebook/lexicon.js";
import { matchAt, matches } from "./characters.js";

const CURRENCY_CODES = wordSet(
  "USD EUR GBP JPY CHF CAD AUD NZD CNY HKD SGD INR SEK NOK DKK PLN CZK HUF MXN BRL ZAR AED SAR KRW ILS THB IDR " +
    "MYR PHP RUB TRY NGN KES TWD VND CLP COP ARS EGP QAR KWD RON ISK PKR UAH BDT LKR BHD OMR JOD GHS TZS UGX KZT " +
    "BGN RSD UYU XOF XAF",
);
/** These are no English words, so they can be read in lower case too. */
const UNMISTAKABLE_CODES = wordSet("USD EUR GBP JPY CHF AUD NZD CNY HKD SGD INR MXN RMB RS RS.");
const CURRENCY_SYMBOL = /^\p{Sc}$/u;

/** The codes and units that a bare symbol or word can stand for. */
const FAMILIES: Readonly<Record<string, ReadonlySet<string>>> = {
  $: wordSet("USD CAD AUD NZD HKD SGD MXN TWD"),
  "¥": wordSet("JPY CNY"),
  "₡": wordSet("CRC"),
  "₾": wordSet("GEL"),
  "₭": wordSet("LAK"),
  "₱": wordSet("PHP"),
  "฿": wordSet("THB"),
  pound: wordSet("GBP lb"),
  peso: wordSet("MXN CLP COP ARS PHP UYU"),
  lira: wordSet("TRY"),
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
  "₺": "TRY",
  "₴": "UAH",
  "₦": "NGN",
  "₫": "VND",
  "¢": "cent",
  RMB: "CNY",
  RS: "INR",
  "RS.": "INR",
  "CN¥": "CNY",
  "JP¥": "JPY",
  "GB£": "GBP",
  CAN$: "CAD",
  CDN$: "CAD",
  SG$: "SGD",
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
  return (
    unit !== undefined && (unit.length > 2 ? CURRENCY_CODES.has(unit) : unit === "$" || CURRENCY_SYMBOL.test(unit))
  );
}

const isInFamily = (family: string, unit: string): boolean =>
  Object.hasOwn(FAMILIES, family) && FAMILIES[family]?.has(unit) === true;

export function sameUnit(a: string | undefined, b: string | undefined): boolean {
  if (a === b) return true;
  return a !== undefined && b !== undefined && (isInFamily(a, b) || isInFamily(b, a));
}

/** The currency that a symbol or code beside an amount stands for: "€", "US$", "CHF" or "USD $". */
export function currencyOf(written: string): string | undefined {
  if (written === "$") return written;
  const compact = written.replaceAll(" ", "").toUpperCase();
  const isAllLetters = /^[A-Z.]+$/.test(compact);
  if (isAllLetters && written.trim() !== compact && !UNMISTAKABLE_CODES.has(compact)) return undefined;
  if (Object.hasOwn(SYMBOLS, compact)) return SYMBOLS[compact];
  if (CURRENCY_SYMBOL.test(compact)) return compact;
  const [code, rest] = [compact.slice(0, 3), compact.slice(3)];
  return CURRENCY_CODES.has(code) && (rest === "" || CURRENCY_SYMBOL.test(rest)) ? code : undefined;
}

/** The canonical name of a unit as a header, a config or a cell spells it. */
export function unitNamed(written: string, lexicon: Lexicon): string | undefined {
  if (written === "%") return written;
  const listed = lexicon.units.get(written) ?? lexicon.units.get(written.toLowerCase());
  return listed ?? (MAY_BE_CURRENCY.test(written) ? currencyOf(written) : undefined);
}

const MAY_BE_CURRENCY = /^ ?[A-Z]{3} ?$|\p{Sc}/u;
const UNIT_NAME = String.raw`[\p{L}µ]{1,30}[23²³]?`;
/** The gap after the amount, then up to three words. */
const UNIT_WORDS = new RegExp(
  String.raw`((?:\+(?= ))?[ -]?)((?:° ?)?${UNIT_NAME}(?:/${UNIT_NAME}){0,4}|[%°×‰]|\p{Sc}(?! ?\d))(?![\p{L}\d])` +
    String.raw`(?:([ -]\p{L}+)([ -]\p{L}+)?)?`,
  "uy",
);
/** "5G" is a network, "a 2025 W-2" a form, and "three second-floor doors" take no time. */
const NO_UNIT = /G(?![A-Za-z])| [A-Z]-\d| second-[a-z]/y;
/** "45p" is in pence, and "720p" is not. */
const PENCE = /(?<=(?<![\d.])\d\d?(?:\.\d+)?)p(?![\p{L}\d])/uy;
const PERIODS = wordSet("hour day week month quarter year");

/** "mg/dL" is one unit, while "mg/day" is read like "mg per day". */
export function compoundUnit(written: string, lexicon: Lexicon): string | undefined {
  if (!written.includes("/")) return undefined;
  const parts = written.split("/").map((part, at) => (at > 0 && part === "s" ? "second" : unitNamed(part, lexicon)));
  const isOneUnit = parts.every((part, at) => part !== undefined && (at === 0 || !PERIODS.has(part)));
  return isOneUnit ? parts.join("/") : undefined;
}

/** Reads the unit that follows an amount, preferring the longest spelling: "percentage points" over "percentage". */
export function readUnit(text: string, at: number, lexicon: Lexicon): { unit: string; end: number } | undefined {
  if (text[at] === "p" && matches(PENCE, text, at)) return { unit: "penny", end: at + 1 };
  const match = matchAt(UNIT_WORDS, text, at);
  if (!match || matches(NO_UNIT, text, at)) return undefined;
  const [whole, gap = "", first = "", second, third] = match;
  const mayRespell = /[-°]/.test(whole);
  const spellings = [third && first + second + third, second && first + second, first];
  if (first.includes("/")) spellings.push(first.slice(0, first.indexOf("/")));
  for (const written of spellings) {
    if (!written) continue;
    const spelling = mayRespell ? written.replaceAll("-", " ").replace("° ", "°") : written;
    const unit = unitNamed(spelling, lexicon) ?? compoundUnit(spelling, lexicon);
    if (unit) return { unit, end: at + gap.length + written.length };
  }
  return undefined;
}
