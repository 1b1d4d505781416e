/** Files as people save them, to evidence. Nothing here needs Node, so it also runs in a browser. */
import type { Evidence } from "../../gate/contract.js";
import type { Sheet } from "../../gate/tables/sheet.js";
import { readDelimited } from "./delimited.js";
import { jsonEvidence } from "./json-evidence.js";
import { badFile, type FileOptions } from "./sheet.js";
import { tablesOf, toId } from "./table.js";
import { decodeText, withoutFence } from "./text.js";

export type { FileOptions } from "./sheet.js";
export { decodeText } from "./text.js";

const OTHER_FORMATS = /^(?:pdf|docx?|od[st]|xls|xlsb|numbers|pages|rtf|pptx?|parquet|sqlite|zip|gz|png|jpe?g)$/;

/** Excel's "Text" formats save a tab-separated table as .txt. */
function isTabbedTable(text: string): boolean {
  const [header = "", ...rows] = text.split("\n", 50).filter((line) => line.trim() !== "");
  const width = header.split("\t").length;
  return /^\p{L}.{0,40}\t/u.test(header) && rows.length > 0 && rows.every((row) => row.split("\t").length === width);
}

/** A cover or a page of notes has one cell to a row, and is a single line or has sentences in it. */
function notesOf({ rows }: Sheet): string | undefined {
  if (rows.some(({ cells }) => cells.filter(Boolean).length > 1)) return undefined;
  const text = rows.map(({ cells }) => cells.find(Boolean)).join("\n\n");
  return rows.length === 1 || /(?: \S+){3}\.$/m.test(text) ? text : undefined;
}

function sheetEvidence(all: readonly Sheet[], id: string, name: string, options: FileOptions): Evidence[] {
  const sheets = all.filter(({ rows }) => rows.length > 0);
  if (sheets.length === 0) throw badFile(name, "it is empty.");
  if (sheets.length === 1) return tablesOf(sheets[0] as Sheet, id, options);
  return sheets.flatMap((sheet): Evidence[] => {
    const sheetId = toId(`${id} ${sheet.name}`);
    const notes = notesOf(sheet);
    return notes ? [{ kind: "text", id: sheetId, text: notes }] : tablesOf(sheet, sheetId, options);
  });
}

/** The name's ending picks the reader, and the rest of the name is the evidence's id. */
export async function evidenceFromBytes(
  name: string,
  bytes: Uint8Array,
  options: FileOptions = {},
): Promise<Evidence[]> {
  const [, stem = "", dotted = ""] = /([^/\\]*?)(\.[^./\\]*)?$/.exec(name) ?? [];
  const [id, ending] = [toId(stem), dotted.slice(1).toLowerCase()];
  if (bytes.length === 0) throw badFile(name, "it is empty.");
  if (ending === "xlsx" || ending === "xlsm") {
    const { readWorkbook } = await import("./xlsx.js");
    return sheetEvidence(readWorkbook(bytes, name, options.locale), id, name, options);
  }
  if (OTHER_FORMATS.test(ending)) {
    throw badFile(name, `a .${ending} file cannot be read here.`, "Save it as CSV, TSV, xlsx, JSON or text.");
  }
  const text = decodeText(bytes, name, options.encoding);
  if (text.trim() === "") throw badFile(name, "it is empty.");
  if (/\0[^\0]\0[^\0]\0/.test(text)) {
    throw badFile(name, "it is binary, or UTF-16 with no byte-order mark.", "Save it as UTF-8, or name its encoding.");
  }
  if (/^(?:json|jsonl|ndjson)$/.test(ending)) return jsonEvidence(withoutFence(text), id, name, options);
  if (/^(?:csv|tsv|tab)$/.test(ending) || isTabbedTable(text)) {
    return sheetEvidence([readDelimited(withoutFence(text), name)], id, name, options);
  }
  return [{ kind: "text", id, text }];
}
