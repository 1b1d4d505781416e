import { z } from "zod";
import type { CheckRequest } from "../../gate/index.js";
import { shadowProfiles } from "../../turn/config/profiles.js";
import type { Answer, AskOptions, Observed } from "../../turn/index.js";
import { may, PERMISSIONS, type Permission } from "../access/roles.js";
import { event, eventStream } from "../events.js";
import {
  answerHeaders,
  type Call,
  errorBody,
  json,
  noted,
  type Reply,
  type Route,
  report,
  validate,
} from "../route.js";
import { jsonOf, jsonRoute } from "./define.js";
import { documentScope } from "./documents.js";
import * as schemas from "./schemas.js";

const askRequest = schemas.named(
  "AskRequest",
  z.strictObject({
    question: z.string().min(1),
    id: z.string().optional(),
    source: z.string().optional().describe("One of `sources` in /v1/me. The first is the default."),
    history: z.array(z.string()).optional().describe("Receipt ids of your earlier answers, oldest first."),
    ...documentScope,
    stream: z.boolean().optional().describe("Send `progress` events, and then one `answer` or `error` event."),
  }),
);

const readRequest = schemas.named(
  "ReadRequest",
  z.strictObject({ template: z.string(), args: schemas.anyObject.optional(), id: z.string().optional() }),
);

const me = schemas.named(
  "Me",
  z.object({
    principal: schemas.principal,
    may: z.array(z.enum(Object.keys(PERMISSIONS))),
    model: z.string().optional().describe("Without one, /v1/ask cannot answer."),
    sources: z.array(z.string()),
    reviewLog: z.boolean().describe("Whether drafts are kept for review, as they always are in shadow mode."),
    profiles: z.array(z.string()).describe("For reviewers: the names of all the profiles."),
    shadow: z.boolean().describe("Whether this key's checks and proxied replies are only observed."),
    policy: schemas.anyObject,
    rulebook: z.string(),
    glossary: z.string().optional(),
    engine: z.string(),
  }),
);

const answerReply = (call: Call, answer: Answer | Observed): Reply =>
  json(noted(call, answer), answerHeaders([answer]));

async function ask(call: Call): Promise<Reply> {
  const { deployment, principal } = call;
  const { question, stream, ...rest } = validate(askRequest, jsonOf(call));
  const options: AskOptions = { ...rest, principal, signal: call.signal() };
  if (!stream) return answerReply(call, await deployment.ask(question, options));
  return eventStream(deployment.config.server.keepAliveSeconds, (send) =>
    deployment.ask(question, { ...options, onProgress: (step) => send(event(step, "progress")) }).then(
      (answer) => event(noted(call, answer), "answer"),
      (error) => event(errorBody(report(error, call.observe)), "error"),
    ),
  );
}

const answering = { method: "post", permission: "answer", response: schemas.answer } as const;
const fetching = { ...answering, isOpenEnded: () => true };

export const answeringRoutes: readonly Route[] = [
  {
    ...answering,
    path: "/v1/check",
    summary: "Check a draft against evidence, and record the verdict.",
    body: schemas.checkRequest,
    isSelfContained: true,
    // The gate reads the request itself, so that it means the same here as in the library.
    async handle(call) {
      const { config, check, observe } = call.deployment;
      const judge = config.shadow ? observe : check;
      return answerReply(call, await judge(jsonOf(call) as CheckRequest, { principal: call.principal }));
    },
  },
  { ...fetching, path: "/v1/ask", summary: "Run a governed turn.", body: askRequest, handle: ask },
  {
    ...fetching,
    path: "/v1/read",
    summary: "Run one query template, with no model.",
    body: readRequest,
    async handle(call) {
      const { template, args, id } = validate(readRequest, jsonOf(call));
      return answerReply(call, await call.deployment.read(template, args, { id, principal: call.principal }));
    },
  },
  jsonRoute({
    method: "get",
    path: "/v1/templates",
    summary: "List the templates that you may run.",
    permission: "answer",
    response: schemas.templates,
    answer: ({ deployment, principal }) => deployment.templates(principal),
  }),
  jsonRoute({
    method: "get",
    path: "/v1/me",
    summary: "Who you are, what you may do, and the policy in force.",
    response: me,
    answer: ({ deployment: { config, gate, sources, profile }, principal }) => ({
      principal,
      may: (Object.keys(PERMISSIONS) as Permission[]).filter((permission) => may(principal, permission)),
      model: config.model?.name,
      sources,
      reviewLog: config.audit.reviewLog || shadowProfiles(profile().config).length > 0,
      profiles: may(principal, "review") ? Object.keys(config.profiles) : [],
      shadow: config.shadow,
      policy: gate.policy,
      rulebook: gate.rulebookId,
      glossary: gate.glossaryId,
      engine: gate.engineId,
    }),
  }),
];
