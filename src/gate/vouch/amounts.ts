/** Whether a stated figure is a source's own amount, in its unit or an exact respelling of it. */
import { isRounding } from "../values/bounds.js";
import { amountIn } from "../values/conversions.js";
import { isNegative, negate } from "../values/decimal.js";
import type { Bound, Quantity, Token } from "../values/token.js";
import { isCurrency, sameUnit } from "../values/units.js";
import type { OpenPoint } from "./points.js";

const WRITTEN_SIGN = /^[^\p{L}\d]*[-−+]/u;

/** A limit is a value of its own, so "over" and "under" reach only as far as a rounding does. */
function hedgeOf(stated: Token, context: readonly Token[]): Bound | undefined {
  if (stated.bound) return stated.bound === "over" ? "justOver" : stated.bound === "under" ? "nearly" : stated.bound;
  // In "from about $4,100 to $11,600", the hedge is on both.
  const unit = stated.quantity?.unit;
  const isHedgedAlike = (one: Token): boolean =>
    one.start < stated.start && one.bound === "about" && one.quantity?.unit === unit;
  return unit && context.some(isHedgedAlike) ? "about" : undefined;
}

/** "You owe $14" may say -14, and "minus $140" a deduction of 140: which way a sum goes is wording. "Rose" never says a minus. */
function maySayOtherSign(stated: Token, context: readonly Token[]): boolean {
  if (WRITTEN_SIGN.test(stated.text)) return false;
  if (isNegative(stated.key)) return isCurrency(stated.quantity?.unit);
  return !context.some(({ clause, role }) => clause === stated.clause && role === "rise");
}

/** `mayTake` says whether a number that has no unit could be in the stated one. */
export function isQuantity(
  { tokens, context }: OpenPoint,
  source: Quantity,
  mayTake: (unit: string) => boolean,
): boolean {
  const stated = tokens[0] as Token;
  const unit = stated.quantity?.unit;
  const isInUnit =
    !unit || (source.unit ? sameUnit(unit, source.unit) || sameUnit(unit, source.unit.split("/")[0]) : mayTake(unit));
  const held = isInUnit ? source.amount : amountIn(unit, source);
  if (held === undefined) return false;
  const isOtherSign = isNegative(stated.key) !== isNegative(held);
  if (isOtherSign && !maySayOtherSign(stated, context)) return false;
  const amount = isOtherSign ? negate(held) : held;
  return stated.key === amount || isRounding(Object.assign(stated.copy(), { bound: hedgeOf(stated, context) }), amount);
}
