import { wordSet } from "../rulebook/grammar.js";
import type { Word } from "../rulebook/lexicon.js";
import { dateToken, MONTHS } from "../values/dates.js";
import { exponentOf } from "../values/numerals.js";
import { scan } from "../values/scan.js";
import type { Reader, Token } from "../values/token.js";
import { compoundUnit, isCurrency, unitNamed } from "../values/units.js";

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
const ONLY_AS_LAST_WORD = wordSet("min m g l h ms x bar pp bp ha mi mo sec u v w db");
const PERIODS: ReadonlyMap<string, string> = new Map(
  Object.entries({ h: "hours", d: "days", w: "weeks", m: "months", y: "years" }),
);
const memos = new WeakMap<Reader, Map<string, Label>>();
const MEMO_SIZE = 5_000;

function partsOf(name: string): string[] {
  return name
    .normalize("NFKC")
    .replace(/(?<=\p{Ll}{2})(?=\p{Lu}|\d)|(?<=\p{Lu}{2})(?=\p{Lu}\p{Ll}{2})|(?<=\d)(?=\p{L})/gu, " ")
    .replace(/(?<=_)([km])(?=usd|eur|gbp)/, "$1 ")
    .split(/[^\p{L}\p{N}\p{Sc}%°]+|(?=[%\p{Sc}])|(?<=[%\p{Sc}])/u)
    .filter(Boolean);
}

function unitIn(name: string, parts: readonly string[], reader: Reader): string | undefined {
  const { lexicon } = reader;
  const bracketed = /[([]([^()[\]]+)[)\]]\s*$/.exec(name.normalize("NFKC"))?.[1] ?? name;
  const whole =
    name !== "min" && (name.length > 2 || !ONLY_AS_LAST_WORD.has(name))
      ? (unitNamed(bracketed, lexicon) ?? compoundUnit(bracketed, lexicon))
      : undefined;
  if (whole) return whole;
  const keys = parts.map((part) => part.toLowerCase());
  const last = keys.at(-1) ?? "";
  if (/^[cf]$/.test(last) && keys.length > 1) return `°${last.toUpperCase()}`;
  const pair =
    keys.length > 2 && keys.at(-3) !== "per" && !isCurrency(last.toUpperCase())
      ? (compoundUnit(keys.slice(-2).join("/"), lexicon) ?? unitNamed(keys.slice(-2).join(" "), lexicon))
      : undefined;
  const units = keys.map((key, at) => {
    const isPlaced = !ONLY_AS_LAST_WORD.has(key) || (at === keys.length - 1 && at > 0);
    if (!isPlaced || keys[at - 1] === "per" || /^\d/.test(keys[at - 1] ?? "")) return undefined;
    return (
      unitNamed(`${keys[at - 1]} ${key}`, lexicon) ??
      unitNamed(key, lexicon) ??
      (at > 0 && key !== "try" ? unitNamed(key.toUpperCase(), lexicon) : undefined)
    );
  });
  return (
    pair ??
    units.find(isCurrency) ??
    units.findLast((unit, at) => unit && keys[at] !== "min") ??
    units.findLast(Boolean)
  );
}

function scaleIn(parts: readonly string[]): number {
  for (const [at, part] of parts.entries()) {
    const key = part.toLowerCase();
    if (/^000s?$/.test(key) && !/\d/.test(parts[at - 1] ?? "")) return 3;
    const besideMoney = [parts[at - 1], parts[at + 1]].some((neighbour) => isCurrency(neighbour?.toUpperCase()));
    const exponent = key.length > 3 || besideMoney ? exponentOf(key.replace(/(?<=...)s$/, "")) : undefined;
    if (exponent && !/\d/.test(parts[at - 1] ?? "") && parts[at - 1] !== "per") return exponent;
  }
  return 0;
}

function parse(name: string, reader: Reader): Label {
  const { lexicon } = reader;
  const parts = partsOf(name);
  const spaced = parts.join(" ");
  const terms: Term[] = [];
  const values: Token[] = scan(name, reader).filter(
    (token) => token.isValue && token.text !== name.replace(/\s/g, "_"),
  );
  const add = (word: Word, slot: number, clipped: boolean): void => {
    terms.push({
      word,
      slot,
      clipped,
      weight: GENERIC.has(word.key) || word.list === "core" ? 0.3 : word.key === "quantity" ? 0.9 : 1,
    });
  };
  let expanded = spaced;
  for (const [slot, part] of parts.entries()) {
    const key = part.toLowerCase();
    const period = /^\d+$/.test(key) ? PERIODS.get(parts[slot + 1] ?? "") : undefined;
    const days = /^d(\d+)$/.exec(key)?.[1];
    if (days) values.push(...scan(`${days} days`, reader));
    if (/\d/.test(key)) values.push(...scan(period ? `${key} ${period}` : part, reader));
    if (/^\p{L}$/u.test(key) && /^\d/.test(parts[slot - 1] ?? "")) continue;
    if (!/^\p{L}+$/u.test(key)) continue;
    const month = key === "may" || (key.length === 3 && parts.length === 1) ? undefined : MONTHS.get(key);
    if (month) values.push(dateToken(part, 0, part.length, { month }));
    const expansions = lexicon.abbreviations.get(key) ?? [];
    const words = expansions.flatMap((expansion) => expansion.split(" ")).map((word) => lexicon.word(word));
    if (words.length === 1 && GENERIC.has(words[0]?.key ?? ""))
      terms.push({ word: lexicon.word(key), slot, clipped: false, weight: 0.3 });
    else
      add(
        lexicon.word(key),
        slot,
        key.length >= 3 && key.length <= 7 && !lexicon.word(key).role && !lexicon.word(key).list,
      );
    for (const [at, word] of words.entries()) add(word, expansions.length === 1 ? slot + at * 100 : slot, false);
    if (expansions.length === 1 && words.length > 1) expanded += ` ${expansions[0]}`;
  }
  // A fixed phrase such as "past due" reads as one word in a draft, so the label needs that word too.
  for (const token of scan(spaced, reader)) {
    if (token.word && token.text.includes(" ")) add(token.word, parts.indexOf(token.text.split(" ")[0] ?? ""), false);
    else if (token.isValue) values.push(token);
  }
  const unit =
    unitIn(name, parts, reader) ?? (expanded === spaced ? undefined : /\bdays\b/.test(expanded) ? "day" : undefined);
  // "p99" in `p99_ms` and "30" in `late_30d` tell columns apart as words do.
  for (const key of new Set(values.map((value) => value.key)))
    terms.push({ word: lexicon.word(key), slot: 90, clipped: false, weight: 0.8 });
  return { terms, values, unit, scale: scaleIn(parts) };
}

/** Reads a column's name as databases spell it. Names repeat from request to request, so readings are kept. */
export function readLabel(name: string, reader: Reader): Label {
  const memo = memos.get(reader) ?? memos.set(reader, new Map()).get(reader) ?? new Map<string, Label>();
  let label = memo.get(name);
  if (!label) {
    if (memo.size >= MEMO_SIZE) memo.clear();
    label = parse(name.slice(0, 400), reader);
    if (name.length <= 400) memo.set(name, label);
  }
  return label;
}
