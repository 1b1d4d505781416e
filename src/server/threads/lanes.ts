/**
 * The front thread answers light requests itself. It sorts the rest into two pools, so that ordinary work never waits
 * for a huge request.
 */

import { availableParallelism } from "node:os";
import type { Deployment } from "../../turn/index.js";
import { type Call, LIGHT_BYTES, type Received, type Reply, type Route, run } from "../route.js";
import { Pool } from "./pool.js";

/** Long conversations are ordinary. */
const MEDIUM_BYTES = 1024 * 1024;
const THREADS_IN_POOL = Math.max(2, Math.min(4, availableParallelism() - 1));

export class Lanes {
  private readonly medium: Pool;
  private readonly heavy: Pool;

  constructor(deployment: Deployment) {
    // One is kept, for the sources and models that it has loaded.
    this.medium = new Pool(deployment, { isFront: false, most: THREADS_IN_POOL, kept: 1 });
    this.heavy = new Pool(deployment, { isFront: false, most: THREADS_IN_POOL, kept: 0 });
  }

  async run(route: Route, index: number, call: Call): Promise<Reply> {
    const pass = (pool: Pool, received?: Received): Promise<Reply> => {
      const { principal, params, query, headers, body, observe } = call;
      const gone = call.signal();
      const whenGone = (leave: () => void) => (gone.aborted ? leave() : gone.addEventListener("abort", leave));
      const incoming = { principal, params, query, headers, body, received };
      return pool.run({ route: index, incoming }, { observe, whenGone });
    };
    const handOver = (received: Received) =>
      pass(Math.max(received.body.length, call.body.length) > MEDIUM_BYTES ? this.heavy : this.medium, received);
    if (route.isRelayed?.(call.deployment.config)) return run(route, { ...call, handOver });
    if (call.body.length > MEDIUM_BYTES || (route.isHeavy && (await route.isHeavy(call)))) return pass(this.heavy);
    if (call.body.length > LIGHT_BYTES || route.isOpenEnded?.(call.deployment.config)) return pass(this.medium);
    return run(route, { ...call, handOver });
  }
}
