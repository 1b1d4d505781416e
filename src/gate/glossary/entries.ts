import type { Glossary } from "../contract.js";

/** A word for a field, for one of its codes, or with no field, a neutral one. With `usual` or `unit`, `word` is empty. */
export interface Proposal {
  readonly tool: string;
  readonly field?: string;
  readonly code?: string;
  readonly word: string;
  /** The word only goes with the field's value, or may be said of a row with the code. It is not what either is called. */
  readonly loose?: true;
  /** Drafts state this field's value without naming it. */
  readonly usual?: true;
  /** What the field's bare numbers count. */
  readonly unit?: string;
  /** How many different answers bear it out (0 if it is from a schema), and one use, with its names and values left out. */
  readonly count: number;
  readonly example: string;
}

/** Keys come from evidence, so one may be `__proto__`. */
function slot<Value>(map: object, key: string, empty: Value): Value {
  if (!Object.hasOwn(map, key)) Object.defineProperty(map, key, { value: empty, enumerable: true, writable: true });
  return (map as Record<string, Value>)[key] as Value;
}

function listFor(tool: object, { field, code, loose }: Proposal): string[] {
  if (field === undefined) return slot(tool, "neutral", []);
  const entry = slot(slot(tool, "fields", {}), field, {});
  return code === undefined
    ? slot(entry, loose ? "cues" : "names", [])
    : slot(slot(entry, loose ? "allows" : "codes", {}), code, []);
}

/** A glossary with these entries added. What `base` already says of a field's unit, or of its being usual, stands. */
export function glossaryOf(proposals: readonly Proposal[], base: Glossary = { tools: {} }): Glossary {
  const tools: Glossary["tools"] = JSON.parse(JSON.stringify(base.tools));
  for (const proposal of proposals) {
    const { field, word, usual, unit } = proposal;
    const tool = slot(tools, proposal.tool, {});
    if (field !== undefined && (usual || unit))
      slot(slot(slot(tool, "fields", {}), field, {}), usual ? "usual" : "unit", usual ?? unit);
    else if (!listFor(tool, proposal).includes(word)) listFor(tool, proposal).push(word);
  }
  return { tools };
}
