import { isObject } from "../../gate/request.js";

/** Token counts, nested as the protocol has them. */
export interface Usage {
  readonly [name: string]: number | string | Usage | readonly Usage[];
}

/** A model's name, or a path to its file. */
export const MODEL_NAME = /^[\w.:/@+\\-]{1,256}$/;
const FIELD_NAME = /^[a-z][a-z\d_]*$/;
/** What tells one of Anthropic's `iterations` from another, and the tier that prices the rest. */
const LABELS = new Set(["type", "model", "service_tier"]);

function countOf(name: string, value: unknown): Usage[string] | undefined {
  if (typeof value === "number") return value;
  if (typeof value === "string") return LABELS.has(name) && MODEL_NAME.test(value) ? value : undefined;
  return Array.isArray(value) ? value.map(countsOf).filter((item) => item !== undefined) : countsOf(value);
}

/** Numbers under plain names, and nothing that a model could have written. */
export function countsOf(value: unknown): Usage | undefined {
  if (!isObject(value)) return undefined;
  const counts = Object.entries(value).map(([name, inner]) => [name, countOf(name, inner)] as const);
  return Object.fromEntries(counts.filter(([name, count]) => count !== undefined && FIELD_NAME.test(name))) as Usage;
}

function add(sum: Usage[string] | undefined, more: Usage[string]): Usage[string] | undefined {
  if (typeof more === "number") return more + Number(sum ?? 0);
  if (Array.isArray(more)) return [...(Array.isArray(sum) ? sum : []), ...more];
  return typeof more === "string" ? more : addUsage(countsOf(sum), more as Usage);
}

export function addUsage(sum: Usage | undefined, more: Usage | undefined): Usage | undefined {
  if (!sum || !more) return sum ?? more;
  return {
    ...sum,
    ...Object.fromEntries(Object.entries(more).map(([name, count]) => [name, add(sum[name], count)])),
  } as Usage;
}
