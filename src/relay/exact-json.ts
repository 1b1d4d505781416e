/** For JSON that is passed on: a 64-bit id or seed is written back digit for digit. An error may quote the text. */

import { isSafeNumber, LosslessNumber, parse, stringify } from "lossless-json";

/** A double holds any 15 digits. */
const LONG_NUMBER = /[:,[]\s*-?(?:[\d.]{16}|[\d.]+[eE][+-]?\d{3})/;

/** A repeated key throws, since we might check one of its values and a receiver of the same text use the other. */
export function parseStrictly(text: string): unknown {
  return parse(text, null, (digits) => (isSafeNumber(digits) ? Number(digits) : new LosslessNumber(digits)));
}

/** Several times quicker, for text that goes on only as written anew from the value. */
export const parseExactly = (text: string): unknown =>
  LONG_NUMBER.test(text) ? parseStrictly(text) : JSON.parse(text);

export function stringifyExactly(value: unknown): string {
  const text = JSON.stringify(value) ?? "null";
  return text.includes('"isLosslessNumber":true') ? (stringify(value) as string) : text;
}
