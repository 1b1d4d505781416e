import { spawnSync } from "node:child_process";
import { hash } from "node:crypto";
import { appendFileSync, closeSync, openSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { printTable } from "../lib/markdown.mjs";
import { BIN } from "../lib/peers.mjs";
import { whole } from "./writes.mjs";

const HEADER = ["Command", "Seconds", "Seconds of CPU", "Peak MB"];
// Linux's own figure, because `maxRSS` starts from that of the parent process.
const REPORT_USAGE = `data:text/javascript,import { readFileSync } from "node:fs";
  process.on("exit", () => console.error(JSON.stringify({
    ...process.cpuUsage(), peak: /VmHWM:\\s*(\\d+)/.exec(readFileSync("/proc/self/status"))[1] })))`;

const megabytes = (path) => whole(statSync(path).size / 1e6);

function time(name, args, outputFile) {
  const output = openSync(outputFile, "w");
  const start = performance.now();
  const { status, stderr } = spawnSync(process.execPath, ["--import", REPORT_USAGE, BIN, ...args], {
    stdio: ["ignore", output, "pipe"],
  });
  const seconds = (performance.now() - start) / 1000;
  closeSync(output);
  if (status !== 0) throw new Error(`${name} exited ${status}: ${stderr}`);
  const { user, system, peak } = JSON.parse(stderr);
  return [name, seconds.toFixed(1), ((user + system) / 1e6).toFixed(1), whole(peak / 1024)];
}

/** Leaves export.jsonl in `folder`. */
export function timeCommands(data, folder) {
  const [exported, printed, backup] = ["export.jsonl", "printed", "backup"].map((name) => join(folder, name));
  const rows = [
    time("`audit export`", ["audit", "export", "--data", data], exported),
    time("`audit verify`, the export", ["audit", "verify", exported], printed),
    time("`audit verify`, the database", ["audit", "verify", "--data", data], printed),
    time("`audit report`", ["audit", "report", "--data", data], printed),
    time("`backup`", ["backup", backup, "--data", data], printed),
    time("`restore`", ["restore", backup, "--data", join(folder, "restored")], printed),
  ];
  printTable(`Commands on 100,000 answers (${megabytes(join(data, "factlatch.db"))} MB)`, HEADER, rows);
}

/** Copies of real records, chained again, because recording a million would take minutes. */
export function timeMillion(folder) {
  const path = join(folder, "million.jsonl");
  const lines = readFileSync(join(folder, "export.jsonl"), "utf8").split("\n", 1000);
  const records = lines.map((line) => ({ ...JSON.parse(line), hash: undefined }));
  let prev = "0".repeat(64);
  for (let seq = 0; seq < 1_000_000; ) {
    const page = records.map((record) => {
      const hashed = JSON.stringify({ ...record, prev, seq: ++seq });
      prev = hash("sha256", hashed);
      return `{"hash":"${prev}",${hashed.slice(1)}\n`;
    });
    appendFileSync(path, page.join(""));
  }
  const row = time("`audit verify`, the export", ["audit", "verify", path], join(folder, "printed"));
  printTable(`A million records (${megabytes(path)} MB)`, HEADER, [row]);
}
