/** Reads a call to an AI SDK model, refuses what cannot be checked, and gives the call that goes to the provider. */

import type { LanguageModelV3CallOptions as CallOptions, LanguageModelV3Message as Message } from "@ai-sdk/provider";
import { type Asked, cannotGate, type OfferedTool, refusals } from "../relay/conversation.js";
import { type Entry, systemEntry, userEntry } from "../relay/entries.js";
import { type Guidance, type MessageForm, withEvidence } from "../relay/guidance.js";
import {
  ANTHROPIC_CLIENT_TOOL,
  isOpenAiClientTool,
  refuseFallbacks,
  refuseUnknownSettings,
} from "../relay/settings.js";
import { textsOf } from "../relay/tool-results.js";

function entriesOf(message: Message): Entry[] {
  if (message.role === "user") return [userEntry(message.content)];
  if (message.role === "system") return [systemEntry(message.content)];
  return message.content.flatMap((part): Entry[] => {
    if (part.type === "tool-call") {
      const call = { id: part.toolCallId, name: part.toolName, input: JSON.stringify(part.input) };
      return [{ role: "assistant", calls: [call] }];
    }
    if (part.type === "text") return [{ role: "assistant", calls: [] }];
    if (part.type !== "tool-result") return [];
    const { output } = part;
    if (output.type !== "json" && output.type !== "text" && output.type !== "content") {
      return [{ role: "result", callId: part.toolCallId, texts: [], failed: true }];
    }
    const texts = output.type === "json" ? [JSON.stringify(output.value)] : textsOf(output.value);
    return [{ role: "result", callId: part.toolCallId, texts }];
  });
}

/** The SDK calls a tool the provider's if the provider defines it, wherever it runs. */
function offered(tool: NonNullable<CallOptions["tools"]>[number]): OfferedTool {
  if (tool.type === "function") return { name: tool.name };
  const [provider, type = ""] = tool.id.split(".");
  const runsHere =
    provider === "anthropic"
      ? ANTHROPIC_CLIENT_TOOL.test(type)
      : provider === "openai" && isOpenAiClientTool(type, tool.args.environment);
  if (!runsHere) throw refusals.hosted();
  return { name: tool.name };
}

function refuseOptions(options: CallOptions["providerOptions"], wantsJson: boolean, passFields: readonly string[]) {
  for (const { fallbacks, contextManagement, ...settings } of Object.values(options ?? {}).map((set) => set ?? {})) {
    refuseUnknownSettings(settings, passFields);
    refuseFallbacks(fallbacks, wantsJson, passFields);
    const edits: { type?: string }[] = Object(contextManagement).edits ?? [contextManagement ?? []].flat();
    // The SDK gives a summary as the reply's text.
    if (edits.some(({ type }) => !type?.startsWith("clear_"))) {
      throw cannotGate(
        "a summary of the conversation in middleware",
        "Use the proxy, or shorten the history yourself.",
      );
    }
  }
}

export function readCall(params: CallOptions, passFields: readonly string[]): Asked {
  const { prompt, tools = [], responseFormat, providerOptions } = params;
  const wantsJson = responseFormat?.type === "json";
  // A system message's options can change the tools or the format in mid-conversation.
  const systemOptions = prompt.flatMap((message) => (message.role === "system" ? [message.providerOptions] : []));
  for (const options of [providerOptions, ...systemOptions]) refuseOptions(options, wantsJson, passFields);
  if (prompt.findLast(({ role }) => role !== "system")?.role === "assistant") throw refusals.prefill();
  return { entries: prompt.flatMap(entriesOf), tools: tools.map(offered), wantsJson };
}

const FORM: MessageForm<Message> = {
  entriesOf,
  withText: (message, text) =>
    message.role === "user" ? { ...message, content: [...message.content, { type: "text", text }] } : message,
  withoutReasoning(message) {
    if (message.role !== "assistant") return message;
    const content = message.content.filter((part) => part.type !== "reasoning" || !part.providerOptions?.anthropic);
    return { ...message, content };
  },
};

function guided(prompt: readonly Message[], guidance: Guidance): Message[] {
  const afterSystem = prompt.findIndex(({ role }) => role !== "system");
  return withEvidence(prompt, guidance, FORM).toSpliced(afterSystem, 0, { role: "system", content: guidance.rules });
}

export function callToSend(params: CallOptions, guidance: Guidance | undefined): CallOptions {
  const { prompt, providerOptions = {} } = params;
  // Azure's provider reads OpenAI's options unless it is given its own.
  const storing = providerOptions.azure ? ["openai", "azure"] : ["openai"];
  const unstored = storing.map((name) => [name, { ...providerOptions[name], store: false }]);
  return {
    ...params,
    prompt: guidance ? guided(prompt, guidance) : prompt,
    providerOptions: { ...providerOptions, ...Object.fromEntries(unstored) },
  };
}
