/**
 * The gate reads every value by one locale and never guesses. A file can know better: one `31/03/2026` proves that
 * its column is day-first. Such cells are respelled here, so that the gate's reading is the right one.
 */
import { mayBeFigure, type SavedCell } from "../../gate/tables/sheet.js";
import { badFile } from "./sheet.js";

/** A table's column, or the values of one key in JSON. */
export interface Values {
  readonly cells: readonly SavedCell[];
  placeOf(at: number): string;
  replace(at: number, cell: string): void;
}

/** `plain` is the default locale's way (1,234.5 and month first), and `other` the reverse. */
type Way = "plain" | "other";

const NEITHER: readonly Way[] = [];
const [PLAIN, OTHER, BOTH]: readonly [Way[], Way[], Way[]] = [["plain"], ["other"], ["plain", "other"]];
const waysOf = (plain: boolean, other: boolean): readonly Way[] =>
  plain ? (other ? BOTH : PLAIN) : other ? OTHER : NEITHER;

interface Convention {
  readonly ambiguity: string;
  wayOf(locale: string): Way;
  /** The ways in which a cell can be read: none if it is not this kind of value. */
  ways(cell: string): readonly Way[];
  respell(cell: string, saved: Way, wanted: Way): string;
}

const AMOUNT = /^((?:[(+\-−\s]|\p{Sc}|[A-Z]{3}\s|[A-Z]{1,2}(?=\$))*)(\d+(?:[.,'’\s]\d+)+)(?![.,]?\d)([^\d]{0,12})$/u;
const WITH_POINT = /^(?:\d+|[1-9]\d{0,2}(?:[,'’\s]\d{3})+|[1-9]\d?(?:,\d\d)+,\d{3})(?:\.\d+)?$/;
const WITH_COMMA = /^(?:\d+|[1-9]\d{0,2}(?:[.'’\s]\d{3})+)(?:,\d+)?$/;
const swapMarks = (digits: string): string => digits.replace(/[.,]/g, (mark) => (mark === "." ? "," : "."));

const NUMBERS: Convention = {
  ambiguity: "nothing in the file shows whether a comma or a point marks decimals (1,234 or 1.234).",
  wayOf: (locale) => (new Intl.NumberFormat(locale).format(1.5).includes(",") ? "other" : "plain"),
  ways(cell) {
    const digits = /[.,]/.test(cell) && AMOUNT.exec(cell)?.[2];
    // Points in threes are as likely to be an address or an account number as an amount.
    if (!digits || !/[.,]/.test(digits) || /^\d+(?:\.\d{3}){3,}$/.test(digits)) return NEITHER;
    return waysOf(WITH_POINT.test(digits), WITH_COMMA.test(digits));
  },
  respell: (cell, saved, wanted) =>
    cell.replace(AMOUNT, (_, before: string, digits: string, after: string) => {
      const marked = saved === wanted ? digits : swapMarks(digits).replace(/['’\s]/g, "");
      // Databases write 1.200 for 1.2 in every locale, so the gate cannot take that for 1200.
      return before + (wanted === "other" && /^\d+\.\d{3}$/.test(marked) ? marked.replace(".", "") : marked) + after;
    }),
};

const DATE = /^(\d\d?)([/.-])(\d\d?)\2(\d{4}|(?<!\.)\d\d)(?=$|[ T,]+\d\d?:\d\d)/;
const twoDigits = (part: string): string => part.padStart(2, "0");

const DATES: Convention = {
  ambiguity: "nothing in the file shows whether its dates put the day or the month first (03/04/2026).",
  wayOf: (locale) =>
    new Intl.DateTimeFormat(locale).formatToParts(0).find(({ type }) => type !== "year" && type !== "literal")?.type ===
    "day"
      ? "other"
      : "plain",
  ways(cell) {
    const date = DATE.exec(cell);
    if (!date) return NEITHER;
    const [first, second] = [Number(date[1]), Number(date[3])];
    const isDate = (month: number, day: number): boolean => month >= 1 && month <= 12 && day >= 1 && day <= 31;
    return first === second ? NEITHER : waysOf(isDate(first, second), isDate(second, first));
  },
  respell: (cell, saved, wanted) =>
    cell.replace(DATE, (date, first: string, mark: string, second: string, year: string) => {
      // A year of two digits stays so, because its century would be a guess.
      if (year.length === 2) return saved === wanted ? date : [second, first, year].join(mark);
      return [year, ...(saved === "plain" ? [first, second] : [second, first]).map(twoDigits)].join("-");
    }),
};

export const usesDecimalComma = (locale: string | undefined): boolean => !!locale && NUMBERS.wayOf(locale) === "other";

const only = (ways: ReadonlySet<Way>): Way | undefined => (ways.size === 1 ? [...ways][0] : undefined);

const hasWords = (cell: SavedCell): boolean => !!cell && /\p{L}{2}\s+\p{L}{2}/u.test(cell);

/** A column's own proof comes first, then the configured locale, the other columns' proof, and what is `usual`. */
function settle(
  convention: Convention,
  columns: readonly Values[],
  locale: string | undefined,
  usual: (column: Values) => (cell: string) => Way | undefined,
): void {
  const configured = locale === undefined ? undefined : convention.wayOf(locale);
  const read = columns.map((column) => {
    const ways = column.cells.map((cell) => (mayBeFigure(cell) ? convention.ways(cell) : NEITHER));
    const found = ways.filter(({ length }) => length > 0);
    // A stray "1,2" among sentences is a list, and proves nothing.
    const isProse = found.length > 0 && column.cells.filter(hasWords).length > found.length;
    const proved = new Set(isProse ? [] : [PLAIN, OTHER].filter((proof) => found.includes(proof)).flat());
    return { column, ways: isProse ? [] : ways, proved };
  });
  const provedByFile = only(new Set(read.flatMap(({ proved }) => [...proved])));

  for (const { column, ways, proved } of read) {
    const usualWay = usual(column);
    ways.forEach((possible, at) => {
      if (possible === NEITHER) return;
      const cell = column.cells[at] as string;
      let saved = possible[0];
      if (possible.length > 1) saved = proved.size > 0 ? only(proved) : (configured ?? provedByFile ?? usualWay(cell));
      if (!saved) {
        throw proved.size === 0
          ? badFile(column.placeOf(at), convention.ambiguity, "Set the locale, such as en-US, en-GB or de-DE.")
          : badFile(
              column.placeOf(at),
              "this value has two readings, and its column uses both.",
              "Spell them one way.",
            );
      }
      const respelled = convention.respell(cell, saved, configured ?? "plain");
      if (respelled !== cell) column.replace(at, respelled);
    });
  }
}

/** A currency after its figure, or euros with a point. */
const CONTINENTAL_AMOUNT = /\d\s?(?:\p{Sc}|EUR|kr|zł|Kč)|(?:€|EUR|R\$)\s?-?\d+\./u;

export function settleNumbers(columns: readonly Values[], locale: string | undefined, expectCommas: boolean): void {
  settle(NUMBERS, columns, locale, ({ cells }) => {
    // Whoever pads 1.200 with zeros would write 950.000 too.
    const has = (pattern: RegExp): boolean => cells.some((cell) => mayBeFigure(cell) && pattern.test(cell));
    const mayBeGrouped = expectCommas || (has(/^\D*[1-9]\d{0,2}\.\d\d0\D*$/) && has(/^\D*[1-9]\d\d?\D*$/));
    return (cell) => (mayBeGrouped || CONTINENTAL_AMOUNT.test(cell) ? undefined : "plain");
  });
}

export function settleDates(columns: readonly Values[], locale: string | undefined): void {
  settle(DATES, columns, locale, () => (cell) => (DATE.exec(cell)?.[2] === "." ? "other" : undefined));
}
