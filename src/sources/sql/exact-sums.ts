import type Sqlite from "better-sqlite3";
import Big from "big.js";
import type { Cell } from "../../gate/contract.js";

export type Value = string | number | bigint | Buffer | null;

/** Nearly every amount is a whole number of ten-thousandths, and those add far faster than decimals do. */
const SCALE = 10_000;
const SMALL = 1e10;
const NUMBER = /^-?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;

interface Sum {
  whole: bigint;
  scaled: bigint;
  rest: Big;
  count: number;
  hasFraction: boolean;
}

/**
 * SQLite adds in binary, where 0.1 + 0.2 - 0.3 is not 0. This replaces `sum` and `avg` with ones that add in decimal.
 * `read` gives the decimal that a double stands for, and `store` the double for a total.
 */
export function addExactly(
  database: Sqlite.Database,
  read: (value: number) => Cell,
  store: (total: Big) => number,
): void {
  function add(sum: Sum, value: Value, sign: 1 | -1): Sum {
    if (value === null) return sum;
    sum.count += sign;
    if (typeof value === "bigint") {
      sum.whole += sign > 0 ? value : -value;
      return sum;
    }
    sum.hasFraction = true;
    if (typeof value === "number" && Math.abs(value) < SMALL && Math.round(value * SCALE) / SCALE === value) {
      sum.scaled += BigInt(sign * Math.round(value * SCALE));
      return sum;
    }
    const text = String(typeof value === "number" ? read(value) : value).trim();
    // SQLite would read "1,200.50" as 1 and "n/a" as 0, and give a wrong total without a word.
    if (!NUMBER.test(text)) throw new Error("sum() or avg() met a value that is not a number");
    sum.rest = new Big(text).times(sign).plus(sum.rest);
    return sum;
  }

  const totalOf = ({ whole, scaled, rest }: Sum): Big =>
    new Big(String(scaled)).div(SCALE).plus(String(whole)).plus(rest);
  const define = (name: string, result: (sum: Sum) => Value): unknown =>
    database.aggregate<Sum>(name, {
      safeIntegers: true,
      deterministic: true,
      start: () => ({ whole: 0n, scaled: 0n, rest: new Big(0), count: 0, hasFraction: false }),
      step: (sum, value) => add(sum, value as never, 1),
      inverse: (sum, value) => add(sum, value as never, -1),
      result: (sum) => (sum.count === 0 ? null : result(sum)),
    });
  define("sum", (sum) =>
    !sum.hasFraction && BigInt.asIntN(64, sum.whole) === sum.whole ? sum.whole : store(totalOf(sum)),
  );
  define("avg", (sum) => Number(totalOf(sum).div(sum.count)));
}
