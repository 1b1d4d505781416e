// node bench/http.mjs [--postgres postgres://superuser@host/postgres]   throughput, a huge request, two replicas
// node bench/http.mjs --soak 600                                       memory over that many seconds
// The load comes from this process, on the same cores as the server.
import { randomBytes } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { parseArgs } from "node:util";
import autocannon from "autocannon";
import pg from "pg";
import { tableRequest } from "./lib/inputs.mjs";
import { printMachine, printTable } from "./lib/markdown.mjs";
import { CHAT, HEADERS, percentile, scriptedModel, send, serve, TYPICAL } from "./lib/service.mjs";

const { values: options } = parseArgs({ options: { postgres: { type: "string" }, soak: { type: "string" } } });
const CHECK = JSON.stringify(TYPICAL);
const SMALL = JSON.stringify(tableRequest(2, 1));
const MEDIUM = JSON.stringify(tableRequest(2000, 3));
const CONNECTIONS = 128;
const whole = (number) => Math.round(number).toLocaleString("en-US");
const get = async (url, body) => JSON.parse((await send(url, body)).text);

async function load(server, path, body, extent) {
  const records = async () => (await get(`${server.url}/v1/audit/status`)).size;
  const cpu = () => server.metric("process_cpu_seconds_total");
  const [recordsBefore, cpuBefore] = [await records(), await cpu()];
  const method = body ? "POST" : "GET";
  const run = await autocannon({
    url: server.url + path,
    method,
    body,
    headers: HEADERS,
    connections: CONNECTIONS,
    ...extent,
  });
  if (run.errors + run.non2xx > 0) throw new Error(`${run.errors + run.non2xx} requests to ${path} failed.`);
  const done = run["2xx"];
  if (body && (await records()) - recordsBefore < done) throw new Error("An answer has no record.");
  return { rate: done / run.duration, p99: run.latency.p99, cpu: (((await cpu()) - cpuBefore) * 1e6) / done };
}

async function throughput(server) {
  const routes = [
    ["Empty route (/healthz)", "/healthz"],
    ["Check: 1 sentence, 2 rows", "/v1/check", SMALL],
    ["Check: 3 sentences, 10 rows", "/v1/check", CHECK],
  ].map(([name, path, body]) => ({ name, path, body, runs: [] }));
  for (const { path, body } of routes) await load(server, path, body, { amount: 8000 });
  for (let round = 0; round < 3; round++) {
    for (const { path, body, runs } of routes) runs.push(await load(server, path, body, { duration: 4 }));
  }
  const median = (runs, figure) =>
    percentile(
      runs.map((run) => run[figure]),
      0.5,
    );
  const rows = [];
  for (const { name, path, body, runs } of routes) {
    const share = (median(runs, "rate") / median(routes[0].runs, "rate")).toFixed(2);
    const { outcome = "" } = await send(server.url + path, body);
    rows.push([name, outcome, whole(median(runs, "rate")), share, median(runs, "p99"), whole(median(runs, "cpu"))]);
  }
  const header = ["Route", "Outcome", "A second", "Share of empty", "p99, ms", "Server CPU each, µs"];
  printTable(`${CONNECTIONS} connections, median of 3 interleaved rounds`, header, rows);
}

/** Sends small checks, and 100 KB ones, one after another until `work` ends. */
async function checksDuring(server, work) {
  let running = true;
  const done = work.finally(() => (running = false));
  const [small, medium] = await Promise.all(
    [CHECK, MEDIUM].map(async (body) => {
      const times = [];
      while (running) times.push((await send(`${server.url}/v1/check`, body)).ms);
      return times;
    }),
  );
  const spread = (times) => [0.5, 1].map((share) => percentile(times, share).toFixed(1));
  return { result: await done, cells: [small.length, ...spread(small), ...spread(medium)] };
}

async function hugeRequest(server) {
  await checksDuring(server, sleep(3000));
  const rows = [["Nothing", "", "", ...(await checksDuring(server, sleep(3000))).cells]];
  const beside = async (name, path, body) => {
    const { result, cells } = await checksDuring(server, send(server.url + path, body));
    rows.push([name, result.outcome ?? "", whole(result.ms), ...cells]);
    return result;
  };
  const check = (name, request) => {
    const body = Buffer.from(JSON.stringify(request));
    return beside(`${name} (${(body.length / 2 ** 20).toFixed(2)} MB)`, "/v1/check", body);
  };
  const { receipt } = JSON.parse((await check("400,000 rows", tableRequest(400_000, 5))).text);
  await beside("Reading that answer back", `/v1/answers/${receipt.id}`);
  await check("3,000 sentences", tableRequest(3000, 3000));
  await check("250 sentences", tableRequest(250, 250));
  const header = ["Beside", "Outcome", "Its ms", "Small checks", "Small p50", "Slowest", "100 KB p50", "Slowest"];
  printTable("Other checks beside a huge one, in ms", header, rows);
}

async function replicas(superuser) {
  const admin = new pg.Client(superuser);
  const name = `bench_${randomBytes(6).toString("hex")}`;
  await admin.connect();
  await admin.query(`create database ${name}`);
  const store = Object.assign(new URL(superuser), { pathname: name }).href;
  const env = { FACTLATCH_MASTER_KEY: randomBytes(32).toString("hex") };
  const [doomed, survivor] = await Promise.all([serve({ store }, env), serve({ store }, env)]);
  try {
    const acknowledged = [];
    const end = performance.now() + 10_000;
    const call = async ({ url }) => {
      while (performance.now() < end) acknowledged.push((await get(`${url}/v1/check`, CHECK)).receipt.id);
    };
    const callers = (server) => Promise.allSettled(Array.from({ length: 32 }, () => call(server)));
    const calling = Promise.all([callers(survivor), callers(doomed)]);
    await sleep(5000);
    const beforeKill = acknowledged.length;
    await doomed.stop("SIGKILL");
    const failures = (await calling)[0].filter(({ status }) => status === "rejected").length;
    const chain = new Set((await send(`${survivor.url}/v1/audit/export`)).text.match(/[\w-]{16,}/g));
    const missing = acknowledged.filter((id) => !chain.has(id)).length;
    const { ok } = await get(`${survivor.url}/v1/audit/verify`, "{}");
    const header = ["Answers before", "Answers after", "Survivor's failures", "Missing from the chain", "Verifies"];
    const row = [whole(beforeKill), whole(acknowledged.length - beforeKill), failures, missing, ok];
    printTable("Two replicas on one PostgreSQL, one killed after 5 of 10 s", header, [row]);
  } finally {
    await Promise.all([doomed.stop(), survivor.stop()]);
    await admin.query(`drop database ${name} with (force)`).finally(() => admin.end());
  }
}

/** The first fifth is warm-up. Each answer has new words and a new id, so that a cache with no bound would show. */
async function soak(seconds) {
  const model = await scriptedModel();
  const server = await serve({ server: { proxy: { upstream: model.url } } });
  const fresh = () => randomBytes(8).toString("hex");
  const mix = [
    ["/v1/check", () => ({ ...TYPICAL, id: fresh() })],
    ["/v1/check", () => ({ ...TYPICAL, draft: `${TYPICAL.draft} See ${fresh().replace(/\d/g, "o")} ${fresh()}.` })],
    ["/v1/chat/completions", () => CHAT],
    ["/v1/chat/completions", () => ({ ...CHAT, stream: true })],
  ];
  const occasional = [["/v1/check", () => ({ ...tableRequest(2000, 3), id: fresh() })]];
  const requests = [...Array(6).fill(mix).flat(), ...occasional].map(([path, make]) => ({
    method: "POST",
    path,
    setupRequest: (request) => ({ ...request, body: JSON.stringify(make()) }),
  }));
  try {
    const running = autocannon({
      url: server.url,
      headers: HEADERS,
      requests,
      connections: 10,
      overallRate: 100,
      duration: seconds,
    });
    const rows = [];
    for (let tenth = 1; tenth <= 10; tenth++) {
      const samples = [];
      for (let sample = 0; sample < 10; sample++) {
        await sleep(seconds * 10);
        samples.push((await server.metric("process_resident_memory_bytes")) / 2 ** 20);
      }
      rows.push([(tenth * seconds) / 10, percentile(samples, 0.5).toFixed(1)]);
    }
    const run = await running;
    printTable("Resident memory, median of ten samples", ["Seconds", "MB"], rows);
    const growth = ((rows[9][1] / rows[1][1] - 1) * 100).toFixed(1);
    console.log(`${whole(run["2xx"])} answers, ${run.errors + run.non2xx} failures. Growth after warm-up: ${growth}%.`);
  } finally {
    await server.stop();
    model.stop();
  }
}

if (options.soak) {
  await soak(Number(options.soak));
} else {
  const server = await serve();
  try {
    await throughput(server);
    await hugeRequest(server);
  } finally {
    await server.stop();
  }
  if (options.postgres) await replicas(options.postgres);
}
printMachine();
