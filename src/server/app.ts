import { Readable } from "node:stream";
import type { HttpBindings } from "@hono/node-server";
import { type Context, Hono } from "hono";
import type { Deployment } from "../turn/index.js";
import type { Access } from "./access/index.js";
import { demand } from "./access/roles.js";
import { openApiDocument } from "./api/openapi.js";
import { HttpError } from "./failure.js";
import { type HeavyLane, LIGHT_BODY_BYTES } from "./heavy-lane.js";
import type { Limits } from "./limits.js";
import { pageRoutes } from "./page.js";
import { type Call, failureReply, json, type Reply, type Route, report, run } from "./route.js";
import { routesOf } from "./routes.js";
import type { Telemetry, Watch } from "./telemetry.js";

export type App = Hono<{ Bindings: HttpBindings }>;
type HttpContext = Context<{ Bindings: HttpBindings }>;

export interface Service {
  readonly deployment: Deployment;
  readonly access: Access;
  readonly limits: Limits;
  readonly lane: HeavyLane;
  readonly telemetry: Telemetry;
  readonly isDraining: () => boolean;
}

const NO_SUCH_ROUTE = {
  status: 404,
  code: "NO_SUCH_ROUTE",
  message:
    "factlatch has no such endpoint, and passes on nothing that it cannot check. With --upstream it proxies " +
    "POST /v1/chat/completions, /v1/responses and /v1/messages. /openapi.json lists the rest.",
};

export function createApp({ deployment, access, limits, lane, telemetry, isDraining }: Service): App {
  const app: App = new Hono();
  const routes = routesOf(deployment);

  function toResponse({ status, headers, body }: Reply): Response {
    return new Response(body instanceof Readable ? (Readable.toWeb(body) as ReadableStream) : body, {
      status,
      headers: {
        "cache-control": "no-store",
        "x-content-type-options": "nosniff",
        ...(isDraining() && { connection: "close" }),
        ...headers,
      },
    });
  }

  function watched(name: string, work: (c: HttpContext, watch: Watch) => Promise<Reply>, route?: Route) {
    return (c: HttpContext): Promise<Response> =>
      telemetry.watch(name, c.env.incoming, c.env.outgoing, (watch) =>
        work(c, watch).then(toResponse, (error) => toResponse(failureReply(report(error, watch.observe), route))),
      );
  }

  /** A body is read only once its sender is known and allowed. */
  async function admit(c: HttpContext, watch: Watch, { permission }: Route): Promise<Call> {
    const { incoming, outgoing } = c.env;
    const principal = await access.authenticate(incoming.headers);
    watch.principal = principal.id;
    if (permission) demand(principal, permission);
    return {
      deployment,
      principal,
      params: c.req.param(),
      query: c.req.query(),
      headers: incoming.headers,
      body: await limits.admit(principal.id, incoming, outgoing),
      signal: () => c.req.raw.signal,
      observe: watch.observe,
    };
  }

  for (const [index, route] of routes.entries()) {
    const answer = async (c: HttpContext, watch: Watch): Promise<Reply> => {
      const call = await admit(c, watch, route);
      const heavy = call.body.length > LIGHT_BODY_BYTES || (await route.isHeavy?.(call));
      return heavy ? lane.run(index, call) : run(route, call);
    };
    app.on(route.method, route.path, watched(route.path, answer, route));
  }

  // Probes and scrapes pass the limits by: they matter most when the server is full.
  const probes: Record<string, (c: HttpContext) => Promise<Reply>> = {
    "/healthz": async () => json({ status: "ok" }),
    "/readyz": async () => {
      if (isDraining()) return json({ status: "draining" }, {}, 503);
      return deployment.audit.status().then(
        () => json({ status: "ready" }),
        () => json({ status: "store unavailable" }, {}, 503),
      );
    },
    "/metrics": async (c) => {
      await access.authenticate(c.env.incoming.headers);
      const { registry } = telemetry;
      return { status: 200, headers: { "content-type": registry.contentType }, body: await registry.metrics() };
    },
    "/openapi.json": async () => json(openApiDocument(routes)),
  };
  for (const [path, probe] of Object.entries(probes)) app.get(path, watched(path, probe));

  app.route("/", pageRoutes());
  app.notFound(watched("unknown", () => Promise.reject(new HttpError(NO_SUCH_ROUTE))));
  return app;
}
