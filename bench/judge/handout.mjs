// Puts the product's prompts in files, for a model that has no API to answer, and reads its replies back.
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { readCases } from "../lib/cases.mjs";
import { callFor, isStale, toLines } from "./transcripts.mjs";

const REPLY = /^([0-9a-f]{8})\s+(.*)$/gm;

const sha256 = (text) => createHash("sha256").update(text).digest("hex");
/** Ids tell labels, so they are kept outside the folder that the model reads. */
const keysOf = (folder) => `${resolve(folder)}.keys.jsonl`;

const taskFor = (count, name) =>
  `Below are a system prompt and ${count} messages that have nothing to do with each other. Answer each by reading it, ` +
  `as if it were the only one. Write one line of ${name} for each: its key, a space, and your JSON reply.\n`;

/** No file has two drafts of one request, and neither a draft's file nor its place in it says anything of its label. */
function deal(cases, calls) {
  const requests = new Map();
  for (const { id, question, evidence } of cases) {
    const source = JSON.stringify([question, evidence]);
    requests.set(source, [...(requests.get(source) ?? []), id]);
  }
  const files = [];
  for (const ids of requests.values()) {
    for (const [at, id] of ids.toSorted((a, b) => sha256(a).localeCompare(sha256(b))).entries()) {
      files[at] ??= [];
      if (calls.has(id)) files[at].push(calls.get(id));
    }
  }
  return files.filter(({ length }) => length > 0).map((file) => file.toSorted((a, b) => a.key.localeCompare(b.key)));
}

/** Leaves out each case whose saved reply still answers what the gate asks. */
export async function writePrompts(folder, gate, cases, transcripts) {
  if (existsSync(keysOf(folder))) throw new Error(`${folder} has been handed out already. Name another folder.`);
  const saved = new Map(transcripts.map((line) => [line.id, line]));
  const [calls, keys] = [new Map(), []];
  for (const one of cases) {
    const [call, before] = [await callFor(gate, one), saved.get(one.id)];
    if (before && !(call && isStale(before, call.points))) continue;
    const key = call && sha256(`${one.id}\n${call.prompt}`).slice(0, 8);
    if (call) calls.set(one.id, { ...call, key });
    keys.push({ id: one.id, key, points: call?.points });
  }
  mkdirSync(folder, { recursive: true });
  writeFileSync(keysOf(folder), toLines(keys));
  for (const [at, file] of deal(cases, calls).entries()) {
    const parts = [
      taskFor(file.length, `replies-${at + 1}.txt`),
      `===== SYSTEM =====\n${file[0].instructions}\n`,
      ...file.map(({ key, prompt }) => `===== MESSAGE ${key} =====\n${prompt}\n`),
    ];
    writeFileSync(join(folder, `prompts-${at + 1}.txt`), parts.join("\n"));
    console.log(`prompts-${at + 1}.txt has ${file.length} messages, in ${parts.join("\n").length} characters.`);
  }
  console.log(`${calls.size} calls for ${cases.length} drafts.`);
}

/** A reply that is not JSON is kept as it is, and fails as it would in the product. */
function parsed(reply) {
  try {
    return JSON.parse(reply);
  } catch {
    return reply;
  }
}

export function readReplies(folder, writtenByModel) {
  const files = readdirSync(folder).filter((name) => /^replies-.*\.txt$/.test(name));
  const lines = files.flatMap((name) => [...readFileSync(join(folder, name), "utf8").matchAll(REPLY)]);
  const replies = new Map(lines.map(([, key, reply]) => [key, parsed(reply)]));
  const keys = readCases(keysOf(folder));
  const asked = keys.filter(({ key }) => key);
  console.log(`${asked.filter(({ key }) => replies.has(key)).length} of ${asked.length} messages have a reply.\n`);
  return keys.map(({ id, key, points }) => (key ? { id, writtenByModel, points, reply: replies.get(key) } : { id }));
}
