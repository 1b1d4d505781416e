/** A workbook stores a date, a percentage and an amount as bare numbers. Only the cell's format tells them apart. */
import Big from "big.js";

const DATE = "yyyy-mm-dd";
const TIME = "hh:mm:ss";

/** A built-in currency format shows the currency of whoever opens the workbook. */
const CURRENCIES: readonly [RegExp, string][] = [
  [/-(?:US|CA|AU|NZ|SG|HK|MX|AR)$/, "$"],
  [/-GB$/, "£"],
  [/-IN$/, "₹"],
  [/-(?:DE|AT|FR|BE|ES|IT|NL|PT|FI|IE)$/, "€"],
];

/** The formats that a workbook refers to by number alone, as far as they change a value's meaning. */
export function builtInFormat(id: number, locale = "en-US"): string {
  if ([5, 6, 7, 8, 42, 44].includes(id)) return `${CURRENCIES.find(([region]) => region.test(locale))?.[1] ?? ""}0`;
  if (id === 9 || id === 10) return "0%";
  if (id === 17) return "mmm-yy";
  if (id === 45) return "mm:ss";
  if (id === 46) return "[h]:mm:ss";
  if (id === 47) return "mm:ss.0";
  if ((id >= 18 && id <= 21) || id === 32 || id === 33) return TIME;
  return (id >= 14 && id <= 22) || (id >= 27 && id <= 36) || (id >= 50 && id <= 58) ? DATE : "General";
}

const DAY_SECONDS = 86_400;
const twoDigits = (part: number): string => String(Math.floor(part)).padStart(2, "0");

function clock(seconds: number): string {
  return [seconds / 3600, (seconds / 60) % 60, ...(seconds % 60 ? [seconds % 60] : [])].map(twoDigits).join(":");
}

/** Minutes and seconds with no hours, as a lap or a call is timed. */
function stopwatch(serial: number, code: string): string {
  const places = /s\]?\.(0+)/.exec(code)?.[1]?.length ?? 0;
  const seconds = Number((Math.abs(serial) * DAY_SECONDS).toFixed(places));
  const sign = serial < 0 ? "-" : "";
  if (!code.includes("m")) return `${sign}${seconds} seconds`;
  return `${sign}${twoDigits(seconds / 60)}:${(seconds % 60).toFixed(places).padStart(places ? places + 3 : 2, "0")}`;
}

function spellDate(serial: number, code: string, from1904: boolean): string {
  if (code.includes("s") && !/[ydh]/.test(code)) return stopwatch(serial, code);
  const seconds = Math.round(serial * DAY_SECONDS);
  if (/\[[hms]+\]/.test(code)) return (seconds < 0 ? "-" : "") + clock(Math.abs(seconds));
  if (!/[yd]/.test(code) && /[hs]/.test(code)) return clock(seconds % DAY_SECONDS);
  // The 1900 system counts a 29 February 1900 that never was.
  const epoch = from1904 ? Date.UTC(1904, 0, 1) : Date.UTC(1899, 11, serial < 61 ? 31 : 30);
  const date = new Date(epoch + seconds * 1000);
  if (!(serial >= 0 && date.getUTCFullYear() <= 9999)) return "#VALUE!";
  const time = seconds % DAY_SECONDS;
  if (!code.includes("d")) return date.toISOString().slice(0, code.includes("m") ? 7 : 4);
  return date.toISOString().slice(0, 10) + (time ? ` ${clock(time)}` : "");
}

const SHORT_DECIMAL = /^(?=.{1,15}$)-?[1-9]\d*(?:\.\d*[1-9])?$/;
const LITERAL = /"([^"]*)"|\\(.)|\[\$([^\]-]*)[^\]]*\]|[_*].|\[(?![hms]+\])[^\]]*\]|(\p{Sc})/giu;

interface Conventions {
  readonly from1904: boolean;
  readonly decimalComma: boolean;
}

/** `scaled` is the figure that is shown, where the format counts in thousands or millions. */
export type Speller = (stored: string) => { readonly text: string; readonly scaled?: string };

const codeOf = (section: string): string => section.replace(LITERAL, "").toLowerCase().replace("general", "#");

function sectionSpeller(positive: string, workbook: Conventions): Speller {
  const code = codeOf(positive);
  if (/[ymdhs]/.test(code)) return (stored) => ({ text: spellDate(Number(stored), code, workbook.from1904) });

  const marked = positive.replace(/general|[#0?][#0?,.]*/gi, (digits, at: number) =>
    /^[^"[]*(?:(?:"[^"]*"|\[[^\]]*\])[^"[]*)*$/.test(positive.slice(0, at)) ? "\0" : digits,
  );
  const parts = marked.split("\0").map((part) => part.replace(LITERAL, "$1$2$3$4").trim());
  // Commas after the digits show the value in thousands, so a "K" beside them is not the stored value's.
  const thousands = /[#0](,+)(?![#0,])/.exec(code)?.[1]?.length ?? 0;
  const [before = "", after = ""] = parts.length !== 2 ? [] : thousands ? [parts[0]] : parts;
  const prefix = before
    .replace(/[-+−(]/g, "")
    .trim()
    .replace(/\p{L}$/u, "$& ");
  const suffix = after
    .replace(/^\)|(?<=%)\)|^-$/, "")
    .trim()
    .replace(/^[^%]/, " $&");
  const padding = /^0+$/.test(code) ? code.length : 0;
  const isBare = prefix + suffix === "" && padding <= 1 && !code.includes("%") && !workbook.decimalComma && !thousands;
  const spell = (value: Big): string => {
    const digits = (code.includes("%") ? value.times(100) : value).abs().toFixed().padStart(padding, "0");
    return (value.lt(0) ? "-" : "") + prefix + (workbook.decimalComma ? digits.replace(".", ",") : digits) + suffix;
  };
  return (stored) => {
    if (isBare && SHORT_DECIMAL.test(stored)) return { text: stored };
    // A spreadsheet keeps 15 digits: what is stored as 0.30000000000000004 is 0.3 to everyone who opens it.
    const value = /^-?\d+$/.test(stored) ? new Big(stored) : new Big(Number(stored).toPrecision(15));
    return { text: spell(value), ...(thousands > 0 && { scaled: spell(value.times(`1e-${3 * thousands}`)) }) };
  };
}

const SECTIONS = /(?<=^|;)(?:"[^"]*"|\\.|[^;])*/g;
const CONDITION = /\[([<>=]{1,2}) *(-?[\d.]+)\]/;

function meets(value: number, [, signs = "", bound]: RegExpExecArray): boolean {
  return signs.includes(value < Number(bound) ? "<" : value > Number(bound) ? ">" : "=");
}

/**
 * Spells the stored value in full, with the currency or unit of the format's section that applies to it. Rounding for
 * display is not applied.
 */
export function spellerFor(format: string, workbook: Conventions): Speller {
  const sections = (format.match(SECTIONS) ?? []).slice(0, 3);
  const conditions = sections.map((section) => CONDITION.exec(section));
  const hasConditions = conditions.some(Boolean);
  const first = sectionSpeller(sections[0] ?? "", workbook);
  if (sections.length === 1) return first;
  const spellers = sections.map((section, at): Speller => {
    const words = /[#0?@ymdhs]/.test(codeOf(section)) ? undefined : section.replace(LITERAL, "$1$2$3$4").trim();
    // A format can put a word in place of the number, or hide it. A dash or a blank for zero is still zero.
    if (words !== undefined && /\p{L}{2}/u.test(words)) return () => ({ text: words });
    if (words !== undefined) return at === 2 && sections[0] ? first : () => ({ text: "" });
    // The section for negatives often leaves out the currency, and shows only how the sign is written.
    const isBare =
      at > 0 && !hasConditions && !/[%\p{Sc}]|"[^"]*\p{L}/u.test(section) && !codeOf(sections[0] ?? "").includes("%");
    return isBare || section === "@" ? first : sectionSpeller(section, workbook);
  });
  return (stored) => {
    const value = Number(stored);
    const bySign = value < 0 ? 1 : value === 0 ? 2 : 0;
    const at = hasConditions ? conditions.findIndex((condition) => !condition || meets(value, condition)) : bySign;
    return (spellers[at] ?? first)(stored);
  };
}
