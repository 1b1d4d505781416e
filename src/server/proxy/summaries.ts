/**
 * When Anthropic compacts a conversation, the client must carry the summary back. That is a model's unchecked prose,
 * so the client gets it encrypted, and the upstream gets it back as it was.
 */

import { createHmac } from "node:crypto";
import { decrypt, encrypt } from "../../audit/cipher.js";
import { readMasterKeys } from "../../audit/master-key.js";
import { parseExactly, stringifyExactly } from "../../relay/exact-json.js";
import { type Call, invalidRequest } from "../route.js";
import type { Json } from "./protocol.js";

/** In `content`, the one field that every client sends back. */
const MARK = "factlatch-sealed:";

const keysOf = ({ deployment }: Call): Buffer[] =>
  readMasterKeys(deployment.config.data).map((key) => createHmac("sha256", key).update("summaries").digest());

export function sealSummary(block: Json, call: Call): Json {
  const sealed = encrypt(keysOf(call)[0] as Buffer, call.principal.id, stringifyExactly(block));
  // No content means that the compaction failed, and a client must not take it for a summary.
  const content = block.content == null ? null : MARK + sealed.toString("base64");
  return { type: "compaction", content, encrypted_content: null };
}

function openSummary(block: Json, call: Call): Json {
  const { type, content, cache_control } = Object(block) as Json;
  if (type !== "compaction" || typeof content !== "string" || !content.startsWith(MARK)) return block;
  const sealed = Buffer.from(content.slice(MARK.length), "base64");
  const [text] = keysOf(call).flatMap((key) => decrypt(key, call.principal.id, sealed) ?? []);
  if (text) return { ...(parseExactly(text) as Json), cache_control };
  throw invalidRequest("A compaction block is altered, or another principal's.", "Send it back as it came.");
}

export function withSummariesOpened(request: Json, call: Call): Json {
  if (!Array.isArray(request.messages)) return request;
  const messages = request.messages.map((message) =>
    Array.isArray(message?.content)
      ? { ...message, content: message.content.map((block: Json) => openSummary(block, call)) }
      : message,
  );
  return { ...request, messages };
}
