import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import Sqlite from "better-sqlite3";
import { exportJWK, generateKeyPair, SignJWT } from "jose";
import { expect, onTestFinished, test, vi } from "vitest";
import { factlatch, folder } from "../cli/run.js";
import { CANARY, EVIDENCE, FALSE_DRAFT, serve, TRUE_DRAFT } from "./serve.js";
import { latch, scriptedUpstream } from "./upstream.js";

const CHECK = { evidence: EVIDENCE, draft: TRUE_DRAFT };
const CHAT = { messages: [{ role: "user", content: "How late is Kelby?" }], evidence: EVIDENCE };
const soon = <T>(expectation: () => T) => vi.waitFor(expectation, 60_000);

async function start(server: object, options: Parameters<typeof serve>[0] = {}) {
  const upstream = await scriptedUpstream();
  onTestFinished(upstream.close);
  const served = await serve({ ...options, config: { server }, args: ["--upstream", upstream.url] });
  onTestFinished(served.stop);
  return { ...served, upstream };
}

test("limits on size, concurrency and rate refuse at once, and the probes still answer", async () => {
  const { send, upstream, cli } = await start({
    limits: { bodyMegabytes: 0.01, concurrentRequests: 2, requestsPerMinute: 8 },
  });
  const large = JSON.stringify({ ...CHECK, question: "?".repeat(20_000) });
  expect((await send("/v1/check", large)).status).toBe(413);
  const undeclared = { method: "POST", body: new Blob([large]).stream(), duplex: "half" } as const;
  expect((await send("/v1/messages", undefined, undeclared)).json.error.type).toBe("request_too_large");

  const { until, release } = latch();
  upstream.script({ text: TRUE_DRAFT, until }, { text: TRUE_DRAFT, until });
  const held = [send("/v1/chat/completions", CHAT), send("/v1/chat/completions", CHAT)];
  await soon(() => expect(upstream.requests).toHaveLength(2));
  const busy = await send("/v1/check", CHECK);
  expect([busy.status, busy.json.error.code, busy.headers.get("retry-after")]).toEqual([429, "TOO_BUSY", "1"]);
  for (const path of ["/healthz", "/readyz", "/metrics"]) expect((await send(path)).status).toBe(200);
  release();
  expect((await Promise.all(held)).map(({ status }) => status)).toEqual([200, 200]);

  const codes = [];
  for (let sent = 0; sent < 20; sent++) codes.push((await send("/v1/me")).json.error?.code);
  expect(new Set(codes)).toEqual(new Set([undefined, "RATE_LIMITED"]));
  expect((await send("/v1/me", undefined, { key: cli("keys", "create", "another") })).status).toBe(200);
});

test("on SIGTERM it finishes what it has begun, takes nothing new and exits 0", async () => {
  const { send, upstream, child, exited, output } = await start({ keepAliveSeconds: 0.01, drainSeconds: 100 });
  const { until, release } = latch();
  upstream.script(...Array(3).fill({ text: TRUE_DRAFT, until }));
  const large = { ...CHAT, stream: true, user: "a".repeat(100_000) };
  const held = [CHAT, { ...CHAT, stream: true }, large].map((body) => send("/v1/chat/completions", body));
  await soon(() => expect(upstream.requests).toHaveLength(3));
  child.kill("SIGTERM");
  await soon(() => expect(output.stderr).toContain("draining"));
  await expect(send("/readyz")).rejects.toThrow();
  release();
  for (const { text } of await Promise.all(held)) expect(text).toContain(TRUE_DRAFT);
  expect(await exited).toBe(0);
});

test("an upstream that never answers is a 504, and one that is down a 502", async () => {
  const { send, upstream } = await start({ proxy: { timeoutSeconds: 0.5 } });
  upstream.script({ until: latch().until });
  expect((await send("/v1/chat/completions", CHAT)).status).toBe(504);
  upstream.close();
  await soon(async () => expect((await send("/v1/chat/completions", CHAT)).status).toBe(502));
});

test("no answer without a record: if the write fails, even a true answer stays in", async () => {
  const { send, upstream, cwd } = await start({});
  const database = new Sqlite(join(cwd, ".factlatch", "factlatch.db"));
  database.exec("create trigger full before insert on audit_records begin select raise(abort, 'full'); end").close();
  const asked = (path: string) => (path === "responses" ? { input: CHAT.messages, evidence: EVIDENCE } : CHAT);
  const proxied = ["chat/completions", "responses", "messages"].flatMap((path) =>
    [false, true].map((stream) => [`/v1/${path}`, { ...asked(path), stream }] as const),
  );
  for (const [path, body] of [["/v1/check", CHECK] as const, ...proxied]) {
    upstream.script({ text: TRUE_DRAFT });
    const { status, text } = await send(path, body);
    expect([status, text.includes("Kelby")], path).toEqual([503, false]);
  }
});

test("an OIDC token gives a principal, roles and attributes, if it is for this server", async () => {
  const [ours, theirs] = await Promise.all([generateKeyPair("ES256"), generateKeyPair("ES256")]);
  const keys = [await exportJWK(ours.publicKey)];
  const provider = createServer((request, response) =>
    response.end(JSON.stringify(request.url === "/keys" ? { keys } : { issuer, jwks_uri: `${issuer}/keys` })),
  );
  await once(provider.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void provider.close());
  const issuer = `http://127.0.0.1:${(provider.address() as AddressInfo).port}`;
  const { send } = await start({
    oidc: { issuer, audience: "factlatch", rolesClaim: "realm.roles", attributeClaims: ["region"] },
  });
  const good = { iss: issuer, aud: "factlatch", sub: "ann", exp: 4e9, realm: { roles: ["caller"] }, region: "north" };
  const me = async (claims: object, { privateKey } = ours) =>
    send("/v1/me", undefined, {
      key: await new SignJWT({ ...good, ...claims }).setProtectedHeader({ alg: "ES256" }).sign(privateKey),
    });

  expect((await me({})).json.principal).toEqual({ id: "ann", roles: ["caller"], attributes: { region: "north" } });
  expect((await me({ realm: undefined })).json.may).toEqual([]);
  for (const claims of [
    { aud: "other" },
    { iss: `${issuer}/other` },
    { exp: 1000 },
    { exp: undefined },
    { sub: undefined },
  ]) {
    expect((await me(claims)).status).toBe(401);
  }
  expect((await me({}, theirs)).status).toBe(401);
});

test("a span joins the client's trace, and holds no text", async () => {
  const { send, output } = await start({}, { nodeArgs: ["--import", new URL("tracing.mjs", import.meta.url).href] });
  const traceId = "0af7651916cd43dd8448eb211c80319c";
  const headers = { traceparent: `00-${traceId}-b7ad6b7169203331-01` };
  await send("/v1/check", { ...CHECK, draft: FALSE_DRAFT, id: CANARY }, { headers });
  const span = await soon(() => JSON.parse(/^span (.*)\n/m.exec(output.stdout)?.[1] ?? ""));
  expect(span).toMatchObject({ name: "POST /v1/check", traceId, events: [{ attributes: { outcome: "withheld" } }] });
  expect(output.stdout).not.toMatch(new RegExp(`${CANARY}|Kelby`));
});

test("with no key it listens on loopback, stays shut and prints a key for the run", async () => {
  const { send, output, url } = await start({}, { env: { FACTLATCH_API_KEY: "" } });
  expect(url).toMatch(/^http:\/\/127\.0\.0\.1:/);
  expect((await send("/v1/check", CHECK, { key: "" })).status).toBe(401);
  const [key] = await soon(() => /fl_[\w-]{43}/.exec(output.stdout) ?? expect.unreachable());
  expect((await send("/v1/check", CHECK, { key })).status).toBe(200);
  const taken = factlatch(["serve", "--port", new URL(url).port], { cwd: folder() });
  expect(taken).toMatchObject({ status: 2, stderr: expect.stringContaining("EADDRINUSE") });
});

test.each([
  [["--host", "0.0.0.0"], /keys create/],
  [["--port", "eighty"], /port/],
  [["--upstream", "localhost:11434"], /upstream/],
])("serve %j does not start, and says why", (args, reason) => {
  expect(factlatch(["serve", ...args], { cwd: folder() })).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(reason),
  });
});
