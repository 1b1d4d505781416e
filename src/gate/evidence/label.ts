import { wordSet } from "../rulebook/grammar.js";
import type { Word } from "../rulebook/lexicon.js";
import { dateToken, MONTHS } from "../values/dates.js";
import { scan } from "../values/scan.js";
import type { Reader, Token } from "../values/token.js";
import { scaleIn, unitIn } from "./label-units.js";

/** One word of a column's name, or of what it stands for. */
export interface Term {
  readonly word: Word;
  /** How much it tells this column from others: little for "date" or "amount". */
  readonly weight: number;
  /** Which written word it comes from, so that a word and its expansion count once. */
  readonly slot: number;
  /** It may be a longer word cut short, as "cust" is. */
  readonly clipped: boolean;
}

/** A term at least `essential` must be said for its name to be whole; one under `telling` tells no column apart. */
export const WEIGHT = { full: 1, essential: 0.9, figure: 0.8, telling: 0.5, generic: 0.3 } as const;

/** The written words of a name take the slots below this one, and its numbers, dates and ids share this one. */
export const FIGURE_SLOT = 90;
/** Each further label of a column, such as a synonym or its description, takes the next block of slots. */
export const SLOTS_PER_LABEL = 1000;

export const isOwnTerm = ({ slot }: Term): boolean => slot < SLOTS_PER_LABEL;

export interface Label {
  readonly terms: readonly Term[];
  /** Numbers, dates and ids that are part of the name, like the 9001 of `iso9001_cert`. */
  readonly values: readonly Token[];
  readonly unit: string | undefined;
  /** The power of ten that "in thousands" gives. */
  readonly scale: number;
}

const GENERIC = wordSet(
  "unit date amount number name id count flag code value type time indicator description is has at on of for in to by from per the and as status",
);
const PERIODS: ReadonlyMap<string, string> = new Map(
  Object.entries({ h: "hours", d: "days", w: "weeks", m: "months", y: "years" }),
);
const CAMEL_OR_DIGIT_BREAK = /(?<=\p{Ll}{2})(?=\p{Lu}|\d)|(?<=\p{Lu}{2})(?=\p{Lu}\p{Ll}{2})|(?<=\d)(?=\p{L})/gu;
const SCALE_BEFORE_CURRENCY = /(?<=_)([km])(?=usd|eur|gbp)/;
const SEPARATOR_OR_SIGN = /[^\p{L}\p{N}\p{Sc}%°]+|(?=[%\p{Sc}])|(?<=[%\p{Sc}])/u;
/** Each further word that an abbreviation stands for takes a slot this much higher. */
const SLOTS_PER_EXPANDED_WORD = 100;
const CLIPPED_LENGTH = { least: 3, most: 7 } as const;
const LONGEST_NAME = 400;
const MEMO_SIZE = 5_000;
const memos = new WeakMap<Reader, Map<string, Label>>();

function partsOf(name: string): string[] {
  return name
    .normalize("NFKC")
    .replace(CAMEL_OR_DIGIT_BREAK, " ")
    .replace(SCALE_BEFORE_CURRENCY, "$1 ")
    .split(SEPARATOR_OR_SIGN)
    .filter(Boolean);
}

function weightOf({ key, list }: Word): number {
  if (GENERIC.has(key) || list === "core") return WEIGHT.generic;
  return key === "quantity" ? WEIGHT.essential : WEIGHT.full;
}

const termOf = (word: Word, slot: number): Term => ({ word, slot, clipped: false, weight: weightOf(word) });

function mayBeClipped({ key, role, list }: Word): boolean {
  return !role && !list && key.length >= CLIPPED_LENGTH.least && key.length <= CLIPPED_LENGTH.most;
}

/** Letters alone, and not the "d" of `late_30d`. */
function isWordAt(parts: readonly string[], slot: number): boolean {
  const key = parts[slot]?.toLowerCase() ?? "";
  return /^\p{L}+$/u.test(key) && !(/^\p{L}$/u.test(key) && /^\d/.test(parts[slot - 1] ?? ""));
}

/** A written word, and the words that it is short for. */
function termsAt(parts: readonly string[], slot: number, { lexicon }: Reader): Term[] {
  if (!isWordAt(parts, slot)) return [];
  const written = lexicon.word(parts[slot]?.toLowerCase() ?? "");
  const expansions = lexicon.abbreviations.get(written.key) ?? [];
  const words = expansions.flatMap((expansion) => expansion.split(" ")).map((key) => lexicon.word(key));
  // "Amt" is as generic as "amount".
  const isGeneric = words.length === 1 && GENERIC.has(words[0]?.key ?? "");
  const weight = isGeneric ? WEIGHT.generic : weightOf(written);
  const own = { word: written, slot, clipped: !isGeneric && mayBeClipped(written), weight };
  const step = expansions.length === 1 ? SLOTS_PER_EXPANDED_WORD : 0;
  return [own, ...words.map((word, at) => termOf(word, slot + at * step))];
}

/** "May" is too often the verb, and a whole name such as `dec` or `mar` too often something else. */
function monthIn(part: string, isWholeName: boolean): Token[] {
  const key = part.toLowerCase();
  const month = key === "may" || (isWholeName && key.length === 3) ? undefined : MONTHS.get(key);
  return month ? [dateToken(part, 0, part.length, { month })] : [];
}

/** A month, a number, or a period such as `30d` or `d30`. */
function valuesAt(parts: readonly string[], slot: number, reader: Reader): Token[] {
  const part = parts[slot] ?? "";
  if (!/\d/.test(part)) return monthIn(part, parts.length === 1);
  const period = /^\d+$/.test(part) ? PERIODS.get(parts[slot + 1] ?? "") : undefined;
  if (period) return scan(`${part} ${period}`, reader);
  const days = /^d(\d+)$/i.exec(part)?.[1];
  return [...(days ? scan(`${days} days`, reader) : []), ...scan(part, reader)];
}

/** A fixed phrase such as "past due" reads as one word in a draft, so the label needs that word too. */
function phraseTerms(spoken: readonly Token[], parts: readonly string[]): Term[] {
  return spoken.flatMap(({ word, text }) =>
    word && text.includes(" ") ? termOf(word, parts.indexOf(text.slice(0, text.indexOf(" ")))) : [],
  );
}

/** "p99" in `p99_ms` and "30" in `late_30d` tell columns apart as words do. */
function figureTerms(values: readonly Token[], { lexicon }: Reader): Term[] {
  const keys = [...new Set(values.map(({ key }) => key))];
  return keys.map((key) => ({ word: lexicon.word(key), slot: FIGURE_SLOT, clipped: false, weight: WEIGHT.figure }));
}

/** `dpd` stands for "days past due", and so counts days. */
function abbreviatesDays(parts: readonly string[], { lexicon }: Reader): boolean {
  const phrases = parts.flatMap((part, slot) => {
    const expansions = isWordAt(parts, slot) ? lexicon.abbreviations.get(part.toLowerCase()) : undefined;
    return expansions?.length === 1 && expansions[0]?.includes(" ") ? expansions : [];
  });
  return phrases.length > 0 && /\bdays\b/.test([...parts, ...phrases].join(" "));
}

function parse(name: string, reader: Reader): Label {
  const parts = partsOf(name);
  const spoken = scan(parts.join(" "), reader);
  const values = [
    ...scan(name, reader).filter(({ isValue, text }) => isValue && text !== name.replace(/\s/g, "_")),
    ...parts.flatMap((_, slot) => valuesAt(parts, slot, reader)),
    ...spoken.filter(({ isValue }) => isValue),
  ];
  const terms = [
    ...parts.flatMap((_, slot) => termsAt(parts, slot, reader)),
    ...phraseTerms(spoken, parts),
    ...figureTerms(values, reader),
  ];
  const unit = unitIn(name, parts, reader.lexicon) ?? (abbreviatesDays(parts, reader) ? "day" : undefined);
  return { terms, values, unit, scale: scaleIn(parts) };
}

/** Reads a column's name as databases spell it. Names repeat from request to request, so readings are kept. */
export function readLabel(name: string, reader: Reader): Label {
  if (name.length > LONGEST_NAME) return parse(name.slice(0, LONGEST_NAME), reader);
  const memo = memos.get(reader) ?? new Map<string, Label>();
  const known = memo.get(name);
  if (known) return known;
  if (memo.size >= MEMO_SIZE) memo.clear();
  const label = parse(name, reader);
  memos.set(reader, memo.set(name, label));
  return label;
}
