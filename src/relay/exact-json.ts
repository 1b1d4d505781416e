import { isSafeNumber, LosslessNumber, parse, stringify } from "lossless-json";

/**
 * For JSON that is passed on: a 64-bit id or seed is written back digit for digit. A repeated key throws, since we
 * might check one of its values and the receiver use the other. The error may quote the text.
 */
export function parseExactly(text: string): unknown {
  return parse(text, null, (digits) => (isSafeNumber(digits) ? Number(digits) : new LosslessNumber(digits)));
}

export const stringifyExactly = (value: unknown): string => stringify(value) ?? "null";
