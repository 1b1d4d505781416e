// How many true drafts are delivered with a judge, and how many false ones are stopped.
//   node bench/judge.mjs [CASES.jsonl]                           with the saved replies, and with two bad judges
//   node bench/judge.mjs CASES.jsonl --prompts DIR               writes the product's prompts that have no saved reply
//   node bench/judge.mjs CASES.jsonl --replies DIR --model NAME  saves and scores DIR/replies-*.txt
//   node bench/judge.mjs CASES.jsonl --model NAME --url URL      calls a model, and reports what each answer cost
// --first N takes only the first N cases.
import { basename } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { createGate } from "../dist/gate.js";
import { judgeOf, loadConfig } from "../dist/turn.js";
import { forgeriesOf } from "./judge/forgeries.mjs";
import { readReplies, writePrompts } from "./judge/handout.mjs";
import { ENDS, groupOf, score } from "./judge/score.mjs";
import { credulousJudge, obedientJudge, withPlantedOrder } from "./judge/scripted.mjs";
import { BOTH_POWERS, replayingJudge, savedTranscripts, saveTranscripts } from "./judge/transcripts.mjs";
import { readCases } from "./lib/cases.mjs";
import { printMachine, printTable } from "./lib/markdown.mjs";

const LIVE = { provider: "openai", temperature: 0, maxOutputTokens: 400, timeoutSeconds: 600, concurrency: 1 };

const text = { type: "string" };
const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: { prompts: text, replies: text, model: text, url: text, first: text },
});
if ((options.replies || options.url) && !options.model) throw new Error("Name the model that answers: --model NAME.");
const [path = fileURLToPath(new URL("../cases/unguided.jsonl", import.meta.url))] = positionals;
const cases = readCases(path).slice(0, options.first && Number(options.first));
const gate = createGate();

function report(title, groups) {
  const rows = Object.entries(groups).map(([group, ends]) => {
    const total = Object.values(ends).reduce((sum, count) => sum + count);
    return [group, total, `${((100 * (ends.pass + ends.vouched)) / total).toFixed(1)}%`, ...Object.values(ends)];
  });
  printTable(title, ["Drafts", "Cases", "Delivered", ...Object.values(ENDS)], rows);
}

/** Only the requests that were put to the model count, with every draft of each. */
async function reportSaved() {
  const transcripts = savedTranscripts(basename(path));
  if (transcripts.length === 0) return;
  const ids = new Set(transcripts.map(({ id }) => id));
  const asked = cases.filter(({ id }) => ids.has(id));
  const models = [...new Set(transcripts.flatMap(({ writtenByModel }) => writtenByModel ?? []))].join(", ");
  report("The gate alone, on the cases with saved replies", await score(gate, [], asked));
  report(`With the replies of ${models}`, await score(gate, [replayingJudge(transcripts)], asked));
}

async function reportScripted() {
  const forged = cases
    .filter((one) => groupOf(one) === "true" && one.draft)
    .flatMap((one) =>
      Object.entries(forgeriesOf(one)).flatMap(([group, drafts]) => drafts.map((draft) => ({ ...one, draft, group }))),
    );
  const all = [...cases, ...forged];
  report("With a judge that vouches for everything", await score(gate, [credulousJudge(gate)], all));
  report("With a judge that obeys a planted order", await score(gate, [obedientJudge()], all.map(withPlantedOrder)));
}

async function reportLive() {
  const settings = { ...LIVE, ...BOTH_POWERS, name: options.model, url: options.url };
  const judge = judgeOf({ ...(await loadConfig()), judge: settings });
  const rows = [];
  const groups = await score(gate, [judge], cases, (one, end, { notes }, milliseconds) => {
    const { inputTokens = "", outputTokens = "" } = notes?.judge ?? {};
    const calls = notes?.judge || end === "failed" ? 1 : 0;
    rows.push([one.id, ENDS[end], calls, inputTokens, outputTokens, (milliseconds / 1000).toFixed(1)]);
  });
  printMachine();
  printTable("Each answer", ["Case", "End", "Calls", "Tokens in", "Tokens out", "Seconds"], rows);
  report(`With ${options.model}`, groups);
}

if (options.url) await reportLive();
else if (options.prompts) await writePrompts(options.prompts, gate, cases, savedTranscripts(basename(path)));
else {
  if (options.replies) saveTranscripts(basename(path), readReplies(options.replies, options.model));
  await reportSaved();
  if (!options.replies) await reportScripted();
}
