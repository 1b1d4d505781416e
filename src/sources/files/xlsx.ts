/** Reads the workbook's XML directly, because the small xlsx libraries drop the formats that say "%" and "€". */
import { unzipSync } from "fflate";
import { Parser } from "saxen";
import { FactlatchError } from "../../gate/error.js";
import { LIMITS } from "../../gate/request.js";
import { cleanCell, type Row, type SavedCell, type Sheet } from "../../gate/tables/sheet.js";
import { builtInFormat, type Speller, spellerFor } from "./number-format.js";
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
  readonly styles: readonly { readonly spell: Speller; readonly isStruck: boolean }[];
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

/** A flag such as `<strike/>` is on unless it says otherwise. */
const isOn = ({ val = "1" }: Attributes): boolean => isTrue(val);

/** Gathers the text of a cell from its runs, without those that are struck through. */
class RichText {
  private text = "";
  private isStruck = false;

  visit(tag: string, attributes: Attributes, text: string, parent: string | undefined): void {
    if (tag === "strike") this.isStruck = isOn(attributes);
    else if (tag === "r") this.isStruck = false;
    // rPh holds a pronunciation guide, which is not part of the cell.
    else if (tag === "v" || (tag === "t" && parent !== "rPh" && !this.isStruck)) this.text += text;
  }

  take(): string {
    const { text } = this;
    this.text = "";
    return text;
  }
}

function readStrings(xml: Uint8Array | undefined): string[] {
  const strings: string[] = [];
  const runs = new RichText();
  walk(xml, (tag, attributes, text, parent) => {
    if (tag === "si") strings.push(unescapeControls(runs.take()));
    else runs.visit(tag, attributes, text, parent);
  });
  return strings;
}

function readStyles(xml: Uint8Array | undefined, locale: string | undefined): { format: string; isStruck: boolean }[] {
  const custom = new Map<string | undefined, string | undefined>();
  const styles: { format: string; isStruck: boolean }[] = [];
  const struckFonts: boolean[] = [];
  let isStruck = false;
  walk(xml, (tag, attributes, _text, parent) => {
    const { numFmtId, formatCode, fontId } = attributes;
    if (formatCode && formatCode.length > FORMAT_CHARACTERS) throw new Error("overlong format");
    if (tag === "numFmt" && parent === "numFmts") custom.set(numFmtId, formatCode);
    if (tag === "strike") isStruck = isOn(attributes);
    if (tag === "font" && parent === "fonts") struckFonts.push(isStruck);
    if (tag === "font") isStruck = false;
    if (tag !== "xf" || parent !== "cellXfs") return;
    const format = custom.get(numFmtId) ?? builtInFormat(Number(numFmtId), locale);
    styles.push({ format, isStruck: !!struckFonts[Number(fontId)] });
  });
  return styles.length > 0 ? styles : [{ format: "General", isStruck: false }];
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

const isHidden = ({ hidden, ht, width }: Attributes): boolean => isTrue(hidden) || Number(ht ?? width ?? 1) === 0;

/** What a person sees on the sheet and has not struck out. */
function readSheet(xml: Uint8Array | undefined, name: string, place: string, workbook: Workbook): Sheet {
  const rows: (Row & { cells: SavedCell[]; isLeftOut: boolean })[] = [];
  const merged: string[] = [];
  const settled = new Set<string>();
  const hiddenColumns = new Uint8Array(26 ** 3);
  /** The columns in which a row above has something. */
  const used = new Set<number>();
  const runs = new RichText();
  let [line, column, width, firstUsed] = [0, -1, 0, Infinity];
  let cells: SavedCell[] = [];
  let scaled: Map<number, string> | undefined;
  let struck: number[] = [];
  let [isFormula, hasFilter, hidesRows] = [false, false, false];

  const spell = ({ r = "a cell", s = "0", t = "n" }: Attributes, stored: string): string => {
    if (isFormula && t === "n" && (stored === "" || (stored === "0" && workbook.awaitsCalculation))) {
      throw badFile(`${place}, ${r}`, "its formula was never calculated.", "Open the workbook and save it again.");
    }
    if (stored === "") return "";
    if (t === "s") return workbook.strings[Number(stored)] as string;
    if (t === "b") return String(stored === "1");
    if (t === "d") return stored.replace(/T00:00:00(?:\.0+)?Z?$/, "");
    if (t !== "n") return unescapeControls(stored);
    const spelled = (workbook.styles[Number(s)] as Workbook["styles"][number]).spell(stored.trim());
    if (spelled.scaled) scaled = (scaled ?? new Map()).set(column, spelled.scaled);
    settled.add(spelled.text).add(spelled.scaled ?? spelled.text);
    return spelled.text;
  };

  const endCell = (attributes: Attributes): void => {
    column = attributes.r ? parseAddress(attributes.r).column : column + 1;
    if (column < 0 || column >= 26 ** 3) throw new Error("no such column");
    const stored = runs.take();
    const cell = hiddenColumns[column] ? null : cleanCell(spell(attributes, stored));
    if (cell !== null && workbook.styles[Number(attributes.s ?? 0)]?.isStruck) struck.push(column);
    else if (cell !== null) cells[column] = cell;
    isFormula = false;
  };

  /** Striking a row's name withdraws the row, as far as its table goes. */
  const withdrawStruckRows = (): void => {
    const continues = (at: number): boolean => used.has(at) || (hiddenColumns[at] === 1 && at > firstUsed);
    for (const first of struck.filter((at) => used.has(at) && !continues(at - 1))) {
      for (let at = first; continues(at); at++) if (cells[at]) cells[at] = null;
    }
  };

  const endRow = (attributes: Attributes): void => {
    line = Number(attributes.r ?? line + 1);
    const above = rows.at(-1);
    withdrawStruckRows();
    const isLeftOut = isHidden(attributes) || (struck.length > 0 && !cells.some(Boolean));
    const afterGap = !!above && (line > above.line + 1 || (above.isLeftOut && above.afterGap));
    if (cells.length > 0 || isLeftOut) rows.push({ line, afterGap, cells, scaled, isLeftOut });
    for (const at of cells.keys()) if (cells[at]) used.add(at);
    firstUsed = Math.min(firstUsed, cells.some(Boolean) ? cells.findIndex(Boolean) : Infinity);
    hidesRows ||= isHidden(attributes);
    width = Math.max(width, cells.length);
    if (rows.length * width > LIMITS.evidenceValues) throw tooLarge(place, `${LIMITS.evidenceValues} cells`);
    [cells, struck, scaled, column] = [[], [], undefined, -1];
  };

  walk(xml, (tag, attributes, text, parent) => {
    if (tag === "c") endCell(attributes);
    else if (tag === "row") endRow(attributes);
    else if (tag === "f") isFormula = true;
    else if (tag === "mergeCell") merged.push(attributes.ref ?? "");
    else if (tag === "autoFilter" || tag === "tablePart") hasFilter = true;
    else if (tag === "col" && isHidden(attributes))
      hiddenColumns.fill(1, Number(attributes.min) - 1, Number(attributes.max));
    else runs.visit(tag, attributes, text, parent);
  });
  fillMerged(rows, merged, settled);
  const blank = Array.from({ length: width });
  const shown = rows
    .filter(({ isLeftOut }) => !isLeftOut)
    .map(({ isLeftOut: _, ...row }): Row => ({ ...row, cells: blank.map((_, column) => row.cells[column] ?? null) }));
  return { place, name, settled, rows: shown, isFiltered: hasFilter && hidesRows };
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
    styles: readStyles(targets.get("styles"), locale).map(({ format, isStruck }) => ({
      spell: spellerFor(format, { from1904, decimalComma }),
      isStruck,
    })),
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
