/** The shapes of what reviewers work with. All of it quotes drafts. */

import { z } from "zod";
import type { AnswerSummary, ReviewEntry } from "../../audit/index.js";
import type { Proposed } from "../../audit/review/proposals.js";
import type { ProfileReadiness } from "../../turn/readiness.js";
import { label, reviewEntry, summary } from "./record-schemas.js";
import { count, named, outcome, text } from "./schemas.js";

export type Queued = AnswerSummary & { readonly entry: ReviewEntry };

export interface QueuePage {
  readonly answers: readonly Queued[];
  readonly next?: number | undefined;
}

export const queuePage = named(
  "QueuePage",
  z.object({ answers: z.array(summary.extend({ entry: reviewEntry })), next: count.optional() }),
) satisfies z.ZodType<QueuePage>;

const causes = z.array(z.object({ name: text, answers: count }));

const standing = z.object({
  answers: count,
  withheld: count.describe("Those that enforcement would withhold, whole or in part."),
  refuted: count,
  rightButWithheld: count,
  wrongButPassed: count,
  classes: causes,
  words: causes.describe("The commonest untraced words."),
});

export const readiness = named(
  "Readiness",
  z.array(standing.extend({ profile: text, shadow: z.boolean(), tools: z.array(standing.extend({ tool: text })) })),
) satisfies z.ZodType<ProfileReadiness[]>;

const proposal = z.object({
  tool: text,
  field: text.optional(),
  code: text.optional(),
  word: text.describe("Empty where the entry gives `usual` or a unit."),
  loose: z.literal(true).optional().describe("The word is a cue of the field, or is allowed by the code."),
  usual: z.literal(true).optional(),
  unit: text.optional(),
  count,
  example: text,
});
const change = z.object({ id: text, draft: text, from: outcome, to: outcome, label: label.optional() });

export const proposals = named(
  "Proposals",
  z.array(proposal.extend({ changed: count, changes: z.array(change) })),
) satisfies z.ZodType<Proposed[]>;

export const accepted = named("AcceptedProposals", z.strictObject({ accepted: z.array(proposal).max(10_000) }));
