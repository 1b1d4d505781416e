import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { resolvePolicy } from "../../src/gate/policy.js";
import { compareDecimals, fraction, shift } from "../../src/gate/values/decimal.js";
import { scan } from "../../src/gate/values/scan.js";
import { FUZZING } from "../cli/fuzzing.js";
import { gate, table } from "./support.js";

const { reader } = resolvePolicy({});

/** A verdict shows only that two spellings agree. This shows what they were read as. */
function valuesIn(text: string): string {
  const values = scan(text, reader).filter(({ isValue }) => isValue);
  return values
    .map(({ kind, key, quantity }) => {
      if (quantity) return [key, quantity.ordinal ? "th" : quantity.unit].filter(Boolean).join(" ");
      return kind === "unreadable" ? "?" : `${kind} ${key}`;
    })
    .join("; ");
}

test.each<[string, string[]]>([
  ["1234567.5", ["1,234,567.50", "12,34,567.5", "1 234 567.5", "1'234'567.5", "1.2345675e6", "1.2345675 million"]],
  ["321", ["three hundred and twenty-one", "three hundred twenty one", "3 hundred and 21"]],
  ["36", ["three dozen", "3 dozen", "6^2"]],
  ["-0.5", ["-.5", "−0.50", "minus 0.5", "negative one half", "-1/2"]],
  ["2/3", ["2/3", "⅔", "two thirds", "two-thirds", "two over three"]],
  ["2.25", ["2 1/4", "2¼", "2 and a quarter", "two and a quarter", "two point two five", "two point twenty-five"]],
  ["0.2", ["one fifth", "a fifth of them", "twenty hundredths"]],
  ["1500000", ["1.5M", "one and a half million", "a million and a half", "1.5 × 10^6", "15 lakh"]],
  ["500000 $", ["$500k", "$0.5M", "half a million dollars", "$ 500 thousand", "500,000$"]],
  ["60000000 SEK", ["SEK 60m", "MSEK 60", "60 MSEK"]],
  ["5.2 $", ["five dollars and twenty cents", "five dollars twenty"]],
  ["-1200 USD", ["-US$1,200", "USD -1,200", "usd (1,200)", "-1200 US dollars"]],
  ["-3.8 %", ["(3.8%)", "(3.8)%", "growth was (3.8%)", "-3.8 percent"]],
  ["73900 $", ["on average ($73,900)"]],
  ["90 day", ["ninety (90) days", "a 90-day term"]],
  ["10 mg; 20 mg", ["10 to 20 mg", "10-20mg"]],
  ["5000000 $; 10000000 $", ["$5 to $10 million"]],
  ["120; 80", ["120/80", "120 over 80"]],
  ["21 th", ["21st", "twenty-first"]],
  ["3 th", ["a third attempt"]],
  ["3; 3 th", ["three third parties"]],
  ["3", ["for three quarters"]],
  ["1 second", ["one second"]],
  ["2; 3 year", ["two three-year terms"]],
  ["1; 2", ["one and two"]],
  ["6.2 %; 72 month", ["6.2% APR. The 72-month loan"]],
  ["date -3-; 12", ["in March. 12 orders"]],
  [
    "date 2026-3-17",
    [
      "2026-03-17",
      "3/17/26",
      "17 March 2026",
      "17-Mar-2026",
      "Mar. 17th, 2026",
      "March seventeenth, 2026",
      "2026 Mar 17",
    ],
  ],
  [
    "date 1986-1-25",
    ["January twenty five nineteen eighty six", "twenty-five January 1986", "25 Jan nineteen eighty-six"],
  ],
  ["date -3-; 2005", ["in March two thousand and five orders"]],
  ["30", ["Total:30"]],
  ["date 2026-3-", ["March two thousand and twenty-six", "March 2026", "2026-03", "03/2026"]],
  ["date -10-17; date -10-23", ["October 17–23", "17 to 23 October"]],
  ["time t1260", ["21:00", "9 pm", "9:00p", "nine p.m."]],
  ["9", ["Section 9 may apply"]],
  ["id 10.4.0.0/16", ["10.4.0.0/16"]],
  ["id contacts.csv", ["see contacts.csv."]],
  ["id 33:48", ["33:48"]],
  ["3; 2 th", ["three second-floor doors"]],
  ["id 5g", ["5G"]],
  ["45 penny", ["45p", "45 pence"]],
  ["id 720p", ["720p"]],
  ["16", ["under-16s", "over-16"]],
  ["2010", ["pre-2010"]],
  ["2025; id w-2", ["a 2025 W-2"]],
  ["460 second", ["7m 40s", "7 minutes 40 seconds"]],
  ["0.5 hour", ["half an hour", "a half-hour wait"]],
  ["6.8 mm/second", ["6.8 mm/s"]],
  ["date --w1; time t480", ["Mon 08:00"]],
  ["date -7-; date -9-", ["Jul-Sep"]],
  ["time t660; time t1200", ["11:0-20:0"]],
  ["date --20", ["except the 20th."]],
  ["50 th", ["on the 50th."]],
  ["id 007", ["007"]],
  ["link example.com/A", ["(https://Example.com/A).", "example.com/A/"]],
  ["", ["the one that failed", "half of them", "a quarter"]],
  [
    "?",
    [
      "1,23",
      "twenty twenty",
      "one hundred thirty fifths",
      "2100-02-29",
      "17/03/2026",
      "13:00 pm",
      "$5%",
      "€5 USD",
      "٣",
    ],
  ],
  ["?", ["Monday, March 17, 2026", "9".repeat(101)]],
])("%s", (expected, spellings) => {
  expect(Object.fromEntries(spellings.map((text) => [text, valuesIn(text)]))).toEqual(
    Object.fromEntries(spellings.map((text) => [text, expected])),
  );
});

test("a weekday is no digit of the day", () => {
  expect(valuesIn("Friday, March 1")).not.toBe(valuesIn("March 15"));
});

describe("properties", () => {
  const passes = (cell: string, spelling: string): boolean =>
    gate.check({
      evidence: [table("t", ["name", "entry"], [["Kelby", cell]])],
      draft: `The entry of Kelby is ${spelling}.`,
    }).outcome === "pass";

  const SMALL =
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen".split(
      " ",
    );
  const TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split(" ");
  const SCALES = [
    [1e9, "billion"],
    [1e6, "million"],
    [1e3, "thousand"],
    [100, "hundred"],
  ] as const;
  function spell(number: number): string {
    const [size, name] = SCALES.find(([scale]) => number >= scale) ?? [10];
    if (number < 20) return SMALL[number] as string;
    const [count, rest] = [Math.floor(number / size), number % size];
    const head = name ? `${spell(count)} ${name}` : (TENS[count - 2] as string);
    return rest === 0 ? head : `${head} ${name && rest < 100 ? "and " : ""}${spell(rest)}`;
  }

  test("a number in words is that number and no other", () => {
    const property = fc.property(fc.oneof(fc.nat(2000), fc.nat()), (number) => {
      expect(passes(String(number), spell(number))).toBe(true);
      expect(passes(String(number + 1), spell(number))).toBe(false);
    });
    fc.assert(property, FUZZING);
  });

  test("grouping and trailing zeros change nothing, and a digit or a sign does", () => {
    const property = fc.property(fc.bigInt(1n, 10n ** 24n), fc.stringMatching(/^\d{1,6}$/), (whole, places) => {
      const [cell, grouped] = [`${whole}.${places}`, `${whole.toLocaleString("en-US")}.${places}`];
      expect([`${grouped}00`, `${grouped}1`, `-${grouped}`].map((text) => passes(cell, text))).toEqual([
        true,
        false,
        false,
      ]);
    });
    fc.assert(property, FUZZING);
  });

  test("a date in any spelling is that day and not the next", () => {
    const DAY = 86_400_000;
    const style = fc.constantFrom("full", "long", "medium");
    const property = fc.property(
      fc.nat(40_000),
      style,
      fc.constantFrom("en-US", "en-GB"),
      (days, dateStyle, locale) => {
        const spelling = new Date(days * DAY).toLocaleDateString(locale, { dateStyle, timeZone: "UTC" });
        const cell = (day: number): string => new Date(day * DAY).toISOString().slice(0, 10);
        expect([passes(cell(days), spelling), passes(cell(days + 1), spelling)]).toEqual([true, false]);
      },
    );
    fc.assert(property, FUZZING);
  });

  test("fractions have one spelling, and compare and scale as integers do", () => {
    const part = fc.bigInt(1n, 10n ** 18n);
    const property = fc.property(part, fc.bigInt(1n, 200n), part, (a, b, c) => {
      expect(fraction(a * c, b * c)).toBe(fraction(a, b));
      expect(compareDecimals(fraction(a, b), fraction(a + 1n, b))).toBe(-1);
      expect(shift(fraction(a, b), 3)).toBe(fraction(a * 1000n, b));
    });
    fc.assert(property, FUZZING);
  });
});
