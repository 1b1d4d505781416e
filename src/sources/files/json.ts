import { createScanner, printParseErrorCode, visit } from "jsonc-parser";
import { LIMITS } from "../../gate/request.js";
import { exactNumber, MAY_BE_INEXACT } from "../../gate/tables/exact-number.js";
import { badFile, limitMarks, tooLarge } from "./sheet.js";

interface Dialect {
  /** With comments and trailing commas. */
  readonly handWritten?: boolean;
  readonly refusesRepeatedKeys?: boolean;
  readonly readNumber?: (source: string) => unknown;
}

/** The one exact parser. It is several times slower than `JSON.parse`, and its errors give a place and quote nothing. */
export function parseJsonAs(text: string, name: string, dialect: Dialect): unknown {
  const { handWritten = false, refusesRepeatedKeys = false, readNumber = exactNumber } = dialect;
  const top: unknown[] = [];
  const open: (unknown[] | Record<string, unknown>)[] = [top];
  let key = "";
  const add = (value: unknown): void => {
    const parent = open.at(-1);
    if (Array.isArray(parent)) parent.push(value);
    else if (parent && key !== "__proto__") parent[key] = value;
    // Assigning to this key would replace the prototype.
    else Object.defineProperty(parent, key, { value, enumerable: true, writable: true, configurable: true });
  };
  const begin = (container: (typeof open)[number]): void => {
    // A request wraps its evidence, which the gate measures for itself, in a few more levels.
    if (open.length > 2 * LIMITS.nesting) throw tooLarge(name, `${LIMITS.nesting} levels of nesting`);
    add(container);
    open.push(container);
  };
  const at = (line: number, column: number): string =>
    `${name}, ${text.trim().includes("\n") ? `line ${line + 1}, ` : ""}column ${column + 1}`;
  visit(
    text,
    {
      onObjectBegin: () => begin({}),
      onArrayBegin: () => begin([]),
      onObjectEnd: () => void open.pop(),
      onArrayEnd: () => void open.pop(),
      onObjectProperty(property, _offset, _length, line, column) {
        if (refusesRepeatedKeys && Object.hasOwn(open.at(-1) ?? {}, property)) {
          throw badFile(at(line, column), "this key is in its object twice.", "Keep one of the two.");
        }
        key = property;
      },
      onLiteralValue: (value: unknown, offset, length) =>
        add(typeof value === "number" ? readNumber(text.slice(offset, offset + length)) : value),
      onError(code, _offset, _length, line, column) {
        const cause = printParseErrorCode(code).replace(/\B[A-Z]/g, " $&");
        throw badFile(at(line, column), `this is not valid JSON (${cause.toLowerCase()}).`);
      },
    },
    { disallowComments: !handWritten, allowTrailingComma: handWritten },
  );
  return top[0];
}

function limitValues(text: string, name: string): void {
  limitMarks(text, ",", name, "values");
  limitMarks(text, "[{", name, "values");
}

/** `JSON.parse`, except that a number which a double would change is kept as a string, and errors quote nothing. */
export function parseJson(text: string, name: string): unknown {
  limitValues(text, name);
  try {
    if (!MAY_BE_INEXACT.test(text)) return JSON.parse(text);
  } catch {
    // The slower parser says where the fault is.
  }
  return parseJsonAs(text, name, {});
}

/** Python writes NaN for a missing number, and Infinity. Neither is JSON. */
function withoutNonFinite(text: string): string {
  if (!/NaN|Infinity/.test(text)) return text;
  const scanner = createScanner(text);
  let [result, copied] = ["", 0];
  while (scanner.getPosition() < text.length) {
    scanner.scan();
    const [start, end] = [scanner.getTokenOffset(), scanner.getPosition()];
    const token = text.slice(start, end);
    if (token !== "NaN" && token !== "Infinity") continue;
    const sign = token === "Infinity" && text[start - 1] === "-" ? "-" : "";
    result += text.slice(copied, start - sign.length) + (token === "NaN" ? "null" : `"${sign}${token}"`);
    copied = end;
  }
  return result + text.slice(copied);
}

const END_OF_RECORD = /[}\]](?=[ \t]*\n\s*[{[])/g;

/**
 * Also allows what people and their tools save: comments, trailing commas, Python's NaN and Infinity, and one record
 * after another, which become an array. It refuses a repeated key.
 */
export function parseSavedJson(saved: string, name: string): unknown {
  limitValues(saved, name);
  const text = withoutNonFinite(saved);
  const separated = text.replace(END_OF_RECORD, "$&,");
  return parseJsonAs(separated === text ? text : `[${separated}\n]`, name, {
    handWritten: true,
    refusesRepeatedKeys: true,
  });
}
