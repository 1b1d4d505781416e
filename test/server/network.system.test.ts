// Needs openssl, for a certificate. Every address is on loopback, behind a TLS front for the scripted upstream.
import { execFile, execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { type AddressInfo, connect } from "node:net";
import { join } from "node:path";
import { createServer } from "node:tls";
import { promisify } from "node:util";
import { exportJWK, generateKeyPair, SignJWT } from "jose";
import { expect, onTestFinished, test } from "vitest";
import { BIN, folder } from "../cli/run.js";
import { deploymentFolder, EVIDENCE, SHIPPING, serve, TRUE_DRAFT } from "./serve.js";
import { webProxy } from "./tunnel.js";
import { scriptedUpstream } from "./upstream.js";

const CHAT = { messages: [{ role: "user", content: "How late is Kelby?" }], evidence: EVIDENCE };
const replying = (body: unknown) => ({ raw: { status: 200, body } });

async function behindProxy() {
  const upstream = await scriptedUpstream();
  onTestFinished(upstream.close);
  const [key, cert] = ["key.pem", "cert.pem"].map((name) => join(folder(), name)) as [string, string];
  const request = "req -x509 -newkey rsa:2048 -nodes -subj /CN=test -addext subjectAltName=IP:127.0.0.1";
  execFileSync("openssl", [...request.split(" "), "-keyout", key, "-out", cert], { stdio: "pipe" });
  const front = createServer({ key: readFileSync(key), cert: readFileSync(cert) }, (client) => {
    const far = connect(Number(new URL(upstream.url).port), "127.0.0.1");
    for (const socket of [client, far]) socket.on("error", () => {});
    client.pipe(far).pipe(client);
  });
  await once(front.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void front.close());
  const { port } = front.address() as AddressInfo;
  const proxy = await webProxy(port);
  const address = proxy.url.replace("//", "//ann:secret@");
  const env = { NODE_EXTRA_CA_CERTS: cert, HTTPS_PROXY: address, https_proxy: "", NO_PROXY: "", no_proxy: "" };
  const origin = `https://127.0.0.1:${port}`;
  const start = async (config: object, more = {}) => {
    const server = await serve({ config, env: { ...env, ...more } });
    onTestFinished(server.stop);
    return server;
  };
  const run = (cwd: string, ...args: string[]) =>
    promisify(execFile)(process.execPath, [BIN, ...args], {
      cwd,
      env: { ...process.env, ...env, HF_ENDPOINT: origin },
    });
  return { upstream, proxy, origin, start, run };
}

test.each([
  ["", 1],
  ["127.0.0.1", 0],
])("with NO_PROXY=%s the upstream is reached through %i tunnels", async (NO_PROXY, tunnels) => {
  const { upstream, proxy, origin, start } = await behindProxy();
  const { send } = await start({ server: { proxy: { upstream: `${origin}/v1` } } }, { NO_PROXY });
  upstream.script({ text: TRUE_DRAFT });
  expect((await send("/v1/chat/completions", CHAT)).json.factlatch.outcome).toBe("pass");
  expect(proxy.asked).toMatchObject(Array(tunnels).fill({ credentials: `Basic ${btoa("ann:secret")}` }));
});

test("a model on this machine is never spoken to in clear through a proxy", async () => {
  const { upstream, proxy, start } = await behindProxy();
  const { send } = await start({ server: { proxy: { upstream: upstream.url } } }, { HTTP_PROXY: proxy.url });
  upstream.script({ text: TRUE_DRAFT });
  expect([(await send("/v1/chat/completions", CHAT)).status, proxy.asked]).toEqual([200, []]);
});

test.each([false, true])("OIDC's keys come through the proxy (discovered: %s)", async (discovered) => {
  const { upstream, proxy, origin: issuer, start } = await behindProxy();
  const { publicKey, privateKey } = await generateKeyPair("ES256");
  const jwksUrl = `${issuer}/keys`;
  const keys = replying({ keys: [await exportJWK(publicKey)] });
  upstream.script(...(discovered ? [replying({ issuer, jwks_uri: jwksUrl })] : []), keys);
  const { send } = await start({ server: { oidc: { issuer, audience: "us", ...(!discovered && { jwksUrl }) } } });
  const claims = { iss: issuer, aud: "us", sub: "ann", exp: 4e9 };
  const key = await new SignJWT(claims).setProtectedHeader({ alg: "ES256" }).sign(privateKey);
  expect((await send("/v1/me", undefined, { key })).json.principal.id).toBe("ann");
  expect(proxy.asked).not.toEqual([]);
});

test.each(["openai", "anthropic"])("ask reaches an %s model through the proxy", async (provider) => {
  const { upstream, proxy, origin, run } = await behindProxy();
  const config = { ...SHIPPING.config, model: { provider, name: "m", url: `${origin}/v1` } };
  upstream.script({ calls: [{ name: "shipments", input: {} }] }, { text: TRUE_DRAFT });
  expect((await run(deploymentFolder({ ...SHIPPING, config }), "ask", "How late?")).stdout).toContain(TRUE_DRAFT);
  expect(proxy.asked).not.toEqual([]);
});

test("an embedder's endpoint is reached through the proxy", async () => {
  const { upstream, proxy, origin, run } = await behindProxy();
  const models = { embedder: { name: "m", url: `${origin}/v1` }, reranker: "off", entailment: "off" };
  upstream.script(...Array(3).fill(replying({ data: [{ embedding: [1, 0] }] })));
  await run(deploymentFolder({ config: { models }, files: { "a.txt": "Kelby has 30 vans." } }), "ingest", "a.txt");
  expect(proxy.asked).not.toEqual([]);
});

test("models pull downloads through the proxy", async () => {
  const { upstream, proxy, run } = await behindProxy();
  upstream.script(replying("altered"));
  const cwd = deploymentFolder({ config: { models: { folder: "models" } } });
  await expect(run(cwd, "models", "pull", "reranker")).rejects.toThrow("not the pinned one");
  expect(proxy.asked).toHaveLength(1);
});
