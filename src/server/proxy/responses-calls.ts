/** The Responses API's tools, calls and results. Each built-in tool that the client runs has items of its own. */

import { z } from "zod";
import { isObject } from "../../gate/request.js";
import { type OfferedTool, refusals } from "../../relay/conversation.js";
import type { Entry } from "../../relay/entries.js";
import { parseExactly, stringifyExactly } from "../../relay/exact-json.js";
import { ifOpaque } from "../../relay/reasoning.js";
import { isOpenAiClientTool } from "../../relay/settings.js";
import { textsOfResult } from "../../relay/tool-results.js";
import { validate } from "../route.js";
import { type Json, newId, type ProxiedCall } from "./protocol.js";

export const itemSchema = z.looseObject({
  type: z.string().nullish(),
  id: z.string().nullish(),
  role: z.string().nullish(),
  status: z.string().nullish(),
  call_id: z.string().nullish(),
  name: z.string().nullish(),
  namespace: z.string().nullish(),
  phase: z.string().nullish(),
});

export type Item = z.output<typeof itemSchema>;

const leafTool = z.object({ type: z.string(), name: z.string().optional(), environment: z.unknown().optional() });
export const toolSchema = leafTool.extend({ tools: z.array(leafTool).optional() });

/** An item of the output, and the events that build it. */
export interface Output {
  readonly item: Json & { readonly id: string };
  readonly empty?: Json;
  readonly steps?: readonly Json[];
}

export const CALL_ID = "fc_fl_";
const BUILT_IN = ["apply_patch", "local_shell", "shell", "computer"];
export const CALLS = ["function", "custom_tool", ...BUILT_IN].map((kind) => `${kind}_call`);
export const RESULTS = CALLS.map((call) => `${call}_output`);

export function offeredBy(tools: readonly z.output<typeof toolSchema>[], group?: string): OfferedTool[] {
  return tools.flatMap(({ type, name, environment, tools: members = [] }) => {
    if (type === "namespace" && group === undefined) return offeredBy(members, name);
    if (!isOpenAiClientTool(type, environment)) throw refusals.hosted();
    return { name: type === "function" || type === "custom" ? (name ?? "") : type.replace("_use_preview", ""), group };
  });
}

const listOf = (value: unknown): Json[] => (Array.isArray(value) ? value.filter(isObject) : []);

export function callOf(item: Item): ProxiedCall {
  const id = item.call_id ?? "";
  const builtIn = BUILT_IN.find((name) => item.type === `${name}_call`);
  if (builtIn) {
    const { action, actions, operation } = item;
    // Their messages are left out, as they may tell what the model wrote.
    const checks = listOf(item.pending_safety_checks).map(({ id, code }) => ({
      id: ifOpaque(id),
      code: ifOpaque(code),
    }));
    const beside = builtIn === "computer" ? { pending_safety_checks: checks } : {};
    return { id, name: builtIn, input: stringifyExactly({ action, actions, operation }), builtIn: beside };
  }
  return {
    id,
    name: item.name ?? "",
    group: item.namespace ?? undefined,
    input: validate(z.string(), item.arguments ?? item.input ?? "{}"),
    freeText: item.type === "custom_tool_call",
  };
}

export function resultOf({ type, id, call_id, status, output }: Item): Entry {
  const succeeded = (run: Json): boolean => Object(run.outcome).exit_code === 0 && typeof run.stdout === "string";
  const texts =
    type === "shell_call_output"
      ? listOf(output).flatMap((run) => (succeeded(run) ? [run.stdout as string] : []))
      : textsOfResult(output);
  // A local shell's result names its call under `id`.
  return { role: "result", callId: call_id ?? id ?? "", texts, failed: (status ?? "completed") !== "completed" };
}

export function callOutput({ id, name, group, input, freeText, builtIn }: ProxiedCall): Output {
  const head = { id: newId(CALL_ID), status: "completed", call_id: id };
  if (builtIn) return { item: { ...head, type: `${name}_call`, ...(parseExactly(input) as Json), ...builtIn } };
  const [type, field] = freeText ? ["custom_tool_call", "input"] : ["function_call", "arguments"];
  return {
    item: { ...head, type, name, namespace: group, [field]: input },
    empty: { [field]: "" },
    steps: [
      { type: `response.${type}_${field}.delta`, delta: input },
      { type: `response.${type}_${field}.done`, name, [field]: input },
    ],
  };
}
