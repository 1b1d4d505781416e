import { z } from "zod";
import { type Conversation, readConversation } from "../../relay/conversation.js";
import { stringifyExactly } from "../../relay/exact-json.js";
import { guard, type ModelReply } from "../../relay/guard.js";
import { guidanceFor } from "../../relay/guidance.js";
import { reportOf } from "../../relay/report.js";
import * as schemas from "../api/schemas.js";
import { EVENT_HEADERS, eventStream } from "../events.js";
import { answerHeaders, type Call, noted, type Received, type Reply, type Route, report, validate } from "../route.js";
import { chatCompletions } from "./chat-completions.js";
import { forwardedRoutes } from "./forwarded.js";
import { messages } from "./messages.js";
import { type Checked, type Exchange, type Json, type Protocol, without } from "./protocol.js";
import { clientQuery, modelAsked, requestOf, suppliedIn, throughUpstream, underEachBase } from "./request.js";
import { responses } from "./responses.js";
import { shadow } from "./shadow.js";
import { askUpstream, readUpstream } from "./upstream.js";
import { addUsage, MODEL_NAME } from "./usage.js";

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

/** One client's request, as read and as sent on. */
interface Proxied {
  readonly call: Call;
  readonly protocol: Protocol;
  readonly exchange: Exchange;
  readonly conversation: Conversation;
  readonly body: Json;
}

async function check({ call, protocol, exchange, conversation, body }: Proxied, received: Received): Promise<Checked> {
  const { deployment, principal } = call;
  const read = (response: Received) => readUpstream(response, body, (value) => protocol.read(value, body));
  const completion = read(received);
  let { usage } = completion;
  const rescue = async (prompt: string): Promise<ModelReply> => {
    const second = read(await askUpstream(call, { ...protocol, body: exchange.alone(prompt) }));
    usage = addUsage(usage, second.usage);
    return second.choices[0] as ModelReply;
  };
  const asked = modelAsked(call, body);
  const options = {
    principal,
    model: asked,
    channel: "proxy",
    rescue: deployment.config.server.proxy.rescue ? rescue : undefined,
  };
  const choices = await Promise.all(completion.choices.map((reply) => guard(deployment, conversation, reply, options)));
  const answers = choices.flatMap((choice) => choice.answers).map((answer) => noted(call, answer));
  const model = MODEL_NAME.test(completion.model) ? completion.model : (asked ?? "");
  return { ...completion, model, usage, choices, factlatch: reportOf(answers) };
}

/** Headers wait for the verdict as long as they safely can, because only they can carry a status. */
async function keptAlive({ call, protocol }: Proxied, work: Promise<Reply>): Promise<Reply> {
  const { keepAliveSeconds } = call.deployment.config.server;
  let timer: NodeJS.Timeout | undefined;
  const patience = new Promise<undefined>((resolve) => {
    timer = setTimeout(() => resolve(undefined), keepAliveSeconds * 1000);
  });
  const done = await Promise.race([work, patience]).finally(() => clearTimeout(timer));
  if (done) return done;
  return eventStream(keepAliveSeconds, () =>
    work.then(
      ({ failure, body }) => (failure ? protocol.errorEvent(failure) : (body as string | Uint8Array)),
      (error) => protocol.errorEvent(report(error, call.observe)),
    ),
  );
}

async function proxy(call: Call, protocol: Protocol): Promise<Reply> {
  const { deployment } = call;
  const request = requestOf(call);
  const streamed = validate(streamChoice, request).stream;
  const exchange = await protocol.open(without(request, "evidence", "stream"), call);
  const supplied = suppliedIn(request);
  const conversation = await readConversation(deployment, exchange, supplied);
  const body = exchange.forward(
    deployment.config.server.proxy.guidance ? guidanceFor(deployment, supplied) : undefined,
  );
  const proxied = { call, protocol, exchange, conversation, body };
  const work = throughUpstream(call, { ...protocol, body }, async (received) => {
    const checked = await check(proxied, received);
    const form = streamed ? EVENT_HEADERS : { "content-type": "application/json" };
    return {
      status: 200,
      headers: { ...form, ...received.headers, ...answerHeaders(checked.choices.flatMap(({ answers }) => answers)) },
      body: streamed ? exchange.events(checked) : stringifyExactly(exchange.body(checked)),
    };
  });
  // After a hand-over, the thread that began the request keeps its stream alive.
  return streamed && !call.received ? keptAlive(proxied, work) : work;
}

export const proxyRoutes: readonly Route[] = [
  ...[chatCompletions, responses, messages].flatMap((protocol) =>
    underEachBase(protocol.path, {
      method: "post",
      summary: `${protocol.name}, with each reply checked against this turn's tool results and \`evidence\`.`,
      permission: "answer",
      query: clientQuery,
      body: proxyRequest,
      response: proxyResponse,
      errorBody: protocol.errorBody,
      // A rescue's draft arrives when it is too late to hand the request over.
      isOpenEnded: ({ server }) => server.proxy.rescue,
      isRelayed: (config) => config.shadow,
      handle: (call) => (call.deployment.config.shadow ? shadow : proxy)(call, protocol),
    }),
  ),
  ...forwardedRoutes,
];
