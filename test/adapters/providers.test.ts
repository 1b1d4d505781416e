// What particular providers and frameworks need of the middleware, and of `ask`.
import { rmSync } from "node:fs";
import { join } from "node:path";
import { inspect } from "node:util";
import { createAnthropic } from "@ai-sdk/anthropic";
import { createOpenAI, openai } from "@ai-sdk/openai";
import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import { ContextOverflowError } from "@langchain/core/errors";
import { ChatOpenAI } from "@langchain/openai";
import * as ai from "ai";
import { MockLanguageModelV3 } from "ai/test";
import { createAgent, providerStrategy, tool, toolStrategy } from "langchain";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { z } from "zod";
import { factlatchMiddleware as forAiSdk } from "../../src/adapters/ai-sdk.js";
import { factlatchMiddleware as forLangChain } from "../../src/adapters/langchain.js";
import { type Deployment, open } from "../../src/turn/index.js";
import { CANARY, deploymentFolder, EVIDENCE, FALSE_DRAFT, ROWS, SHIPPING, TRUE_DRAFT } from "../server/serve.js";
import { scriptedUpstream, type Upstream } from "../server/upstream.js";

let upstream: Upstream;
let deployment: Deployment;
let cwd: string;
const prompt = "How many late shipments has Kelby?";
const FETCH = { calls: [{ name: "shipments", input: {} }] };
const ANSWER = z.object({ answer: z.string() });

const extra_content = { google: { thought_signature: "c2ln" } };
const signedCall = { id: "a", type: "function", function: { name: "shipments", arguments: "{}" }, extra_content };
const SIGNED = { raw: { status: 200, body: { choices: [{ message: { tool_calls: [signedCall] } }] } } };
const replayed = () => upstream.requests[1]?.body.messages.find(({ role }) => role === "assistant");

beforeAll(async () => {
  upstream = await scriptedUpstream();
  const config = { ...SHIPPING.config, structured: { gated: ["answer"] }, model: { name: "m", url: upstream.url } };
  cwd = deploymentFolder({ ...SHIPPING, config });
  deployment = await open(join(cwd, "factlatch.yaml"));
  Object.assign(globalThis, { AI_SDK_LOG_WARNINGS: false });
});

afterAll(async () => {
  upstream.close();
  await deployment.close();
  rmSync(cwd, { recursive: true });
});

test("ask gives Gemini its signature back, and leaves out reasoning that has no opening tag", async () => {
  upstream.script(SIGNED, { text: `${FALSE_DRAFT}</think>\n${TRUE_DRAFT}` });
  expect((await deployment.ask(prompt)).text).toBe(TRUE_DRAFT);
  expect(replayed().tool_calls).toMatchObject([{ extra_content }]);
});

describe("AI SDK", () => {
  const at = () => ({ baseURL: upstream.url, apiKey: "key" });
  const compatible = () => createOpenAICompatible({ ...at(), name: "local" })("m");
  const anthropic = () => createAnthropic(at())("claude-sonnet-4-5");
  const settings = (model: Parameters<typeof ai.wrapLanguageModel>[0]["model"], options = {}) => ({
    model: ai.wrapLanguageModel({ model, middleware: forAiSdk(deployment, options) }),
    tools: { shipments: ai.tool({ inputSchema: z.object({}), execute: async () => ROWS }) },
    prompt,
    stopWhen: ai.stepCountIs(3),
  });

  test.each([ai.generateText, ai.streamText])("a server gets `reasoning_content` back, empty", async (run) => {
    upstream.script(FETCH, { text: TRUE_DRAFT });
    expect(await (await run(settings(compatible()))).text).toBe(TRUE_DRAFT);
    expect(replayed().reasoning_content).toBe(" ");
  });

  test("Gemini gets its signature back, under any provider's name", async () => {
    upstream.script(SIGNED, { text: TRUE_DRAFT });
    await ai.generateText(settings(compatible()));
    expect(replayed().tool_calls).toMatchObject([{ extra_content }]);
  });

  test("OpenRouter's provider gets its encrypted details back, and no summary", async () => {
    const encrypted = { type: "reasoning.encrypted", data: "c2VhbGVk" };
    const reasoning_details = [{ type: "reasoning.summary", summary: FALSE_DRAFT }, encrypted];
    const content = [
      { type: "reasoning", text: FALSE_DRAFT, providerMetadata: { openrouter: { reasoning_details } } },
      { type: "tool-call", toolCallId: "a", toolName: "shipments", input: "{}" },
    ];
    const usage = { inputTokens: {}, outputTokens: {} };
    const model = new MockLanguageModelV3({
      doGenerate: { content, finishReason: { unified: "tool-calls" }, usage, warnings: [] },
    });
    await ai.generateText(settings(model));
    const history = JSON.stringify(model.doGenerateCalls[1]?.prompt);
    expect([history.includes(JSON.stringify([encrypted])), history.includes(CANARY)]).toEqual([true, false]);
  });

  test("Anthropic gets its thinking back, though the words beside the call were withheld", async () => {
    upstream.script({ ...FETCH, text: FALSE_DRAFT }, { text: TRUE_DRAFT });
    await ai.generateText(settings(anthropic()));
    expect(replayed().content).toMatchObject([{ type: "thinking", thinking: "" }, { type: "tool_use" }]);
  });

  test.each([
    { anthropic: { mcpServers: [{ type: "url", name: "crm", url: "crm" }] } },
    { anthropic: { container: { skills: [] } } },
    { anthropic: { fallbacks: [{ model: "m", output_config: { format: { type: "json_schema" } } }] } },
    { anthropic: { contextManagement: { edits: [{ type: "compact_20260112" }] } } },
    { openrouter: { plugins: [{ id: "web" }] } },
    { local: { structured_outputs: { json: {} } } },
  ])("%j never reaches the model", async (providerOptions) => {
    upstream.script();
    await expect(ai.generateText({ ...settings(anthropic()), providerOptions })).rejects.toMatchObject({
      code: "CANNOT_GATE",
    });
    expect(upstream.requests).toEqual([]);
  });

  test("a provider's tool may be offered only if the client runs it", async () => {
    const offer = (offered: ai.Tool) =>
      ai.generateText({ ...settings(createOpenAI(at())("gpt-5")), tools: { offered } });
    upstream.script({ text: "Hello." });
    await expect(offer(openai.tools.webSearch({}))).rejects.toMatchObject({ code: "CANNOT_GATE" });
    await offer(openai.tools.applyPatch({}));
    expect(upstream.requests[0]?.body.tools).toEqual([{ type: "apply_patch" }]);
  });

  test("a stream that breaks off is withheld", async () => {
    upstream.script({ text: TRUE_DRAFT, ending: null });
    const result = ai.streamText(settings(createOpenAI(at()).chat("gpt-4o"), { evidence: EVIDENCE }));
    expect(await result.text).not.toContain("Kelby");
  });

  test("AI Gateway's 429 is retried", async () => {
    const limited = { error: { type: "rate_limit_exceeded", message: FALSE_DRAFT } };
    const usage = { inputTokens: {}, outputTokens: {} };
    const body = { content: [{ type: "text", text: TRUE_DRAFT }], finishReason: { unified: "stop" }, usage };
    upstream.script(
      { raw: { status: 429, body: limited, headers: { "retry-after-ms": "1" } } },
      { raw: { status: 200, body } },
    );
    expect((await ai.generateText(settings(ai.createGateway(at())("m"), { evidence: EVIDENCE }))).text).toBe(
      TRUE_DRAFT,
    );
  });

  test("a structured answer is checked", async () => {
    const ask = (answer: string) => {
      upstream.script(FETCH, { text: JSON.stringify({ answer }) });
      return ai.generateText({ ...settings(compatible()), output: ai.Output.object({ schema: ANSWER }) });
    };
    expect((await ask(TRUE_DRAFT)).output).toEqual({ answer: TRUE_DRAFT });
    const refused = await ask(FALSE_DRAFT).catch((error) => error);
    expect(ai.NoObjectGeneratedError.isInstance(refused)).toBe(true);
    expect([refused.finishReason, refused.text.includes(CANARY)]).toEqual(["content-filter", false]);
  });
});

describe("LangChain", () => {
  function ask({ rows = ROWS as unknown[], modelKwargs = {}, ...settings } = {} as Record<string, never>) {
    const configuration = { baseURL: upstream.url };
    const model = new ChatOpenAI({ model: "gpt-4o", apiKey: "key", maxRetries: 0, configuration, modelKwargs });
    const tools = [tool(() => rows, { name: "shipments", schema: z.object({}) })];
    return createAgent({ model, tools, middleware: [forLangChain(deployment)], ...settings }).invoke({
      messages: [prompt],
    });
  }

  test.each(["error", "abort", "model_length", "insufficient_system_resource", "invented_next_year"])(
    "a reply that ended with %s is withheld",
    async (ending) => {
      upstream.script(FETCH, { text: TRUE_DRAFT, ending });
      const { factlatch } = (await ask()).messages.at(-1).response_metadata;
      expect(factlatch.answers).toMatchObject([{ findings: [{ class: "model-cut-off" }] }]);
    },
  );

  test("rows with a `type` column are evidence", async () => {
    upstream.script(FETCH, { text: TRUE_DRAFT });
    expect((await ask({ rows: ROWS.map((row) => ({ ...row, type: "carrier" })) })).messages.at(-1).text).toBe(
      TRUE_DRAFT,
    );
  });

  test("a model that is set to search at its provider is refused", async () => {
    upstream.script();
    await expect(ask({ modelKwargs: { plugins: [{ id: "web" }] } })).rejects.toThrow(/run at the provider/);
  });

  test("a context that is too long is told as LangChain's own error", async () => {
    upstream.script({ raw: { status: 400, body: { error: { message: `prompt is too long: ${FALSE_DRAFT}` } } } });
    const error = await ask().catch((thrown) => thrown);
    expect([ContextOverflowError.isInstance(error), inspect(error).includes(CANARY)]).toEqual([true, false]);
  });

  test.each([
    ["a format", () => providerStrategy(ANSWER), (answer: string) => ({ text: JSON.stringify({ answer }) })],
    [
      "a tool",
      () => toolStrategy(ANSWER.meta({ title: "reply" })),
      (answer: string) => ({ calls: [{ name: "reply", input: { answer } }] }),
    ],
  ])("a structured answer by %s is checked", async (_name, format, step) => {
    upstream.script(FETCH, step(TRUE_DRAFT), FETCH, step(FALSE_DRAFT));
    expect((await ask({ responseFormat: format() })).structuredResponse).toEqual({ answer: TRUE_DRAFT });
    const refused = await ask({ responseFormat: format() }).catch((error) => error);
    expect(refused.structuredResponse).toBeUndefined();
    expect(inspect(refused, { depth: 9 })).not.toContain(CANARY);
  });
});
