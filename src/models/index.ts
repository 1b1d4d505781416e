import { existsSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join, resolve } from "node:path";
import type { Piscina } from "piscina";
import { CATALOGUE, type Role } from "./catalogue.js";
import type { ModelSettings } from "./config.js";
import type { Embedder, Inference, ModelIdentity, Models } from "./contract.js";
import { endpointEmbedder } from "./endpoint.js";
import { modelFailed } from "./failure.js";
import { GRAPH_FILE, modelsFolder } from "./files.js";

export type * from "./contract.js";

// Small enough that a long ingest lets a waiting question in between two batches.
const EMBEDDING_BATCH = 32;

function locateModel(settings: ModelSettings, role: Role, choice: string): string | undefined {
  if (choice === "off") return undefined;
  const folder = choice === "auto" ? join(modelsFolder(settings), role) : resolve(settings.folder, choice);
  if (existsSync(join(folder, GRAPH_FILE))) return folder;
  if (choice === "auto") return undefined;
  throw modelFailed(role, `there is no ${GRAPH_FILE} in ${folder}`);
}

function unitVector(vector: Float32Array): Float32Array {
  const length = Math.hypot(...vector) || 1;
  return vector.map((value) => value / length);
}

function inBatches({ identity, embed }: Embedder): Embedder {
  return {
    identity,
    async embed(texts) {
      const vectors: Float32Array[] = [];
      for (let from = 0; from < texts.length; from += EMBEDDING_BATCH) {
        vectors.push(...(await embed(texts.slice(from, from + EMBEDDING_BATCH))).map(unitVector));
      }
      return vectors;
    },
  };
}

async function startWorker(): Promise<Piscina> {
  // Set here because the native runtime reads the process's environment, of which a worker has only a copy.
  process.env.ORT_DISABLE_TELEMETRY = "1";
  const { Piscina } = await import("piscina");
  return new Piscina({
    filename: new URL("./inference.worker.js", import.meta.url).href,
    minThreads: 1,
    maxThreads: 1,
  });
}

/** Finds the models. Each is loaded, in a worker, when it is first used. */
export function openModels(settings: ModelSettings): Models {
  const { embedder: embedderChoice, threads = Math.min(4, availableParallelism()) } = settings.models;
  let worker: Promise<Piscina> | undefined;

  function local(role: Role, choice: string) {
    const folder = locateModel(settings, role, choice);
    if (folder === undefined) return undefined;
    async function call<Result>(name: string, input: unknown): Promise<Result> {
      worker ??= startWorker();
      return (await worker).run({ folder, threads, input }, { name }).catch((error: Error) => {
        throw modelFailed(role, error.message);
      });
    }
    let known: ModelIdentity | undefined;
    async function identity(): Promise<ModelIdentity> {
      known ??= await call<ModelIdentity>("identity", null);
      const { hash, repository, withDelta } = CATALOGUE[role];
      return known.hash === hash ? { ...known, name: withDelta ?? repository } : known;
    }
    return { call, identity };
  }

  function openEmbedder(): Embedder | undefined {
    if (typeof embedderChoice !== "string") return inBatches(endpointEmbedder(embedderChoice));
    const model = local("embedder", embedderChoice);
    return model && inBatches({ identity: model.identity, embed: (texts) => model.call("embed", texts) });
  }

  const reranker = local("reranker", settings.models.reranker);
  const judge = local("judge", settings.models.judge);
  const entailment = local("entailment", settings.models.entailment);
  return {
    embedder: openEmbedder(),
    reranker: reranker && {
      identity: reranker.identity,
      score: (question, passages) => reranker.call<number[]>("score", { question, passages }),
    },
    judge: judge && { identity: judge.identity, doubt: (pages) => judge.call<number[][]>("doubt", pages) },
    entailment: entailment && {
      identity: entailment.identity,
      infer: (pairs) => entailment.call<Inference[]>("infer", pairs),
    },
    close: async () => (await worker)?.close(),
  };
}
