import { afterAll, beforeAll, expect, test } from "vitest";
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

test("a long error that comes after its stream has opened is still an event", async () => {
  const until = new Promise((resolve) => setTimeout(resolve, 100));
  upstream.script({ raw: { status: 500, body: FALSE_DRAFT.repeat(1000) }, until });
  const { text } = await server.send("/v1/chat/completions", { ...CHAT, stream: true });
  expect(text).toMatch(/^data: \{"error":.*HTTP 500/m);
  expect(text).not.toContain(CANARY);
});
