import { once } from "node:events";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { inspect } from "node:util";
import { createAnthropic } from "@ai-sdk/anthropic";
import { createOpenAI } from "@ai-sdk/openai";
import { ChatOpenAI } from "@langchain/openai";
import * as ai6 from "ai";
import * as ai7 from "ai7";
import { createAgent, createMiddleware, tool } from "langchain";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { z } from "zod";
import { type AdapterOptions, factlatchMiddleware as forAiSdk } from "../../src/adapters/ai-sdk.js";
import { factlatchMiddleware as forLangChain } from "../../src/adapters/langchain.js";
import { type Deployment, open } from "../../src/turn/index.js";
import { CANARY, deploymentFolder, EVIDENCE, FALSE_DRAFT, ROWS, SHIPPING, TRUE_DRAFT } from "../server/serve.js";
import { type Step, scriptedUpstream, type Upstream } from "../server/upstream.js";

let upstream: Upstream;
let deployment: Deployment;
const cwd = deploymentFolder(SHIPPING);
const QUESTION = "How many late shipments has Kelby?";
const FETCH = { calls: [{ name: "shipments", input: {} }] };

beforeAll(async () => {
  upstream = await scriptedUpstream();
  deployment = await open(join(cwd, "factlatch.yaml"));
  Object.assign(globalThis, { AI_SDK_LOG_WARNINGS: false });
});

afterAll(async () => {
  upstream.close();
  await deployment.close();
  rmSync(cwd, { recursive: true });
});

interface Tools {
  shipments(): Promise<unknown>;
  send_email(input: { body: string }): Promise<string>;
}

/** Runs an agent, puts all that the program could see into `seen`, and gives the answer's text. */
type Agent = (options: AdapterOptions, tools: Tools, seen: unknown[]) => Promise<string>;

const PROVIDERS = {
  chat: () => createOpenAI({ baseURL: upstream.url, apiKey: "key" }).chat("gpt-4o"),
  responses: () => createOpenAI({ baseURL: upstream.url, apiKey: "key" })("gpt-4o"),
  anthropic: () => createAnthropic({ baseURL: upstream.url, apiKey: "key" })("claude-sonnet-4-5"),
};

function aiSdk(ai: typeof ai6, stream: boolean, provider: keyof typeof PROVIDERS = "chat"): Agent {
  return async (options, tools, seen) => {
    const settings = {
      model: ai.wrapLanguageModel({ model: PROVIDERS[provider](), middleware: forAiSdk(deployment, options) }),
      prompt: QUESTION,
      maxRetries: 0,
      stopWhen: ai.stepCountIs(4),
      tools: {
        shipments: ai.tool({ inputSchema: z.object({}), execute: tools.shipments }),
        send_email: ai.tool({ inputSchema: z.object({ body: z.string() }), execute: tools.send_email }),
      },
    };
    if (!stream) {
      const result = await ai.generateText(settings);
      seen.push(result, result.steps, result.response, result.providerMetadata);
      return result.text;
    }
    const result = ai.streamText({ ...settings, includeRawChunks: true, onError: (event) => void seen.push(event) });
    for await (const part of result.fullStream) {
      seen.push(part);
      if (part.type === "error") throw part.error;
    }
    seen.push(await result.steps, await result.response);
    return result.text;
  };
}

const chatModel = () =>
  new ChatOpenAI({ model: "gpt-4o", apiKey: "key", maxRetries: 0, configuration: { baseURL: upstream.url } });

function langChain(mode: "invoke" | "messages" | "events"): Agent {
  return async (options, tools, seen) => {
    const agent = createAgent({
      model: chatModel(),
      middleware: [forLangChain(deployment, options)],
      tools: [
        tool(async () => JSON.stringify(await tools.shipments()), { name: "shipments", schema: z.object({}) }),
        tool(tools.send_email, { name: "send_email", schema: z.object({ body: z.string() }) }),
      ],
    });
    const input = { messages: [{ role: "user", content: QUESTION }] };
    const watch = (...all: unknown[]) => void seen.push(all);
    const callbacks = [
      {
        handleLLMNewToken: watch,
        handleLLMEnd: watch,
        handleLLMError: watch,
        handleChainEnd: watch,
        awaitHandlers: true,
      },
    ];
    let text = "";
    if (mode === "invoke") {
      const result = await agent.invoke(input, { callbacks });
      seen.push(result);
      text = result.messages.at(-1)?.text ?? "";
    } else if (mode === "messages") {
      for await (const [message, metadata] of await agent.stream(input, { streamMode: "messages", callbacks })) {
        seen.push(message, metadata);
        if (message.type === "ai") text += message.text;
      }
    } else {
      for await (const event of agent.streamEvents(input, { version: "v2", callbacks })) {
        seen.push(event);
        if (event.event === "on_chat_model_stream") text += event.data.chunk.text;
      }
    }
    return text;
  };
}

const seven = ai7 as unknown as typeof ai6;

describe.each<[string, Agent]>([
  ["AI SDK 6, generate", aiSdk(ai6, false)],
  ["AI SDK 6, generate, Responses", aiSdk(ai6, false, "responses")],
  ["AI SDK 6, generate, Anthropic", aiSdk(ai6, false, "anthropic")],
  ["AI SDK 6, stream", aiSdk(ai6, true)],
  ["AI SDK 7, generate", aiSdk(seven, false)],
  ["AI SDK 7, stream", aiSdk(seven, true)],
  ["LangChain, invoke", langChain("invoke")],
  ["LangChain, streamed messages", langChain("messages")],
  ["LangChain, streamed events", langChain("events")],
])("%s", (_name, agent) => {
  async function run(steps: Step[], options: AdapterOptions = {}, shipments = async (): Promise<unknown> => ROWS) {
    upstream.script(...steps);
    const seen: unknown[] = [];
    const sent: string[] = [];
    const send_email = async ({ body }: { body: string }) => `Sent ${sent.push(body)}.`;
    const text = await agent(options, { shipments, send_email }, seen).catch((error) => {
      seen.push(error);
      return `Thrown: ${error.message}`;
    });
    const all = inspect([seen, upstream.requests.map(({ body }) => body)], {
      depth: 14,
      maxArrayLength: null,
      maxStringLength: null,
    });
    expect(all.includes(CANARY)).toBe(false);
    const [last] = (await deployment.audit.history({ limit: 1 })).answers;
    return { text, sent, all, last };
  }

  test("a true answer arrives with its receipt, and is recorded", async () => {
    const { text, all, last } = await run([FETCH, { text: TRUE_DRAFT }], { principal: { id: "ann" } });
    expect(text).toBe(TRUE_DRAFT);
    expect(last).toMatchObject({
      outcome: "pass",
      principal: "ann",
      provenance: { model: expect.stringMatching(/gpt|claude/) },
    });
    expect(all).toContain(last?.id);
  });

  test.each<[string, Step]>([
    ["false", { text: FALSE_DRAFT }],
    ["false at the end of a long text", { text: `${TRUE_DRAFT}\n\n`.repeat(20) + FALSE_DRAFT }],
    ["cut off", { text: TRUE_DRAFT, cutOff: true }],
    ["a call to a tool that was not offered", { calls: [{ name: "Send_Email", input: { body: FALSE_DRAFT } }] }],
  ])("an answer that is %s gives way to the fallback", async (_fault, step) => {
    const { text, last } = await run([FETCH, step]);
    expect(text).toMatch(/^(The answer was withheld|There is no answer)[^\n]+$/);
    expect(last?.outcome).toBe("withheld");
  });

  test("in shadow mode a false answer arrives, and is recorded as observed", async () => {
    const principal = { id: crypto.randomUUID() };
    upstream.script(FETCH, { text: FALSE_DRAFT });
    const tools = { shipments: async () => ROWS, send_email: async () => "Sent." };
    expect(await agent({ shadow: true, principal }, tools, [])).toBe(FALSE_DRAFT);
    const recorded = async () => (await deployment.audit.history({ principal: principal.id })).answers;
    const sources = [{ id: "shipments", from: "tool" }];
    await expect
      .poll(recorded, { timeout: 10_000 })
      .toMatchObject([{ outcome: "observed", wouldBe: "withheld", provenance: { sources } }]);
  });

  test("a tool that throws gives no evidence", async () => {
    const { last } = await run([FETCH, { text: TRUE_DRAFT }], {}, () => Promise.reject(new Error(TRUE_DRAFT)));
    expect(last).toMatchObject({ outcome: "withheld", provenance: { sources: [] } });
  });

  test("supplied evidence, guidance and a rescue", async () => {
    const options = { evidence: EVIDENCE, guidance: true, rescue: true };
    const { text, last } = await run([{ text: FALSE_DRAFT }, { text: TRUE_DRAFT }], options);
    expect([text, last?.provenance.rescued]).toEqual([TRUE_DRAFT, true]);
    expect(JSON.stringify(upstream.requests[0]?.body)).toMatch(/A program checks each sentence.*Tern/);
  });

  test("an outbound tool runs only on text that passed", async () => {
    const calls = [FALSE_DRAFT, TRUE_DRAFT].map((body) => ({ name: "send_email", input: { body } }));
    expect((await run([FETCH, { calls }, { text: TRUE_DRAFT }])).sent).toEqual([TRUE_DRAFT]);
  });

  test("a provider's error does not carry the draft", async () => {
    const body = { error: { type: "server_error", message: `Failed to parse input: ${FALSE_DRAFT}` } };
    expect((await run([{ raw: { status: 500, body } }])).text).toMatch(/^Thrown: .*500/);
  });
});

test("LangChain middleware that swaps the model after ours fails the run", async () => {
  upstream.script({ text: FALSE_DRAFT });
  const swap = createMiddleware({
    name: "swap",
    wrapModelCall: (request, next) => next({ ...request, model: chatModel() }),
  });
  const agent = createAgent({ model: chatModel(), middleware: [forLangChain(deployment), swap] });
  await expect(agent.invoke({ messages: [{ role: "user", content: QUESTION }] })).rejects.toThrow(/middleware last/);
});

test.each([
  [
    "the AI SDK",
    (own: Deployment) =>
      ai6.generateText({
        model: ai6.wrapLanguageModel({ model: PROVIDERS.chat(), middleware: forAiSdk(own) }),
        prompt: QUESTION,
      }),
  ],
  [
    "LangChain",
    async (own: Deployment) =>
      (
        await createAgent({ model: chatModel(), middleware: [forLangChain(own)] }).invoke({ messages: QUESTION })
      ).messages.at(-1),
  ],
])("in shadow mode, closing waits for the record, and a fault only warns: %s", async (_name, ask) => {
  const config = { shadow: true, data: join(cwd, crypto.randomUUID()) };
  const own = await open(config);
  upstream.script({ text: FALSE_DRAFT }, { text: FALSE_DRAFT });
  await ask(own);
  await own.close();
  const warned = once(process, "warning");
  expect((await ask(own))?.text).toBe(FALSE_DRAFT);
  expect(await warned).toMatchObject([{ message: "A reply was not observed (AUDIT_WRITE_FAILED)." }]);
  const reopened = await open(config);
  expect((await reopened.audit.trends()).total).toMatchObject({ answers: 1, observed: 1 });
  await reopened.close();
});

test("a rescue keeps the caller's system prompt", async () => {
  const options = { rescue: true, evidence: EVIDENCE };
  const system = "You work for Depot Ltd.";
  upstream.script({ text: FALSE_DRAFT }, { text: TRUE_DRAFT }, { text: FALSE_DRAFT }, { text: TRUE_DRAFT });
  const model = ai6.wrapLanguageModel({ model: PROVIDERS.chat(), middleware: forAiSdk(deployment, options) });
  await ai6.generateText({ model, system, prompt: QUESTION });
  const middleware = [forLangChain(deployment, options)];
  await createAgent({ model: chatModel(), systemPrompt: system, middleware }).invoke({ messages: QUESTION });
  expect(upstream.requests.map(({ body }) => JSON.stringify(body.messages[0]).includes(system))).toEqual([
    true,
    true,
    true,
    true,
  ]);
});
