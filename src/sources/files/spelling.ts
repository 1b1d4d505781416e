/**
 * The gate reads every value by one locale and never guesses. A file can know better: one `31/03/2026` proves that
 * its column is day-first. Such cells are respelled here, so that the gate's reading is the right one.
 */
import { badFile, type Row, type SavedCell, type Sheet } from "./sheet.js";

/** `plain` is the default locale's way (1,234.5 and month first), and `other` the reverse. */
type Way = "plain" | "other";

interface Convention {
  readonly ambiguity: string;
  wayOf(locale: string): Way;
  /** The ways in which a cell can be read: none if it is not this kind of value. */
  ways(cell: string): readonly Way[];
  respell(cell: string, saved: Way, wanted: Way): string;
  /** What an unproved value means when no locale is configured, if that is safe to say. */
  usual(sheet: Sheet, cell: string): Way | undefined;
}

const AMOUNT = /^((?:[(+\-−\s]|\p{Sc}|[A-Z]{3}\s|[A-Z]{1,2}(?=\$))*)(\d+(?:[.,'’\s]\d+)+)(?![.,]?\d)([^\d]{0,12})$/u;
const WITH_POINT = /^(?:\d+|[1-9]\d{0,2}(?:[,'’\s]\d{3})+|[1-9]\d?(?:,\d\d)+,\d{3})(?:\.\d+)?$/;
const swapMarks = (digits: string): string => digits.replace(/[.,]/g, (mark) => (mark === "." ? "," : "."));

const NUMBERS: Convention = {
  ambiguity: "nothing in the file shows whether a comma or a point marks decimals (1,234 or 1.234)",
  wayOf: (locale) => (new Intl.NumberFormat(locale).format(1.5).includes(",") ? "other" : "plain"),
  ways(cell) {
    const digits = AMOUNT.exec(cell)?.[2];
    // Points in threes are as likely to be an address or an account number as an amount.
    if (!digits || !/[.,]/.test(digits) || /^\d+(?:\.\d{3}){3,}$/.test(digits)) return [];
    return (["plain", "other"] as const).filter((way) => WITH_POINT.test(way === "plain" ? digits : swapMarks(digits)));
  },
  respell: (cell, saved, wanted) =>
    saved === wanted
      ? cell
      : cell.replace(AMOUNT, (_, before, digits, after) => before + swapMarks(digits).replace(/['’\s]/g, "") + after),
  // Spreadsheets separate with semicolons exactly where the comma is taken for decimals.
  usual: (sheet) => (sheet.separator === ";" ? undefined : "plain"),
};

const DATE = /^(\d\d?)([/.-])(\d\d?)\2(\d{4}|(?<!\.)\d\d)(?=$|[ T,]+\d\d?:\d\d)/;
const twoDigits = (part: string): string => part.padStart(2, "0");

const DATES: Convention = {
  ambiguity: "nothing in the file shows whether its dates put the day or the month first (03/04/2026)",
  wayOf: (locale) =>
    new Intl.DateTimeFormat(locale).formatToParts(0).find(({ type }) => type !== "year" && type !== "literal")?.type ===
    "day"
      ? "other"
      : "plain",
  ways(cell) {
    const [, first = "", , second = ""] = DATE.exec(cell) ?? [];
    const isDate = (month: number, day: number): boolean => month >= 1 && month <= 12 && day >= 1 && day <= 31;
    if (+first === +second) return [];
    return (["plain", "other"] as const).filter((way) =>
      way === "plain" ? isDate(+first, +second) : isDate(+second, +first),
    );
  },
  respell: (cell, saved, wanted) =>
    cell.replace(DATE, (date, first: string, mark: string, second: string, year: string) => {
      // A year of two digits stays so, because its century would be a guess.
      if (year.length === 2) return saved === wanted ? date : [second, first, year].join(mark);
      return [year, ...(saved === "plain" ? [first, second] : [second, first]).map(twoDigits)].join("-");
    }),
  usual: (_sheet, cell) => (DATE.exec(cell)?.[2] === "." ? "other" : undefined),
};

export const usesDecimalComma = (locale: string | undefined): boolean => !!locale && NUMBERS.wayOf(locale) === "other";

const only = (ways: ReadonlySet<Way>): Way | undefined => (ways.size === 1 ? [...ways][0] : undefined);

function settle(convention: Convention, sheet: Sheet, table: Table, cells: SavedCell[][], locale?: string): void {
  const configured = locale === undefined ? undefined : convention.wayOf(locale);
  const columns = table.names.map((_, column) => {
    const ways = cells.map(({ [column]: cell }) => (cell && !sheet.settled?.has(cell) ? convention.ways(cell) : []));
    // A stray "1,2" among sentences is a list, and proves nothing.
    const words = cells.filter(
      ({ [column]: cell }) => cell && /\p{L}{2}.*\s.*\p{L}{2}/u.test(cell.slice(0, 80)),
    ).length;
    const readable = ways.filter(({ length }) => length > 0).length > words ? ways : [];
    return { ways: readable, proved: new Set(readable.flatMap((way) => (way.length === 1 ? way : []))) };
  });
  const provedByFile = only(new Set(columns.flatMap(({ proved }) => [...proved])));

  for (const [column, { ways, proved }] of columns.entries()) {
    for (const [at, possible] of ways.entries()) {
      if (possible.length === 0) continue;
      const row = cells[at] as SavedCell[];
      const cell = row[column] as string;
      const unproved = proved.size === 0 ? (configured ?? provedByFile ?? convention.usual(sheet, cell)) : undefined;
      const saved = possible.length === 1 ? possible[0] : (only(proved) ?? unproved);
      if (!saved) {
        const place = `${sheet.place}, line ${table.rows[at]?.line}, column "${table.names[column]}"`;
        throw proved.size === 0
          ? badFile(place, `${convention.ambiguity}.`, "Set the locale, such as en-US, en-GB or de-DE.")
          : badFile(place, "this value has two readings, and its column uses both.", "Spell the column one way.");
      }
      row[column] = convention.respell(cell, saved, configured ?? "plain");
    }
  }
}

interface Table {
  readonly names: readonly string[];
  readonly rows: readonly Row[];
}

/** A column's own proof comes first, then the configured locale, then the proof of the other columns. */
export function settleSpelling(sheet: Sheet, table: Table, locale: string | undefined): SavedCell[][] {
  const cells = table.rows.map((row) => [...row.cells]);
  for (const convention of [DATES, NUMBERS]) settle(convention, sheet, table, cells, locale);
  return cells;
}
