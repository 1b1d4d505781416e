/**
 * Finds the values in a text, with patterns of its own: a test that shared the gate's reader would share its blind spots.
 */

export interface Edit {
  readonly start: number;
  readonly end: number;
  readonly text: string;
}

export interface Token extends Edit {
  readonly type: "date" | "time" | "code" | "number" | "name";
  /** The same for tokens that are equal in value. */
  readonly value: string;
}

const MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split(" ");
const MONTH =
  "(?:Jan(?:uary)?|Feb(?:ruary)?|Mar(?:ch)?|Apr(?:il)?|May|June?|July?|Aug(?:ust)?|Sep(?:t|tember)?|Oct(?:ober)?|Nov(?:ember)?|Dec(?:ember)?)\\b(?:\\.(?= \\d))?";
const DAY = "\\d\\d?(?:st|nd|rd|th)?\\b";
const SMALL = `zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
  seventeen eighteen nineteen`.split(/\s+/);
const TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split(" ");
const NUMBER_WORD = `(?:${[...TENS, ...SMALL.toReversed()].map((word) => `[${word[0]}${word[0]?.toUpperCase()}]${word.slice(1)}`).join("|")})\\b`;
const NEVER_A_NAME =
  `The An This That These Those Each Every Any All No Either Both Our Your Their Its We You It They If In On At For
  From To By With Under After Before Dear`.replace(/\s+/g, "|");
const TOKEN = new RegExp(
  [
    `(?<date>\\d{4}-\\d\\d-\\d\\d|\\d\\d?/\\d\\d?/\\d{4}|(?:${DAY} (?:of )?${MONTH}|${MONTH} ${DAY})(?:,? \\d{4})?|${MONTH} \\d{4})`,
    "(?<time>\\d\\d?(?::\\d\\d){1,2}(?: ?[apAP]\\.?[mM]\\b)?|\\d\\d? ?[apAP]\\.?[mM]\\b)",
    "(?<code>\\b[A-Z]+[-_]?\\d[\\w-]*)",
    `(?<number>(?:(?<![\\w)])[-−])?\\d+(?:,\\d{3})*(?:\\.\\d+)?|\\b${NUMBER_WORD}(?:[- ]${NUMBER_WORD})?)`,
    `(?<name>(?<!\\p{L})(?!(?:${NEVER_A_NAME})\\b)\\p{Lu}[\\p{L}&-]+(?:(?: of)? \\p{Lu}[\\p{L}&-]+)*)`,
  ].join("|"),
  "gu",
);

/** Year, month and day, with a dot for each digit that is not stated. */
function dateValue(text: string): string {
  const numbers = (text.match(/\d+/g) ?? []).map((part) => part.padStart(2, "0"));
  const year = numbers.find(({ length }) => length === 4) ?? "....";
  const [first = "..", second = ".."] = numbers.filter(({ length }) => length === 2);
  const month = MONTHS.findIndex((name) => text.toLowerCase().includes(name)) + 1;
  return year + (month > 0 ? String(month).padStart(2, "0") + first : first + second);
}

function timeValue(text: string): string {
  const [hour = 0, minute = 0, second = 0] = (text.match(/\d+/g) ?? []).map(Number);
  return [/m/i.test(text) ? (hour % 12) + (/p/i.test(text) ? 12 : 0) : hour, minute, second].join(":");
}

function numberValue(text: string): string {
  if (/\d/.test(text))
    return text
      .replace("−", "-")
      .replace(/,|(?<=\.\d+?)0+$/g, "")
      .replace(/\.0$|^0+(?=\d)/g, "");
  const wordValue = (word: string): number =>
    SMALL.includes(word) ? SMALL.indexOf(word) : 20 + 10 * TENS.indexOf(word);
  return String(
    text
      .toLowerCase()
      .split(/[- ]/)
      .reduce((sum, word) => sum + wordValue(word), 0),
  );
}

export const fold = (text: string): string =>
  text
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, " ")
    .trim();
const VALUE_OF = { date: dateValue, time: timeValue, number: numberValue, code: fold, name: fold };

export function tokens(text: string): Token[] {
  return [...text.matchAll(TOKEN)].map(({ 0: token, index, groups = {} }) => {
    const type = Object.keys(groups).find((name) => groups[name]) as Token["type"];
    return { type, text: token, start: index, end: index + token.length, value: VALUE_OF[type](token) };
  });
}

/** "March 4" is no rival to 2026-03-04, nor "Tern" to "Tern Freight". */
export function isSame(type: Token["type"], one: string, other: string): boolean {
  if (type === "date") return [...one].every((digit, at) => digit === other[at] || digit === "." || other[at] === ".");
  if (type === "name") return ` ${one} `.includes(` ${other} `) || ` ${other} `.includes(` ${one} `);
  return one === other;
}
