import { EventEmitter } from "node:events";
import type { IncomingHttpHeaders } from "node:http";
import { isObject } from "../../gate/request.js";
import { dispatcherFor } from "../../models/network.js";
import { parseExactly, stringifyExactly } from "../../relay/exact-json.js";
import { providerError } from "../../relay/provider-error.js";
import { KEY_HEADER } from "../access/index.js";
import { HttpError } from "../failure.js";
import { type Call, invalidRequest, type Received, textOf } from "../route.js";
import type { Json, Protocol } from "./protocol.js";

const SENT_ON = /^anthropic-(?:version|beta)$/;
/** A key and the account that it bills. With the deployment's key, a client chooses neither. */
const CLIENT_KEY =
  /^(?:authorization|(?:x-)?api-key|openai-(?:organization|project)|anthropic-(?:workspace|user-profile)-id)$/;
const SENT_BACK = /^(?:retry-after(?:-ms)?|x-should-retry|(?:x-)?request-id|(?:x|anthropic)-ratelimit-[a-z-]+)$/;
const LARGEST_REPLY_BYTES = 2 ** 24;
/** An Azure resource's own base, under which a path names the deployment. Its /openai/v1 is like OpenAI's. */
const AZURE_BASE = /\/openai$/;

export interface Outgoing {
  /** Under the upstream's base URL. */
  readonly path: string;
  readonly keyHeaders: Protocol["keyHeaders"];
  /** Without one, the request is a GET. Bytes go as they are. */
  readonly body?: Json | Uint8Array;
  readonly largestBytes?: number;
}

function pick(headers: IncomingHttpHeaders, names: RegExp): Record<string, string> {
  const picked: Record<string, string> = {};
  for (const name in headers) if (names.test(name)) picked[name] = String(headers[name]);
  return picked;
}

function upstreamFailure(status: number, code: string, message: string): HttpError {
  return new HttpError({ status, code, message, detail: message });
}

export const unreadable = (): HttpError =>
  upstreamFailure(502, "UPSTREAM_UNREADABLE", "The upstream's response is not a complete one in this protocol.");

/** A key that opens factlatch never goes upstream. */
function headersFor({ headers, deployment, query }: Call, { keyHeaders }: Outgoing): Record<string, string> {
  const key = process.env[deployment.config.server.proxy.apiKeyEnv];
  const sent = { ...pick(headers, SENT_ON), "content-type": "application/json", accept: "application/json" };
  // Azure's dated API takes a bearer for a token, and a key only under this name.
  if (key) return { ...sent, ...keyHeaders(key), ...(query["api-version"] && { "api-key": key }) };
  const ours = headers[KEY_HEADER];
  const given = ours === undefined ? [] : Object.entries(pick(headers, CLIENT_KEY));
  return { ...sent, ...Object.fromEntries(given.filter(([, value]) => value.replace(/^Bearer +/i, "") !== ours)) };
}

/** A client's name as one step of a path. Dots alone would climb to another of the upstream's endpoints. */
export function pathStep(name: string): string {
  if (/(?:^|[/\\])\.+(?:$|[/\\])/.test(name)) throw invalidRequest("That is not the name of a model or deployment.");
  return encodeURIComponent(name);
}

export function requestIn(body: Uint8Array): Json {
  const text = textOf({ body });
  let request: unknown;
  try {
    request = parseExactly(text);
  } catch {
    throw invalidRequest("The request's body is not valid JSON.");
  }
  if (isObject(request)) return request;
  throw invalidRequest("A request must be a JSON object.");
}

function targetOf(
  { deployment, params, query }: Call,
  { path, body }: Outgoing,
): { url: URL } & Pick<Outgoing, "body"> {
  const url = new URL(deployment.config.server.proxy.upstream as string);
  const base = url.pathname.replace(/\/$/, "");
  const inPath = params.deployment !== undefined && AZURE_BASE.test(base);
  url.pathname = base + (inPath ? `/deployments/${pathStep(params.deployment as string)}` : "") + path;
  for (const [name, value] of Object.entries(query)) url.searchParams.set(name, value);
  if (params.deployment === undefined || inPath) return { url, body };
  const fields = body instanceof Uint8Array ? requestIn(body) : body;
  return { url, body: { ...fields, model: params.deployment } };
}

function serialise(body: Json | Uint8Array): string | Uint8Array {
  if (body instanceof Uint8Array) return body;
  try {
    return stringifyExactly(body);
  } catch {
    throw invalidRequest("The request is nested too deeply.");
  }
}

/** A response whose body is still on its way. It must be read. */
export interface Opened extends Omit<Received, "body"> {
  readonly contentType: string;
  readonly chunks: AsyncIterable<Buffer>;
}

/** Not `fetch`, which is slower, and follows redirects with the key. */
export async function openUpstream(call: Call, outgoing: Outgoing): Promise<Opened> {
  const { timeoutSeconds } = call.deployment.config.server.proxy;
  const { url, body } = targetOf(call, outgoing);
  const sent = body && serialise(body);
  const dispatcher = await dispatcherFor(url);
  const gone = call.signal();
  gone.throwIfAborted();
  const stop = new EventEmitter();
  const abort = (): void => void stop.emit("abort");
  gone.addEventListener("abort", abort);
  let timedOut: HttpError | undefined;
  const timer = setTimeout(() => {
    timedOut = upstreamFailure(504, "UPSTREAM_TIMEOUT", `The upstream did not answer in ${timeoutSeconds} seconds.`);
    abort();
  }, timeoutSeconds * 1000);

  function end(): void {
    clearTimeout(timer);
    gone.removeEventListener("abort", abort);
  }

  function fail({ code }: NodeJS.ErrnoException): never {
    end();
    gone.throwIfAborted();
    throw timedOut ?? upstreamFailure(502, "UPSTREAM_UNREACHABLE", `The connection to the upstream failed (${code}).`);
  }

  const response = await dispatcher
    .request({
      origin: url.origin,
      path: url.pathname + url.search,
      method: sent ? "POST" : "GET",
      headers: headersFor(call, outgoing),
      body: sent,
      signal: stop,
    })
    .catch(fail);

  async function* chunks(): AsyncGenerator<Buffer> {
    try {
      yield* response.body;
    } catch (error) {
      fail(error as NodeJS.ErrnoException);
    } finally {
      end();
    }
  }
  const { statusCode: status, headers } = response;
  const contentType = String(headers["content-type"] ?? "application/json");
  return { status, headers: pick(headers, SENT_BACK), contentType, chunks: chunks() };
}

export async function askUpstream(call: Call, outgoing: Outgoing): Promise<Received> {
  const { status, headers, chunks } = await openUpstream(call, outgoing);
  const pieces: Buffer[] = [];
  let room = outgoing.largestBytes ?? LARGEST_REPLY_BYTES;
  for await (const chunk of chunks) {
    pieces.push(chunk);
    room -= chunk.length;
    if (room < 0) throw unreadable();
  }
  return { status, headers, body: Buffer.concat(pieces) };
}

const utf8 = new TextDecoder();

/** Gives what `read` makes of a response, or throws what may be told of its error. */
export function readUpstream<T>({ status, headers, body }: Received, sent: Json, read: (response: unknown) => T): T {
  const text = utf8.decode(body);
  if (status >= 400) {
    const { message, ...upstream } = providerError(status, text, Object.keys(sent));
    const detail = `The upstream answered HTTP ${status}.`;
    throw new HttpError({ status, code: "UPSTREAM_ERROR", message, detail, headers, upstream });
  }
  try {
    if (status < 300) return read(parseExactly(text));
  } catch {
    // A parser's complaint may quote the draft.
  }
  throw unreadable();
}
