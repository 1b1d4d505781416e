/** A value at the right place must also have that place's unit, sign and bound. */
import { isNegative } from "../values/decimal.js";
import type { Bound, Quantity, Token } from "../values/token.js";
import { isCurrency, sameUnit } from "../values/units.js";
import type { Ledger } from "./ledger.js";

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
  const isSure = unit !== undefined && isCurrency(own) === isCurrency(unit);
  ledger.report(
    isSure || own === "%" || unit === "%",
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
  if (!isStatedNegative && words.some(saysMinus)) return;
  ledger.report(true, "polarity-mismatch", stated, () => `The evidence has ${source.amount}, with the other sign.`);
}

export const saysMinus = (token: Token): boolean => token.role === "fall" || token.is("negative");

/** The bound that a value's own words give it, or a word such as "maximum" or "capped" in its clause. */
function boundsOf(value: Token, tokens: readonly Token[]): (Bound | undefined)[] {
  const near = tokens.filter(({ clause, absorbed }) => clause === value.clause && !absorbed);
  const bounds: (Bound | undefined)[] = [value.bound];
  if (value.bound) return bounds;
  if (near.some((token) => token.is("upper-limit"))) bounds.push("atMost");
  if (near.some((token) => token.is("lower-limit") || token.is("obliging") || token.role === "must"))
    bounds.push("atLeast");
  if (value.lead?.key === "after" || near.some((token) => token.role === "higher" || token.is("passing")))
    bounds.push("over");
  if (value.lead?.key === "before" || near.some((token) => token.role === "lower")) bounds.push("under");
  if (near.some((token) => token.word?.qualifier !== undefined)) bounds.push("about");
  return bounds;
}

export function checkBound(stated: Token, source: Token, sourceTokens: readonly Token[], ledger: Ledger): void {
  if (!stated.quantity || stated.key !== source.key) return;
  const [own, theirs] = [boundsOf(stated, ledger.reading.tokens), boundsOf(source, sourceTokens)];
  const isDeadlineMissed =
    source.bound === "within" &&
    !stated.bound &&
    (stated.lead?.key === "after" || stated.lead?.key === "for") &&
    !ledger.reading.tokens.some(({ negator }) => negator);
  const isOtherLimit =
    !source.bound &&
    stated.bound !== undefined &&
    theirs.includes(stated.bound === "atLeast" ? "atMost" : "atLeast") &&
    !theirs.includes(stated.bound) &&
    sourceTokens.some(
      (token) => token.phrase === source.phrase && (token.is("upper-limit") || token.is("lower-limit")),
    );
  const agrees = source.bound
    ? own.some((bound) => RESTATED_BY[source.bound as Bound].includes(bound))
    : RESTATED_BY.none.includes(stated.bound) ||
      theirs.includes(stated.bound) ||
      (stated.bound === "over" && source.lead?.key === "over");
  if (agrees && !isDeadlineMissed && !isOtherLimit) return;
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
