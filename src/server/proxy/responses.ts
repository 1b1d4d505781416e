import { z } from "zod";
import { isObject } from "../../gate/request.js";
import { cannotGate, type Entry, refusals } from "../../relay/conversation.js";
import { textsOf } from "../../relay/tool-results.js";
import type { Answer } from "../../turn/index.js";
import { event } from "../events.js";
import { validate } from "../route.js";
import {
  type Checked,
  countsOf,
  isClientTool,
  type Json,
  newId,
  nowInSeconds,
  openAi,
  type Protocol,
  type ProxiedCall,
  type Recall,
  typed,
  without,
} from "./protocol.js";

const itemSchema = z.looseObject({
  type: z.string().nullish(),
  id: z.string().nullish(),
  role: z.string().nullish(),
  status: z.string().nullish(),
  call_id: z.string().nullish(),
  name: z.string().nullish(),
  namespace: z.string().nullish(),
  phase: z.string().nullish(),
  arguments: z.unknown().optional(),
  input: z.unknown().optional(),
});

type Item = z.output<typeof itemSchema>;

const requestSchema = z.object({
  input: z.union([z.string().transform((content): Item[] => [{ role: "user", content }]), z.array(itemSchema)]),
  instructions: z.string().nullish(),
  tools: z.array(typed).nullish(),
  text: z.object({ format: typed.nullish() }).nullish(),
});

const responseSchema = z.object({
  model: z.string().default(""),
  status: z.enum(["completed", "incomplete"]).default("completed"),
  output: z.array(itemSchema),
  usage: z.unknown().optional(),
});

const CALLS = ["function_call", "custom_tool_call"];
const RESULTS = ["function_call_output", "custom_tool_call_output"];
/** Other items can add tools or an output format in mid-conversation, or stand for text that the upstream kept. */
const INPUT_ITEMS = ["message", "reasoning", ...CALLS, ...RESULTS];
/** A stored prompt can bring its own tools and format, and the others bring text that the upstream kept. */
const STORED = ["previous_response_id", "conversation", "prompt", "background"];

/** Followed by the receipt id, because the AI SDK sends an earlier message back as a bare reference to its id. */
const MESSAGE_ID = "msg_fl_";
const CALL_ID = "fc_fl_";

/** The item as the upstream can read it, which has never seen our ids. */
async function resolve(item: Item, recall: Recall): Promise<Item> {
  const id = item.id ?? "";
  const isReference = item.type === "item_reference" || (item.type == null && item.role == null);
  if (isReference) {
    const content = id.startsWith(MESSAGE_ID) ? await recall(id.slice(MESSAGE_ID.length)) : undefined;
    if (content === undefined) throw refusals.stored();
    return { role: "assistant", content };
  }
  if (!INPUT_ITEMS.includes(item.type ?? "message")) {
    throw cannotGate("an input item of this type", `Send only these: ${INPUT_ITEMS.join(", ")}.`);
  }
  return id.startsWith(MESSAGE_ID) || id.startsWith(CALL_ID) ? without(item, "id") : item;
}

function callOf(item: Item): ProxiedCall {
  const input = validate(z.string(), item.arguments ?? item.input ?? "{}");
  return {
    id: item.call_id ?? "",
    name: item.name ?? "",
    group: item.namespace ?? undefined,
    input,
    freeText: item.type === "custom_tool_call",
  };
}

function entryOf(item: Item): Entry[] {
  const { type, role, call_id, status } = item;
  if (role === "user") return [{ role, text: textsOf(item.content).join("\n") }];
  if (CALLS.includes(type ?? "")) return [{ role: "assistant", calls: [callOf(item)] }];
  if (!RESULTS.includes(type ?? "")) return [];
  const failed = (status ?? "completed") !== "completed";
  return [{ role: "result", callId: call_id ?? "", texts: textsOf(item.output), failed }];
}

function textOfMessage({ content }: Item): string {
  const parts = Array.isArray(content) ? content.filter(isObject) : [];
  const texts = parts.map((part) =>
    part.type === "output_text" ? part.text : part.type === "refusal" && part.refusal,
  );
  return texts.filter((text) => typeof text === "string").join("");
}

const textPart = (text: string) => ({ type: "output_text", text, annotations: [], logprobs: [] });

/** An item of the output, and the events that build it. */
interface Output {
  readonly item: Json & { readonly id: string };
  readonly empty: Json;
  readonly steps: readonly Json[];
}

function messageOutput({ text, receipt }: Answer, phase: string | undefined): Output {
  const at = { content_index: 0 };
  return {
    item: {
      id: MESSAGE_ID + receipt.id,
      type: "message",
      role: "assistant",
      phase,
      status: "completed",
      content: [textPart(text)],
    },
    empty: { content: [] },
    steps: [
      { type: "response.content_part.added", ...at, part: textPart("") },
      { type: "response.output_text.delta", ...at, delta: text, logprobs: [] },
      { type: "response.output_text.done", ...at, text, logprobs: [] },
      { type: "response.content_part.done", ...at, part: textPart(text) },
    ],
  };
}

function callOutput({ id, name, group, input, freeText }: ProxiedCall): Output {
  const [type, field] = freeText ? ["custom_tool_call", "input"] : ["function_call", "arguments"];
  return {
    item: { id: newId(CALL_ID), type, status: "completed", call_id: id, name, namespace: group, [field]: input },
    empty: { [field]: "" },
    steps: [
      { type: `response.${type}_${field}.delta`, delta: input },
      { type: `response.${type}_${field}.done`, name, [field]: input },
    ],
  };
}

function outputsOf({ choices, phased }: Checked): Output[] {
  return choices.flatMap(({ shown, calls }) => {
    const phase = calls.length > 0 ? "commentary" : "final_answer";
    return [...(shown?.text ? [messageOutput(shown, phased ? phase : undefined)] : []), ...calls.map(callOutput)];
  });
}

/** The settings that a response must repeat come from the client's request, not from the upstream. */
function writeResponse(request: Json, { model, usage, factlatch }: Checked, outputs: readonly Output[]): Json {
  return {
    id: newId("resp_"),
    object: "response",
    created_at: nowInSeconds(),
    status: "completed",
    error: null,
    incomplete_details: null,
    model,
    output: outputs.map(({ item }) => item),
    instructions: request.instructions ?? null,
    metadata: request.metadata ?? {},
    parallel_tool_calls: request.parallel_tool_calls ?? true,
    temperature: request.temperature ?? null,
    top_p: request.top_p ?? null,
    tool_choice: request.tool_choice ?? "auto",
    tools: request.tools ?? [],
    store: false,
    usage,
    factlatch,
  };
}

function writeEvents(request: Json, checked: Checked): string {
  const outputs = outputsOf(checked);
  const response = writeResponse(request, checked, outputs);
  const begun = { ...without(response, "usage", "factlatch"), status: "in_progress", output: [] };
  const events: Json[] = [
    { type: "response.created", response: begun },
    { type: "response.in_progress", response: begun },
    ...outputs.flatMap(({ item, empty, steps }, output_index) => [
      { type: "response.output_item.added", output_index, item: { ...item, ...empty, status: "in_progress" } },
      ...steps.map((step) => ({ ...step, item_id: item.id, output_index })),
      { type: "response.output_item.done", output_index, item },
    ]),
    { type: "response.completed", response },
  ];
  return events.map((data, sequence_number) => event({ ...data, sequence_number }, data.type as string)).join("");
}

export const responses: Protocol = {
  ...openAi,
  name: "OpenAI Responses",
  path: "/responses",
  async open(body, recall) {
    if (STORED.some((field) => body[field])) throw refusals.stored();
    const request = validate(requestSchema, body);
    if (!(request.tools ?? []).every(isClientTool)) throw refusals.hosted();
    if ((request.text?.format?.type ?? "text") !== "text") throw refusals.structured();
    const input: Item[] = [];
    for (const item of request.input) input.push(await resolve(item, recall));
    if (input.at(-1)?.role === "assistant") throw refusals.prefill();
    const base = { ...without(body, "stream_options", "include", "top_logprobs"), input, store: false };
    return {
      entries: input.flatMap(entryOf),
      forward: (guidance) =>
        guidance ? { ...base, instructions: [request.instructions, guidance].filter(Boolean).join("\n\n") } : base,
      alone: (prompt) => ({
        ...without(base, "tools", "tool_choice", "parallel_tool_calls", "instructions"),
        input: prompt,
      }),
      body: (checked) => writeResponse(body, checked, outputsOf(checked)),
      events: (checked) => writeEvents(body, checked),
    };
  },
  read(response, request) {
    const { model, status, output, usage: reported } = responseSchema.parse(response);
    const usage = countsOf(reported);
    // llama.cpp calls a response "completed" even when it ran into the limit.
    const atLimit = Number(usage?.output_tokens) >= Number(request.max_output_tokens ?? Number.POSITIVE_INFINITY);
    const messages = output.filter(({ type }) => type === "message");
    // Commentary on the way to a final answer is no part of it.
    const final = messages.filter(({ phase }) => phase === "final_answer");
    const choice = {
      text: (final.length > 0 ? final : messages).map(textOfMessage).join("\n\n"),
      calls: output.filter(({ type }) => CALLS.includes(type ?? "")).map(callOf),
      finished: status === "completed" && !atLimit,
    };
    return { model, usage, choices: [choice], phased: messages.some(({ phase }) => phase) };
  },
  // The specification has these fields at the top, but the official clients raise only on a nested `error`.
  errorEvent(failure) {
    const { error } = openAi.errorBody(failure);
    return event({ ...error, type: "error", sequence_number: 0, error }, "error");
  },
};
