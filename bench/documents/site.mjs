import { createHash } from "node:crypto";
import { appendFileSync, existsSync, mkdirSync, mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { open } from "factlatch/deployment";
import { readCases } from "../lib/cases.mjs";

export const digest = (value) => createHash("sha256").update(JSON.stringify(value)).digest("hex");
export const percent = (part, whole) => (whole > 0 ? `${((100 * part) / whole).toFixed(1)}%` : "–");

/** Runs `work` on a new deployment that has only the models named in `roles`. */
export async function withSite(options, roles, work) {
  const folder = mkdtempSync(join(tmpdir(), "factlatch-bench-"));
  const models = { threads: Number(options.threads), veto: options.veto };
  for (const role of roles) models[role] = resolve(options.models, role);
  const deployment = await open({ folder, models, store: options.store });
  try {
    return await work(deployment, folder);
  } finally {
    await deployment.close();
    rmSync(folder, { recursive: true });
  }
}

/** Scores one input at a time, and only if no earlier run has. */
async function remembering(model, cache, compute) {
  const file = cache && join(cache, `${(await model.identity()).hash}.jsonl`);
  if (cache) mkdirSync(cache, { recursive: true });
  const known = new Map(file && existsSync(file) ? readCases(file) : []);
  return async (inputs) => {
    const outputs = [];
    for (const input of inputs) {
      const key = digest(input);
      if (!known.has(key)) {
        known.set(key, await compute(input));
        if (file) appendFileSync(file, `${JSON.stringify([key, known.get(key)])}\n`);
      }
      outputs.push(known.get(key));
    }
    return outputs;
  };
}

export async function cacheScores({ embedder, reranker, entailment }, { cache }) {
  if (embedder) {
    const { embed } = embedder;
    const cached = await remembering(embedder, cache, async (text) => [...(await embed([text]))[0]]);
    embedder.embed = async (texts) => (await cached(texts)).map((vector) => Float32Array.from(vector));
  }
  if (reranker) {
    const { score } = reranker;
    const cached = await remembering(reranker, cache, async ([question, text]) => (await score(question, [text]))[0]);
    reranker.score = (question, texts) => cached(texts.map((text) => [question, text]));
  }
  if (entailment) {
    const { infer } = entailment;
    entailment.infer = await remembering(entailment, cache, async (pair) => (await infer([pair]))[0]);
  }
}

/** In order of name, the first, third, fifth… contract is for tuning, and the others are held out. */
export function cuad({ shared }, half) {
  const folder = join(shared, "data/retrieval");
  const names = readdirSync(join(folder, "cuad"))
    .map((name) => name.replace(/\.txt$/, ""))
    .sort()
    .filter((_, at) => half === "all" || at % 2 === (half === "tune" ? 0 : 1));
  return {
    files: new Map(names.map((name) => [name, join(folder, "cuad", `${name}.txt`)])),
    questions: readCases(join(folder, "cuad.jsonl")).filter(({ doc }) => names.includes(doc)),
  };
}
