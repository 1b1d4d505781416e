/**
 * The main thread only speaks HTTP, so no request can hold it up. It gives requests to the front thread, and when
 * that has a queue, shares light checks between it and spare threads on the other cores.
 */

import { availableParallelism } from "node:os";
import type { Deployment } from "../../turn/index.js";
import { LIGHT_BYTES, type Reply, type Route } from "../route.js";
import type { Task } from "./messages.js";
import { Pool } from "./pool.js";
import type { Waiter } from "./thread.js";

/** Below this many, requests gain more from sharing one commit than from another core. */
const LONG_QUEUE = 16;
const SPARE_THREADS = Math.min(3, availableParallelism() - 1);

export class Front {
  private readonly front: Pool;
  private readonly spare: Pool;
  /** Checks on the front thread. Its other requests mostly wait for a model. */
  private queue = 0;

  constructor(deployment: Deployment) {
    this.front = new Pool(deployment, { isFront: true, most: 1, kept: 1 });
    this.spare = new Pool(deployment, { isFront: false, most: SPARE_THREADS, kept: 0 });
  }

  /** Not while a reply that has gone to its client is still being observed. */
  get isIdle(): boolean {
    return this.front.isIdle;
  }

  async start(): Promise<void> {
    await (await this.front.grow()).ready;
  }

  run({ isSelfContained }: Route, task: Task, waiter: Waiter): Promise<Reply> {
    if (!isSelfContained || task.incoming.body.length > LIGHT_BYTES) return this.front.run(task, waiter);
    const spare = this.queue >= LONG_QUEUE ? this.spare.readyWithUnder(this.queue) : undefined;
    if (spare) return spare.run(task, waiter);
    this.queue++;
    return this.front.run(task, waiter).finally(() => this.queue--);
  }

  async close(): Promise<void> {
    await Promise.all([this.front.close(), this.spare.close()]);
  }
}
