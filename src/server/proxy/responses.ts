import { z } from "zod";
import { type Entry, refusals } from "../../adapters/conversation.js";
import { textsOf } from "../../adapters/tool-results.js";
import { isObject } from "../../gate/request.js";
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
/** A stored prompt can bring its own tools and format, and the others bring text that the upstream kept. */
const STORED = ["previous_response_id", "conversation", "prompt", "background"];

/**
 * Nothing is stored, here or upstream, yet the AI SDK sends an earlier message back as a bare reference to its id.
 * So the id holds the text that was shown. It needs no signature: a client can send any history it likes.
 */
const MESSAGE_ID = "msg_fl_";
const messageId = (text: string): string => `${newId(MESSAGE_ID)}_${Buffer.from(text).toString("base64url")}`;

function resolve(item: Item): Item {
  const isReference = item.type === "item_reference" || (item.type == null && item.role == null);
  if (!isReference) return /^(?:msg|fc)_fl_/.test(item.id ?? "") ? without(item, "id") : item;
  const [, text] = new RegExp(`^${MESSAGE_ID}[0-9a-f]+_(.*)$`).exec(item.id ?? "") ?? [];
  if (text === undefined) throw refusals.stored();
  return { role: "assistant", content: Buffer.from(text, "base64url").toString() };
}

function callOf(item: Item): ProxiedCall {
  const input = validate(z.string(), item.arguments ?? item.input ?? "{}");
  return { id: item.call_id ?? "", name: item.name ?? "", input, freeText: item.type === "custom_tool_call" };
}

function entryOf(item: Item): Entry[] {
  const { type, role, call_id, status } = item;
  if (role === "user") return [{ role, text: textsOf(item.content).join("\n") }];
  if (type === "additional_tools") throw refusals.hosted();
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

function messageOutput(text: string): Output {
  const at = { content_index: 0 };
  return {
    item: { id: messageId(text), type: "message", role: "assistant", status: "completed", content: [textPart(text)] },
    empty: { content: [] },
    steps: [
      { type: "response.content_part.added", ...at, part: textPart("") },
      { type: "response.output_text.delta", ...at, delta: text, logprobs: [] },
      { type: "response.output_text.done", ...at, text, logprobs: [] },
      { type: "response.content_part.done", ...at, part: textPart(text) },
    ],
  };
}

function callOutput({ id, name, input, freeText }: ProxiedCall): Output {
  const [type, field] = freeText ? ["custom_tool_call", "input"] : ["function_call", "arguments"];
  return {
    item: { id: newId("fc_fl_"), type, status: "completed", call_id: id, name, [field]: input },
    empty: { [field]: "" },
    steps: [
      { type: `response.${type}_${field}.delta`, delta: input },
      { type: `response.${type}_${field}.done`, name, [field]: input },
    ],
  };
}

function outputsOf({ choices }: Checked): Output[] {
  return choices.flatMap(({ text, calls }) => [...(text ? [messageOutput(text)] : []), ...calls.map(callOutput)]);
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
  open(body) {
    if (STORED.some((field) => body[field])) throw refusals.stored();
    const request = validate(requestSchema, body);
    if (!(request.tools ?? []).every(isClientTool)) throw refusals.hosted();
    if ((request.text?.format?.type ?? "text") !== "text") throw refusals.structured();
    const input = request.input.map(resolve);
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
  read(response) {
    const { model, status, output, usage } = responseSchema.parse(response);
    const messages = output.filter(({ type }) => type === "message");
    const choice = {
      text: messages.map(textOfMessage).join("\n\n"),
      calls: output.filter(({ type }) => CALLS.includes(type ?? "")).map(callOf),
      finished: status === "completed",
    };
    return { model, usage: countsOf(usage), choices: [choice] };
  },
  // The specification has these fields at the top, but the official clients raise only on a nested `error`.
  errorEvent(failure) {
    const { error } = openAi.errorBody(failure);
    return event({ ...error, type: "error", sequence_number: 0, error }, "error");
  },
};
