import Papa from "papaparse";

// Where the list separator is a semicolon, a spreadsheet also starts a cell after each one, and at each line break.
const FORMULA_START = /(?<=^|[;\t\r\n])(?=[\s"]*[=+\-@＝＋－＠])/g;

export type CsvRow = readonly (string | number | boolean | undefined)[];

/** An apostrophe goes before any text that a spreadsheet could run. The byte-order mark tells Excel it is UTF-8. */
export function toCsv(rows: readonly CsvRow[]): string {
  const inert = rows.map((row) =>
    row.map((cell) => (typeof cell === "string" ? cell.replace(FORMULA_START, "'") : cell)),
  );
  return `\ufeff${Papa.unparse(inert)}\r\n`;
}
