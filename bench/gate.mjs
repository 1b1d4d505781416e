// node bench/gate.mjs [--cases DIR] [--baselines FILE] [--models DIR]
import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { createGate } from "../dist/gate.js";
import { readCases } from "./lib/cases.mjs";
import { grown, passageRequest, tableRequest, workbookOf } from "./lib/inputs.mjs";
import { printMachine, printTable } from "./lib/markdown.mjs";
import { BIN, baselines, FACTLATCH, figured, INPUTS, judge, pathTo } from "./lib/peers.mjs";

const { values: options } = parseArgs({
  options: { ...INPUTS, models: { type: "string" } },
});
const gate = createGate();
const peer = figured();

const quantile = (times, share) => times.toSorted((a, b) => a - b)[Math.ceil(share * times.length) - 1];
const ms = (time) => `${time < 100 ? time.toPrecision(3) : time.toFixed(0)} ms`;
const times = (ratio) => `${ratio.toFixed(ratio < 100 ? 1 : 0)}×`;
const repeated = (requests, count) => Array.from({ length: count }, () => requests).flat();

function loadRequests() {
  const path = join(options.cases, "narration.jsonl");
  if (existsSync(path)) return readCases(path).map(({ label: _, ...request }) => request);
  console.log(`There is no ${path}, so the drafts are generated. Name the folder with --cases.\n`);
  return Array.from({ length: 50 }, (_, at) => (at % 3 ? tableRequest : passageRequest)(5 + at));
}

/** Each request is parsed afresh, as a server would get it, so no index of its evidence can be reused. */
function timeLibrary(requests) {
  return requests.map((saved) => {
    const request = JSON.parse(JSON.stringify(saved));
    const began = performance.now();
    const { outcome } = gate.check(request);
    return { ms: performance.now() - began, outcome };
  });
}

const medianOf = (runs) =>
  quantile(
    runs.map((run) => run.ms),
    0.5,
  );

function summary(runs) {
  const spent = runs.map((run) => run.ms);
  const passed = runs.filter(({ outcome }) => outcome === "pass").length / runs.length;
  return [ms(medianOf(runs)), ms(quantile(spent, 0.99)), `${(100 * passed).toFixed(0)}%`];
}

function benchLibrary(requests) {
  const rows = [["factlatch, first pass in a new process", ...summary(timeLibrary(requests))]];
  timeLibrary(repeated(requests, 10));
  rows.push(["factlatch, warm", ...summary(timeLibrary(repeated(requests, 20)))]);
  if (peer.figured) rows.push(["figured", ...summary(judge(peer.figured, repeated(requests, 5)).verdicts)]);
  printTable(`${requests.length} answers, through the library`, ["Gate", "p50", "p99", "Passed"], rows);
}

function benchBatch(requests) {
  const many = repeated(requests, 20);
  const rows = Object.entries({ factlatch: FACTLATCH, ...baselines(options.baselines), ...peer }).map(
    ([name, command]) => {
      const spent = judge(command, many).ms;
      return [name, ms(spent), ms(spent / many.length)];
    },
  );
  printTable(`${many.length} answers as JSON Lines, start-up included`, ["Command", "In all", "Each"], rows);
}

function benchLargerTables(requests) {
  const onTables = requests.filter(({ evidence }) => evidence.some(({ rows }) => rows?.length));
  const rows = [200, 2000].flatMap((size) => {
    const larger = onTables.map((request) => grown(request, size));
    timeLibrary(larger);
    const ours = timeLibrary(repeated(larger, 2));
    const theirs = peer.figured && judge(peer.figured, repeated(larger, 2)).verdicts;
    return [
      [size, "factlatch", ...summary(ours), theirs ? times(medianOf(theirs) / medianOf(ours)) : ""],
      ...(theirs ? [[size, "figured", ...summary(theirs), ""]] : []),
    ];
  });
  printTable(
    `${onTables.length} of them over larger tables`,
    ["Rows", "Gate", "p50", "p99", "Passed", "Faster by"],
    rows,
  );
}

/** The entailment model reads each sentence against the evidence, as a neural detector does. */
async function benchNeural(requests) {
  const entailment = resolve(options.models ?? pathTo(".cache/models"), "entailment");
  if (!options.models) spawnSync(process.execPath, [BIN, "models", "pull", "entailment", "--data", pathTo(".cache")]);
  if (!existsSync(entailment)) return console.log(`No model in ${entailment}, so none is compared.\n`);
  const folder = mkdtempSync(join(tmpdir(), "factlatch-bench-"));
  const { open, showEvidence } = await import("../dist/turn.js");
  const deployment = await open({ folder, models: { entailment } });
  const model = deployment.models.entailment;
  const sample = requests.filter((_, at) => at % Math.ceil(requests.length / 15) === 0);
  const theirs = [];
  // The first run loads the model, and is not counted.
  for (const request of [sample[0], ...sample]) {
    const premise = showEvidence(request.evidence);
    const claims = gate.explain(request).claims.filter(({ framing }) => !framing);
    const began = performance.now();
    await model.infer(claims.map(({ text }) => ({ premise, claim: text })));
    theirs.push({ ms: performance.now() - began });
  }
  const { name, backend } = await model.identity();
  await deployment.close();
  rmSync(folder, { recursive: true });
  const [slow, fast] = [medianOf(theirs.slice(1)), medianOf(timeLibrary(repeated(sample, 5)))];
  printTable(
    `${sample.length} of them beside a neural model`,
    ["Gate", "p50", "Faster by"],
    [
      ["factlatch", ms(fast), times(slow / fast)],
      [`${name} (${backend})`, ms(slow), ""],
    ],
  );
}

function benchScaling() {
  const measure = (what, size) =>
    JSON.parse(execFileSync(process.execPath, [pathTo("bench/lib/scale.mjs"), what, size]));
  const show = (run) => `${ms(run.ms)}, ${run.megabytes.toFixed(0)} MB, ${run.outcome}`;
  const rows = [
    ["rows", "Rows", 10_000],
    ["draft", "Sentences in the draft", 100],
    ["passage", "Sentences in the passage", 1000],
  ].map(([what, name, size]) => {
    const [small, large] = [measure(what, size), measure(what, 10 * size)];
    const growth = [times(large.ms / small.ms), times(large.megabytes / small.megabytes)];
    return [`${name}: ${size} to ${10 * size}`, show(small), show(large), ...growth];
  });
  printTable("Ten times the input (peak memory of the process)", ["Input", "Small", "Large", "Time", "Memory"], rows);
}

function benchCommand() {
  const folder = mkdtempSync(join(tmpdir(), "factlatch-bench-"));
  const { evidence, draft } = tableRequest(100_000);
  const lines = [["customer", "open_orders", "balance (USD)", "due_date"], ...evidence[0].rows];
  writeFileSync(join(folder, "large.csv"), lines.join("\n"));
  writeFileSync(join(folder, "large.xlsx"), workbookOf(lines));
  const records = lines.slice(1).map((row) => Object.fromEntries(lines[0].map((name, at) => [name, row[at]])));
  writeFileSync(join(folder, "large.json"), JSON.stringify(records));
  writeFileSync(join(folder, "large.md"), draft);
  const check = (evidence, draft) => [BIN, "check", "--evidence", evidence, "--draft", draft];
  const example = (name) => pathTo(`examples/check/${name}`);
  const commands = [
    ["`node -e 0`", ["-e", "0"], 21],
    ["`check`, the example CSV", check(example("accounts.csv"), example("accounts-true.md")), 21],
    ["`check`, the example contract", check(example("contract.txt"), example("contract-true.md")), 21],
    ["`check --data`, recorded", [...check(example("accounts.csv"), example("accounts-true.md")), "--data", "data"], 7],
    ...["csv", "json", "xlsx"].map((ending) => [
      `\`check\`, 100,000 rows of .${ending}`,
      check(`large.${ending}`, "large.md"),
      3,
    ]),
  ].map(([name, args, count]) => ({ name, args, count, runs: [] }));
  // In turn, so that a busy moment slows them all alike.
  for (let round = 0; round < commands[0].count; round++) {
    for (const { args, runs } of commands.filter(({ count }) => round < count)) {
      const began = performance.now();
      runs.push({ status: spawnSync(process.execPath, args, { cwd: folder }).status, ms: performance.now() - began });
    }
  }
  rmSync(folder, { recursive: true });
  const bare = medianOf(commands[0].runs);
  const rows = commands.map(({ name, runs }) => [
    name,
    ms(medianOf(runs)),
    times(medianOf(runs) / bare),
    runs[0].status,
  ]);
  printTable("From a cold start", ["Command", "Median", "Of a bare Node", "Exit code"], rows);
}

const requests = loadRequests();
printMachine();
// First, because a new process inherits the peak memory of the one that starts it.
benchScaling();
benchLibrary(requests);
benchBatch(requests);
benchLargerTables(requests);
await benchNeural(requests);
benchCommand();
printMachine();
