/** A conversation in any protocol, reduced to what decides this turn's question and evidence. */

import { isObject } from "../gate/request.js";
import { textsOf } from "./tool-results.js";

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

/** One of Anthropic's document or search-result blocks. */
export interface Block {
  readonly kind: "document" | "search_result";
  readonly title: string | undefined;
  readonly text: string;
}

export type Entry =
  | { readonly role: "system"; readonly text: string }
  | {
      readonly role: "user";
      readonly text: string;
      readonly blocks: readonly Block[];
      /** It holds an image or a file, as does the message that a client adds where a tool's result cannot. */
      readonly isCarrier: boolean;
    }
  | { readonly role: "assistant"; readonly calls: readonly ToolCall[] }
  | { readonly role: "result"; readonly callId: string; readonly texts: readonly string[]; readonly failed?: boolean };

const MEDIA = /^(?:input_)?(?:image|image_url|file)$/;

export const systemEntry = (content: unknown): Entry => ({ role: "system", text: textsOf(content).join("\n") });

function blockOf(part: Record<string, unknown>): Block[] {
  const { type: kind, title } = part;
  if (kind !== "document" && kind !== "search_result") return [];
  const text = textsOf([part]).join("\n");
  return text ? [{ kind, title: typeof title === "string" ? title : undefined, text }] : [];
}

export function userEntry(content: unknown): Extract<Entry, { role: "user" }> {
  const parts = Array.isArray(content) ? content.filter(isObject) : [];
  const typed = parts.filter(({ type }) => type === "text" || type === "input_text");
  return {
    role: "user",
    text: textsOf(Array.isArray(content) ? typed : content).join("\n"),
    blocks: parts.flatMap(blockOf),
    isCarrier: parts.some(({ type }) => MEDIA.test(`${type}`)),
  };
}

/** Where this turn starts: at the last user message, unless that only carries the images of the results before it. */
export function questionAt(entries: readonly Entry[]): number {
  let [start, followsResult] = [-1, false];
  for (const [at, entry] of entries.entries()) {
    if (entry.role === "system" || (entry.role === "user" && entry.isCarrier && followsResult)) continue;
    if (entry.role === "user") start = at;
    followsResult = entry.role === "result";
  }
  return start;
}
