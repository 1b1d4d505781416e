/** Checks the fields of a model's JSON that reach a person: an outbound call's arguments, or a structured answer. */

import { LosslessNumber } from "lossless-json";
import { enforcedClasses } from "../gate/findings.js";
import type { GatedFields } from "./config/outbound.js";
import { type Answer, isShown } from "./contract.js";

/** An address, id, date, number or flag. It has no room for a sentence. */
const ONE_WORD = /^[\w.@+:/#=%&?-]{0,256}$/;
/** Each has a record of its own, with all of the evidence. */
const MOST_DRAFTS = 100;

export interface FieldJudge {
  check(draft: string): Promise<Answer>;
  withhold(findingClass: string): Promise<Answer>;
}

export type FieldsDecision<Value> = { readonly answers: readonly Answer[] } & (
  | { readonly allowed: true; readonly arguments: Value }
  | { readonly allowed: false; readonly classes: readonly string[] }
);

/** A name as a forgiving receiver reads it, to whom `Body` and `send-email` are `body` and `send_email`. */
export const looseName = (name: string): string =>
  name
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, "");

const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && [Object.prototype, null].includes(Object.getPrototypeOf(value));

/** Any other object could print as one word and hold more. */
const isScalar = (value: unknown): boolean =>
  typeof value !== "object" || Object.getPrototypeOf(value) === LosslessNumber.prototype;

interface Reading {
  readonly copy: unknown;
  readonly drafts: string[];
  readonly fault: string | undefined;
}

/** Finds the drafts, and copies the value with `shortened` ones in their places. */
function read(root: unknown, { gated, ungated }: GatedFields, shortened: readonly (string | undefined)[]): Reading {
  const gatedLoosely = new Set(gated.map(looseName));
  const drafts: string[] = [];
  let fault: string | undefined;

  function visit(value: unknown, path: string): unknown {
    if (value == null) return value;
    if (Array.isArray(value)) return value.map((item) => visit(item, path));
    if (gated.includes(path)) {
      if (!isScalar(value)) fault ??= "unreadable-argument";
      else if (`${value}`.trim() !== "") return shortened[drafts.push(`${value}`) - 1] ?? value;
    } else if (ungated.includes(path) && !gated.some((name) => name.startsWith(`${path}.`))) {
      return value;
    } else if (isRecord(value)) {
      const fields = Object.entries(value).map(([key, inner]) => {
        const name = path ? `${path}.${key}` : key;
        if (!gated.includes(name) && !ungated.includes(name) && !ONE_WORD.test(key)) fault ??= "unlisted-field";
        return [key, visit(inner, name)];
      });
      return Object.fromEntries(fields);
    } else if (!isScalar(value) || gatedLoosely.has(looseName(path)) || !ONE_WORD.test(`${value}`)) {
      fault ??= "unlisted-field";
    }
    return value;
  }

  const copy = visit(root, "");
  // With none present, the text is most likely under a name that the configuration does not know.
  if (drafts.length === 0 || drafts.length > MOST_DRAFTS) fault = "unreadable-argument";
  return { copy, drafts, fault };
}

/** Each gated field is a draft, with its own verdict and record. Any other must be `ungated`, or one word. */
export async function checkFields<Value>(
  value: Value,
  fields: GatedFields,
  judge: FieldJudge,
): Promise<FieldsDecision<Value>> {
  const { drafts, fault } = read(value, fields, []);
  if (fault) return { allowed: false, classes: [fault], answers: [await judge.withhold(fault)] };
  const answers: Answer[] = [];
  for (const draft of drafts) {
    const answer = await judge.check(draft);
    answers.push(answer);
    if (!isShown(answer.outcome)) return { allowed: false, classes: enforcedClasses(answer.findings), answers };
  }
  const shortened = answers.map(({ outcome, text }) => (outcome === "partial" ? text : undefined));
  return { allowed: true, arguments: read(value, fields, shortened).copy as Value, answers };
}
