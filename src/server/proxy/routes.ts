import { z } from "zod";
import { isObject } from "../../gate/request.js";
import { readTurn, type TurnInput } from "../../relay/conversation.js";
import { parseExactly, stringifyExactly } from "../../relay/exact-json.js";
import { guard, guidance, type ModelReply, reportOf } from "../../relay/guard.js";
import { parseJson } from "../../sources/files/json.js";
import * as schemas from "../api/schemas.js";
import { EVENT_HEADERS, eventStream } from "../events.js";
import {
  answerHeaders,
  type Call,
  invalidRequest,
  json,
  observed,
  POLICY_IS_FIXED,
  type Reply,
  type Route,
  report,
  textOf,
  validate,
} from "../route.js";
import { chatCompletions } from "./chat-completions.js";
import { messages } from "./messages.js";
import { addUsage, type Checked, type Exchange, type Json, type Protocol, type Recall, without } from "./protocol.js";
import { responses } from "./responses.js";
import { callUpstream } from "./upstream.js";

/** The upstream might ignore these, and the client would then believe that they were in force. */
const POLICY_FIELDS = ["factlatch", "policy", "strictness", "citations", "onFailure", "rulebook", "locale"];

/** The Anthropic client's beta methods add `?beta=true`, and Azure's clients an `api-version`. */
const clientQuery = z.strictObject({ beta: z.string().optional(), "api-version": z.string().optional() });

const proxyRequest = schemas.named(
  "ProxyRequest",
  z.looseObject({
    stream: z.boolean().nullish(),
    evidence: z.array(schemas.evidence).optional().describe("What you retrieved without a tool. It is not sent on."),
  }),
);

const streamChoice = proxyRequest.pick({ stream: true }).strip();

const proxyResponse = schemas.named(
  "ProxyResponse",
  z.looseObject({
    factlatch: z.object({
      outcome: z.enum([...schemas.outcome.options, "tool-calls"]),
      answers: z.array(schemas.answer.omit({ text: true })),
    }),
  }),
);

function requestOf(call: Call): Json {
  const text = textOf(call);
  let request: unknown;
  try {
    request = parseExactly(text);
  } catch {
    throw invalidRequest("The request's body is not valid JSON, or repeats a key.");
  }
  if (!isObject(request)) throw invalidRequest("A request must be a JSON object.");
  const setting = POLICY_FIELDS.find((field) => field in request);
  if (setting) throw invalidRequest(`The request sets "${setting}".`, POLICY_IS_FIXED);
  return request;
}

function recaller({ deployment, principal }: Call): Recall {
  const texts = new Map<string, string | undefined>();
  return async (receipt) => {
    if (!texts.has(receipt)) {
      const answer = await deployment.audit.answer(receipt, { principal: principal.id }).catch((error) => {
        if (error.code !== "NOT_FOUND") throw error;
      });
      texts.set(receipt, answer?.content?.text);
    }
    return texts.get(receipt);
  };
}

interface Completed {
  readonly checked: Checked;
  readonly headers: Record<string, string>;
}

async function complete(
  call: Call,
  protocol: Protocol,
  exchange: Exchange,
  turn: TurnInput,
  body: Json,
): Promise<Completed> {
  const { deployment, principal } = call;
  const read = (response: unknown) => protocol.read(response, body);
  const { value: completion, headers } = await callUpstream(call, protocol, { body, read });
  let { usage } = completion;
  const rescue = async (prompt: string): Promise<ModelReply> => {
    const { value } = await callUpstream(call, protocol, { body: exchange.alone(prompt), read });
    usage = addUsage(usage, value.usage);
    return value.choices[0] as ModelReply;
  };
  const options = { principal, channel: "proxy", rescue: deployment.config.server.proxy.rescue ? rescue : undefined };
  const choices = await Promise.all(completion.choices.map((reply) => guard(deployment, turn, reply, options)));
  const answers = choices.flatMap((choice) => choice.answers).map((answer) => observed(call, answer));
  return {
    checked: { ...completion, usage, choices, factlatch: reportOf(answers) },
    headers: { ...headers, ...answerHeaders(answers) },
  };
}

/** Headers wait for the verdict as long as they safely can, because only they can carry a status. */
async function stream(call: Call, protocol: Protocol, exchange: Exchange, work: Promise<Completed>): Promise<Reply> {
  const { keepAliveSeconds } = call.deployment.config.server;
  let timer: NodeJS.Timeout | undefined;
  const patience = new Promise<undefined>((resolve) => {
    timer = setTimeout(() => resolve(undefined), keepAliveSeconds * 1000);
  });
  const done = await Promise.race([work, patience]).finally(() => clearTimeout(timer));
  if (done) return { status: 200, headers: { ...EVENT_HEADERS, ...done.headers }, body: exchange.events(done.checked) };
  return eventStream(keepAliveSeconds, () =>
    work
      .then(({ checked }) => exchange.events(checked))
      .catch((error) => protocol.errorEvent(report(error, call.observe))),
  );
}

async function proxy(call: Call, protocol: Protocol): Promise<Reply> {
  const { deployment } = call;
  const request = requestOf(call);
  const streamed = validate(streamChoice, request).stream;
  const exchange = await protocol.open(without(request, "evidence", "stream"), recaller(call));
  // The gate takes a long number as a string.
  const supplied = parseJson(stringifyExactly(request.evidence ?? []), "The evidence") as TurnInput["evidence"];
  const turn = await readTurn(deployment, exchange.entries, supplied);
  const body = exchange.forward(deployment.config.server.proxy.guidance ? guidance(deployment, supplied) : undefined);
  const work = complete(call, protocol, exchange, turn, body);
  if (streamed) return stream(call, protocol, exchange, work);
  const { checked, headers } = await work;
  return {
    status: 200,
    headers: { "content-type": "application/json", ...headers },
    body: stringifyExactly(exchange.body(checked)),
  };
}

const optionalText = z.string().optional();
const modelPage = z.object({ limit: optionalText, after_id: optionalText, before_id: optionalText });
const modelList = z.object({
  object: optionalText,
  has_more: z.boolean().optional(),
  first_id: z.string().nullish(),
  last_id: z.string().nullish(),
  data: z.array(
    z.object({
      id: z.string(),
      object: optionalText,
      created: z.number().optional(),
      owned_by: optionalText,
      type: optionalText,
      display_name: optionalText,
      created_at: optionalText,
    }),
  ),
});

export const proxyRoutes: readonly Route[] = [
  ...[chatCompletions, responses, messages].map(
    (protocol): Route => ({
      method: "post",
      path: `/v1${protocol.path}`,
      summary: `${protocol.name}, with each reply checked against this turn's tool results and \`evidence\`.`,
      permission: "answer",
      query: clientQuery,
      body: proxyRequest,
      response: proxyResponse,
      errorBody: protocol.errorBody,
      handle: (call) => proxy(call, protocol),
    }),
  ),
  {
    method: "get",
    path: "/v1/models",
    summary: "The names of the upstream's models, which chat programs ask for first.",
    permission: "answer",
    query: clientQuery.extend(modelPage.shape),
    errorBody: chatCompletions.errorBody,
    async handle(call) {
      const protocol = call.headers["anthropic-version"] ? messages : chatCompletions;
      const query = modelPage.parse(call.query) as Record<string, string>;
      return json((await callUpstream(call, protocol, { path: "/models", query, read: modelList.parse })).value);
    },
  },
];
