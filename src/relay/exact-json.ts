/** For JSON that is passed on: a 64-bit id or seed is written back digit for digit. An error may quote the text. */

import { isSafeNumber, LosslessNumber, stringify } from "lossless-json";
import { MAY_BE_INEXACT } from "../gate/tables/exact-number.js";
import { parseJsonAs } from "../sources/files/json.js";

const readNumber = (digits: string) => (isSafeNumber(digits) ? Number(digits) : new LosslessNumber(digits));

/** A repeated key throws, since we might check one of its values and a receiver of the same text use the other. */
export const parseStrictly = (text: string): unknown =>
  parseJsonAs(text, "The JSON", { readNumber, refusesRepeatedKeys: true });

/** For text that goes on only as written anew from the value. */
export const parseExactly = (text: string): unknown =>
  MAY_BE_INEXACT.test(text) ? parseJsonAs(text, "The JSON", { readNumber }) : JSON.parse(text);

export function stringifyExactly(value: unknown): string {
  const text = JSON.stringify(value) ?? "null";
  return text.includes('"isLosslessNumber":true') ? (stringify(value) as string) : text;
}
