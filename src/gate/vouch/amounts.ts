/** Whether a stated figure is a source's own amount, in its unit or an exact respelling of it. */
import { isRounding } from "../values/bounds.js";
import { amountIn } from "../values/conversions.js";
import { type Decimal, fraction, isNegative, negate, shift } from "../values/decimal.js";
import type { Bound, Quantity, Token } from "../values/token.js";
import { isCurrency, sameUnit } from "../values/units.js";
import type { Said } from "./contract.js";

const WRITTEN_SIGN = /^[^\p{L}\d]*[-−+]/u;
const HOURS_A_DAY = 24;
const COUNT = /^[1-9]\d{0,3}$/;
const RATIO_LINK = /^(?:in|out of|of|in every|out of every|of every)$/;
/** In tokens, from one number of a ratio to the other. */
const RATIO_REACH = 4;
/** "About a third" is this near to one. */
const SHARE_SLACK = 0.02;

/** A number with no unit and no noun after it, which its reader fills in: "urgent ones within 4". */
export function isElliptical(token: Token, around: readonly Token[]): boolean {
  if (!token.quantity || token.quantity.unit || token.quantity.ordinal) return false;
  const next = around[around.indexOf(token) + 1];
  return (
    !next?.word || !next.isContent || next.role !== undefined || next.verb !== undefined || next.word.list !== undefined
  );
}

/** A limit is a value of its own, so "over" and "under" reach only as far as a rounding does. */
function hedgeOf(stated: Token, context: readonly Token[]): Bound | undefined {
  if (stated.bound) return stated.bound === "over" ? "justOver" : stated.bound === "under" ? "nearly" : stated.bound;
  // In "from about $4,100 to $11,600", the hedge is on both.
  const unit = stated.quantity?.unit;
  const isHedgedAlike = (one: Token): boolean =>
    one.start < stated.start && one.bound === "about" && one.quantity?.unit === unit;
  return unit && context.some(isHedgedAlike) ? "about" : undefined;
}

function hedged(stated: Token, context: readonly Token[]): Token {
  const bound = hedgeOf(stated, context);
  return bound === stated.bound ? stated : Object.assign(stated.copy(), { bound });
}

/** "You owe $14" may say -14, and "minus $140" a deduction of 140: which way a sum goes is wording. "Rose" never says a minus. */
function maySayOtherSign(stated: Token, context: readonly Token[]): boolean {
  if (WRITTEN_SIGN.test(stated.text)) return false;
  if (isNegative(stated.key)) return isCurrency(stated.quantity?.unit);
  return !context.some(({ clause, role }) => clause === stated.clause && role === "rise");
}

/** The gate keeps days apart from hours, since a day of leave is not 24. A judge can tell which is meant. */
function converted(unit: string, source: Quantity): Decimal | undefined {
  if (unit === "hour" && source.unit === "day") return String(Number(source.amount) * HOURS_A_DAY);
  if (unit === "day" && source.unit === "hour") return String(Number(source.amount) / HOURS_A_DAY);
  if (source.unit === "basis point" && (unit === "%" || unit === "percentage point")) return shift(source.amount, -2);
  if (unit === "cent" && isCurrency(source.unit)) return shift(source.amount, 2);
  if (source.unit === "cent" && isCurrency(unit)) return shift(source.amount, -2);
  return amountIn(unit, source);
}

/** Either side may leave to its words what a figure is per: "312 kWh/m²" for `kwh_per_m2`. */
const isRateOf = (rate: string, unit: string): boolean => sameUnit(rate.split("/")[0], unit);

/** `mayTake` says whether a number that has no unit could be in the stated one. */
export function isQuantity({ tokens, context }: Said, source: Quantity, mayTake: (unit: string) => boolean): boolean {
  const stated = tokens[0] as Token;
  const unit = stated.quantity?.unit;
  const isInUnit =
    !unit || !source.unit || sameUnit(unit, source.unit) || isRateOf(unit, source.unit) || isRateOf(source.unit, unit);
  const held = isInUnit ? source.amount : converted(unit, source);
  if (!stated.quantity || held === undefined) return false;
  const isOtherSign = isNegative(stated.key) !== isNegative(held);
  const amount = isOtherSign ? negate(held) : held;
  if (stated.key !== amount && !isRounding(hedged(stated, context), amount)) return false;
  return (!isOtherSign || maySayOtherSign(stated, context)) && (!unit || source.unit !== undefined || mayTake(unit));
}

/** Either number of "nine in ten" or "two out of three" stands for the ratio. */
function ratioAt(token: Token, around: readonly Token[]): Decimal | undefined {
  const at = around.indexOf(token);
  const near = around.slice(Math.max(0, at - RATIO_REACH), at + RATIO_REACH + 1);
  const counts = near.filter(({ quantity, key }) => quantity && !quantity.unit && !quantity.ordinal && COUNT.test(key));
  for (const [place, whole] of counts.entries()) {
    const part = counts[place - 1];
    if (!part || (part !== token && whole !== token) || Number(part.key) >= Number(whole.key)) continue;
    const link = near.slice(near.indexOf(part) + 1, near.indexOf(whole)).map(({ key }) => key);
    if (RATIO_LINK.test(link.join(" ")) && Number(whole.key) <= 10)
      return fraction(BigInt(part.key), BigInt(whole.key));
  }
  return undefined;
}

/** The share that a percentage, a fraction in words or a ratio gives. */
export function shareOf(token: Token, around: readonly Token[]): Decimal | undefined {
  const { amount = "", unit, ordinal } = token.quantity ?? {};
  if (unit === "%") return shift(amount, -2);
  if (!token.quantity || unit || ordinal) return undefined;
  return /^0\.|\//.test(amount) && !token.text.includes(".") ? amount : ratioAt(token, around);
}

/** "A fifth" is 20% and "one in five". A percentage is rounded only as `isQuantity` allows. */
export function isShare({ tokens, context }: Said, share: Decimal | undefined): boolean {
  const stated = tokens[0] as Token;
  const own = share === undefined ? undefined : shareOf(stated, context);
  if (own === undefined || share === undefined) return false;
  const [said = 0, held = 0] = [own, share].map((one) =>
    one
      .split("/")
      .map(Number)
      .reduce((top, bottom) => top / bottom),
  );
  const isHedged = hedgeOf(stated, context) !== undefined && (!stated.quantity?.unit || share.includes("/"));
  return own === share || (isHedged && Math.abs(said - held) <= SHARE_SLACK);
}
