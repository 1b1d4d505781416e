import { FactlatchError } from "../error.js";

export type SavedCell = string | null;

/** A row with something in it. */
export interface Row {
  /** The line or row number that its author sees. */
  readonly line: number;
  readonly afterGap: boolean;
  readonly cells: readonly SavedCell[];
  /** By the sheet's column, what is shown of a number whose format counts in thousands or millions. */
  readonly scaled?: ReadonlyMap<number, string> | undefined;
}

/** Cells as they were saved, before anything is known of titles and headers. */
export interface Sheet {
  /** Names the file, and the sheet in it, in messages. */
  readonly place: string;
  readonly name?: string;
  readonly rows: readonly Row[];
  /** Delimited text only. A workbook has no short rows, because it stores each cell's address. */
  readonly separator?: string;
  /** A filter hides some of its rows. */
  readonly isFiltered?: boolean;
  /** How many of the rows its format marks as the header. Without it, the header is found. */
  readonly headerRows?: number | undefined;
  /** A first row of figures is then data, under columns with no names. In a file it is an error. */
  readonly mayLackHeader?: boolean;
  /** Spellings that we wrote from a workbook's stored numbers, so their meaning is already settled. */
  readonly settled?: ReadonlySet<string>;
}

const NUL_OR_COLOUR_CODE = /\0|(?![\t\n])\p{Cc}\[[\d;]*m/gu;
const FULL_WIDTH = /[！-～]/g;
/** Only a no-break space joins digits: with a plain one, "12 345" may be two numbers. */
const THOUSANDS_SPACE = /(?<=^[^\p{L}\d]{0,3}\d{1,3}(?:[\u00A0\u202F]\d{3}){0,5})[\u00A0\u202F](?=\d{3}(?!\d))/gu;

export function cleanCell(text: string): SavedCell {
  if (!/[^ -~]/.test(text)) return text.trim() || null;
  const plain = text.replace(NUL_OR_COLOUR_CODE, "").normalize("NFC").trim();
  const narrow = /\p{L}/u.test(plain) ? plain : plain.replace(FULL_WIDTH, (wide) => wide.normalize("NFKC"));
  return narrow.replace(THOUSANDS_SPACE, "") || null;
}

/** Says where and why, and never quotes the file: messages reach logs. */
export function badFile(place: string, cause: string, remedy?: string): FactlatchError {
  return new FactlatchError({ code: "INVALID_FILE", message: `${place}: ${cause}`, ...(remedy && { remedy }) });
}

export function tooLarge(place: string, limit: string): FactlatchError {
  return new FactlatchError({
    code: "LIMIT_EXCEEDED",
    message: `${place}: it is over the limit of ${limit}.`,
    remedy: "Split it, or keep only the part that the answer is about.",
  });
}

/** A pattern for figures takes quadratic time on a long cell, which is no figure anyway. */
export const mayBeFigure = (cell: SavedCell | undefined): cell is string => !!cell && cell.length <= 100;

const FIGURE = /^[(+\-−]?\s*(?:[A-Z]{0,2}\p{Sc}|[A-Z]{3} )?\s*[(\-−]?\d[\d\s.,'’/:-]*(?:e[+-]\d+)?(?:%|\p{Sc})?\)?%?$/u;
const PLACEHOLDER =
  /^(?:[-–—?]+|n[/.]?a\.?|nan|nil|null|none|tb[acd]|unknown|pending|missing|absent|refused|declined|not \w+|#.*)$/i;

export const isFigure = (cell: SavedCell | undefined): boolean => mayBeFigure(cell) && FIGURE.test(cell);
/** A figure that is not a year, so that it cannot be heading a column. */
export const isAmount = (cell: SavedCell): boolean => isFigure(cell) && !/^(?:19|20)\d\d$/.test(cell ?? "");
export const isPlaceholder = (cell: string): boolean => PLACEHOLDER.test(cell);
export const isWord = (cell: SavedCell | undefined): boolean => !!cell && !/\d/.test(cell) && !isPlaceholder(cell);
