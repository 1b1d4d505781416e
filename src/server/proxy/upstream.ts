import http, { type IncomingHttpHeaders, type IncomingMessage } from "node:http";
import https from "node:https";
import { parseExactly, stringifyExactly } from "../../relay/exact-json.js";
import { providerError } from "../../relay/provider-error.js";
import { KEY_HEADER } from "../access/index.js";
import { HttpError } from "../failure.js";
import type { Call } from "../route.js";
import type { Json, Protocol } from "./protocol.js";

const SENT_ON = /^anthropic-(?:version|beta)$/;
/** A key and the account that it bills. With the deployment's key, a client chooses neither. */
const CLIENT_KEY =
  /^(?:authorization|(?:x-)?api-key|openai-(?:organization|project)|anthropic-(?:workspace|user-profile)-id)$/;
const SENT_BACK = /^(?:retry-after(?:-ms)?|x-should-retry|(?:x-)?request-id|(?:x|anthropic)-ratelimit-[a-z-]+)$/;
const LARGEST_RESPONSE_CHARACTERS = 2 ** 24;

function pick(headers: IncomingHttpHeaders, names: RegExp): Record<string, string> {
  const picked = Object.entries(headers).filter(([name]) => names.test(name));
  return Object.fromEntries(picked.map(([name, value]) => [name, String(value)]));
}

function upstreamFailure(status: number, code: string, message: string): HttpError {
  return new HttpError({ status, code, message, detail: message });
}

const unreadable = (): HttpError =>
  upstreamFailure(502, "UPSTREAM_UNREADABLE", "The upstream's response is not a complete one in this protocol.");

/** A key that opens factlatch never goes upstream. */
function headersFor({ headers, deployment }: Call, protocol: Protocol): Record<string, string> {
  const key = process.env[deployment.config.server.proxy.apiKeyEnv];
  const ours = headers[KEY_HEADER];
  const given = ours === undefined ? [] : Object.entries(pick(headers, CLIENT_KEY));
  const own = given.filter(([, value]) => value.replace(/^Bearer +/i, "") !== ours);
  return { ...pick(headers, SENT_ON), ...(key ? protocol.keyHeaders(key) : Object.fromEntries(own)) };
}

interface Outgoing {
  readonly path?: string;
  readonly query?: Readonly<Record<string, string>>;
  readonly body?: Json;
}

/** Not `fetch`, which gives up on a model that takes over five minutes, and follows redirects with the key. */
async function exchange(call: Call, protocol: Protocol, { path = protocol.path, query = {}, body }: Outgoing) {
  const { upstream, timeoutSeconds } = call.deployment.config.server.proxy;
  const url = new URL(upstream as string);
  url.pathname = url.pathname.replace(/\/$/, "") + path;
  for (const [name, value] of Object.entries(query)) url.searchParams.set(name, value);
  const request = (url.protocol === "https:" ? https : http).request(url, {
    method: body ? "POST" : "GET",
    headers: { ...headersFor(call, protocol), "content-type": "application/json", accept: "application/json" },
    signal: call.signal(),
  });
  let failure: HttpError | undefined;
  const timer = setTimeout(() => {
    failure = upstreamFailure(504, "UPSTREAM_TIMEOUT", `The upstream did not answer in ${timeoutSeconds} seconds.`);
    request.destroy(failure);
  }, timeoutSeconds * 1000);
  try {
    const response = await new Promise<IncomingMessage>((resolve, reject) => {
      request
        .on("response", resolve)
        .on("error", reject)
        .end(body && stringifyExactly(body));
    });
    let text = "";
    for await (const chunk of response.setEncoding("utf8")) {
      text += chunk;
      if (text.length > LARGEST_RESPONSE_CHARACTERS) throw unreadable();
    }
    return { status: response.statusCode as number, headers: pick(response.headers, SENT_BACK), text };
  } catch (error) {
    call.signal().throwIfAborted();
    if (failure || error instanceof HttpError) throw failure ?? error;
    const { code } = error as NodeJS.ErrnoException;
    throw upstreamFailure(502, "UPSTREAM_UNREACHABLE", `The connection to the upstream failed (${code}).`);
  } finally {
    clearTimeout(timer);
  }
}

/** Posts `body`, or gets if there is none, and gives what `read` makes of the response. */
export async function callUpstream<T>(
  call: Call,
  protocol: Protocol,
  { read, ...outgoing }: Outgoing & { read: (response: unknown) => T },
): Promise<{ value: T; headers: Record<string, string> }> {
  const { status, headers, text } = await exchange(call, protocol, outgoing);
  if (status >= 400) {
    const { message, type, code } = providerError(status, text);
    const detail = `The upstream answered HTTP ${status}.`;
    throw new HttpError({ status, code: "UPSTREAM_ERROR", message, detail, headers, upstream: { type, code } });
  }
  try {
    if (status < 300) return { value: read(parseExactly(text)), headers };
  } catch {
    // A parser's complaint may quote the draft.
  }
  throw unreadable();
}
