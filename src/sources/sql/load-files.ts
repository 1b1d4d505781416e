import type Sqlite from "better-sqlite3";
import type { Cell, TableEvidence } from "../../gate/contract.js";
import { readEvidenceFile } from "../files/read.js";
import { usesDecimalComma } from "../files/spelling.js";
import type { LongDecimals } from "./long-decimals.js";
import type { FileSource } from "./sqlite.js";

interface Reading {
  readonly decimalComma: boolean;
  readonly decimals: LongDecimals;
}

const CURRENCY = String.raw`[A-Z]{0,2}\p{Sc}|${Intl.supportedValuesOf("currency").join("|")}`;
/** A unit such as kg, days or MWh, but not the West of "4 West". */
const UNIT = String.raw`\p{Sc}|%|(?<=\s)(?![A-Z][a-z]{2})[\p{L}°][\p{L}/²³]{0,11}[23]?`;
const AMOUNT = new RegExp(
  String.raw`^(\(?)([-+−]?)\s?((?:${CURRENCY})\s|[A-Z]{0,2}\p{Sc})?\s?([-−]?)(\d[\d.,'’\s]*?)\s?(${UNIT})?(\)?)$`,
  "u",
);
const IS_CURRENCY = new RegExp(`^(?:${CURRENCY}|%)$`, "u");
const GROUPED = /^(?:0|[1-9]\d*|[1-9]\d{0,2}(?:(?:,\d\d)*,\d{3})+)(?:\.\d+)?$/;
const PLAIN = /^-?(?:0|[1-9]\d*)(?:\.\d+)?$/;
const NO_VALUE = /^(?:[-–—]|n\/a|null|#n\/a)$/i;
const MONTH_NAMED = /^(?:(\d\d?)[ -]([a-z]{3})[a-z]*\.?[ -]|([a-z]{3})[a-z]*\.? (\d\d?),? )(\d{4})$/i;
const MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];

/** `Days Late` is `days_late` to a template, however the file spells it. */
function sqlName(name: string): string {
  return (
    name
      .toLowerCase()
      .replace(/[^\p{L}\p{N}]+/gu, "_")
      .replace(/^_|_$/g, "") || "column"
  );
}

/** A code such as 007 is no amount, because its zeros would be lost. */
function readAmount(cell: string, decimalComma: boolean): { plain: string; unit: string } | undefined {
  if (!decimalComma && PLAIN.test(cell)) return { plain: cell, unit: "" };
  const parts = AMOUNT.exec(cell);
  if (!parts) return undefined;
  const [, open, sign = "", before = "", inner = "", saved = "", after = "", close] = parts;
  const marks = decimalComma ? saved.replace(/[.,]/g, (mark) => (mark === "." ? "," : ".")) : saved;
  const digits = marks.replace(/['’\s]/g, ",");
  if (!GROUPED.test(digits) || !open !== !close || (sign === "+" && /^\d{8,}$/.test(digits))) return undefined;
  const negative = open || /[-−]/.test(sign + inner);
  return { plain: (negative ? "-" : "") + digits.replaceAll(",", ""), unit: before.trim() + after };
}

/** So that dates compare and sort in SQL. The file reader has already done this for 03/04/2026. */
function isoDate(cell: string | null): string | null {
  if (cell === null || !/\d{4}$|^\d{4}\//.test(cell)) return cell;
  const [, dayFirst, monthSecond, monthFirst, daySecond, year] = MONTH_NAMED.exec(cell) ?? [];
  const month = MONTHS.indexOf((monthSecond ?? monthFirst ?? "").toLowerCase()) + 1;
  if (month === 0) return cell.replace(/^(\d{4})\/(\d\d)\/(\d\d)$/, "$1-$2-$3");
  return [year, month, dayFirst ?? daySecond].map((part) => String(part).padStart(2, "0")).join("-");
}

function typeColumn(
  name: string,
  cells: (string | null)[],
  { decimalComma, decimals }: Reading,
): { type: string; values: Cell[]; unit?: string } {
  const filled = cells.map((cell) => (cell === null || NO_VALUE.test(cell) ? null : cell));
  const amounts = filled.map((cell) => (cell === null ? null : readAmount(cell, decimalComma)));
  const readable = amounts.filter((amount) => amount != null);
  const asText = () => ({ type: "TEXT COLLATE NOCASE", values: cells.map(isoDate) });
  if (readable.length === 0) return asText();
  const spelled = new Set(readable.map((amount) => amount.unit));
  const units = [...spelled].filter((unit) => unit !== "" && !spelled.has(`${unit}s`));
  // Doses of "5 mg" and "10 ml" are descriptions, and so are "2 tablets" and "as needed".
  const hasWordUnit = units.some((unit) => !IS_CURRENCY.test(unit));
  if (hasWordUnit && (units.length > 1 || amounts.includes(undefined))) return asText();
  const words = filled.filter((cell, at) => amounts[at] === undefined && !/^[+\d][\d\s()-]*$/.test(cell ?? ""));
  // Left as text, 9 would sort above 10 and a filter would drop rows without a word.
  if (words.length > 0 && readable.length > 2 * words.length && !/(^|_)(id|no|code|ref|sku|zip|postcode)$/.test(name)) {
    const row = filled.indexOf(words[0] ?? null) + 1;
    throw new Error(`the column ${name} holds numbers, but its row ${row} does not; correct or empty that cell`);
  }
  if (amounts.includes(undefined)) return asText();
  const [unit, otherUnit] = units;
  if (otherUnit) throw new Error(`the column ${name} mixes currencies or units; put them in a column of their own`);
  const plain = amounts.map((amount) => amount?.plain ?? null);
  // Whole numbers past 64 bits are account numbers, not amounts.
  if (plain.some((text) => /^\d{19,}$/.test(text ?? ""))) return { type: "TEXT", values: plain };
  if (!plain.some((text) => text?.includes("."))) return { type: "INTEGER", values: plain, unit };
  return { type: "REAL", unit, values: plain.map((text) => (text === null ? null : decimals.store(text))) };
}

function loadTable(database: Sqlite.Database, table: TableEvidence, reading: Reading): [string, string][] {
  const columns = table.columns.map((column, at) => {
    const name = sqlName(typeof column === "string" ? column : column.name);
    const cells = table.rows.map((row) => (row[at] == null ? null : String(row[at])));
    const typed = typeColumn(name, cells, reading);
    return { name, ...typed, unit: (typeof column === "string" ? undefined : column.unit) ?? typed.unit };
  });
  const quoted = `"${sqlName(table.id)}"`;
  database.exec(`CREATE TABLE ${quoted} (${columns.map((column) => `"${column.name}" ${column.type}`).join(", ")})`);
  const insert = database.prepare(`INSERT INTO ${quoted} VALUES (${columns.map(() => "?").join(", ")})`);
  database.transaction(() => {
    for (const row of table.rows.keys()) insert.run(columns.map(({ values }) => values[row]));
  })();
  return columns.flatMap(({ name, unit }) => (unit ? [[`${sqlName(table.id)}.${name}`, unit]] : []));
}

/** Each file, or each sheet of a workbook that has several, becomes a table. Gives the units by `table.column`. */
export async function loadFiles(
  database: Sqlite.Database,
  { files, locale, encoding }: FileSource,
  decimals: LongDecimals,
): Promise<Map<string, string>> {
  const units: [string, string][] = [];
  for (const file of files) {
    const tables = (await readEvidenceFile(file, { locale, encoding })).filter((item) => item.kind === "table");
    if (tables.length === 0) throw new Error(`${file} is not a CSV, TSV or xlsx table`);
    // A sum of the rows that happen to show would pass for the whole.
    if (tables.some(({ truncated }) => truncated))
      throw new Error(`a filter hides rows of ${file}; clear it and save again`);
    for (const item of tables) {
      units.push(...loadTable(database, item, { decimalComma: usesDecimalComma(locale), decimals }));
    }
  }
  return new Map(units);
}
