/** What a cell looks like. Only layout rests on these: the gate reads the values. */

/** In place of a figure whose row or column is in doubt. */
export const UNREAD = "…";

/** "1,200", "(4.7)", "Up to $85", "USD 40", "12 kg". */
export const isFigure = (text: string): boolean =>
  text.length < 40 &&
  /^(?:[Uu]p to |[A-Z]{1,3}(?=\$)|[A-Z]{3} )?[^\p{L}\d]*\d[^\p{L}]*(?:[\p{L}/]{1,7}\.?)?$/u.test(text);

/** What stands in a column of figures where there is none. */
export const isFiller = (text: string): boolean => /^(?:[^\p{L}\d]+|n[/.]?a\.?|nil)$/iu.test(text);

/** A figure that can head a column: "2025", "FY25", "2024/25", "31.12.2025". */
export const isPeriod = (text: string): boolean =>
  /^(?:(?:19|20)\d\d(?:[-–/]\d{2,4})?[a-z]?|\d\d?[./-]\d\d?[./-](?:19|20)\d\d|(?:19|20)\d\d-\d\d-\d\d|(?:FY|Q|H) ?\d{1,4}|\p{L}{3} (?:19|20)\d\d|[£$€]?['’]?000s?)\P{Nd}*$/iu.test(
    text,
  );

/** A bullet, or the number of a clause or of a list's item. */
export const isMarker = (text: string): boolean =>
  /^(?:\(?(?:\d{1,3}|[a-z]|[ivx]{1,5})[.)]|\d{1,2}(?:\.\d{1,2})+\.?|[•▪◦■●·*o–☐☑☒\uf000-\uf8ff-])$/iu.test(text);

export const isScaleNote = (text: string): boolean =>
  /\bin (?:\S+ ){0,2}(?:thousands|millions|billions)\b|\((?:\S+ )?(?:thousands|millions|billions)\b|[$£€(]['’]?000s?\b/i.test(
    text,
  );

export const isCaption = (text: string): boolean => /^\W{0,8}(?:table|exhibit|schedule)\s+[\dA-Z]+\b/i.test(text);

const PROSE_CELL = 300;
const LONGEST_CELL = 3000;

/** Whether a table only arranges prose: a boxed note, clauses beside their numbers, or paragraphs beside their titles. */
export function isLayoutOnly(grid: readonly (readonly ({ readonly text: string } | null)[])[]): boolean {
  const rows = grid
    .map((cells) => [...new Set(cells)].flatMap((cell) => cell?.text ?? []))
    .filter(({ length }) => length > 0);
  const wide = rows.filter(({ length }) => length > 1);
  const isClause = ([first = "", second = "", third]: string[]) => !third && isMarker(first) && !isFigure(second);
  const longest = rows.map((row) => row.reduce((most, { length }) => Math.max(most, length), 0));
  return (
    wide.every(isClause) ||
    longest.some((length) => length > LONGEST_CELL) ||
    longest.filter((length) => length > PROSE_CELL).length * 3 >= rows.length
  );
}
