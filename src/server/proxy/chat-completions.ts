import { z } from "zod";
import { cannotGate, type Entry, refusals } from "../../relay/conversation.js";
import { stringifyExactly } from "../../relay/exact-json.js";
import { textsOf } from "../../relay/tool-results.js";
import { event } from "../events.js";
import { validate } from "../route.js";
import {
  type Checked,
  countsOf,
  isClientTool,
  newId,
  nowInSeconds,
  openAi,
  type Protocol,
  type ProxiedCall,
  typed,
  without,
} from "./protocol.js";

const callSchema = z
  .object({
    id: z.string().nullish(),
    function: z.object({ name: z.string(), arguments: z.unknown().optional() }).nullish(),
    custom: z.object({ name: z.string(), input: z.string() }).nullish(),
    extra_content: z.object({ google: z.object({ thought_signature: z.string().optional() }).optional() }).nullish(),
  })
  .transform(({ id, function: named, custom, extra_content }): ProxiedCall => {
    const input = custom?.input ?? named?.arguments ?? "{}";
    return {
      id: id || newId("call_"),
      name: (custom ?? named)?.name ?? "",
      input: typeof input === "string" ? input : stringifyExactly(input),
      freeText: Boolean(custom),
      signature: extra_content?.google?.thought_signature,
    };
  });

const messageSchema = z.object({
  role: z.string(),
  content: z.unknown().optional(),
  tool_calls: z.array(callSchema).nullish(),
  tool_call_id: z.string().nullish(),
  is_error: z.boolean().nullish(),
});

const requestSchema = z.object({
  messages: z.array(messageSchema).min(1),
  tools: z.array(typed).nullish(),
  functions: z.unknown().optional(),
  web_search_options: z.unknown().optional(),
  modalities: z.array(z.string()).nullish(),
  response_format: typed.nullish(),
  stream_options: z.object({ include_usage: z.boolean().nullish() }).nullish(),
});

const choiceSchema = z.object({
  finish_reason: z.string().nullish(),
  message: z.object({
    content: z.unknown().optional(),
    refusal: z.string().nullish(),
    reasoning_content: z.unknown().optional(),
    tool_calls: z.array(callSchema).nullish(),
  }),
});

const responseSchema = z.object({
  model: z.string().default(""),
  choices: z.array(choiceSchema).min(1),
  usage: z.unknown().optional(),
});

/** Beside OpenAI's two, the names that compatible servers give to a natural end. */
const FINISHED = new Set(["stop", "tool_calls", "eos", "eos_token", "end_turn", "stop_sequence"]);

function entryOf({ role, content, tool_calls, tool_call_id, is_error }: z.output<typeof messageSchema>): Entry[] {
  if (role === "user") return [{ role, text: textsOf(content).join("\n") }];
  if (role === "assistant") return [{ role, calls: tool_calls ?? [] }];
  if (role !== "tool") return [];
  return [{ role: "result", callId: tool_call_id ?? "", texts: textsOf(content), failed: is_error === true }];
}

function refuseUncheckable(request: z.output<typeof requestSchema>): void {
  if (request.functions) throw cannotGate("the deprecated `functions`", "Use `tools`.");
  if (request.modalities?.some((modality) => modality !== "text")) throw cannotGate("audio", "Ask for text.");
  if (request.web_search_options || !(request.tools ?? []).every(isClientTool)) throw refusals.hosted();
  if ((request.response_format?.type ?? "text") !== "text") throw refusals.structured();
  if (request.messages.at(-1)?.role === "assistant") throw refusals.prefill();
}

function writeCall({ id, name, input, freeText, signature }: ProxiedCall) {
  return {
    id,
    ...(freeText
      ? { type: "custom", custom: { name, input } }
      : { type: "function", function: { name, arguments: input } }),
    ...(signature && { extra_content: { google: { thought_signature: signature } } }),
  };
}

function writeMessage({ reasoned }: Checked, text: string | undefined) {
  // DeepSeek and Kimi refuse a history without this field, and Kimi one in which it is empty.
  return { role: "assistant", content: text ?? null, ...(reasoned && { reasoning_content: " " }) };
}

const finishReason = (calls: readonly ProxiedCall[]): string => (calls.length > 0 ? "tool_calls" : "stop");

const envelope = (object: string, { model }: Checked) => ({
  id: newId("chatcmpl-"),
  object,
  created: nowInSeconds(),
  model,
});

function writeBody(checked: Checked) {
  const choices = checked.choices.map(({ shown, calls }, index) => ({
    index,
    message: {
      ...writeMessage(checked, shown?.text),
      refusal: null,
      ...(calls.length > 0 && { tool_calls: calls.map(writeCall) }),
    },
    logprobs: null,
    finish_reason: finishReason(calls),
  }));
  return { ...envelope("chat.completion", checked), choices, usage: checked.usage, factlatch: checked.factlatch };
}

function writeEvents(checked: Checked, includeUsage: boolean): string {
  const head = { ...envelope("chat.completion.chunk", checked), ...(includeUsage && { usage: null }) };
  const chunks = checked.choices.flatMap(({ shown, calls }, index) => {
    const chunk = (delta: object, finish_reason: string | null = null) => ({
      ...head,
      choices: [{ index, delta, logprobs: null, finish_reason }],
    });
    return [
      chunk(writeMessage(checked, shown?.text)),
      ...calls.map((call, at) => chunk({ tool_calls: [{ index: at, ...writeCall(call) }] })),
      { ...chunk({}, finishReason(calls)), factlatch: checked.factlatch },
    ];
  });
  const usage = includeUsage ? [{ ...head, choices: [], usage: checked.usage }] : [];
  return `${[...chunks, ...usage].map((chunk) => event(chunk)).join("")}data: [DONE]\n\n`;
}

export const chatCompletions: Protocol = {
  ...openAi,
  name: "OpenAI Chat Completions",
  path: "/chat/completions",
  open(body) {
    const request = validate(requestSchema, body);
    refuseUncheckable(request);
    const asked = without(body, "stream_options", "logprobs", "top_logprobs");
    // Some compatible servers refuse `store`, so it is never added. OpenAI refuses `metadata` without it.
    const base = body.store ? { ...without(asked, "metadata"), store: false } : asked;
    const messages = body.messages as unknown[];
    return {
      entries: request.messages.flatMap(entryOf),
      forward(guidance) {
        if (guidance === undefined) return base;
        // Many chat templates take one system message, at the start, and no other.
        const [first] = request.messages;
        const own = first?.role === "system" ? textsOf(first.content) : undefined;
        const system = { role: "system", content: [...(own ?? []), guidance].join("\n\n") };
        return { ...base, messages: [system, ...messages.slice(own ? 1 : 0)] };
      },
      alone: (content) => ({
        ...without(base, "tools", "tool_choice", "parallel_tool_calls", "n", "prediction"),
        messages: [{ role: "user", content }],
      }),
      body: writeBody,
      events: (checked) => writeEvents(checked, request.stream_options?.include_usage === true),
    };
  },
  read(response) {
    const { model, choices, usage } = responseSchema.parse(response);
    return {
      model,
      usage: countsOf(usage),
      reasoned: choices.some(({ message }) => typeof message.reasoning_content === "string"),
      choices: choices.map(({ message, finish_reason }) => ({
        text: textsOf(message.content).join("") || (message.refusal ?? ""),
        calls: message.tool_calls ?? [],
        finished: FINISHED.has(finish_reason ?? "stop"),
      })),
    };
  },
  errorEvent: (failure) => event(openAi.errorBody(failure)),
};
