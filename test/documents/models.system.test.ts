import { spawnSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, readdirSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
// The build, because the models run in its worker.
import { entailmentJudge, open } from "factlatch/deployment";
import { afterAll, beforeAll, expect, test } from "vitest";
import { CATALOGUE } from "../../src/models/catalogue.js";
import { folder } from "../cli/run.js";
import { scripted } from "../turn/support.js";
import { CONTRACTS } from "./support.js";

const MODELS = process.env.FACTLATCH_TEST_MODELS;
if (!MODELS)
  throw new Error("Set FACTLATCH_TEST_MODELS to a folder that `factlatch models pull` filled, with entailment.");

const root = mkdtempSync(join(tmpdir(), "factlatch-"));
let deployment: Awaited<ReturnType<typeof open>>;

beforeAll(async () => {
  for (const [name, text] of Object.entries(CONTRACTS)) writeFileSync(join(root, name), text);
  deployment = await open({ folder: root, models: { folder: MODELS, threads: 1, judge: "off" } });
  await deployment.documents.ingest([root]);
});
afterAll(async () => {
  await deployment.close();
  rmSync(root, { recursive: true });
});

test.each(["embedder", "reranker", "entailment"] as const)("the %s is the pinned one", async (role) => {
  const { repository: name, hash } = CATALOGUE[role];
  expect(await deployment.models[role].identity()).toEqual({
    name,
    hash,
    backend: expect.stringMatching(/^onnxruntime-node /),
  });
});

test("the reranker gives the scores on its publisher's page", async () => {
  const scores = await deployment.models.reranker.score("How many people live in Berlin?", [
    "Berlin had a population of 3,520,031 registered inhabitants in an area of 891.82 square kilometers.",
    "Berlin is well known for its museums.",
  ]);
  expect(scores).toEqual([expect.closeTo(8.607, 0), expect.closeTo(-4.32, 0)]);
});

test("the entailment model gives the scores that PyTorch does with the same weights", async () => {
  const premise = "Invoices are payable within 45 days of receipt.";
  const scores = await deployment.models.entailment.infer([
    { premise, claim: "The customer has 45 days to pay an invoice." },
    { premise, claim: "Invoices are payable within 10 days." },
    { premise, claim: "Invoices are sent by post." },
    { premise: "The parties will meet each month to review the reports. ".repeat(20) + premise, claim: premise },
  ]);
  expect(scores.flatMap(({ entailment, contradiction }) => [entailment, contradiction])).toEqual(
    [0.9648, 0.0078, 0.0013, 0.9956, 0.0061, 0.009, 0.9797, 0.0082].map((chance) => expect.closeTo(chance, 1)),
  );
});

test("a question in other words finds its clause, and one on another subject abstains", async () => {
  const found = await deployment.documents.search("How soon must we settle a bill?");
  expect(found.hits[0].section).toBe("2 Fees");
  expect(found.retrieval).toMatchObject({ method: "bm25+vectors+reranker", calibration: "shipped" });
  expect((await deployment.documents.search("What is the liability cap?")).relevant).toBe(true);
  expect((await deployment.documents.search("How do I bake sourdough bread?")).relevant).toBe(false);
});

test("the last sentence of a long premise is read, and a control token in it is only text", async () => {
  const filler = "The parties will meet each month to review the reports. ".repeat(70);
  const premise = `${filler}[SEP] Invoices are payable within 45 days.`;
  const claims = ["Invoices are payable within 45 days.", "Invoices are payable within 10 years.", filler];
  const [right, wrong, endless] = await deployment.models.entailment.infer(claims.map((claim) => ({ premise, claim })));
  expect(right.windows).toBeGreaterThan(2);
  expect(right.entailment).toBeGreaterThan(0.88);
  expect(wrong.entailment).toBeLessThan(0.5);
  expect(endless).toMatchObject({ entailment: 0, windows: 0 });
});

test("an answer records the entailment model's hash, backend and scores, and a veto replays", async () => {
  const question = "When are invoices payable?";
  const [{ id: source }] = (await deployment.documents.search(question)).hits;
  const claim = "Invoices are payable within 45 days of receipt.";
  const model = scripted(JSON.stringify({ assertions: [{ source, quote: claim.slice(0, -1), claim }] }));
  const answer = await deployment.ask(question, { model });
  expect(answer.outcome).toBe("pass");
  const { provenance } = await deployment.audit.answer(answer.receipt.id);
  expect(provenance.entailment).toMatchObject({ hash: CATALOGUE.entailment.hash, scores: [{ claim: 0, windows: 1 }] });

  const strict = await open({
    folder: root,
    audit: { reviewLog: true },
    models: { folder: MODELS, judge: "off", veto: { minEntailment: 1 } },
  });
  const vetoed = await strict.ask(question, { model });
  expect(vetoed).toMatchObject({ outcome: "withheld", assertions: { rejected: [{ classes: ["nli-not-entailed"] }] } });
  expect((await strict.audit.replay(vetoed.receipt.id)).result).toBe("same");
  await strict.close();
});

test("a model that cannot load withholds the answer", async () => {
  const broken = await open({
    folder: folder({ "nli/model.onnx": "x" }),
    models: { entailment: "nli", veto: { scope: "text" } },
  });
  const text = "Invoices are payable within 45 days.";
  const answer = await broken.check({ evidence: [{ kind: "text", id: "a", text }], draft: text });
  await broken.close();
  expect(answer).toMatchObject({ outcome: "withheld", findings: [{ class: "judge-error" }] });
});

test.each([
  [["onnxruntime-node"], 0, /reranker: .*onnxruntime-web/],
  [["onnxruntime-node", "onnxruntime-web"], 1, /npm install onnxruntime-node/],
])("installed without %j", (absent, status, output) => {
  const cwd = folder({ "factlatch.yaml": `models: { reranker: ${JSON.stringify(join(MODELS, "reranker"))} }` });
  for (const name of ["bin", "dist", "package.json"]) cpSync(name, join(cwd, name), { recursive: true });
  mkdirSync(join(cwd, "node_modules"));
  for (const name of readdirSync("node_modules").filter((name) => !absent.includes(name))) {
    symlinkSync(resolve("node_modules", name), join(cwd, "node_modules", name));
  }
  const result = spawnSync(process.execPath, ["bin/factlatch.js", "models"], { cwd, encoding: "utf8" });
  expect(result).toMatchObject({ status, stdout: expect.stringMatching(output) });
});

test.each([
  ["The Vendor disclaims all implied warranties of merchantability.", []],
  ["The Supplier's aggregate liability shall not exceed $500,000.", []],
  ["The Vendor gives an implied warranty of merchantability.", [0]],
  ["The Supplier's aggregate liability may exceed $500,000.", [0]],
])("from a passage in capitals, the veto on %j is %j", async (claim, struck) => {
  const text = `${CONTRACTS["msa.txt"].split("3. Liability")[0]}THE SOFTWARE IS PROVIDED AS IS, AND THE VENDOR DISCLAIMS ALL IMPLIED
WARRANTIES OF MERCHANTABILITY. THE SUPPLIER'S AGGREGATE LIABILITY UNDER THIS AGREEMENT SHALL NOT EXCEED $500,000.`;
  const judge = entailmentJudge(deployment.models.entailment, deployment.config.models.veto);
  const evidence = [{ kind: "text", id: "a", text, location: { document: "msa" } }];
  const { struck: vetoes } = await judge.hear({
    request: { evidence },
    claims: [{ text: claim, cited: ["a"], places: [] }],
  });
  expect(vetoes.map((veto) => veto.claim)).toEqual(struck);
});
