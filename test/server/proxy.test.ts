import { createAnthropic } from "@ai-sdk/anthropic";
import { createOpenAI } from "@ai-sdk/openai";
import { ChatOpenAI } from "@langchain/openai";
import { generateText, type LanguageModel, stepCountIs, streamText, tool } from "ai";
import { tool as agentTool, createAgent } from "langchain";
import { afterAll, beforeAll, describe, expect, test, vi } from "vitest";
import { z } from "zod";
import { CLIENTS, type Turn, wiretap } from "./clients.js";
import { CANARY, EVIDENCE, FALSE_DRAFT, KEY, ROWS, type Served, SHIPPING, serve, TRUE_DRAFT } from "./serve.js";
import { latch, type Step, scriptedUpstream, type Upstream } from "./upstream.js";

const NOTICE_ALONE = /^The answer was withheld[^\n]+$/;

let upstream: Upstream;
let plain: Served;
/** With guidance and rescue on, and so little patience that each stream starts before its verdict. */
let eager: Served;

const QUESTION = { user: "How many late shipments has Kelby?" };
const FETCHED: Turn[] = [QUESTION, { tool: "shipments", result: JSON.stringify(ROWS) }];
const LONG = `${TRUE_DRAFT}\n\n`.repeat(300);

beforeAll(async () => {
  upstream = await scriptedUpstream();
  const { outbound } = SHIPPING.config;
  const args = ["--upstream", upstream.url];
  [plain, eager] = await Promise.all([
    serve({
      args,
      config: { outbound, server: { keepAliveSeconds: 100 } },
      env: { FACTLATCH_UPSTREAM_KEY: "upstream-key" },
    }),
    serve({ args: [...args, "--guidance", "--rescue"], config: { server: { keepAliveSeconds: 0.001 } } }),
  ]);
});

afterAll(async () => {
  await Promise.all([plain.stop(), eager.stop()]);
  upstream.close();
  expect(plain.output.stderr + eager.output.stderr).not.toContain(CANARY);
});

const WAYS = Object.entries(CLIENTS).flatMap(([name, client]) =>
  [false, true].map((stream) => ({ name, client, stream })),
);

describe.each(WAYS)("$name, stream: $stream", ({ client, stream }) => {
  /** Whatever else a test expects, no byte that the client gets may hold the canary. */
  async function say(steps: Step | Step[], turns = FETCHED, extra = {}, server = plain) {
    upstream.script(...[steps].flat());
    const tap = wiretap();
    try {
      const heard = await client(server.url, tap, turns, stream, extra);
      return { ...heard, ...tap, outcome: heard.whole.factlatch.outcome, answers: heard.whole.factlatch.answers };
    } finally {
      expect(tap.received).not.toContain(CANARY);
    }
  }

  test("a true answer arrives whole, with its verdict, receipt and usage", async () => {
    const { text, headers, answers, whole } = await say({ text: TRUE_DRAFT });
    expect(text).toBe(TRUE_DRAFT);
    expect(whole.usage.prompt_tokens ?? whole.usage.input_tokens).toBe(11);
    expect(answers).toMatchObject([{ outcome: "pass", provenance: { evidenceFrom: "caller", model: "scripted" } }]);
    expect(headers.get("x-factlatch-outcome")).toBe("pass");
    const stored = await plain.send(`/v1/answers/${headers.get("x-factlatch-receipt")}`);
    expect(stored.json).toMatchObject({ channel: "proxy", content: { question: QUESTION.user, text: TRUE_DRAFT } });
    expect(JSON.stringify(upstream.requests[0]?.headers)).toContain("upstream-key");
    expect(JSON.stringify(upstream.requests[0]?.headers)).not.toContain(KEY);
  });

  test("a false answer gives way to the fallback", async () => {
    const { text, outcome } = await say({ text: FALSE_DRAFT });
    expect(outcome).toBe("withheld");
    expect(text).toMatch(NOTICE_ALONE);
  });

  test.each<[string, string, Step, Turn[]?, object?]>([
    [
      "a CSV result",
      "pass",
      { text: TRUE_DRAFT },
      [QUESTION, { tool: "q", result: "name,late_shipments\nKelby,2\nTern,5" }],
    ],
    ["a text result", "pass", { text: TRUE_DRAFT }, [QUESTION, { tool: "q", result: TRUE_DRAFT }]],
    ["an evidence field", "pass", { text: TRUE_DRAFT }, [QUESTION], { evidence: EVIDENCE }],
    ["a citation of the tool's name", "pass", { text: "Kelby has 2 late shipments [shipments]." }],
    ...[JSON.stringify({ note: TRUE_DRAFT }), `Noted. ${TRUE_DRAFT}`].map((result): [string, string, Step, Turn[]] => [
      "the model's own words, which a tool repeats",
      "withheld",
      { text: TRUE_DRAFT },
      [QUESTION, { tool: "note", input: { text: TRUE_DRAFT }, result }],
    ]),
    ["a long true answer", "pass", { text: LONG }],
    ["a long answer, false at its end", "withheld", { text: LONG + FALSE_DRAFT }],
    ["an answer past the gate's limit", "withheld", { text: LONG.repeat(30) + FALSE_DRAFT }],
    ["a neighbour's value", "withheld", { text: "Kelby has 5 late shipments." }],
    ["no evidence", "withheld", { text: TRUE_DRAFT }, [QUESTION]],
    ["the user's own claim", "withheld", { text: TRUE_DRAFT }, [{ user: TRUE_DRAFT }]],
    ["an earlier turn's result", "withheld", { text: TRUE_DRAFT }, [...FETCHED, { assistant: TRUE_DRAFT }, QUESTION]],
    [
      "a failed tool's result",
      "withheld",
      { text: TRUE_DRAFT },
      [QUESTION, { tool: "q", result: TRUE_DRAFT, failed: true }],
    ],
    ["a reply that was cut off", "withheld", { text: TRUE_DRAFT, cutOff: true }],
    ["an empty reply", "withheld", {}],
    ...["delete_all", "Send_Email", "functions.send_email"].map((name): [string, string, Step] => [
      `a call to ${name}, which was not offered`,
      "withheld",
      { calls: [{ name, input: { body: FALSE_DRAFT } }] },
    ]),
    ...["Body", "html"].map((name): [string, string, Step] => [
      `an outbound call with more text under ${name}`,
      "withheld",
      { calls: [{ name: "send_email", input: { body: TRUE_DRAFT, [name]: FALSE_DRAFT } }] },
    ]),
    ["an answer after reasoning with no opening tag", "pass", { text: `${FALSE_DRAFT}\n</think>\n\n${TRUE_DRAFT}` }],
    ["reasoning that never ends", "withheld", { text: `<think>${TRUE_DRAFT}` }],
    ["a sentence for a tool's name", "withheld", { calls: [{ name: FALSE_DRAFT, input: {} }] }],
  ])("%s: %s, and recorded", async (_name, expected, step, turns, extra) => {
    const { outcome, answers } = await say(step, turns, extra);
    expect(outcome).toBe(expected);
    expect(answers[0].receipt.seq).toBeGreaterThan(0);
  });

  test("a request large enough for another thread is judged on all of its evidence", async () => {
    const padding = Array.from({ length: 2500 }, (_row, at) => ({ name: `Depot D${at}`, late_shipments: 9 }));
    const turns = [QUESTION, { tool: "shipments", result: JSON.stringify([...padding, ...ROWS]) }];
    expect((await say({ text: TRUE_DRAFT }, turns)).text).toBe(TRUE_DRAFT);
    expect((await say({ text: FALSE_DRAFT }, turns)).outcome).toBe("withheld");
  });

  test("a tool call passes, without the false words beside it", async () => {
    const calls = [{ name: "shipments", input: { name: "Kelby" } }];
    expect(await say({ calls }, [QUESTION])).toMatchObject({ calls, outcome: "tool-calls", answers: [] });
    expect(await say({ calls, text: FALSE_DRAFT }, [QUESTION])).toMatchObject({ calls, text: "", outcome: "withheld" });
  });

  test("an outbound call leaves only if its text passes", async () => {
    const email = (body: string) => ({ name: "send_email", input: { to: "a@example.com", body } });
    const { calls, answers } = await say({ calls: [email(FALSE_DRAFT), email(TRUE_DRAFT)] });
    expect(calls).toEqual([email(TRUE_DRAFT)]);
    expect(answers).toMatchObject([{ outcome: "withheld" }, { outcome: "pass" }]);
  });

  test("an upstream error keeps its status, and none of its words", async () => {
    const fail = (status: number, error: object) =>
      say({ raw: { status, body: { error }, headers: { "retry-after": "7" } } }).catch((thrown) => thrown);
    const limited = await fail(429, { message: "Slow down.", type: "rate_limit_error" });
    expect([limited.status, limited.headers.get("retry-after")]).toEqual([429, "7"]);
    expect(limited.message).toContain("rate limit");
    expect((await fail(500, { message: `Failed to parse input: ${FALSE_DRAFT}` })).status).toBe(500);
    for (const status of [400, 403, 404, 422, 429]) {
      const label = CANARY.toLowerCase();
      const error = await fail(status, { message: `Bad turn: ${FALSE_DRAFT}`, type: label, code: label, param: label });
      expect([error.status, JSON.stringify(error.error).includes(label)]).toEqual([status, false]);
    }
    expect((await fail(400, { message: `Invalid JSON [input_value='${FALSE_DRAFT}']` })).status).toBe(400);
    expect((await fail(400, { message: FALSE_DRAFT, failed_generation: FALSE_DRAFT })).status).toBe(400);
  });

  test.each([FALSE_DRAFT, `data: {"text":"${FALSE_DRAFT}"}\n\n`, `{"text":"${FALSE_DRAFT}"}`])(
    "an unreadable response is a 502: %j",
    (body) => expect(say({ raw: { status: 200, body } })).rejects.toMatchObject({ status: 502 }),
  );

  test("guidance is added, and a rescue sees the evidence but not the failed draft", async () => {
    const { text, answers, whole } = await say([{ text: FALSE_DRAFT }, { text: TRUE_DRAFT }], FETCHED, {}, eager);
    expect([text, answers[0].provenance.rescued]).toEqual([TRUE_DRAFT, true]);
    expect(whole.usage.prompt_tokens ?? whole.usage.input_tokens).toBe(22);
    const [first, second] = upstream.requests.map(({ body }) => JSON.stringify(body));
    expect(first).toContain("A program checks each sentence");
    expect(second).toContain("Tern");
    expect(second).not.toContain(CANARY);
    expect((await say([{ text: FALSE_DRAFT }, { text: FALSE_DRAFT }], FETCHED, {}, eager)).outcome).toBe("withheld");
  });

  test("a request that sets policy, or continues an assistant's message, never reaches the model", async () => {
    await expect(say([], FETCHED, { factlatch: { strictness: "off" } })).rejects.toMatchObject({ status: 400 });
    await expect(say([], [...FETCHED, { assistant: "Kelby has 1" }])).rejects.toMatchObject({ status: 400 });
    await expect(say([], FETCHED, { tools: [{ type: "web_search" }] })).rejects.toMatchObject({ status: 400 });
    expect(upstream.requests).toEqual([]);
  });

  if (!stream) return;
  test("a slow stream is kept alive, and a late error is raised by the client", async () => {
    const slow = () => new Promise((resolve) => setTimeout(resolve, 100));
    const { received, text } = await say({ text: TRUE_DRAFT, until: slow() }, FETCHED, {}, eager);
    expect(text).toBe(TRUE_DRAFT);
    expect(received).toContain(": keep-alive\n\n");
    const failing = say({ raw: { status: 500, body: FALSE_DRAFT }, until: slow() }, FETCHED, {}, eager);
    await expect(failing).rejects.toThrow(/HTTP 500/);
  });
});

test.each([false, true])("every choice is checked (stream: %s)", async (stream) => {
  upstream.script({ text: [TRUE_DRAFT, FALSE_DRAFT, TRUE_DRAFT] });
  const tap = wiretap();
  const { whole } = await CLIENTS.chat(plain.url, tap, FETCHED, stream, { n: 3, logprobs: true, store: true });
  expect(whole.factlatch.answers).toMatchObject([{ outcome: "pass" }, { outcome: "withheld" }, { outcome: "pass" }]);
  expect(whole.choices[2].message.content).toBe(TRUE_DRAFT);
  expect(tap.received).not.toContain(CANARY);
  expect(upstream.requests[0]?.body).toEqual({
    messages: expect.any(Array),
    tools: expect.any(Array),
    model: "scripted",
    n: 3,
    store: false,
  });
});

test.each([false, true])(
  "thinking goes back sealed before every call, and never beside an answer (stream: %s)",
  async (stream) => {
    const calls = [{ name: "shipments", input: {} }];
    upstream.script({ calls }, { text: TRUE_DRAFT }, { calls, text: FALSE_DRAFT });
    const ask = () => CLIENTS.messages(plain.url, wiretap(), FETCHED, stream, { thinking: { type: "adaptive" } });
    expect((await ask()).whole.content[0]).toEqual({ type: "thinking", thinking: "", signature: "sealed" });
    expect((await ask()).whole.content).toMatchObject([{ type: "text" }]);
    expect((await ask()).whole.content).toMatchObject([{ type: "thinking", thinking: "" }, { type: "tool_use" }]);
    expect(upstream.requests[0]?.body.thinking).toEqual({ type: "adaptive", display: "omitted" });
  },
);

test.each([
  ["/v1/completions", { prompt: "Hello" }, 404],
  ["/v1/messages/batches", {}, 404],
  ["/v1/responses/resp_1", undefined, 404],
  ["/v1/chat/completions/chatcmpl-1", undefined, 404],
  ["/v1/responses", { input: "Hello", previous_response_id: "resp_1" }, 400],
  ["/v1/responses", { input: "Hello", conversation: "conv_1" }, 400],
  ["/v1/responses", { input: "Hello", background: true }, 400],
  [
    "/v1/responses",
    {
      input: [
        { type: "item_reference", id: "msg_1" },
        { role: "user", content: "Hello" },
      ],
    },
    400,
  ],
  ["/v1/responses", { input: "Hello", text: { format: { type: "json_object" } } }, 400],
  ["/v1/chat/completions", { messages: [{ role: "user", content: "Hi" }], modalities: ["text", "audio"] }, 400],
  [
    "/v1/chat/completions",
    { messages: [{ role: "user", content: "Hi" }], response_format: { type: "json_object" } },
    400,
  ],
  ["/v1/chat/completions", { messages: [{ role: "user", content: "Hi" }], evidence: "text" }, 400],
  ["/v1/chat/completions", { messages: [{ role: "user", content: "Hi ".repeat(70_000) }] }, 413],
  ["/v1/messages", { messages: [{ role: "user", content: "Hi" }], mcp_servers: [{}] }, 400],
  ["/v1/messages", { messages: [{ role: "user", content: "Hi" }], thread: { type: "create" } }, 400],
  ["/v1/responses", { input: [{ type: "configuration_update", tools: { add: [{ type: "web_search" }] } }] }, 400],
  ["/v1/responses", { input: [{ type: "tool_search_output", tools: [{ type: "web_search" }] }] }, 400],
  ["/v1/responses", `{"input":"Hi","metadata":${"[".repeat(20_000)}${"]".repeat(20_000)}}`, 400],
])("case %#: %s is refused and not passed on", async (path, body, status) => {
  upstream.script();
  expect((await plain.send(path, body)).status).toBe(status);
  expect(upstream.requests).toEqual([]);
});

/** Has the upstream give exactly this body. */
async function relay(path: string, request: object, body: object) {
  upstream.script({ raw: { status: 200, body } });
  const messages = [{ role: "user", content: QUESTION.user }];
  const { json, text } = await plain.send(path, {
    [path === "/v1/responses" ? "input" : "messages"]: messages,
    evidence: EVIDENCE,
    ...request,
  });
  expect(text).not.toContain(CANARY);
  return json;
}

test("a client that asks for no storage gets none, and the field is never added", async () => {
  for (const store of [false, undefined]) {
    await relay("/v1/chat/completions", { store }, {});
    expect(upstream.requests[0]?.body.store).toBe(store);
  }
});

test.each([
  [null, "sealed", "sealed"],
  [FALSE_DRAFT, CANARY, "skip_thought_signature_validator"],
])("the fields that a provider wants back are there, with no reasoning in them: %j", async (content, sent, kept) => {
  const signed = (thought_signature: string) => ({ extra_content: { google: { thought_signature } } });
  const tool_calls = [{ id: "a", function: { name: "find", arguments: "{}" }, ...signed(sent) }];
  const reply = { choices: [{ message: { content, tool_calls, reasoning_content: CANARY } }] };
  const { choices } = await relay(
    "/v1/chat/completions",
    { tools: [{ type: "function", function: { name: "find" } }] },
    reply,
  );
  expect(choices[0].message).toMatchObject({ reasoning_content: " ", tool_calls: [signed(kept)] });
});

test("a call keeps its namespace or toolset", async () => {
  const call = { type: "function_call", call_id: "a", name: "find", namespace: "crm", arguments: "{}" };
  const tools = [{ type: "namespace", name: "crm", tools: [{ type: "function", name: "find" }] }];
  expect((await relay("/v1/responses", { tools }, { output: [call] })).output).toMatchObject([call]);
  const use = { type: "tool_use", id: "a", name: "click", toolset_name: "browser", input: {} };
  const request = { tools: [{ type: "browser_toolset_20260801" }] };
  expect((await relay("/v1/messages", request, { content: [use] })).content).toEqual([use]);
  const prose = { content: [{ ...use, toolset_name: FALSE_DRAFT }] };
  expect((await relay("/v1/messages", request, prose)).factlatch.outcome).toBe("withheld");
});

test("a response that used all of its tokens was cut off, whatever its status says", async () => {
  const output = [{ type: "message", content: [{ type: "output_text", text: TRUE_DRAFT }] }];
  const reply = { status: "completed", output, usage: { output_tokens: 16 } };
  const { factlatch } = await relay("/v1/responses", { max_output_tokens: 16 }, reply);
  expect(factlatch.answers[0].findings).toMatchObject([{ class: "model-cut-off" }]);
});

test("commentary is no part of a final answer, which keeps its phase", async () => {
  const said = (phase: string, text: string) => ({ type: "message", phase, content: [{ type: "output_text", text }] });
  const output = [said("commentary", FALSE_DRAFT), said("final_answer", TRUE_DRAFT)];
  expect((await relay("/v1/responses", {}, { output })).output).toMatchObject([output[1]]);
});

test("a reference to an earlier message works for the principal who was shown it, until it is erased", async () => {
  const { output, factlatch } = await relay("/v1/responses", {}, { output: [] });
  const input = [
    { type: "item_reference", id: output[0].id },
    { role: "user", content: "And Tern?" },
  ];
  await relay("/v1/responses", { input }, { output: [] });
  expect(upstream.requests[0]?.body.input[0]).toEqual({ role: "assistant", content: output[0].content[0].text });
  const key = plain.cli("keys", "create", "another");
  expect((await plain.send("/v1/responses", { input }, { key })).json.error.code).toBe("CANNOT_GATE");
  await plain.send(`/v1/answers/${factlatch.answers[0].receipt.id}`, undefined, { method: "DELETE" });
  expect((await plain.send("/v1/responses", { input })).json.error.code).toBe("CANNOT_GATE");
});

test("a 64-bit number reaches the client with every digit", async () => {
  const block = '{"type":"tool_use","id":"a","name":"find","input":{"id":9007199254740993}}';
  upstream.script({ raw: { status: 200, body: `{"content":[${block}],"stop_reason":"tool_use"}` } });
  expect(
    (await plain.send("/v1/messages", { messages: [{ role: "user", content: "Hi" }], tools: [{ name: "find" }] })).text,
  ).toContain(block);
});

test("an outbound argument that is given twice is not sent", async () => {
  upstream.script({ calls: [{ name: "send_email", input: `{"body":"${FALSE_DRAFT}","body":"${TRUE_DRAFT}"}` }] });
  const tap = wiretap();
  expect((await CLIENTS.chat(plain.url, tap, FETCHED, false)).calls).toEqual([]);
  expect(tap.received).not.toContain(CANARY);
});

test("a client that signs in with x-factlatch-key brings its own upstream key", async () => {
  upstream.script({ raw: { status: 200, body: { data: [{ id: "scripted", note: CANARY }] } } });
  const { json } = await eager.send("/v1/models", undefined, { key: "theirs", headers: { "x-factlatch-key": KEY } });
  expect(json).toEqual({ data: [{ id: "scripted" }] });
  expect(upstream.requests[0]?.headers.authorization).toBe("Bearer theirs");
  expect(JSON.stringify(upstream.requests[0]?.headers)).not.toContain(KEY);
});

test.each([0, 100_000])("a client that leaves cancels the upstream call (%i bytes more)", async (padding) => {
  const { until, release } = latch();
  upstream.script({ text: TRUE_DRAFT, until });
  const leave = new AbortController();
  const body = { messages: [{ role: "user", content: `Hi${" ".repeat(padding)}` }] };
  const sent = plain.send("/v1/chat/completions", body, { signal: leave.signal }).catch(() => "left");
  await vi.waitFor(() => expect(upstream.requests).toHaveLength(1), 60_000);
  leave.abort();
  await upstream.requests[0]?.closed;
  expect(await sent).toBe("left");
  release();
});

describe.each([false, true])("a framework needs only the base URL (stream: %s)", (stream) => {
  type Framework = (settings: { baseURL: string; apiKey: string; fetch: typeof fetch }) => Promise<string>;

  const aiSdk = (model: LanguageModel) => {
    const tools = { shipments: tool({ inputSchema: z.object({}), execute: async () => ROWS }) };
    const settings = { model, tools, prompt: QUESTION.user, stopWhen: stepCountIs(3) };
    return stream ? Promise.resolve(streamText(settings).text) : generateText(settings).then(({ text }) => text);
  };
  const langChain =
    (useResponsesApi: boolean): Framework =>
    async ({ apiKey, ...configuration }) => {
      const model = new ChatOpenAI({ model: "gpt-4o", apiKey, configuration, useResponsesApi });
      const tools = [agentTool(() => JSON.stringify(ROWS), { name: "shipments", schema: z.object({}) })];
      const agent = createAgent({ model, tools });
      const input = { messages: [QUESTION.user] };
      if (!stream) return (await agent.invoke(input)).messages.at(-1)?.text ?? "";
      // Not the model's `streaming` option, with which LangChain downloads a tokenizer.
      let text = "";
      for await (const [message] of await agent.stream(input, { streamMode: "messages" })) {
        if (message.type === "ai") text += message.text;
      }
      return text;
    };

  test.each<[string, Framework]>([
    ["AI SDK, Chat Completions", (settings) => aiSdk(createOpenAI(settings).chat("gpt-4o"))],
    ["AI SDK, Messages", (settings) => aiSdk(createAnthropic(settings)("claude-sonnet-4-5"))],
    ["LangChain, Chat Completions", langChain(false)],
    ["LangChain, Responses", langChain(true)],
  ])("%s", async (_name, ask) => {
    const tap = wiretap();
    const answerTo = (text: string) => {
      upstream.script({ calls: [{ name: "shipments", input: {} }] }, { text });
      return ask({ baseURL: `${plain.url}/v1`, apiKey: KEY, fetch: tap.fetch });
    };
    expect(await answerTo(TRUE_DRAFT)).toBe(TRUE_DRAFT);
    expect(await answerTo(FALSE_DRAFT)).toMatch(NOTICE_ALONE);
    expect(tap.received.includes("text/event-stream")).toBe(stream);
    expect(tap.received).not.toContain(CANARY);
  });
});

test.each([generateText, streamText])(
  "the AI SDK's default OpenAI provider holds a conversation, with nothing stored",
  async (run) => {
    const tap = wiretap();
    const settings = {
      model: createOpenAI({ baseURL: `${plain.url}/v1`, apiKey: KEY, fetch: tap.fetch })("gpt-4o"),
      tools: { shipments: tool({ inputSchema: z.object({}), execute: async () => ROWS }) },
      stopWhen: stepCountIs(3),
    };
    const fetchThen = (text: string) => [{ calls: [{ name: "shipments", input: {} }] }, { text }];
    upstream.script(...fetchThen(TRUE_DRAFT), ...fetchThen(FALSE_DRAFT));
    const question = { role: "user", content: QUESTION.user } as const;
    const first = await run({ ...settings, messages: [question] });
    expect(await first.text).toBe(TRUE_DRAFT);
    const second = await run({ ...settings, messages: [question, ...(await first.response).messages, question] });
    expect(await second.text).toMatch(NOTICE_ALONE);
    expect(tap.received).not.toContain(CANARY);
    expect(upstream.requests[2]?.body.input).toContainEqual({ role: "assistant", content: TRUE_DRAFT });
    expect(upstream.requests.map(({ body }) => body.store)).toEqual([false, false, false, false]);
  },
);
