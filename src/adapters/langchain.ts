import type { CallbackManagerForLLMRun } from "@langchain/core/callbacks/manager";
import { BaseChatModel, type BindToolsInput } from "@langchain/core/language_models/chat_models";
import { AIMessage, AIMessageChunk, type BaseMessage, HumanMessage, ToolMessage } from "@langchain/core/messages";
import { ChatGenerationChunk, type ChatResult } from "@langchain/core/outputs";
import { AsyncLocalStorageProviderSingleton as runContext } from "@langchain/core/singletons";
import { type AgentMiddleware, createMiddleware } from "langchain";
import { isObject } from "../gate/request.js";
import { cannotGate, type Entry, readTurn, refusals, type ToolCall } from "../relay/conversation.js";
import { guard, guidance, type ModelReply, reportOf } from "../relay/guard.js";
import { sealedThinking } from "../relay/thinking.js";
import { textsOf } from "../relay/tool-results.js";
import type { Deployment } from "../turn/index.js";
import { type AdapterOptions, modelFailed } from "./options.js";

export type { AdapterOptions };

/** Each provider has its own field and its own words for a reply that did not end by itself. */
const CUT_OFF =
  /^(?:length|max_tokens|incomplete|content_filter|safety|recitation|refusal|pause_turn|model_context_\w+)$/i;

function callsOf({ tool_calls = [] }: AIMessage): ToolCall[] {
  return tool_calls.map(({ id = crypto.randomUUID(), name, args }) => ({ id, name, input: JSON.stringify(args) }));
}

function entryOf(message: BaseMessage): Entry[] {
  const texts = textsOf(message.content);
  if (HumanMessage.isInstance(message)) return [{ role: "user", text: texts.join("\n") }];
  if (AIMessage.isInstance(message)) return [{ role: "assistant", calls: callsOf(message) }];
  if (!ToolMessage.isInstance(message)) return [];
  return [{ role: "result", callId: message.tool_call_id, texts, failed: message.status === "error" }];
}

function replyOf(message: AIMessage): ModelReply {
  const ending: Record<string, unknown> = { ...message.additional_kwargs, ...message.response_metadata };
  const reasons = ["finish_reason", "finishReason", "stop_reason", "stopReason", "done_reason", "status"];
  return {
    text: textsOf(message.content).join(""),
    calls: callsOf(message),
    finished: !reasons.some((name) => CUT_OFF.test(String(ending[name]))),
  };
}

/** LangSmith adds its tracer to any call in a traced run. Outside every run, `runWithConfig` starts an untraced one. */
function untraced<T>(work: () => T): T {
  return runContext.getInstance().run(undefined, () => runContext.runWithConfig({ callbacks: [] }, work));
}

/**
 * Stands in for the agent's model. Replacing a message afterwards would be too late: by then LangChain has sent the
 * model's own tokens to every stream and callback. So the real model runs with no callbacks, and they watch this one.
 */
class GatedModel extends BaseChatModel {
  private withTools: Pick<BaseChatModel, "invoke">;

  constructor(
    private readonly model: BaseChatModel,
    private readonly answer: (messages: BaseMessage[], ask: Ask) => Promise<AIMessageChunk>,
  ) {
    super({});
    this.withTools = model;
  }

  _llmType(): string {
    return "factlatch";
  }

  override bindTools(tools: BindToolsInput[], settings?: this["ParsedCallOptions"]): this {
    this.withTools = this.model.bindTools?.(tools, settings) ?? this.model;
    return this;
  }

  async _generate(messages: BaseMessage[], { signal }: this["ParsedCallOptions"]): Promise<ChatResult> {
    const message = await this.answer(messages, (sent, offerTools) => {
      const model = offerTools ? this.withTools : this.model;
      return untraced(() => model.invoke(sent, { signal, callbacks: [] })).catch((error) => {
        throw signal?.aborted ? signal.reason : modelFailed(error);
      });
    });
    return { generations: [{ text: message.text, message }] };
  }

  override async *_streamResponseChunks(
    messages: BaseMessage[],
    options: this["ParsedCallOptions"],
    run?: CallbackManagerForLLMRun,
  ): AsyncGenerator<ChatGenerationChunk> {
    for (const { text, message } of (await this._generate(messages, options)).generations) {
      const chunk = new ChatGenerationChunk({ text, message: message as AIMessageChunk });
      yield chunk;
      await run?.handleLLMNewToken(text, undefined, undefined, undefined, undefined, { chunk });
    }
  }
}

type Ask = (messages: BaseMessage[], offerTools: boolean) => Promise<AIMessage>;

/** LangChain middleware, for `createAgent`. List it last. The verdicts are in `response_metadata.factlatch`. */
export function factlatchMiddleware(deployment: Deployment, options: AdapterOptions = {}): AgentMiddleware {
  async function answer(messages: BaseMessage[], ask: Ask, id: string): Promise<AIMessageChunk> {
    const turn = await readTurn(deployment, messages.flatMap(entryOf), options.evidence);
    const reply = await ask(messages, true);
    const rescue = async (prompt: string): Promise<ModelReply> => replyOf(await ask([new HumanMessage(prompt)], false));
    const { shown, calls, answers, keepsReasoning } = await guard(deployment, turn, replyOf(reply), {
      principal: options.principal,
      channel: "langchain",
      rescue: options.rescue ? rescue : undefined,
    });
    const text = shown?.text ?? "";
    const blocks = keepsReasoning && Array.isArray(reply.content) ? reply.content.filter(isObject) : [];
    const thinking = blocks.flatMap(sealedThinking);
    return new AIMessageChunk({
      id,
      content: thinking.length > 0 ? [...thinking, ...(text ? [{ type: "text", text }] : [])] : text,
      tool_call_chunks: calls.map(({ id, name, input }, index) => ({
        type: "tool_call_chunk",
        id,
        name,
        args: input,
        index,
      })),
      usage_metadata: reply.usage_metadata,
      response_metadata: { factlatch: reportOf(answers) },
    });
  }

  return createMiddleware({
    name: "factlatch",
    async wrapModelCall(request, handler) {
      if (request.responseFormat) throw refusals.structured();
      if (!request.tools.every((tool) => "invoke" in tool)) throw refusals.hosted();
      if (AIMessage.isInstance(request.messages.at(-1))) throw refusals.prefill();
      const id = `factlatch-${crypto.randomUUID()}`;
      const model = new GatedModel(request.model as BaseChatModel, (messages, ask) => answer(messages, ask, id));
      const systemMessage = options.guidance
        ? request.systemMessage.concat(`\n\n${guidance(deployment, options.evidence)}`)
        : request.systemMessage;
      const message = await handler({ ...request, model, systemMessage });
      if (message.id === id) return message;
      throw cannotGate("a model that later middleware put in place of its own", "List factlatch's middleware last.");
    },
  });
}
