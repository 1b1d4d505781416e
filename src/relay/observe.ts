/** Shadow mode's path from a reply to a record, for the proxy and all middleware. It releases nothing. */

import { setImmediate as afterThisWork } from "node:timers/promises";
import { FactlatchError } from "../gate/index.js";
import type { CallOptions, Checks, Deployment, Observed } from "../turn/index.js";
import type { Conversation } from "./conversation.js";
import { guard, type ModelReply } from "./guard.js";

export interface ObserveOptions extends CallOptions {
  readonly id?: string;
}

/** `read` may refuse the request, as enforcement would have. Its reply is then recorded as one that would be withheld. */
export async function observe(
  deployment: Deployment,
  read: () => Promise<Conversation>,
  replies: readonly ModelReply[],
  { id, ...options }: ObserveOptions,
): Promise<Observed[]> {
  let reading: Promise<Conversation | FactlatchError> | undefined;
  async function judge(checks: Checks, reply: ModelReply): Promise<unknown> {
    reading ??= afterThisWork()
      .then(read)
      .catch((error) => (error instanceof FactlatchError ? error : Promise.reject(error)));
    const conversation = await reading;
    if (conversation instanceof FactlatchError) {
      return checks.withhold({ id, evidence: [] }, conversation.code.toLowerCase().replaceAll("_", "-"), options);
    }
    return guard(checks, { ...conversation, turn: { ...conversation.turn, id } }, reply, options);
  }
  const observed = replies.map((reply) => deployment.rehearse(reply.text, (checks) => judge(checks, reply)));
  return (await Promise.all(observed)).flat();
}
