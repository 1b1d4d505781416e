import type { Field } from "../../evidence/relation.js";
import { wordSet } from "../../rulebook/grammar.js";
import { dateAgrees, dateOf, timeAgrees, yearOf } from "../../values/compare.js";
import { negate } from "../../values/decimal.js";
import type { Quantity, Token } from "../../values/token.js";
import { isCurrency, sameUnit } from "../../values/units.js";
import type { Parse } from "./mention.js";

export const MONEY = wordSet(
  "amount balance price cost fee total value revenue salary premium payment paid due limit budget spend charge rent principal interest deductible reserve",
);
const PRICE_PER_UNIT = /^(?:cent|[A-Z]{3}|\$)\//;

/** "9.8¢ per kWh" reads as cents, with the rest left to the column's words. */
function isPricedIn(unit: string, cellUnit: string): boolean {
  return PRICE_PER_UNIT.test(cellUnit) && sameUnit(unit, cellUnit.split("/")[0]);
}

function isNamedAfter(field: Field, unit: string, parse: Parse): boolean {
  const { units } = parse.records.reader.lexicon;
  if (field.name.includes("per_")) return false;
  return field.terms.some(({ word }) => word.key !== "year" && units.get(word.key) === unit);
}

/** An amount with no currency of its own is in the one that the rest of its table uses. */
function isTableCurrency(field: Field, unit: string): boolean {
  const currencies = new Set(field.relation.fields.map((other) => other.unit).filter(isCurrency));
  return currencies.size === 1 && field.has(MONEY) && sameUnit(unit, [...currencies][0]);
}

/** Whether a stated unit fits a cell's. A unit may go unsaid, except a percentage's, but may not be made up. */
export function unitFits({ unit }: Quantity, cell: Quantity, field: Field, parse: Parse): boolean {
  if (unit === undefined) return cell.unit !== "%" || parse.tokens.some(({ word }) => word?.stem.startsWith("percent"));
  if (cell.unit !== undefined) return sameUnit(unit, cell.unit) || isPricedIn(unit, cell.unit);
  return unit === "times" || isNamedAfter(field, unit, parse) || isTableCurrency(field, unit);
}

/** The token of a cell that a stated value would be compared with, if it is of the same kind. */
export function counterpart(stated: Token, field: Field, row: number): Token | undefined {
  const { kind, tokens } = field.read(row);
  if (kind !== "value") return undefined;
  const [first] = tokens;
  if (stated.time) return tokens.find((token) => token.time);
  if (stated.date) return first?.date ? first : undefined;
  return first?.quantity || (first?.date && yearOf(stated)) ? first : undefined;
}

function isZoneNamed(zone: string, field: Field, parse: Parse): boolean {
  const key = zone.toLowerCase();
  return parse.records.cells.byOpening.has(key) || field.terms.some(({ word }) => word.key === key);
}

/** `saysDown` lets "fell 2%" and "a loss of $5" state a negative cell. */
export function valueAgrees(stated: Token, field: Field, row: number, parse: Parse, saysDown: boolean): boolean {
  const cell = counterpart(stated, field, row);
  if (!cell) return false;
  if (stated.time && cell.time) return timeAgrees(stated.time, cell.time, (zone) => isZoneNamed(zone, field, parse));
  if (cell.date) return dateAgrees(dateOf(stated) ?? {}, cell.date);
  const quantity = field.quantity(row);
  if (!quantity || !stated.quantity) return false;
  const amountFits = quantity.amount === stated.key || (saysDown && quantity.amount === negate(stated.key));
  return amountFits && unitFits(stated.quantity, quantity, field, parse);
}
