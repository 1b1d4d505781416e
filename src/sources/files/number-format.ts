/** A workbook stores a date, a percentage and an amount as bare numbers. Only the cell's format tells them apart. */
import Big from "big.js";

const DATE = "yyyy-mm-dd";
const TIME = "hh:mm:ss";

/** The formats that a workbook refers to by number alone, as far as they change a value's meaning. */
export function builtInFormat(id: number): string {
  if (id === 9 || id === 10) return "0%";
  if (id === 17) return "mmm-yy";
  if (id === 46) return "[h]:mm:ss";
  if ((id >= 18 && id <= 21) || id === 32 || id === 33 || id === 45 || id === 47) return TIME;
  return (id >= 14 && id <= 22) || (id >= 27 && id <= 36) || (id >= 50 && id <= 58) ? DATE : "General";
}

const DAY_SECONDS = 86_400;
const MONTHS = "January February March April May June July August September October November December".split(" ");
const twoDigits = (part: number): string => String(Math.floor(part)).padStart(2, "0");

function clock(seconds: number): string {
  return [seconds / 3600, (seconds / 60) % 60, ...(seconds % 60 ? [seconds % 60] : [])].map(twoDigits).join(":");
}

function spellDate(serial: number, code: string, from1904: boolean): string {
  const seconds = Math.round(serial * DAY_SECONDS);
  if (/\[[hms]+\]/.test(code)) return (seconds < 0 ? "-" : "") + clock(Math.abs(seconds));
  if (!/[yd]/.test(code) && /[hs]/.test(code)) return clock(seconds % DAY_SECONDS);
  // The 1900 system counts a 29 February 1900 that never was.
  const epoch = from1904 ? Date.UTC(1904, 0, 1) : Date.UTC(1899, 11, serial < 61 ? 31 : 30);
  const date = new Date(epoch + seconds * 1000);
  if (!(serial >= 0 && date.getUTCFullYear() <= 9999)) return "#VALUE!";
  const time = seconds % DAY_SECONDS;
  if (!code.includes("d") && date.getUTCDate() === 1 && time === 0) {
    return `${MONTHS[date.getUTCMonth()]} ${date.getUTCFullYear()}`;
  }
  return date.toISOString().slice(0, 10) + (time ? ` ${clock(time)}` : "");
}

const SHORT_DECIMAL = /^(?=.{1,15}$)-?[1-9]\d*(?:\.\d*[1-9])?$/;
const LITERAL = /"([^"]*)"|\\(.)|\[\$([^\]-]*)[^\]]*\]|[_*].|\[(?![hms]+\])[^\]]*\]|(\p{Sc})/giu;

/** Spells the stored value in full, with the format's currency or unit. Rounding for display is not applied. */
export function spellerFor(
  format: string,
  workbook: { readonly from1904: boolean; readonly decimalComma: boolean },
): (stored: string) => string {
  const [positive = ""] = format.match(/(?:"[^"]*"|\\.|[^;])+/) ?? [];
  const code = positive.replace(LITERAL, "").toLowerCase().replace("general", "#");
  if (/[ymdhs]/.test(code)) return (stored) => spellDate(Number(stored), code, workbook.from1904);

  const marked = positive.replace(/general|[#0?][#0?,.]*/gi, (digits, at: number) =>
    /^[^"[]*(?:(?:"[^"]*"|\[[^\]]*\])[^"[]*)*$/.test(positive.slice(0, at)) ? "\0" : digits,
  );
  const parts = marked.split("\0").map((part) => part.replace(LITERAL, "$1$2$3$4").trim());
  // Commas after the digits show the value in thousands, so a "K" beside them is not the stored value's.
  const [before = "", after = ""] = parts.length !== 2 ? [] : /[#0],+(?![#0,])/.test(code) ? [parts[0]] : parts;
  const prefix = before.replace(/^\+/, "").replace(/\p{L}$/u, "$& ");
  const suffix = after.replace(/^[^%]/, " $&");
  const padding = /^0+$/.test(code) ? code.length : 0;
  const isBare = prefix + suffix === "" && padding <= 1 && !code.includes("%") && !workbook.decimalComma;
  return (stored) => {
    if (isBare && SHORT_DECIMAL.test(stored)) return stored;
    // A spreadsheet keeps 15 digits: what is stored as 0.30000000000000004 is 0.3 to everyone who opens it.
    const value = /^-?\d+$/.test(stored) ? new Big(stored) : new Big(Number(stored).toPrecision(15));
    const digits = (code.includes("%") ? value.times(100) : value).abs().toFixed().padStart(padding, "0");
    return (value.lt(0) ? "-" : "") + prefix + (workbook.decimalComma ? digits.replace(".", ",") : digits) + suffix;
  };
}
