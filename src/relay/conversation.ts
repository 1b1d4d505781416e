import { FactlatchError } from "../gate/index.js";
import type { GatedFields } from "../turn/config/outbound.js";
import type { Deployment } from "../turn/index.js";
import type { Entry } from "./entries.js";
import { type ReadTurn, readTurn } from "./turn-evidence.js";

/** A tool that the client offered. A toolset has only a group, since the provider names its members. */
export interface OfferedTool {
  readonly name?: string | undefined;
  readonly group?: string | undefined;
  /** Its arguments are the structured answer. */
  readonly answers?: boolean;
}

/** What a way in reads from a request. */
export interface Asked {
  readonly entries: readonly Entry[];
  readonly tools: readonly OfferedTool[];
  readonly wantsJson: boolean;
}

/** All that a reply is judged against. */
export interface Conversation extends ReadTurn {
  readonly tools: readonly OfferedTool[];
  /** If the answer is to be JSON, the fields to check. */
  readonly structured: GatedFields | undefined;
}

export function cannotGate(what: string, remedy: string): FactlatchError {
  return new FactlatchError({ code: "CANNOT_GATE", message: `factlatch cannot check ${what}.`, remedy });
}

export const refusals = {
  structured: () => cannotGate("structured output", "Name the fields that reach a person, under `structured.gated`."),
  hosted: () => cannotGate("tools that run at the provider", "Offer function tools, and run them yourself."),
  stored: () => cannotGate("a conversation that the provider stores", "Send the whole conversation each time."),
  prefill: () => cannotGate("the continuation of an assistant message", "End with a user message or a tool result."),
};

/** Input that cannot be checked, or is past the gate's limits, throws here, before any model is paid to read it. */
export async function readConversation(
  { config }: Deployment,
  { entries, tools, wantsJson }: Asked,
  supplied: unknown = [],
): Promise<Conversation> {
  if (wantsJson && !config.structured) throw refusals.structured();
  const read = await readTurn(entries, supplied, { ...config.evidence, locale: config.policy.locale });
  return { ...read, tools, structured: wantsJson ? config.structured : undefined };
}
