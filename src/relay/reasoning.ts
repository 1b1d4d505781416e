/**
 * A reasoning model needs its reasoning back inside a tool loop. It goes to the client as the provider's ciphertext,
 * with no text, and only beside a tool call: beside an answer it could carry a failed draft into later turns.
 */

import { isObject } from "../gate/request.js";
import type { ToolCall } from "./entries.js";

export type Sealed = { readonly type: string; readonly [field: string]: unknown };

/** DeepSeek and Kimi refuse a history without `reasoning_content`, and Kimi one in which it is empty. */
export const BLANK_REASONING = " ";

/** What Gemini accepts for a call that has no reasoning behind it. */
const NO_SIGNATURE = "skip_thought_signature_validator";
/** LiteLLM appends Gemini's signature to a call's id, and supplies the stand-in for an id without one. */
const SIGNATURE_IN_ID = /__thought__.*/s;

/** Base64 or an id, which has no room for a sentence. */
export const isOpaque = (value: unknown): value is string => typeof value === "string" && /^[\w.:|+/=-]+$/.test(value);

export const ifOpaque = (value: unknown): string | undefined => (isOpaque(value) ? value : undefined);

export const bareId = ({ id }: ToolCall): string => id.replace(SIGNATURE_IN_ID, "");

/** The call without its reasoning, for the one provider that has a stand-in. */
export function unsigned<Call extends ToolCall>(call: Call, replyWasSigned: boolean): Call {
  return { ...call, id: bareId(call), ...(replyWasSigned && { signature: NO_SIGNATURE }) };
}

const blocksOf = (list: unknown): Record<string, unknown>[] => (Array.isArray(list) ? list.filter(isObject) : []);

/** Anthropic's thinking blocks, as the API itself gives them under `display: "omitted"`. */
export function sealedThinking(content: unknown): Sealed[] {
  return blocksOf(content).flatMap(({ type, signature, data }): Sealed[] => {
    if (type === "thinking" && isOpaque(signature)) return [{ type, thinking: "", signature }];
    return type === "redacted_thinking" && isOpaque(data) ? [{ type, data }] : [];
  });
}

export const isThinking = (block: unknown): boolean =>
  isObject(block) && (block.type === "thinking" || block.type === "redacted_thinking");

/** OpenRouter's `reasoning_details`. */
export function sealedDetails(details: unknown): Sealed[] {
  return blocksOf(details).flatMap(({ type, signature, data, id, format, index }): Sealed[] => {
    const about = { id: ifOpaque(id), format: ifOpaque(format), index: typeof index === "number" ? index : undefined };
    if (type === "reasoning.text" && isOpaque(signature)) return [{ type, text: "", signature, ...about }];
    return type === "reasoning.encrypted" && isOpaque(data) ? [{ type, data, ...about }] : [];
  });
}
