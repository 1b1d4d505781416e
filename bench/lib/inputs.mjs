// Seeded inputs of any size.
import { strToU8, zipSync } from "fflate";

const SYLLABLES = "bar cor dun fen gal hol kir lom mor nes pel quin ros sal tor ul ven wick yar zel".split(" ");
const capitalised = (word) => word[0].toUpperCase() + word.slice(1);

/** A different invented word for each number. */
function word(number) {
  const digits = [...(number + 400).toString(SYLLABLES.length)];
  return capitalised(digits.map((digit) => SYLLABLES[Number.parseInt(digit, SYLLABLES.length)]).join(""));
}

const scatter = (number, range) => (Math.imul(number + 1, 2654435761) >>> 8) % range;
const date = (number) => new Date(Date.UTC(2019, 0, 1 + scatter(number, 1500))).toISOString().slice(0, 10);

function vary(cell, at) {
  if (typeof cell === "number") return Number((cell * (0.5 + scatter(at, 1000) / 1000)).toFixed(cell % 1 ? 2 : 0));
  if (typeof cell !== "string") return cell;
  if (/^\d{4}-\d\d-\d\d/.test(cell)) return date(at) + cell.slice(10);
  if (/\d/.test(cell)) return cell.replace(/\d+/, (digits) => String(Number(digits) + 1 + scatter(at, 90_000)));
  return `${word(at)} ${word(scatter(at, 300))}`;
}

/** The request with its largest table grown to `size` rows, by rows like its own with other names and figures. */
export function grown(request, size) {
  const [table] = request.evidence.filter(({ rows }) => rows?.length).sort((a, b) => b.rows.length - a.rows.length);
  const { returnedRows: _r, totalRows: _t, rowLimit: _l, citations: _c, orderBy: _o, ...kept } = table;
  const rows = Array.from({ length: size }, (_, at) => {
    const like = table.rows[at % table.rows.length];
    return at < table.rows.length ? like : like.map((cell, column) => vary(cell, at * like.length + column));
  });
  return { ...request, evidence: request.evidence.map((item) => (item === table ? { ...kept, rows } : item)) };
}

const account = (at) => [`${word(at)} Freight`, 2 + scatter(at, 40), (scatter(at, 9e6) / 100).toFixed(2), date(at)];
const aboutAccount = ([name, orders, balance]) => `${name} has ${orders} open orders and a balance of $${balance}.`;
const clause = (at) => `${word(at)} Freight must pay each invoice within ${2 + scatter(at, 88)} days of receipt.`;
const spread = (count, size) => Array.from({ length: count }, (_, at) => Math.floor(((at + 0.5) * size) / count));

/** A true draft of `sentences` sentences on a table of `size` rows. */
export function tableRequest(size, sentences = 5) {
  const rows = Array.from({ length: size }, (_, at) => account(at));
  const columns = ["customer", "open_orders", { name: "balance", unit: "USD" }, "due_date"];
  const draft = spread(sentences, size).map((at) => aboutAccount(rows[at]));
  return { evidence: [{ kind: "table", id: "accounts", columns, rows }], draft: draft.join(" ") };
}

/** A true draft on a passage of `size` sentences. */
export function passageRequest(size) {
  const text = Array.from({ length: size }, (_, at) => clause(at)).join(" ");
  return { evidence: [{ kind: "text", id: "contract", text }], draft: spread(5, size).map(clause).join(" ") };
}

/** The rows as an xlsx file. Numbers are stored as numbers, and text in the shared table, as Excel does. */
export function workbookOf(rows) {
  const strings = [];
  const cell = (value, address) =>
    Number.isNaN(Number(value))
      ? `<c r="${address}" t="s"><v>${strings.push(`<si><t>${value}</t></si>`) - 1}</v></c>`
      : `<c r="${address}"><v>${value}</v></c>`;
  const row = (cells, line) =>
    `<row r="${line}">${cells.map((value, at) => cell(value, String.fromCharCode(65 + at) + line)).join("")}</row>`;
  const link = (type) => `<Relationship Id="${type}" Type="relationships/${type}" Target="${type}.xml"/>`;
  const parts = {
    "xl/workbook.xml": '<workbook><sheets><sheet name="Sheet1" r:id="worksheet"/></sheets></workbook>',
    "xl/_rels/workbook.xml.rels": `<Relationships>${link("worksheet")}${link("sharedStrings")}</Relationships>`,
    "xl/worksheet.xml": `<worksheet><sheetData>${rows.map((cells, at) => row(cells, at + 1)).join("")}</sheetData></worksheet>`,
    "xl/sharedStrings.xml": `<sst>${strings.join("")}</sst>`,
  };
  return zipSync(Object.fromEntries(Object.entries(parts).map(([name, xml]) => [name, strToU8(xml)])));
}
