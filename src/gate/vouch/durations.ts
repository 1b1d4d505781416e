/** Exact respellings of a length of time: 180 minutes as 3 hours. */
import { JUDGE } from "../embedded.js";
import { linesOf } from "../rulebook/rulebook.js";
import { fraction } from "../values/decimal.js";
import type { Quantity } from "../values/token.js";

const WHOLE = /^\d+$/;

const SCALES: readonly ReadonlyMap<string, bigint>[] = linesOf(JUDGE, "durations.txt").map((line) => {
  const entries = line.split(/[:,] /).slice(1);
  return new Map(entries.map((entry) => entry.split(" ")).map(([unit = "", size = ""]) => [unit, BigInt(size)]));
});

/** None unless both units are of one scale. */
export function inUnit({ amount, unit: own = "" }: Quantity, unit = ""): Quantity[] {
  return SCALES.flatMap((sizes) => {
    const [from, to] = [sizes.get(own), sizes.get(unit)];
    return from && to && WHOLE.test(amount) ? { amount: fraction(BigInt(amount) * from, to), unit } : [];
  });
}
