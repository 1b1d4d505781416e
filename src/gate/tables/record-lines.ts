/** Records that are printed one to a line, or under a numbered rule. */
import {
  endOfRun,
  isSentence,
  joined,
  type LineReader,
  type Piece,
  type Printed,
  printedList,
  reading,
  slice,
  split,
} from "./block.js";
import { withoutBullet } from "./fields.js";
import { isFooter } from "./marks.js";
import { type Field, fieldOf, recordsOf, scalarOf } from "./yaml.js";

const NEXT_FIELD =
  /(?:\s\||[,;]|\t) *(?=(?:\*\*)?[\p{L}_][\p{L}\d_ ()%$]{0,30}(?::\*\* |(?:\*\*)?: |=))| (?=[a-z_]\w{0,30}=)/gu;

function fieldsInLine(line: Piece | undefined): Field[] | undefined {
  if (!line || !/[:=].*[:=]/.test(line.text.slice(0, 500))) return undefined;
  const pieces = split(withoutBullet(line), NEXT_FIELD);
  const fields = pieces.flatMap((piece, at) => {
    const field = fieldOf(piece);
    // A record's name may come first, with no key.
    if (!field) return at === 0 && pieces.length > 2 ? [{ key: "", value: scalarOf(piece), from: piece.from }] : [];
    return [{ key: field.key, value: scalarOf(field.rest), from: piece.from }];
  });
  const sentences = pieces.filter(({ text }) => isSentence(text)).length;
  return fields.length > 1 && fields.length === pieces.length && sentences * 2 <= pieces.length ? fields : undefined;
}

/** One record to a line: `name: Ada, age: 36`, `name=Ada age=36` or `Name: Ada | Age: 36`. */
export const readInlineFields: LineReader = (lines, start) => {
  const first = fieldsInLine(lines[start]);
  if (!first) return undefined;
  const isAlike = (at: number): boolean => fieldsInLine(lines[at])?.[0]?.key === first[0]?.key;
  const end = endOfRun(lines, start, (text, at) => isAlike(at) || (!text && isAlike(at + 1)));
  const block = lines.slice(start, end).filter(({ text }) => text);
  if (block.length === 1 && (!/ \| |\w=/.test(block[0]?.text ?? "") || /\.$/.test(block[0]?.text ?? "")))
    return undefined;
  const records = block.map((line) => recordsOf(fieldsInLine(line) ?? []));
  return reading(lines, start, end, { data: listOf(records) });
};

function listOf(records: readonly (Printed | undefined)[]): Printed | undefined {
  if (records.length === 1 || records.includes(undefined)) return records.length === 1 ? records[0] : undefined;
  return printedList(records as Printed[], records[0]?.from ?? 0, records.at(-1)?.to ?? 0);
}

const RECORD_RULE = /^(?:-\[ RECORD \d+ \][-+]*|\*{5,} \d+\. row \*{5,})$/;

/** psql's expanded display, and mysql's `\G`. */
export const readExpanded: LineReader = (lines, start) => {
  if (!RECORD_RULE.test(lines[start]?.text ?? "")) return undefined;
  const separator = lines[start]?.text[0] === "-" ? "|" : ":";
  const end = endOfRun(lines, start, (text) => RECORD_RULE.test(text) || (text.includes(separator) && !isFooter(text)));
  const records: { key: Piece; rest: Piece }[][] = [];
  for (const line of lines.slice(start, end)) {
    const at = line.text.indexOf(separator);
    const [key, rest, above] = [slice(line, 0, at), slice(line, at + 1), records.at(-1)?.at(-1)];
    if (RECORD_RULE.test(line.text)) records.push([]);
    else if (key.text || !above) records.at(-1)?.push({ key, rest });
    else above.rest = joined(slice(above.rest, 0, -1), rest);
  }
  const toField = ({ key, rest }: { key: Piece; rest: Piece }): Field => ({
    key: key.text,
    value: scalarOf(rest),
    from: key.from,
  });
  return reading(lines, start, end, { data: listOf(records.map((record) => recordsOf(record.map(toField)))) });
};
