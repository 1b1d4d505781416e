import Big from "big.js";

/** From here up, a double's fifteenth digit is close enough to the cents to matter. */
const LARGE = 1e11;

/**
 * SQLite has no decimal type, and a decimal kept as text would compare and sort by its characters. So one with more
 * digits than a double holds goes in as its nearest double, and gets its digits back on the way out.
 */
export class LongDecimals {
  private readonly digits = new Map<number, string>();

  store(text: string): number {
    const nearest = Number(text);
    if (text.length <= 15) return nearest;
    const decimal = new Big(text);
    // A spreadsheet's 1234.5599999999999 is 1234.56.
    const isNoise = Math.abs(nearest) < LARGE && Number(nearest.toPrecision(15)) === nearest;
    if (decimal.c.length <= 15 || isNoise) return nearest;
    if (!new Big(this.digits.get(nearest) ?? decimal).eq(decimal)) {
      throw new Error("two decimals differ only after their fifteenth digit, which needs PostgreSQL");
    }
    this.digits.set(nearest, decimal.toFixed());
    return nearest;
  }

  restore(value: number): string | undefined {
    return this.digits.get(value);
  }
}
