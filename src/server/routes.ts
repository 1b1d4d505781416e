import type { Config } from "../turn/index.js";
import { answeringRoutes } from "./api/answering.js";
import { documentRoutes } from "./api/documents.js";
import { recordRoutes } from "./api/records.js";
import { proxyRoutes } from "./proxy/routes.js";
import type { Route } from "./route.js";

/** Every route that needs a key. The app, the worker threads and the OpenAPI document are all made from this list. */
export function routesOf(config: Config): readonly Route[] {
  return [...answeringRoutes, ...documentRoutes, ...recordRoutes, ...(config.server.proxy.upstream ? proxyRoutes : [])];
}
