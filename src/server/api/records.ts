import { Readable } from "node:stream";
import { z } from "zod";
import { renderReport, type Trust } from "../../audit/index.js";
import { demand, may, scopeOf } from "../access/roles.js";
import { type Call, LIGHT_BYTES, type Route } from "../route.js";
import { jsonRoute } from "./define.js";
import { quotedAnswer, withQuestions } from "./record-content.js";
import * as schemas from "./record-schemas.js";
import { anyObject, named, outcome, wouldBe } from "./schemas.js";

const day = z.string().optional().describe("A UTC day, such as 2027-01-31. Both ends are included.");
export const period = z.strictObject({ from: day, to: day });

export const historyQuery = period.extend({
  requestId: z.string().optional().describe("A request id or a receipt id."),
  principal: z.string().optional(),
  outcome: outcome.optional(),
  wouldBe,
  class: z.string().optional().describe("With `outcome` or `rescued`, a class that caused it."),
  source: z.string().optional().describe("A template or, for evidence with none, an id."),
  rescued: z.stringbool().optional(),
  questions: z.stringbool().optional().describe("Adds the first 200 characters of each question."),
  reviewable: z.stringbool().optional(),
  profile: z.string().optional().describe('A profile\'s name, or "default".'),
  before: z.coerce.number().int().min(0).optional().describe("The `next` of the page before."),
  limit: z.coerce.number().int().min(1).max(1000).optional(),
});

const trust = named(
  "Trust",
  // Any object will do, so that verification can say what it was given in place of a checkpoint.
  z.strictObject({
    checkpoint: z.union([schemas.checkpoint, anyObject]).optional(),
    publicKeys: z.array(z.string()).optional(),
  }),
);

const target = ({ params, principal }: Call) => [params.id as string, scopeOf(principal)] as const;

/** Reading an answer back costs far less for each byte than judging it. */
const LIGHT_READ_BYTES = 128 * LIGHT_BYTES;

const isLargerThan = (bytes: number) => async (call: Call) =>
  (await call.deployment.audit.storedBytes(...target(call))) > bytes;

export const recordRoutes: readonly Route[] = [
  jsonRoute({
    method: "get",
    path: "/v1/answers",
    summary: "Search the history, newest first. A caller sees only its own.",
    permission: "readOwn",
    query: historyQuery,
    response: schemas.historyPage,
    // A search may read every record, and a question is opened with its evidence.
    isOpenEnded: () => true,
    async answer({ deployment: { audit }, principal }, { query: { questions, ...query } }) {
      if (query.principal !== undefined && query.principal !== principal.id) demand(principal, "readAll");
      const page = await audit.history({ ...query, ...scopeOf(principal) });
      return questions ? { ...page, answers: await withQuestions(audit, page.answers) } : page;
    },
  }),
  jsonRoute({
    method: "get",
    path: "/v1/answers/:id",
    summary: "One answer with its evidence, by receipt id or request id.",
    permission: "readOwn",
    isHeavy: isLargerThan(LIGHT_READ_BYTES),
    response: schemas.storedAnswer,
    answer: (call) => quotedAnswer(call.deployment.audit, ...target(call)),
  }),
  jsonRoute({
    method: "delete",
    path: "/v1/answers/:id",
    summary: "Erase an answer's text and evidence. The chain stays valid.",
    permission: "erase",
    response: named("Erased", z.object({ erased: z.array(z.string()) })),
    answer: async ({ deployment, params, principal }) => ({
      erased: await deployment.audit.erase(params.id as string, principal.id),
    }),
  }),
  jsonRoute({
    method: "get",
    path: "/v1/answers/:id/review",
    summary: "The answer's entries in the review log. They quote failed drafts.",
    permission: "review",
    isHeavy: isLargerThan(LIGHT_READ_BYTES),
    response: schemas.reviewEntries,
    answer: (call) => call.deployment.audit.review(...target(call)),
  }),
  jsonRoute({
    method: "post",
    path: "/v1/answers/:id/replay",
    summary: "Judge the answer again.",
    permission: "readOwn",
    isHeavy: isLargerThan(LIGHT_BYTES),
    response: schemas.replay,
    answer: (call) => call.deployment.audit.replay(...target(call)),
  }),
  jsonRoute({
    method: "get",
    path: "/v1/receipts/:id",
    summary: "A bundle that `factlatch audit verify` checks offline.",
    permission: "readOwn",
    isHeavy: isLargerThan(LIGHT_READ_BYTES),
    response: schemas.receiptBundle,
    answer: (call) => call.deployment.audit.receipt(...target(call)),
  }),
  {
    method: "get",
    path: "/v1/receipts/:id/report",
    summary: "The receipt as one HTML file to read and print, which also verifies offline.",
    permission: "readOwn",
    isHeavy: isLargerThan(LIGHT_READ_BYTES),
    async handle(call) {
      const { deployment, principal } = call;
      // A caller may run a template, but not read its SQL.
      const templates = may(principal, "readAll") ? Object.values(deployment.config.templates) : [];
      const receipt = await deployment.audit.receipt(...target(call));
      return {
        status: 200,
        headers: { "content-type": "text/html; charset=utf-8", "content-disposition": "attachment" },
        body: renderReport(
          receipt,
          templates.map(({ sql }) => sql),
        ),
      };
    },
  },
  jsonRoute({
    method: "get",
    path: "/v1/trends",
    summary: "Outcomes by class, day and source.",
    permission: "readAll",
    query: period,
    response: schemas.trends,
    answer: ({ deployment }, { query }) => deployment.audit.trends(query),
  }),
  jsonRoute({
    method: "get",
    path: "/v1/audit/status",
    summary: "The chain's size, last hash and public keys.",
    permission: "readAll",
    response: schemas.chainStatus,
    answer: ({ deployment }) => deployment.audit.status(),
  }),
  jsonRoute({
    method: "get",
    path: "/v1/audit/checkpoint",
    summary: "A signed size and hash, to keep elsewhere.",
    permission: "audit",
    response: schemas.checkpoint,
    answer: ({ deployment }) => deployment.audit.checkpoint(),
  }),
  jsonRoute({
    method: "post",
    path: "/v1/audit/verify",
    summary: "Verify the whole chain, against a checkpoint if one is given.",
    permission: "readAll",
    isHeavy: () => true,
    body: trust,
    response: schemas.verification,
    answer: ({ deployment }, { body }) => deployment.audit.verify(body as Trust),
  }),
  {
    method: "get",
    path: "/v1/audit/export",
    summary: "The whole chain as JSON Lines.",
    permission: "audit",
    handle: async ({ deployment }) => ({
      status: 200,
      headers: { "content-type": "application/x-ndjson" },
      body: Readable.from(deployment.audit.export(), { objectMode: false }),
    }),
  },
];
