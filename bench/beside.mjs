// node bench/beside.mjs [OTHER]   this checkout's service beside another built checkout's, in interleaved rounds
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import autocannon from "autocannon";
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

function gateAlone(gate, count) {
  const times = Array.from({ length: count }, () => {
    const request = JSON.parse(check);
    const began = performance.now();
    gate.check(request);
    return (performance.now() - began) * 1000;
  });
  return median(times);
}

const FIGURES = ["Checks a second", "CPU a check, µs", "Proxy adds, µs", "CPU a proxied call, µs", "Gate alone, µs"];

const measure = async ({ server, gate }) => [
  ...(await costOf(server, 5000, () => checksASecond(server, 5000))),
  ...(await costOf(server, 700, () => addedByProxy(server, 700))),
  gateAlone(gate, 1000),
];

async function start(checkout) {
  const { createGate } = await import(pathToFileURL(join(checkout, "dist/gate.js")));
  return {
    gate: createGate(),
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
  printMachine();
} finally {
  await Promise.all(sides.map(({ server }) => server.stop()));
  model.stop();
}
