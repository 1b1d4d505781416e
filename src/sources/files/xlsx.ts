/** Reads the workbook's XML directly, because the small xlsx libraries drop the formats that say "%" and "€". */
import { unzipSync } from "fflate";
import { Parser } from "saxen";
import { FactlatchError } from "../../gate/error.js";
import { LIMITS } from "../../gate/request.js";
import { cleanCell, type Row, type SavedCell, type Sheet } from "../../gate/tables/sheet.js";
import { builtInFormat, spellerFor } from "./number-format.js";
import { badFile, tooLarge } from "./sheet.js";
import { usesDecimalComma } from "./spelling.js";

const UNPACKED_MEGABYTES = 256;
/** Excel allows 255. */
const FORMAT_CHARACTERS = 1024;

type Attributes = Readonly<Record<string, string | undefined>>;
type Visitor = (tag: string, attributes: Attributes, text: string, parent: string | undefined) => void;

interface Workbook {
  readonly strings: readonly string[];
  /** A library that cannot calculate stores 0 for each formula, and asks whoever opens the workbook to do it. */
  readonly awaitsCalculation: boolean;
  readonly spellers: readonly ((stored: string) => string)[];
}

const isTrue = (attribute: string | undefined): boolean => attribute === "1" || attribute === "true";
const localName = (name: string): string => name.slice(name.indexOf(":") + 1);
const unescapeControls = (text: string): string =>
  text.replace(/_x([\dA-F]{4})_/g, (_, code: string) => String.fromCharCode(Number.parseInt(code, 16)));

/** Visits each element as it closes. */
function walk(xml: Uint8Array | undefined, visit: Visitor): void {
  if (!xml) return;
  const open: { tag: string; attributes: Attributes }[] = [];
  let text = "";
  const parser = new Parser();
  parser.on("openTag", (name, read, decode) => {
    if (open.length > LIMITS.nesting) throw new Error("nested too deeply");
    const attributes = read();
    for (const key in attributes) attributes[localName(key)] = decode(attributes[key] as string);
    open.push({ tag: localName(name), attributes });
    text = "";
  });
  parser.on("text", (part, decode) => (text += decode(part)));
  parser.on("cdata", (part) => (text += part));
  parser.on("closeTag", () => {
    const element = open.pop();
    if (element) visit(element.tag, element.attributes, text, open.at(-1)?.tag);
  });
  parser.parse(new TextDecoder().decode(xml));
}

function unpack(bytes: Uint8Array, place: string): Record<string, Uint8Array> {
  let size = 0;
  return unzipSync(bytes, {
    filter({ name, originalSize }) {
      if (!/^xl\/.*\.(?:xml|rels)$/.test(name)) return false;
      size += originalSize;
      if (size > UNPACKED_MEGABYTES * 2 ** 20) throw tooLarge(place, `${UNPACKED_MEGABYTES} MB unpacked`);
      return true;
    },
  });
}

function readStrings(xml: Uint8Array | undefined): string[] {
  const strings: string[] = [];
  let runs = "";
  walk(xml, (tag, _attributes, text, parent) => {
    // rPh holds a pronunciation guide, which is not part of the cell.
    if (tag === "t" && parent !== "rPh") runs += text;
    if (tag !== "si") return;
    strings.push(unescapeControls(runs));
    runs = "";
  });
  return strings;
}

function readFormats(xml: Uint8Array | undefined): string[] {
  const custom = new Map<string | undefined, string | undefined>();
  const formats: string[] = [];
  walk(xml, (tag, { numFmtId, formatCode }, _text, parent) => {
    if (formatCode && formatCode.length > FORMAT_CHARACTERS) throw new Error("overlong format");
    if (tag === "numFmt" && parent === "numFmts") custom.set(numFmtId, formatCode);
    if (tag === "xf" && parent === "cellXfs") formats.push(custom.get(numFmtId) ?? builtInFormat(Number(numFmtId)));
  });
  return formats.length > 0 ? formats : ["General"];
}

function parseAddress(address: string): { line: number; column: number } {
  const letters = Math.min(address.search(/\d/), 3);
  let column = 0;
  for (let at = 0; at < letters; at++) column = column * 26 + address.charCodeAt(at) - 64;
  return { line: Number(address.slice(letters)), column: column - 1 };
}

/** A label merged down over several rows belongs to each. A merged figure does not: it would be counted again. */
function fillMerged(rows: readonly { line: number; cells: SavedCell[] }[], ranges: string[], settled: Set<string>) {
  const indexes = new Map(rows.map(({ line }, at) => [line, at]));
  for (const range of ranges) {
    const [from, to] = range.split(":").map(parseAddress);
    const first = from && indexes.get(from.line);
    const label = first === undefined ? null : rows[first]?.cells[from?.column ?? 0];
    if (!from || !to || first === undefined || !label || (settled.has(label) && from.column > 0)) continue;
    for (let at = first + 1, row = rows[at]; row && row.line <= to.line && !row.cells[from.column]; row = rows[++at]) {
      row.cells[from.column] = label;
    }
  }
}

function readSheet(xml: Uint8Array | undefined, name: string, place: string, workbook: Workbook): Sheet {
  const rows: { line: number; cells: SavedCell[] }[] = [];
  const merged: string[] = [];
  const settled = new Set<string>();
  let [line, column, width] = [0, -1, 0];
  let cells: SavedCell[] = [];
  let [stored, isFormula] = ["", false];

  const spell = ({ r = "a cell", s = "0", t = "n" }: Attributes): string => {
    if (isFormula && t === "n" && (stored === "" || (stored === "0" && workbook.awaitsCalculation))) {
      throw badFile(`${place}, ${r}`, "its formula was never calculated.", "Open the workbook and save it again.");
    }
    if (stored === "") return "";
    if (t === "s") return workbook.strings[Number(stored)] as string;
    if (t === "b") return String(stored === "1");
    if (t === "d") return stored.replace(/T00:00:00(?:\.0+)?Z?$/, "");
    if (t !== "n") return unescapeControls(stored);
    const spelled = (workbook.spellers[Number(s)] as Workbook["spellers"][number])(stored.trim());
    settled.add(spelled);
    return spelled;
  };

  walk(xml, (tag, attributes, text, parent) => {
    if (tag === "v" || (tag === "t" && parent !== "rPh")) stored += text;
    else if (tag === "f") isFormula = true;
    else if (tag === "mergeCell") merged.push(attributes.ref ?? "");
    else if (tag === "c") {
      column = attributes.r ? parseAddress(attributes.r).column : column + 1;
      if (column < 0 || column >= 26 ** 3) throw new Error("no such column");
      const cell = cleanCell(spell(attributes));
      if (cell !== null) cells[column] = cell;
      [stored, isFormula] = ["", false];
    } else if (tag === "row") {
      line = Number(attributes.r ?? line + 1);
      if (cells.length > 0) rows.push({ line, cells });
      width = Math.max(width, cells.length);
      if (rows.length * width > LIMITS.evidenceValues) throw tooLarge(place, `${LIMITS.evidenceValues} cells`);
      [cells, column] = [[], -1];
    }
  });
  fillMerged(rows, merged, settled);
  const blank = Array.from({ length: width });
  const toRow = ({ line, cells }: (typeof rows)[number], at: number): Row => ({
    line,
    afterGap: line > (rows[at - 1]?.line ?? line) + 1,
    cells: blank.map((_, column) => cells[column] ?? null),
  });
  return { place, name, settled, rows: rows.map(toRow) };
}

function readSheets(bytes: Uint8Array, place: string, locale: string | undefined): Sheet[] {
  const parts = unpack(bytes, place);
  if (!parts["xl/workbook.xml"]) throw new Error("no workbook part");
  const targets = new Map<string | undefined, Uint8Array | undefined>();
  walk(parts["xl/_rels/workbook.xml.rels"], (_tag, { Id, Type = "", Target = "" }) => {
    const part = parts[Target.startsWith("/") ? Target.slice(1) : `xl/${Target}`];
    targets.set(Id, part).set(Type.slice(Type.lastIndexOf("/") + 1), part);
  });
  const listed: Attributes[] = [];
  let [from1904, awaitsCalculation] = [false, false];
  walk(parts["xl/workbook.xml"], (tag, attributes) => {
    if (tag === "workbookPr") from1904 ||= isTrue(attributes.date1904);
    if (tag === "calcPr") awaitsCalculation = isTrue(attributes.fullCalcOnLoad);
    if (tag === "sheet" && (attributes.state ?? "visible") === "visible") listed.push(attributes);
  });
  const decimalComma = usesDecimalComma(locale);
  const workbook: Workbook = {
    awaitsCalculation,
    strings: readStrings(targets.get("sharedStrings")),
    spellers: readFormats(targets.get("styles")).map((format) => spellerFor(format, { from1904, decimalComma })),
  };
  return listed.map(({ id, name = "" }) => readSheet(targets.get(id), name, `${place}, sheet "${name}"`, workbook));
}

/** The sheets that a person sees on opening the workbook. Hidden ones are left out. */
export function readWorkbook(bytes: Uint8Array, place: string, locale: string | undefined): Sheet[] {
  try {
    return readSheets(bytes, place, locale);
  } catch (error) {
    if (error instanceof FactlatchError) throw error;
    throw badFile(place, "it is damaged, locked with a password or not an xlsx workbook.", "Save it again as xlsx.");
  }
}
