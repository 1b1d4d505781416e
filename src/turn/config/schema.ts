import { z } from "zod";
import { auditSettings } from "../../audit/settings.js";
import { modelsSchema } from "../../models/config.js";
import { documentsSchema } from "../../sources/documents/config.js";
import { questionnaireSchema } from "../../sources/questionnaire/config.js";
import { columnSchema, databaseSchema, templateSchema, toolName } from "../../sources/sql/config.js";
import { DEFAULT_DATA_DIR } from "../../store/location.js";
import { gatedFieldsSchema, outboundSchema } from "./outbound.js";
import { evidenceSchema, policySchema, profileName, profileSchema } from "./policy.js";
import { serverSchema } from "./server.js";

const modelSchema = z.strictObject({
  provider: z.enum(["openai", "anthropic"]).default("openai"),
  name: z.string(),
  url: z.url({ protocol: /^https?$/, error: "Expected a URL such as http://localhost:11434/v1" }).optional(),
  apiKeyEnv: z.string().optional(),
  temperature: z.number().min(0).optional(),
  maxOutputTokens: z.int().min(1).optional(),
});

export const judgeSchema = modelSchema
  .partial({ name: true })
  .extend({
    strike: z.boolean().default(true),
    vouch: z.boolean().default(false),
    calculate: z.boolean().default(false),
    timeoutSeconds: z.number().positive().max(3600).default(60),
    concurrency: z.int().min(1).max(1000).default(16),
  })
  .refine(({ vouch, calculate }) => vouch || !calculate, { path: ["calculate"], error: "It needs vouch: true" })
  .refine(({ strike, vouch }) => strike || vouch, { error: "Grant it strike or vouch, or it is never called" });

const turnSchema = z.strictObject({
  maxSteps: z.int().min(1).max(100).default(8),
  timeoutSeconds: z.number().positive().max(3600).default(120),
  retries: z.int().min(0).max(10).default(2),
  rescue: z.boolean().default(true),
  calculator: z.boolean().default(true),
});

/** factlatch.yaml. Unknown keys are errors, so a misspelt setting never leaves a laxer default in force. */
export const configSchema = z.strictObject({
  folder: z.string().default("."),
  data: z.string().default(DEFAULT_DATA_DIR),
  /** A PostgreSQL URL for the records, in place of SQLite in the data folder. */
  store: z.string().optional(),
  audit: auditSettings.prefault({}),
  shadow: z.boolean().default(false),
  policy: policySchema.prefault({}),
  evidence: evidenceSchema.default({}),
  profiles: z.record(profileName, profileSchema).default({}),
  columns: z.record(z.string(), columnSchema).default({}),
  model: modelSchema.optional(),
  judge: judgeSchema.optional(),
  turn: turnSchema.prefault({}),
  databases: z.record(z.string(), databaseSchema).default({}),
  templates: z.record(toolName, templateSchema).default({}),
  questionnaires: z.record(toolName, questionnaireSchema).default({}),
  outbound: z.record(toolName, outboundSchema).default({}),
  structured: gatedFieldsSchema.optional(),
  documents: documentsSchema.prefault({}),
  models: modelsSchema.prefault({}),
  server: serverSchema.prefault({}),
});

export type ConfigInput = z.input<typeof configSchema>;
export type ModelConfig = z.output<typeof modelSchema>;
export type TurnConfig = z.output<typeof turnSchema>;
export type OutboundConfig = z.output<typeof outboundSchema>;

/** Once loaded, `folder` and `data` are absolute. Every other path is relative to `folder`. It is valid input too. */
export type Config = z.output<typeof configSchema>;
