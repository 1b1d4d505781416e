/** A value at the right place must also have that place's unit, sign and bound. */
import { areOfOneKind, inUnitOf } from "../values/conversions.js";
import { isNegative } from "../values/decimal.js";
import type { Bound, Quantity, Token } from "../values/token.js";
import { isCurrency, sameUnit } from "../values/units.js";
import type { Ledger } from "./ledger.js";
import { mayBeSpelledOtherwise } from "./missing.js";

/** For each bound of a passage, those that restate it. */
const RESTATED_BY: Readonly<Record<Bound | "none", readonly (Bound | undefined)[]>> = {
  none: [undefined, "about", "within", "atMost", "atLeast"],
  over: ["over"],
  atLeast: ["atLeast"],
  under: ["under", "within"],
  atMost: ["atMost", "within"],
  within: ["within", "atMost", undefined],
  about: ["about", "nearly"],
  nearly: ["nearly", "about"],
  justOver: ["justOver", "about", "over"],
};

/** `mayTake` says whether a number with no unit of its own could be in the stated one. */
export function checkUnit(
  stated: Token,
  unit: string | undefined,
  mayTake: (unit: string) => boolean,
  ledger: Ledger,
): void {
  const own = stated.quantity?.unit;
  if (!own || sameUnit(own, unit) || sameUnit(own, unit?.split("/")[0]) || (!unit && mayTake(own))) return;
  // One unit may be a fuller name for the other, as "business day" and "kWh/m2" are.
  const isAkin = unit !== undefined && (own.includes(unit) || unit.includes(own)) && /[ /]/.test(own + unit);
  const isSure = unit !== undefined && (isCurrency(own) === isCurrency(unit) || own === "%" || unit === "%");
  const isRefuted = isSure && !isAkin && (/\d/.test(stated.text) || areOfOneKind(own, unit));
  ledger.report(
    isRefuted && !mayBeSpelledOtherwise(stated, ledger.reading),
    "unit-mismatch",
    stated,
    () => `The evidence gives this figure ${unit ? `in ${unit}` : "with no unit"}, not in ${own}.`,
  );
}

/** "Down 5%" and "a $45 charge" say a minus sign in words. `sourceSaysMinus` is the same for a passage. */
export function checkSign(stated: Token, source: Quantity, sourceSaysMinus: boolean, ledger: Ledger): void {
  const { reading } = ledger;
  const isStatedNegative = isNegative(stated.key);
  if (isStatedNegative === isNegative(source.amount) || (isStatedNegative && sourceSaysMinus)) return;
  const words = [...reading.clauseOf(stated).tokens, ...(reading.context.parent?.tokens ?? [])];
  // What has dropped to 5 is at 5, where what has dropped by 5 may be a change of -5.
  const isLevel = stated.lead?.is("direction") === true;
  if (!isStatedNegative && words.some((word) => saysMinus(word) && !(isLevel && word.role === "fall"))) return;
  // The gate does not know every word that says a minus sign, but a rise says the other.
  const isSure = isStatedNegative ? !/^\p{L}/u.test(stated.text) : words.some(({ role }) => role === "rise");
  ledger.report(isSure, "polarity-mismatch", stated, () => `The evidence has ${source.amount}, with the other sign.`);
}

export const saysMinus = (token: Token): boolean => token.role === "fall" || token.is("negative");

/** The bound that a word gives the figures of its clause. */
function boundIn(word: Token): Bound | undefined {
  if (word.is("upper-limit") || word.role === "only") return "atMost";
  if (word.is("lower-limit") || word.is("obliging") || word.role === "must") return "atLeast";
  if (word.role === "higher" || word.is("passing")) return "over";
  if (word.role === "lower") return "under";
  return word.word?.qualifier === undefined || word.role ? undefined : "about";
}

/** A figure's own bound. If it has none, that of the figure it is listed with, or of a word such as "capped". */
function boundsOf(value: Token, tokens: readonly Token[]): (Bound | undefined)[] {
  if (value.bound) return [value.bound];
  const near = tokens.filter(({ clause, absorbed }) => clause === value.clause && !absorbed);
  const listed = near.findLast(
    ({ at, quantity }) => at < value.at && quantity && quantity.unit === value.quantity?.unit,
  );
  const led = value.lead?.key === "after" ? "over" : value.lead?.key === "before" ? "under" : undefined;
  return [listed?.bound, led, ...near.map(boundIn)];
}

function keepsBound(stated: Token, source: Token, tokens: readonly Token[], sourceTokens: readonly Token[]): boolean {
  const [own, theirs] = [boundsOf(stated, tokens), boundsOf(source, sourceTokens)];
  const isLate = !stated.bound && (stated.lead?.key === "after" || stated.lead?.key === "for");
  if (source.bound === "within" && isLate) return tokens.some(({ negator }) => negator);
  if (source.bound) return own.some((bound) => RESTATED_BY[source.bound as Bound].includes(bound));
  if (!stated.bound || theirs.includes(stated.bound) || source.lead?.key === stated.bound) return true;
  // "A maximum fine of $5" is not "at least $5".
  const other = stated.bound === "atLeast" ? "upper-limit" : "lower-limit";
  const isOtherLimit = sourceTokens.some((token) => token.phrase === source.phrase && token.is(other));
  // What may be done, or takes so long, has a limit in it. A plain fee has none, and "after" is not "within".
  const isOpen =
    sourceTokens.some(
      ({ role, clause }) => clause === source.clause && (role === "may" || role === "must" || role === "should"),
    ) || !(isCurrency(source.quantity?.unit) || source.quantity?.unit === "%");
  if (source.lead?.key === "after" && stated.bound !== "atLeast" && stated.bound !== "about") return false;
  return RESTATED_BY.none.includes(stated.bound) && !isOtherLimit && (isOpen || stated.bound === "about");
}

export function checkBound(stated: Token, source: Token, sourceTokens: readonly Token[], ledger: Ledger): void {
  const isSame =
    stated.key ===
    (stated.quantity && source.quantity ? inUnitOf(stated.quantity, source.quantity).amount : source.key);
  if (isSame && !keepsBound(stated, source, ledger.reading.tokens, sourceTokens))
    ledger.doubt("bound-mismatch", stated, () => `The passage bounds ${source.text} in another way.`);
}

/** The "days" of "6 study days". */
export function accountLaterUnit(stated: Token, unit: string | undefined, ledger: Ledger): void {
  const { tokens, facts } = ledger.reading;
  ledger.account(
    tokens.filter(
      ({ at, group, key }) =>
        at > stated.at && group === stated.group && unit !== undefined && facts.unitNamed(key) === unit,
    ),
  );
}
