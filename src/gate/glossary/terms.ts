import { sha256 } from "@noble/hashes/sha2";
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils";
import type { Column, Evidence, Glossary, GlossaryField } from "../contract.js";
import { isObject } from "../request.js";
import type { Lexicon } from "../rulebook/lexicon.js";

/** The name that an item's glossary is filed under. */
export const toolOf = (item: Evidence): string => (typeof item.template === "string" ? item.template : item.id);

const sorted = (value: unknown): unknown =>
  isObject(value)
    ? Object.keys(value)
        .sort()
        .map((key) => [key, sorted(value[key])])
    : value;

/** A JSON value without the fields that are hidden. A list starts a record, so names begin again inside one. */
function withoutFields(value: unknown, isHidden: (name: string) => boolean, path: string): unknown {
  if (Array.isArray(value)) return value.map((element) => withoutFields(element, isHidden, ""));
  if (!isObject(value)) return value;
  const kept = Object.entries(value).filter(([key]) => !isHidden(path + key) && !isHidden(key));
  return Object.fromEntries(kept.map(([key, inner]) => [key, withoutFields(inner, isHidden, `${path}${key}.`)]));
}

/** A deployment's glossary, ready for look-up. */
export class Terms {
  readonly id: string;
  private readonly fields = new Map<string, Map<string, GlossaryField>>();
  private readonly neutral = new Map<string, Set<string>>();

  constructor({ tools }: Glossary, lexicon: Lexicon) {
    this.id = `glossary-${bytesToHex(sha256(utf8ToBytes(JSON.stringify(sorted(tools))))).slice(0, 32)}`;
    for (const [tool, { fields = {}, neutral = [] }] of Object.entries(tools)) {
      this.fields.set(tool, new Map(Object.entries(fields)));
      this.neutral.set(tool, new Set(neutral.map((word) => lexicon.word(word.toLowerCase()).stem)));
    }
  }

  /** What the evidence itself declares of a column comes first. */
  describe(item: Evidence, column: Column): Column {
    const entry = this.fields.get(toolOf(item))?.get(column.name);
    if (!entry) return column;
    const { names = [], codes, unit, usual } = entry;
    return {
      ...(unit && { unit }),
      ...(usual && { usual }),
      ...column,
      synonyms: [...(column.synonyms ?? []), ...names],
      codes: { ...codes, ...column.codes },
    };
  }

  isNeutral(stem: string, item: Evidence): boolean {
    return this.neutral.get(toolOf(item))?.has(stem) === true;
  }

  /** Marks a table's hidden columns, and takes a JSON value's hidden fields out. */
  hide(item: Evidence): Evidence {
    const fields = isObject(item) ? this.fields.get(toolOf(item)) : undefined;
    if (!fields || ![...fields.values()].some(({ hidden }) => hidden)) return item;
    const isHidden = (name: string): boolean => fields.get(name)?.hidden === true;
    if (item.kind === "json") return { ...item, value: withoutFields(item.value, isHidden, "") };
    if (item.kind !== "table" || !Array.isArray(item.columns)) return item;
    const columns = item.columns.map((column) => (typeof column === "string" ? { name: column } : column));
    return {
      ...item,
      columns: columns.map((column) => (isHidden(column?.name) ? { ...column, hidden: true } : column)),
    };
  }
}
