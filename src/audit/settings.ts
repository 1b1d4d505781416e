import { z } from "zod";

/** The `audit` section of a deployment's configuration. */
export const auditSettings = z.strictObject({
  retentionDays: z
    .number()
    .positive()
    .optional()
    .describe("Days to keep evidence, questions and answers. Unset, they stay until erased. The chain always stays."),
  reviewLog: z
    .boolean()
    .default(false)
    .describe("Keep withheld drafts and dropped sentences in the vault, for reviewers."),
});

export type AuditSettings = z.input<typeof auditSettings>;
