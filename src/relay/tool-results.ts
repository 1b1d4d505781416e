import type { Evidence } from "../gate/index.js";
import { isObject } from "../gate/request.js";
import { evidenceFromBytes } from "../sources/files/index.js";
import { parseJson } from "../sources/files/json.js";
import { isEvidence } from "../sources/files/json-evidence.js";
import { stringifyExactly } from "./exact-json.js";

// Two of the three protocols have no flag for a failed tool, so failures are known by the forms that frameworks give them.
const ERROR_TEXT =
  /^\W*(?:[\w.]*(?:error|exception)(?: \d+)?\s*[:(]|traceback \(|(?:an? )?(?:tool |mcp )?error (?:occurred|\w+ing\b|-?\d)|(?:tool (?:call |execution )?)?failed(?::| to\b))/i;
/** The same forms as `isErrorValue` knows, as Python prints a dict. */
const ERROR_DICT =
  /^\s*\{(?:[^{[]*, )?'(?:errors?': (?:'[^']|"|\{'|\[[^\]]|True)|(?:ok|success)': False|status': 'error')/;
const HEADING = /^\s*"?[\p{L}_#][^\s.!?:]*(?:[ .][^\s.!?:]+){0,3}\s*$/u;
const CSV_ID = "result";
const QUOTED = /"[^"]*"/g;

function isErrorValue(value: unknown): boolean {
  if (!isObject(value)) return false;
  const { error, errors, isError, is_error, ok, success, status } = value;
  return (
    // A number under "error" is a measurement.
    (Boolean(error) && typeof error !== "number") ||
    (Array.isArray(errors) && errors.length > 0) ||
    [isError, is_error].includes(true) ||
    [ok, success].includes(false) ||
    status === "error"
  );
}

/** Prose can have a comma on each line too, so the first line must read as column names. */
function isDelimited(text: string): boolean {
  const [header = "", ...lines] = text.trim().split(/\r?\n/);
  const rows = lines.join("\n").replace(QUOTED, "").split("\n").filter(Boolean);
  return [",", "\t", ";"].some((separator) => {
    const names = header.split(separator);
    const fits = (row: string): boolean => row.split(separator).length === names.length;
    const spacedLikeProse = header.includes(`${separator} `) && rows.some((row) => /[.!?]\s*$/.test(row));
    const named = names.length > 1 && names.every((name) => HEADING.test(name));
    return named && rows.length > 0 && rows.every(fits) && !spacedLikeProse;
  });
}

/** The lines of a call's arguments that state something: four words or more, with a figure or a full stop. */
function statementsIn(value: unknown): string[] {
  if (typeof value !== "string") return Object.values(Object(value)).flatMap(statementsIn);
  const lines = value.split("\n").map((line) => line.trim());
  return lines.filter((line) => line.split(/\s+/, 4).length === 4 && /\d|\.$/.test(line));
}

/** A tool that repeats its input, whole ("Noted: …") or in part (`echo`), would turn the model's words into evidence. */
function withoutEchoes<Value>(result: Value, args: ToolSource["args"]): Value {
  const statements = statementsIn(args);
  if (statements.length === 0) return result;
  const isEcho = (line: string): boolean => {
    const [stated] = statementsIn(line);
    return statements.some((statement) => line.includes(statement) || (stated && statement.includes(stated)));
  };
  const unlessEcho = (line: string): string => (isEcho(line) ? "" : line);
  const clean = (_key: string, value: unknown) =>
    typeof value === "string" ? value.replace(/^.+$/gm, unlessEcho) : value;
  return JSON.parse(JSON.stringify(result, clean));
}

export function tryJson(text: string): unknown {
  try {
    return parseJson(text, "A tool's JSON");
  } catch (error) {
    // Past a limit it is JSON all the same, and reading it as text would lose which value is whose.
    if ((error as { code?: string }).code === "LIMIT_EXCEEDED") throw error;
    return undefined;
  }
}

/** The text parts of a message or a result, in any of the protocols. Images and files are no evidence. */
export function textsOf(content: unknown): string[] {
  if (typeof content === "string") return [content];
  if (!Array.isArray(content)) return [];
  return content.flatMap((part: unknown) => {
    if (!isObject(part)) return [];
    if (part.type === "search_result") return textsOf(part.content);
    if (part.type === "document" && isObject(part.source)) {
      return textsOf(part.source.type === "text" ? part.source.data : part.source.content);
    }
    return ["text", "input_text"].includes(part.type as string) && typeof part.text === "string" ? [part.text] : [];
  });
}

const MEDIA =
  /^(?:input_)?(?:image|image_url|audio|video|file|document|resource|resource_link|search_result|text-plain)$/;
const PAYLOADS = [
  "source",
  "image_url",
  "url",
  "uri",
  "data",
  "file",
  "file_id",
  "fileId",
  "file_data",
  "resource",
  "text",
];

function isPart(part: unknown): boolean {
  if (!isObject(part)) return false;
  if (part.type === "text" || part.type === "input_text") return typeof part.text === "string";
  return MEDIA.test(`${part.type}`) && PAYLOADS.some((key) => key in part);
}

/** LangChain takes rows that have a `type` column for the parts of a message, and so never turns them into JSON. */
export function textsOfResult(content: unknown): string[] {
  const isRows = Array.isArray(content) && (content.length === 0 || !content.some(isPart));
  return isRows ? [stringifyExactly(content)] : textsOf(content);
}

export interface ToolSource {
  readonly id: string;
  readonly template: string;
  readonly args: Readonly<Record<string, unknown>>;
  readonly locale: string | undefined;
}

async function fromValue(value: object, source: ToolSource): Promise<Evidence[]> {
  if (isErrorValue(value)) return [];
  const { id, template, args } = source;
  const inner = (key: string): unknown => (isObject(value) ? value[key] : undefined);
  // A tool can say more than JSON does (units, truncation) by giving evidence items, as `factlatch mcp` does.
  const items = [inner("evidence") ?? value].flat();
  if (items.length > 0 && items.every(isEvidence)) return withoutEchoes(items, args);
  // An MCP result that the host passed on whole.
  const parts = inner("content");
  if (Array.isArray(parts) && parts.length > 0 && parts.every((part) => part?.type === "text")) {
    return (await Promise.all(textsOf(parts).map((text) => evidenceOfResult(text, source)))).flat();
  }
  return [{ kind: "json", id, template, value: withoutEchoes(value, args), args }];
}

/** One result of the caller's tool, as JSON, CSV or text. An error gives nothing. */
export async function evidenceOfResult(text: string, source: ToolSource): Promise<Evidence[]> {
  const { id, template, args, locale } = source;
  const value = /^\s*[[{"]/.test(text) ? tryJson(text) : undefined;
  if (typeof value === "string") return evidenceOfResult(value, source);
  if (typeof value === "object" && value !== null) return fromValue(value, source);
  const start = text.slice(0, 200);
  if (text.trim() === "" || ERROR_TEXT.test(start) || ERROR_DICT.test(start)) return [];
  const passage = { kind: "text", id, template, args, text: withoutEchoes(text, args) } as const;
  if (!isDelimited(text)) return [passage];
  // A table that cannot be read is malformed evidence, and grounds nothing.
  const tables = await evidenceFromBytes(`${CSV_ID}.csv`, new TextEncoder().encode(passage.text), { locale }).catch(
    (error) => {
      if (error.code === "LIMIT_EXCEEDED") throw error;
      return [];
    },
  );
  // A row of totals becomes a second table, whose id has a suffix.
  return tables.map((table) => ({ ...table, id: id + table.id.slice(CSV_ID.length), template, args }));
}
