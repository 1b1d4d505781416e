/**
 * An exact number in its one canonical spelling: "-1200.5", or "2/3" for a fraction whose digits never end.
 * Not a `number`: 9007199254740993 and 9007199254740992 are the same double, so an invented figure could match a real one.
 */
export type Decimal = string;

type Ratio = readonly [numerator: bigint, denominator: bigint];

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

export function isNegative(value: Decimal): boolean {
  return value[0] === "-";
}

export function negate(value: Decimal): Decimal {
  if (value === "0") return value;
  return isNegative(value) ? value.slice(1) : `-${value}`;
}

function ratioOf(value: Decimal): Ratio {
  const [top = "", bottom] = value.split("/");
  const [whole = "", places = ""] = top.split(".");
  return [BigInt(whole + places), bottom ? BigInt(bottom) : 10n ** BigInt(places.length)];
}

const greatestDivisor = (a: bigint, b: bigint): bigint => (b === 0n ? a : greatestDivisor(b, a % b));

/** Both parts are positive. */
export function fraction(numerator: bigint, denominator: bigint): Decimal {
  const divisor = greatestDivisor(numerator, denominator);
  const [top, bottom] = [numerator / divisor, denominator / divisor];
  // If the digits end at all, they end within as many places as the denominator has bits.
  const places = bottom.toString(2).length;
  const scaled = top * 10n ** BigInt(places);
  return scaled % bottom === 0n ? decimal(String(scaled / bottom), "", -places) : `${top}/${bottom}`;
}

/** `base` is above zero. */
export function power(base: Decimal, exponent: number): Decimal {
  const [top, bottom] = ratioOf(base);
  const times = BigInt(Math.abs(exponent));
  return exponent < 0 ? fraction(bottom ** times, top ** times) : fraction(top ** times, bottom ** times);
}

/** `value` times ten to the power of `exponent`. */
export function shift(value: Decimal, exponent: number): Decimal {
  if (exponent === 0) return value;
  if (isNegative(value)) return negate(shift(negate(value), exponent));
  if (value.includes("/")) {
    const [top, bottom] = ratioOf(value);
    const factor = 10n ** BigInt(Math.abs(exponent));
    return exponent > 0 ? fraction(top * factor, bottom) : fraction(top, bottom * factor);
  }
  const point = value.indexOf(".");
  return point < 0 ? decimal(value, "", exponent) : decimal(value.slice(0, point), value.slice(point + 1), exponent);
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
  const [[aTop, aBottom], [bTop, bBottom]] = [ratioOf(a), ratioOf(b)];
  return aTop * bBottom < bTop * aBottom ? -1 : 1;
}
