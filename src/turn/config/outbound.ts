import { z } from "zod";

/** Which fields of a model's JSON reach a person. A nested one is named with dots, and lists need no mark. */
export const gatedFieldsSchema = z.strictObject({
  gated: z.array(z.string()).min(1),
  ungated: z.array(z.string()).default([]),
});

export const outboundSchema = gatedFieldsSchema.extend({
  description: z.string().optional(),
  roles: z.array(z.string()).optional(),
  recipient: z.strictObject({ argument: z.string(), column: z.string() }).optional(),
  outbox: z.string().optional(),
});

export type GatedFields = z.output<typeof gatedFieldsSchema>;
