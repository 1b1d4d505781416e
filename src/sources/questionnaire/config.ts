import { z } from "zod";

export const questionnaireSchema = z.strictObject({
  file: z.string(),
  version: z.union([z.string(), z.int()]).transform(String).optional(),
  roles: z.array(z.string()).optional(),
  /** The file's own headings, where they are not the usual ones. */
  columns: z.partialRecord(z.enum(["id", "question", "answer", "note"]), z.string()).default({}),
  maxRecords: z.int().min(1).max(200).default(8),
});

export type QuestionnaireConfig = z.output<typeof questionnaireSchema>;
