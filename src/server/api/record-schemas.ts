/** The shapes of what the audit gives back. */

import { z } from "zod";
import type * as Audit from "../../audit/index.js";
import type { Binding } from "../../gate/index.js";
import {
  anyObject,
  assertions,
  certainty,
  count,
  evidence,
  findings,
  named,
  outcome,
  provenance,
  receipt,
  shown,
  signed,
  text,
  wouldBe,
} from "./schemas.js";

export type ListedAnswer = Audit.AnswerSummary & { readonly question?: string | undefined };
export type ListedPage = Omit<Audit.HistoryPage, "answers"> & { readonly answers: readonly ListedAnswer[] };
export type QuotedAnswer = Audit.StoredAnswer & { readonly quotes?: readonly Binding[] | undefined };

export const label = z.enum(["right", "wrong"]);

export const summary = z.object({
  id: text,
  requestId: text,
  seq: count,
  time: text,
  principal: text,
  channel: text.optional(),
  outcome,
  wouldBe,
  findings,
  provenance,
  erased: z.boolean(),
  reviewable: z.boolean(),
  label: label.optional(),
});

export const storedAnswer = named(
  "StoredAnswer",
  summary.extend({
    receipt,
    content: z.object({ question: text.optional(), evidence: z.array(evidence), ...shown }).optional(),
    quotes: shown.bindings.optional().describe("For assertions: each claim shown, and the span that it quotes."),
  }),
) satisfies z.ZodType<QuotedAnswer>;

export const historyPage = named(
  "HistoryPage",
  z.object({ answers: z.array(summary.extend({ question: text.optional() })), next: count.optional() }),
) satisfies z.ZodType<ListedPage>;

const explained = z.object({
  class: text,
  certainty,
  enforced: z.boolean(),
  claim: z.int(),
  start: count,
  end: count,
  text,
  reason: text,
});

const places = shown.bindings.optional();

export const reviewEntry = z.object({
  outcome,
  draft: text.optional(),
  assertions: assertions.optional(),
  places,
  claims: z.array(z.object({ text, cited: z.array(text), findings: z.array(explained), places })),
});

export const reviewEntries = named("ReviewEntries", z.array(reviewEntry)) satisfies z.ZodType<Audit.ReviewEntry[]>;

const counts = z.object({
  answers: count,
  pass: count,
  partial: count,
  withheld: count,
  abstained: count,
  vouched: count,
  observed: count,
  rescued: count,
});
const classes = z.array(counts.extend({ class: text }));

export const trends = named(
  "Trends",
  z.object({
    total: counts,
    classes,
    days: z.array(counts.extend({ day: text, classes })),
    sources: z.array(counts.extend({ source: text, classes })),
  }),
) satisfies z.ZodType<Audit.Trends>;

export const replay = named(
  "Replay",
  z.object({
    id: text,
    requestId: text,
    result: z.enum(["same", "remainder", "different", "unavailable"]),
    message: text,
    thisEngine: z
      .object({ release: text, engine: text, rulebook: text, outcome, agrees: z.boolean() })
      .optional()
      .describe("A second opinion, where another engine judged the answer."),
  }),
) satisfies z.ZodType<Audit.Replay>;

const head = { size: count, hash: text, time: text };

export const checkpoint = named(
  "Checkpoint",
  z.object({ format: z.literal("factlatch-checkpoint/1"), ...head, ...signed }),
) satisfies z.ZodType<Audit.Checkpoint>;

export const receiptBundle = named(
  "ReceiptBundle",
  z.object({
    format: z.literal("factlatch-receipt/1"),
    record: anyObject,
    path: z.array(text),
    ...signed,
    disclosed: z.record(text, z.object({ salt: text, value: z.unknown() })),
    policy: anyObject,
  }),
) satisfies z.ZodType<Audit.ReceiptBundle>;

export const verification = named(
  "Verification",
  z.union([
    z.object({ ok: z.literal(true), size: count, hash: text }),
    z.object({ ok: z.literal(false), seq: count.optional(), problem: text }),
  ]),
) satisfies z.ZodType<Audit.Verification>;

export const chainStatus = named(
  "ChainStatus",
  z.object({ ...head, publicKeys: z.array(text), reviewLog: z.boolean(), retentionDays: z.number().optional() }),
) satisfies z.ZodType<Audit.ChainStatus>;
