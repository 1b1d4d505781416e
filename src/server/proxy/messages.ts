import { z } from "zod";
import { cannotGate, type Entry, refusals } from "../../relay/conversation.js";
import { parseExactly, stringifyExactly } from "../../relay/exact-json.js";
import { sealedThinking } from "../../relay/thinking.js";
import { textsOf } from "../../relay/tool-results.js";
import { event } from "../events.js";
import type { Failure } from "../failure.js";
import { validate } from "../route.js";
import {
  type Checked,
  countsOf,
  type Json,
  newId,
  type Protocol,
  type ProxiedCall,
  typed,
  without,
} from "./protocol.js";

const blockSchema = z.looseObject({
  type: z.string(),
  id: z.string().optional(),
  name: z.string().optional(),
  tool_use_id: z.string().optional(),
  toolset_name: z.string().nullish(),
});

type Block = z.output<typeof blockSchema>;

const contentSchema = z.union([
  z.string().transform((text): Block[] => [{ type: "text", text }]),
  z.array(blockSchema),
]);

const requestSchema = z.object({
  messages: z.array(z.object({ role: z.string(), content: contentSchema })).min(1),
  system: contentSchema.nullish(),
  tools: z.array(typed).nullish(),
  thinking: typed.nullish(),
  output_config: z.object({ format: z.unknown().optional() }).nullish(),
});

const responseSchema = z.object({
  model: z.string().default(""),
  content: z.array(blockSchema),
  stop_reason: z.string().nullish(),
  usage: z.unknown().optional(),
});

/** The tools that the client runs. Any other type runs at the provider, on arguments that we never see. */
const CLIENT_TOOL = /^(?:custom$|(?:bash|text_editor|memory|computer|wait|(?:computer|browser)_toolset)_\d)/;
const FINISHED = new Set(["end_turn", "stop_sequence", "tool_use"]);
const ERROR_TYPES: Readonly<Record<number, string>> = {
  401: "authentication_error",
  402: "billing_error",
  403: "permission_error",
  404: "not_found_error",
  413: "request_too_large",
  429: "rate_limit_error",
  504: "timeout_error",
  529: "overloaded_error",
};

function callsOf(blocks: readonly Block[]): ProxiedCall[] {
  const uses = blocks.filter(({ type }) => type === "tool_use");
  return uses.map(({ id = "", name = "", input = {}, toolset_name }) => ({
    id,
    name,
    input: stringifyExactly(input),
    group: toolset_name ?? undefined,
  }));
}

function entryOf({ role, content }: z.output<typeof requestSchema>["messages"][number]): Entry[] {
  if (role === "assistant") return [{ role, calls: callsOf(content) }];
  if (role !== "user") return [];
  // A user message that holds tool results goes on with the turn; any other starts a new one.
  const results = content.filter(({ type }) => type === "tool_result");
  if (results.length === 0) return [{ role, text: textsOf(content.filter(({ type }) => type === "text")).join("\n") }];
  return results.map(({ tool_use_id = "", content, is_error, status = "completed" }) => ({
    role: "result",
    callId: tool_use_id,
    texts: textsOf(content),
    failed: is_error === true || status !== "completed",
  }));
}

function writeCall({ id, name, input, group }: ProxiedCall): Json {
  return { type: "tool_use", id, name, input: parseExactly(input), toolset_name: group };
}

function writeMessage({ model, usage, choices, thinking = [], factlatch }: Checked) {
  const content = choices.flatMap(({ shown, calls, keepsReasoning }): Json[] => [
    ...(keepsReasoning ? thinking : []),
    ...(shown?.text ? [{ type: "text", text: shown.text }] : []),
    ...calls.map(writeCall),
  ]);
  return {
    id: newId("msg_"),
    type: "message",
    role: "assistant",
    model,
    content,
    stop_reason: content.at(-1)?.type === "tool_use" ? "tool_use" : "end_turn",
    stop_sequence: null,
    usage: { input_tokens: 0, output_tokens: 0, ...usage },
    factlatch,
  };
}

/** A block as it starts, and the delta that completes it. */
function split(block: Json): [Json, Json?] {
  const { type, text, input, signature } = block;
  if (type === "text")
    return [
      { ...block, text: "" },
      { type: "text_delta", text },
    ];
  if (type === "thinking")
    return [
      { ...block, signature: "" },
      { type: "signature_delta", signature },
    ];
  if (type !== "tool_use") return [block];
  return [
    { ...block, input: {} },
    { type: "input_json_delta", partial_json: stringifyExactly(input) },
  ];
}

function writeEvents(checked: Checked): string {
  const message = writeMessage(checked);
  const { content, stop_reason, stop_sequence, usage } = message;
  const begun = { ...message, content: [], stop_reason: null, usage: { ...usage, output_tokens: 0 } };
  const events = [
    { type: "message_start", message: begun },
    ...content
      .map(split)
      .flatMap(([content_block, delta], index) => [
        { type: "content_block_start", index, content_block },
        ...(delta ? [{ type: "content_block_delta", index, delta }] : []),
        { type: "content_block_stop", index },
      ]),
    { type: "message_delta", delta: { stop_reason, stop_sequence }, usage },
    { type: "message_stop" },
  ];
  return events.map((data) => event(data, data.type)).join("");
}

function errorBody({ status, message, code, upstream }: Failure): Json {
  const usual = ERROR_TYPES[status] ?? (status < 500 ? "invalid_request_error" : "api_error");
  return { type: "error", error: { type: upstream?.type ?? usual, message, code } };
}

export const messages: Protocol = {
  name: "Anthropic Messages",
  path: "/messages",
  open(body) {
    const request = validate(requestSchema, body);
    const { system, tools, thinking } = request;
    if (body.thread) throw refusals.stored();
    if (body.compaction) throw cannotGate("a summary of the conversation", "Shorten the history yourself.");
    if (body.mcp_servers || body.container) throw refusals.hosted();
    if (tools?.some(({ type }) => !CLIENT_TOOL.test(type ?? "custom"))) throw refusals.hosted();
    if (request.output_config?.format || body.output_format) throw refusals.structured();
    if (request.messages.at(-1)?.role === "assistant") throw refusals.prefill();
    // Blocks go back as they came, so the API is asked to leave out the text that we would have to remove.
    const thinks = thinking?.type === "enabled" || thinking?.type === "adaptive";
    const base = thinks ? { ...body, thinking: { ...thinking, display: "omitted" } } : body;
    return {
      entries: request.messages.flatMap(entryOf),
      forward: (text) => (text ? { ...base, system: [...(system ?? []), { type: "text", text }] } : base),
      alone: (content) => ({
        ...without(base, "tools", "tool_choice", "system"),
        messages: [{ role: "user", content }],
      }),
      body: writeMessage,
      events: writeEvents,
    };
  },
  read(response) {
    const { model, content, stop_reason, usage } = responseSchema.parse(response);
    const choice = {
      // With citations on, one sentence comes as several blocks.
      text: textsOf(content.filter(({ type }) => type === "text")).join(""),
      calls: callsOf(content),
      finished: FINISHED.has(stop_reason ?? "end_turn"),
    };
    return { model, usage: countsOf(usage), choices: [choice], thinking: content.flatMap(sealedThinking) };
  },
  keyHeaders: (key) => ({ "x-api-key": key }),
  errorBody,
  errorEvent: (failure) => event(errorBody(failure), "error"),
};
