import type { Config } from "../turn/index.js";
import { answeringRoutes } from "./api/answering.js";
import { documentRoutes } from "./api/documents.js";
import { recordRoutes } from "./api/records.js";
import { reviewRoutes } from "./api/review.js";
import { proxyRoutes } from "./proxy/routes.js";
import { json, type Route } from "./route.js";

/** Asked of the thread that writes most records, which is the first to know that the store has lost some. */
export const readiness: Route = {
  method: "get",
  path: "/readyz",
  summary: "Whether the store answers.",
  isUnlisted: true,
  handle: async ({ deployment }) => json(await deployment.audit.status()),
};

/** Every route that a thread answers. The app, the worker threads and the OpenAPI document are all made from this list. */
export function routesOf(config: Config): readonly Route[] {
  return [
    readiness,
    ...answeringRoutes,
    ...documentRoutes,
    ...recordRoutes,
    ...reviewRoutes,
    ...(config.server.proxy.upstream ? proxyRoutes : []),
  ];
}
