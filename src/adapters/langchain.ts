import type { CallbackManagerForLLMRun } from "@langchain/core/callbacks/manager";
import { ContextOverflowError, getRetryable, stampRetryable } from "@langchain/core/errors";
import { BaseChatModel, type BindToolsInput } from "@langchain/core/language_models/chat_models";
import {
  AIMessage,
  AIMessageChunk,
  type BaseMessage,
  HumanMessage,
  SystemMessage,
  ToolMessage,
} from "@langchain/core/messages";
import { ChatGenerationChunk, type ChatResult } from "@langchain/core/outputs";
import { AsyncLocalStorageProviderSingleton as runContext } from "@langchain/core/singletons";
import { type AgentMiddleware, createMiddleware, type ModelRequest } from "langchain";
import { type Asked, cannotGate, readConversation, refusals } from "../relay/conversation.js";
import { type Entry, systemEntry, type ToolCall, userEntry } from "../relay/entries.js";
import { guard, type ModelReply } from "../relay/guard.js";
import { guidanceFor, type MessageForm, withEvidence, withText } from "../relay/guidance.js";
import { observe } from "../relay/observe.js";
import { CONTEXT_TOO_LONG } from "../relay/provider-error.js";
import { BLANK_REASONING, isThinking, sealedThinking } from "../relay/reasoning.js";
import { reportOf } from "../relay/report.js";
import { refuseUnknownSettings } from "../relay/settings.js";
import { textsOf, textsOfResult } from "../relay/tool-results.js";
import type { Deployment } from "../turn/index.js";
import { endsNaturally } from "../turn/model/ending.js";
import { type AdapterOptions, modelFailed, unattended } from "./options.js";

export type { AdapterOptions };

/** Each provider has its own field for why a reply ended. */
const REASON_FIELDS = ["finish_reason", "finishReason", "stop_reason", "stopReason", "done_reason", "status"];
/** Where a model keeps the settings that it sends on unread. */
const SETTINGS_FIELDS = ["modelKwargs", "invocationKwargs", "additionalModelRequestFields"];

/** What the agent has bound to the model for one call. */
type Bound = Pick<Asked, "wantsJson"> & { readonly names: readonly string[] };

function callsOf({ tool_calls = [] }: AIMessage): ToolCall[] {
  return tool_calls.map(({ id = crypto.randomUUID(), name, args }) => ({ id, name, input: JSON.stringify(args) }));
}

function entryOf(message: BaseMessage): Entry[] {
  if (HumanMessage.isInstance(message)) return [userEntry(message.content)];
  if (SystemMessage.isInstance(message)) return [systemEntry(message.content)];
  if (AIMessage.isInstance(message)) return [{ role: "assistant", calls: callsOf(message) }];
  if (!ToolMessage.isInstance(message)) return [];
  const texts = textsOfResult(message.content);
  return [{ role: "result", callId: message.tool_call_id, texts, failed: message.status === "error" }];
}

function endingsOf(message: AIMessage): string[] {
  const reasons = [message.additional_kwargs, message.response_metadata].flatMap((fields: Record<string, unknown>) =>
    REASON_FIELDS.flatMap((name) => fields[name] ?? []),
  );
  // LangChain joins the reasons of a stream's chunks, so one that came twice is "stopstop".
  return reasons.map((reason) => String(reason).replace(/^(.{1,32})\1$/, "$1"));
}

function endedByItself(message: AIMessage): boolean {
  const endings = endingsOf(message);
  return endings.every(endsNaturally) && (endings.length > 0 || !AIMessageChunk.isInstance(message));
}

const replyOf = (message: AIMessage): ModelReply => ({
  text: textsOf(message.content).join(""),
  calls: callsOf(message),
  finished: endedByItself(message),
});

const withContent = (message: BaseMessage, content: unknown): BaseMessage =>
  Object.assign(Object.create(Object.getPrototypeOf(message)), message, { content });

const FORM: MessageForm<BaseMessage> = {
  entriesOf: entryOf,
  withText: (message, text) => withContent(message, withText(message.content, text)),
  withoutReasoning: (message) =>
    Array.isArray(message.content)
      ? withContent(
          message,
          message.content.filter((block) => !isThinking(block)),
        )
      : message,
};

/** Other middleware retries, or shortens the history, by these marks. */
function withoutDraft(error: unknown): Error {
  const failed = modelFailed(error);
  if (ContextOverflowError.isInstance(error) || failed.kind === CONTEXT_TOO_LONG) return new ContextOverflowError();
  const retryable = getRetryable(error);
  return retryable === undefined ? failed : stampRetryable(failed, retryable);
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
  answered = false;
  private withTools: Pick<BaseChatModel, "invoke">;
  private bound: Bound = { names: [], wantsJson: false };

  constructor(
    private readonly model: BaseChatModel,
    private readonly answer: (messages: BaseMessage[], bound: Bound, ask: Ask) => Promise<AIMessageChunk>,
  ) {
    super({});
    this.withTools = model;
  }

  _llmType(): string {
    return "factlatch";
  }

  override bindTools(tools: BindToolsInput[], settings?: this["ParsedCallOptions"]): this {
    this.withTools = this.model.bindTools?.(tools, settings) ?? this.model;
    const names = tools.map((tool) => Object(tool).name ?? Object(tool).function?.name);
    this.bound = { names, wantsJson: "response_format" in (settings ?? {}) };
    return this;
  }

  async _generate(messages: BaseMessage[], { signal }: this["ParsedCallOptions"]): Promise<ChatResult> {
    const message = await this.answer(messages, this.bound, (sent, offerTools) => {
      const model = offerTools ? this.withTools : this.model;
      return untraced(() => model.invoke(sent, { signal, callbacks: [] })).catch((error) => {
        throw signal?.aborted ? signal.reason : withoutDraft(error);
      });
    });
    this.answered = true;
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

/** Of the message that we write, and of the model that it stands in for. */
type Naming = { readonly id: string; readonly model: string | undefined };

type Ask = (messages: BaseMessage[], offerTools: boolean) => Promise<AIMessage>;

type Request = Pick<ModelRequest, "model" | "modelSettings" | "tools" | "messages">;

function refuseUncheckable(request: Request, { config }: Deployment): void {
  const settings = [request.modelSettings, ...SETTINGS_FIELDS.map((name) => Object(request.model)[name])];
  for (const set of settings) refuseUnknownSettings(set, ["headers", ...config.server.proxy.passFields]);
  if (!request.tools.every((tool) => "invoke" in tool)) throw refusals.hosted();
  if (AIMessage.isInstance(request.messages.at(-1))) throw refusals.prefill();
}

function shadowMiddleware(deployment: Deployment, { principal, evidence }: AdapterOptions): AgentMiddleware {
  return createMiddleware({
    name: "factlatch",
    async wrapModelCall(request, handler) {
      const result = await handler(request);
      unattended(() => {
        // A structured answer comes back as a change of state, with the model's message first.
        const wantsJson = !AIMessage.isInstance(result);
        const message: AIMessage = wantsJson ? Object(result).messages[0] : result;
        // Streaming to an agent's listeners loses the reason, which enforcement, having no listeners, would get.
        const reply = { ...replyOf(message), finished: endingsOf(message).every(endsNaturally) };
        const own = request.tools.map(({ name }) => ({ name: `${name}` }));
        const answering = wantsJson ? reply.calls.map(({ name }) => ({ name, answers: true })) : [];
        const read = async () => {
          refuseUncheckable(request, deployment);
          const entries = [request.systemMessage, ...request.messages].flatMap(entryOf);
          return readConversation(deployment, { entries, tools: [...own, ...answering], wantsJson }, evidence);
        };
        return observe(deployment, read, [reply], {
          principal,
          model: Object(request.model).model,
          channel: "langchain",
        });
      });
      return result;
    },
  });
}

/** LangChain middleware, for `createAgent`. List it last. The verdicts are in `response_metadata.factlatch`. */
export function factlatchMiddleware(deployment: Deployment, options: AdapterOptions = {}): AgentMiddleware {
  if (options.shadow ?? deployment.config.shadow) return shadowMiddleware(deployment, options);
  const guidance = options.guidance ? guidanceFor(deployment, options.evidence) : undefined;

  async function answer(
    messages: BaseMessage[],
    asked: Asked,
    ask: Ask,
    { id, model }: Naming,
    system: readonly BaseMessage[],
  ): Promise<AIMessageChunk> {
    const conversation = await readConversation(deployment, asked, options.evidence);
    const reply = await ask(guidance ? withEvidence(messages, guidance, FORM) : messages, true);
    const rescue = async (prompt: string): Promise<ModelReply> =>
      replyOf(await ask([...system, new HumanMessage(prompt)], false));
    const { shown, refused, calls, answers } = await guard(deployment, conversation, replyOf(reply), {
      principal: options.principal,
      model,
      channel: "langchain",
      rescue: options.rescue ? rescue : undefined,
    });
    const text = shown?.text ?? "";
    const thinking = calls.length > 0 ? sealedThinking(reply.content) : [];
    const reasoned = typeof reply.additional_kwargs.reasoning_content === "string";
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
      additional_kwargs: { ...(reasoned && { reasoning_content: BLANK_REASONING }), ...(refused && { refusal: text }) },
      usage_metadata: reply.usage_metadata,
      response_metadata: { factlatch: reportOf(answers) },
    });
  }

  return createMiddleware({
    name: "factlatch",
    async wrapModelCall(request, handler) {
      refuseUncheckable(request, deployment);
      const id = `factlatch-${crypto.randomUUID()}`;
      const system = [request.systemMessage, ...request.messages].filter(
        (message) => SystemMessage.isInstance(message) && message.text !== "",
      );
      const own = new Set(request.tools.map(({ name }) => name));
      const model = new GatedModel(request.model as BaseChatModel, (messages, { names, wantsJson }, ask) => {
        // The agent asks for a structured answer as a format, or by adding a tool whose arguments are the answer.
        const tools = names.map((name) => ({ name, answers: !own.has(name) }));
        const structured = wantsJson || tools.some(({ answers }) => answers);
        return answer(
          messages,
          { entries: messages.flatMap(entryOf), tools, wantsJson: structured },
          ask,
          {
            id,
            model: Object(request.model).model,
          },
          system,
        );
      });
      const systemMessage = guidance ? request.systemMessage.concat(`\n\n${guidance.rules}`) : request.systemMessage;
      const message = await handler({ ...request, model, systemMessage });
      // A structured answer comes back as a change of state, which has no id.
      if (AIMessage.isInstance(message) ? message.id === id : model.answered) return message;
      throw cannotGate("a model that later middleware put in place of its own", "List factlatch's middleware last.");
    },
  });
}
