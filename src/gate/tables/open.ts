/** Opens a text or a JSON value into its tables, its data and its prose. Each may hold the other. */
import { isObject } from "../request.js";
import type { Block, Printed, Span } from "./block.js";
import { captionBetween } from "./caption.js";
import { type Found, moved } from "./found.js";
import { type JsonTable, type Path, tableInList, tableInObject } from "./json-tables.js";
import { type Extent, envelopeFor, extentOf } from "./page.js";
import { tablesIn } from "./printed-table.js";
import { blanked, findBlocks, mayHoldData } from "./text.js";

/** How many times data may be wrapped in a string. Each time reads it again. */
const WRAPPINGS = 4;
const LONGEST_NAME = 80;
const MOST_NAMES = 4;
const NAMES_ITS_HOLDER = /(?:^|_)(?:title|name|caption|label|table|sheet|units?|currency)$|[a-z](?:Title|Name)$/;
const SAYS_NOTHING = /^(?:\d+|data|rows|results?|values?|content|text|output|body|response|items|records)$/i;

/** The deepest member on the path that was printed on its own. */
function spanAt(data: Printed, path: Path): Span {
  let node = data;
  for (const key of path) {
    const member = node.members?.get(key);
    if (!member) break;
    node = member;
  }
  return { from: node.from, to: node.to };
}

function foundIn({ grid, data, ...span }: Block, wrappings: number): Found<Span>[] {
  if (grid) return tablesIn(grid, span);
  if (!data) return [];
  const whole: Found<Path> = { kind: "json", titles: [], value: data.value, where: (path) => path };
  return (openValue(data.value, wrappings) ?? [whole]).map((found) => moved(found, [], (path) => spanAt(data, path)));
}

/** Undefined for plain prose. */
export function openText(text: string, wrappings = 0): Found<Span>[] | undefined {
  const blocks = mayHoldData(text) ? findBlocks(text) : [];
  if (blocks.length === 0) return undefined;
  const found = blocks.flatMap((block, at) => {
    const before = text.slice(blocks[at - 1]?.to ?? 0, block.from);
    const titles = captionBetween(before, text.slice(block.to, blocks[at + 1]?.from));
    return foundIn(block, wrappings).map((inner) => moved(inner, titles, (span) => span));
  });
  const prose = blanked(text, blocks).replace(/^ *(?:```|~~~)\w* *$/gm, ({ length }) => " ".repeat(length));
  if (!/[\p{L}\d]/u.test(prose)) return found;
  return [...found, { kind: "text", titles: [], text: prose, where: () => ({ from: 0, to: text.length }) }];
}

/** An object or an array on the way down to a value. */
interface Step {
  readonly holder: object;
  readonly key: string;
}

/** Takes the tables out of a value, and opens its strings. It copies only what it changes. */
class ValueOpener {
  readonly found: Found<Path>[] = [];
  /** The paths of strings that gave way to the data in them, as JSON. */
  readonly opened = new Set<string>();
  private readonly steps: Step[] = [];
  private readonly names = new Map<object, string[]>();
  private readonly extents = new Map<object, Extent>();

  constructor(private readonly wrappings: number) {}

  /** Undefined if nothing is left of it. */
  rest(value: unknown): unknown {
    if (typeof value === "string") return this.restOfString(value, this.steps.length === 0);
    if (typeof value !== "object" || value === null) return value;
    if (Array.isArray(value)) {
      const table = tableInList(value);
      return table ? this.take(table) : this.restOfMembers(value, []);
    }
    const holder = value as Record<string, unknown>;
    if (holder.type === "text" && typeof holder.text === "string") {
      const text = this.within(holder, "text", () => this.restOfString(holder.text as string, true));
      return text === undefined ? undefined : holder;
    }
    const table = Object.values(holder).some((member) => typeof member === "object")
      ? tableInObject(holder)
      : undefined;
    if (table) this.take(table, holder);
    return this.restOfMembers(holder, table?.keys ?? []);
  }

  private within<Result>(holder: object, key: string, read: () => Result): Result {
    this.steps.push({ holder, key });
    const result = read();
    this.steps.pop();
    return result;
  }

  private restOfMembers(holder: object, taken: readonly string[]): unknown {
    let changes = taken.length > 0 ? new Map<string, unknown>(taken.map((key) => [key, undefined])) : undefined;
    for (const key of Object.keys(holder)) {
      const member = (holder as Record<string, unknown>)[key];
      const isPlain = typeof member === "string" ? !mayHoldData(member) : typeof member !== "object";
      if (isPlain || changes?.has(key)) continue;
      const rest = this.within(holder, key, () => this.rest(member));
      if (rest !== member) changes = (changes ?? new Map()).set(key, rest);
    }
    if (!changes) return holder;
    const members = Object.entries(holder).map(([key, member]) => [key, changes.has(key) ? changes.get(key) : member]);
    const left = members.filter(([, member]) => member !== undefined);
    if (left.length === 0) return undefined;
    // An array keeps its length, so that the paths of its other members hold.
    return Array.isArray(holder) ? members.map(([, member]) => member ?? null) : Object.fromEntries(left);
  }

  /** A field's data and prose stay in its record, so that they are still that record's. */
  private restOfString(text: string, standsAlone: boolean): unknown {
    const inner = this.wrappings < WRAPPINGS ? openText(text, this.wrappings + 1) : undefined;
    if (!inner) return text;
    const path = this.path();
    const titles = this.titles();
    const left: unknown[] = [];
    for (const found of inner) {
      if (found.kind === "table") {
        const extent = { ...envelopeFor(this.extent(), found.rows.length), ...found.extent };
        this.found.push(moved({ ...found, extent }, titles, () => path));
      } else if (standsAlone) this.found.push(moved(found, titles, () => path));
      else if (found.kind === "text") left.push(found.text);
      else left.push(found.titles.length > 0 ? { [found.titles.join("; ")]: found.value } : found.value);
    }
    this.opened.add(JSON.stringify(path));
    return left.length > 1 ? left : left[0];
  }

  private take({ columns, rows, pathTo }: JsonTable, holder?: object): undefined {
    if (!rows) return;
    const path = this.path();
    this.found.push({
      kind: "table",
      titles: this.titles(holder),
      columns,
      rows,
      extent: envelopeFor(this.extent(holder), rows.length),
      where: (row, column) => {
        if (row === undefined) return path;
        const [first, last] = [pathTo(row, column ?? 0), pathTo(row, column ?? columns.length - 1)];
        // A whole row is where the paths to its first and last cells part.
        const parting = first.findIndex((key, at) => key !== last[at]);
        return [...path, ...(parting < 0 ? first : first.slice(0, parting))];
      },
    });
  }

  private path(): Path {
    return this.steps.map(({ key }) => key);
  }

  private holders(own: object | undefined): Record<string, unknown>[] {
    return [...this.steps.map(({ holder }) => holder), own].filter(isObject);
  }

  /** The keys that lead here, and the names of the records on the way. */
  private titles(own?: object): string[] {
    const names = this.holders(own).flatMap((holder) =>
      remembered(this.names, holder, () =>
        Object.entries(holder)
          .flatMap(([key, name]) =>
            NAMES_ITS_HOLDER.test(key) && typeof name === "string" && name.length <= LONGEST_NAME ? [name] : [],
          )
          .slice(0, MOST_NAMES),
      ),
    );
    return [...names, ...this.path().filter((key) => !SAYS_NOTHING.test(key))];
  }

  /** A count outside a list is of that list's members, not of the rows in one of them. */
  private extent(own?: object): Extent {
    const inList = this.steps.findLastIndex(({ holder }) => Array.isArray(holder));
    const near = [...this.steps.slice(inList + 1).map(({ holder }) => holder), own].filter(isObject);
    return Object.assign({}, ...near.map((holder) => remembered(this.extents, holder, () => extentOf(holder, {}))));
  }
}

function remembered<Value>(known: Map<object, Value>, key: object, make: () => Value): Value {
  if (!known.has(key)) known.set(key, make());
  return known.get(key) as Value;
}

/** Undefined for JSON with no table in it and no string to open. */
export function openValue(value: unknown, wrappings = 0): Found<Path>[] | undefined {
  const opener = new ValueOpener(wrappings);
  const rest = opener.rest(value);
  if (rest === value) return undefined;
  const where = (path: Path): Path => {
    const end = path.findIndex((_, at) => opener.opened.has(JSON.stringify(path.slice(0, at + 1))));
    return end < 0 ? path : path.slice(0, end + 1);
  };
  return [...opener.found, ...(rest === undefined ? [] : [{ kind: "json", titles: [], value: rest, where } as const])];
}
