// npm run bench -- review
// The commands that read recorded drafts, on a short and a long review log.
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { open } from "factlatch/deployment";
import { readCases } from "./lib/cases.mjs";
import { printMachine, printTable } from "./lib/markdown.mjs";
import { BIN } from "./lib/peers.mjs";

const SIZES = [110, 10_000];
const WRITERS = 64;
const traffic = readCases(new URL("../cases/bank-traffic.jsonl", import.meta.url)).map(
  ({ label, id, ...request }) => request,
);

async function record(folder, count) {
  writeFileSync(join(folder, "factlatch.yaml"), "audit: { reviewLog: true }\n");
  const deployment = await open({ folder, audit: { reviewLog: true } });
  let [next, last] = [0, undefined];
  const writer = async () => {
    while (next < count) last = await deployment.check(traffic[next++ % traffic.length]);
  };
  await Promise.all(Array.from({ length: WRITERS }, writer));
  await deployment.close();
  return last.receipt.id;
}

function time(cwd, args) {
  const began = performance.now();
  const { status, stderr } = spawnSync(process.execPath, [BIN, ...args], { cwd, maxBuffer: 2 ** 28 });
  if (status !== 0) throw new Error(`${args.join(" ")} failed: ${stderr}`);
  return `${((performance.now() - began) / 1000).toFixed(1)} s`;
}

const rows = new Map();
for (const size of SIZES) {
  const folder = mkdtempSync(join(tmpdir(), "factlatch-bench-"));
  try {
    const id = await record(folder, size);
    const commands = [
      ["audit", "label", id, "right"],
      ["audit", "cases"],
      ["audit", "readiness"],
      ["learn"],
      ["receipt", id, "--html"],
    ];
    for (const args of commands) {
      const name = `\`${args.filter((arg) => arg !== id).join(" ")}\``;
      rows.set(name, [...(rows.get(name) ?? []), time(folder, args)]);
    }
  } finally {
    rmSync(folder, { recursive: true });
  }
}
printMachine();
printTable(
  "Reviewing, start-up included",
  ["Command", ...SIZES.map((size) => `${size} answers`)],
  [...rows].map(([name, times]) => [name, ...times]),
);
