import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import { CANARY } from "./serve.js";

/** What the scripted model does next. */
export interface Step {
  /** Several make several choices. */
  text?: string | string[];
  calls?: { name: string; input: object | string }[];
  cutOff?: boolean;
  /** A chat completion's `finish_reason`. */
  ending?: string | null;
  /** In place of a reply. */
  raw?: { status: number; body: unknown; headers?: Record<string, string> };
  until?: Promise<unknown>;
  /** In place of a reply: events that are sent at once, and the rest of them. */
  stream?: readonly [first: string, rest: string | Promise<string>];
}

const argumentsOf = (input: object | string) => (typeof input === "string" ? input : JSON.stringify(input));
let replies = 0;
/** Agents refuse an id that a conversation has had before. */
const callId = (at: number) => `call_${replies}_${at}`;
const logprobs = [{ token: CANARY, logprob: -1, bytes: [1], top_logprobs: [] }];
const citation = {
  type: "char_location",
  cited_text: CANARY,
  document_index: 0,
  document_title: null,
  start_char_index: 0,
  end_char_index: 1,
};

// Each reply has the canary in every place where a provider may put a model's words, and in one that none has yet.
const REPLIES: Record<string, (step: Step) => object> = {
  "/v1/chat/completions": ({ text = null, calls, cutOff, ending }) => ({
    id: `chatcmpl-${replies}`,
    object: "chat.completion",
    created: 1,
    model: "scripted-1",
    future_field: CANARY,
    usage: { prompt_tokens: 11, completion_tokens: 7, total_tokens: 18, note: CANARY },
    choices: [text].flat().map((content, index) => ({
      index,
      finish_reason: ending ?? (cutOff ? "length" : calls ? "tool_calls" : "stop"),
      logprobs: { content: logprobs, refusal: null },
      message: {
        role: "assistant",
        content,
        reasoning_content: CANARY,
        annotations: [{ type: "url_citation", url_citation: { title: CANARY, url: "", start_index: 0, end_index: 1 } }],
        tool_calls: calls?.map(({ name, input }, at) => ({
          id: callId(at),
          type: "function",
          function: { name, arguments: argumentsOf(input), future_field: CANARY },
        })),
      },
    })),
  }),
  "/v1/responses": ({ text, calls = [], cutOff }) => ({
    id: `resp_${CANARY}`,
    object: "response",
    created_at: 1,
    model: "scripted-1",
    status: cutOff ? "incomplete" : "completed",
    incomplete_details: cutOff ? { reason: "max_output_tokens" } : null,
    output_text: CANARY,
    usage: {
      input_tokens: 11,
      input_tokens_details: { cached_tokens: 0, cache_write_tokens: 0 },
      output_tokens: 7,
      output_tokens_details: { reasoning_tokens: 0 },
      total_tokens: 18,
    },
    output: [
      { type: "reasoning", id: "rs_1", summary: [{ type: "summary_text", text: CANARY }], encrypted_content: CANARY },
      ...[text ?? []].flat().map((text) => ({
        type: "message",
        id: `msg_${CANARY}`,
        role: "assistant",
        status: "completed",
        content: [{ type: "output_text", text, annotations: [], logprobs }],
      })),
      ...calls.map(({ name, input }, at) => ({
        type: "function_call",
        id: `fc_${at}`,
        call_id: callId(at),
        name,
        arguments: argumentsOf(input),
      })),
    ],
  }),
  "/v1/messages": ({ text, calls = [], cutOff }) => ({
    id: "msg_1",
    type: "message",
    role: "assistant",
    model: "scripted-1",
    stop_reason: cutOff ? "max_tokens" : calls.length > 0 ? "tool_use" : "end_turn",
    stop_details: { type: "refusal", explanation: CANARY },
    usage: { input_tokens: 11, output_tokens: 7 },
    content: [
      { type: "thinking", thinking: CANARY, signature: calls.length > 0 ? "sealed" : CANARY },
      ...[text ?? []].flat().map((text) => ({ type: "text", text, citations: [citation] })),
      ...calls.map(({ name, input }, at) => ({ type: "tool_use", id: callId(at), name, input })),
    ],
  }),
};

/** Under any base, Azure's included. */
const replyTo = (path: string, step: Step) =>
  Object.entries(REPLIES).find(([known]) => path.split("?")[0]?.endsWith(known.slice("/v1".length)))?.[1](step);

/** A chat completion as a stream, a few characters at a time. Only the adapters ask for one. */
function chatEvents({ text = "", calls = [], cutOff, ending }: Step): string {
  const deltas = [
    { role: "assistant", reasoning_content: CANARY },
    ...(String(text).match(/.{1,24}/gs) ?? []).map((content) => ({ content })),
    ...calls.map(({ name, input }, index) => ({
      tool_calls: [{ index, id: `call_${index}`, type: "function", function: { name, arguments: argumentsOf(input) } }],
    })),
  ];
  const finish_reason = ending !== undefined ? ending : cutOff ? "length" : calls.length > 0 ? "tool_calls" : "stop";
  const choices = [
    ...deltas.map((delta) => ({ delta, logprobs: { content: logprobs } })),
    { delta: {}, finish_reason },
  ];
  const chunks = choices.map((choice) => ({
    id: `chatcmpl-${replies}`,
    created: 1,
    model: "scripted-1",
    choices: [{ index: 0, ...choice }],
  }));
  return `${chunks.map((chunk) => `data: ${JSON.stringify(chunk)}\n\n`).join("")}data: [DONE]\n\n`;
}

/** A model server on loopback that speaks all three protocols and follows a script. */
export async function scriptedUpstream() {
  let steps: Step[] = [];
  // biome-ignore lint/suspicious/noExplicitAny: tests look into whatever was sent
  const requests: { path: string; headers: Record<string, unknown>; body: any; closed: Promise<unknown> }[] = [];
  const server = createServer(async (request, response) => {
    const path = request.url as string;
    const body = request.method === "POST" ? ((await json(request)) as { stream?: boolean }) : {};
    requests.push({ path, headers: request.headers, body, closed: once(response, "close") });
    const step = steps.shift() ?? { raw: { status: 500, body: "The script has ended." } };
    await step.until;
    replies++;
    if (step.stream) {
      response.writeHead(200, { "content-type": "text/event-stream" }).write(step.stream[0]);
      return void response.end(await step.stream[1]);
    }
    if (body.stream && !step.raw) {
      return void response.writeHead(200, { "content-type": "text/event-stream" }).end(chatEvents(step));
    }
    const { status, headers, body: reply } = step.raw ?? { status: 200, body: replyTo(path, step) };
    response.writeHead(status, { "content-type": "application/json", "x-debug": CANARY, ...headers });
    response.end(typeof reply === "string" ? reply : JSON.stringify(reply));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`,
    requests,
    /** Also forgets the requests so far. */
    script(...next: Step[]) {
      steps = next;
      requests.length = 0;
    },
    close() {
      server.closeAllConnections();
      server.close();
    },
  };
}

export type Upstream = Awaited<ReturnType<typeof scriptedUpstream>>;

/** A promise and what resolves it. */
export function latch() {
  let release = () => {};
  const until = new Promise<void>((resolve) => (release = resolve));
  return { until, release };
}
