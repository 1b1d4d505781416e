// npm run bench -- local-judge --models FOLDER [--stock FOLDER] [--sample 200] [--beside 30] [CASES.jsonl…]
// --models is what `models pull` filled. --stock is an entailment model's folder: see models/README.md. It prints only totals.
import { createHash } from "node:crypto";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { localJudge, open, review } from "factlatch/deployment";
import { readCases } from "./lib/cases.mjs";
import { printMachine, printTable } from "./lib/markdown.mjs";

const { values: options, positionals: files } = parseArgs({
  allowPositionals: true,
  options: {
    models: { type: "string", default: process.env.FACTLATCH_TEST_MODELS },
    stock: { type: "string" },
    sample: { type: "string", default: "Infinity" },
    beside: { type: "string", default: "30" },
    timed: { type: "string", default: "30" },
    threads: { type: "string", default: "2" },
  },
});
if (!options.models) {
  console.log("Skipped: give --models, the folder that `factlatch models pull` filled.");
  process.exit(0);
}

const folder = mkdtempSync(join(tmpdir(), "factlatch-bench-"));
const deployment = await open({
  folder,
  models: {
    threads: Number(options.threads),
    judge: resolve(options.models, "judge"),
    entailment: options.stock ? resolve(options.stock) : "off",
  },
});
const { gate, models, config } = deployment;
const judge = localJudge(models.judge, { strike: true, vouch: true }, config.models);

const digest = ({ id }) => createHash("sha256").update(id).digest("hex");
const isTrue = ({ label }) => label.expect === "pass";
const requestOf = ({ question, evidence, draft, assertions }) => ({ question, evidence, draft, assertions });
const share = (cases, holds) => (100 * cases.filter(holds).length) / cases.length;
const shown = (value) => (Number.isNaN(value) ? "–" : value.toFixed(1));

/** As many true as false, those whose ids hash lowest, so that a smaller sample is part of a larger one. */
function sampleOf(cases, size) {
  const ordered = cases.toSorted((a, b) => digest(a).localeCompare(digest(b)));
  return [ordered.filter(isTrue), ordered.filter((one) => !isTrue(one))].flatMap((some) => some.slice(0, size / 2));
}

async function alone(request) {
  const matter = { request, policy: gate.policy, claims: gate.explain(request).claims };
  return (await localJudge(models.judge, { strike: true }, config.models).hear(matter)).struck.length === 0;
}

async function hear(one) {
  const request = requestOf(one);
  const { verdict, notes, vetoes, error } = await review(gate, [judge], request);
  if (error) throw new Error(error);
  return {
    ...one,
    Gate: gate.check(request).outcome === "pass",
    "Gate and judge": verdict.outcome !== "withheld",
    "Judge alone": notes?.judge ? vetoes === undefined : await alone(request),
  };
}

/** The stock model reads text, so each row is a line that names its columns. */
function premiseOf({ kind, text, value, columns, rows, title }) {
  const line = (row) => `${row.map((cell, at) => `${columns[at].name ?? columns[at]}: ${cell}`).join(", ")}.`;
  const body =
    kind === "text"
      ? text
      : kind === "json"
        ? JSON.stringify(value, null, 1).replace(/["{}]/g, "")
        : rows.map(line).join("\n");
  return [title, body].filter(Boolean).join("\n");
}

function stockPairs(request) {
  const premise = request.evidence.map(premiseOf).join("\n");
  return gate.explain(request).claims.flatMap(({ framing, text }) => (framing ? [] : { premise, claim: text }));
}

async function stockPasses(one) {
  for (const pair of stockPairs(requestOf(one)))
    if ((await models.entailment.infer([pair]))[0].entailment < 0.5) return false;
  return true;
}

/** A slip counts as hard or soft only where its true twin is delivered. */
function rowOf(name, way, cases) {
  const keyOf = ({ question, evidence }) => JSON.stringify([question, evidence]);
  const [truths, slips] = [cases.filter(isTrue), cases.filter((one) => !isTrue(one))];
  const twins = new Set(truths.filter((one) => one[way]).map(keyOf));
  const paired = (hard) => slips.filter((one) => twins.has(keyOf(one)) && one.label.hard === hard);
  const stopped = (some) => share(some, (one) => !one[way]);
  const delivered = share(truths, (one) => one[way]);
  const figures = [
    delivered,
    stopped(slips),
    (delivered + stopped(slips)) / 2,
    stopped(paired(true)),
    stopped(paired(false)),
  ];
  return [name, `${truths.length} + ${slips.length}`, way, ...figures.map(shown)];
}

async function accuracy(file) {
  const cases = [];
  for (const one of sampleOf(readCases(file), Number(options.sample))) cases.push(await hear(one));
  const isProse = ({ evidence }) => evidence.every(({ kind }) => kind === "text");
  const groups = { rows: cases.filter((one) => !isProse(one)), passages: cases.filter(isProse) };
  const rows = Object.entries(groups).flatMap(([name, some]) =>
    some.length > 0 ? ["Gate", "Gate and judge", "Judge alone"].map((way) => rowOf(name, way, some)) : [],
  );
  const few = options.stock ? sampleOf(cases, Number(options.beside)) : [];
  for (const one of few) one["Stock alone"] = await stockPasses(one);
  if (few.length > 0) rows.push(...["Judge alone", "Stock alone"].map((way) => rowOf("sample", way, few)));
  const header = ["Cases", "True + false", "Check", "True delivered", "False stopped", "Balanced", "Hard", "Soft"];
  printTable(basename(file, ".jsonl"), header, rows);
}

/** The two take turns on each answer, so that both meet the same load. */
async function speed() {
  const unguided = readCases(new URL("../cases/unguided.jsonl", import.meta.url));
  const requests = sampleOf(unguided, 2 * Number(options.timed))
    .filter(isTrue)
    .map(requestOf);
  const ways = {
    "Local judge, with the gate and its links": alone,
    ...(options.stock && { "Stock model, each sentence": (request) => models.entailment.infer(stockPairs(request)) }),
  };
  const times = Object.keys(ways).map(() => []);
  for (const [at, request] of [...requests.slice(0, 2), ...requests].entries()) {
    for (const [way, run] of Object.values(ways).entries()) {
      const [started, used] = [performance.now(), process.cpuUsage()];
      await run(request);
      const { user, system } = process.cpuUsage(used);
      if (at >= 2) times[way].push([performance.now() - started, (user + system) / 1000]);
    }
  }
  const median = (own, at) =>
    own
      .map((one) => one[at])
      .sort((a, b) => a - b)
      [own.length >> 1].toFixed(0);
  const rows = Object.keys(ways).map((name, way) => [name, median(times[way], 0), median(times[way], 1)]);
  printTable(`Median of ${requests.length} answers, on ${options.threads} threads`, ["", "ms", "CPU ms"], rows);
}

printMachine();
console.log(`${(await models.judge.identity()).name} at maxDoubt ${config.models.maxDoubt}, engine ${gate.engineId}\n`);
if (Number(options.timed) > 0) await speed();
for (const file of files) await accuracy(file);
await deployment.close();
rmSync(folder, { recursive: true });
