import { createWriteStream } from "node:fs";
import { copyFile, mkdir, rename, rm } from "node:fs/promises";
import { basename, join } from "node:path";
import { pipeline } from "node:stream/promises";
import { FactlatchError } from "../gate/error.js";
import { CATALOGUE, ROLES, type Role } from "./catalogue.js";
import { GRAPH_FILE, hashFile } from "./files.js";
import { fetchOut } from "./network.js";

async function download(url: string, target: string, sha256: string): Promise<void> {
  // Not named model.*, so that a download that was killed is never taken for part of the model.
  const partial = join(target, "..", `.${process.pid}.part`);
  try {
    const response = await fetchOut(url);
    if (!response.ok || !response.body) throw new Error(`the server answered HTTP ${response.status}`);
    await pipeline(response.body, createWriteStream(partial));
    if ((await hashFile(partial)) !== sha256) throw new Error("its SHA-256 is not the pinned one");
    await rename(partial, target);
  } catch (error) {
    await rm(partial, { force: true });
    const { message, cause } = error as Error;
    throw new FactlatchError({
      code: "DOWNLOAD_FAILED",
      message: `Cannot fetch ${url}: ${cause instanceof Error ? cause.message : message}.`,
      remedy: "Try again, set HF_ENDPOINT to a mirror, or copy the models folder from another machine.",
    });
  }
}

const holds = async (path: string, sha256: string): Promise<boolean> =>
  (await hashFile(path).catch(() => undefined)) === sha256;

/** Fetches whatever is missing or altered. The graph comes last, as it is what marks a model as installed. */
export async function pullModel(role: Role, modelsFolder: string, onFile: (path: string) => void): Promise<void> {
  const { repository, commit, files, withDelta } = CATALOGUE[role];
  const hub = (process.env.HF_ENDPOINT ?? "https://huggingface.co").replace(/\/$/, "");
  const folder = join(modelsFolder, role);
  await mkdir(folder, { recursive: true });
  for (const [path, sha256] of Object.entries(files)) {
    const target = join(folder, path.endsWith(".onnx") ? GRAPH_FILE : basename(path));
    if (await holds(target, sha256)) continue;
    // The judge and the entailment model have the same base.
    const twin = ROLES.find((other) => other !== role && CATALOGUE[other].files[path] === sha256);
    const copy = twin && join(modelsFolder, twin, basename(target));
    if (copy && (await holds(copy, sha256))) {
      await copyFile(copy, target);
      continue;
    }
    onFile(`${repository}/${path}`);
    await download(`${hub}/${repository}/resolve/${commit}/${path}`, target, sha256);
  }
  if (withDelta) await copyFile(new URL(`../models/${role}.delta`, import.meta.url), join(folder, "model.delta"));
  if ("model.safetensors" in files) {
    await copyFile(new URL(`../models/${role}.onnx`, import.meta.url), join(folder, GRAPH_FILE));
  }
}
