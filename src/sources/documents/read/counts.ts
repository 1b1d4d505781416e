const NUMERALS = Object.entries({ c: 100, xc: 90, l: 50, xl: 40, x: 10, ix: 9, v: 5, iv: 4, i: 1 });
const LARGEST_SPELT = 399;

function roman(count: number): string {
  const [numeral, value] = NUMERALS.find(([, value]) => value <= count) ?? [];
  return value ? numeral + roman(count - value) : "";
}

/** As Word counts: z, aa, bb. */
const letters = (count: number): string => String.fromCharCode(97 + ((count - 1) % 26)).repeat(Math.ceil(count / 26));

/** A list item's number in one of Word's formats, such as "lowerRoman". Any other format gives digits. */
export function spellCount(count: number, format: string): string {
  if (format === "decimalZero") return String(count).padStart(2, "0");
  const spell = format.endsWith("Roman") ? roman : format.endsWith("Letter") ? letters : undefined;
  if (!spell || count < 1 || count > LARGEST_SPELT) return String(count);
  return format.startsWith("upper") ? spell(count).toUpperCase() : spell(count);
}
