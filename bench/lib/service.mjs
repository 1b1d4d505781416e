// What the HTTP and proxy benchmarks share: real server processes, a plain client and a scripted model.
import { fork, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, openSync, rmSync, writeFileSync } from "node:fs";
import { request } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { tableRequest } from "./inputs.mjs";

export const CHECKOUT = fileURLToPath(new URL("../../", import.meta.url));
export const HEADERS = { authorization: "Bearer bench", "content-type": "application/json" };

/** Three true sentences on a table of ten rows. */
export const TYPICAL = { question: "Which customers have open orders?", ...tableRequest(10, 3) };

const [{ columns, rows }] = TYPICAL.evidence;
const names = columns.map((column) => (column.unit ? `${column.name}_usd` : column));
export const TOOL_RESULT = JSON.stringify(
  rows.map((row) => Object.fromEntries(names.map((name, at) => [name, row[at]]))),
);

export const CHAT = {
  model: "scripted",
  messages: [
    { role: "user", content: TYPICAL.question },
    { role: "assistant", tool_calls: [{ id: "a", type: "function", function: { name: "accounts", arguments: "{}" } }] },
    { role: "tool", tool_call_id: "a", content: TOOL_RESULT },
  ],
};

/** Posts if there is a body, and gets if not. */
export async function send(url, body) {
  const began = performance.now();
  const sent = request(url, { method: body === undefined ? "GET" : "POST", headers: HEADERS }).end(body);
  const [response] = await once(sent, "response");
  const received = await text(response);
  if (response.statusCode !== 200) throw new Error(`${url} answered ${response.statusCode}: ${received}`);
  return { text: received, outcome: response.headers["x-factlatch-outcome"], ms: performance.now() - began };
}

export const percentile = (values, share) => values.toSorted((a, b) => a - b)[Math.ceil(values.length * share) - 1];

/** `factlatch serve` with its defaults: durable commits, and a log line a request, written to a file. */
export async function serve(config = {}, env = {}, checkout = CHECKOUT) {
  const cwd = mkdtempSync(join(tmpdir(), "factlatch-bench-"));
  writeFileSync(join(cwd, "factlatch.yaml"), JSON.stringify(config));
  const child = spawn(process.execPath, [join(checkout, "bin/factlatch.js"), "serve", "--port", "0"], {
    cwd,
    env: { ...process.env, FACTLATCH_API_KEY: "bench", ...env },
    stdio: ["ignore", "pipe", openSync(join(cwd, "log"), "w")],
  });
  const exited = once(child, "exit");
  const [url] = /http:\S+/.exec(await once(child.stdout, "data"));
  return {
    url,
    async metric(name) {
      return Number(new RegExp(`^${name} (.*)`, "m").exec((await send(`${url}/metrics`)).text)[1]);
    },
    async stop(signal) {
      child.kill(signal);
      await exited;
      rmSync(cwd, { recursive: true, force: true });
    },
  };
}

/** In a process of its own, so that it takes no time from the client that measures. */
export async function scriptedModel() {
  const child = fork(fileURLToPath(new URL("scripted-model.mjs", import.meta.url)));
  const [url] = await once(child, "message");
  return { url, stop: () => child.kill() };
}
