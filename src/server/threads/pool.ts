import { storeError } from "../../store/index.js";
import type { Deployment } from "../../turn/index.js";
import type { Reply } from "../route.js";
import type { Task } from "./messages.js";
import { Thread, type Waiter } from "./thread.js";

const IDLE_MS = 300_000;

export interface PoolShape {
  readonly isFront: boolean;
  readonly most: number;
  /** How many stay once started, however long they are idle. */
  readonly kept: number;
}

/** Threads that start when all the others are busy. */
export class Pool {
  private readonly threads = new Set<Thread>();
  private growing: Promise<unknown> | undefined;
  private readonly sweeper = setInterval(() => this.endIdle(), IDLE_MS / 5).unref();

  constructor(
    private readonly deployment: Deployment,
    private readonly shape: PoolShape,
  ) {}

  get isIdle(): boolean {
    return [...this.threads].every(({ load }) => load === 0);
  }

  async run(task: Task, waiter: Waiter): Promise<Reply> {
    const thread = this.choose() ?? (await this.grow());
    return thread.run(task, waiter);
  }

  /** A thread that can begin at once and has fewer requests than `load`. With none, one starts for later. */
  readyWithUnder(load: number): Thread | undefined {
    const freest = this.freest();
    if (freest && freest.load < load) return freest.isReady ? freest : undefined;
    if (this.threads.size < this.shape.most) {
      // The request goes elsewhere, and meets there whatever failure there is.
      this.growing ??= this.grow()
        .catch(() => {})
        .finally(() => {
          this.growing = undefined;
        });
    }
    return undefined;
  }

  async grow(): Promise<Thread> {
    // A new thread would take a data folder that has been replaced for ours, and begin another chain in it.
    await this.deployment.audit.status().catch((cause) => {
      throw storeError("STORE_UNAVAILABLE", "Cannot reach the store", cause);
    });
    const startedMeanwhile = this.choose();
    if (startedMeanwhile) return startedMeanwhile;
    const data = { config: this.deployment.config, isFront: this.shape.isFront };
    const thread: Thread = new Thread(data, () => this.threads.delete(thread));
    this.threads.add(thread);
    return thread;
  }

  async close(): Promise<void> {
    clearInterval(this.sweeper);
    await this.growing;
    await Promise.all([...this.threads].map((thread) => thread.close()));
  }

  private freest(): Thread | undefined {
    let freest: Thread | undefined;
    for (const thread of this.threads) if (!freest || thread.load < freest.load) freest = thread;
    return freest;
  }

  private choose(): Thread | undefined {
    const freest = this.freest();
    return freest?.load === 0 || this.threads.size >= this.shape.most ? freest : undefined;
  }

  private endIdle(): void {
    for (const thread of [...this.threads].slice(this.shape.kept)) {
      if (thread.load > 0 || performance.now() - thread.lastUsed < IDLE_MS) continue;
      this.threads.delete(thread);
      void thread.close();
    }
  }
}
