import { Readable } from "node:stream";
import { z } from "zod";
import type { Audit, HistoryQuery } from "../../audit/index.js";
import { DEFAULT_PROFILE } from "../../audit/outcomes.js";
import { proposalsFor } from "../../audit/review/proposals.js";
import { labelledCases, recentTraffic } from "../../audit/review/traffic.js";
import { nameOfProfile } from "../../turn/config/profiles.js";
import { writeGlossary } from "../../turn/glossary/file.js";
import { readiness } from "../../turn/readiness.js";
import { type Route, validate } from "../route.js";
import { jsonOf, jsonRoute } from "./define.js";
import { label } from "./record-schemas.js";
import { historyQuery } from "./records.js";
import * as schemas from "./review-schemas.js";
import { named } from "./schemas.js";

const QUEUE_PAGE = 20;

const scope = historyQuery.pick({ profile: true, from: true, to: true });
const traffic = scope.extend({
  limit: z.coerce
    .number()
    .int()
    .min(1)
    .max(10_000)
    .optional()
    .describe("How many of a profile's newest answers: 1,000."),
});
const labelled = named("Label", z.strictObject({ label }));

async function queue(audit: Audit, query: HistoryQuery): Promise<schemas.QueuePage> {
  const page = await audit.history({ limit: QUEUE_PAGE, ...query, label: "awaited" });
  const answers: schemas.Queued[] = [];
  for (const answer of page.answers) {
    const entry = (await audit.review(answer.id)).at(-1);
    if (entry) answers.push({ ...answer, entry });
  }
  return { ...page, answers };
}

export const reviewRoutes: readonly Route[] = [
  jsonRoute({
    method: "get",
    path: "/v1/review/queue",
    summary: "Observed and withheld answers that have no label yet, newest first, each with its draft.",
    permission: "review",
    query: historyQuery.pick({
      profile: true,
      from: true,
      to: true,
      source: true,
      outcome: true,
      wouldBe: true,
      before: true,
      limit: true,
    }),
    response: schemas.queuePage,
    isOpenEnded: () => true,
    answer: ({ deployment }, { query }) => queue(deployment.audit, query),
  }),
  jsonRoute({
    method: "post",
    path: "/v1/answers/:id/label",
    summary: "Record whether the answer's draft is true to its evidence.",
    permission: "review",
    body: labelled,
    response: labelled,
    isOpenEnded: () => true,
    async answer({ deployment, params, principal }, { body }) {
      await deployment.audit.label(params.id as string, body.label, principal.id);
      return body;
    },
  }),
  {
    method: "get",
    path: "/v1/review/cases",
    summary: "The labelled drafts as JSON Lines, for `factlatch eval`.",
    permission: "review",
    query: scope,
    isHeavy: () => true,
    handle: async ({ deployment, query }) => ({
      status: 200,
      headers: { "content-type": "application/x-ndjson" },
      body: Readable.from(labelledCases(deployment.audit, validate(scope, query)), { objectMode: false }),
    }),
  },
  jsonRoute({
    method: "get",
    path: "/v1/review/readiness",
    summary: "For each profile and tool, what its policy would withhold of the recorded answers, and why.",
    permission: "review",
    query: traffic,
    response: schemas.readiness,
    isHeavy: () => true,
    answer: ({ deployment: { audit, profile } }, { query }) =>
      readiness(audit, profile().config, query, (name) => profile(name).gate),
  }),
  jsonRoute({
    method: "get",
    path: "/v1/review/glossary",
    summary: "Glossary entries proposed from one profile's answers, each with the verdicts that it would change.",
    permission: "review",
    query: traffic,
    response: schemas.proposals,
    isHeavy: () => true,
    async answer({ deployment }, { query: { profile = DEFAULT_PROFILE, ...query } }) {
      const { gate, audit } = deployment.profile(nameOfProfile(profile));
      return proposalsFor(gate, await recentTraffic(audit, { ...query, profile }));
    },
  }),
  {
    method: "post",
    path: "/v1/review/glossary",
    summary: "The profile's glossary with these entries added, as YAML. It changes nothing.",
    permission: "review",
    query: scope.pick({ profile: true }),
    body: schemas.accepted,
    async handle(call) {
      const { accepted } = validate(schemas.accepted, jsonOf(call));
      const { gate } = call.deployment.profile(nameOfProfile(call.query.profile));
      const headers = { "content-type": "application/yaml", "content-disposition": "attachment" };
      return { status: 200, headers, body: writeGlossary(accepted, gate.policy.glossary) };
    },
  },
];
