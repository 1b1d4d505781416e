import { PassThrough } from "node:stream";
import { encode, encodeComment } from "eventsource-encoder";
import { stringifyExactly } from "../relay/exact-json.js";
import type { Reply } from "./route.js";

export const EVENT_HEADERS = { "content-type": "text/event-stream; charset=utf-8", "x-accel-buffering": "no" };

/** One server-sent event, whose data is JSON. */
export const event = (data: unknown, name?: string): string => encode({ event: name, data: stringifyExactly(data) });

/** Starts a stream now and keeps it alive with comments until `work`, which must not reject, gives its last events. */
export function eventStream(
  keepAliveSeconds: number,
  work: (send: (events: string) => void) => Promise<string | Uint8Array>,
): Reply {
  const body = new PassThrough();
  const send = (events: string): void => void body.write(events);
  const keepAlive = (): void => send(encodeComment("keep-alive"));
  const timer = setInterval(keepAlive, keepAliveSeconds * 1000);
  keepAlive();
  void work(send).then((last) => {
    clearInterval(timer);
    body.end(last);
  });
  return { status: 200, headers: EVENT_HEADERS, body };
}
