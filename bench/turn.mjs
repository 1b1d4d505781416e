// How often a model's true answers get through the whole turn, and how often their false twins are stopped.
//   node bench/turn.mjs [FOLDER] [--twins NAME] [--strictness strict] [--why] [--rescue-prompts FILE]
//   node bench/turn.mjs [FOLDER] --prompts FILE
// FOLDER holds requests.yaml, drafts.jsonl ({id, draft, true, twin, wrong}, where `wrong` is the twin's false words)
// and rescues.jsonl ({id, draft, true}). Drafts are labelled before they are gated.
// --twins names a file in FOLDER of other twins ({id, twin, wrong}) to use in place of the drafts' own.
import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { readCases } from "./lib/cases.mjs";
import { printTable } from "./lib/markdown.mjs";
import { eachRequest } from "./turn/deployments.mjs";

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    prompts: { type: "string" },
    "rescue-prompts": { type: "string" },
    twins: { type: "string" },
    strictness: { type: "string" },
    why: { type: "boolean" },
  },
});
const [folder = fileURLToPath(new URL("../test/fixtures/turn/", import.meta.url))] = positionals;
const requests = eachRequest(join(folder, "requests.yaml"), options.strictness);

const writeLines = (path, lines) => writeFileSync(path, lines.map((line) => `${JSON.stringify(line)}\n`).join(""));

function byId(name) {
  const path = join(folder, name);
  return new Map(existsSync(path) ? readCases(path).map((line) => [line.id, line]) : []);
}

function explain(label, { deployment, question }, { evidence }, draft) {
  const text = draft.prose ?? draft;
  console.log(`${label}: ${text}`);
  for (const finding of deployment.gate.explain({ question, evidence, draft: text }).findings) {
    if (finding.enforced) console.log(`  ${finding.class} "${finding.text}": ${finding.reason}`);
  }
  console.log();
}

async function score(request, written, rescue) {
  const { id, run } = request;
  if (!written?.twin || !written.wrong || typeof written.true !== "boolean") {
    throw new Error(`${id} needs a draft, a label, a twin and the twin's false words.`);
  }
  const { answer, prompts } = await run([written.draft, rescue?.draft]);
  const { rescued } = answer.provenance;
  const passed = answer.outcome === "pass";
  const { answer: twin } = await run([written.twin]);
  // Where sentences are dropped, the false one must be among them.
  const twinShown = twin.outcome === "pass" || (twin.outcome === "partial" && twin.text.includes(written.wrong));
  if (options.why && written.true && (!passed || rescued)) explain(id, request, answer, written.draft);
  if (options.why && rescue?.true && !passed) explain(`${id}, rescue`, request, answer, rescue.draft);
  if (options.why && twinShown) console.log(`${id}, FALSE TWIN SHOWN: ${JSON.stringify(written.twin)}\n`);
  return {
    id,
    isTrue: written.true,
    first: passed && !rescued,
    shownTrue: passed && (rescued ? rescue.true : written.true),
    shownFalse: passed && !(rescued ? rescue.true : written.true),
    abstained: answer.outcome === "abstained",
    twinShown,
    unanswered: rescue ? undefined : prompts[1],
  };
}

function share(label, results, holds) {
  const count = results.filter(holds).length;
  return [label, `${count} of ${results.length}`, `${((100 * count) / results.length).toFixed(1)}%`];
}

async function measure() {
  const [drafts, rescues] = [byId("drafts.jsonl"), byId("rescues.jsonl")];
  const twins = byId(options.twins ?? "drafts.jsonl");
  const results = [];
  for await (const request of requests)
    results.push(
      await score(
        request,
        { ...drafts.get(request.id), twin: undefined, ...twins.get(request.id) },
        rescues.get(request.id),
      ),
    );
  const truthful = results.filter(({ isTrue }) => isTrue);
  const unanswered = results.flatMap(({ id, unanswered }) => (unanswered ? [{ id, ...unanswered }] : []));
  if (options["rescue-prompts"]) return writeLines(options["rescue-prompts"], unanswered);
  printTable(
    "Model-written drafts through the whole turn",
    ["Measure", "Count", "Share"],
    [
      share("True drafts passed first time", truthful, ({ first }) => first),
      share("True drafts passed, with the rescue", truthful, ({ shownTrue }) => shownTrue),
      share("False twins stopped", results, ({ twinShown }) => !twinShown),
      share("Requests that showed a draft labelled false", results, ({ shownFalse }) => shownFalse),
      share("Requests where the model abstained (not counted as passed)", results, ({ abstained }) => abstained),
      share("Withheld drafts with no rescue on file (counted as withheld)", results, (result) => result.unanswered),
    ],
  );
}

async function writePrompts() {
  const prompts = [];
  for await (const { id, run } of requests) prompts.push({ id, ...(await run([])).prompts[0] });
  writeLines(options.prompts, prompts);
}

await (options.prompts ? writePrompts() : measure());
