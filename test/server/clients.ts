// Each official client behind one face, so that one suite runs on every protocol, streaming and not.
import Anthropic from "@anthropic-ai/sdk";
import OpenAI from "openai";
import { KEY } from "./serve.js";

export type Turn =
  { user: string } | { assistant: string } | { tool: string; result: string; input?: object; failed?: boolean };

interface Heard {
  text: string;
  calls: { name: string; input: unknown }[];
  // biome-ignore lint/suspicious/noExplicitAny: the clients' types do not know our field
  whole: any;
}

/** Keeps every header and byte that a client receives. */
export function wiretap() {
  const tap = {
    received: "",
    headers: new Headers(),
    async fetch(input: string | URL | Request, init?: RequestInit) {
      const response = await fetch(input, init);
      tap.headers = response.headers;
      tap.received += JSON.stringify([...response.headers]) + (await response.clone().text());
      return response;
    },
  };
  return tap;
}

type Tap = ReturnType<typeof wiretap>;
type Client = (url: string, tap: Tap, turns: Turn[], stream: boolean, extra?: object) => Promise<Heard>;

const TOOLS = ["shipments", "send_email"];
const parameters = { type: "object" } as const;

const openAi = (url: string, { fetch }: Tap) => new OpenAI({ baseURL: `${url}/v1`, apiKey: KEY, maxRetries: 0, fetch });

const chat: Client = async (url, tap, turns, stream, extra) => {
  const messages = turns.flatMap((turn, at): OpenAI.ChatCompletionMessageParam[] => {
    if ("user" in turn) return [{ role: "user", content: turn.user }];
    if ("assistant" in turn) return [{ role: "assistant", content: turn.assistant }];
    const called = { name: turn.tool, arguments: JSON.stringify(turn.input ?? {}) };
    return [
      { role: "assistant", tool_calls: [{ id: `c${at}`, type: "function", function: called }] },
      { role: "tool", tool_call_id: `c${at}`, content: turn.failed ? `Error: ${turn.result}` : turn.result },
    ];
  });
  const { completions } = openAi(url, tap).chat;
  const tools = TOOLS.map((name) => ({ type: "function" as const, function: { name, parameters } }));
  const request = { model: "scripted", messages, tools, ...extra };
  const whole = await (stream
    ? completions.stream({ ...request, stream_options: { include_usage: true } }).finalChatCompletion()
    : completions.create(request));
  const { content, tool_calls = [] } = whole.choices[0]?.message ?? {};
  const calls = tool_calls.flatMap((call) => (call.type === "function" ? [call.function] : []));
  return {
    whole,
    text: content ?? "",
    calls: calls.map((call) => ({ name: call.name, input: JSON.parse(call.arguments) })),
  };
};

const responses: Client = async (url, tap, turns, stream, extra) => {
  const input = turns.flatMap((turn, at): OpenAI.Responses.ResponseInputItem[] => {
    if ("user" in turn) return [{ role: "user", content: turn.user }];
    if ("assistant" in turn) return [{ role: "assistant", content: turn.assistant }];
    const status = turn.failed ? "incomplete" : "completed";
    return [
      { type: "function_call", call_id: `c${at}`, name: turn.tool, arguments: JSON.stringify(turn.input ?? {}) },
      { type: "function_call_output", call_id: `c${at}`, output: turn.result, status },
    ];
  });
  const client = openAi(url, tap).responses;
  const tools = TOOLS.map((name) => ({ type: "function" as const, name, parameters, strict: false }));
  const request = { model: "scripted", input, tools, ...extra };
  const whole: OpenAI.Responses.Response = await (stream
    ? client.stream(request).finalResponse()
    : client.create(request));
  const calls = whole.output.filter((item) => item.type === "function_call");
  return {
    whole,
    text: whole.output_text,
    calls: calls.map((call) => ({ name: call.name, input: JSON.parse(call.arguments) })),
  };
};

const messages: Client = async (url, { fetch }, turns, stream, extra) => {
  const sent = turns.flatMap((turn, at): Anthropic.MessageParam[] => {
    if ("user" in turn) return [{ role: "user", content: turn.user }];
    if ("assistant" in turn) return [{ role: "assistant", content: turn.assistant }];
    return [
      { role: "assistant", content: [{ type: "tool_use", id: `c${at}`, name: turn.tool, input: turn.input ?? {} }] },
      {
        role: "user",
        content: [{ type: "tool_result", tool_use_id: `c${at}`, content: turn.result, is_error: turn.failed }],
      },
    ];
  });
  const client = new Anthropic({ baseURL: url, apiKey: KEY, authToken: null, maxRetries: 0, fetch }).messages;
  const tools = TOOLS.map((name) => ({ name, input_schema: parameters }));
  const request = { model: "scripted", max_tokens: 100, messages: sent, tools, ...extra };
  const whole = await (stream ? client.stream(request).finalMessage() : client.create(request));
  return {
    whole,
    text: whole.content.map((block) => (block.type === "text" ? block.text : "")).join(""),
    calls: whole.content.filter((block) => block.type === "tool_use").map(({ name, input }) => ({ name, input })),
  };
};

export const CLIENTS = { chat, responses, messages };
