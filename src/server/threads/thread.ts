import { Readable } from "node:stream";
import { SHARE_ENV, Worker } from "node:worker_threads";
import { HttpError } from "../failure.js";
import type { Observation, Reply } from "../route.js";
import { type FromThread, LARGE_BYTES, type Task, type ThreadData, type ToThread } from "./messages.js";

/** Whoever waits for a task. */
export interface Waiter {
  observe(observation: Observation): void;
  /** Calls the listener if the client goes away. */
  whenGone(listener: () => void): void;
}

interface Running {
  readonly waiter: Waiter;
  resolve(reply: Reply): void;
  reject(error: unknown): void;
  stream?: Readable;
}

/** A check leaves much short-lived garbage, which is collected less often in more room. */
const resourceLimits = { maxYoungGenerationSizeMb: 96 };

const stopped = (detail: string): HttpError =>
  new HttpError({ status: 503, code: "THREAD_STOPPED", message: "The request's thread stopped. Try again.", detail });

/**
 * A thread that opens the deployment for itself, as another replica would, and answers many requests at once. Not a
 * piscina pool, whose tasks can neither stream nor be cancelled without a channel each, which costs as much as a check.
 */
export class Thread {
  readonly ready: Promise<void>;
  private readonly worker: Worker;
  private readonly running = new Map<number, Running>();
  private lastId = 0;
  isReady = false;
  lastUsed = performance.now();

  constructor(workerData: ThreadData, onExit: () => void) {
    // Shared, because the native model runtime reads its settings from the process's own environment.
    this.worker = new Worker(new URL("./requests.worker.js", import.meta.url), {
      workerData,
      resourceLimits,
      env: SHARE_ENV,
    });
    let cause = "It was ended.";
    this.worker.on("error", (error: NodeJS.ErrnoException) => {
      cause = error.code ?? error.name;
    });
    this.ready = new Promise((resolve) => {
      this.worker.on("message", (message: FromThread) => {
        if (message !== "ready") return this.hear(message);
        this.isReady = true;
        resolve();
      });
      this.worker.once("exit", () => {
        resolve();
        onExit();
        for (const { stream, reject } of this.running.values()) {
          if (stream) stream.destroy();
          else reject(stopped(cause));
        }
      });
    });
  }

  get load(): number {
    return this.running.size;
  }

  /** The body must have its memory to itself. A large one is the thread's from now on. */
  run({ route, incoming }: Task, waiter: Waiter): Promise<Reply> {
    const id = ++this.lastId;
    const { body } = incoming;
    return new Promise((resolve, reject) => {
      this.post({ id, route, incoming }, body.length > LARGE_BYTES ? [body.buffer as ArrayBuffer] : undefined);
      this.running.set(id, { waiter, resolve, reject });
      waiter.whenGone(() => this.running.has(id) && this.post({ id, say: "gone" }));
    });
  }

  async close(): Promise<void> {
    await this.worker.terminate();
  }

  private post(message: ToThread, transfer?: ArrayBuffer[]): void {
    this.worker.postMessage(message, transfer);
  }

  private hear(message: Exclude<FromThread, "ready">): void {
    const { id, seen } = message;
    const task = this.running.get(id) as Running;
    for (const observation of seen) task.waiter.observe(observation);
    if ("chunk" in message) return void task.stream?.push(message.chunk);
    if ("end" in message) {
      if (message.end === "whole") task.stream?.push(null);
      else task.stream?.destroy();
      if (message.lingers) return;
    } else if ("reply" in message) {
      const { reply } = message;
      if (reply.body === undefined) task.stream = new Readable({ read: () => this.post({ id, say: "more" }) });
      task.resolve({ ...reply, body: reply.body ?? (task.stream as Readable) });
      if (task.stream) return;
    }
    this.running.delete(id);
    this.lastUsed = performance.now();
  }
}
