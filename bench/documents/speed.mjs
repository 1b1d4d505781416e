import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { loadavg } from "node:os";
import { join } from "node:path";
import { page, pdf } from "../../test/documents/pdf.mjs";
import { printTable } from "../lib/markdown.mjs";
import { cacheScores, cuad, withSite } from "./site.mjs";

const SEARCHES = 400;
const ANSWERS = 100;

let seed = 1;
function random() {
  seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0;
  return seed / 2 ** 32;
}
const many = (count, make) => Array.from({ length: count }, (_, at) => make(at));
/** Made-up words, as common and as rare as in real text (Zipf's law). */
const words = (count) => many(count, () => `w${Math.floor(30_000 ** random()).toString(36)}`).join(" ");
const load = () => loadavg()[0].toFixed(1);

/** Processor time, in all this process's threads, is what a busy machine changes least. */
async function timed(work) {
  const [began, used] = [performance.now(), process.cpuUsage()];
  const result = await work();
  const { user, system } = process.cpuUsage(used);
  return { clock: performance.now() - began, processor: (user + system) / 1000, result };
}

const LATENCIES = ["p50", "p99", "Processor p50", "Processor p99", "Load"];

async function latencies(inputs, work) {
  await work(inputs[0]);
  const runs = [];
  for (const input of inputs) runs.push(await timed(() => work(input)));
  const percentiles = ["clock", "processor"].flatMap((kind) => {
    const times = runs.map((run) => run[kind]).sort((one, other) => one - other);
    return [0.5, 0.99].map((share) => `${times[Math.ceil(share * times.length) - 1].toFixed(1)} ms`);
  });
  return [...percentiles, load()];
}

function pdfsOf({ shared }) {
  if (!shared) return many(6, () => pdf(many(8, () => page(...many(50, () => `${words(14)}.`)))));
  const folder = join(shared, "data/documents");
  return readdirSync(folder).flatMap((name) => (name.endsWith(".pdf") ? [readFileSync(join(folder, name))] : []));
}

export async function ingest(options) {
  const rows = [];
  for (const roles of options.models ? [[], ["embedder"]] : [[]]) {
    await withSite(options, roles, async ({ documents, models }, folder) => {
      const copies = many(roles.length > 0 ? 1 : 5, () => pdfsOf(options)).flat();
      for (const [at, bytes] of copies.entries()) writeFileSync(join(folder, `${at}.pdf`), bytes);
      await models.embedder?.identity();
      const { clock, processor, result } = await timed(() => documents.ingest([folder]));
      const pages = result.files.reduce((sum, file) => sum + file.pages, 0);
      rows.push([
        roles.length > 0 ? "With the embedder" : "BM25 alone",
        pages,
        ...[clock, processor].map((time) => ((1000 * pages) / time).toFixed(0)),
        load(),
      ]);
    });
  }
  printTable("Ingest of PDFs", ["Index", "Pages", "Pages a second", "Pages a processor second", "Load"], rows);
}

function corpusOf(options) {
  if (!options.shared) {
    const contract = () =>
      many(60, (at) => `${at + 1}. Clause. ${many(6, () => `A ${words(24)}.`).join(" ")}`).join("\n\n");
    return { contracts: many(50, contract), questions: many(SEARCHES, () => `${words(8)}?`) };
  }
  const { files, questions } = cuad(options, "all");
  return {
    contracts: [...files.values()].map((file) => readFileSync(file, "utf8")),
    questions: questions.slice(0, SEARCHES).map(({ question }) => question),
  };
}

/** The corpus is copies of 50 contracts. Each is embedded once, and its copies' vectors are jittered. */
export async function search(options) {
  const { contracts, questions } = corpusOf(options);
  const rows = [];
  await withSite(options, options.models ? ["embedder", "reranker"] : [], async ({ documents, models }, folder) => {
    const { embedder, reranker } = models;
    const copying = embedder && { ...embedder };
    await cacheScores({ embedder: copying }, options);
    const jittered = async (texts) =>
      (await copying.embed(texts)).map((vector) => vector.map((x) => x + (random() - 0.5) / 30));
    let [chunks, copies] = [0, 0];
    for (const size of options.chunks.split(",").map(Number)) {
      models.embedder = embedder && { ...embedder, embed: jittered };
      while (chunks < size) {
        const path = join(folder, copies % 10 === 0 ? "restricted" : "open", `${copies}.txt`);
        mkdirSync(join(path, ".."), { recursive: true });
        writeFileSync(join(folder, "restricted/factlatch.manifest.yaml"), "defaults: { roles: [legal] }");
        writeFileSync(path, contracts[copies++ % contracts.length]);
        chunks += (await documents.ingest([path])).files[0].chunks;
      }
      const everyone = { principal: { id: "counsel", roles: ["legal"] } };
      const setups = [
        ["BM25", {}, everyone, SEARCHES],
        ["BM25, a tenth restricted", {}, {}, SEARCHES],
        embedder && ["BM25 and vectors", { embedder }, everyone, SEARCHES],
        embedder && ["BM25 and vectors, a tenth restricted", { embedder }, {}, SEARCHES],
        reranker && ["With reranking", { embedder, reranker }, everyone, 20],
      ];
      for (const [name, using, scope, count] of setups.filter(Boolean)) {
        Object.assign(models, { embedder: undefined, reranker: undefined }, using);
        const times = await latencies(questions.slice(0, count), (question) => documents.search(question, scope));
        rows.push([chunks.toLocaleString("en-US"), name, ...times]);
      }
    }
  });
  printTable(`Search on ${options.store ? "PostgreSQL" : "SQLite"}`, ["Chunks", "Search", ...LATENCIES], rows);
}

const CLAUSE =
  `9.2 Liability cap. The Supplier's total liability under this Agreement shall not exceed $500,000. The cap
applies to all claims in the aggregate, whether they arise in contract, in tort or otherwise, and whether or not the Supplier
was told that they might arise. The Customer must give notice of a claim within 30 days. A notice must describe the claim and
the loss in reasonable detail, and must be sent to the address in the order form. The Supplier shall maintain insurance of
$2,000,000. Nothing in this section limits liability for fraud, for death or personal injury caused by negligence, or for
anything else that the law does not allow to be limited.`.replaceAll("\n", " ");

/** A whole recorded check: the gate, the model and the audit's write. */
export async function verify(options) {
  const evidence = [{ kind: "text", id: "msa_9", text: CLAUSE, location: { document: "msa" } }];
  const claims = CLAUSE.split(/(?<=\.) /).filter((sentence) => /\$|30 days/.test(sentence));
  const rows = [];
  const setups = [
    ["Gate", []],
    ["Gate and model", ["entailment"]],
    ["Gate and model, `premise: whole`", ["entailment"], { premise: "whole" }],
  ];
  for (const [name, roles, veto] of options.models ? setups : setups.slice(0, 1)) {
    await withSite({ ...options, veto }, roles, async (deployment) => {
      for (const count of [1, 3]) {
        const assertions = claims.slice(0, count).map((claim) => ({ source: "msa_9", quote: claim, claim }));
        const { outcome } = await deployment.check({ evidence, assertions });
        const times = await latencies(
          many(ANSWERS, () => ({ evidence, assertions })),
          (request) => deployment.check(request),
        );
        rows.push([name, count, outcome, ...times]);
      }
    });
  }
  printTable(
    `Verification of an answer from a ${CLAUSE.length}-character passage`,
    ["Check", "Claims", "Outcome", ...LATENCIES],
    rows,
  );
}
