import { renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { CANARY, EVIDENCE, FALSE_DRAFT, type Served, SHIPPING, serve, TRUE_DRAFT } from "./serve.js";
import { latch, scriptedUpstream, type Upstream } from "./upstream.js";

let upstream: Upstream;
let server: Served;
const keys = { live: "", trial: "" };
const QUESTION = "How many late shipments has Kelby?";
const NOTICE = "Please ask at the depot.";
const profiles = {
  live: { shadow: false, policy: { fallback: { notice: NOTICE } }, evidence: { tags: ["facts"] } },
  trial: { policy: { strictness: "strict" } },
};

const start = () =>
  serve({
    ...SHIPPING,
    config: { ...SHIPPING.config, profiles },
    args: ["--shadow", "--rescue", "--upstream", upstream.url],
  });

beforeAll(async () => {
  upstream = await scriptedUpstream();
  server = await start();
  for (const name of ["live", "trial"] as const) keys[name] = server.cli("keys", "create", name, "--profile", name);
});

afterAll(async () => {
  await server.stop();
  upstream.close();
});

const messages = [{ role: "user", content: QUESTION }];
const schema = { type: "object" };
const SYSTEM = "You work for Depot Ltd.";
const REQUESTS = {
  "/v1/chat/completions": {
    model: "m",
    messages: [{ role: "system", content: SYSTEM }, ...messages],
    tools: [{ type: "function", function: { name: "send_email" } }],
  },
  "/v1/responses": {
    model: "m",
    instructions: SYSTEM,
    input: QUESTION,
    tools: [{ type: "function", name: "send_email" }],
  },
  "/v1/messages": {
    model: "m",
    max_tokens: 99,
    system: SYSTEM,
    messages,
    tools: [{ name: "send_email", input_schema: schema }],
  },
};
const CHAT = "/v1/chat/completions";
const chat = { ...REQUESTS[CHAT], evidence: EVIDENCE };
const chunk = (content: string, finish_reason: string | null = null) =>
  `data: ${JSON.stringify({ choices: [{ index: 0, delta: { content }, finish_reason }] })}\n\n`;

/** The record comes after the reply. */
const recordOf = ({ headers }: { headers: Headers }) =>
  vi.waitFor(
    async () => {
      const { status, json } = await server.send(`/v1/answers/${headers.get("x-factlatch-request")}`);
      expect(status).toBe(200);
      return json;
    },
    { timeout: 15_000 },
  );

const post = (to: Served, body: object, signal?: AbortSignal) =>
  fetch(to.url + CHAT, {
    method: "POST",
    body: JSON.stringify(body),
    headers: { "api-key": "test-operator-key" },
    signal,
  });

describe.each(Object.entries(REQUESTS))("%s", (path, request) => {
  const asked = { ...request, evidence: EVIDENCE };

  test.each([
    [TRUE_DRAFT, "pass"],
    [FALSE_DRAFT, "withheld"],
  ])("%s goes through untouched, and is recorded as observed", async (text, wouldBe) => {
    upstream.script({ text });
    const reply = await server.send(path, asked);
    expect(upstream.requests.map(({ body }) => body)).toEqual([request]);
    expect(reply.text).toContain(text);
    expect(reply.text).toContain(CANARY);
    expect(reply.json.factlatch).toBeUndefined();
    expect(reply.headers.get("x-factlatch-outcome")).toBe("observed");
    const record = await recordOf(reply);
    expect(record).toMatchObject({ outcome: "observed", wouldBe, content: { text, question: QUESTION, bindings: [] } });
    expect((await server.send(`/v1/answers/${record.id}/review`)).json).toMatchObject([{ draft: text }]);
  });

  test.each([{ text: TRUE_DRAFT }, { calls: [{ name: "send_email", input: { body: TRUE_DRAFT } }] }])(
    "a stream is passed on byte for byte, and judged whole, or as cut off: %j",
    async (step) => {
      upstream.script(step);
      const { text: events } = await server.send(path, { ...asked, stream: true }, { key: keys.live });
      const broken = events.slice(
        0,
        events.search(/\n\n[^\n]*(?:"finish_reason":"|event: (?:message_delta|response.completed))/) + 2,
      );
      upstream.script({ stream: [events.slice(0, 99), events.slice(99)] }, { stream: [broken, ""] });
      const whole = await server.send(path, { ...asked, stream: true });
      expect(whole.text).toBe(events);
      expect(await recordOf(whole)).toMatchObject({ wouldBe: "pass", content: { text: TRUE_DRAFT } });
      const cut = await recordOf(await server.send(path, { ...asked, stream: true }));
      expect(cut).toMatchObject({ wouldBe: "withheld", findings: [{ class: "model-cut-off" }] });
    },
  );

  test("a rescue keeps the caller's system prompt, and never has the draft", async () => {
    upstream.script({ text: FALSE_DRAFT }, { text: TRUE_DRAFT });
    expect((await server.send(path, asked, { key: keys.live })).text).toContain(TRUE_DRAFT);
    const sent = JSON.stringify(upstream.requests[1]?.body);
    expect(sent).toContain(SYSTEM);
    expect(sent).not.toContain(CANARY);
  });
});

test("a stream's first words arrive before its last are written, and a client that leaves is still recorded", async () => {
  const { until, release } = latch();
  onTestFinished(release);
  upstream.script({ stream: [chunk("Kelby has"), until.then(() => chunk(" 2.", "stop"))] });
  const leaving = new AbortController();
  const response = await post(server, { ...chat, stream: true }, leaving.signal);
  const first = await response.body?.getReader().read();
  expect(new TextDecoder().decode(first?.value)).toBe(chunk("Kelby has"));
  leaving.abort();
  await upstream.requests[0]?.closed;
  expect(await recordOf(response)).toMatchObject({ wouldBe: "withheld", content: { text: "Kelby has" } });
});

test("a request that enforcement would refuse is answered, and recorded as such", async () => {
  upstream.script({ text: TRUE_DRAFT });
  const reply = await server.send(CHAT, { ...chat, web_search_options: {} });
  expect(reply.json.choices[0].message.content).toBe(TRUE_DRAFT);
  expect(await recordOf(reply)).toMatchObject({ wouldBe: "withheld", findings: [{ class: "cannot-gate" }] });
});

test("an upstream's error, and a reply that cannot be read, reach the client as they are", async () => {
  upstream.script({ raw: { status: 429, body: "Slow down." } }, { raw: { status: 200, body: "{not json" } });
  for (const expected of [
    [429, "Slow down."],
    [200, "{not json"],
  ]) {
    const response = await post(server, chat);
    expect([response.status, await response.text()]).toEqual(expected);
  }
  await vi.waitFor(() => expect(server.output.stderr).toContain("UPSTREAM_UNREADABLE"), { timeout: 10_000 });
});

test("/v1/check observes too, and no metric or log calls that a pass or quotes it", async () => {
  const { json, headers } = await server.send(
    "/v1/check",
    { evidence: EVIDENCE, draft: FALSE_DRAFT },
    { key: keys.trial },
  );
  expect(json).toMatchObject({ outcome: "observed", wouldBe: "withheld", text: FALSE_DRAFT });
  expect(json.provenance).toMatchObject({ profile: "trial", strictness: "strict" });
  expect(headers.get("x-factlatch-outcome")).toBe("observed");
  await server.send("/v1/check", { evidence: EVIDENCE, draft: TRUE_DRAFT });
  const { text } = await server.send("/metrics");
  expect(text).toContain('factlatch_answers_total{route="/v1/check",outcome="observed"} 2');
  expect(text).not.toContain('route="/v1/check",outcome="pass"');
  expect(text).toMatch(/factlatch_observed_total\{would_be="withheld"\} [1-9]/);
  expect(server.output.stderr).not.toContain(CANARY);
  expect(server.output.stdout).toContain("unchecked for keys with no profile, trial.");
});

test("the key picks the profile, with its mode, fallback and evidence, and a request cannot", async () => {
  const live = { key: keys.live, headers: { "x-factlatch-profile": "trial" } };
  const check = { evidence: EVIDENCE, draft: FALSE_DRAFT };
  expect((await server.send("/v1/check", check, live)).json).toMatchObject({ outcome: "withheld", text: NOTICE });
  expect((await server.send("/v1/check", { ...check, profile: "trial" }, live)).status).toBe(400);
  expect((await server.send("/v1/check?profile=trial", check, live)).status).toBe(400);
  expect((await server.send(CHAT, { ...chat, shadow: true }, live)).status).toBe(400);

  const system = { role: "system", content: `<facts>${TRUE_DRAFT}</facts>` };
  const tagged = { model: "m", messages: [system, ...messages] };
  upstream.script({ text: TRUE_DRAFT }, { text: TRUE_DRAFT });
  expect((await server.send(CHAT, tagged, live)).json.factlatch.answers).toMatchObject([
    { outcome: "pass", provenance: { profile: "live", sources: [{ id: "facts", from: "tag" }] } },
  ]);
  expect(await recordOf(await server.send(CHAT, tagged))).toMatchObject({ wouldBe: "withheld" });
});

test("each profile's policy is recorded once, and a key needs a profile that exists", async () => {
  const records = server
    .cli("audit", "export")
    .split("\n")
    .map((line) => JSON.parse(line));
  const policies = records
    .filter(({ kind }) => kind === "policy")
    .map(({ policy }) => [policy.profile, policy.settings.shadow]);
  expect(policies).toEqual([
    [undefined, true],
    ["live", false],
    ["trial", true],
  ]);
  expect(() => server.cli("keys", "create", "x", "--profile", "constructor")).toThrow("Its profiles are: live, trial.");
  writeFileSync(join(server.cwd, "other.yaml"), "profiles: { gone: {} }");
  const key = server.cli("keys", "create", "x", "--profile", "gone", "--config", "other.yaml");
  expect((await server.send(CHAT, chat, { key })).status).toBe(403);
});

test("with the store gone, shadow replies still go through, and enforced ones do not", async () => {
  const own = await start();
  onTestFinished(own.stop);
  const [trial, live] = ["trial", "live"].map((name) => own.cli("keys", "create", name, "--profile", name));
  for (const key of [trial, live]) await own.send("/v1/me", undefined, { key });
  renameSync(join(own.cwd, ".factlatch"), join(own.cwd, "moved"));
  // Past the time for which a key is remembered.
  await sleep(1100);
  const long = { ...chat, messages: [{ role: "user", content: "Kelby? ".repeat(5000) }] };
  upstream.script({ text: TRUE_DRAFT }, { text: TRUE_DRAFT }, { text: TRUE_DRAFT });
  for (const body of [chat, long]) expect((await own.send(CHAT, body, { key: trial })).text).toContain(TRUE_DRAFT);
  expect((await own.send(CHAT, chat, { key: live })).status).toBe(503);
  await vi.waitFor(() => expect(own.output.stderr).toContain("after the response"), { timeout: 10_000 });
});

test("a server that is stopped first records the replies that it has passed on", async () => {
  const own = await start();
  onTestFinished(own.stop);
  upstream.script({ text: `${TRUE_DRAFT} `.repeat(500) });
  await own.send(CHAT, chat);
  own.child.kill();
  await own.exited;
  expect(JSON.parse(own.cli("audit", "list", "--json")).answers).toMatchObject([{ outcome: "observed" }]);
});
