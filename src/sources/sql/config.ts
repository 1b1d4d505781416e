import { z } from "zod";

/** What every model provider accepts as the name of a tool or of its argument. */
export const toolName = z
  .string()
  .regex(/^[A-Za-z]\w{0,59}$/, "Use up to 60 letters, digits and underscores, starting with a letter");

export const databaseSchema = z
  .strictObject({
    sqlite: z.string().optional(),
    postgres: z.string().optional(),
    files: z.array(z.string()).min(1).optional(),
    encoding: z.string().optional(),
  })
  .refine(
    ({ encoding: _, ...sources }) => Object.keys(sources).length === 1,
    "Give exactly one of sqlite, postgres and files",
  )
  .refine(({ encoding, files }) => encoding === undefined || files, "An encoding is only for files");

export const columnSchema = z.strictObject({
  unit: z.string().optional(),
  description: z.string().optional(),
  synonyms: z.array(z.string()).optional(),
  codes: z.record(z.string(), z.array(z.string())).optional(),
});

const parameterSchema = z.strictObject({
  type: z.enum(["string", "integer", "decimal", "boolean", "date"]).default("string"),
  description: z.string().optional(),
  values: z.array(z.string()).min(1).optional(),
  minimum: z.number().optional(),
  maximum: z.number().optional(),
  default: z.union([z.string(), z.number(), z.boolean(), z.null()]).optional(),
  from: z
    .string()
    .regex(/^principal(\.\S+)?$/, 'Use "principal", or "principal.NAME" for one of its attributes')
    .optional(),
});

export const templateSchema = z.strictObject({
  version: z.union([z.string(), z.int()]).transform(String).default("1"),
  description: z.string(),
  title: z.string().optional(),
  database: z.string().optional(),
  roles: z.array(z.string()).optional(),
  parameters: z.record(toolName, parameterSchema).default({}),
  sql: z.string(),
  columns: z
    .record(
      z.string(),
      columnSchema.extend({
        hidden: z.boolean().optional(),
        type: z.literal("boolean").optional(),
        decimals: z.int().min(0).max(20).optional(),
      }),
    )
    .default({}),
  citation: z.string().optional(),
  maxRows: z.int().min(1).max(100_000).default(50),
  maxTokens: z.int().min(1).default(4000),
  timeoutSeconds: z.number().positive().max(3600).default(10),
});

export type DatabaseConfig = z.output<typeof databaseSchema>;
export type TemplateConfig = z.output<typeof templateSchema>;
export type ParameterConfig = z.output<typeof parameterSchema>;
