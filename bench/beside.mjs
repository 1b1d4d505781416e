// node bench/beside.mjs [OTHER]   this checkout's service beside another built checkout's, in interleaved rounds
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import autocannon from "autocannon";
import { tableRequest } from "./lib/inputs.mjs";
import { printMachine, printTable } from "./lib/markdown.mjs";
import { CHAT, CHECKOUT, HEADERS, percentile, scriptedModel, send, serve, TYPICAL } from "./lib/service.mjs";

const ROUNDS = 5;
const [check, chat] = [TYPICAL, CHAT].map((body) => JSON.stringify(body));
const median = (values) => percentile(values, 0.5);

/** Gives what `work` gives, and the server's processor time for each of its `count` requests, in µs. */
async function costOf(server, count, work) {
  const before = await server.metric("process_cpu_seconds_total");
  const result = await work();
  return [result, (((await server.metric("process_cpu_seconds_total")) - before) * 1e6) / count];
}

async function checksASecond({ url }, amount) {
  const settings = { method: "POST", body: check, headers: HEADERS, connections: 128, sampleInt: 10 };
  const run = await autocannon({ url: `${url}/v1/check`, amount, ...settings });
  if (run["2xx"] !== amount) throw new Error("A check failed.");
  return amount / run.duration;
}

async function addedByProxy({ url }, count) {
  const added = [];
  while (added.length < count) {
    const straight = await send(`${model.url}/chat/completions`, chat);
    const proxied = await send(`${url}/v1/chat/completions`, chat);
    if (proxied.outcome !== "pass") throw new Error("The true draft did not pass.");
    added.push((proxied.ms - straight.ms) * 1000);
  }
  return median(added);
}

async function timeOf(checker, count) {
  const times = [];
  while (times.length < count) {
    const request = JSON.parse(check);
    const began = performance.now();
    await checker.check(request);
    times.push((performance.now() - began) * 1000);
  }
  return median(times);
}

/** A draft that is a table of 200 rows and 31 columns, in a request of under 32 KB. */
function wideTable() {
  const line = (cell) => `|${Array.from({ length: 31 }, (_, at) => cell(at)).join("|")}|\n`;
  const rows = Array.from({ length: 200 }, (_, row) => line((at) => (row * 31 + at) % 997));
  return { ...TYPICAL, draft: line((at) => `c${at}`) + line(() => "-") + rows.join("") };
}

async function slowestProbe({ url }, path, request) {
  const body = Buffer.from(JSON.stringify(request));
  let [running, slowest] = [true, 0];
  const done = send(url + path, body).finally(() => (running = false));
  while (running) slowest = Math.max(slowest, (await send(`${url}/healthz`)).ms);
  await done;
  return Math.round(slowest);
}

const STALLS = [
  ["A check of a 200 by 31 table", "/v1/check", wideTable()],
  ["A small proxied call with a 56 KB reply", "/v1/chat/completions", { ...CHAT, model: "long" }],
  ["A 20 MB check", "/v1/check", tableRequest(400_000, 5)],
];

const FIGURES = [
  "Checks a second",
  "CPU a check, µs",
  "Proxy adds, µs",
  "CPU a proxied call, µs",
  "Gate alone, µs",
  "Gate and durable record, with no HTTP, µs",
];

const measure = async ({ server, deployment }) => [
  ...(await costOf(server, 5000, () => checksASecond(server, 5000))),
  ...(await costOf(server, 700, () => addedByProxy(server, 700))),
  await timeOf(deployment.gate, 500),
  await timeOf(deployment, 500),
];

async function start(checkout) {
  const { open } = await import(pathToFileURL(join(checkout, "dist/turn.js")));
  const folder = mkdtempSync(join(tmpdir(), "factlatch-bench-"));
  return {
    folder,
    deployment: await open({ folder }),
    server: await serve({ server: { proxy: { upstream: model.url } } }, {}, checkout),
    rounds: [],
  };
}

const model = await scriptedModel();
const sides = await Promise.all([CHECKOUT, ...process.argv.slice(2, 3).map((other) => resolve(other))].map(start));
try {
  // The first round is warm-up.
  for (let round = 0; round <= ROUNDS; round++) for (const side of sides) side.rounds.push(await measure(side));
  const rows = FIGURES.map((name, at) => {
    const [ours, theirs] = sides.map(({ rounds }) => median(rounds.slice(1).map((figures) => figures[at])));
    return [name, Math.round(ours), ...(theirs ? [Math.round(theirs), (ours / theirs).toFixed(2)] : ["", ""])];
  });
  printTable(`Three sentences on ten rows, median of ${ROUNDS} rounds`, ["", "This", "Other", "Ratio"], rows);
  const stalls = [];
  for (const [name, ...request] of STALLS) {
    const times = [];
    for (const { server } of sides) times.push(await slowestProbe(server, ...request));
    stalls.push([name, times[0], times[1] ?? ""]);
  }
  printTable("The slowest /healthz beside one request, in ms", ["Beside", "This", "Other"], stalls);
  printMachine();
} finally {
  for (const { server, deployment, folder } of sides) {
    await Promise.all([server.stop(), deployment.close()]);
    rmSync(folder, { recursive: true });
  }
  model.stop();
}
