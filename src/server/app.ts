import { Readable } from "node:stream";
import type { HttpBindings } from "@hono/node-server";
import { type Context, Hono } from "hono";
import { FactlatchError } from "../gate/error.js";
import { profileNames, shadowProfiles } from "../turn/config/profiles.js";
import type { Config, Deployment, Principal } from "../turn/index.js";
import type { Access } from "./access/index.js";
import { demand } from "./access/roles.js";
import { openApiDocument } from "./api/openapi.js";
import { HttpError } from "./failure.js";
import type { Limits } from "./limits.js";
import { pageRoutes } from "./page.js";
import { failureReply, type Incoming, json, type Reply, type Route, report } from "./route.js";
import { readiness, routesOf } from "./routes.js";
import type { Telemetry, Watch } from "./telemetry.js";
import type { Front } from "./threads/front.js";

export type App = Hono<{ Bindings: HttpBindings }>;
type HttpContext = Context<{ Bindings: HttpBindings }>;

export interface Service {
  readonly deployment: Deployment;
  readonly access: Access;
  readonly limits: Limits;
  readonly front: Front;
  readonly telemetry: Telemetry;
  readonly isDraining: () => boolean;
}

const NO_SUCH_ROUTE = {
  status: 404,
  code: "NO_SUCH_ROUTE",
  message:
    "factlatch has no such endpoint, and passes on no answer that it cannot check. With --upstream it proxies " +
    "POST /v1/chat/completions, /v1/responses and /v1/messages. /openapi.json lists the rest.",
};

const PROBE: Incoming = { principal: { id: "probe" }, params: {}, query: {}, headers: {}, body: new Uint8Array() };
const UNWATCHED = { observe() {}, whenGone() {} };

export function createApp({ deployment, access, limits, front, telemetry, isDraining }: Service): App {
  const app: App = new Hono();
  const routes = routesOf(deployment.config);
  // Made now, since it takes too long to make in a request.
  const description = json(openApiDocument(routes));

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

  /** A key whose profile has left the configuration must not fall back to a laxer one. */
  function configOf({ profile }: Principal): Config {
    if (profileNames(deployment.config).includes(profile)) return deployment.profile(profile).config;
    throw new FactlatchError({
      code: "FORBIDDEN",
      message: "The key's profile is not in the configuration.",
      remedy: "Restore it under `profiles`, or make a new key.",
    });
  }

  /** A body is read only once its sender is known and allowed. */
  async function admit(c: HttpContext, watch: Watch, { permission, isRelayed }: Route): Promise<Incoming> {
    const { incoming, outgoing } = c.env;
    const principal = await access.authenticate(incoming.headers, (known) => isRelayed?.(configOf(known)) ?? false);
    watch.principal = principal.id;
    configOf(principal);
    if (permission) demand(principal, permission);
    return {
      principal,
      params: c.req.param(),
      query: c.req.query(),
      headers: incoming.headers,
      body: await limits.admit(principal.id, incoming, outgoing),
    };
  }

  for (const [index, route] of routes.entries()) {
    if (route === readiness) continue;
    const answer = async (c: HttpContext, watch: Watch): Promise<Reply> => {
      const incoming = await admit(c, watch, route);
      const { outgoing } = c.env;
      const whenGone = (leave: () => void) => (outgoing.closed ? leave() : outgoing.once("close", leave));
      return front.run(route, { route: index, incoming }, { observe: watch.observe, whenGone });
    };
    app.on(route.method, route.path, watched(route.path, answer, route));
  }

  // Its clients need no store, so a balancer must not turn them away for the lack of one.
  const onlyObserves = shadowProfiles(deployment.config).length === profileNames(deployment.config).length;

  // Probes and scrapes pass the limits by: they matter most when the server is full.
  const probes: Record<string, (c: HttpContext) => Promise<Reply>> = {
    "/healthz": async () => json({ status: "ok" }),
    "/readyz": async () => {
      if (isDraining()) return json({ status: "draining" }, {}, 503);
      if (onlyObserves) return json({ status: "ready" });
      const asked = front.run(readiness, { route: routes.indexOf(readiness), incoming: PROBE }, UNWATCHED);
      const isReady = (await asked.catch(() => undefined))?.status === 200;
      return isReady ? json({ status: "ready" }) : json({ status: "store unavailable" }, {}, 503);
    },
    "/metrics": async (c) => {
      await access.authenticate(c.env.incoming.headers);
      const { registry } = telemetry;
      return { status: 200, headers: { "content-type": registry.contentType }, body: await registry.metrics() };
    },
    "/openapi.json": async () => description,
  };
  for (const [path, probe] of Object.entries(probes)) app.get(path, watched(path, probe));

  app.route("/", pageRoutes());
  app.notFound(watched("unknown", () => Promise.reject(new HttpError(NO_SUCH_ROUTE))));
  return app;
}
