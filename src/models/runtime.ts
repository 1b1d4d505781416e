import { readFile } from "node:fs/promises";
import { join } from "node:path";
import type * as Onnx from "onnxruntime-node";
import { GRAPH_FILE, modelFiles } from "./files.js";

export interface Input {
  readonly values: ArrayLike<number>;
  readonly dims: readonly number[];
}

export interface Session {
  readonly backend: string;
  /** The first output. Inputs that the graph does not take are left out. */
  run(inputs: Readonly<Record<string, Input>>): Promise<Onnx.Tensor>;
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

/** Of numbers that are not negative. Making a BigInt of each would take as long as some models do. */
function int64(values: ArrayLike<number>): BigInt64Array {
  const view = new DataView(new ArrayBuffer(8 * values.length));
  for (let at = 0; at < values.length; at++) view.setUint32(8 * at, values[at] as number, true);
  return new BigInt64Array(view.buffer);
}

export async function openSession(folder: string, threads: number): Promise<Session> {
  const [{ Tensor }, session, backend] = await create(folder, threads);
  return {
    backend,
    async run(inputs) {
      const feeds = session.inputNames.map((name) => {
        const input = inputs[name];
        if (!input) throw new Error(`its graph takes an input named ${name}, which this kind of model has none of`);
        return [name, new Tensor("int64", int64(input.values), input.dims)];
      });
      return Object.values(await session.run(Object.fromEntries(feeds)))[0] as Onnx.Tensor;
    },
  };
}
