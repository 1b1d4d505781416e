import { type Decimal, decimal, negate, shift } from "./decimal.js";
import { readNumberWords } from "./number-words.js";
import { matchAt, numberToken, type Reader, type Token, unreadableToken } from "./token.js";
import { isCurrency, readUnit } from "./units.js";

const POINT_NUMERAL =
  /(\d{1,3}(?:,\d{3})+(?!\d)|\d{1,2}(?:,\d\d)+,\d{3}(?!\d)|\d{1,3}(?:(?:[ '’]\d{3}){2,}|['’\u202f]\d{3})(?!\d)|\d*)(?:\.(\d+))?(?:[eE]([+-]?\d{1,2})(?![\p{L}\d]))?/uy;
const COMMA_NUMERAL = /(\d{1,3}(?:[. \u202f'’]\d{3})+(?!\d)|\d*)(?:,(\d+))?(?:[eE]([+-]?\d{1,2})(?![\p{L}\d]))?/uy;
/** More digits, a power or a fraction straight after a numeral make it some other number. */
const NUMERAL_GOES_ON =
  /(?:[.,]\d|\^[-+]*\d|[x×]10\^| ?[\u00bc-\u00be\u2150-\u215e]|[\p{No}\p{Nd}]| and a (?:half|third|quarter)| \d\/\d(?![\d/]))[\p{N}.,^/-]*(?<![.,])/uy;
const ORDINAL_ENDING = /(?:st|nd|rd|th)(?![\p{L}\d])/iuy;
const SCALE_WORD = /[ -]?(hundred|thousand|million|billion|trillion|lakh|crore|mn|mln|bn|tn)(?![\p{L}\d])/iuy;
const SCALE_LETTER = /( ?)(MM|mm|[kKmMbBT])(?![\p{L}\d/²³&-])/uy;
const EXPONENTS: Readonly<Record<string, number>> = {
  hundred: 2,
  thousand: 3,
  k: 3,
  lakh: 5,
  million: 6,
  m: 6,
  mm: 6,
  mn: 6,
  mln: 6,
  crore: 7,
  billion: 9,
  b: 9,
  bn: 9,
  trillion: 12,
  t: 12,
  tn: 12,
};
const RESTATED = / \(\$?([\d,.]+)(%?)\)/y;
const LONGEST_NUMERAL = 100;

export function exponentOf(word: string): number | undefined {
  return Object.hasOwn(EXPONENTS, word) ? EXPONENTS[word] : undefined;
}

/** Without a currency, "5m" is metres and "5 B" may be anything. */
function readScale(text: string, at: number, money: boolean): { exponent: number; end: number } | undefined {
  const word = matchAt(SCALE_WORD, text, at);
  if (word) return { exponent: exponentOf((word[1] ?? "").toLowerCase()) ?? 0, end: SCALE_WORD.lastIndex };
  const [, space, letter = ""] = matchAt(SCALE_LETTER, text, at) ?? [];
  const isScale = money ? letter !== "" : space === "" && /^(?:[kKM]|MM)$/.test(letter);
  return isScale ? { exponent: exponentOf(letter.toLowerCase()) ?? 0, end: SCALE_LETTER.lastIndex } : undefined;
}

/** What comes before the digits: where the value starts, and any currency and minus sign. */
export interface Lead {
  readonly start: number;
  readonly currency?: string | undefined;
  readonly negative?: boolean;
}

function withScaleAndUnit(text: string, lead: Lead, amount: Decimal, from: number, reader: Reader): Token | undefined {
  const scale = readScale(text, from, lead.currency !== undefined);
  let end = scale?.end ?? from;
  if (scale && matchAt(NUMERAL_GOES_ON, text, end)) return unreadableToken(text, lead.start, NUMERAL_GOES_ON.lastIndex);
  const written = readUnit(text, end, reader.lexicon);
  let unit = lead.currency;
  if (written && (!unit || (isCurrency(written.unit) && written.unit !== "$"))) {
    if (unit && unit !== "$" && unit !== written.unit) return unreadableToken(text, lead.start, written.end);
    [unit, end] = [written.unit, written.end];
  } else if (written && /^(?:\$|%|cent)$/.test(written.unit)) {
    if (written.unit !== "$") return unreadableToken(text, lead.start, written.end);
    end = written.end;
  }
  if (/[\p{L}_]/u.test(text[end] ?? "") && /[\p{L}\d]/u.test(text[end - 1] ?? "")) return undefined;
  const scaled = shift(amount, scale?.exponent ?? 0);
  return numberToken(text, lead.start, end, {
    amount: lead.negative ? negate(scaled) : scaled,
    unit,
    scale: scale?.exponent ?? 0,
  });
}

/** Reads digits with their scale and unit. Undefined when letters make them an identifier. */
export function readNumeral(text: string, at: number, lead: Lead, reader: Reader): Token | undefined {
  const pattern = reader.locale.decimalComma ? COMMA_NUMERAL : POINT_NUMERAL;
  const [written = "", whole = "", fraction, exponent] = matchAt(pattern, text, at) ?? [];
  const end = at + written.length;
  if (written === "") return undefined;
  if (matchAt(NUMERAL_GOES_ON, text, end))
    return unreadableToken(text, lead.start, Math.max(end, NUMERAL_GOES_ON.lastIndex));
  if (written.length > LONGEST_NUMERAL) return unreadableToken(text, lead.start, end);
  const amount = decimal(whole.length > 3 ? whole.replace(/\D/g, "") : whole, fraction, Number(exponent ?? 0));
  if (fraction === undefined && lead.start === at && matchAt(ORDINAL_ENDING, text, end)) {
    return numberToken(text, at, end + 2, { amount, ordinal: true });
  }
  return withScaleAndUnit(text, lead, amount, end, reader);
}

export function readSpelledNumeral(text: string, start: number, reader: Reader): Token | undefined {
  const spelled = readNumberWords(text, start, reader.lexicon);
  if (!spelled) return undefined;
  const { amount, ordinal, end } = spelled;
  if (amount === undefined) return unreadableToken(text, start, end);
  if (ordinal) return numberToken(text, start, end, { amount, ordinal });
  // Contracts say a number twice: "ninety (90) days".
  const [restated = "", digits = "", percent] = matchAt(RESTATED, text, end) ?? [];
  if (digits.replaceAll(",", "") !== amount) return withScaleAndUnit(text, { start }, amount, end, reader);
  if (percent) return numberToken(text, start, end + restated.length, { amount, unit: "%" });
  return withScaleAndUnit(text, { start }, amount, end + restated.length, reader);
}
