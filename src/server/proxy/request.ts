/** What the proxy's checked and forwarded routes share. */

import { z } from "zod";
import { stringifyExactly } from "../../relay/exact-json.js";
import type { TurnInput } from "../../relay/turn-evidence.js";
import { parseJson } from "../../sources/files/json.js";
import {
  type Call,
  invalidRequest,
  LIGHT_BYTES,
  POLICY_IS_FIXED,
  type Received,
  type Reply,
  type Route,
} from "../route.js";
import type { Json } from "./protocol.js";
import { askUpstream, type Outgoing, requestIn } from "./upstream.js";

/** The upstream might ignore these, and the client would then believe that they were in force. */
const POLICY_FIELDS = ["factlatch", "policy", "strictness", "citations", "onFailure", "rulebook", "locale"];

/** The Anthropic client's beta methods add `?beta=true`, and Azure's clients an `api-version`. */
export const clientQuery = z.strictObject({ beta: z.string().optional(), "api-version": z.string().optional() });

const BY_DEPLOYMENT = ["/chat/completions", "/embeddings"];

/** The route under /v1, and wherever Azure's clients look for it. */
export function underEachBase(path: string, route: Omit<Route, "path">): Route[] {
  const azure = ["/openai", "/openai/v1", ...(BY_DEPLOYMENT.includes(path) ? ["/openai/deployments/:deployment"] : [])];
  return [
    { ...route, path: `/v1${path}` },
    ...azure.map((base) => ({ ...route, path: base + path, isUnlisted: true })),
  ];
}

export function requestOf(call: Call): Json {
  const request = requestIn(call.body);
  const setting = POLICY_FIELDS.find((field) => field in request);
  if (setting) throw invalidRequest(`The request sets "${setting}".`, POLICY_IS_FIXED);
  return request;
}

/** The gate takes a long number as a string. */
export const suppliedIn = ({ evidence }: Json): TurnInput["evidence"] =>
  evidence == null ? [] : (parseJson(stringifyExactly(evidence), "The evidence") as TurnInput["evidence"]);

export const modelAsked = ({ params }: Call, { model }: Json): string | undefined =>
  params.deployment ?? (typeof model === "string" ? model : undefined);

/** A small request can get a long response, which makes it no longer light. Another thread then takes it up here. */
export async function throughUpstream(
  call: Call,
  outgoing: Outgoing,
  finish: (received: Received) => Promise<Reply>,
): Promise<Reply> {
  const received = call.received ?? (await askUpstream(call, outgoing));
  return call.handOver && received.body.length > LIGHT_BYTES ? call.handOver(received) : finish(received);
}
