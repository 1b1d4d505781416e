/**
 * The values that a model could have written in place of a bound one. It reads them with patterns of its own,
 * because a test that shared the gate's reader would share its blind spots.
 */
import type { Binding, Evidence, Place } from "../../gate/index.js";
import { valueAt } from "../places.js";

export interface Edit {
  readonly start: number;
  readonly end: number;
  readonly text: string;
}

interface Token extends Edit {
  readonly type: "date" | "time" | "code" | "number" | "name";
  /** The same for tokens that are equal in value. */
  readonly value: string;
}

const MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split(" ");
const MONTH =
  "(?:Jan(?:uary)?|Feb(?:ruary)?|Mar(?:ch)?|Apr(?:il)?|May|June?|July?|Aug(?:ust)?|Sep(?:t|tember)?|Oct(?:ober)?|Nov(?:ember)?|Dec(?:ember)?)\\b\\.?";
const DAY = "\\d\\d?(?:st|nd|rd|th)?\\b";
const SMALL = `zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
  seventeen eighteen nineteen`.split(/\s+/);
const TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split(" ");
const NUMBER_WORD = `(?:${[...TENS, ...SMALL.toReversed()].map((word) => `[${word[0]}${word[0]?.toUpperCase()}]${word.slice(1)}`).join("|")})\\b`;
const TOKEN = new RegExp(
  [
    `(?<date>\\d{4}-\\d\\d-\\d\\d|\\d\\d?/\\d\\d?/\\d{4}|(?:${DAY} (?:of )?${MONTH}|${MONTH} ${DAY})(?:,? \\d{4})?|${MONTH} \\d{4})`,
    "(?<time>\\d\\d?(?::\\d\\d){1,2}(?: ?[apAP]\\.?[mM]\\b)?|\\d\\d? ?[apAP]\\.?[mM]\\b)",
    "(?<code>\\b[A-Z]+[-_]?\\d[\\w-]*)",
    `(?<number>(?:(?<![\\w)])[-−])?\\d+(?:,\\d{3})*(?:\\.\\d+)?|\\b${NUMBER_WORD}(?:[- ]${NUMBER_WORD})?)`,
    "(?<name>(?<!\\p{L})\\p{Lu}[\\p{L}&-]+(?: \\p{Lu}[\\p{L}&-]+)*)",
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

const fold = (text: string): string =>
  text
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, " ")
    .trim();
const VALUE_OF = { date: dateValue, time: timeValue, number: numberValue, code: fold, name: fold };

function tokens(text: string): Token[] {
  return [...text.matchAll(TOKEN)].map(({ 0: token, index, groups = {} }) => {
    const type = Object.keys(groups).find((name) => groups[name]) as Token["type"];
    return { type, text: token, start: index, end: index + token.length, value: VALUE_OF[type](token) };
  });
}

/** "March 4" is no rival to 2026-03-04, nor "Tern" to "Tern Freight". */
function isSame(type: Token["type"], one: string, other: string): boolean {
  if (type === "date") return [...one].every((digit, at) => digit === other[at] || digit === "." || other[at] === ".");
  if (type === "name") return ` ${one} `.includes(` ${other} `) || ` ${other} `.includes(` ${one} `);
  return one === other;
}

function* scalars(value: unknown): Generator<string> {
  if (typeof value === "string" || typeof value === "number") yield String(value);
  else if (typeof value === "object" && value !== null) for (const child of Object.values(value)) yield* scalars(child);
}

const contentOf = (item: Evidence): unknown =>
  item?.kind === "table" ? item.rows : item?.kind === "text" ? item.text : item?.value;

/** The same place in each other row, or in each other element of the nearest array. */
function siblings(evidence: readonly Evidence[], place: Place): ((place: Place) => Place | undefined)[] {
  const item = evidence.find((item) => item?.id === place.source);
  if (item?.kind === "table") {
    return item.rows.map(
      (_, row) => (at) => (at.source === item.id && at.row === place.row ? { ...at, row } : undefined),
    );
  }
  const [element, path] = /^(.*)\/\d+(?=\/|$)/.exec(place.path ?? "") ?? [];
  const array = element === undefined ? undefined : valueAt(evidence, { source: place.source, path });
  if (!Array.isArray(array)) return [];
  const isInside = (at: Place): boolean => at.source === place.source && `${at.path}/`.startsWith(`${element}/`);
  return array.map(
    (_, index) => (at) =>
      isInside(at) ? { ...at, path: `${path}/${index}${at.path?.slice(element?.length)}` } : undefined,
  );
}

/** Other rows' text in the same column, less the rows of which the sentence is just as true. */
function rivalCells(evidence: readonly Evidence[], binding: Binding, together: readonly Binding[]): string[] {
  const own = valueAt(evidence, binding);
  const rest = together.filter((other) => valueAt(evidence, other) !== own);
  const cells = siblings(evidence, binding).map((move) => {
    const pairs = rest.flatMap((other) => (move(other) ? [[other, move(other) as Place] as const] : []));
    const agrees = pairs.length > 0 && pairs.every(([from, to]) => valueAt(evidence, from) === valueAt(evidence, to));
    return { cell: valueAt(evidence, move(binding) ?? binding), agrees };
  });
  const equivalent = new Set(cells.filter(({ agrees }) => agrees).map(({ cell }) => cell));
  return cells.flatMap(({ cell }) => (typeof cell === "string" && fold(cell) && !equivalent.has(cell) ? [cell] : []));
}

/** Gives, for a binding and the others in its sentence, each edit that puts a rival in its place. */
export function rivalEdits(
  evidence: readonly Evidence[],
  draft: string,
): (binding: Binding, together: readonly Binding[]) => Edit[] {
  const written = tokens(draft);
  const texts = [...new Set(scalars(evidence.map(contentOf)))];
  const distinct = [...new Map(texts.flatMap(tokens).map((token) => [token.type + token.value, token])).values()];
  // A word is a name if the evidence never writes it in lower case. That rules out "The" at a sentence's start.
  const lowerCase = new Set(texts.flatMap((text) => text.match(/(?<!\p{L})\p{Ll}\p{L}*/gu) ?? []));
  const rivals = distinct.filter(({ type, value }) => type !== "name" || !lowerCase.has(value));

  return (binding, together) => {
    const { start, end } = binding;
    const own = valueAt(evidence, binding);
    const isCell = binding.from === undefined;
    if (typeof own === "boolean" || own === null) return [];
    if (isCell && typeof own === "string" && /^\p{L}/u.test(own) && tokens(own)[0]?.type !== "date") {
      if (/^(?:yes|no|true|false|y|n)$/i.test(own)) return [];
      const same = [fold(own), fold(draft.slice(start, end))];
      const cells = rivalCells(evidence, binding, together);
      return cells.filter((cell) => !same.includes(fold(cell))).map((text) => ({ start, end, text }));
    }
    const ownTokens = isCell ? tokens(String(own)) : [];
    return written
      .filter((token) => token.start < end && token.end > start && !(isCell && token.type === "name"))
      .flatMap(({ type, value, start, end }) => {
        const same = [value, ...ownTokens.filter((token) => token.type === type).map((token) => token.value)];
        return rivals
          .filter((rival) => rival.type === type && !same.some((one) => isSame(type, one, rival.value)))
          .map(({ text }) => ({ start, end, text }));
      });
  };
}
