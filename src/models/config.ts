import { z } from "zod";

/** "auto" (used if `models pull` installed it), "off", or a model's folder, which then has to be there. */
const choice = z.string().min(1);

const endpointSchema = z.strictObject({
  url: z.url({ protocol: /^https?$/ }),
  name: z.string(),
  apiKeyEnv: z.string().optional(),
  dimensions: z.int().min(1).max(4000).optional(),
});

const probability = z.number().min(0).max(1);

export const modelsSchema = z.strictObject({
  folder: z.string().optional(),
  embedder: z.union([choice, endpointSchema]).default("auto"),
  reranker: choice.default("auto"),
  judge: choice.default("auto"),
  /** The local judge strikes a sentence that it doubts more than this. */
  maxDoubt: probability.default(0.5),
  entailment: choice.default("auto"),
  threads: z.int().min(1).max(256).optional(),
  veto: z
    .strictObject({
      scope: z.enum(["documents", "text"]).default("documents"),
      premise: z.enum(["closest", "whole"]).default("closest"),
      minEntailment: probability.default(0.88),
      maxContradiction: probability.default(0.05),
    })
    .prefault({}),
});

export type ModelsConfig = z.output<typeof modelsSchema>;
export type EndpointConfig = z.output<typeof endpointSchema>;

/** The part of a deployment's configuration that says where its models are. */
export interface ModelSettings {
  readonly folder: string;
  readonly data: string;
  readonly models: ModelsConfig;
}
