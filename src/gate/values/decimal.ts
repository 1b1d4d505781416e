/**
 * A canonical decimal such as "-1200.5". Not a number: 9007199254740993 and 9007199254740992 are the same double,
 * so an invented figure could match a real one.
 */
export type Decimal = string;

/** `whole.fraction` times ten to the power of `exponent`. */
export function decimal(whole: string, fraction = "", exponent = 0): Decimal {
  if (fraction === "" && exponent === 0 && whole !== "" && whole[0] !== "0") return whole;
  const point = whole.length + exponent;
  const digits = "0".repeat(Math.max(0, -point)) + (whole + fraction).padEnd(point, "0");
  const cut = Math.max(0, point);
  let first = 0;
  let last = digits.length;
  while (first < cut && digits[first] === "0") first++;
  while (last > cut && digits[last - 1] === "0") last--;
  return (digits.slice(first, cut) || "0") + (last > cut ? `.${digits.slice(cut, last)}` : "");
}

export function negate(value: Decimal): Decimal {
  if (value === "0") return value;
  return isNegative(value) ? value.slice(1) : `-${value}`;
}

export function isNegative(value: Decimal): boolean {
  return value[0] === "-";
}

export function shift(value: Decimal, exponent: number): Decimal {
  if (exponent === 0) return value;
  if (isNegative(value)) return negate(shift(negate(value), exponent));
  const [whole = "", fraction = ""] = value.split(".");
  return decimal(whole, fraction, exponent);
}

export function fromNumber(value: number): Decimal {
  const text = String(value);
  const at = text.indexOf("e");
  return at < 0 ? text : shift(text.slice(0, at), Number(text.slice(at + 1)));
}

export function compareDecimals(a: Decimal, b: Decimal): number {
  if (a === b) return 0;
  const rough = Math.sign(Number(a) - Number(b));
  if (rough) return rough;
  const places = Math.max(a.length, b.length);
  return BigInt(shift(a, places)) < BigInt(shift(b, places)) ? -1 : 1;
}
