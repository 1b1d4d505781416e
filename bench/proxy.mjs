// node bench/proxy.mjs [--requests 2000]
// What the proxy adds to a model that answers at once. Each request goes straight to the model and then through the
// proxy, one at a time, so every proxied one waits for a durable commit of its own.
import { closeSync, fsyncSync, openSync, rmSync, writeSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { printMachine, printTable } from "./lib/markdown.mjs";
import { CHAT, percentile, scriptedModel, send, serve, TOOL_RESULT } from "./lib/service.mjs";

const requests = Number(parseArgs({ options: { requests: { type: "string", default: "2000" } } }).values.requests);
const [question] = CHAT.messages;
const BODIES = {
  "/chat/completions": CHAT,
  "/responses": {
    input: [
      question,
      { type: "function_call", call_id: "a", name: "accounts", arguments: "{}" },
      { type: "function_call_output", call_id: "a", output: TOOL_RESULT },
    ],
  },
  "/messages": {
    messages: [
      question,
      { role: "assistant", content: [{ type: "tool_use", id: "a", name: "accounts", input: {} }] },
      { role: "user", content: [{ type: "tool_result", tool_use_id: "a", content: TOOL_RESULT }] },
    ],
  },
};

const spread = (times) => [0.5, 0.99].map((share) => percentile(times, share).toFixed(2));

function flushTimes() {
  const path = join(tmpdir(), `factlatch-flush-${process.pid}`);
  const file = openSync(path, "w");
  const times = Array.from({ length: 500 }, () => {
    const began = performance.now();
    writeSync(file, Buffer.alloc(4096));
    fsyncSync(file);
    return performance.now() - began;
  });
  closeSync(file);
  rmSync(path);
  return times;
}

const model = await scriptedModel();
const server = await serve({ server: { proxy: { upstream: model.url } } });

async function measure(path, stream, count) {
  const body = JSON.stringify({ ...BODIES[path], stream });
  const [direct, added, outcomes] = [[], [], new Set()];
  for (let sent = 0; sent < count; sent++) {
    const straight = await send(model.url + path, body);
    const proxied = await send(`${server.url}/v1${path}`, body);
    direct.push(straight.ms);
    added.push(proxied.ms - straight.ms);
    outcomes.add(proxied.outcome);
  }
  return [path, stream ? "yes" : "no", [...outcomes].join(), ...spread(direct), ...spread(added)];
}

try {
  const ways = Object.keys(BODIES).flatMap((path) => [false, true].map((stream) => [path, stream]));
  for (const way of ways) await measure(...way, 500);
  const rows = [];
  for (const way of ways) rows.push(await measure(...way, requests));
  const header = ["Endpoint", "Stream", "Outcome", "Direct p50", "Direct p99", "Added p50", "Added p99"];
  printTable(`Milliseconds, over ${requests} pairs each`, header, rows);
  console.log(`A bare write and flush of this disk, at p50 and p99: ${spread(flushTimes()).join(" and ")} ms.`);
  printMachine();
} finally {
  await server.stop();
  model.stop();
}
