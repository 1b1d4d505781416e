import { CLASSES } from "../rulebook/common.js";
import { wordSet } from "../rulebook/grammar.js";
import type { Lexicon } from "../rulebook/lexicon.js";
import { exponentOf } from "../values/numerals.js";
import { compoundUnit, isCurrency, unitNamed } from "../values/units.js";

/** Too short to be taken for a unit anywhere but at the end of a name. */
const ONLY_AS_LAST_WORD = wordSet("s min m g l h ms x bar pp bp ha mi mo sec u v w db");
const TEMPERATURES = wordSet("c f");
const PERIOD_LETTERS: ReadonlyMap<string, string> = new Map(Object.entries({ d: "day", y: "year" }));
const THOUSANDS = wordSet("000 000s");
const CLOSING_BRACKETS = /[([]([^()[\]]+)[)\]]\s*$/;
/** "k", "mm" and "bn" are a scale only beside a currency, or at the end of a sum's name. */
const LONGEST_SHORT_SCALE = 3;
const SHORT_SCALES = wordSet("k m mm mn bn");

const PERIODS = wordSet("day week month year");

const isScaleOfMoney = (keys: readonly string[], at: number): boolean =>
  at === keys.length - 1 &&
  SHORT_SCALES.has(keys[at] ?? "") &&
  keys.some((key) => CLASSES.headsOf(key).includes("money"));

/** `kg`, "Dose (mg/kg)". */
function wholeUnit(name: string, lexicon: Lexicon): string | undefined {
  if (name === "min" || (name.length <= 2 && ONLY_AS_LAST_WORD.has(name))) return undefined;
  const written = CLOSING_BRACKETS.exec(name.normalize("NFKC"))?.[1] ?? name;
  return unitNamed(written, lexicon) ?? compoundUnit(written, lexicon);
}

/** `temp_c`, `glucose_mg_dl`, `area_sq_ft`. */
function closingUnit(keys: readonly string[], lexicon: Lexicon): string | undefined {
  const last = keys.at(-1) ?? "";
  if (keys.length > 1 && TEMPERATURES.has(last)) return `°${last.toUpperCase()}`;
  const isNoDivisor = last === "min" || isCurrency(last.toUpperCase()) || unitNamed(last, lexicon) === "%";
  if (keys.length < 2 || keys.at(-3) === "per" || isNoDivisor) return undefined;
  const pair = keys.slice(-2);
  return compoundUnit(pair.join("/"), lexicon) ?? unitNamed(pair.join(" "), lexicon);
}

/** The "hour" of `cost_per_hour` and the "days" of `late_30_days` are not the column's unit. */
function unitAt(keys: readonly string[], at: number, lexicon: Lexicon): string | undefined {
  const [before, key = ""] = [keys[at - 1], keys[at]];
  const endsName = at > 0 && at === keys.length - 1;
  const isCounted = /^\d/.test(before ?? "") || lexicon.word(before ?? "").number !== undefined;
  if ((ONLY_AS_LAST_WORD.has(key) && !endsName) || before === "per" || isCounted) return undefined;
  // `day_28` and `hours_week` say when and how often, and `budget_m` is in millions.
  const isRate =
    PERIODS.has(unitNamed(key, lexicon) ?? "") &&
    unitNamed(before ?? "", lexicon) !== undefined &&
    !unitNamed(`${before} ${key}`, lexicon);
  if (
    (/^\d/.test(keys[at + 1] ?? "") && PERIODS.has(unitNamed(key, lexicon) ?? "")) ||
    isRate ||
    isScaleOfMoney(keys, at)
  )
    return undefined;
  if (key === "s") return "second";
  if (key === "in" && endsName && keys.some((one) => CLASSES.headsOf(one).includes("length"))) return "inch";
  if (endsName && PERIOD_LETTERS.has(key)) return PERIOD_LETTERS.get(key);
  if (before === "last" || before === "prior" || before === "this") return undefined;
  const unit = unitNamed(`${before} ${key}`, lexicon) ?? unitNamed(key, lexicon);
  const mayBeCurrencyCode = at > 0 && key !== "try";
  return unit ?? (mayBeCurrencyCode ? unitNamed(key.toUpperCase(), lexicon) : undefined);
}

/** A currency wins, and "min", which may mean the minimum, loses. */
function likeliestUnit(keys: readonly string[], lexicon: Lexicon): string | undefined {
  const units = keys.map((_, at) => unitAt(keys, at, lexicon));
  return (
    units.find((unit) => unit === "%") ??
    units.find(isCurrency) ??
    units.findLast((unit, at) => unit && keys[at] !== "min") ??
    units.findLast(Boolean)
  );
}

/** The unit that a column's name gives, from the name and its parts. */
export function unitIn(name: string, parts: readonly string[], lexicon: Lexicon): string | undefined {
  const keys = parts.map((part) => part.toLowerCase());
  return wholeUnit(name, lexicon) ?? closingUnit(keys, lexicon) ?? likeliestUnit(keys, lexicon);
}

function scaleAt(parts: readonly string[], at: number): number | undefined {
  const [before = "", after = ""] = [parts[at - 1], parts[at + 1]];
  const key = parts[at]?.toLowerCase() ?? "";
  if (/\d/.test(before)) return undefined;
  if (THOUSANDS.has(key)) return 3;
  const isBesideMoney =
    isCurrency(before.toUpperCase()) ||
    isCurrency(after.toUpperCase()) ||
    isScaleOfMoney(
      parts.map((part) => part.toLowerCase()),
      at,
    );
  // The "t" of `price_usd_t` is a tonne.
  if (before === "per" || key === "t" || (key.length <= LONGEST_SHORT_SCALE && !isBesideMoney)) return undefined;
  return exponentOf(key.replace(/(?<=...)s$/, ""));
}

/** The power of ten that a name gives: `revenue_usd_m`, "Sales ($000s)". */
export function scaleIn(parts: readonly string[]): number {
  return parts.map((_, at) => scaleAt(parts, at)).find(Boolean) ?? 0;
}
