/** Where a model's reasoning ends, and whether its reply ended by itself. */

import type { LanguageModelV3FinishReason } from "@ai-sdk/provider";

/** What providers call a natural end. After any other, the reply may have lost a digit, a condition or a "not". */
const NATURAL_END = /^(?:stop|stop_sequence|end_turn|eos|eos_token|completed?|tool[_-](?:calls?|use))$/i;

/** A whole response from a server that gives no reason counts. A stream that gives none was broken off. */
export const endsNaturally = (reason: unknown): boolean => reason == null || NATURAL_END.test(String(reason));

/** The SDK calls Anthropic's `pause_turn` a stop, so the provider's own word is asked too. */
export function isWhole({ unified, raw }: LanguageModelV3FinishReason): boolean {
  return (unified === "stop" || unified === "tool-calls" || unified === "other") && endsNaturally(raw);
}

const END_OF_THINKING = "</think>";

/** A server with no reasoning parser leaves it in the text, and with no opening tag if the prompt supplied that. */
export function withoutThinking(text: string): string {
  const end = text.indexOf(END_OF_THINKING);
  if (end >= 0) return text.slice(end + END_OF_THINKING.length).trimStart();
  return text.trimStart().startsWith("<think>") ? "" : text;
}
