import { z } from "zod";
import { RELEASE } from "../../gate/embedded.js";
import { PERMISSIONS } from "../access/roles.js";
import type { Route } from "../route.js";
import { components, error } from "./schemas.js";

const uri = (id: string | undefined): string => `#/components/schemas/${id}`;
const content = (schema: z.ZodType) => ({ "application/json": { schema: { $ref: uri(components.get(schema)?.id) } } });

function operation({ method, path, summary, permission, query, body, response, errorBody }: Route): unknown {
  const inPath = [...path.matchAll(/:(\w+)/g)].map(([, name]) => ({
    name,
    in: "path",
    required: true,
    schema: { type: "string" },
  }));
  const { properties = {}, required = [] } = query ? z.toJSONSchema(query) : {};
  const inQuery = Object.entries(properties).map(([name, schema]) => ({
    name,
    in: "query",
    required: required.includes(name),
    schema,
  }));
  return {
    operationId: method + path.replace(/^\/v1/, "").replace(/\W+(\w)/g, (_match, letter) => letter.toUpperCase()),
    summary,
    description: permission ? `Needs one of the roles: ${PERMISSIONS[permission].join(", ")}.` : "Any key will do.",
    parameters: [...inPath, ...inQuery],
    requestBody: body && { required: !body.safeParse({}).success, content: content(body) },
    responses: {
      200: { description: "Done.", content: response && content(response) },
      default: { description: "Refused or failed.", content: errorBody ? undefined : content(error) },
    },
  };
}

export function openApiDocument(routes: readonly Route[]): unknown {
  const paths: Record<string, Record<string, unknown>> = {};
  for (const route of routes.filter(({ isUnlisted }) => !isUnlisted)) {
    const path = route.path.replace(/:(\w+)/g, "{$1}");
    paths[path] = { ...paths[path], [route.method]: operation(route) };
  }
  const named = Object.entries(z.toJSONSchema(components, { uri, io: "input" }).schemas);
  return {
    openapi: "3.1.0",
    info: { title: "factlatch", version: RELEASE },
    security: [{ bearer: [] }],
    paths,
    components: {
      securitySchemes: { bearer: { type: "http", scheme: "bearer", description: "An API key or an OIDC token." } },
      schemas: Object.fromEntries(named.map(([id, { $schema: _dialect, $id: _id, ...schema }]) => [id, schema])),
    },
  };
}
