/** The gate runs here, so that a large table never holds up typing. */

import { createGate, type Evidence, type Gate } from "../../src/gate/index.js";
import { evidenceFromBytes } from "../../src/sources/files/index.js";
import type { Input, Job, Reading, Result } from "./contract.js";
import { describeReading, endingOf } from "./pasted.js";

let reading: Reading = { evidence: [], descriptions: new Map(), problems: new Map() };
let last: { readonly policy: string; readonly gate: Gate } | undefined;

function gateFor(settings: Job["policy"]): Gate {
  const policy = JSON.stringify(settings);
  if (last?.policy !== policy) last = { policy, gate: createGate(settings) };
  return last.gate;
}

function readOne({ name, content, encoding, format }: Input, locale: string | undefined): Promise<Evidence[]> {
  if (typeof content !== "string") return evidenceFromBytes(name, content, { locale, encoding });
  const [, stem, ending] = /^(.*?)(?:\.(\w+))?$/s.exec(name.trim()) ?? [];
  const fileName = `${stem || "evidence"}.${format ?? ending ?? endingOf(content)}`;
  return evidenceFromBytes(fileName, new TextEncoder().encode(content), { locale });
}

async function read(inputs: readonly Input[], locale: string | undefined): Promise<Reading> {
  const evidence: Evidence[] = [];
  const [descriptions, problems] = [new Map<number, string>(), new Map<number, string>()];
  for (const input of inputs) {
    if (typeof input.content === "string" && input.content.trim() === "") continue;
    try {
      const items = await readOne(input, locale);
      const taken = items.find(({ id }) => evidence.some((other) => other.id === id));
      if (taken) throw new Error(`Other evidence is already named ${taken.id}. Rename one of them.`);
      evidence.push(...items);
      descriptions.set(input.key, describeReading(items));
    } catch (error) {
      problems.set(input.key, (error as Error).message);
    }
  }
  return { evidence, descriptions, problems };
}

async function work({ policy, question, draft, inputs }: Job): Promise<Result> {
  if (inputs) reading = await read(inputs, policy.locale);
  const result = { draft, reading: inputs && reading };
  if (draft.trim() === "") return result;
  try {
    const gate = gateFor(policy);
    const request = { question: question || undefined, draft, evidence: reading.evidence };
    return { ...result, judged: { verdict: gate.check(request), explanation: gate.explain(request) } };
  } catch (error) {
    return { ...result, error: (error as Error).message };
  }
}

addEventListener("message", async ({ data }: MessageEvent<Job>) => postMessage(await work(data)));
