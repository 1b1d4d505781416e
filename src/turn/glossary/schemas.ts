/** The fields of each tool's result, read from JSON Schemas and named as a glossary names them. */

import { z } from "zod";
import { FactlatchError } from "../../gate/error.js";
import { isObject } from "../../gate/request.js";
import { readYaml } from "./file.js";

export interface SchemaField {
  readonly name: string;
  readonly description: string | undefined;
  readonly codes: readonly string[];
}

export interface ToolSchema {
  readonly name: string;
  readonly description: string | undefined;
  readonly fields: readonly SchemaField[];
}

type Schema = Record<string, unknown>;

const tool = z.object({
  name: z.string(),
  description: z.string().optional(),
  outputSchema: z.record(z.string(), z.unknown()).optional(),
});
const toolList = z.union([z.array(tool), z.object({ tools: z.array(tool) }).transform(({ tools }) => tools)]);

const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);

function referredTo({ $ref }: Schema, root: Schema): unknown {
  if (typeof $ref !== "string" || !$ref.startsWith("#")) return undefined;
  const keys = $ref.split("/").slice(1);
  return keys.reduce<unknown>((part, key) => (isObject(part) ? part[key] : undefined), root);
}

/** Each schema that describes a field. `above` has those that it is inside, since a schema may refer to itself. */
function* schemasIn(schema: unknown, path: readonly string[], above: readonly Schema[]): Generator<[string, Schema]> {
  if (!isObject(schema) || above.includes(schema)) return;
  const within = [...above, schema];
  if (path.length > 0 && !schema.properties) yield [path.join("."), schema];
  const alternatives = [schema.anyOf, schema.oneOf, schema.allOf].flatMap(listOf);
  for (const other of [referredTo(schema, within[0] as Schema), ...alternatives]) yield* schemasIn(other, path, within);
  for (const [key, inner] of Object.entries(isObject(schema.properties) ? schema.properties : {}))
    yield* schemasIn(inner, [...path, key], within);
  // A list starts a record, so names begin again inside one.
  yield* schemasIn(schema.items, [], within);
}

function fieldsIn(root: Schema): SchemaField[] {
  const fields = new Map<string, SchemaField>();
  for (const [name, schema] of schemasIn(root, [], [])) {
    const { description, codes = [] } = fields.get(name) ?? {};
    const more = [...listOf(schema.enum), schema.const].filter((code) => typeof code === "string");
    fields.set(name, {
      name,
      description: description ?? (typeof schema.description === "string" ? schema.description : undefined),
      codes: [...new Set([...codes, ...more])],
    });
  }
  return [...fields.values()];
}

/** From a list of tools, as an MCP server gives it, in JSON or YAML. */
export async function readToolSchemas(path: string): Promise<ToolSchema[]> {
  const list = await readYaml(path, "the schema file");
  const tools = (toolList.safeParse(list).data ?? [])
    .map(({ name, description, outputSchema = {} }) => ({ name, description, fields: fieldsIn(outputSchema) }))
    .filter(({ fields }) => fields.length > 0);
  if (tools.length > 0) return tools;
  throw new FactlatchError({
    code: "INVALID_REQUEST",
    message: "The schema file describes no tool's result.",
    remedy: "Give a list of tools, each with a name and an outputSchema (a JSON Schema with properties).",
  });
}
