import { execFile } from "node:child_process";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { expect, onTestFinished, test } from "vitest";
import { CANARY, FALSE_DRAFT, KEY, ROWS, serve, TRUE_DRAFT } from "./serve.js";
import { webProxy } from "./tunnel.js";
import { scriptedUpstream } from "./upstream.js";

const SCRIPT = fileURLToPath(new URL("python_clients.py", import.meta.url));
/** Three protocols, streaming and not. */
const WAYS = 6;

const EXAMPLES = fileURLToPath(new URL("../../examples/python/", import.meta.url));
const FETCH = { calls: [{ name: "shipments", input: {} }] };
const QUIET = { OPENAI_AGENTS_DISABLE_TRACING: "1", LANGSMITH_TRACING: "false", LANGCHAIN_TRACING_V2: "false" };

/** Runs a script against the proxy. Whatever else it tried to reach would be refused, and fail the test. */
async function setUp(base = "v1") {
  const python = process.env.FACTLATCH_TEST_PYTHON_CLIENTS;
  if (!python) throw new Error("Source .ci/setup/server.sh first.");
  const upstream = await scriptedUpstream();
  onTestFinished(upstream.close);
  const server = await serve({ args: ["--upstream", upstream.url.replace(/v1$/, base)] });
  onTestFinished(server.stop);
  const outside = await webProxy();
  const fence = { https_proxy: outside.url, http_proxy: outside.url, no_proxy: "127.0.0.1" };
  const env = { ...QUIET, ...fence, FACTLATCH_URL: server.url, FACTLATCH_API_KEY: KEY, MODEL: "scripted" };
  async function run(...args: string[]) {
    const { stdout } = await promisify(execFile)(python as string, ["-B", ...args], { env });
    expect(outside.asked).toEqual([]);
    return stdout;
  }
  return { upstream, server, run };
}

test.each([
  ["with_openai.py", "v1", "/v1/chat/completions"],
  ["with_azure_openai.py", "openai", "/openai/deployments/scripted/chat/completions?api-version=2024-10-21"],
  ["with_anthropic.py", "v1", "/v1/messages"],
  ["with_openai_agents.py", "v1", "/v1/responses"],
  ["with_langchain.py", "v1", "/v1/chat/completions"],
])("the example %s shows a true reply and not a false one", async (name, base, path) => {
  const { upstream, server, run } = await setUp(base);
  upstream.script(FETCH, { text: TRUE_DRAFT }, FETCH, { text: FALSE_DRAFT });
  const shown = (await run(EXAMPLES + name)).trim().split("\n");
  expect(shown).toEqual([TRUE_DRAFT, expect.stringContaining("withheld")]);
  expect(upstream.requests.map((request) => request.path)).toEqual(Array(4).fill(path));
  expect(JSON.stringify(upstream.requests[3]?.body)).toContain(TRUE_DRAFT);
  expect((await server.send("/v1/answers")).json.answers).toMatchObject([{ outcome: "withheld" }, { outcome: "pass" }]);
});

test.each([
  ["true", TRUE_DRAFT, TRUE_DRAFT],
  ["false", FALSE_DRAFT, expect.stringMatching(/^The answer was withheld.+$/)],
])("the Python clients run a tool loop that ends in a %s draft", async (_kind, text, shown) => {
  const { upstream, server, run } = await setUp();
  upstream.script(...Array(WAYS).fill([FETCH, { text }]).flat());

  const stdout = await run(SCRIPT, server.url, KEY, JSON.stringify(ROWS));
  const { texts, received } = JSON.parse(stdout);
  expect(texts).toEqual(Array(WAYS).fill(shown));
  expect(received).toHaveLength(2 * WAYS);
  expect(received.join()).not.toContain(CANARY);
});
