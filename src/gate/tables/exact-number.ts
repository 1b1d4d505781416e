// A double holds any 15 digits, so only a longer number or a huge exponent can be changed by reading it.
export const MAY_BE_INEXACT = /\d[\d.]{15}|\d[eE][+-]?\d{3}/;

/** A number that a double would change stays as it was written. */
export function exactNumber(source: string): number | string {
  const value = Number(source);
  if (!MAY_BE_INEXACT.test(source)) return value;
  return String(value) === source && Math.abs(value) <= Number.MAX_SAFE_INTEGER ? value : source;
}
