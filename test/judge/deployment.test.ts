import { execFile } from "node:child_process";
import { generateText, wrapLanguageModel } from "ai";
import { describe, expect, onTestFinished, test } from "vitest";
import { parse } from "yaml";
import { factlatchMiddleware } from "../../src/adapters/ai-sdk.js";
import { renderReport, replayReceipt } from "../../src/turn/index.js";
import { BIN, factlatch, folder } from "../cli/run.js";
import { PAYMENTS } from "../server/payments.js";
import { EVIDENCE, serve } from "../server/serve.js";
import { bytesIn, CANARY, call, chainOf, deploy, modelServer, says, scripted } from "../turn/support.js";

const PROVED = "Kelby has 2 late shipments.";
const UNTRACED = "Kelby is juggling 2 late shipments.";
const placing = (...at) => JSON.stringify({ unsupported: [], places: [{ point: 1, at }] });
const AGREES = placing("r1.late_shipments");
const STRIKES = '{"unsupported":[1],"places":[]}';
const request = { evidence: EVIDENCE, draft: UNTRACED };

const judged = (judge, settings = {}) => deploy({ judge: { vouch: true }, ...settings }, {}, { judge });

test("a vouched answer is recorded with its model, and replays with none, from the vault or from its receipt", async () => {
  const judge = scripted(AGREES);
  const deployment = await judged(judge);
  const answer = await deployment.check(request);
  expect(answer).toMatchObject({ outcome: "vouched", text: UNTRACED, provenance: { judge: { model: "scripted" } } });
  const { id } = answer.receipt;
  expect(await deployment.audit.replay(id)).toMatchObject({ result: "same" });
  expect(replayReceipt(JSON.parse(JSON.stringify(await deployment.audit.receipt(id))))).toMatchObject({
    result: "same",
  });
  expect(judge.calls).toHaveLength(1);
  const report = renderReport(await deployment.audit.receipt(id));
  expect(report.match(/On the judge.{1,6}s word/g)).toHaveLength(1);
  expect(report).toContain("model: scripted");
  const chain = await chainOf(deployment);
  expect(chain).toContain('"judge":{"calculate":false,"model":"scripted","strike":true,"vouch":true}');
  expect(chain).not.toMatch(/juggling|r1\./);
});

test("a worked-out total replays too", async () => {
  const places = [
    { point: 1, at: ["sum", "r1.late_shipments", "r2.late_shipments"] },
    { point: 2, at: ["t1"] },
  ];
  const judge = scripted(JSON.stringify({ unsupported: [], places }));
  const deployment = await judged(judge, { judge: { vouch: true, calculate: true } });
  const { outcome, receipt } = await deployment.check({ ...request, draft: "There are 7 late shipments in total." });
  expect([outcome, (await deployment.audit.replay(receipt.id)).result]).toEqual(["vouched", "same"]);
});

test("`learn` reads vouched answers with no review log, and its glossary then spares the judge", async () => {
  const judge = scripted(
    JSON.stringify({ unsupported: [], places: [1, 2, 3].map((point) => ({ point, at: ["r1"] })) }),
  );
  const settings = { judge: { strike: false, vouch: true } };
  const before = await judged(judge, settings);
  const outcomesIn = (deployment) => Promise.all(PAYMENTS.map(async (one) => (await deployment.check(one)).outcome));
  expect(await outcomesIn(before)).toEqual(["vouched", "vouched", "vouched"]);
  const cwd = folder({});
  const glossary = parse(factlatch(["learn", "--data", before.config.data], { cwd }).stdout);
  expect(await outcomesIn(await judged(judge, { ...settings, policy: { glossary } }))).toEqual([
    "pass",
    "pass",
    "pass",
  ]);
  expect(judge.calls).toHaveLength(PAYMENTS.length);
});

test("a judge given in code may only strike", async () => {
  const deployment = await deploy({}, {}, { judge: scripted(AGREES) });
  expect((await deployment.check(request)).outcome).toBe("withheld");
});

test.each([
  ["strikes", STRIKES, "judge-struck"],
  ["makes up a place", placing(`${CANARY} says so`), "judge-unverified"],
])("law 9, a judge's words go nowhere: when it %s, the rescue learns the class alone", async (_name, reply, name) => {
  const deployment = await judged(scripted(reply), { audit: { reviewLog: true } });
  const prompts = [];
  const rescue = async (prompt) => {
    prompts.push(prompt);
    return UNTRACED;
  };
  const answer = await deployment.check(request, { rescue });
  expect(answer.findings).toContainEqual(expect.objectContaining({ class: name, enforced: true }));
  expect(prompts).toHaveLength(1);
  const kept = [answer, prompts, await deployment.audit.review(answer.receipt.id), await chainOf(deployment)];
  expect(JSON.stringify(kept) + bytesIn(deployment.config.data)).not.toContain(CANARY);
  expect(await deployment.audit.replay(answer.receipt.id)).toMatchObject({ result: "same" });
});

test("`ask`, outbound tools and middleware all hear the judge", async () => {
  const deployment = await judged(scripted(AGREES), { outbound: { send: { gated: ["body"] } } });
  const asked = await deployment.ask("Who is late?", { model: scripted(call("carriers"), UNTRACED) });
  expect(asked).toMatchObject({ outcome: "vouched", text: UNTRACED });
  const sent = await deployment.checkOutbound({ tool: "send", arguments: { body: UNTRACED }, evidence: EVIDENCE });
  expect(sent).toMatchObject({ allowed: true, answers: [{ outcome: "vouched" }] });

  const usage = { inputTokens: {}, outputTokens: {} };
  const content = [{ type: "text", text: UNTRACED }];
  const doGenerate = async () => ({ content, finishReason: { unified: "stop" }, usage, warnings: [] });
  const writer = { specificationVersion: "v3", provider: "test", modelId: "writer", supportedUrls: {}, doGenerate };
  const named = { toolCallId: "c1", toolName: "shipments" };
  const output = { type: "json", value: [{ name: "Kelby", late_shipments: 2 }] };
  const { text } = await generateText({
    model: wrapLanguageModel({ model: writer, middleware: factlatchMiddleware(await judged(scripted(placing("r2")))) }),
    messages: [
      { role: "user", content: "Who is late?" },
      { role: "assistant", content: [{ type: "tool-call", ...named, input: {} }] },
      { role: "tool", content: [{ type: "tool-result", ...named, output }] },
    ],
  });
  expect(text).toBe(UNTRACED);
});

describe("a judge's server", () => {
  test("is asked in OpenAI's protocol for a reply of one shape, and its tokens are recorded", async () => {
    const { body } = says(AGREES);
    const { url, requests } = await modelServer({
      body: { ...body, usage: { prompt_tokens: 600, completion_tokens: 20 } },
    });
    const deployment = await deploy({ judge: { name: "j", url, vouch: true } });
    const { provenance } = await deployment.check(request);
    expect(provenance.judge).toEqual({
      model: "j",
      inputTokens: 600,
      outputTokens: 20,
      milliseconds: expect.any(Number),
    });
    expect(requests).toMatchObject([{ body: { model: "j", response_format: { type: "json_schema" } } }]);
  });

  test("is asked in Anthropic's, with the instructions marked for its cache", async () => {
    const content = [{ type: "text", text: AGREES }];
    const usage = { input_tokens: 600, output_tokens: 20 };
    const { url, requests } = await modelServer({ body: { type: "message", content, stop_reason: "end_turn", usage } });
    const deployment = await deploy({ judge: { provider: "anthropic", name: "claude-sonnet-4-5", url, vouch: true } });
    expect((await deployment.check(request)).outcome).toBe("vouched");
    expect(requests[0].body.system).toMatchObject([{ cache_control: { type: "ephemeral" } }]);
  });

  test.each([
    ["hangs", { hang: true }, "took over 0.2 seconds"],
    ["fails", { status: 400, body: { error: { message: CANARY } } }, "HTTP 400"],
    ["chats", says(`${CANARY}, it is fine.`), "did not fit the schema"],
    ["is cut off", says(AGREES, "length"), "cut off"],
  ])("that %s withholds a proved answer, and there is no rescue", async (_name, reply, cause) => {
    const { url } = await modelServer(reply);
    const deployment = await deploy({ judge: { name: "j", url, timeoutSeconds: reply.hang ? 0.2 : 60 } });
    const answer = await deployment.check({ ...request, draft: PROVED }, { rescue: () => expect.unreachable() });
    expect(answer).toMatchObject({ outcome: "withheld", findings: [{ class: "judge-error" }] });
    expect(answer.error).toContain(cause);
    expect(JSON.stringify(answer)).not.toContain(CANARY);
  });

  test("has no more calls at once than its concurrency", async () => {
    const inner = scripted(AGREES);
    let [open, most] = [0, 0];
    const doGenerate = async (options) => {
      most = Math.max(most, ++open);
      await new Promise((resolve) => setTimeout(resolve, 10));
      open--;
      return inner.doGenerate(options);
    };
    const deployment = await judged({ modelId: "j", doGenerate }, { judge: { vouch: true, concurrency: 2 } });
    const answers = await Promise.all(Array.from({ length: 5 }, () => deployment.check(request)));
    expect([most, answers.filter(({ outcome }) => outcome === "vouched").length]).toEqual([2, 5]);
  });
});

test.each([
  [{}, "needs a model's name"],
  [{ name: "j", calculate: true }, "needs vouch"],
  [{ name: "j", strike: false }, "never called"],
])("the settings %j are refused", (judge, message) => expect(deploy({ judge })).rejects.toThrow(message));

describe("the command line", () => {
  const lines = (...cases) => cases.map((one) => JSON.stringify(one)).join("\n");
  const FILES = {
    "late.csv": "name,late_shipments\nKelby,2\nTern,5\n",
    "draft.md": UNTRACED,
    "cases.jsonl": lines(
      { ...request, label: { expect: "pass" } },
      { ...request, draft: UNTRACED.replace("2", "77"), label: { expect: "withhold", hard: true } },
    ),
  };
  const CHECK = ["check", "--evidence", "late.csv", "--draft", "draft.md"];
  // The judge's server is in this process, so it must not block.
  const run = (args) =>
    new Promise((resolve) =>
      execFile(process.execPath, [BIN, ...args], { cwd: folder(FILES) }, (error, stdout, stderr) =>
        resolve({ status: error?.code ?? 0, output: stdout + stderr }),
      ),
    );
  const flags = async (reply) => ["--judge", "j", "--judge-url", (await modelServer(reply)).url];

  test.each([[[]], [["--data", "data"]]])("`check %j` shows which words rest on the judge", async (more) => {
    const { status, output } = await run([...CHECK, ...more, "--explain", ...(await flags(says(AGREES)))]);
    expect(status).toBe(0);
    expect(output).toMatch(/^VOUCHED\n.*On the word of j\n {2}"juggling" +← +late, row 1, late_shipments/s);
    expect(output).not.toContain("Refused");
  });

  test("`eval` counts vouched drafts and calls, and stops if the judge fails", async () => {
    const { output } = await run(["eval", "cases.jsonl", ...(await flags(says(AGREES)))]);
    expect(output).toContain("vouched for 1 true and 0 false drafts, which count as passed. Calls: 1.");
    const failed = await run(["eval", "cases.jsonl", ...(await flags(says("Fine.")))]);
    expect(failed).toMatchObject({ status: 2, output: expect.stringContaining("The judge failed") });
  });

  test("a judge needs an address", async () => {
    expect(await run([...CHECK, "--judge", "j"])).toMatchObject({
      status: 2,
      output: expect.stringContaining("--judge-url"),
    });
  });

  test("`serve` vouches in the API and in the proxy", async () => {
    const upstream = await modelServer(says(UNTRACED));
    const server = await serve({ args: ["--upstream", upstream.url, ...(await flags(says(placing("r1"))))] });
    onTestFinished(() => server.stop());
    const { json } = await server.send("/v1/check", request);
    expect(json).toMatchObject({ outcome: "vouched", provenance: { judge: { model: "j" } } });
    expect(json.bindings).toContainEqual(expect.objectContaining({ vouched: true }));
    const tool_calls = [{ id: "c1", type: "function", function: { name: "shipments", arguments: "{}" } }];
    const messages = [
      { role: "user", content: "Who is late?" },
      { role: "assistant", tool_calls },
      { role: "tool", tool_call_id: "c1", content: '{"name":"Kelby","late_shipments":2}' },
    ];
    const proxied = await server.send("/v1/chat/completions", { model: "m", messages });
    expect(proxied.json.choices[0].message.content).toBe(UNTRACED);
    expect(proxied.headers.get("x-factlatch-outcome")).toBe("vouched");
    expect((await server.send("/metrics")).text).toMatch(/answers_total\{.*outcome="vouched".*\} 1/);
    expect((await server.send("/v1/trends")).json.total).toMatchObject({ answers: 2, vouched: 2, pass: 0 });
  });
});
