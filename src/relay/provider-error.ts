/**
 * What may be told of a provider's error. Servers quote what the model wrote when they fail to parse it, under any
 * status, so their words only choose among ours.
 */

import { isObject } from "../gate/request.js";

export interface ProviderError {
  readonly message: string;
  readonly type?: string;
  readonly code?: string;
  /** The field of the client's own request that was refused. */
  readonly param?: string;
}

export const CONTEXT_TOO_LONG = "context_length_exceeded";

/** The names that clients act on. */
const LABELS = new Set([
  ...["invalid_request", "authentication", "billing", "permission", "not_found"].map((kind) => `${kind}_error`),
  ...["rate_limit", "timeout", "overloaded", "api", "server"].map((kind) => `${kind}_error`),
  ...["request_too_large", "insufficient_quota", "rate_limit_exceeded", "invalid_api_key", "model_not_found"],
  ...["unsupported_parameter", "unsupported_value", "invalid_value", "missing_required_parameter", "tool_use_failed"],
]);

const KINDS = [
  {
    sign: /context[ _](?:length|window|size|limit)|(?:prompt|input) is too long|too many tokens|input token count|tokens exceed|maximum (?:prompt length|number of tokens)|reduce the length/i,
    code: CONTEXT_TOO_LONG,
    // Clients know this error by these two phrases, which are Anthropic's and OpenAI's.
    message: "The prompt is too long: this model's maximum context length is exceeded.",
  },
  {
    sign: /content[ _](?:filter|policy|management)/i,
    code: "content_filter",
    message: "The provider's content filter refused the request.",
  },
  { sign: /credit balance|billing/i, code: "insufficient_quota", message: "The provider's account has no credit." },
  { sign: /not support (?:tools|function)|tool.choice requires/i, message: "The model is not set up to call tools." },
  { sign: /thought.signature|thinking\W+block/i, message: "The model wants its reasoning back with each tool call." },
];

const BY_STATUS: Readonly<Record<number, string>> = {
  400: " It refused the request.",
  401: " It refused its key.",
  402: " Its account has no credit.",
  403: " Its key may not do this.",
  404: " It has no such model or path.",
  413: " The request is too large for it.",
  422: " It refused the request.",
  429: " A rate limit or quota was reached.",
};

/** Refusals come first in a body, and this much is quick to search. */
const LONGEST_BODY = 65_536;

/** Gemini wraps its error in an array, and vLLM and Bedrock put the fields at the top. */
function fieldsOf(body: string): Record<string, unknown> {
  try {
    const [top] = [JSON.parse(body)].flat();
    return isObject(top.error) ? top.error : top;
  } catch {
    return {};
  }
}

const label = (value: unknown): string | undefined => (LABELS.has(value as string) ? (value as string) : undefined);

/** `sent` has the names of the request's fields, one of which may be told as the cause. */
export function providerError(status: number, body: string, sent: readonly string[] = []): ProviderError {
  if (status < 400) return { message: "The model's reply could not be read." };
  const start = body.slice(0, LONGEST_BODY);
  const error = fieldsOf(start);
  const labels = { type: label(error.type), code: label(error.code) };
  const isRefusal = status === 400 || status === 413 || status === 422;
  const kind = isRefusal ? KINDS.find(({ sign }) => sign.test(start)) : undefined;
  if (kind) return { ...labels, message: kind.message, code: kind.code ?? labels.code };
  const [named] = /\w+/.exec(JSON.stringify(error.param ?? error.message ?? "")) ?? [];
  const param = isRefusal ? sent.find((name) => name === named) : undefined;
  const why = param ? ` It refused the request's "${param}".` : (BY_STATUS[status] ?? "");
  return { ...labels, param, message: `The model's server answered HTTP ${status}.${why}` };
}
