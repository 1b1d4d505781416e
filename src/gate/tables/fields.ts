/** Records printed as named fields, and how they are told from prose that has colons in it. */
import { isSentence, type LineReader, type Piece, reading, slice } from "./block.js";
import { fieldOf, indentOf, isItem, parseYaml } from "./yaml.js";

const BREAK = /^(?:|-{3,}|={3,}|\.{3})$/;
const BULLET = /^\s*(?:[-*•] +|\d{1,4}[.)] +)?/;
const PROGRAMS_KEY = /^[a-z_][\w.-]*$/;

export const withoutBullet = (line: Piece): Piece => slice(line, BULLET.exec(line.text)?.[0].length ?? 0);
const fieldIn = (line: Piece | undefined): ReturnType<typeof fieldOf> => line && fieldOf(withoutBullet(line));

/** Among the items of a list, and not a heading over the next record. */
const isComment = (lines: readonly Piece[], at: number): boolean =>
  /^ +#/.test(lines[at]?.text ?? "") ||
  (lines[at]?.text[0] === "#" && /^- [a-z_]+:/.test(lines[at + 1]?.text ?? "") && /^ /.test(lines[at - 1]?.text ?? ""));

/** Lines go on being fields across an empty line only where they are nested, or start the next record. */
function endOfFields(lines: readonly Piece[], start: number): number {
  const first = dashed(lines[start] as Piece);
  const [indent, keys] = [indentOf(first), new Set<string | undefined>()];
  let end = start;
  for (let at = start; at < lines.length && at <= end + 3; at++) {
    const line = dashed(lines[at] as Piece);
    if (BREAK.test(line.text) || isComment(lines, at)) continue;
    const content = slice(line, 0);
    const field = isItem(content.text) ? fieldIn(line) : fieldOf(content);
    const isNested = indentOf(line) > indent;
    const isPeer = indentOf(line) === indent && (isItem(content.text) || (!!field && !isItem(first.text.trimStart())));
    if (!isNested && !(isPeer && (at === end || keys.has(field?.key) || (field && PROGRAMS_KEY.test(field.key)))))
      break;
    if (field) keys.add(field.key);
    end = at + 1;
  }
  return end;
}

/** A record has each field once, while a speaker may speak twice before the first one speaks again. */
function takeTurns(keys: readonly string[]): boolean {
  let record = new Set<string>();
  return keys.some((key) => {
    if (key === keys[0]) record = new Set();
    return record.size === record.add(key).size;
  });
}

/** A list under a lead-in, a letter's `Label: sentence` lines and a transcript are prose. */
function isData(lines: readonly Piece[]): boolean {
  const fields = lines.flatMap((line) => {
    const field = fieldIn(line);
    return field ? [{ ...field, isBullet: isItem(line.text.trimStart()) }] : [];
  });
  const valued = fields.filter(({ rest }) => rest.text);
  const sentences = valued.filter(({ rest }) => isSentence(rest.text)).length;
  const repeats = new Set(fields.map(({ key }) => key)).size < fields.length;
  if (fields.every(({ key }) => PROGRAMS_KEY.test(key)))
    return fields.length > 1 && (sentences < valued.length || valued.length === 0);
  const isFlat = valued.length === lines.length && lines.every((line) => indentOf(line) === 0);
  if (isFlat && takeTurns(valued.map(({ key }) => key))) return false;
  if (valued.length < 2 || (!repeats && valued.every(({ isBullet }) => isBullet))) return false;
  return repeats
    ? sentences * 2 <= valued.length && !/^[QA]$/.test(valued[0]?.key ?? "")
    : sentences * 4 < valued.length && fields.length * 2 > lines.length;
}

/** In a list with a bullet before each field, the bullets do not part the records. */
function withoutFieldBullets(lines: readonly Piece[]): readonly Piece[] {
  const depth = lines.reduce((most, line) => Math.max(most, indentOf(line)), 0);
  const isBulleted = (line: Piece): boolean => indentOf(line) === depth && isItem(line.text.trimStart());
  const fields = lines.filter(isBulleted).map(fieldIn);
  if (new Set(fields.map((field) => field?.key)).size < 2 || fields.includes(undefined)) return lines;
  return lines.map((line) => (isBulleted(line) ? { ...line, text: line.text.replace(/[-*•]/, " ") } : line));
}

/** A numbered list of records is YAML with numbers for dashes. */
const dashed = (line: Piece): Piece =>
  /^\s*\d+[.)] /.test(line.text)
    ? { ...line, text: line.text.replace(/\d+[.)]/, ({ length }) => "-".padEnd(length)) }
    : line;

export const readFields: LineReader = (lines, start) => {
  const first = lines[start] as Piece;
  const field = fieldIn(first);
  const isNestedList = /^- - /.test(first.text);
  if (!isNestedList && !field) return undefined;
  // A key with nothing after it and a capital is a lead-in, unless it names the record that is indented under it.
  const next = lines[start + 1];
  if (field && !field.rest.text && !PROGRAMS_KEY.test(field.key) && !(next && indentOf(next) > indentOf(first)))
    return undefined;
  const end = endOfFields(lines, start);
  const block = lines
    .slice(start, end)
    .filter(({ text }, at) => !BREAK.test(text) && !isComment(lines, start + at))
    .map(dashed);
  if (!isNestedList && !isData(block)) return { end: Math.max(end, start + 1) };
  return reading(lines, start, end, { data: parseYaml(withoutFieldBullets(block)) });
};
