import { randomUUID } from "node:crypto";
import { closeSync, fsyncSync, openSync, writeSync } from "node:fs";
import { join } from "node:path";
import { tableRequest } from "../lib/inputs.mjs";
import { printTable } from "../lib/markdown.mjs";

const CALLERS = 128;

export const whole = (number) => Math.round(number).toLocaleString("en-US");

/** Three sentences on a ten-row table. One draft in five is false. */
function sampleAnswers(gate) {
  const { evidence, draft } = tableRequest(10, 3);
  return Array.from({ length: 100 }, (_, at) => {
    const request = {
      question: "Which customers have open orders?",
      draft: at % 5 === 0 ? draft.replace(/\d+/, "999") : draft,
      evidence: [{ ...evidence[0], template: `open_orders_${at % 19}`, version: "2" }],
    };
    return { principal: `user-${at % 37}`, channel: "check", request, verdict: gate.check(request) };
  });
}

/** The worst case for reports: a source that no other answer has, as when a caller names evidence by its row id. */
function withOwnSource({ request, verdict, ...answer }) {
  const id = randomUUID();
  const sources = [...verdict.provenance.sources, { id, kind: "json" }];
  return {
    ...answer,
    request: { ...request, id },
    verdict: { ...verdict, provenance: { ...verdict.provenance, sources } },
  };
}

/** Records alone: the verdicts are made beforehand. Each record includes its vault entry and its receipt. */
async function write({ gate, audit }, count, callers) {
  const recorder = await audit.recordPolicy(gate);
  const answers = sampleAnswers(gate);
  let next = 0;
  const caller = async () => {
    while (next < count) await recorder.record(withOwnSource(answers[next++ % answers.length]));
  };
  const [start, cpu] = [performance.now(), process.cpuUsage()];
  await Promise.all(Array.from({ length: callers }, caller));
  const rate = count / ((performance.now() - start) / 1000);
  const { user, system } = process.cpuUsage(cpu);
  return { rate, cells: [whole(rate), whole((user + system) / count)] };
}

function flushRate(folder) {
  const file = openSync(join(folder, "flush"), "w");
  const start = performance.now();
  for (let count = 0; count < 500; count++) {
    writeSync(file, Buffer.alloc(4096));
    fsyncSync(file);
  }
  closeSync(file);
  return 500_000 / (performance.now() - start);
}

/** Leaves 100,000 answers in the deployment. */
export async function timeWrites(store, deployment, folder) {
  const single = await write(deployment, 4000, 1);
  const grouped = await write(deployment, 96_000, CALLERS);
  printTable(
    `Recording on ${store}`,
    ["Callers", "Durable records a second", "µs of CPU a record"],
    [
      ["1: a commit for each record", ...single.cells],
      [`${CALLERS}: group commit, ${(grouped.rate / single.rate).toFixed(1)} times as fast`, ...grouped.cells],
      ["The disk alone: write 4 KB and flush", whole(flushRate(folder)), ""],
    ],
  );
}
