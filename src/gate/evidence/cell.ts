import type { Cell } from "../contract.js";
import { codeAt, isAsciiLetter } from "../values/characters.js";
import { dateToken, MONTHS, readDigitDate, WEEKDAYS } from "../values/dates.js";
import { decimal, negate } from "../values/decimal.js";
import { scan } from "../values/scan.js";
import { readTime } from "../values/times.js";
import { numberToken, type Reader, type Token } from "../values/token.js";
import { withoutNoise } from "./respell.js";

/** A cell as the gate reads it: nothing, a yes or no, one value, or text. */
export interface CellReading {
  readonly kind: "null" | "boolean" | "value" | "text";
  readonly truth: boolean;
  /** A number, a date, a time, or a date and its time; for text, every token. */
  readonly tokens: readonly Token[];
}

const NULL: CellReading = { kind: "null", truth: false, tokens: [] };
const YES: CellReading = { kind: "boolean", truth: true, tokens: [] };
const NO: CellReading = { kind: "boolean", truth: false, tokens: [] };
const LONGEST_FIGURE = 100;
/** With more places than this, a number was printed from a double. */
const LONGEST_PLACES = 8;
const LONGEST_FLAG = "false".length;
/** A code such as "on_hold", which a draft says as words. */
const SNAKE_CASE = /^\p{L}[\p{L} ]*(?:_(?:[\p{L} ]+|\d{1,3}\p{L}?))+$/u;
const ISO_MOMENT = /^[12]\d{3}-\d\d-\d\d(?:$|T\d)/;
export const PLAIN_NUMBER = /^(-?)(0|[1-9]\d*)(?:\.(\d+))?$/;

/** Spellings of a whole cell that running text does not have: "830.10-", "1 234.5", "- 97.9". */
function tidy(text: string): string {
  if (text.length > LONGEST_FIGURE || isAsciiLetter(codeAt(text, 0)) || /\p{L}/u.test(text)) return text;
  return text
    .replace(/^(.*\d)-$/, "-$1")
    .replace(/^([-−+]) /, "$1")
    .replace(/^(\D*\d{1,3}) (\d{3})(?![\d ])/, "$1$2");
}

/** Most dates in cells are written so, and need only two of the scanner's readers. */
function readIsoMoment(text: string, reader: Reader): Token[] | undefined {
  const date = text[4] === "-" && ISO_MOMENT.test(text) ? readDigitDate(text, 0, reader) : undefined;
  if (!date?.date) return undefined;
  if (date.end === text.length) return [date];
  const time = readTime(text, date.end + "T".length);
  return time?.time && time.end === text.length ? [date, time] : undefined;
}

function numberCell(text: string, amount: string): CellReading {
  return { kind: "value", truth: amount !== "0", tokens: [numberToken(text, 0, text.length, { amount })] };
}

/** `pointIsDecimal` is false only where the locale groups digits with points and the column does so too. */
export function readCell(cell: Cell | undefined, reader: Reader, pointIsDecimal: boolean): CellReading {
  if (cell == null) return NULL;
  if (typeof cell === "boolean") return cell ? YES : NO;
  if (typeof cell === "number") return numberCell(String(cell), withoutNoise(cell));
  const text = cell.trim();
  const plain = pointIsDecimal && !isAsciiLetter(codeAt(text, 0)) ? PLAIN_NUMBER.exec(text) : null;
  if (plain) {
    if ((plain[3]?.length ?? 0) > LONGEST_PLACES && String(Number(text)) === text)
      return numberCell(text, withoutNoise(Number(text)));
    const amount = decimal(plain[2] ?? "", plain[3]);
    return numberCell(text, plain[1] ? negate(amount) : amount);
  }
  if (text.length <= LONGEST_FLAG) {
    if (/^(?:[-–—]*|n\/a|null|nan)$/i.test(text)) return NULL;
    if (/^(?:yes|true|y|on)$/i.test(text)) return YES;
    if (/^(?:no|false|n|off)$/i.test(text)) return NO;
    const short = /^\p{Lu}\p{Ll}{2,}$/u.test(text) ? text.toLowerCase() : "?";
    const [month, weekday] = [MONTHS.get(short), WEEKDAYS.findIndex((day) => day.startsWith(short))];
    const date = month ? { month } : weekday >= 0 && { weekday };
    if (date) return { kind: "value", truth: true, tokens: [dateToken(text, 0, text.length, date)] };
  }
  const moment = readIsoMoment(text, reader);
  if (moment) return { kind: "value", truth: true, tokens: moment };
  const spoken = text.includes("_") && SNAKE_CASE.test(text) ? text.replaceAll("_", " ") : tidy(text);
  const tokens = scan(spoken, reader);
  const [first, second] = tokens;
  const isValue =
    first !== undefined &&
    !first.bound &&
    (first.quantity ?? first.date ?? first.time) !== undefined &&
    (tokens.length === 1 || (tokens.length === 2 && first.date !== undefined && second?.time !== undefined));
  return { kind: isValue ? "value" : "text", truth: true, tokens };
}

/** "Ann Lee", "Under review", "pending" and "B12" are each written in their own way. */
export type CellShape = "title" | "sentence" | "word" | "code";

export function shapeOf(cell: unknown): CellShape {
  const text = String(cell);
  if (/^\p{Lu}\S* \p{Lu}\p{Ll}/u.test(text)) return "title";
  if (/^\p{Lu}\p{Ll}/u.test(text)) return "sentence";
  return /^[\p{Lu}\W]*\d/u.test(text) ? "code" : "word";
}
