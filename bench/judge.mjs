// node bench/judge.mjs [CASES.jsonl]                         scores the credulous judge, and the saved transcripts
// node bench/judge.mjs CASES.jsonl --prompts DIR             writes the product's prompts, for any model to answer
// node bench/judge.mjs CASES.jsonl --prompts DIR --replies   joins DIR/replies-*.jsonl to them, and scores those
import { mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { createGate } from "../dist/gate.js";
import { credulousJudge } from "./judge/credulous.mjs";
import { score } from "./judge/score.mjs";
import { callFor, deal, replayingJudge } from "./judge/transcripts.mjs";
import { readCases } from "./lib/cases.mjs";
import { printTable } from "./lib/markdown.mjs";

const fixture = (name) => new URL(`../test/fixtures/judge/${name}`, import.meta.url);
const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: { prompts: { type: "string" }, replies: { type: "boolean" } },
});
const gate = createGate();
const cases = readCases(positionals[0] ?? fixture("cases.jsonl"));
const toLines = (lines) => lines.map((line) => `${JSON.stringify(line)}\n`).join("");

async function writePrompts(folder) {
  const calls = new Map();
  for (const one of cases) {
    const call = await callFor(gate, one);
    if (call) calls.set(one.id, call);
  }
  mkdirSync(folder, { recursive: true });
  const [{ instructions }] = calls.values();
  for (const [at, file] of deal(cases, calls).entries()) {
    const messages = file.map(({ key, prompt }) => `===== MESSAGE ${key} =====\n${prompt}\n`);
    writeFileSync(
      join(folder, `prompts-${at + 1}.txt`),
      [`===== SYSTEM =====\n${instructions}\n`, ...messages].join("\n"),
    );
    console.log(`prompts-${at + 1}.txt has ${file.length} messages.`);
  }
  writeFileSync(
    join(folder, "keys.jsonl"),
    toLines([...calls.values()].map(({ id, key, points }) => ({ id, key, points }))),
  );
  const characters = [...calls.values()].reduce((sum, { prompt }) => sum + prompt.length, 0);
  console.log(
    `${calls.size} calls for ${cases.length} drafts. The instructions have ${instructions.length} characters, ` +
      `and a message ${Math.round(characters / calls.size)} on average.\n` +
      'Write each reply as a line of replies-N.jsonl: {"key":"…","reply":{…}}. The model must not see keys.jsonl.',
  );
}

function joinReplies(folder) {
  const files = readdirSync(folder).filter((name) => /^replies-.*\.jsonl$/.test(name));
  const replies = new Map(files.flatMap((name) => readCases(join(folder, name))).map(({ key, reply }) => [key, reply]));
  const transcripts = readCases(join(folder, "keys.jsonl")).map(({ key, ...call }) => ({
    ...call,
    reply: replies.get(key),
  }));
  writeFileSync(join(folder, "transcripts.jsonl"), toLines(transcripts));
  return transcripts;
}

async function report(title, judges) {
  const rows = Object.entries(await score(gate, judges, cases)).map(([group, ends]) => {
    const counts = Object.values(ends).map(({ length }) => length);
    const total = counts.reduce((sum, count) => sum + count);
    const delivered = ends.pass.length + ends.vouched.length;
    return [group, total, `${((100 * delivered) / total).toFixed(1)}%`, ...counts];
  });
  const ends = ["`pass`", "`vouched`", "Stopped by the gate", "Struck", "Place not verified", "No reply"];
  printTable(title, ["Drafts", "Cases", "Delivered", ...ends], rows);
}

if (options.prompts && !options.replies) await writePrompts(options.prompts);
else {
  await report("The gate alone", []);
  if (options.prompts) await report("With these replies", [replayingJudge(joinReplies(options.prompts))]);
  else if (!positionals[0])
    await report("With the saved replies", [replayingJudge(readCases(fixture("transcripts.jsonl")))]);
  await report("With a judge that vouches for everything", [credulousJudge(gate)]);
}
