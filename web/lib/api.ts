import { EventSourceParserStream } from "eventsource-parser/stream";
import type { Policy } from "../../src/gate/contract.js";
import type { Permission } from "../../src/server/access/roles.js";
import { type Query, queryString } from "./route.js";
import { currentKey, forgetKey } from "./session.js";

export interface Me {
  readonly principal: { readonly id: string; readonly roles?: readonly string[] };
  readonly may: readonly Permission[];
  readonly model?: string;
  readonly sources: readonly string[];
  readonly reviewLog: boolean;
  readonly profiles: readonly string[];
  readonly policy: Policy;
}

interface Options {
  readonly query?: Query;
  /** With one, the request is a POST. */
  readonly body?: unknown;
  readonly key?: string;
  readonly signal?: AbortSignal;
}

/** A browser's own words for a broken connection, such as "network error", say nothing of what to do. */
function orBrokenOff<Value>(reading: Promise<Value>): Promise<Value> {
  return reading.catch((cause) => {
    throw new Error("The server's reply broke off or could not be read. Check the connection, and try again.", {
      cause,
    });
  });
}

/** For the parts of the page that are fetched when they are first needed. */
export function orUnloaded<Module>(loading: Promise<Module>): Promise<Module> {
  return loading.catch((cause) => {
    throw new Error("A part of this page could not be loaded. Check that the server is running, and reload.", {
      cause,
    });
  });
}

/** Paths are relative, so the page also works under a reverse proxy's prefix. Rejects with the server's message. */
export async function send(path: string, { query, body, key, signal }: Options = {}): Promise<Response> {
  const sentKey = key ?? currentKey();
  const response = await fetch(`v1/${path}${queryString(query)}`, {
    method: body === undefined ? "GET" : "POST",
    headers: { authorization: `Bearer ${sentKey}`, "content-type": "application/json" },
    body: JSON.stringify(body),
    signal,
  }).catch((cause) => {
    throw new Error("The server cannot be reached. Check that it is still running.", { cause });
  });
  if (response.ok) return response;
  if (response.status === 401) {
    if (sentKey === currentKey()) forgetKey();
    throw new Error("That key is unknown, expired or revoked.");
  }
  const failure = await response.json().catch(() => undefined);
  throw new Error(failure?.error?.message ?? `The server answered with status ${response.status}.`);
}

export async function api<Result>(path: string, options?: Options): Promise<Result> {
  return orBrokenOff((await send(path, options)).json());
}

export async function apiFile(path: string, options?: Options): Promise<Blob> {
  return orBrokenOff((await send(path, options)).blob());
}

export const answerPath = (id: string): string => `answers/${encodeURIComponent(id)}`;

/** Reads the server's events, each of which is a name and one line of JSON. */
export async function* eventsOf({ body }: Response): AsyncGenerator<{ name?: string; data: unknown }> {
  if (!body) return;
  const reader = body.pipeThrough(new TextDecoderStream()).pipeThrough(new EventSourceParserStream()).getReader();
  const next = () => orBrokenOff(reader.read());
  for (let read = await next(); !read.done; read = await next()) {
    yield { name: read.value.event, data: JSON.parse(read.value.data) };
  }
}
