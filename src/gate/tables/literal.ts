/** Parses one printed value, in JSON or in Python's or JavaScript's own print, and keeps where each member stood. */
import { enforceLimit, LIMITS } from "../request.js";
import { type Printed, printedList, printedRecord } from "./block.js";
import { exactNumber } from "./exact-number.js";
import { valueOfCall } from "./python.js";

const SPACE = /\s*/y;
const NUMBER = /-?(?:0|[1-9]\d*)(?:\.\d*)?(?:[eE][+-]?\d+)?(?![\w.:-]\w)/y;
const NAME = /-?[A-Za-z_$][\w$.]*/y;
const KEYWORD = /([A-Za-z_]\w*)=/y;
const BARE_KEY = /([A-Za-z_$][\w$]*)\s*:/y;
const BARE_TIME = /\d{4}-\d\d-\d\dT[\d:.]+Z/y;
const ENUM = /<[\w.]+\.(\w+): /y;
const OPAQUE = /<[^<>\n]{1,200}>/y;
const ESCAPE = /\\(?:u([\da-fA-F]{4})|x([\da-fA-F]{2})|U(000[\da-fA-F]{5})|(.))/gs;
const CONTROLS: Readonly<Record<string, string>> = { n: "\n", t: "\t", r: "\r", b: "\b", f: "\f" };
const CLOSERS: Readonly<Record<string, string>> = { "[": "]", "(": ")", "{": "}" };
const CONSTANTS: ReadonlyMap<string, boolean | null> = new Map([
  ...["true", "True", "np.True_"].map((name) => [name, true] as const),
  ...["false", "False", "np.False_"].map((name) => [name, false] as const),
  ...["null", "None", "undefined", "nan", "NaN", "NaT"].map((name) => [name, null] as const),
]);

const unescaped = (text: string): string =>
  text.replace(ESCAPE, (_, short?: string, byte?: string, long?: string, mark = "") => {
    const code = short ?? byte ?? long;
    return code ? String.fromCodePoint(Number.parseInt(code, 16)) : (CONTROLS[mark] ?? mark);
  });

/** Each method gives undefined for what is not a value, and leaves `at` where it stopped. */
export class LiteralParser {
  at = 0;
  private values = 0;

  constructor(private readonly text: string) {}

  parse(from: number): Printed | undefined {
    this.at = from;
    return this.value(0);
  }

  /** `name='Ada' age=36`, as Pydantic prints a model. */
  fields(from: number): Printed | undefined {
    const members = new Map<string, Printed>();
    this.at = from;
    for (let key = this.match(KEYWORD)?.[1]; key; key = this.match(/,? ([A-Za-z_]\w*)=/y)?.[1]) {
      const member = this.value(1);
      if (!member || members.has(key)) return undefined;
      members.set(key, member);
    }
    return printedRecord(members, from, this.at);
  }

  private match(pattern: RegExp): RegExpExecArray | null {
    pattern.lastIndex = this.at;
    const found = pattern.exec(this.text);
    if (found) this.at = pattern.lastIndex;
    return found;
  }

  private takes(mark: string): boolean {
    this.match(SPACE);
    if (this.text[this.at] !== mark) return false;
    this.at++;
    return true;
  }

  private value(depth: number): Printed | undefined {
    if (depth >= LIMITS.nesting) return undefined;
    enforceLimit("evidenceValues", ++this.values);
    this.match(SPACE);
    const from = this.at;
    const mark = this.text[from] ?? "";
    if (mark === '"' || mark === "'") return this.string(mark);
    if (mark === "<") return this.angled(depth);
    if (CLOSERS[mark]) return this.container(mark, depth);
    const time = this.match(BARE_TIME)?.[0];
    const digits = time ? undefined : this.match(NUMBER)?.[0];
    if (time || digits) return { value: time ?? exactNumber(digits as string), from, to: this.at };
    const name = this.match(NAME)?.[0];
    if (!name) return undefined;
    if (this.text[this.at] === "(") return this.call(name, from, depth);
    if (CONSTANTS.has(name)) return { value: CONSTANTS.get(name), from, to: this.at };
    return /^-?(?:inf|Infinity)$|^\w+\.\w/.test(name) || /^u?int\d+$|^float\d+$|^object$/.test(name)
      ? { value: name, from, to: this.at }
      : undefined;
  }

  private string(quote: string): Printed | undefined {
    const { text } = this;
    const from = ++this.at;
    for (; text[this.at] !== quote; this.at += text[this.at] === "\\" ? 2 : 1) {
      if (this.at >= text.length || text[this.at] === "\n") return undefined;
    }
    return { value: unescaped(text.slice(from, this.at)), from, to: this.at++ };
  }

  /** `<Status.OPEN: 'open'>` is a member of an enum. Any other object shows none of its values. */
  private angled(depth: number): Printed | undefined {
    const from = this.at;
    const member = this.match(ENUM)?.[1];
    if (!member) return this.match(OPAQUE) ? { value: null, from, to: this.at } : undefined;
    const inner = this.value(depth + 1);
    if (!inner || !this.takes(">")) return undefined;
    return typeof inner.value === "string" ? inner : { value: member, from, to: this.at };
  }

  /** Reads members up to the closing mark. */
  private each(closer: string, member: () => boolean): boolean {
    this.at++;
    while (!this.takes(closer)) {
      if (!member()) return false;
      if (!this.takes(",")) return this.takes(closer);
    }
    return true;
  }

  private container(opener: string, depth: number): Printed | undefined {
    const from = this.at;
    const [items, members] = [[] as Printed[], new Map<string, Printed>()];
    const isClosed = this.each(CLOSERS[opener] as string, () => {
      const bareKey = opener === "{" ? this.match(BARE_KEY)?.[1] : undefined;
      const first = bareKey ? { value: bareKey, from, to: from } : this.value(depth + 1);
      if (!first) return false;
      if (!bareKey && !(opener === "{" && this.takes(":"))) return items.push(first) > 0;
      const [key, member] = [[first.value].flat().join(" "), this.value(depth + 1)];
      // A key that is there twice has two values, and its reader may have taken either.
      return !!member && !members.has(key) && !!members.set(key, member);
    });
    if (!isClosed || (items.length > 0 && members.size > 0)) return undefined;
    return opener === "{" && items.length === 0
      ? printedRecord(members, from, this.at)
      : printedList(items, from, this.at);
  }

  private call(name: string, from: number, depth: number): Printed | undefined {
    const [positional, named] = [[] as Printed[], new Map<string, Printed>()];
    const isClosed = this.each(")", () => {
      const key = this.match(KEYWORD)?.[1];
      const member = this.value(depth + 1);
      if (member && key) named.set(key, member);
      else if (member) positional.push(member);
      return !!member;
    });
    if (!isClosed) return undefined;
    return valueOfCall({ name: name.slice(name.lastIndexOf(".") + 1), positional, named, from, to: this.at });
  }
}
