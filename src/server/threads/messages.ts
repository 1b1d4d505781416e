import type { Config } from "../../turn/index.js";
import type { Incoming, Observation, Reply } from "../route.js";

/** Above this, bytes are handed over and not copied. */
export const LARGE_BYTES = 64 * 1024;

export interface ThreadData {
  readonly config: Config;
  /** The front thread answers light requests itself, and passes the rest to threads of its own. */
  readonly isFront: boolean;
}

export interface Task {
  /** An index into `routesOf(config)`, which is the same list on every thread. */
  readonly route: number;
  readonly incoming: Incoming;
}

/** `more` asks for a stream's next chunk, so that a slow reader never makes a long stream pile up in memory. */
export type ToThread = { readonly id: number } & (Task | { readonly say: "more" | "gone" });

/** A reply with no body is a stream: chunks follow, and then its end. One that `lingers` has work left, until `done`. */
export type Progress =
  | { readonly reply: Omit<Reply, "body" | "afterwards"> & { readonly body?: string | Uint8Array } }
  | { readonly chunk: Uint8Array }
  | { readonly end: "whole" | "broken"; readonly lingers: boolean }
  | { readonly done: true };

export type FromThread = "ready" | ({ readonly id: number; readonly seen: readonly Observation[] } & Progress);
