import { z } from "zod";

export const documentsSchema = z.strictObject({
  threshold: z.number().min(0).max(1).default(0.72),
  passages: z.int().min(1).max(100).default(5),
  rerank: z.int().min(1).max(200).default(12),
});

export type DocumentsConfig = z.output<typeof documentsSchema>;
