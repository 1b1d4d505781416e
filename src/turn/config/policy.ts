/** The settings that a profile may choose for itself. */

import { z } from "zod";
import { DEFAULT_PROFILE } from "../../audit/outcomes.js";
import type { Glossary } from "../../gate/contract.js";
import { isObject } from "../../gate/request.js";

const wording = z
  .string()
  .transform((words) => words.replace(/\s+/g, " ").trim())
  .pipe(z.string().min(1))
  .optional();

const fallbackSchema = z.strictObject({
  evidence: z.enum(["never", "fetched", "always"]).optional(),
  notice: wording,
  outage: wording,
  cancelled: wording,
  leadIn: wording,
});

const id = z.string().optional();

const judging = {
  strictness: z.enum(["standard", "strict"]),
  citations: z.enum(["optional", "required"]),
  onFailure: z.enum(["withhold", "drop"]),
  fallback: fallbackSchema,
  rulebook: z.string(),
  /** A file, or what one holds. The gate checks its shape. */
  glossary: z.union([z.string().min(1), z.custom<Glossary>(isObject)], "Give the path of a YAML file").optional(),
  pin: z.strictObject({ rulebook: id, glossary: id, engine: id }),
};

export const policySchema = z.strictObject({
  ...judging,
  strictness: judging.strictness.default("standard"),
  citations: judging.citations.default("optional"),
  onFailure: judging.onFailure.default("withhold"),
  fallback: judging.fallback.default({}),
  rulebook: judging.rulebook.default("english"),
  pin: judging.pin.default({}),
  locale: z.string().optional(),
});

/** What a conversation gives as evidence, beside this turn's tool results. */
export const evidenceSchema = z.strictObject({
  earlierTurns: z.boolean().optional(),
  tags: z.array(z.string().regex(/^[A-Za-z][\w-]{0,63}$/, "Give a tag's name alone, such as context")).optional(),
  tagsInUserMessages: z.boolean().optional(),
  blocks: z.boolean().optional(),
});

export const profileName = z
  .string()
  .regex(/^[A-Za-z][\w-]{0,63}$/, "Use up to 64 letters, digits, hyphens and underscores, starting with a letter")
  .refine((name) => name !== DEFAULT_PROFILE, "That name stands for the settings outside `profiles`");

/** It has no defaults: what it leaves out is as in the rest of the configuration. */
export const profileSchema = z.strictObject({
  shadow: z.boolean().optional(),
  policy: z.strictObject(judging).partial().optional(),
  evidence: evidenceSchema.optional(),
});

export type EvidenceConfig = z.output<typeof evidenceSchema>;
