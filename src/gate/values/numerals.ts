import { isCapital, isDigit, matchAt, matchEnd, matches, sticky } from "./characters.js";
import { type Decimal, decimal, fraction, negate, power, shift } from "./decimal.js";
import { readNumberWords } from "./number-words.js";
import { numberToken, type Reader, type Token, unreadableToken } from "./token.js";
import { currencyOf, isCurrency, readUnit, sameUnit } from "./units.js";

const EXPONENT = String.raw`(?:[eE]([+-]?\d{1,2})(?![\p{L}\d]))?`;
const POINT_GROUPS = [
  String.raw`\d{1,3}(?:,\d{3})+`,
  String.raw`\d{1,2}(?:,\d\d)+,\d{3}`,
  String.raw`\d{1,3}(?:(?:[ '’\u00a0\u2009\u202f]\d{3}){2,}|['’\u2009\u202f]\d{3})`,
].join("|");
const POINT_NUMERAL = new RegExp(String.raw`((?:${POINT_GROUPS})(?!\d)|\d*)(?:\.(\d+))?${EXPONENT}`, "uy");
const COMMA_NUMERAL = new RegExp(
  String.raw`(\d{1,3}(?:[. '’\u00a0\u2009\u202f]\d{3})+(?!\d)|\d*)(?:,(\d+))?${EXPONENT}`,
  "uy",
);
/** More digits, a power or a fraction straight after a numeral make it some other number. */
const NUMERAL_GOES_ON =
  /(?:[.,]\d|\^[-+]*\d| ?[x×] ?10\^| ?[\u00bc-\u00be\u2150-\u215e]|[\p{No}\p{Nd}]| and a (?:half|third|quarter)| +\d\/\d(?![\d/])|\u2044\d)[\p{N}.,^/-]*(?<![.,])/uy;
const ENDS = String.raw`(?![\p{N}^/]|[.,]\d)`;
const RAISED = /( ?[x×] ?10)?\^([-+]?\d\d?)(?![\p{N}^]|[.,/]\d)/uy;
const SUPERSCRIPT = /( ?[x×] ?10)?(⁻?[⁰¹²³⁴-⁹]{1,2})(?![\p{N}])/uy;
const OVER = new RegExp(String.raw`[/\u2044]([1-9]\d{0,2})${ENDS}`, "uy");
const AND_A_FRACTION = new RegExp(
  String.raw`(?: +|-)(\d\d?)[/\u2044](\d\d?)${ENDS}| ?([\u00bc-\u00be\u2150-\u215e])| and a (half|third|quarter)\b`,
  "uy",
);
const DENOMINATORS: Readonly<Record<string, string>> = { half: "2", third: "3", quarter: "4" };
/** Other pairs are scores, dates or blood pressures as often as not: "4/5", "11/20", "120/80". */
const USUAL_DENOMINATORS = new Set(["2", "3", "4", "8", "16", "32", "64"]);
const ORDINAL_ENDING = sticky(String.raw`(?:st|nd|rd|th)(?![\p{L}\d])`);
const SCALE_WORD = sticky(
  String.raw`(?:[ -]?| (?:of )?an? )(hundred|thousand|million|billion|trillion|lakh|crore|mn|mln|mio|mil|bn|bln|bil|tn)(?:(?<=lakh|crore)s)?(?![\p{L}\d])`,
);
const OF_AN_HOUR = sticky(String.raw`(?: (?:of )?an |[ -])hour(?![\p{L}\d])`);
const SCALE_LETTER = /( ?)(MM|mm|[kKmMbBT])(?![\p{L}\d/²³&-])/uy;
/** "MSEK" and "kEUR", as Nordic and German accounts write them. */
const SCALED_CODE = / ?([MkK])(?=([A-Z]{3})(?!\p{L}))/uy;
const EXPONENTS: ReadonlyMap<string, number> = new Map(
  Object.entries({
    2: "hundred",
    3: "thousand k",
    5: "lakh",
    6: "million m mm mn mln mio mil",
    7: "crore",
    9: "billion b bn bln bil",
    12: "trillion t tn",
  }).flatMap(([exponent, words]) => words.split(" ").map((word) => [word, Number(exponent)] as const)),
);
/** An optional sign, the currency, then an optional minus or accountant's bracket. */
const BEFORE_AMOUNT =
  /([-−–+])?((?:[A-Za-z.]{1,4})?\p{Sc}|(?:us|hk|nz|u\.s\.?|US|HK|NZ|U\.S\.?|c|C) \$|[A-Za-z]{3}(?: \p{Sc})?|[Rr][Ss]\.?) ?([-−(]?)(?=\.?\d)/uy;
/** Contracts say a number twice: "ninety (90) days". */
const RESTATED = / \(\$?([\d,.]+)(%?)\)/y;
const MID_WORD = /(?<=[\p{L}\d])[\p{L}_]/uy;
/** No fraction, scale or unit can follow, so none is looked for. */
const ENDS_PHRASE = /[.,;:)]?$|[.,;:)] /y;
const WHOLE = /^\d+$/;
const DOZEN = sticky(String.raw` ?(?:dozens?|doz|dzs?)(?![\p{L}\d])`);
const LONGEST_NUMERAL = 100;
const LONGEST_BASE = 12;

/** What comes before the digits: where the value starts, and any currency, minus sign and scale. */
export interface Lead {
  readonly start: number;
  readonly currency?: string | undefined;
  readonly negative?: boolean;
  readonly exponent?: number | undefined;
}

interface Amount {
  readonly amount: Decimal;
  readonly end: number;
}

export function exponentOf(word: string): number | undefined {
  return EXPONENTS.get(word);
}

const scaleOf = (word: string, end: number) => ({ exponent: exponentOf(word.toLowerCase()) ?? 0, end });

function readScaledCode(text: string, at: number): { exponent: number; end: number } | undefined {
  const match = matchAt(SCALED_CODE, text, at);
  return match && isCurrency(match[2]) ? scaleOf(match[1] ?? "", at + match[0].length) : undefined;
}

/** Without a currency, "5m" is metres and "5 B" may be anything. */
function readScale(text: string, at: number, isMoney: boolean): { exponent: number; end: number } | undefined {
  const word = matchAt(SCALE_WORD, text, at);
  if (word) return scaleOf(word[1] ?? "", SCALE_WORD.lastIndex);
  const match = matchAt(SCALE_LETTER, text, at);
  if (!match) return readScaledCode(text, at);
  const [written, space, letter = ""] = match;
  const isScale = isMoney || letter === "k" || (space === "" && /^(?:K|MM?)$/.test(letter));
  return isScale ? scaleOf(letter, at + written.length) : undefined;
}

/** What a unit after "$5" makes of it: `$5 CAD` is one amount, `€5 USD` and `$5%` are none, `$5 days` is $5. */
function unitAfterCurrency(currency: string, unit: string): { unit: string } | "conflict" | undefined {
  if (unit === "%" || unit === "cent") return "conflict";
  if (unit === "$") return { unit: currency };
  if (!isCurrency(unit)) return undefined;
  return currency === "$" || sameUnit(currency, unit) ? { unit } : "conflict";
}

function quantityToken(text: string, lead: Lead, { amount, end }: Amount, scale = 0, unit = lead.currency): Token {
  const exponent = scale + (lead.exponent ?? 0);
  const scaled = shift(amount, exponent);
  return numberToken(text, lead.start, end, { amount: lead.negative ? negate(scaled) : scaled, unit, scale: exponent });
}

function withScaleAndUnit(text: string, lead: Lead, { amount, end: from }: Amount, reader: Reader): Token | undefined {
  const scale = readScale(text, from, lead.currency !== undefined);
  const counted = { amount, end: scale?.end ?? from };
  // "3 million and a half".
  const mixed =
    scale && text.startsWith(" and ", counted.end) && WHOLE.test(amount) ? readMixed(text, counted) : undefined;
  const afterScale = (mixed ?? counted).end;
  const overrun = scale && matchEnd(NUMERAL_GOES_ON, text, afterScale);
  if (overrun) return unreadableToken(text, lead.start, overrun);
  const written = readUnit(text, afterScale, reader.lexicon);
  const taken = written && lead.currency ? unitAfterCurrency(lead.currency, written.unit) : written;
  const end = taken && written ? written.end : afterScale;
  if (taken === "conflict") return unreadableToken(text, lead.start, end);
  if (matches(MID_WORD, text, end)) return undefined;
  return quantityToken(text, lead, { amount: (mixed ?? counted).amount, end }, scale?.exponent, taken?.unit);
}

/** "2^10", "10⁶" and "4.5 × 10^9". */
function readRaised(text: string, { amount, end }: Amount): Amount | undefined {
  const printed = matchAt(SUPERSCRIPT, text, end);
  // On any other number, a raised digit is as likely a footnote.
  const match = printed && (printed[1] || amount === "10") ? printed : matchAt(RAISED, text, end);
  if (!match || amount === "0" || amount.length > LONGEST_BASE) return undefined;
  const [written, timesTen, exponent] = match;
  return {
    amount: (timesTen ? shift : power)(amount, Number(exponent?.normalize("NFKC").replace("−", "-"))),
    end: end + written.length,
  };
}

/** "2 1/4", "2¼" and "2 and a quarter", given the whole number. */
function readMixed(text: string, { amount, end }: Amount): Amount | undefined {
  const match = matchAt(AND_A_FRACTION, text, end);
  if (!match) return undefined;
  const [written, top = "1", bottom, sign, word = ""] = match;
  const parts = sign ? sign.normalize("NFKC").split("\u2044") : [top, bottom ?? DENOMINATORS[word]];
  const [numerator = 0n, denominator = 0n] = parts.map((part) => BigInt(part ?? 0));
  const isScore = denominator > 9n && !USUAL_DENOMINATORS.has(String(denominator));
  if (numerator === 0n || numerator >= denominator || isScore) return undefined;
  return { amount: fraction(BigInt(amount) * denominator + numerator, denominator), end: end + written.length };
}

/** "3 dozen", given the 3. */
function readDozens(text: string, { amount, end }: Amount): Amount | undefined {
  const last = matchEnd(DOZEN, text, end);
  return last === undefined ? undefined : { amount: String(BigInt(amount) * 12n), end: last };
}

/** "3/4", given the numerator. */
function readSlashed(text: string, { amount, end }: Amount, lead: Lead): Amount | undefined {
  const [written, denominator = ""] = matchAt(OVER, text, end) ?? [];
  if (!written || amount === "0" || text[lead.start - 1] === "/" || lead.currency) return undefined;
  const isUsual = USUAL_DENOMINATORS.has(denominator) && (Number(amount) % 2 === 1 || denominator === "3");
  const isFraction = lead.negative || written[0] !== "/" || (isUsual && Number(amount) < Number(denominator));
  return isFraction ? { amount: fraction(BigInt(amount), BigInt(denominator)), end: end + written.length } : undefined;
}

/** Reads digits with their scale and unit. Undefined when letters make them an identifier. */
export function readNumeral(text: string, at: number, lead: Lead, reader: Reader): Token | undefined {
  const match = matchAt(reader.locale.decimalComma ? COMMA_NUMERAL : POINT_NUMERAL, text, at);
  if (!match?.[0]) return undefined;
  const [written, whole = "", places, exponent = 0] = match;
  if (written.length > LONGEST_NUMERAL) return unreadableToken(text, lead.start, at + written.length);
  const digits = whole.length > 3 ? whole.replace(/\D/g, "") : whole;
  const plain = { amount: decimal(digits, places, Number(exponent)), end: at + written.length };
  if (matches(ENDS_PHRASE, text, plain.end)) return quantityToken(text, lead, plain);
  const isWhole = written === whole;
  if (isWhole && lead.start === at && matches(ORDINAL_ENDING, text, plain.end)) {
    return numberToken(text, at, plain.end + 2, { amount: plain.amount, ordinal: true });
  }
  const counted = isWhole
    ? (readMixed(text, plain) ?? readSlashed(text, plain, lead) ?? readDozens(text, plain))
    : undefined;
  const footnote = lead.currency && matchAt(SUPERSCRIPT, text, plain.end);
  const noted = footnote && !footnote[1] ? { ...plain, end: plain.end + footnote[0].length } : undefined;
  const read = counted ?? noted ?? readRaised(text, plain) ?? plain;
  const overrun = matchEnd(NUMERAL_GOES_ON, text, read.end);
  if (overrun) return unreadableToken(text, lead.start, Math.max(read.end, overrun));
  return withScaleAndUnit(text, lead, read, reader);
}

/** A fraction that is one character, such as "½". */
export function readFractionSign(text: string, at: number, reader: Reader): Token | undefined {
  const read = readMixed(text, { amount: "0", end: at });
  return read && withScaleAndUnit(text, { start: at }, read, reader);
}

/** An amount that opens with its currency. */
export function readMoney(text: string, start: number, reader: Reader): Token | undefined {
  const scaled = isCapital(text.charCodeAt(start + 1)) ? readScaledCode(text, start) : undefined;
  const at = scaled?.end ?? start;
  const [written = "", sign = "+", symbol, inner] = matchAt(BEFORE_AMOUNT, text, at) ?? [];
  const currency = symbol && currencyOf(symbol);
  if (!currency) return undefined;
  const lead = { start, currency, negative: sign !== "+" || inner !== "", exponent: scaled?.exponent };
  const token = readNumeral(text, at + written.length, lead, reader);
  if (token && inner === "(" && text[token.end] === ")") token.end++;
  return token;
}

/** An amount that opens with a sign, a decimal point or a currency symbol. */
export function readSigned(text: string, start: number, reader: Reader): Token | undefined {
  const hasSign = "-−–+".includes(text[start] ?? "");
  const at = hasSign ? start + 1 : start;
  const isNumeral = isDigit(text.charCodeAt(text[at] === "." ? at + 1 : at));
  if (!isNumeral) return text[start] === "." ? undefined : readMoney(text, start, reader);
  return readNumeral(text, at, { start, negative: hasSign && text[start] !== "+" }, reader);
}

export function readSpelledNumeral(text: string, start: number, reader: Reader): Token | undefined {
  const spelled = readNumberWords(text, start, reader.lexicon);
  if (!spelled) return undefined;
  const { amount, ordinal, end } = spelled;
  if (amount === undefined) return unreadableToken(text, start, end);
  if (ordinal) return numberToken(text, start, end, { amount, ordinal });
  const [restated = "", digits = "", percent] = matchAt(RESTATED, text, end) ?? [];
  const last = digits.replaceAll(",", "") === amount ? end + restated.length : end;
  if (percent && last > end) return numberToken(text, start, last, { amount, unit: "%" });
  return withScaleAndUnit(text, { start }, { amount, end: last }, reader);
}

/** "Half a million", "quarter million" or "half an hour", given the first word's amount. Alone, that word is no value. */
export function readShareOfScale(text: string, start: number, share: Amount, reader: Reader): Token | undefined {
  const end = matchEnd(OF_AN_HOUR, text, share.end);
  if (end) return numberToken(text, start, end, { amount: share.amount, unit: "hour" });
  return matches(SCALE_WORD, text, share.end) ? withScaleAndUnit(text, { start }, share, reader) : undefined;
}
