import { readFileSync } from "node:fs";
import { join } from "node:path";
// The build, because the model runs in its worker.
import { open } from "factlatch/deployment";
import { expect, onTestFinished, test } from "vitest";
import { CATALOGUE } from "../../src/models/catalogue.js";
import { factlatch, folder } from "../cli/run.js";
import { invoices } from "./support.js";

const MODELS = process.env.FACTLATCH_TEST_MODELS;
if (!MODELS) throw new Error("Set FACTLATCH_TEST_MODELS to a folder that `factlatch models pull` filled.");

const text =
  "The tenant may keep one cat, provided that the landlord agrees in writing. Dogs are not allowed in the building.";
const lease = { kind: "text", id: "lease", text };
const TRUE = "You can have one cat if your landlord gives the green light in writing, but dogs are off limits.";
const FALSE = "You can have one cat if your landlord agrees in writing, and the landlord pays for its vaccinations.";

async function deployed(settings: object) {
  const deployment = await open({ folder: folder(), ...settings });
  onTestFinished(() => deployment.close());
  return deployment;
}

test("it vouches for a paraphrase, strikes an invention, and its answer replays with no model", async () => {
  const { check, audit, models } = await deployed({
    judge: { name: "local", vouch: true },
    models: { folder: MODELS },
  });
  const right = await check({ evidence: [lease], draft: TRUE });
  expect(right).toMatchObject({
    outcome: "vouched",
    provenance: { judge: { model: "factlatch-judge-1", hash: CATALOGUE.judge.hash, evidenceCut: false } },
  });
  expect((await audit.replay(right.receipt.id)).result).toBe("same");

  const wrong = await check({ evidence: [invoices, lease], draft: FALSE });
  expect(wrong.findings.map((finding) => finding.class)).toContain("judge-struck");
  expect(wrong.provenance.judge.doubts[0].start).toBeGreaterThan(FALSE.indexOf("writing"));

  // What the trainer's network, in PyTorch, gives for the same input.
  const { page, logit } = JSON.parse(readFileSync("test/fixtures/judge/local-page.json", "utf8"));
  const [odds] = await models.judge.doubt([page]);
  expect(Math.log(odds.reduce((sum, one) => sum + one))).toBeCloseTo(logit, 0);
});

test("it reads claims from documents by default", async () => {
  const { check } = await deployed({ models: { folder: MODELS } });
  const quote = "Dogs are not allowed in the building.";
  const evidence = [{ ...lease, location: { document: "lease" } }];
  expect(await check({ evidence, assertions: [{ source: "lease", quote, claim: quote }] })).toMatchObject({
    outcome: "pass",
    provenance: { entailment: { model: "factlatch-judge-1", doubts: [{ claim: 0 }] } },
  });
});

test("calibrate writes a threshold that stops the share asked for, and keeps the file's comments", () => {
  const line = (draft: string, label: string) => JSON.stringify({ evidence: [lease], draft, label: { expect: label } });
  const cwd = folder({
    "factlatch.yaml": `# Ours.\nmodels:\n  folder: ${JSON.stringify(MODELS)}\n  maxDoubt: 1\n`,
    "cases.jsonl": [line(TRUE, "pass"), line(FALSE, "withhold")].join("\n"),
  });
  const { stdout } = factlatch(["calibrate", "cases.jsonl", "--judge", "local", "--stop", "1", "--json"], { cwd });
  const { maxDoubt, ...rates } = JSON.parse(stdout);
  expect(rates).toMatchObject({ current: { stopped: { share: 0 } }, stopped: { share: 1 }, delivered: { share: 1 } });
  expect(readFileSync(join(cwd, "factlatch.yaml"), "utf8")).toMatch(new RegExp(`^# Ours.[^]*maxDoubt: ${maxDoubt}\n`));
});
