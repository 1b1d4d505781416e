import { sha256 } from "@noble/hashes/sha2";
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils";
import type { Column, Evidence, Glossary, GlossaryField, GlossaryTool } from "../contract.js";
import { flatMap } from "../lists.js";
import { isObject } from "../request.js";
import type { Reader } from "../values/token.js";
import { keyOfEntry } from "./wording.js";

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

/** A field, and one of its codes. */
export interface State {
  readonly field: string;
  readonly code: string;
}

/** What one tool's entries say of a wording. */
export interface Meaning {
  isNeutral: boolean;
  readonly cueOf: string[];
  readonly allowedBy: State[];
}

export const EVERY_TOOL = "*";

function meaningsIn({ fields = {}, neutral = [] }: GlossaryTool, reader: Reader): Map<string, Meaning> {
  const meanings = new Map<string, Meaning>();
  const meaningOf = (wording: string): Meaning => {
    const key = keyOfEntry(wording, reader);
    const meaning = meanings.get(key) ?? { isNeutral: false, cueOf: [], allowedBy: [] };
    meanings.set(key, meaning);
    return meaning;
  };
  for (const wording of neutral) meaningOf(wording).isNeutral = true;
  for (const [field, { cues = [], allows = {} }] of Object.entries(fields)) {
    for (const wording of cues) meaningOf(wording).cueOf.push(field);
    for (const [code, wordings] of Object.entries(allows))
      for (const wording of wordings) meaningOf(wording).allowedBy.push({ field, code });
  }
  return meanings;
}

/** A deployment's glossary, ready for look-up. */
export class Terms {
  readonly id: string;
  private readonly fields = new Map<string, Map<string, GlossaryField>>();
  private readonly meanings = new Map<string, Map<string, Meaning>>();

  constructor({ tools }: Glossary, reader: Reader) {
    this.id = `glossary-${bytesToHex(sha256(utf8ToBytes(JSON.stringify(sorted(tools))))).slice(0, 32)}`;
    for (const [tool, entry] of Object.entries(tools)) {
      this.fields.set(tool, new Map(Object.entries(entry.fields ?? {})));
      this.meanings.set(tool, meaningsIn(entry, reader));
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

  hasCues(item: Evidence, field: string): boolean {
    return this.fields.get(toolOf(item))?.get(field)?.cues !== undefined;
  }

  meaningsOf(keys: readonly string[], item: Evidence): Meaning[] {
    return flatMap([toolOf(item), EVERY_TOOL], (tool) =>
      flatMap(keys, (key) => this.meanings.get(tool)?.get(key) ?? []),
    );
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
