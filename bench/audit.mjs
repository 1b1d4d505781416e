// node bench/audit.mjs [postgres://superuser@host/postgres]
// Needs a build, and about 3 GB in the temporary folder, which must be on a real disk for the commits to mean anything.
import { spawnSync } from "node:child_process";
import { hash, randomUUID } from "node:crypto";
import { closeSync, fsyncSync, mkdtempSync, openSync, rmSync, statSync, writeSync } from "node:fs";
import { loadavg, tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { open } from "factlatch/deployment";
import pg from "pg";

const BIN = fileURLToPath(new URL("../bin/factlatch.js", import.meta.url));
const CALLERS = 128;
const folder = mkdtempSync(join(tmpdir(), "factlatch-bench-"));

const show = (name, figure) => console.log(`${name.padEnd(44)} ${figure}  (load ${loadavg()[0].toFixed(1)})`);
const whole = (number) => Math.round(number).toLocaleString("en-US");

/** Each has a ten-row table. One draft in five is false. */
function sampleAnswers(gate) {
  const carriers = "Kelby Norvik Tern Alder Birch Corvid Dunlin Esker Fjord Gannet".split(" ");
  return Array.from({ length: 100 }, (_, at) => {
    const request = {
      question: "Which carriers have late shipments?",
      draft: `Kelby has ${at % 5 === 0 ? 999 : 2} late shipments. Norvik has 3 late shipments. Tern has 4 late shipments.`,
      evidence: [
        {
          kind: "table",
          id: "carriers",
          template: `late_shipments_${at % 19}`,
          version: "2",
          columns: ["carrier", "late_shipments", "penalty", "last_delivery", "depot"],
          rows: carriers.map((name, row) => [name, row + 2, `${1250 + row}.00`, `2027-01-1${row}`, `${name} North`]),
        },
      ],
    };
    return { principal: `user-${at % 37}`, channel: "check", request, verdict: gate.check(request) };
  });
}

/** Records alone: the verdicts are made beforehand. Each record includes its vault entry and its signature. */
async function write(name, { gate, audit }, count, callers) {
  const recorder = await audit.recordPolicy(gate);
  const answers = sampleAnswers(gate);
  let next = 0;
  const caller = async () => {
    while (next < count) {
      const answer = answers[next++ % answers.length];
      await recorder.record({ ...answer, request: { ...answer.request, id: randomUUID() } });
    }
  };
  const [start, cpu] = [performance.now(), process.cpuUsage()];
  await Promise.all(Array.from({ length: callers }, caller));
  const rate = count / ((performance.now() - start) / 1000);
  const { user, system } = process.cpuUsage(cpu);
  show(name, `${whole(rate)} records/s, ${whole((user + system) / count)} µs of CPU each`);
  return rate;
}

async function writeAndSearch(name, deployment) {
  const single = await write(`${name}, one commit a record`, deployment, 2000, 1);
  const grouped = await write(`${name}, ${CALLERS} callers`, deployment, 98_000, CALLERS);
  show(`${name}, gain from group commit`, `${(grouped / single).toFixed(1)}x`);

  const { audit } = deployment;
  const [oldest] = (await audit.history({ before: 100, limit: 1 })).answers;
  const searches = {
    "first page": () => audit.history(),
    "by request id": () => audit.history({ requestId: oldest.requestId }),
    "by principal and outcome": () => audit.history({ principal: "user-3", outcome: "abstained" }),
    "by date": () => audit.history({ from: oldest.time.slice(0, 10) }),
    "by a class that none has": () => audit.history({ class: "none" }),
    trends: () => audit.trends(),
    "one answer": () => audit.answer(oldest.requestId),
    "erase one answer": () => audit.erase(oldest.requestId, "bench"),
  };
  for (const [search, run] of Object.entries(searches)) {
    const start = performance.now();
    await run();
    show(`  of 100,000: ${search}`, `${whole(performance.now() - start)} ms`);
  }
}

function flushRate() {
  const file = openSync(join(folder, "flush"), "w");
  const start = performance.now();
  for (let count = 0; count < 500; count++) {
    writeSync(file, Buffer.alloc(4096));
    fsyncSync(file);
  }
  closeSync(file);
  show("This disk, bare 4 KB write and flush", `${whole(500_000 / (performance.now() - start))} a second`);
}

/** Copies of real records, chained again, because recording a million would take minutes. */
async function lengthen({ store, audit }, size) {
  const { sqlite } = store;
  const lines = sqlite.prepare("select line from audit_records where seq > 10 limit 1000").pluck().all();
  const records = lines.map((line) => ({ ...JSON.parse(line), hash: undefined }));
  const insert = sqlite.prepare("insert into audit_records values (?, ?)");
  let { size: seq, hash: prev } = await audit.status();
  const addSome = sqlite.transaction(() => {
    for (const record of records.slice(0, size - seq)) {
      const hashed = JSON.stringify({ ...record, prev, seq: ++seq });
      prev = hash("sha256", hashed);
      insert.run(seq, `{"hash":"${prev}",${hashed.slice(1)}`);
    }
  });
  while (seq < size) addSome();
}

function timeCommand(name, args, output = "ignore") {
  const usage = "data:text/javascript,process.on('exit',()=>console.error(JSON.stringify(process.resourceUsage())))";
  const start = performance.now();
  const { status, stderr } = spawnSync(process.execPath, ["--import", usage, BIN, ...args], {
    stdio: ["ignore", output, "pipe"],
  });
  if (status !== 0) throw new Error(`${name} exited ${status}: ${stderr}`);
  const { maxRSS, userCPUTime, systemCPUTime } = JSON.parse(stderr);
  const seconds = (milliseconds) => `${(milliseconds / 1000).toFixed(1)} s`;
  const cpu = seconds((userCPUTime + systemCPUTime) / 1000);
  show(name, `${seconds(performance.now() - start)} (${cpu} of CPU), peak ${whole(maxRSS / 1024)} MB`);
}

function exportAndVerify(data, size) {
  const path = join(folder, "export.jsonl");
  const file = openSync(path, "w");
  timeCommand(`Export ${size}`, ["audit", "export", "--data", data], file);
  closeSync(file);
  timeCommand(`Verify ${size}, a file of ${whole(statSync(path).size / 1e6)} MB`, ["audit", "verify", path]);
  timeCommand(`Verify ${size}, in SQLite`, ["audit", "verify", "--data", data]);
}

async function onPostgres(server) {
  const client = new pg.Client(server);
  const url = new URL(server);
  url.pathname = `bench_${process.pid}`;
  await client.connect();
  await client.query(`create database bench_${process.pid}`);
  try {
    const deployment = await open({ data: join(folder, "replica"), store: url.href });
    await writeAndSearch("PostgreSQL", deployment).finally(() => deployment.close());
  } finally {
    await client.query(`drop database bench_${process.pid} with (force)`);
    await client.end();
  }
}

try {
  const data = join(folder, "data");
  const deployment = await open({ data });
  flushRate();
  await writeAndSearch("SQLite", deployment);
  show("SQLite, size of an answer", `${whole(statSync(join(data, "factlatch.db")).size / 100_000)} bytes`);
  exportAndVerify(data, "100,000");
  await lengthen(deployment, 1_000_000);
  await deployment.close();
  exportAndVerify(data, "1,000,000");
  if (process.argv[2]) await onPostgres(process.argv[2]);
} finally {
  rmSync(folder, { recursive: true, force: true });
}
