/** Endpoints that carry no answer. A request goes on as it is, and only the fields named here come back. */

import { z } from "zod";
import { isObject } from "../../gate/request.js";
import { stringifyExactly } from "../../relay/exact-json.js";
import { isOpaque } from "../../relay/reasoning.js";
import { named } from "../api/schemas.js";
import type { Call, Reply, Route } from "../route.js";
import { messages } from "./messages.js";
import { type Json, openAi, type Protocol, without } from "./protocol.js";
import { clientQuery, requestOf, throughUpstream, underEachBase } from "./request.js";
import { relay, untouched } from "./shadow.js";
import { withSummariesOpened } from "./summaries.js";
import { type Outgoing, pathStep, readUpstream } from "./upstream.js";

/** 2,048 inputs of 3,072 dimensions, as decimals. */
const LARGEST_EMBEDDINGS_BYTES = 2 ** 28;

/** Numbers and flags at any depth, and one-word values of the fields that `labels` names. */
function figuresOf(value: unknown, labels: RegExp, field = ""): unknown {
  if (typeof value === "string") return labels.test(field) && isOpaque(value) ? value : undefined;
  if (Array.isArray(value))
    return value.map((item) => figuresOf(item, labels, field)).filter((item) => item !== undefined);
  if (!isObject(value)) return value;
  if (Object.getPrototypeOf(value) !== Object.prototype) return Number(value.toString());
  const fields = Object.entries(value).filter(([name]) => isOpaque(name));
  return Object.fromEntries(fields.map(([name, inner]) => [name, figuresOf(inner, labels, name)]));
}

const RESULT_LABELS = /^(?:id|object|model|embedding|harassment.*|hate.*|illicit.*|self-harm.*|sexual.*|violence.*)$/;
const MODEL_LABELS = /^(?:object|type|lifecycle|line|\w+_at|\w+_modalities|supported_parameters|prompt|completion)$/;

const text = z.string().nullish();
const modelNames = z.object({ id: z.string(), owned_by: text, display_name: text, name: text });
const pageNames = z.object({ first_id: text, last_id: text, data: z.array(z.unknown()).nullable() });

const readModel = (model: unknown): Json => ({
  ...(figuresOf(model, MODEL_LABELS) as Json),
  ...modelNames.parse(model),
});

function readModels(page: unknown): Json {
  // Ollama has null for a list with nothing in it.
  const { data, ...names } = pageNames.parse(page);
  return {
    ...(figuresOf(without(page as Json, "data"), MODEL_LABELS) as Json),
    ...names,
    data: (data ?? []).map(readModel),
  };
}

function forward(
  call: Call,
  outgoing: Outgoing & { body?: Json },
  read: (response: unknown) => unknown,
): Promise<Reply> {
  return throughUpstream(call, outgoing, async (received) => ({
    status: 200,
    headers: { "content-type": "application/json", ...received.headers },
    body: stringifyExactly(readUpstream(received, outgoing.body ?? {}, read)),
  }));
}

const forwardedBody = named("ForwardedRequest", z.looseObject({}));

function posted(path: string, summary: string, api: Pick<Protocol, "keyHeaders" | "errorBody">): Route[] {
  const { keyHeaders, errorBody } = api;
  const largestBytes = path === "/embeddings" ? LARGEST_EMBEDDINGS_BYTES : undefined;
  return underEachBase(path, {
    method: "post",
    summary,
    permission: "answer",
    query: clientQuery,
    body: forwardedBody,
    errorBody,
    isRelayed: (config) => config.shadow,
    async handle(call) {
      if (call.deployment.config.shadow) return relay(call, { path, keyHeaders, body: untouched(call) });
      const body = withSummariesOpened(without(requestOf(call), "evidence"), call);
      const read = (response: unknown) => figuresOf(z.looseObject({}).parse(response), RESULT_LABELS);
      return forward(call, { path, keyHeaders, body, largestBytes }, read);
    },
  });
}

function listed(path: string, summary: string, read: (response: unknown) => Json): Route[] {
  return underEachBase(path, {
    method: "get",
    summary,
    permission: "answer",
    query: z.looseObject({}),
    errorBody: openAi.errorBody,
    isRelayed: (config) => config.shadow,
    handle(call) {
      const { keyHeaders } = call.headers["anthropic-version"] ? messages : openAi;
      const { model } = call.params;
      const outgoing = { path: model ? `/models/${pathStep(model)}` : path, keyHeaders };
      return call.deployment.config.shadow ? relay(call, outgoing) : forward(call, outgoing, read);
    },
  });
}

export const forwardedRoutes: readonly Route[] = [
  ...listed("/models", "The upstream's models, which chat programs ask for first.", readModels),
  ...listed("/models/:model", "One of the upstream's models, with its limits.", readModel),
  ...posted("/embeddings", "The upstream's embeddings.", openAi),
  ...posted("/moderations", "The upstream's moderation scores.", openAi),
  ...posted("/responses/input_tokens", "The upstream's count of a request's tokens.", openAi),
  ...posted("/messages/count_tokens", "The upstream's count of a request's tokens.", messages),
];
