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
const HEADINGS: Readonly<Record<Exclude<Field, "note">, readonly string[]>> = {
  id: ["id", "questionid", "answerid", "key", "ref", "reference", "controlid", "number", "no", ""],
  question: ["question", "questiontext", "requirement", "control", "prompt", "text"],
  answer: ["answer", "response", "vendorresponse", "vendoranswer", "value"],
};
const NOTE_WORD =
  "(?:note|comment|remark|detail|explanation|justification|clarification|caveat|condition|exception|limitation|qualification)s?";
/** Such as "Vendor comments 2". "Internal notes" and "Reviewer comments" are not written for the reader. */
const NOTE_HEADING = new RegExp(
  `^(?:vendor|supplier|provider|csp|answer|response|additional|further|other|supporting|optional|implementation|${NOTE_WORD}(?:and|or)?)*` +
    `(?:${NOTE_WORD}|(?<=additional|further|supporting)info(?:rmation)?|(?<=implementation)description)(?:optional|ifany|recommended)*\\d*$`,
);
/** Not "No fixed region", "N. America" or "No. 5 Quay Street". */
const YES_NO =
  /^(?:(yes|y(?=\.?$)|true|met)|no(?!\.\s*\d)|n(?=\.?$)|false|unmet|not met)(?:\.?$|(?:\s*[.,;:]\s+|\s*[–—\n]\s*|\s+-\s+|\s*(?=\())(.+))/is;
const UNANSWERED = /^[?–—-]?$/;
const NOTE_KEY = new RegExp(`_${NOTE_WORD}$`, "i");

export const noteId = (id: string): string => `${id}_note`;

const comparable = (heading: string): string => heading.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
const textOf = (cell: unknown): string =>
  Array.isArray(cell) ? cell.join(", ") : isObject(cell) ? "" : String(cell ?? "").trim();
const lines = (texts: readonly (string | undefined)[]): string => [...new Set(texts.filter(Boolean))].join("\n");

/** A list of records, perhaps under one key, or an object whose keys are the fields. */
function jsonRows(value: unknown): SavedRow[] {
  const lists = [value, ...Object.values(Object(value))].filter((list) => Array.isArray(list) && list.some(isObject));
  if (lists.length > 0) return (lists.flat() as unknown[]).filter(isObject);
  const entries = Object.entries(Object(value));
  const subjectOf = (key: string): string => key.replace(/_(?:status|answer)$/i, "");
  const subjects = new Set(entries.map(([key]) => subjectOf(key)));
  // `mfa_justification` is the note of `mfa` or `mfa_status`.
  const isNote = (key: string): boolean => NOTE_KEY.test(key) && subjects.has(key.replace(NOTE_KEY, ""));
  const notes = new Map<string, string>();
  for (const [key, note] of entries.filter(([key]) => isNote(key))) {
    const subject = key.replace(NOTE_KEY, "");
    notes.set(subject, lines([notes.get(subject), textOf(note)]));
  }
  return entries
    .filter(([key]) => !isNote(key))
    .map(([id, entry]) => ({
      id,
      question: id.replaceAll("_", " "),
      ...(isObject(entry) ? entry : { answer: entry }),
      "other notes": notes.get(subjectOf(id)),
    }));
}

/** The filled cells under each heading that can hold the field, the likeliest first. */
function cellsOf(row: SavedRow, field: Field, { columns }: QuestionnaireConfig): string[] {
  const named = columns[field];
  const headed = (fits: (heading: string) => boolean) => Object.keys(row).filter((name) => fits(comparable(name)));
  const keys =
    named !== undefined
      ? headed((heading) => heading === comparable(named))
      : field === "note"
        ? headed((heading) => NOTE_HEADING.test(heading))
        : HEADINGS[field].flatMap((wanted) => headed((heading) => heading === wanted));
  return keys.map((key) => textOf(row[key])).filter(Boolean);
}

interface Entry {
  readonly id: string;
  readonly question: string | undefined;
  readonly answer: string | undefined;
  readonly notes: string[];
}

/** Whatever qualifies an answer stays with it: every note column, a second answer column, and a row that runs on. */
function entriesOf(rows: readonly SavedRow[], config: QuestionnaireConfig): Entry[] {
  const entries: Entry[] = [];
  for (const [at, row] of rows.entries()) {
    const [[id], [question], [answer, ...more]] = [
      cellsOf(row, "id", config),
      cellsOf(row, "question", config),
      cellsOf(row, "answer", config),
    ];
    const notes = [...more.filter((text) => text !== answer), ...cellsOf(row, "note", config)];
    const previous = entries.at(-1);
    const runsOn = question === undefined && (id ?? previous?.id) === previous?.id;
    if (runsOn) previous?.notes.push(...(answer && answer !== previous.answer ? [answer] : []), ...notes);
    else entries.push({ id: id ?? String(at + 1), question, answer, notes });
  }
  return entries;
}

/** "Yes, with AES-256" is two records: code speaks for the yes, and prose may speak for the rest. */
function recordsOf(id: string, question: string, answer: string, note: string): QuestionnaireRecord[] {
  const [yesOrNo, yes, rest] = YES_NO.exec(answer) ?? [];
  if (yesOrNo === undefined) return [{ id, question, answer: lines([answer, note]) }];
  const detail = lines([rest, note]);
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
    // A heading that is used twice keeps both of its columns.
    const keys = names.map((name, at) => (names.indexOf(name) < at ? `${name} ${at}` : name));
    return item.rows.map((row) => Object.fromEntries(keys.map((name, at) => [name, row[at]])));
  });
  const records = entriesOf(rows, config).flatMap(({ id, question, answer, notes }) => {
    // A draft's [3] is its third source, so an id is never a bare number.
    const citable = toId(id).replace(/^(?=\d)/, "ans_");
    return question && answer && !UNANSWERED.test(answer) ? recordsOf(citable, question, answer, lines(notes)) : [];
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
