/** Exact respellings of a measure: 2 hours is 120 minutes, and 44 cents $0.44. */
import { flatMap } from "../lists.js";
import { type Decimal, fromNumber, shift } from "./decimal.js";
import type { Quantity } from "./token.js";
import { isCurrency } from "./units.js";

/** Units of one kind, each as a number of the first. Days are left apart from hours, since a day of leave is not 24. */
const LADDERS: readonly Readonly<Record<string, number>>[] = [
  { millisecond: 1, second: 1e3, minute: 6e4, hour: 36e5 },
  { day: 1, week: 7 },
  { month: 1, year: 12 },
  { mcg: 1, mg: 1e3, g: 1e6, kg: 1e9, tonne: 1e12 },
  { mm: 1, cm: 10, m: 1e3, km: 1e6 },
  { inch: 1, ft: 12 },
  { W: 1, kW: 1e3, MW: 1e6, GW: 1e9 },
  { kWh: 1, MWh: 1e3, GWh: 1e6 },
  { Mbps: 1, Gbps: 1e3 },
  { mL: 1, L: 1e3 },
  { cent: 1, $: 100, USD: 100 },
  { penny: 1, GBP: 100 },
];
const LADDER_OF = new Map(
  LADDERS.flatMap((ladder) => Object.keys(ladder).map((unit) => [unit, new Map(Object.entries(ladder))] as const)),
);
export const isDuration = (unit: string | undefined): boolean =>
  ["hour", "day", "year"].some((one) => LADDER_OF.get(one)?.has(unit ?? ""));

/** Units that measure the same thing, whether or not one converts to another exactly. */
const KINDS: readonly (readonly string[])[] = [
  "millisecond,second,minute,hour,day,business day,week,month,year",
  "mm,cm,m,km,inch,ft,yard,mile",
  "ng,mcg,mg,g,kg,tonne,ton,oz,lb,pound",
  "mcL,mL,dL,L,tsp,tbsp,gallon,barrel,m3",
  "cm2,m2,km2,ft2,acre,hectare",
  "mph,km/h,m/s,knot",
  "°C,°F",
  "W,kW,MW,GW,kWh,MWh,GWh",
  "KB,MB,GB,TB,Mbps,Gbps",
  "%,percentage point,basis point",
].map((units) => units.split(","));

export const areOfOneKind = (a: string, b: string): boolean =>
  (isCurrency(a) && isCurrency(b)) || KINDS.some((kind) => kind.includes(a) && kind.includes(b));

/** Within this many digits, a double's product and quotient are exact once rounded. */
const DIGITS = 12;

/** The amount in another unit, if it can be written exactly there. */
export function amountIn(unit: string | undefined, quantity: Quantity): Decimal | undefined {
  if (!unit || !quantity.unit || unit === quantity.unit || quantity.amount.length > DIGITS / 2) return undefined;
  const ladder = LADDER_OF.get(quantity.unit);
  const [from, to] = [ladder?.get(quantity.unit), ladder?.get(unit)];
  if (!from || !to || from === to) return undefined;
  const rough = (Number(quantity.amount) * from) / to;
  const amount = fromNumber(Number.isInteger(rough) ? rough : Number(rough.toPrecision(DIGITS)));
  return amount.length < DIGITS ? amount : undefined;
}

/** The amount in each other unit of its kind, and without its "million". */
export function amountsLike(quantity: Quantity): Decimal[] {
  const ladder = LADDER_OF.get(quantity.unit ?? "");
  const amounts = ladder ? flatMap([...ladder.keys()], (unit) => amountIn(unit, quantity) ?? []) : [];
  return quantity.scale ? [...amounts, shift(quantity.amount, -quantity.scale)] : amounts;
}

/** A source's quantity in the unit that a draft gives it in, if that makes the two equal. */
export function inUnitOf(stated: Quantity, source: Quantity): Quantity {
  return amountIn(stated.unit, source) === stated.amount ? { amount: stated.amount, unit: stated.unit } : source;
}
