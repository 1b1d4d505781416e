import { readFile } from "node:fs/promises";
import { join } from "node:path";
import type * as Onnx from "onnxruntime-node";
import { GRAPH_FILE, modelFiles } from "./files.js";

export interface Session {
  readonly backend: string;
  /** The first output for one sequence. */
  run(ids: readonly number[], types: readonly number[]): Promise<Onnx.Tensor>;
}

async function importIfInstalled(name: string): Promise<typeof Onnx | undefined> {
  try {
    return await import(name);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "ERR_MODULE_NOT_FOUND") return undefined;
    throw error;
  }
}

async function create(folder: string, threads: number): Promise<[typeof Onnx, Onnx.InferenceSession, string]> {
  const graph = join(folder, GRAPH_FILE);
  const native = await importIfInstalled("onnxruntime-node");
  if (native) {
    // Spinning threads would take the cores from the requests being served.
    const extra = { session: { intra_op: { allow_spinning: "0" } } };
    const session = await native.InferenceSession.create(graph, { intraOpNumThreads: threads, extra });
    return [native, session, `onnxruntime-node ${native.env.versions.common}`];
  }
  const web = await importIfInstalled("onnxruntime-web");
  if (!web) throw new Error("it needs `npm install onnxruntime-node`, or the slower onnxruntime-web");
  web.env.wasm.numThreads = 1;
  const weights = (await modelFiles(folder)).filter((name) => name.startsWith("model.") && name !== GRAPH_FILE);
  const externalData = await Promise.all(
    weights.map(async (path) => ({ path, data: await readFile(join(folder, path)) })),
  );
  const session = await web.InferenceSession.create(await readFile(graph), { externalData });
  return [web, session, `onnxruntime-web ${web.env.versions.common}`];
}

export async function openSession(folder: string, threads: number): Promise<Session> {
  const [{ Tensor }, session, backend] = await create(folder, threads);
  return {
    backend,
    async run(ids, types) {
      const inputs: Record<string, readonly number[]> = { input_ids: ids, token_type_ids: types };
      const feeds = session.inputNames.map((name) => {
        const values = inputs[name] ?? ids.map(() => 1); // The attention mask: nothing is padded.
        return [name, new Tensor("int64", BigInt64Array.from(values, BigInt), [1, ids.length])];
      });
      return Object.values(await session.run(Object.fromEntries(feeds)))[0] as Onnx.Tensor;
    },
  };
}
