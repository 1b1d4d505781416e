/** Reads a request to Anthropic's Messages API, and refuses what cannot be checked. */

import { z } from "zod";
import { type Asked, cannotGate, type OfferedTool, refusals } from "../../relay/conversation.js";
import { type Entry, systemEntry, userEntry } from "../../relay/entries.js";
import { stringifyExactly } from "../../relay/exact-json.js";
import { ANTHROPIC_CLIENT_TOOL, refuseFallbacks, refuseUnknownSettings } from "../../relay/settings.js";
import { textsOfResult } from "../../relay/tool-results.js";
import { validate } from "../route.js";
import type { Json, ProxiedCall } from "./protocol.js";

export const blockSchema = z.looseObject({
  type: z.string(),
  id: z.string().optional(),
  name: z.string().optional(),
  tool_use_id: z.string().optional(),
  toolset_name: z.string().nullish(),
});

export type Block = z.output<typeof blockSchema>;

const contentSchema = z.union([
  z.string().transform((text): Block[] => [{ type: "text", text }]),
  z.array(blockSchema),
]);

const toolSchema = z.object({ type: z.string().nullish(), name: z.string().optional() });

/** A system message may change only the settings, and have no content. */
const messageSchema = z.object({
  role: z.string(),
  content: contentSchema.default([]),
  output_config: z.looseObject({}).nullish(),
});

const requestSchema = z.object({
  messages: z.array(messageSchema).min(1),
  tools: z.array(toolSchema).nullish(),
  output_config: z.looseObject({}).nullish(),
  context_management: z.object({ edits: z.array(z.object({ type: z.string() })).default([]) }).nullish(),
});

const changesSchema = z.array(
  z.object({ type: z.string(), tool: z.object({ type: z.string(), definition: toolSchema.optional() }) }),
);

const READ_FIELDS = [
  "messages",
  "system",
  "tools",
  "output_config",
  "output_format",
  "fallbacks",
  "fallback_credit_token",
];
const COMPACTION_FIELDS = ["context_management", "compaction"];
const EDIT = /^(?:clear_tool_uses|clear_thinking|compact)_\d+$/;
const BLOCKS = [
  ...["text", "image", "document", "search_result", "thinking", "redacted_thinking"],
  ...["tool_use", "tool_result", "tool_addition", "tool_removal", "compaction", "fallback"],
];

export function callsOf(blocks: readonly Block[]): ProxiedCall[] {
  const uses = blocks.filter(({ type }) => type === "tool_use");
  return uses.map(({ id = "", name = "", input = {}, toolset_name }) => ({
    id,
    name,
    input: stringifyExactly(input),
    group: toolset_name ?? undefined,
  }));
}

function entryOf({ role, content }: z.output<typeof messageSchema>): Entry[] {
  if (role === "assistant") return [{ role, calls: callsOf(content) }];
  if (role !== "user") return role === "system" ? [systemEntry(content)] : [];
  // A user message that holds tool results goes on with the turn; any other starts a new one.
  const results = content.filter(({ type }) => type === "tool_result");
  if (results.length === 0) return [userEntry(content)];
  const entries = results.map(
    ({ tool_use_id = "", content, is_error, status = "completed" }): Entry => ({
      role: "result",
      callId: tool_use_id,
      texts: textsOfResult(content),
      failed: is_error === true || status !== "completed",
    }),
  );
  return [...entries, { ...userEntry(content), isCarrier: true }];
}

export const entriesOf = (message: Json): Entry[] => entryOf(messageSchema.parse(message));

function offered({ type, name }: z.output<typeof toolSchema>): OfferedTool {
  if (!ANTHROPIC_CLIENT_TOOL.test(type ?? "custom")) throw refusals.hosted();
  const [, toolset] = /^(\w+)_toolset_/.exec(type ?? "") ?? [];
  return toolset ? { group: toolset } : { name: name ?? "" };
}

/** A system message can add a tool in mid-conversation, and a summary remembers those that were added. */
function addedBy(block: Block): OfferedTool[] {
  if (!BLOCKS.includes(block.type)) {
    throw cannotGate("a content block of this type", `Send only these: ${BLOCKS.join(", ")}.`);
  }
  const changes = block.type === "tool_addition" ? [block] : block.tool_changes;
  if (changes == null) return [];
  return validate(changesSchema, changes).flatMap(({ type, tool }) => {
    if (type === "tool_removal" || tool.type === "tool_reference") return [];
    if (tool.type !== "tool_definition" || !tool.definition) throw refusals.hosted();
    return offered(tool.definition);
  });
}

export function readRequest(body: Json, passFields: readonly string[]): Asked {
  refuseUnknownSettings(body, [...READ_FIELDS, ...COMPACTION_FIELDS, ...passFields]);
  const { messages, tools, output_config, context_management } = validate(requestSchema, body);
  refuseUnknownSettings(output_config, ["format", ...passFields]);
  for (const message of messages) refuseUnknownSettings(message.output_config, passFields);
  const wantsJson = Boolean(output_config?.format || body.output_format);
  refuseFallbacks(body.fallbacks, wantsJson, passFields);
  if (context_management?.edits.some(({ type }) => !EDIT.test(type))) {
    throw cannotGate("this kind of context edit", "Use only those that clear or compact.");
  }
  const last = messages.findLast(({ role }) => role !== "system");
  const continues = last?.role === "assistant" && last.content.some(({ type }) => type !== "compaction");
  if (continues && !body.compaction) throw refusals.prefill();
  const added = messages.flatMap(({ content }) => content.flatMap(addedBy));
  const entries = [systemEntry(body.system), ...messages.flatMap(entryOf)];
  return { entries, tools: [...(tools ?? []).map(offered), ...added], wantsJson };
}
