import { flatMap } from "../lists.js";
import type { Word } from "../rulebook/lexicon.js";
import { dateToken, MONTHS, WEEKDAYS } from "../values/dates.js";
import { scan } from "../values/scan.js";
import type { Quantity, Reader, Token } from "../values/token.js";
import { unitNamed } from "../values/units.js";
import { scaleIn, unitIn } from "./label-units.js";
import type { Term } from "./word-index.js";

/** One word of a name, one that it is short for, or a value in it, like the 2024 of `sales_2024`. */
export interface LabelTerm extends Term {
  /** Which written word it comes from, so that a word and its expansion count once. */
  readonly slot: number;
  /** It tells no column from another, as "date" and "amount" do not. */
  readonly isGeneric: boolean;
  /** It may be a longer word cut short, as "cust" and "pmt" are, or the initials of several. */
  readonly isClipped: boolean;
  /** It is only one of several words that a short form stands for. */
  readonly isInitial?: boolean;
  /** How many written words it stands for, if it is a fixed phrase. */
  readonly length?: number;
}

export interface Label {
  readonly terms: readonly LabelTerm[];
  readonly unit: string | undefined;
  /** The power of ten that "in thousands" gives. */
  readonly scale: number;
  /** Its figures, with their units: the 7 days of `back_in_7d`. */
  readonly measures: readonly Quantity[];
}

const PERIODS: ReadonlyMap<string, string> = new Map(
  Object.entries({ h: "hours", d: "days", w: "weeks", m: "months", y: "years" }),
);
const CAMEL_OR_DIGIT_BREAK =
  /(?<=\p{Ll}{2})(?=\p{Lu}|\d)(?!(?<=(?:^|_)[ck]m)[23]$)|(?<=\p{Lu}{2})(?=\p{Lu}\p{Ll}{2})|(?<=\d)(?=\p{L})/gu;
const SCALE_BEFORE_CURRENCY = /(?<=_)([km])(?=usd|eur|gbp)/;
const SEPARATOR_OR_SIGN = /[^\p{L}\p{N}\p{Sc}%°]+|(?=[%\p{Sc}])|(?<=[%\p{Sc}])/u;
/** A footnote or a power, but not the square of "m²". */
const RAISED_MARK = /(?<=\d|\p{L}{3})[⁰¹²³⁴-⁹]+/gu;
const CLIPPED_WORD = /^[a-z]{2,12}$/;
const LONGEST_NAME = 400;
const MEMO_SIZE = 5_000;
const memos = new WeakMap<Reader, Map<string, Label>>();

function partsOf(name: string): string[] {
  return name
    .replace(RAISED_MARK, "")
    .normalize("NFKC")
    .replace(CAMEL_OR_DIGIT_BREAK, " ")
    .replace(SCALE_BEFORE_CURRENCY, "$1 ")
    .split(SEPARATOR_OR_SIGN)
    .filter(Boolean);
}

const isGeneric = (word: Word, { lexicon }: Reader): boolean =>
  word.classes.has("generic") || word.list === "core" || unitNamed(word.key, lexicon) !== undefined;

/** Letters alone, and not the "d" of `late_30d`. */
function isWordAt(parts: readonly string[], slot: number): boolean {
  const key = parts[slot] ?? "";
  return /^\p{L}+$/u.test(key) && !(key.length === 1 && /^\d/.test(parts[slot - 1] ?? ""));
}

/** A written word, and the words that it is short for. */
function wordsAt(parts: readonly string[], slot: number, reader: Reader): LabelTerm[] {
  const { lexicon } = reader;
  const written = lexicon.word(parts[slot]?.toLowerCase() ?? "");
  const expansions = lexicon.abbreviations.get(written.key) ?? [];
  const words = flatMap(expansions, (expansion) => expansion.split(" ")).map((key) => lexicon.word(key));
  // "Amt" is as generic as "amount", but `min` is more often a minimum than minutes.
  const isPlain =
    !written.qualifier && (words.length === 1 ? isGeneric(words[0] as Word, reader) : isGeneric(written, reader));
  const isClipped = !written.role && !written.list && !written.classes.has("verb") && CLIPPED_WORD.test(written.key);
  return [
    { word: written, key: written.key, date: undefined, slot, isGeneric: isPlain, isClipped },
    ...words.map((word) => ({
      word,
      key: word.key,
      date: undefined,
      slot,
      isGeneric: isPlain || word.list === "core",
      isClipped: false,
      isInitial: words.length > 1,
    })),
  ];
}

/** A month, a weekday, a number, or a period such as `30d` or `d30`. "May" is too often the verb. */
function valuesAt(parts: readonly string[], slot: number, reader: Reader): Token[] {
  const part = parts[slot] ?? "";
  const month = part === "may" && parts.length > 2 ? undefined : MONTHS.get(part.toLowerCase());
  if (month) return [dateToken(part, 0, part.length, { month })];
  // `o2_sat` names no day.
  const key = part.toLowerCase();
  const weekday = WEEKDAYS.findIndex((day) => day === key || (parts.length === 1 && day.slice(0, 3) === key));
  if (weekday >= 0) return [dateToken(part, 0, part.length, { weekday })];
  if (!/\d/.test(part)) return [];
  const period = /^\d+$/.test(part) ? PERIODS.get(parts[slot + 1] ?? "") : undefined;
  if (period) return scan(`${part} ${period}`, reader);
  // The 26 of `nov_26` and `fy26` is a year.
  const isShortYear = slot > 0 && slot === parts.length - 1 && /^2\d$/.test(part);
  return scan(isShortYear ? `${part} 20${part}` : part.replace(/^[dy](?=\d+$)/i, ""), reader);
}

/** `dpd` stands for "days past due", and so counts days. */
function abbreviatesDays(parts: readonly string[], { lexicon }: Reader): boolean {
  return parts.some((part) => lexicon.abbreviations.get(part.toLowerCase())?.some((long) => long.startsWith("days ")));
}

function measuresIn(name: string, reader: Reader): Quantity[] {
  const apart = name.replace(CAMEL_OR_DIGIT_BREAK, " ").replaceAll("_", " ");
  const spoken = apart.replace(/(?<=\d )[a-z]\b/g, (letter) => PERIODS.get(letter) ?? letter);
  return flatMap(scan(spoken, reader), ({ quantity, laterUnit }) =>
    quantity ? { amount: quantity.amount, unit: quantity.unit ?? laterUnit } : [],
  );
}

function parse(name: string, reader: Reader): Label {
  const parts = partsOf(name);
  const slotOf = ({ text }: Token): number => parts.findIndex((part) => text.startsWith(part));
  const asTerm = ({ word, key, date }: Token, slot: number): LabelTerm => ({
    word,
    key,
    date,
    slot,
    isGeneric: false,
    isClipped: false,
  });
  // A fixed phrase such as "past due" reads as one word in a draft, and "PM2.5" as one value.
  const wholes = [...scan(parts.join(" "), reader), ...scan(name, reader)].filter(({ word, text }) =>
    word ? text.includes(" ") : /[\d ]/.test(text) && !text.includes("_"),
  );
  const terms = flatMap(parts, (_, slot) => [
    ...(isWordAt(parts, slot) ? wordsAt(parts, slot, reader) : []),
    ...valuesAt(parts, slot, reader).map((value) => asTerm(value, slot)),
  ]);
  for (const whole of wholes)
    if (!terms.some(({ key }) => key === whole.key))
      terms.push({
        ...asTerm(whole, Math.max(0, slotOf(whole))),
        length: whole.word ? whole.text.split(" ").length : 1,
      });
  const unit = unitIn(name, parts, reader.lexicon) ?? (abbreviatesDays(parts, reader) ? "day" : undefined);
  return { terms, unit, scale: scaleIn(parts), measures: measuresIn(name, reader) };
}

/** Reads a column's name as databases spell it. Names repeat from request to request, so readings are kept. */
export function readLabel(name: string, reader: Reader): Label {
  if (name.length > LONGEST_NAME) return parse(name.slice(0, LONGEST_NAME), reader);
  let memo = memos.get(reader);
  const known = memo?.get(name);
  if (known) return known;
  if (!memo || memo.size >= MEMO_SIZE) memo = new Map();
  const label = parse(name, reader);
  memos.set(reader, memo.set(name, label));
  return label;
}
