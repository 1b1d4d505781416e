import { availableParallelism } from "node:os";
import { PassThrough } from "node:stream";
import { MessageChannel, type MessagePort } from "node:worker_threads";
import { Piscina } from "piscina";
import type { Config } from "../turn/index.js";
import type { Call, Incoming, Observation, Reply } from "./route.js";

/** The largest body that the main thread answers itself: room for a few hundred sentences. */
export const LIGHT_BODY_BYTES = 32 * 1024;
/** The largest that shares a thread with long conversations, which are ordinary and must not wait for a huge one. */
const MEDIUM_BODY_BYTES = 1024 * 1024;
const THREADS_IN_POOL = Math.max(2, Math.min(4, availableParallelism() - 1));
const IDLE_MS = 300_000;

export interface HeavyTask {
  /** An index into `routesOf(deployment)`, which is the same list on every thread. */
  readonly route: number;
  readonly incoming: Incoming;
  readonly port: MessagePort;
}

/** A reply with no body is a stream: its chunks follow, and it ends when the port closes. */
export type HeavyMessage =
  | { readonly observation: Observation }
  | { readonly reply: Omit<Reply, "body"> & { readonly body?: string | Uint8Array } }
  | { readonly chunk: Uint8Array };

function createPool(config: Config): Piscina<HeavyTask, void> {
  return new Piscina({
    filename: new URL("./heavy-lane.worker.js", import.meta.url).href,
    workerData: config,
    minThreads: 0,
    maxThreads: THREADS_IN_POOL,
    // Most of a proxied request's life is a wait for the model.
    concurrentTasksPerWorker: config.server.limits.concurrentRequests,
    // Choosing none starts a thread. Piscina's own choice would fill the first before it started a second.
    loadBalancer(_task, workers) {
      const [freest = null] = workers.toSorted((a, b) => a.currentUsage - b.currentUsage);
      return freest?.currentUsage === 0 || workers.length >= THREADS_IN_POOL ? freest : null;
    },
    atomics: "disabled",
    idleTimeout: IDLE_MS,
  });
}

/**
 * Threads that each open the deployment for themselves, as another replica would. A large request goes to one whole,
 * because parsing it and sealing its evidence block for as long as checking it does.
 */
export class HeavyLane {
  private readonly medium: Piscina<HeavyTask, void>;
  private readonly huge: Piscina<HeavyTask, void>;

  constructor(config: Config) {
    this.medium = createPool(config);
    this.huge = createPool(config);
  }

  run(route: number, { principal, params, query, headers, body, signal, observe }: Call): Promise<Reply> {
    // A small body is here because its route knows the work to be long.
    const pool = body.length > LIGHT_BODY_BYTES && body.length <= MEDIUM_BODY_BYTES ? this.medium : this.huge;
    const { port1: port, port2 } = new MessageChannel();
    const stream = new PassThrough();
    const gone = signal();
    const leave = (): void => port.postMessage("abort");
    if (gone.aborted) leave();
    else gone.addEventListener("abort", leave);
    return new Promise((resolve, reject) => {
      port.on("message", (message: HeavyMessage) => {
        if ("observation" in message) observe(message.observation);
        else if ("reply" in message) resolve({ body: stream, ...message.reply });
        else stream.write(message.chunk);
      });
      port.once("close", () => stream.end());
      // A small buffer shares its memory with others, so only a large one can be handed over.
      const owned = body.length > LIGHT_BODY_BYTES ? [body.buffer as ArrayBuffer] : [];
      const task = { route, incoming: { principal, params, query, headers, body }, port: port2 };
      pool.run(task, { transferList: [port2, ...owned] }).catch(reject);
    });
  }

  async close(): Promise<void> {
    await Promise.all([this.medium.destroy(), this.huge.destroy()]);
  }
}
