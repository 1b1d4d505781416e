import { createHash } from "node:crypto";
import { createReadStream } from "node:fs";
import { readdir } from "node:fs/promises";
import { join, resolve } from "node:path";
import { pipeline } from "node:stream/promises";
import type { ModelSettings } from "./config.js";

export const GRAPH_FILE = "model.onnx";

export function modelsFolder({ folder, data, models }: ModelSettings): string {
  return models.folder === undefined ? join(data, "models") : resolve(folder, models.folder);
}

export async function hashFile(path: string): Promise<string> {
  const hash = createHash("sha256");
  await pipeline(createReadStream(path, { highWaterMark: 1 << 20 }), hash);
  return hash.digest("hex");
}

/** The files that decide a model's scores: its graph, weights, tokenizer and labels. */
export async function modelFiles(folder: string): Promise<string[]> {
  return (await readdir(folder)).filter((name) => /^(model\.|tokenizer.*\.json$|config\.json$)/.test(name)).sort();
}

/** The same as `sha256sum config.json model.* tokenizer*.json | sha256sum`, run in the folder. */
export async function hashModel(folder: string): Promise<string> {
  const hash = createHash("sha256");
  for (const name of await modelFiles(folder)) hash.update(`${await hashFile(join(folder, name))}  ${name}\n`);
  return hash.digest("hex");
}
