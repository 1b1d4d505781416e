/**
 * YAML in block style, and `key: value` lines, which are nearly the same. Not a library's parser: that takes longer
 * to load than a check takes to run, and refuses a record whose keys repeat or whose values have a colon in them.
 */
import { groupBy } from "../lists.js";
import { LIMITS } from "../request.js";
import { joined, type Piece, type Printed, printedList, printedRecord, slice, split } from "./block.js";
import { exactNumber } from "./exact-number.js";
import { LiteralParser } from "./literal.js";

const KEY =
  /^(?:"([^"]{1,80})":|'([^']{1,80})':|\*\*([^*:]{1,60})(?::\*\*|\*\*:)|([\p{L}\d_$@#][^:=|"]{0,60}?) {0,40}:|([A-Za-z_][\w.]{0,60}) ?=(?!=))(?:(?<==)|\s+|$)/u;
const ITEM = /^[-*•](?: +|$)/;
const LONGEST_KEY_WORDS = 6;
/** 1.200 is left as it is written, because its locale decides what it means. */
const NUMBER = /^-?(?:0|[1-9]\d*)(?:\.\d*[1-9])?$(?<!^-?[1-9]\d{0,2}\.\d{3})/;

export const indentOf = ({ text }: Piece): number => text.length - text.trimStart().length;
export const isItem = (text: string): boolean => ITEM.test(text);

/** A line with no indent, as its key and the rest. */
export function fieldOf(line: Piece): { key: string; rest: Piece } | undefined {
  const found = KEY.exec(line.text);
  const key = found?.slice(1).find(Boolean)?.trim();
  if (!found || !key || key.split(" ").length > LONGEST_KEY_WORDS || /[.!?,;] \p{Lu}\p{Ll}+ /u.test(key))
    return undefined;
  return { key, rest: slice(line, found[0].length) };
}

export function scalarOf(piece: Piece): Printed {
  const { text, from, to } = piece;
  if (/^'.*'$/.test(text)) return { value: text.slice(1, -1).replaceAll("''", "'"), from: from + 1, to: to - 1 };
  if (/^["[{]/.test(text)) {
    const parser = new LiteralParser(text);
    const literal = parser.parse(0);
    if (literal && parser.at === text.length) return { value: literal.value, from, to };
    const members = /^(?:\[[^[\]{}]*\]|\{[^[\]{}]*\})$/.test(text) ? split(slice(piece, 1, -1), /, /g) : [];
    if (text[0] === "[" && members.length > 1) return printedList(members.map(scalarOf), from, to);
    const fields = members.flatMap((member) => fieldOf(member) ?? []);
    if (fields.length > 0 && fields.length === members.length) {
      return printedRecord(new Map(fields.map(({ key, rest }) => [key, scalarOf(rest)])), from, to);
    }
  }
  if (/^(?:|~|null|NULL|None|nan|\.nan)$/.test(text)) return { value: null, from, to };
  if (/^(?:[tT]rue|[fF]alse)$/.test(text)) return { value: text.length === "true".length, from, to };
  return { value: NUMBER.test(text) ? exactNumber(text) : text, from, to };
}

/** Each method gives undefined where the lines are not laid out as it expects. */
class BlockParser {
  at = 0;

  /** An item's line is replaced by what follows its dash. */
  constructor(private readonly lines: { indent: number; content: Piece }[]) {}

  node(depth: number): Printed | undefined {
    const line = this.lines[this.at];
    if (!line || depth >= LIMITS.nesting) return undefined;
    if (isItem(line.content.text)) return this.list(line.indent, depth);
    if (fieldOf(line.content)) return this.records(line.indent, depth);
    this.at++;
    return this.scalar(line.content, line.indent - 1);
  }

  private isDeeper(indent: number): boolean {
    return (this.lines[this.at]?.indent ?? -1) > indent;
  }

  /** A long value goes on in lines that are indented further. */
  private scalar(first: Piece, indent: number): Printed {
    const isBlock = /^[|>][-+]?$/.test(first.text);
    let whole = isBlock ? { ...first, text: "" } : first;
    while (this.isDeeper(indent)) whole = joined(whole, this.lines[this.at++]?.content);
    return isBlock ? { value: whole.text, from: whole.from, to: whole.to } : scalarOf(whole);
  }

  private list(indent: number, depth: number): Printed | undefined {
    const items: Printed[] = [];
    const from = this.lines[this.at]?.content.from ?? 0;
    for (
      let line = this.lines[this.at];
      line?.indent === indent && isItem(line.content.text);
      line = this.lines[this.at]
    ) {
      const content = slice(line.content, 1);
      if (content.text) this.lines[this.at] = { indent: indent + content.from - line.content.from, content };
      else this.at++;
      const item = this.isDeeper(indent) ? this.node(depth + 1) : scalarOf(content);
      if (!item) return undefined;
      items.push(item);
    }
    return printedList(items, from, items.at(-1)?.to ?? from);
  }

  private valueAfter(rest: Piece, indent: number, depth: number): Printed | undefined {
    const next = this.lines[this.at];
    const holdsList = next?.indent === indent && isItem(next.content.text);
    if (!rest.text) return this.isDeeper(indent) || holdsList ? this.node(depth + 1) : scalarOf(rest);
    const holdsFields =
      next &&
      next.indent > indent &&
      !/^[|>'"]/.test(rest.text) &&
      (isItem(next.content.text) || fieldOf(next.content));
    if (!holdsFields) return this.scalar(rest, indent);
    // Not YAML, but people write a record's name on one line and indent its fields under it.
    const fields = this.node(depth + 1);
    if (!fields?.members) return undefined;
    const members = Array.isArray(fields.value) ? new Map([["items", fields]]) : fields.members;
    return members.has("")
      ? undefined
      : printedRecord(new Map([["", scalarOf(rest)], ...members]), rest.from, fields.to);
  }

  /** One record, or several if the first key comes round again. */
  private records(indent: number, depth: number): Printed | undefined {
    const fields: Field[] = [];
    for (let line = this.lines[this.at]; line?.indent === indent; line = this.lines[this.at]) {
      const field = isItem(line.content.text) ? undefined : fieldOf(line.content);
      if (!field) break;
      this.at++;
      const value = this.valueAfter(field.rest, indent, depth);
      if (!value) return undefined;
      fields.push({ key: field.key, value, from: line.content.from });
    }
    return recordsOf(fields);
  }
}

export interface Field {
  readonly key: string;
  readonly value: Printed;
  readonly from: number;
}

/** Fields before the first key that repeats are about the whole list. */
export function recordsOf(fields: readonly Field[]): Printed | undefined {
  const record = (own: readonly Field[]): Printed =>
    printedRecord(new Map(own.map(({ key, value }) => [key, value])), own[0]?.from ?? 0, own.at(-1)?.value.to ?? 0);
  const byKey = groupBy(fields, ({ key }) => key);
  const first = fields.findIndex(({ key }) => byKey.get(key)?.length !== 1);
  if (first < 0) return record(fields);
  const groups: Field[][] = [];
  for (const field of fields.slice(first)) {
    if (field.key === fields[first]?.key) groups.push([]);
    groups.at(-1)?.push(field);
  }
  const records = groups.map(record);
  // A key twice in one record shows that the records were not cut where they begin.
  if (records.some(({ members }, at) => members?.size !== groups[at]?.length)) return undefined;
  const list = printedList(records, records[0]?.from ?? 0, records.at(-1)?.to ?? 0);
  return first === 0 ? list : record([...fields.slice(0, first), { key: "", value: list, from: list.from }]);
}

export function parseYaml(lines: readonly Piece[]): Printed | undefined {
  const parser = new BlockParser(lines.map((line) => ({ indent: indentOf(line), content: slice(line, 0) })));
  const value = parser.node(0);
  return parser.at === lines.length ? value : undefined;
}
