import { once } from "node:events";
import type { Server } from "node:http";
import type { AddressInfo } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { createAdaptorServer } from "@hono/node-server";
import { FactlatchError } from "../gate/error.js";
import type { Deployment } from "../turn/index.js";
import { type Access, createAccess } from "./access/index.js";
import { createApp } from "./app.js";
import { Limits } from "./limits.js";
import { Telemetry } from "./telemetry.js";
import { Front } from "./threads/front.js";

/** Longer than the usual load balancer's 60 s, so that it never reuses a connection that we have just closed. */
const IDLE_CONNECTION_MS = 75_000;
const IDLE_SWEEP_MS = 50;

export interface RunningServer {
  readonly url: string;
  readonly access: Access;
  /** Takes no more requests, and waits for those in flight. The deployment stays open. */
  drain(): Promise<void>;
}

export async function startServer(deployment: Deployment): Promise<RunningServer> {
  const config = deployment.config.server;
  const access = createAccess(deployment.store, config);
  const limits = new Limits(config.limits);
  const front = new Front(deployment);
  const telemetry = new Telemetry(config, () => limits.inFlight);
  const app = createApp({ deployment, access, limits, front, telemetry, isDraining: () => !server.listening });
  const server = createAdaptorServer({ fetch: app.fetch }) as Server;
  server.keepAliveTimeout = IDLE_CONNECTION_MS;

  await front.start();
  await once(server.listen(config.port, config.host), "listening").catch(async (error: NodeJS.ErrnoException) => {
    await front.close();
    throw new FactlatchError({
      code: "CANNOT_LISTEN",
      message: `Cannot listen on ${config.host}:${config.port} (${error.code}).`,
      remedy: "Choose another with --port or --host.",
    });
  });
  const { address, family, port } = server.address() as AddressInfo;
  const url = `http://${family === "IPv6" ? `[${address}]` : address}:${port}`;
  telemetry.log.info({ url, rulebook: deployment.gate.rulebookId, engine: deployment.gate.engineId }, "listening");

  return {
    url,
    access,
    async drain() {
      telemetry.log.info({ inFlight: limits.inFlight }, "draining");
      // A stream that began before now promised to keep its connection, which falls idle only when it ends.
      const sweep = setInterval(() => server.closeIdleConnections(), IDLE_SWEEP_MS);
      const deadline = setTimeout(() => server.closeAllConnections(), config.drainSeconds * 1000);
      const until = performance.now() + config.drainSeconds * 1000;
      await once(server.close(), "close");
      while (!front.isIdle && performance.now() < until) await sleep(IDLE_SWEEP_MS);
      clearInterval(sweep);
      clearTimeout(deadline);
      await front.close();
    },
  };
}
