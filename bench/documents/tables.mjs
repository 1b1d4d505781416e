import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { open } from "../../dist/turn.js";
import { printTable } from "../lib/markdown.mjs";
import { TABLES } from "./cells.mjs";
import { PRINTED } from "./printed.mjs";

const CHOICES = /\{(.*?)\}/g;

async function withDeployment(work) {
  const data = mkdtempSync(join(tmpdir(), "factlatch-bench-"));
  const deployment = await open({ data });
  try {
    return await work(deployment, data);
  } finally {
    await deployment.close();
    rmSync(data, { recursive: true });
  }
}

const search = async ({ documents }, question, name) =>
  (await documents.search(question, { documents: [name] })).evidence;

/** Each sampled cell's sentence, and the same with each neighbour's figure, with what a search for it finds. */
export async function sampledCells(deployment, pdfs) {
  await deployment.documents.ingest([...new Set(TABLES.map(({ file }) => join(pdfs, file)))]);
  const samples = [];
  for (const { file, row, columns, cells } of TABLES)
    for (const line of cells.trim().split("\n")) {
      const [name, column, figure, others] = line.trim().split(" | ");
      const say = (value) => `For ${row(name)}, ${columns[column - 1].replace("#", () => value.replaceAll("_", " "))}.`;
      const evidence = await search(deployment, say(""), file.replace(".pdf", ""));
      samples.push({ group: file, evidence, right: say(figure), wrong: others.split(" ").map(say) });
    }
  return samples;
}

function twinsOf(line) {
  const say = (offset, choice) => line.replace(CHOICES, (_, all, at) => (at === offset ? choice : all.split("|")[0]));
  const wrong = [...line.matchAll(CHOICES)].flatMap(({ 1: all, index }) =>
    all
      .split("|")
      .slice(1)
      .map((choice) => say(index, choice)),
  );
  return { right: say(), wrong };
}

/** Each made-up table as a tool's text, and as a document. */
export async function printedCells(deployment, folder) {
  const samples = [];
  for (const [at, { ending, text, says }] of PRINTED.entries()) {
    const [half, file] = [at % 2 ? "Held out" : "Tuned on", join(folder, `table-${at}.${ending}`)];
    writeFileSync(file, text);
    await deployment.documents.ingest([file]);
    for (const line of says.trim().split("\n")) {
      const twins = twinsOf(line.trim());
      const found = await search(deployment, twins.right, `table-${at}`);
      samples.push({ group: `${half}, as text`, evidence: [{ id: "t", kind: "text", text }], ...twins });
      samples.push({ group: `${half}, as a document`, evidence: found, ...twins });
    }
  }
  return samples;
}

function report(title, samples, gate, misses) {
  const counts = new Map();
  for (const { group, evidence, right, wrong } of samples) {
    const passes = (draft) => gate.check({ evidence, draft }).outcome === "pass";
    const [isPassed, slips] = [passes(right), wrong.filter(passes)];
    const own = [1, Number(isPassed), wrong.length, slips.length];
    counts.set(group, counts.get(group)?.map((sum, at) => sum + own[at]) ?? own);
    if (!misses) continue;
    for (const draft of slips) console.log(`passed: ${draft}`);
    const reasons = gate.explain({ evidence, draft: right }).findings.map(({ reason }) => reason);
    if (!isPassed) console.log(`withheld: ${right} ${reasons.join(" ")}`);
  }
  const all = [...counts.values()].reduce((sums, own) => sums.map((sum, at) => sum + own[at]));
  const rows = [...counts, ["All", all]].map((row) => row.flat());
  printTable(title, ["Tables", "True sentences", "Of those, passed", "False twins", "Of those, passed"], rows);
}

export function cells({ pdfs, misses }) {
  if (!pdfs) throw new Error("Give --pdfs FOLDER.");
  return withDeployment(async (site) => report("Sampled cells", await sampledCells(site, pdfs), site.gate, misses));
}

export const printed = ({ misses }) =>
  withDeployment(async (site, data) => report("Made-up tables", await printedCells(site, data), site.gate, misses));
