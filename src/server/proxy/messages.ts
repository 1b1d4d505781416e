import { z } from "zod";
import { parseExactly, stringifyExactly } from "../../relay/exact-json.js";
import { type Guidance, type MessageForm, withEvidence, withText } from "../../relay/guidance.js";
import { isThinking, type Sealed, sealedThinking } from "../../relay/reasoning.js";
import { textsOf } from "../../relay/tool-results.js";
import { endsNaturally } from "../../turn/model/ending.js";
import { event } from "../events.js";
import type { Failure } from "../failure.js";
import type { Call } from "../route.js";
import { blockSchema, callsOf, entriesOf, readRequest } from "./messages-request.js";
import {
  type Checked as AnyChecked,
  type Json,
  newId,
  type Protocol,
  type ProxiedCall,
  passFieldsOf,
  without,
} from "./protocol.js";
import { assembleMessage } from "./streams.js";
import { sealSummary, withSummariesOpened } from "./summaries.js";
import { countsOf } from "./usage.js";

type Checked = AnyChecked<readonly Sealed[]>;

const responseSchema = z.object({
  model: z.string().default(""),
  content: z.array(blockSchema),
  stop_reason: z.string().nullish(),
  usage: z.unknown().optional(),
});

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

const blocksIn = ({ content }: Json): Json[] => (Array.isArray(content) ? content : []);

const FORM: MessageForm<Json> = {
  entriesOf,
  withText: (message, text) => ({ ...message, content: withText(message.content, text) }),
  withoutReasoning(message) {
    const content = blocksIn(message).filter((block) => !isThinking(block));
    return content.length > 0 ? { ...message, content } : message;
  },
};

const guided = (request: Json, guidance: Guidance): Json => ({
  ...request,
  system: withText(request.system, guidance.rules),
  messages: withEvidence(request.messages as Json[], guidance, FORM),
});

/** Blocks go back as they came, so the API is asked to leave out the text that we would have to remove. */
function withThinkingOmitted(settings: Json): Json {
  const { thinking, fallbacks } = settings as { thinking?: Json; fallbacks?: unknown };
  const thinks = thinking?.type === "enabled" || thinking?.type === "adaptive";
  return {
    ...settings,
    ...(thinks && { thinking: { ...thinking, display: "omitted" } }),
    ...(Array.isArray(fallbacks) && { fallbacks: fallbacks.map((fallback) => withThinkingOmitted(Object(fallback))) }),
  };
}

function writeCall({ id, name, input, group }: ProxiedCall): Json {
  return { type: "tool_use", id, name, input: parseExactly(input), toolset_name: group };
}

function contentOf({ shown, refused, calls }: Checked["choices"][number], thinking: readonly Sealed[]): Json[] {
  // The clients parse any text as the JSON that was asked for.
  const text = shown?.text && !refused ? [{ type: "text", text: shown.text }] : [];
  return calls.length > 0 ? [...thinking, ...text, ...calls.map(writeCall)] : text;
}

function endingOf(choice: Checked["choices"][number] | undefined): Json {
  if (!choice) return { stop_reason: "compaction" };
  if (!choice.refused) return { stop_reason: choice.calls.length > 0 ? "tool_use" : "end_turn" };
  return { stop_reason: "refusal", stop_details: { type: "refusal", category: null, explanation: choice.shown?.text } };
}

function writeMessage(checked: Checked, call: Call) {
  const {
    model,
    usage,
    choices: [choice],
    reasoning: [thinking = []],
    summaries = [],
    factlatch,
  } = checked;
  const content = [
    ...summaries.map((block) => sealSummary(block, call)),
    ...(choice ? contentOf(choice, thinking) : []),
  ];
  return {
    id: newId("msg_"),
    type: "message",
    role: "assistant",
    model,
    content,
    ...endingOf(choice),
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
  if (type === "compaction")
    return [
      { ...block, content: null },
      { ...block, type: "compaction_delta" },
    ];
  if (type !== "tool_use") return [block];
  return [
    { ...block, input: {} },
    { type: "input_json_delta", partial_json: stringifyExactly(input) },
  ];
}

function writeEvents(checked: Checked, call: Call): string {
  const message = writeMessage(checked, call);
  const { content, usage } = message;
  const begun = {
    ...without(message, "stop_details"),
    content: [],
    stop_reason: null,
    usage: { ...usage, output_tokens: 0 },
  };
  const events = [
    { type: "message_start", message: begun },
    ...content
      .map(split)
      .flatMap(([content_block, delta], index) => [
        { type: "content_block_start", index, content_block },
        ...(delta ? [{ type: "content_block_delta", index, delta }] : []),
        { type: "content_block_stop", index },
      ]),
    { type: "message_delta", delta: { ...endingOf(checked.choices[0]), stop_sequence: null }, usage },
    { type: "message_stop" },
  ];
  return events.map((data) => event(data, data.type)).join("");
}

function errorBody({ status, message, code, upstream }: Failure): Json {
  const usual = ERROR_TYPES[status] ?? (status < 500 ? "invalid_request_error" : "api_error");
  return { type: "error", error: { type: upstream?.type ?? usual, message, code } };
}

export const messages: Protocol<readonly Sealed[]> = {
  name: "Anthropic Messages",
  path: "/messages",
  open(sealed, call) {
    const body = withSummariesOpened(sealed, call);
    const asked = readRequest(body, passFieldsOf(call));
    const base = withThinkingOmitted(body);
    return {
      ...asked,
      forward: (guidance) => (guidance ? guided(base, guidance) : base),
      alone: (content) => ({
        ...without(base, "tools", "tool_choice", "context_management", "compaction"),
        messages: [{ role: "user", content }],
      }),
      body: (checked) => writeMessage(checked, call),
      events: (checked) => writeEvents(checked, call),
    };
  },
  read(response) {
    const { model, content, stop_reason, usage } = responseSchema.parse(response);
    const summaries = content.filter(({ type }) => type === "compaction");
    // A model that gave way to a fallback left its text to be finished, and its thinking and calls to be dropped.
    const last = content.slice(content.findLastIndex(({ type }) => type === "fallback") + 1);
    const choice = {
      // With citations on, one sentence comes as several blocks.
      text: textsOf(content.filter(({ type }) => type === "text")).join(""),
      calls: callsOf(last),
      finished: endsNaturally(stop_reason),
    };
    const choices = stop_reason === "compaction" && summaries.length > 0 ? [] : [choice];
    return { model, usage: countsOf(usage), choices, reasoning: [sealedThinking(last)], summaries };
  },
  assemble: assembleMessage,
  keyHeaders: (key) => ({ "x-api-key": key }),
  errorBody,
  errorEvent: (failure) => event(errorBody(failure), "error"),
};
