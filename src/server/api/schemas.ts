/** The API's shapes. Each is tied to its type in the library, so the OpenAPI document cannot drift from the code. */

import { z } from "zod";
import type * as Audit from "../../audit/index.js";
import { OUTCOMES } from "../../audit/outcomes.js";
import type * as Gate from "../../gate/index.js";
import type { Origin, Principal, ToolDescription } from "../../turn/index.js";

export const components = z.registry<{ id: string }>();

/** Gives a schema its name in the OpenAPI document. Every body and response needs one. */
export function named<Schema extends z.ZodType>(id: string, schema: Schema): Schema {
  components.add(schema, { id });
  return schema;
}

export const text = z.string();
export const count = z.int().min(0);
export const anyObject = z.record(text, z.unknown());
const source = { id: text, title: text.optional(), template: text.optional(), version: text.optional() };
const envelope = { returnedRows: count.optional(), totalRows: count.optional(), truncated: z.boolean().optional() };
const column = z.object({
  name: text,
  unit: text.optional(),
  hidden: z.boolean().optional(),
  description: text.optional(),
  synonyms: z.array(text).optional(),
  codes: z.record(text, z.array(text)).optional().describe("What a draft may call each of its codes."),
  usual: z.boolean().optional(),
});

export const evidence = named(
  "Evidence",
  z.discriminatedUnion("kind", [
    z.object({
      kind: z.literal("table"),
      ...source,
      columns: z.array(z.union([text, column])),
      rows: z.array(z.array(z.union([text, z.number(), z.boolean(), z.null()]))),
      citations: z.array(text).optional(),
      args: anyObject.optional(),
      orderBy: text.optional(),
      rowLimit: count.optional(),
      ...envelope,
    }),
    z.object({
      kind: z.literal("text"),
      ...source,
      text,
      effectiveDate: text.optional(),
      authorityRank: z.number().optional(),
      supersededBy: text.optional(),
      location: anyObject.optional(),
    }),
    z.object({ kind: z.literal("json"), ...source, value: z.unknown(), args: anyObject.optional() }),
  ]),
) satisfies z.ZodType<Gate.Evidence>;

export const assertions = z.array(z.object({ source: text, quote: text, claim: text }));

export const checkRequest = named(
  "CheckRequest",
  z.strictObject({
    id: text.optional().describe("Your own name for the request."),
    question: text.optional(),
    evidence: z.array(evidence).describe("All that was fetched for this request. A malformed item grounds nothing."),
    draft: text.optional().describe("Markdown or plain text. Give this or `assertions`."),
    assertions: assertions.optional(),
  }),
) satisfies z.ZodType<Gate.CheckRequest>;

export const outcome = z.enum(OUTCOMES);
export const wouldBe = outcome.optional().describe("With `observed`: the outcome that enforcement would have given.");
export const certainty = z.enum(["refuted", "untraced"]).optional().describe("Records of release 0.1.0 have none.");
export const findings = z.array(z.object({ class: text, certainty, count, enforced: z.boolean() }));

const binding = named(
  "Binding",
  z.object({
    start: count,
    end: count,
    source: text,
    row: count.optional(),
    column: text.optional(),
    path: text.optional(),
    vouched: z.literal(true).optional().describe("These words rest on a judge, which gave this place."),
    from: count.optional(),
    to: count.optional(),
  }),
) satisfies z.ZodType<Gate.Binding>;

const origin = z
  .enum(["request", "tool", "earlier-tool", "tag", "earlier-tag", "block", "earlier-block"])
  .describe("Where in a proxied conversation it was found.") satisfies z.ZodType<Origin>;

export const provenance = named(
  "Provenance",
  z.object({
    rulebook: text,
    glossary: text.optional(),
    profile: text.optional(),
    parent: text.optional().describe("The receipt id of the answer that this one follows."),
    engine: text,
    strictness: z.enum(["standard", "strict"]),
    rescued: z.boolean(),
    fallback: z.boolean(),
    evidenceFrom: z.enum(["caller", "deployment"]).optional(),
    sources: z.array(
      z.object({ ...source, kind: z.enum(["table", "text", "json"]), ...envelope, from: origin.optional() }),
    ),
  }),
) satisfies z.ZodType<Gate.Provenance>;

export const signed = { publicKey: text, signature: text };
export const receipt = named(
  "Receipt",
  z.object({ id: text, requestId: text, seq: count, hash: text, path: z.array(text), ...signed }),
) satisfies z.ZodType<Audit.Receipt>;

export const shown = {
  text: text.describe("What may be shown: the draft, its remainder or the fallback. If observed, the unchecked draft."),
  bindings: z.array(binding),
  assertions: z
    .object({ total: count, verified: count, rejected: z.array(z.object({ index: count, classes: z.array(text) })) })
    .optional(),
};

export const answer = named(
  "Answer",
  z.object({
    id: text,
    outcome,
    wouldBe,
    ...shown,
    findings,
    provenance,
    receipt,
    evidence: z.array(evidence).optional().describe("Given when the deployment fetched it."),
    quotes: z.array(anyObject).optional().describe("From documents: each verified quote, with its page and boxes."),
    error: text.optional().describe("Why the turn had no draft to judge."),
  }),
);

export const principal = z.object({
  id: text,
  roles: z.array(text).optional(),
  attributes: anyObject.optional(),
  profile: text.optional(),
}) satisfies z.ZodType<Principal>;

export const templates = named(
  "Templates",
  z.array(z.object({ name: text, description: text, parameters: anyObject })),
) satisfies z.ZodType<ToolDescription[]>;

export const error = named("Error", z.object({ error: z.object({ code: text, message: text }) }));
