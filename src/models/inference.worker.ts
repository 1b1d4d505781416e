import { readFile } from "node:fs/promises";
import { basename, join } from "node:path";
import { Tokenizer } from "@huggingface/tokenizers";
import type { Inference, ModelIdentity, Page, Pair } from "./contract.js";
import { doubtsOn } from "./doubts.js";
import { hashModel } from "./files.js";
import { openSession } from "./runtime.js";
import { windowsOf } from "./windows.js";

export interface Task<Input> {
  readonly folder: string;
  readonly threads: number;
  readonly input: Input;
}

// Of a model's 512 positions, a few go to control tokens and a few are slack for where windows are joined.
const USABLE_TOKENS = 496;
const PREMISE_TOKENS = 320;
const QUESTION_TOKENS = 160;

async function load(folder: string, threads: number) {
  const json = async (name: string) => JSON.parse(await readFile(join(folder, name), "utf8"));
  const [vocabulary, settings, config] = await Promise.all(
    ["tokenizer.json", "tokenizer_config.json", "config.json"].map(json),
  );
  const tokenizer = new Tokenizer(vocabulary, settings);
  const session = await openSession(folder, threads);
  const controls = [...tokenizer.get_added_tokens_decoder().values()].filter((token) => token.special);
  // A document may hold "[SEP]", which the tokenizer would take for the end of the premise.
  const inert = (text: string): string =>
    controls.reduce((rest, { content }) => rest.replaceAll(content, `${content[0]} ${content.slice(1)}`), text);
  const sizeOf = (text: string): number => tokenizer.tokenize(inert(text)).length;
  return {
    name: String(config._name_or_path ?? basename(folder)),
    labels: Object.values<string>(config.id2label ?? {}).map((label) => label.toLowerCase()),
    backend: session.backend,
    sizeOf,
    windows: (text: string, limit: number) => windowsOf(text, limit, sizeOf),
    // One sequence at a time: INT8 ranges are set by the whole input, so a score would depend on its batch.
    run(first: string, second?: string) {
      const pair = second === undefined ? null : inert(second);
      const { ids, token_type_ids } = tokenizer.encode(inert(first), { text_pair: pair, return_token_type_ids: true });
      const row = (values: readonly number[]) => ({ values, dims: [1, ids.length] });
      return session.run({
        input_ids: row(ids),
        token_type_ids: row(token_type_ids ?? ids.map(() => 0)),
        attention_mask: row(ids.map(() => 1)),
      });
    },
    doubt: (page: Page) => doubtsOn(page, tokenizer, session),
  };
}

const loaded = new Map<string, Awaited<ReturnType<typeof load>>>();

async function modelOf({ folder, threads }: Task<unknown>): ReturnType<typeof load> {
  const model = loaded.get(folder) ?? (await load(folder, threads));
  loaded.set(folder, model);
  return model;
}

export async function identity(task: Task<null>): Promise<ModelIdentity> {
  const [{ name, backend }, hash] = await Promise.all([modelOf(task), hashModel(task.folder)]);
  return { name, hash, backend };
}

/** The sum over every token of every window. The caller scales it to unit length, which makes it the mean. */
export async function embed(task: Task<readonly string[]>): Promise<Float32Array[]> {
  const model = await modelOf(task);
  const vectors: Float32Array[] = [];
  for (const text of task.input) {
    let sum: Float32Array | undefined;
    for (const window of model.windows(text, USABLE_TOKENS)) {
      const { data, dims } = await model.run(window);
      sum ??= new Float32Array(dims.at(-1) as number);
      for (let at = 0; at < data.length; at++) (sum[at % sum.length] as number) += data[at] as number;
    }
    vectors.push(sum as Float32Array);
  }
  return vectors;
}

export async function score(task: Task<{ question: string; passages: readonly string[] }>): Promise<number[]> {
  const model = await modelOf(task);
  const questions = model.windows(task.input.question, QUESTION_TOKENS);
  const scores: number[] = [];
  for (const passage of task.input.passages) {
    let best = Number.NEGATIVE_INFINITY;
    for (const question of questions) {
      for (const window of model.windows(passage, USABLE_TOKENS - model.sizeOf(question))) {
        best = Math.max(best, (await model.run(question, window)).data[0] as number);
      }
    }
    scores.push(best);
  }
  return scores;
}

export async function infer(task: Task<readonly Pair[]>): Promise<Inference[]> {
  const model = await modelOf(task);
  if (!model.labels.includes("entailment")) throw new Error('its config.json has no label "entailment"');
  const inferences: Inference[] = [];
  for (const { premise, claim } of task.input) {
    const room = Math.min(PREMISE_TOKENS, USABLE_TOKENS - model.sizeOf(claim));
    const windows = room < PREMISE_TOKENS / 2 ? [] : model.windows(premise, room);
    let best = { entailment: 0, contradiction: 0 };
    for (const window of windows) {
      const odds = Array.from((await model.run(window, claim)).data as Float32Array, Math.exp);
      const total = odds.reduce((sum, value) => sum + value);
      const chance = (label: string): number => (odds[model.labels.indexOf(label)] ?? 0) / total;
      if (chance("entailment") > best.entailment) {
        best = { entailment: chance("entailment"), contradiction: chance("contradiction") };
      }
    }
    inferences.push({ ...best, windows: windows.length });
  }
  return inferences;
}

export async function doubt(task: Task<readonly Page[]>): Promise<number[][]> {
  const model = await modelOf(task);
  const doubts: number[][] = [];
  for (const page of task.input) doubts.push(await model.doubt(page));
  return doubts;
}
