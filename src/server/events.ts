import { PassThrough } from "node:stream";
import type { Reply } from "./route.js";

export const EVENT_HEADERS = { "content-type": "text/event-stream; charset=utf-8", "x-accel-buffering": "no" };

/** One server-sent event. JSON has no raw line break, so data cannot start an event of its own. */
export function event(data: unknown, name?: string): string {
  return `${name === undefined ? "" : `event: ${name}\n`}data: ${JSON.stringify(data)}\n\n`;
}

/** Starts a stream now and keeps it alive with comments until `work`, which must not reject, gives its last events. */
export function eventStream(
  keepAliveSeconds: number,
  work: (send: (events: string) => void) => Promise<string>,
): Reply {
  const body = new PassThrough();
  const send = (events: string): void => void body.write(events);
  const keepAlive = (): void => send(": keep-alive\n\n");
  const timer = setInterval(keepAlive, keepAliveSeconds * 1000);
  keepAlive();
  void work(send).then((last) => {
    clearInterval(timer);
    body.end(last);
  });
  return { status: 200, headers: EVENT_HEADERS, body };
}
