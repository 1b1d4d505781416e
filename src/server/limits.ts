import type { IncomingMessage, ServerResponse } from "node:http";
import { setImmediate as yieldToOthers } from "node:timers/promises";
import { FactlatchError } from "../gate/error.js";
import type { ServerConfig } from "../turn/config/server.js";
import { HttpError } from "./failure.js";

const MINUTE_MS = 60_000;
/** Bodies are held in memory, so their sum is capped too, at this many of the largest size. */
const LARGEST_BODIES_AT_ONCE = 8;
const BYTES_COPIED_AT_ONCE = 2 ** 20;
const NO_BODY = new Uint8Array();

function tooMany(code: string, message: string, retrySeconds = 1): HttpError {
  return new HttpError({ status: 429, code, message, headers: { "retry-after": String(retrySeconds) } });
}

/** Each replica counts for itself. */
export class Limits {
  inFlight = 0;
  private bytesHeld = 0;
  private readonly bodyBytes: number;
  private readonly buckets = new Map<string, { tokens: number; time: number }>();

  constructor(private readonly config: ServerConfig["limits"]) {
    this.bodyBytes = config.bodyMegabytes * 2 ** 20;
  }

  /** Refuses at once, or holds a place until the response ends and gives the request's body. */
  async admit(principal: string, request: IncomingMessage, response: ServerResponse): Promise<Uint8Array> {
    // Its "close" has been and gone, so a place given now would never be given back.
    if (response.closed) throw new DOMException("The client has gone.", "AbortError");
    if (this.inFlight >= this.config.concurrentRequests) {
      throw tooMany("TOO_BUSY", `The server is at its limit of ${this.config.concurrentRequests} requests at once.`);
    }
    this.spendToken(principal);
    let held = 0;
    this.inFlight++;
    response.once("close", () => {
      this.inFlight--;
      this.bytesHeld -= held;
    });
    if (request.method !== "POST") return NO_BODY;
    if ((request.headers["content-encoding"] ?? "identity") !== "identity") {
      throw new HttpError({ status: 415, code: "UNSUPPORTED_ENCODING", message: "Send the body uncompressed." });
    }
    this.enforceSize(Number(request.headers["content-length"] ?? 0));
    return readBody(request, (bytes) => {
      held += bytes;
      this.bytesHeld += bytes;
      this.enforceSize(held);
      if (this.bytesHeld > this.bodyBytes * LARGEST_BODIES_AT_ONCE) {
        throw tooMany("TOO_BUSY", "The server is holding too many large requests.");
      }
    });
  }

  private enforceSize(bytes: number): void {
    if (bytes <= this.bodyBytes) return;
    throw new FactlatchError({
      code: "LIMIT_EXCEEDED",
      message: `The body is over the limit of ${this.config.bodyMegabytes} MB.`,
      remedy: "Send less, or raise server.limits.bodyMegabytes.",
    });
  }

  private spendToken(principal: string): void {
    const rate = this.config.requestsPerMinute;
    if (rate === undefined) return;
    const time = performance.now();
    const last = this.buckets.get(principal) ?? { tokens: rate, time };
    const tokens = Math.min(rate, last.tokens + ((time - last.time) * rate) / MINUTE_MS);
    if (tokens < 1) {
      const wait = Math.ceil(((1 - tokens) * 60) / rate);
      throw tooMany("RATE_LIMITED", `This principal is over its limit of ${rate} requests a minute.`, wait);
    }
    // The map stays in order of last use, and a bucket idle for a minute is as good as new.
    this.buckets.delete(principal);
    this.buckets.set(principal, { tokens: tokens - 1, time });
    for (const [name, bucket] of this.buckets) {
      if (time - bucket.time < MINUTE_MS) break;
      this.buckets.delete(name);
    }
  }
}

/** Copying a large body in one go would hold up the main thread. The result has its memory to itself. */
async function join(chunks: readonly Buffer[]): Promise<Uint8Array> {
  const body = new Uint8Array(chunks.reduce((sum, { length }) => sum + length, 0));
  let [copied, pausedAt] = [0, 0];
  for (const chunk of chunks) {
    body.set(chunk, copied);
    copied += chunk.length;
    if (copied - pausedAt < BYTES_COPIED_AT_ONCE) continue;
    pausedAt = copied;
    await yieldToOthers();
  }
  return body;
}

/** If `charge` throws, the connection stays open, so that the client gets the refusal and not a reset. */
function readBody(request: IncomingMessage, charge: (bytes: number) => void): Promise<Uint8Array> {
  return new Promise((resolve, reject) => {
    const chunks: Buffer[] = [];
    const take = (chunk: Buffer): void => {
      try {
        charge(chunk.length);
        chunks.push(chunk);
      } catch (error) {
        request.off("data", take);
        chunks.length = 0;
        reject(error);
      }
    };
    request.on("data", take);
    request.once("end", () => resolve(join(chunks.splice(0))));
    request.once("error", () => reject(new DOMException("The client has gone.", "AbortError")));
  });
}
