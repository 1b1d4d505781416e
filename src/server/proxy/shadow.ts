/** The proxy in shadow mode. Bytes go both ways as they come, and only afterwards is any of them read. */

import { Readable } from "node:stream";
import { readConversation } from "../../relay/conversation.js";
import { parseExactly } from "../../relay/exact-json.js";
import type { ModelReply } from "../../relay/guard.js";
import { observe } from "../../relay/observe.js";
import { HttpError } from "../failure.js";
import { type Call, LIGHT_BYTES, noted, type Received, type Reply } from "../route.js";
import { type Json, type Protocol, without } from "./protocol.js";
import { modelAsked, requestOf, suppliedIn } from "./request.js";
import { eventsIn } from "./streams.js";
import { type Outgoing, openUpstream, requestIn, unreadable } from "./upstream.js";

/** The request id of the records to come. Their receipts do not exist yet when the headers leave. */
const REQUEST_HEADER = "x-factlatch-request";
/** A stream spends some hundreds of bytes on each token. */
const LARGEST_KEPT_BYTES = 2 ** 26;
const LARGEST_BACKLOG_BYTES = 2 ** 28;

/** Of replies that have gone to their clients and are not yet recorded. */
let backlogBytes = 0;

function notObserved(reason: string): HttpError {
  const message = `A reply was not observed: ${reason}.`;
  return new HttpError({ status: 500, code: "NOT_OBSERVED", message, detail: message });
}

/** The client's own bytes, unless they have `evidence`, which an upstream would refuse. */
export function untouched({ body }: Call): Json | Uint8Array {
  if (!Buffer.from(body.buffer, body.byteOffset, body.length).includes('"evidence"')) return body;
  const request = requestIn(body);
  return "evidence" in request ? without(request, "evidence") : body;
}

/** The upstream's response, whatever it is. `tap` sees each chunk on its way. */
export async function relay(call: Call, outgoing: Outgoing, tap?: (chunk: Buffer) => void): Promise<Reply> {
  const { status, headers, contentType, chunks } = await openUpstream(call, outgoing);
  async function* tapped(): AsyncGenerator<Buffer> {
    for await (const chunk of chunks) {
      tap?.(chunk);
      yield chunk;
    }
  }
  const own = { "content-type": contentType, "x-accel-buffering": "no" };
  return { status, headers: { ...headers, ...own }, body: Readable.from(tapped()) };
}

function repliesIn({ headers, body }: Received, protocol: Protocol, request: Json): readonly ModelReply[] {
  const text = new TextDecoder().decode(body);
  const isStream = headers["content-type"]?.startsWith("text/event-stream");
  try {
    return protocol.read(isStream ? protocol.assemble(eventsIn(text)) : parseExactly(text), request).choices;
  } catch {
    // A parser's complaint may quote the draft.
    throw unreadable();
  }
}

async function record(call: Call, protocol: Protocol, received: Received): Promise<Reply> {
  const { deployment, principal } = call;
  const request = requestIn(call.body);
  const read = async () => {
    const exchange = await protocol.open(without(requestOf(call), "evidence", "stream"), call);
    return readConversation(deployment, exchange, suppliedIn(request));
  };
  const id = received.headers[REQUEST_HEADER];
  const options = { id, principal, model: modelAsked(call, request), channel: "proxy" };
  for (const one of await observe(deployment, read, repliesIn(received, protocol, request), options)) noted(call, one);
  return { status: 200, headers: {}, body: "" };
}

export async function shadow(call: Call, protocol: Protocol): Promise<Reply> {
  if (call.received) return record(call, protocol, call.received);
  const kept: Buffer[] = [];
  let size = 0;
  const reply = await relay(call, { ...protocol, body: untouched(call) }, (chunk) => {
    size += chunk.length;
    if (size <= LARGEST_KEPT_BYTES) kept.push(chunk);
  });
  if (reply.status >= 300) return reply;
  const headers = { ...reply.headers, "x-factlatch-outcome": "observed", [REQUEST_HEADER]: crypto.randomUUID() };

  async function afterwards(): Promise<void> {
    const bytes = size + call.body.length;
    if (size > LARGEST_KEPT_BYTES) throw notObserved("it is too long");
    if (backlogBytes > LARGEST_BACKLOG_BYTES) throw notObserved("replies come faster than they can be judged");
    const received = { status: reply.status, headers, body: Buffer.concat(kept) };
    const isHeavy = Math.max(size, call.body.length) > LIGHT_BYTES;
    backlogBytes += bytes;
    try {
      await (call.handOver && isHeavy ? call.handOver(received) : record(call, protocol, received));
    } finally {
      backlogBytes -= bytes;
    }
  }
  return { ...reply, headers, afterwards };
}
