// The proxy as a program's only base URL, with each provider's own fields.
import Anthropic from "@anthropic-ai/sdk";
import OpenAI, { AzureOpenAI } from "openai";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { CLIENTS, type Turn, wiretap } from "./clients.js";
import { CANARY, EVIDENCE, FALSE_DRAFT, KEY, ROWS, type Served, serve, TRUE_DRAFT } from "./serve.js";
import { scriptedUpstream, type Upstream } from "./upstream.js";

let upstream: Upstream;
let plain: Served;
/** With guidance, in front of an Azure resource, and with structured answers allowed. */
let guided: Served;

const [CHAT, RESPONSES, MESSAGES] = ["/v1/chat/completions", "/v1/responses", "/v1/messages"];
const asking = { role: "user", content: "How many late shipments has Kelby?" } as const;
const FIND = { tools: [{ type: "function", function: { name: "find" } }] };

beforeAll(async () => {
  upstream = await scriptedUpstream();
  const env = { FACTLATCH_UPSTREAM_KEY: "upstream-key" };
  const structured = { gated: ["answer", "points.text"], ungated: ["query"] };
  [plain, guided] = await Promise.all([
    serve({ env, config: { server: { proxy: { upstream: upstream.url, passFields: ["mirostat"] } } } }),
    serve({ env, config: { structured }, args: ["--upstream", upstream.url.replace(/v1$/, "openai"), "--guidance"] }),
  ]);
});

afterAll(async () => {
  await Promise.all([plain.stop(), guided.stop()]);
  upstream.close();
});

const replyWith = (body: unknown) => upstream.script({ raw: { status: 200, body } });
const sent = () => upstream.requests[0]?.body;
const claude = () => new Anthropic({ baseURL: plain.url, apiKey: KEY, authToken: null, maxRetries: 0 });
const gpt = () => new OpenAI({ baseURL: `${plain.url}/v1`, apiKey: KEY, maxRetries: 0 });

async function post(path: string, request: object, server = plain) {
  const response = await server.send(path, { [path === RESPONSES ? "input" : "messages"]: [asking], ...request });
  expect(response.text).not.toContain(CANARY);
  return response;
}

const adding = (tool: object) => ({
  messages: [asking, { role: "system", content: [{ type: "tool_addition", tool }] }],
});
const JSON_FORMAT = { format: { type: "json_schema", schema: {} } };

test.each<[string, object]>([
  [CHAT, { data_sources: [{ type: "azure_search" }] }],
  [CHAT, { plugins: [{ id: "web" }] }],
  [CHAT, { model: "vendor/model:online" }],
  [CHAT, { structured_outputs: { json: {} } }],
  [CHAT, { json_schema: {} }],
  [CHAT, { response_format: { type: "structural_tag" } }],
  [CHAT, { invented_next_year: true }],
  [RESPONSES, { tools: [{ type: "namespace", name: "crm", tools: [{ type: "web_search" }] }] }],
  [RESPONSES, { tools: [{ type: "shell", environment: { type: "container_auto" } }] }],
  [MESSAGES, adding({ type: "tool_definition", definition: { type: "web_search_20250305", name: "web_search" } })],
  [MESSAGES, adding({ type: "mcp_toolset_reference", server_name: "crm" })],
  [MESSAGES, { fallbacks: [{ model: "other", output_config: JSON_FORMAT }] }],
  [MESSAGES, { fallbacks: [{ model: "other", mcp_servers: [{}] }] }],
  [MESSAGES, { messages: [asking, { role: "system", output_config: JSON_FORMAT }] }],
  [
    MESSAGES,
    { messages: [asking, { role: "assistant", content: "Kelby has 1" }, { role: "system", content: "Go on" }] },
  ],
])("%s with %j never reaches the model", async (path, request) => {
  upstream.script();
  expect((await post(path, request)).json.error.code).toBe("CANNOT_GATE");
  expect(upstream.requests).toEqual([]);
});

test.each<[string, object]>([
  [CHAT, { top_k: 3, reasoning: { effort: "low" }, provider: { only: ["a"] }, mirostat: 2 }],
  [MESSAGES, { messages: [asking, { role: "system", output_config: { effort: "low" } }] }],
  [MESSAGES, adding({ type: "tool_definition", definition: { name: "find", input_schema: {} } })],
  [MESSAGES, { fallbacks: [{ model: "other", output_config: { effort: "low" } }] }],
])("%s with %j goes on as it is", async (path, request) => {
  upstream.script({ text: TRUE_DRAFT });
  expect((await post(path, { ...request, evidence: EVIDENCE })).json.factlatch.outcome).toBe("pass");
  expect(sent()).toMatchObject(request);
});

describe("reasoning in a tool loop", () => {
  const call = (id: string) => ({ id, function: { name: "find", arguments: "{}" } });

  test.each([false, true])("OpenRouter's details go back without their text (stream: %s)", async (stream) => {
    const encrypted = { type: "reasoning.encrypted", data: "c2VhbGVk", id: "a", format: "google-gemini-v1", index: 0 };
    const signed = { type: "reasoning.text", text: FALSE_DRAFT, signature: "c2ln" };
    const reasoning_details = [encrypted, signed, { type: "reasoning.summary", summary: FALSE_DRAFT }];
    replyWith({ choices: [{ message: { content: FALSE_DRAFT, reasoning_details, tool_calls: [call("a")] } }] });
    const { text } = await post(CHAT, { ...FIND, stream });
    expect(text).toContain(`"reasoning_details":${JSON.stringify([encrypted, { ...signed, text: "" }])}`);
    replyWith({ choices: [{ message: { content: TRUE_DRAFT, reasoning_details } }] });
    expect((await post(CHAT, { stream })).text).not.toContain("reasoning_details");
  });

  test("LiteLLM's id keeps its signature, unless words beside it failed", async () => {
    const id = `call_1__thought__${"QUJD".repeat(2000)}`;
    for (const [content, kept] of [
      [null, id],
      [FALSE_DRAFT, "call_1"],
    ]) {
      replyWith({ choices: [{ message: { content, tool_calls: [call(id)] } }] });
      expect((await post(CHAT, FIND)).json.choices[0].message.tool_calls[0].id).toBe(kept);
    }
  });

  test("a client that asks for encrypted reasoning gets it beside a call", async () => {
    const reasoning = { type: "reasoning", id: "rs_1", encrypted_content: "c2VhbGVk", summary: [] };
    const output = [
      { ...reasoning, summary: [{ text: CANARY }] },
      { type: "function_call", call_id: "a", name: "find" },
    ];
    replyWith({ output });
    const include = ["reasoning.encrypted_content", "message.output_text.logprobs"];
    const { json } = await post(RESPONSES, { include, tools: [{ type: "function", name: "find" }] });
    expect([json.output[0], sent().include]).toEqual([reasoning, include.slice(0, 1)]);
  });

  test("words in place of a model's name, a signature or a count go nowhere", async () => {
    const content = [
      { type: "thinking", signature: FALSE_DRAFT },
      { type: "tool_use", id: "a", name: "find" },
    ];
    replyWith({ model: FALSE_DRAFT, content, usage: { type: FALSE_DRAFT, [FALSE_DRAFT]: 1 } });
    expect((await post(MESSAGES, { model: "mine", tools: [{ name: "find" }] })).json.model).toBe("mine");
  });
});

describe("guidance", () => {
  test.each(["cache_control", "prompt_cache_breakpoint"])("keeps a system message's %s", async (mark) => {
    const part = { type: "text", text: "Be brief.", [mark]: { type: "ephemeral" } };
    upstream.script({ text: TRUE_DRAFT });
    await post(CHAT, { messages: [{ role: "system", content: [part] }, asking] }, guided);
    expect(sent().messages[0].content).toEqual([part, { type: "text", text: expect.stringContaining("A program") }]);
  });

  test("leaves the system prompt the same on every turn, and only this turn's thinking in place", async () => {
    const step = (id: string) => [
      {
        role: "assistant",
        content: [
          { type: "thinking", thinking: "", signature: id },
          { type: "tool_use", id, name: "find" },
        ],
      },
      { role: "user", content: [{ type: "tool_result", tool_use_id: id, content: "[]" }] },
    ];
    const messages = [asking, ...step("old"), { role: "assistant", content: TRUE_DRAFT }, asking, ...step("new")];
    upstream.script({ text: TRUE_DRAFT }, { text: TRUE_DRAFT });
    await post(MESSAGES, {}, guided);
    await post(MESSAGES, { messages, evidence: EVIDENCE }, guided);
    const second = upstream.requests[1]?.body;
    expect(second.system).toEqual(sent().system);
    expect(second.messages[4].content).toContain("Tern");
    expect(JSON.stringify(second).match(/"signature":"\w+"/g)).toEqual(['"signature":"new"']);
  });
});

describe("compaction", () => {
  const summary = { type: "compaction", content: FALSE_DRAFT, encrypted_content: "c2VhbGVk" };
  const iterations = [
    { type: "compaction", input_tokens: 180_000, output_tokens: 900 },
    { type: "message", model: "scripted", input_tokens: 2000, output_tokens: 7 },
  ];
  const settings = {
    model: "m",
    max_tokens: 9,
    context_management: { edits: [{ type: "compact_20260112" as const }] },
  };

  test.each([false, true])("Anthropic's summary is sealed for the client, and counted (stream: %s)", async (stream) => {
    replyWith({ content: [summary, { type: "text", text: "Hello." }], usage: { input_tokens: 2000, iterations } });
    const { messages } = claude().beta;
    const request = { ...settings, messages: [asking] };
    const reply = await (stream ? messages.stream(request).finalMessage() : messages.create(request));
    expect(JSON.stringify(reply)).not.toContain(CANARY);
    expect(reply.usage.iterations).toEqual(iterations);
    const next = { messages: [{ role: "assistant", content: reply.content.slice(0, 1) }, asking] };
    upstream.script({ text: TRUE_DRAFT });
    await post(MESSAGES, next);
    expect(sent().messages[0].content).toEqual([summary]);
    const key = plain.cli("keys", "create", `another-${stream}`);
    expect((await plain.send(MESSAGES, next, { key })).status).toBe(400);
  });

  test("a pause after it can be continued", async () => {
    replyWith({ content: [summary], stop_reason: "compaction" });
    const { json } = await post(MESSAGES, settings);
    expect(json.stop_reason).toBe("compaction");
    upstream.script({ text: TRUE_DRAFT });
    const messages = [asking, { role: "assistant", content: json.content }];
    expect((await post(MESSAGES, { messages, evidence: EVIDENCE })).json.content).toMatchObject([{ text: TRUE_DRAFT }]);
  });

  test("OpenAI's summary comes and goes back, unless the draft failed", async () => {
    const item = { type: "compaction", id: "cmp_1", encrypted_content: "c2VhbGVk" };
    const request = { input: [item, asking], evidence: EVIDENCE, context_management: [{ type: "compaction" }] };
    for (const [text, kept] of [
      [TRUE_DRAFT, [item]],
      [FALSE_DRAFT, []],
    ]) {
      replyWith({ output: [item, { type: "message", content: [{ type: "output_text", text }] }] });
      expect((await post(RESPONSES, request)).json.output.slice(0, -1)).toEqual(kept);
    }
  });
});

test.each([
  ["apply_patch", { type: "apply_patch_call", operation: { type: "delete_file", path: "a b.txt" } }],
  ["local_shell", { type: "local_shell_call", action: { type: "exec", command: ["ls"], env: {} } }],
  ["shell", { type: "shell_call", action: { commands: ["ls"] } }],
  ["computer", { type: "computer_call", actions: [{ type: "screenshot" }], pending_safety_checks: [{ id: "a" }] }],
])("%s runs at the client, so its call and result pass", async (type, call) => {
  const reply = { raw: { status: 200, body: { output: [{ ...call, call_id: "a", note: CANARY }] } } };
  upstream.script(reply, { text: "Hello." }, reply);
  const request = { model: "m", tools: [{ type }] as never };
  const { output } = await gpt()
    .responses.stream({ ...request, input: [asking] })
    .finalResponse();
  expect(output).toMatchObject([call]);
  const input = [asking, ...output, { type: `${call.type}_output`, call_id: "a", output: "" }];
  expect((await post(RESPONSES, { ...request, input })).status).toBe(200);
  expect((await post(RESPONSES, {})).json.factlatch.outcome).toBe("withheld");
});

test("a Responses stream repeats a long number as it came", async () => {
  upstream.script({ text: TRUE_DRAFT });
  const tools = '[{"type":"function","name":"find","parameters":{"maximum":9223372036854775807}}]';
  expect((await plain.send(RESPONSES, `{"input":"Hi","stream":true,"tools":${tools}}`)).text).toContain(tools);
});

describe("Azure's client", () => {
  const azure = ({ url }: Served) =>
    new AzureOpenAI({ endpoint: url, apiKey: KEY, apiVersion: "2025-04-01", maxRetries: 0 });

  test("reaches its deployment with the upstream's key and its own api-version", async () => {
    upstream.script({ text: FALSE_DRAFT }, { text: FALSE_DRAFT }, { raw: { status: 200, body: { data: [] } } });
    const client = azure(guided);
    const replies = [
      await client.chat.completions.create({ model: "prod", messages: [asking] }),
      await client.responses.create({ model: "prod", input: "Hi" }),
    ];
    await client.embeddings.create({ model: "vectors", input: "Hi" });
    expect(replies).toMatchObject(Array(2).fill({ factlatch: { outcome: "withheld" } }));
    const paths = ["deployments/prod/chat/completions", "responses", "deployments/vectors/embeddings"];
    expect(upstream.requests).toMatchObject(
      paths.map((path) => ({ path: `/openai/${path}?api-version=2025-04-01`, headers: { "api-key": "upstream-key" } })),
    );
  });

  test("names its deployment as the model to any other upstream", async () => {
    upstream.script({ text: TRUE_DRAFT });
    await post("/openai/deployments/prod/chat/completions", {});
    expect(upstream.requests).toMatchObject([{ path: CHAT, body: { model: "prod" } }]);
  });

  test("cannot climb to another endpoint by its deployment's name", async () => {
    upstream.script();
    expect((await post("/openai/deployments/..%2Fthreads/chat/completions", {}, guided)).status).toBe(400);
    expect(upstream.requests).toEqual([]);
  });
});

describe("what carries no answer is forwarded", () => {
  test("embeddings, however many", async () => {
    const vector = Array.from({ length: 3000 }, (_zero, at) => at / 4);
    const embedding = Buffer.from(Float32Array.from(vector).buffer).toString("base64");
    const data = [{ object: "embedding", index: 0, embedding }];
    replyWith({ object: "list", data, usage: { total_tokens: 1 }, note: CANARY });
    const result = await gpt().embeddings.create({ model: "vectors", input: "Hi" });
    expect(result).toEqual({ object: "list", data: [{ ...data[0], embedding: vector }], usage: { total_tokens: 1 } });
  });

  test("moderation", async () => {
    const name = "self-harm/intent";
    const results = [
      {
        flagged: true,
        category_scores: { [name]: 0.12345678901234568 },
        category_applied_input_types: { [name]: ["text"] },
      },
    ];
    replyWith({ id: "modr-1", results });
    expect(await gpt().moderations.create({ input: "Hi" })).toEqual({ id: "modr-1", results });
  });

  test("token counts", async () => {
    const count = { raw: { status: 200, body: { input_tokens: 14 } } };
    upstream.script(count, count);
    expect(await claude().messages.countTokens({ model: "m", messages: [asking] })).toEqual({ input_tokens: 14 });
    expect(await gpt().responses.inputTokens.count({ model: "m", input: "Hi" })).toEqual({ input_tokens: 14 });
    expect(upstream.requests.map(({ path }) => path)).toEqual([
      `${MESSAGES}/count_tokens`,
      `${RESPONSES}/input_tokens`,
    ]);
  });

  test("models, with their limits and any query", async () => {
    const model = { id: "m", display_name: "M 1", max_input_tokens: 9, capabilities: { batch: { supported: true } } };
    replyWith({ data: [model], has_more: false });
    expect((await claude().models.list()).data).toEqual([model]);
    replyWith(model);
    expect(await claude().models.retrieve("m")).toEqual(model);
    replyWith({ object: "list", data: null });
    expect((await plain.send("/v1/models?client_version=1")).json).toEqual({ object: "list", data: [] });
    expect(upstream.requests[0]?.path).toBe("/v1/models?client_version=1");
  });
});

const FORMATS = {
  chat: { response_format: { type: "json_object" } },
  responses: { text: { format: { type: "json_object" } } },
  messages: { output_config: JSON_FORMAT },
};
const REFUSALS = {
  chat: { choices: [{ message: { content: null, refusal: expect.any(String) } }] },
  responses: { output: [{ content: [{ type: "refusal", refusal: expect.any(String) }] }] },
  messages: { content: [], stop_reason: "refusal", stop_details: { explanation: expect.any(String) } },
};
const WAYS = (["chat", "responses", "messages"] as const).flatMap((name) =>
  [false, true].map((stream) => ({ name, stream })),
);

describe.each(WAYS)("a structured answer: $name, stream: $stream", ({ name, stream }) => {
  const turns: Turn[] = [{ user: asking.content }, { tool: "shipments", result: JSON.stringify(ROWS) }];
  async function answer(text: string) {
    upstream.script({ text });
    const tap = wiretap();
    const heard = await CLIENTS[name](guided.url, tap, turns, stream, FORMATS[name]);
    expect(tap.received).not.toContain(CANARY);
    return heard;
  }

  test("passes if each named field does", async () => {
    const value = { answer: TRUE_DRAFT, points: [{ text: TRUE_DRAFT }], query: "late shipments", done: true };
    const { text, whole } = await answer(JSON.stringify(value));
    expect(JSON.parse(text)).toEqual(value);
    expect(whole.factlatch.answers).toMatchObject([{ outcome: "pass" }, { outcome: "pass" }]);
  });

  test.each([
    JSON.stringify({ answer: FALSE_DRAFT }),
    JSON.stringify({ answer: TRUE_DRAFT, points: [{ text: FALSE_DRAFT }] }),
    JSON.stringify({ answer: TRUE_DRAFT, note: FALSE_DRAFT }),
    `{"answer":"${TRUE_DRAFT}","more":{"__proto__":["a"],"note":"${FALSE_DRAFT}"}}`,
    `{"answer":"${FALSE_DRAFT}","answer":"${TRUE_DRAFT}"}`,
    TRUE_DRAFT,
  ])("is the protocol's refusal: %s", async (text) => {
    expect((await answer(text)).whole).toMatchObject({ ...REFUSALS[name], factlatch: { outcome: "withheld" } });
  });
});
