import { FactlatchError } from "../../gate/error.js";
import { isObject } from "../../gate/request.js";
import { readEvidenceFile } from "../files/read.js";
import { toId } from "../files/table.js";
import type { QuestionnaireConfig } from "./config.js";

export interface QuestionnaireRecord {
  readonly id: string;
  readonly question: string;
  readonly answer: string;
  /** Set for a yes/no field. */
  readonly value?: boolean;
  readonly isNote?: boolean;
}

type Field = keyof QuestionnaireConfig["columns"];
type SavedRow = Record<string, unknown>;

/** The likeliest first. */
const HEADINGS: Readonly<Record<Field, readonly string[]>> = {
  id: ["id", "questionid", "answerid", "key", "ref", "reference", "controlid", "number", "no", ""],
  question: ["question", "questiontext", "requirement", "control", "prompt", "text"],
  answer: ["answer", "response", "vendorresponse", "vendoranswer", "value"],
  note: ["note", "notes", "comment", "comments", "details", "explanation", "justification"],
};
/** Not "No fixed region", "N. America" or "No. 5 Quay Street". */
const YES_NO =
  /^(?:(yes|y(?=\.?$)|true|met)|no(?!\.\s*\d)|n(?=\.?$)|false|unmet|not met)(?:\.?$|(?:\s*[.,;:]\s+|\s*[–—\n]\s*|\s+-\s+|\s*(?=\())(.+))/is;
const UNANSWERED = /^[?–—-]?$/;
const NOTE_KEY = new RegExp(`_(?:${HEADINGS.note.join("|")})$`, "i");

export const noteId = (id: string): string => `${id}_note`;

const comparable = (heading: string): string => heading.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
const textOf = (cell: unknown): string =>
  Array.isArray(cell) ? cell.join(", ") : isObject(cell) ? "" : String(cell ?? "").trim();

/** A list of records, perhaps under one key, or an object whose keys are the fields. */
function jsonRows(value: unknown): SavedRow[] {
  const lists = [value, ...Object.values(Object(value))].filter((list) => Array.isArray(list) && list.some(isObject));
  if (lists.length > 0) return (lists.flat() as unknown[]).filter(isObject);
  const entries = Object.entries(Object(value));
  const subjectOf = (key: string): string => key.replace(/_(?:status|answer)$/i, "");
  const subjects = new Set(entries.map(([key]) => subjectOf(key)));
  // `mfa_justification` is the note of `mfa` or `mfa_status`.
  const isNote = (key: string): boolean => NOTE_KEY.test(key) && subjects.has(key.replace(NOTE_KEY, ""));
  const notes = new Map(entries.filter(([key]) => isNote(key)).map(([key, note]) => [key.replace(NOTE_KEY, ""), note]));
  return entries
    .filter(([key]) => !isNote(key))
    .map(([id, entry]) => ({
      id,
      question: id.replaceAll("_", " "),
      ...(isObject(entry) ? entry : { answer: entry, note: notes.get(subjectOf(id)) }),
    }));
}

function cellOf(row: SavedRow, field: Field, { columns }: QuestionnaireConfig): string | undefined {
  const wanted = columns[field] === undefined ? HEADINGS[field] : [comparable(columns[field])];
  const key = wanted.flatMap((heading) => Object.keys(row).filter((name) => comparable(name) === heading))[0];
  return key === undefined ? undefined : textOf(row[key]);
}

/** "Yes, with AES-256" is two records: code speaks for the yes, and prose may speak for the rest. */
function recordsOf(id: string, question: string, answer: string, note: string): QuestionnaireRecord[] {
  const [yesOrNo, yes, rest] = YES_NO.exec(answer) ?? [];
  if (yesOrNo === undefined) return [{ id, question, answer: [answer, note].filter(Boolean).join("\n") }];
  const detail = [rest, note].filter(Boolean).join("\n");
  const field = { id, question, answer: yes ? "Yes" : "No", value: yes !== undefined };
  return detail ? [field, { id: noteId(id), question, answer: detail, isNote: true }] : [field];
}

/** Unanswered questions and section headings are left out: neither is evidence of anything. */
export async function loadRecords(
  path: string,
  config: QuestionnaireConfig,
  locale?: string,
): Promise<QuestionnaireRecord[]> {
  const invalid = (problem: string, remedy: string): FactlatchError =>
    new FactlatchError({ code: "INVALID_QUESTIONNAIRE", message: `${config.file}: ${problem}.`, remedy });
  const rows = (await readEvidenceFile(path, { locale })).flatMap((item): SavedRow[] => {
    if (item.kind !== "table") return item.kind === "json" ? jsonRows(item.value) : [];
    const names = item.columns.map((column) => (typeof column === "string" ? column : column.name));
    return item.rows.map((row) => Object.fromEntries(names.map((name, at) => [name, row[at]])));
  });
  const records = rows.flatMap((row, at) => {
    const [id, question, answer, note = ""] = (["id", "question", "answer", "note"] as const).map((field) =>
      cellOf(row, field, config),
    );
    // A draft's [3] is its third source, so an id is never a bare number.
    const citable = toId(id || String(at + 1)).replace(/^(?=\d)/, "ans_");
    return question && answer && !UNANSWERED.test(answer) ? recordsOf(citable, question, answer, note) : [];
  });
  if (records.length === 0) {
    throw invalid(
      "it has no answered question",
      "If its headings are not question and answer, name them under columns.",
    );
  }
  const ids = new Set<string>();
  const repeated = records.find(({ id }) => ids.size === ids.add(id).size);
  if (repeated) throw invalid(`two answers have the id ${repeated.id}`, "Give each its own.");
  return records;
}
