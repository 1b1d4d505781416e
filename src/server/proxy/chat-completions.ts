import { encode } from "eventsource-encoder";
import { z } from "zod";
import { cannotGate, type OfferedTool, refusals } from "../../relay/conversation.js";
import { type Entry, systemEntry, userEntry } from "../../relay/entries.js";
import { stringifyExactly } from "../../relay/exact-json.js";
import { type Guidance, type MessageForm, withEvidence, withText } from "../../relay/guidance.js";
import { BLANK_REASONING, type Sealed, sealedDetails, sealedThinking } from "../../relay/reasoning.js";
import { refuseUnknownSettings } from "../../relay/settings.js";
import { textsOf, textsOfResult } from "../../relay/tool-results.js";
import { endsNaturally } from "../../turn/model/ending.js";
import { event } from "../events.js";
import { validate } from "../route.js";
import {
  type Checked as AnyChecked,
  isJsonFormat,
  isSystem,
  type Json,
  MOST_CHOICES,
  newId,
  nowInSeconds,
  openAi,
  type Protocol,
  type ProxiedCall,
  passFieldsOf,
  typed,
  without,
} from "./protocol.js";
import { assembleChat } from "./streams.js";
import { countsOf } from "./usage.js";

interface Reasoning {
  /** The upstream sent `reasoning_content`, and may refuse a history that lacks the field. */
  readonly wantsField: boolean;
  /** OpenRouter's. */
  readonly details: readonly Sealed[];
  /** LiteLLM's, from Anthropic. */
  readonly blocks: readonly Sealed[];
}

type Checked = AnyChecked<Reasoning>;

const READ_FIELDS = ["messages", "tools", "functions", "modalities", "response_format"];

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

const named = z.object({ name: z.string() }).optional();
const toolSchema = z.object({ type: z.string().nullish(), function: named, custom: named });

const requestSchema = z.object({
  messages: z.array(messageSchema).min(1),
  tools: z.array(toolSchema).nullish(),
  functions: z.unknown().optional(),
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
    reasoning_details: z.unknown().optional(),
    thinking_blocks: z.unknown().optional(),
    tool_calls: z.array(callSchema).nullish(),
  }),
});

const responseSchema = z.object({
  model: z.string().default(""),
  choices: z.array(choiceSchema).min(1).max(MOST_CHOICES),
  usage: z.unknown().optional(),
});

function entryOf({ role, content, tool_calls, tool_call_id, is_error }: z.output<typeof messageSchema>): Entry[] {
  if (role === "user") return [userEntry(content)];
  if (isSystem({ role })) return [systemEntry(content)];
  if (role === "assistant") return [{ role, calls: tool_calls ?? [] }];
  if (role !== "tool") return [];
  return [{ role: "result", callId: tool_call_id ?? "", texts: textsOfResult(content), failed: is_error === true }];
}

function refuseUncheckable(request: z.output<typeof requestSchema>): void {
  if (request.functions) throw cannotGate("the deprecated `functions`", "Use `tools`.");
  if (request.modalities?.some((modality) => modality !== "text")) throw cannotGate("audio", "Ask for text.");
  if (request.messages.at(-1)?.role === "assistant") throw refusals.prefill();
}

function offered({ type, ...tool }: z.output<typeof toolSchema>): OfferedTool {
  if (type !== "function" && type !== "custom") throw refusals.hosted();
  return { name: tool[type]?.name ?? "" };
}

const FORM: MessageForm<Json> = {
  entriesOf: (message) => entryOf(messageSchema.parse(message)),
  withText: (message, text) => ({ ...message, content: withText(message.content, text) }),
  withoutReasoning: (message) => without(message, "reasoning_details", "thinking_blocks"),
};

function guided(given: readonly Json[], guidance: Guidance): Json[] {
  const messages = withEvidence(given, guidance, FORM);
  const [first = {}, ...rest] = messages;
  // Many chat templates take one system message, at the start, and no other.
  if (isSystem(first)) return [FORM.withText(first, guidance.rules), ...rest];
  return [{ role: "system", content: guidance.rules }, ...messages];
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

function writeMessage({ choices, reasoning }: Checked, index: number) {
  const { shown, refused, calls } = choices[index] as Checked["choices"][number];
  const { wantsField, details, blocks } = reasoning[index] as Reasoning;
  const text = shown?.text ?? null;
  return {
    role: "assistant",
    content: refused ? null : text,
    refusal: refused ? text : null,
    ...(wantsField && { reasoning_content: BLANK_REASONING }),
    ...(calls.length > 0 && details.length > 0 && { reasoning_details: details }),
    ...(calls.length > 0 && blocks.length > 0 && { thinking_blocks: blocks }),
  };
}

const finishReason = (calls: readonly ProxiedCall[]): string => (calls.length > 0 ? "tool_calls" : "stop");

const envelope = (object: string, { model }: Checked) => ({
  id: newId("chatcmpl-"),
  object,
  created: nowInSeconds(),
  model,
});

function writeBody(checked: Checked) {
  const choices = checked.choices.map(({ calls }, index) => ({
    index,
    message: {
      ...writeMessage(checked, index),
      ...(calls.length > 0 && { tool_calls: calls.map(writeCall) }),
    },
    logprobs: null,
    finish_reason: finishReason(calls),
  }));
  return { ...envelope("chat.completion", checked), choices, usage: checked.usage, factlatch: checked.factlatch };
}

function writeEvents(checked: Checked, includeUsage: boolean): string {
  const head = { ...envelope("chat.completion.chunk", checked), ...(includeUsage && { usage: null }) };
  const chunks = checked.choices.flatMap(({ calls }, index) => {
    const chunk = (delta: object, finish_reason: string | null = null) => ({
      ...head,
      choices: [{ index, delta, logprobs: null, finish_reason }],
    });
    return [
      chunk(writeMessage(checked, index)),
      ...calls.map((call, at) => chunk({ tool_calls: [{ index: at, ...writeCall(call) }] })),
      { ...chunk({}, finishReason(calls)), factlatch: checked.factlatch },
    ];
  });
  const usage = includeUsage ? [{ ...head, choices: [], usage: checked.usage }] : [];
  return [...chunks, ...usage].map((chunk) => event(chunk)).join("") + encode({ data: "[DONE]" });
}

export const chatCompletions: Protocol<Reasoning> = {
  ...openAi,
  name: "OpenAI Chat Completions",
  path: "/chat/completions",
  open(body, call) {
    refuseUnknownSettings(body, [...READ_FIELDS, ...passFieldsOf(call)]);
    const request = validate(requestSchema, body);
    refuseUncheckable(request);
    const asked = without(body, "stream_options", "logprobs", "top_logprobs");
    // Some compatible servers refuse `store`, so it is never added. OpenAI refuses `metadata` without it.
    const base = body.store ? { ...without(asked, "metadata"), store: false } : asked;
    return {
      entries: request.messages.flatMap(entryOf),
      tools: (request.tools ?? []).map(offered),
      wantsJson: isJsonFormat(request.response_format),
      forward: (guidance) => (guidance ? { ...base, messages: guided(body.messages as Json[], guidance) } : base),
      alone: (content) => ({
        ...without(base, "tools", "tool_choice", "parallel_tool_calls", "n", "prediction"),
        messages: [...(body.messages as Json[]).filter(isSystem), { role: "user", content }],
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
      reasoning: choices.map(({ message }) => ({
        wantsField: typeof message.reasoning_content === "string",
        details: sealedDetails(message.reasoning_details),
        blocks: sealedThinking(message.thinking_blocks),
      })),
      choices: choices.map(({ message, finish_reason }) => ({
        text: textsOf(message.content).join("") || (message.refusal ?? ""),
        calls: message.tool_calls ?? [],
        finished: endsNaturally(finish_reason),
      })),
    };
  },
  assemble: assembleChat,
  errorEvent: (failure) => event(openAi.errorBody(failure)),
};
