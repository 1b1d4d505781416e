import { cpSync, renameSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { CANARY, EVIDENCE, FALSE_DRAFT, type Served, SHIPPING, serve, TRUE_DRAFT } from "./serve.js";
import { type Step, scriptedUpstream, type Upstream } from "./upstream.js";

let upstream: Upstream;
let server: Served;

const LONG = `${TRUE_DRAFT}\n\n`.repeat(2000);
const CHAT = { messages: [{ role: "user", content: "How late is Kelby?" }], evidence: EVIDENCE };

beforeAll(async () => {
  upstream = await scriptedUpstream();
  server = await serve({
    ...SHIPPING,
    config: { ...SHIPPING.config, model: { name: "scripted", url: upstream.url }, server: { keepAliveSeconds: 0.001 } },
    args: ["--upstream", upstream.url],
    nodeArgs: ["--import", new URL("main-thread.mjs", import.meta.url).href],
  });
});

afterAll(async () => {
  await server.stop();
  upstream.close();
});

test.each<[string, object, Step[]]>([
  ["/v1/check", { evidence: EVIDENCE, draft: TRUE_DRAFT }, []],
  ["/v1/check", { evidence: EVIDENCE, draft: LONG }, []],
  ["/v1/chat/completions", CHAT, [{ text: LONG }]],
  ["/v1/chat/completions", { ...CHAT, stream: true }, [{ text: LONG }]],
  ["/v1/ask", { question: "How late is Kelby?" }, [{ calls: [{ name: "shipments", input: {} }] }, { text: LONG }]],
])("case %#: the main thread never reads a draft of %s", async (path, body, steps) => {
  upstream.script(...steps);
  expect((await server.send(path, body)).text).toContain('"outcome":"pass"');
  expect(upstream.requests).toHaveLength(steps.length);
  expect(server.output.stdout).not.toContain("The main thread");
});

test("checks that arrive in a crowd all join one sound chain", async () => {
  const size = async () => (await server.send("/v1/audit/status")).json.size;
  const before = await size();
  const client = async () => {
    const outcomes = [];
    for (const draft of Array(15).fill([TRUE_DRAFT, FALSE_DRAFT]).flat()) {
      outcomes.push((await server.send("/v1/check", { evidence: EVIDENCE, draft })).json.outcome);
    }
    expect(outcomes).toEqual(Array(15).fill(["pass", "withheld"]).flat());
  };
  await Promise.all(Array.from({ length: 64 }, client));
  expect((await size()) - before).toBe(64 * 30);
  expect((await server.send("/v1/audit/verify", {})).json.ok).toBe(true);
});

test("no thread answers from a data folder that has been replaced, not even a new one", async () => {
  const { send, cwd, stop } = await serve();
  onTestFinished(stop);
  renameSync(join(cwd, ".factlatch"), join(cwd, "moved"));
  cpSync(join(cwd, "moved"), join(cwd, ".factlatch"), { recursive: true });
  for (const draft of [TRUE_DRAFT, LONG])
    expect((await send("/v1/check", { evidence: EVIDENCE, draft })).status).toBe(503);
  expect((await send("/readyz")).status).toBe(503);
});

test("a long error that comes after its stream has opened is still an event", async () => {
  const until = new Promise((resolve) => setTimeout(resolve, 100));
  upstream.script({ raw: { status: 500, body: FALSE_DRAFT.repeat(1000) }, until });
  const { text } = await server.send("/v1/chat/completions", { ...CHAT, stream: true });
  expect(text).toMatch(/^data: \{"error":.*HTTP 500/m);
  expect(text).not.toContain(CANARY);
});
