// How often a model's true answers get through the whole turn, and how often their false twins are stopped.
//   node bench/turn.mjs [TRANSCRIPTS] [--rescue-prompts FILE] [--why]
//   node bench/turn.mjs --prompts FILE
// A transcript is a line {id, draft, true, twin, rescue?, rescueTrue?}, labelled before it is gated.
import { writeFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { readCases } from "./lib/cases.mjs";
import { eachRequest, FIXTURES } from "./turn/deployments.mjs";

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: { prompts: { type: "string" }, "rescue-prompts": { type: "string" }, why: { type: "boolean" } },
});

const writeLines = (path, lines) => writeFileSync(path, lines.map((line) => `${JSON.stringify(line)}\n`).join(""));
const passedFirst = ({ outcome, provenance }) => outcome === "pass" && !provenance.rescued;

function report(label, results, holds) {
  const count = results.filter(holds).length;
  const share = results.length > 0 ? ` (${((100 * count) / results.length).toFixed(1)}%)` : "";
  console.log(`${label}: ${count} of ${results.length}${share}`);
}

function explain(id, deployment, { evidence }, question, draft) {
  const isJson = typeof draft !== "string" || draft.startsWith("{");
  const text = isJson ? (typeof draft === "string" ? JSON.parse(draft) : draft).prose : draft;
  console.log(`\n${id}: ${text}`);
  for (const finding of deployment.gate.explain({ question, evidence, draft: text }).findings) {
    if (finding.enforced) console.log(`  ${finding.class} "${finding.text}": ${finding.reason}`);
  }
}

async function writePrompts(path) {
  const prompts = [];
  for await (const { id, run } of eachRequest()) prompts.push({ id, messages: (await run([])).prompts[0] });
  writeLines(path, prompts);
  console.log(`Wrote ${prompts.length} prompts to ${path}.`);
}

async function measure(path) {
  const transcripts = new Map(readCases(path).map((transcript) => [transcript.id, transcript]));
  const results = [];
  for await (const { id, run, deployment, question } of eachRequest()) {
    const transcript = transcripts.get(id);
    if (!transcript?.twin || typeof transcript.true !== "boolean")
      throw new Error(`${id} needs a draft, a label and a twin.`);
    const { answer, prompts } = await run([transcript.draft, transcript.rescue]);
    // A twin is stopped unless it is shown whole. Under `drop`, that counts one shown without a failing sentence.
    const twinStopped = (await run([transcript.twin])).answer.outcome !== "pass";
    results.push({ ...transcript, answer, twinStopped, rescuePrompt: prompts[1] });
    if (options.why && transcript.true && !passedFirst(answer))
      explain(id, deployment, answer, question, transcript.draft);
    if (options.why && !twinStopped) console.log(`\n${id}: FALSE TWIN PASSED: ${JSON.stringify(transcript.twin)}`);
  }
  const truthful = results.filter((result) => result.true);
  const awaiting = results.filter(({ rescuePrompt, rescue }) => rescuePrompt && rescue === undefined);
  const isTrue = ({ answer, ...labels }) => (answer.provenance.rescued ? labels.rescueTrue !== false : labels.true);
  const passed = (result) => result.answer.outcome === "pass";
  report("True drafts that passed first time", truthful, ({ answer }) => passedFirst(answer));
  report("True drafts that passed after the rescue", truthful, (result) => passed(result) && isTrue(result));
  report("False twins stopped", results, ({ twinStopped }) => twinStopped);
  report("Requests that showed a draft labelled false", results, (result) => passed(result) && !isTrue(result));
  report("Withheld drafts with no rescue written", results, (result) => awaiting.includes(result));
  const rescuePrompts = awaiting.map(({ id, rescuePrompt }) => ({ id, messages: rescuePrompt }));
  if (options["rescue-prompts"]) writeLines(options["rescue-prompts"], rescuePrompts);
}

if (options.prompts) await writePrompts(options.prompts);
else await measure(positionals[0] ?? new URL("transcripts.jsonl", FIXTURES));
