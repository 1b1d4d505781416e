import { decodeRequest, type Evidence, FactlatchError } from "../gate/index.js";
import { isObject } from "../gate/request.js";
import type { GatedFields } from "../turn/config/outbound.js";
import type { Deployment } from "../turn/index.js";
import { evidenceOfResult, tryJson } from "./tool-results.js";

export interface ToolCall {
  readonly id: string;
  readonly name: string;
  /** JSON, unless the tool takes free text. */
  readonly input: string;
  /** The group that the tool was declared in: OpenAI's namespace, Anthropic's toolset. */
  readonly group?: string | undefined;
  /** Gemini's reasoning as ciphertext, which it needs back to go on with its tool loop. */
  readonly signature?: string | undefined;
}

/** A conversation in any protocol, reduced to what decides this turn's question and evidence. */
export type Entry =
  | { readonly role: "user"; readonly text: string }
  | { readonly role: "assistant"; readonly calls: readonly ToolCall[] }
  | { readonly role: "result"; readonly callId: string; readonly texts: readonly string[]; readonly failed?: boolean };

export interface TurnInput {
  readonly question?: string;
  readonly evidence: readonly Evidence[];
}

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
export interface Conversation {
  readonly turn: TurnInput;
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

export function withUniqueIds(evidence: readonly Evidence[]): Evidence[] {
  const taken = new Set(evidence.map((item) => item?.id));
  const lastCopy = new Map<string, number>();
  return evidence.map((item) => {
    let copy = (lastCopy.get(item?.id) ?? 0) + 1;
    while (copy > 1 && taken.has(`${item?.id}_${copy}`)) copy++;
    lastCopy.set(item?.id, copy);
    return copy === 1 || !isObject(item) ? item : { ...item, id: `${item.id}_${copy}` };
  });
}

/**
 * This turn is what follows the last user message. `supplied` is evidence that the caller fetched without a tool.
 */
async function readTurn(entries: readonly Entry[], supplied: unknown, locale: string | undefined): Promise<TurnInput> {
  const evidence = [...decodeRequest({ evidence: supplied, draft: "" }).evidence];
  const start = entries.findLastIndex(({ role }) => role === "user");
  const calls = new Map<string, ToolCall>();
  for (const entry of entries.slice(start + 1)) {
    if (entry.role === "assistant") for (const call of entry.calls) calls.set(call.id, call);
    if (entry.role !== "result" || entry.failed) continue;
    const { name = "tool", input = "{}" } = calls.get(entry.callId) ?? {};
    const parsed = tryJson(input);
    const args = isObject(parsed) ? parsed : { input };
    const source = { id: name, template: name, args, locale };
    for (const text of entry.texts) evidence.push(...(await evidenceOfResult(text, source)));
  }
  const asked = entries[start];
  const turn = { question: asked?.role === "user" ? asked.text : undefined, evidence: withUniqueIds(evidence) };
  decodeRequest({ ...turn, draft: "" });
  return turn;
}

/** Input that cannot be checked, or is past the gate's limits, throws here, before any model is paid to read it. */
export async function readConversation(
  { config }: Deployment,
  { entries, tools, wantsJson }: Asked,
  supplied: unknown = [],
): Promise<Conversation> {
  if (wantsJson && !config.structured) throw refusals.structured();
  const turn = await readTurn(entries, supplied, config.policy.locale);
  return { turn, tools, structured: wantsJson ? config.structured : undefined };
}
