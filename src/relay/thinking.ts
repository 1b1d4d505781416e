/**
 * An Anthropic thinking block as the API itself gives it under `display: "omitted"`: ciphertext, and no text. The API
 * needs it back only inside a tool loop. Beside an answer it must be dropped, or it could carry a failed draft onward.
 */
export function sealedThinking({
  type,
  signature,
  data,
}: Readonly<Record<string, unknown>>): { type: string; [field: string]: unknown }[] {
  if (type === "thinking" && typeof signature === "string") return [{ type, thinking: "", signature }];
  return type === "redacted_thinking" && typeof data === "string" ? [{ type, data }] : [];
}
